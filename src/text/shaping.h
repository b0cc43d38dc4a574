/* Turns a line of text into a font's glyphs, in any script and either direction. For typeface.c. */
#ifndef LIFEGIF_TEXT_SHAPING_H
#define LIFEGIF_TEXT_SHAPING_H

#include <hb.h>

#include "base/memory.h"
#include "text/typeface.h"

typedef ARRAY_OF(struct placed_glyph) placed_glyphs;

/* Replaces `glyphs`, and returns the line's width in ems. A failure stays in the task. */
double shaping_place(struct task *task, hb_font_t *font, struct slice line, placed_glyphs *glyphs);

#endif
