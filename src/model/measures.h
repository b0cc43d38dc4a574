/* The few measures that all of planning shares, so that the parts of a picture agree with each other. */
#ifndef LIFEGIF_MODEL_MEASURES_H
#define LIFEGIF_MODEL_MEASURES_H

#include <stdint.h>

/* In pixels. A legible cell is the least that keeps its shape, and a comfortable one is seen at a glance. */
enum { LEGIBLE_CELL = 4, COMFORTABLE_CELL = 12 };
/* In pixels. Dots that are closer make a grey field. */
enum { CLOSEST_DOTS = 4 };

/* In hundredths of an em. A narrow space lies between things that belong together, and a wide one sets things
 * apart. Any other space is an em. */
enum { NARROW_SPACE = 45, WIDE_SPACE = 160 };

static inline int64_t narrow_space(int64_t em) {
    return em * NARROW_SPACE / 100;
}

static inline int64_t wide_space(int64_t em) {
    return em * WIDE_SPACE / 100;
}

/* The parts of an em that a line is wide: one that marks something, and one that only leads the eye. */
#define LINE_WEIGHT 0.13
#define LEADER_WEIGHT 0.08

/* A run is judged by some of its frames, evenly spread: by many, or by few where each is costly to look at.
 * Two of the few fall within any third of the run. */
enum { MANY_SAMPLES = 32, FEW_SAMPLES = 6 };

/* The places that a pattern has for each live cell. With fewer than the first number it is a soup, and with
 * more than the second its picture is a few specks. */
enum { SOUP_PLACES = 10, SPECK_PLACES = 250 };

/* The slowest common ships cross a cell in so many generations. */
enum { SLOW_SHIP_GENERATIONS_PER_CELL = 8 };

/* This many frames a second look smooth. In so many seconds a line can be read, or a motion understood. */
enum { FASTEST_USUAL_FPS = 30, READING_SECONDS = 3 };

/* So many generations before two things meet, they are still seen apart. */
enum { APPROACH = 10 };

/* Less than any real fraction of a pixel or of a generation, and more than a rounding error. */
#define ROUNDING_SLACK 1e-6

#endif
