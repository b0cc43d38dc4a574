/* The cells of a `text` part. */
#ifndef LIFEGIF_SCENE_TEXT_CELLS_H
#define LIFEGIF_SCENE_TEXT_CELLS_H

#include "config/readers/parts.h"
#include "os/inputs.h"

/* Without a font or a height, a text is in the pixel font if that has all its characters. Otherwise it is in
 * bold DejaVu Sans, or in its own font. Refuses a character that the font lacks. */
MUST_CHECK bool text_cells_make(struct task *task, const struct part *part, struct inputs *inputs,
                                struct pattern *pattern);

#endif
