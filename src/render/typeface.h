/* A font file, through FreeType. Glyphs are unhinted, so that their pixels do not hang on a system's
 * settings. One thread uses a typeface at a time. */
#ifndef LIFEGIF_RENDER_TYPEFACE_H
#define LIFEGIF_RENDER_TYPEFACE_H

#include "base/text.h"

enum builtin_font { FONT_SANS, FONT_SANS_BOLD, FONT_MONO };

/* The bytes of a DejaVu font. */
struct slice typeface_builtin(enum builtin_font font);

struct typeface;

/* The file's bytes must outlive it. */
MUST_CHECK struct typeface *typeface_open(struct task *task, struct slice file);
void typeface_close(struct typeface *face);

bool typeface_has(struct typeface *face, uint32_t character);
/* From one character's origin to the next's, in ems. `next` is 0 at the end of a line. */
double typeface_advance(struct typeface *face, uint32_t character, uint32_t next);

/* A glyph can begin at so many places within a pixel, which keeps small text evenly spaced. */
enum { GLYPH_PHASES = 4 };

struct glyph {
    int left, top; /* from the origin on the baseline to its first pixel, rightward and downward */
    int width, height;
    uint8_t *coverage; /* of each pixel, out of 255 */
};

/* At `size` pixels to the em. It lasts until the next call. NULL on failure. */
const struct glyph *typeface_glyph(struct typeface *face, uint32_t character, int size, int phase);

/* The name of its family, for a program that has the font itself. It may be any bytes. */
const char *typeface_family(const struct typeface *face);
bool typeface_is_bold(const struct typeface *face);
bool typeface_is_italic(const struct typeface *face);

/* Takes an outline one piece at a time: 1 point begins a contour, 2 are a line, and 4 a cubic curve. But for
 * a beginning, the first is where the last piece ended. Places count in thousandths of the em, upward. */
typedef void outline_visitor(void *context, const double (*points)[2], int count);
MUST_CHECK bool typeface_outline(struct typeface *face, uint32_t character, outline_visitor *visitor,
                                 void *context);

#endif
