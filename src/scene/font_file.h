/* The font file that a job names. */
#ifndef LIFEGIF_SCENE_FONT_FILE_H
#define LIFEGIF_SCENE_FONT_FILE_H

#include "base/inputs.h"
#include "config/job.h"

/* Whether the job's `font` is the built-in one of that name. */
bool font_is_named(const struct job *job, const char *name);
/* The file's path, for memory_free(). NULL if the job names no file. */
char *font_file_path(struct task *task, const struct job *job);
/* Reads nothing if the job names no file. `inputs` may be NULL. */
MUST_CHECK bool font_file_read(struct task *task, const struct job *job, struct inputs *inputs,
                               struct buffer *file);

#endif
