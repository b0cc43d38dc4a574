/* A font file. libraqm chooses and places its glyphs in any script and direction, and FreeType draws them.
 * Glyphs are unhinted, so that their pixels do not depend on a system's settings. One thread uses a typeface
 * at a time. */
#ifndef LIFEGIF_TEXT_TYPEFACE_H
#define LIFEGIF_TEXT_TYPEFACE_H

#include "base/text.h"

enum builtin_font { FONT_SANS, FONT_SANS_BOLD, FONT_MONO };

/* The bytes of a DejaVu font. */
struct slice typeface_builtin(enum builtin_font font);

struct typeface;

/* The file's bytes must outlive it. */
MUST_CHECK struct typeface *typeface_open(struct task *task, struct slice file);
void typeface_close(struct typeface *face);

bool typeface_has(struct typeface *face, uint32_t character);
/* Places count in ems from the start of the line's baseline, rightward and upward. */
struct placed_glyph {
    uint32_t index; /* in the font */
    double x, y, advance;
    struct slice text; /* that it stands for; empty where a character has several glyphs */
};

/* The glyphs of a line, from left to right. */
struct shaped_line {
    const struct placed_glyph *glyphs;
    size_t count;
    double width; /* in ems */
};

/* A control character becomes a blank. The result lasts until the next call, and is empty on a failure. */
struct shaped_line typeface_shape(struct typeface *face, struct slice line);
/* Whether its first letter is of a script such as Hebrew, so that its words go from right to left. */
bool typeface_line_runs_leftward(struct slice line);
/* How far a glyph advances where nothing is kerned, in ems. */
double typeface_advance(const struct typeface *face, uint32_t index);

/* Appends a font file that has only these glyphs, at their old indices. */
MUST_CHECK bool typeface_subset(struct typeface *face, const uint32_t *indices, size_t count,
                                struct buffer *file);
/* Whether it has TrueType's outlines, and its licence lets a document carry a subset. */
bool typeface_may_be_embedded(const struct typeface *face);

/* A glyph can begin at so many places within a pixel, which keeps small text evenly spaced. */
enum { GLYPH_PHASES = 4 };

struct glyph {
    int left, top; /* from the origin on the baseline to its first pixel, rightward and downward */
    int width, height;
    uint8_t *coverage; /* of each pixel, out of 255 */
};

/* At `size` pixels to the em. It lasts until the next call. NULL on failure. */
const struct glyph *typeface_glyph(struct typeface *face, uint32_t index, int size, int phase);

/* The name of its family, for a program that has the font itself. It may be any bytes. */
const char *typeface_family(const struct typeface *face);
bool typeface_is_bold(const struct typeface *face);
bool typeface_is_italic(const struct typeface *face);

/* Takes an outline one piece at a time: 1 point begins a contour, 2 are a line, and 4 a cubic curve. But for
 * a beginning, the first is where the last piece ended. Places count in thousandths of the em, upward. */
typedef void outline_visitor(void *context, const double (*points)[2], int count);
MUST_CHECK bool typeface_outline(struct typeface *face, uint32_t index, outline_visitor *visitor,
                                 void *context);

#endif
