/* Colours as users write them, and how they mix. */
#ifndef LIFEGIF_BASE_COLOR_H
#define LIFEGIF_BASE_COLOR_H

#include "base/speller.h"
#include "base/text.h"

/* 0xAARRGGBB. Zero stands for "not given", so transparent has the least alpha that is not zero. */
#define COLOR_OPAQUE 0xff000000U
#define COLOR_TRANSPARENT 0x01000000U
#define COLOR_CHANNELS 0xffffffU

/* Reads #rgb, #rrggbb, a CSS name or "transparent". Where it cannot, the speller holds the nearest name. */
bool color_parse(const char *text, uint32_t *color, struct speller *speller);
/* `part` of the way, out of `whole`, from one colour to the other. */
uint32_t color_mix(uint32_t from, uint32_t to, int part, int whole);

/* The sum of the differences of the channels. */
int color_distance(uint32_t a, uint32_t b);
/* Whether dark marks show better on it than light ones. */
bool color_is_light(uint32_t color);

/* Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. After so many they
 * repeat. */
enum { DISTINCT_COLORS = 8 };
uint32_t color_distinct(size_t index);

#endif
