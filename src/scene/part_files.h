/* Reads a part's files, each of which holds a pattern, a picture or frames. */
#ifndef LIFEGIF_SCENE_PART_FILES_H
#define LIFEGIF_SCENE_PART_FILES_H

#include "scene/loading.h"

/* The file at the part's path. NumPy's arrays and an array of frames are a recording, but a single board of
 * states is a pattern. */
MUST_CHECK bool part_files_load_one(struct task *task, struct loaded_part *loaded,
                                    const struct piped_input *piped, struct inputs *inputs);
/* For PART_RECORDING. */
MUST_CHECK bool part_files_load_recording(struct task *task, struct loaded_part *loaded,
                                          struct inputs *inputs);

/* The names of such a part's files, one by one; NULL past the last, and for any other part. */
const cJSON *part_files_first(const struct part *part);
const cJSON *part_files_next(const struct part *part, const cJSON *file);

#endif
