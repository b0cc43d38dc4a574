/* The cells of a `text` part. */
#ifndef LIFEGIF_SCENE_TEXT_CELLS_H
#define LIFEGIF_SCENE_TEXT_CELLS_H

#include "pattern/pattern.h"

/* In the pixel font if that has all its characters, and else in DejaVu Sans. Refuses one that neither has. */
MUST_CHECK bool text_cells_make(struct task *task, const char *text, struct pattern *pattern);

#endif
