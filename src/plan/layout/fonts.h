/* Opens the typefaces that a job asks for. */
#ifndef LIFEGIF_PLAN_LAYOUT_FONTS_H
#define LIFEGIF_PLAN_LAYOUT_FONTS_H

#include "plan/setup.h"

/* `file` is the font file that the job names, or empty. It must outlive the arena, which closes the faces. */
MUST_CHECK bool fonts_open(struct task *task, const struct job *job, const struct buffer *file,
                           struct arena *arena, struct fonts *fonts);

#endif
