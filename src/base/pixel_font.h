/* The built-in font: 5 by 7 dots, and two more rows for the tails of g, j, p, q and y. */
#ifndef LIFEGIF_BASE_PIXEL_FONT_H
#define LIFEGIF_BASE_PIXEL_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum { PIXEL_FONT_WIDTH = 5, PIXEL_FONT_HEIGHT = 9, PIXEL_FONT_ADVANCE = 6 };

/* The ASCII character that stands for any other: an accented letter loses its accent, the rest become '?'. */
char pixel_font_substitute(uint32_t character);
/* Whether the dot at (x, y) of a printable ASCII character is set. */
bool pixel_font_dot(char character, int x, int y);

/* Whether the character has a glyph, or a look-alike that is the same sign, as a straight quote is for a
 * curly one. */
bool pixel_font_has(uint32_t character);

#endif
