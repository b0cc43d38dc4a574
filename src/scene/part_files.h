/* Reads a part's files, each of which holds a pattern, a picture or frames. */
#ifndef LIFEGIF_SCENE_PART_FILES_H
#define LIFEGIF_SCENE_PART_FILES_H

#include "scene/loading.h"

/* The file at the part's path. NumPy's arrays and an array of frames are a recording, but a single board
 * of two values is a pattern. */
MUST_CHECK bool part_files_load_one(struct task *task, const struct job *job, struct loaded_part *loaded,
                                    const struct piped_input *piped, struct inputs *inputs);
/* For PART_RECORDING. */
MUST_CHECK bool part_files_load_recording(struct task *task, struct loaded_part *loaded,
                                          struct inputs *inputs);

/* Adds the paths of such a part's files in the order of their frames, and nothing for any other part. */
bool part_files_list_recording(struct task *task, const struct part *part, struct names *paths);

#endif
