/* The font that a job or a `text` part names. A setting without a value names none. */
#ifndef LIFEGIF_SCENE_FONT_FILE_H
#define LIFEGIF_SCENE_FONT_FILE_H

#include "config/job.h"
#include "os/inputs.h"

struct setting font_of_job(struct task *task, const struct job *job);
/* Whether it is the built-in one of that name. */
bool font_is_named(struct setting font, const char *name);
/* The file's path, for memory_free(). NULL if it names no file. */
char *font_file_path(struct setting font);
/* Reads nothing if it names no file. `inputs` may be NULL. */
MUST_CHECK bool font_file_read(struct setting font, struct inputs *inputs, struct buffer *file);

#endif
