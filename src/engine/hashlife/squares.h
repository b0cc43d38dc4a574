/* How HashLife's recursion takes a square apart, for all that follow it. */
#ifndef LIFEGIF_ENGINE_HASHLIFE_SQUARES_H
#define LIFEGIF_ENGINE_HASHLIFE_SQUARES_H

#include "engine/hashlife/store.h"
#include "rule/rule.h"

#include <string.h>

/* The four squares of a grid with `pitch` in a row that begin at `corner`. */
#define BLOCK_AT(corner, pitch) (corner)[0], (corner)[1], (corner)[pitch], (corner)[(pitch) + 1]

/* Lays out the quarters' own quarters as four rows of four. */
static inline void split(const struct store *store, const uint32_t quarters[4], uint32_t parts[16]) {
    for (size_t quarter = 0; quarter < 4; quarter++) {
        uint32_t *corner = parts + quarter / 2 * 8 + quarter % 2 * 2;
        const uint32_t *own = store->squares[quarters[quarter]].quarters;
        memcpy(corner, own, 2 * sizeof *parts);
        memcpy(corner + 4, own + 2, 2 * sizeof *parts);
    }
}

/* Of the nine overlapping squares in a square, those in the corners are its quarters. The others are joins of
 * its parts. */
enum { JOINS_OF_NINE = 5 };

static inline void list_nine(const uint32_t parts[16], struct join joins[JOINS_OF_NINE]) {
    static const int CORNERS[JOINS_OF_NINE] = {1, 4, 5, 6, 9};
#pragma GCC unroll 5
    for (size_t i = 0; i < JOINS_OF_NINE; i++)
        joins[i] = (struct join){{BLOCK_AT(parts + CORNERS[i], 4)}};
}

static inline void arrange_nine(const uint32_t quarters[4], const uint32_t joined[JOINS_OF_NINE],
                                uint32_t nine[9]) {
    static const enum place PLACES_OF_JOINS[JOINS_OF_NINE] = {NORTH, WEST, CENTER, EAST, SOUTH};
#pragma GCC unroll 5
    for (size_t i = 0; i < JOINS_OF_NINE; i++)
        nine[PLACES_OF_JOINS[i]] = joined[i];
    nine[NORTH_WEST] = quarters[0];
    nine[NORTH_EAST] = quarters[1];
    nine[SOUTH_WEST] = quarters[2];
    nine[SOUTH_EAST] = quarters[3];
}

static inline void list_four(const uint32_t nine[9], struct join joins[4]) {
    static const enum place CORNERS[4] = {NORTH_WEST, NORTH, WEST, CENTER};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        joins[i] = (struct join){{BLOCK_AT(nine + CORNERS[i], 3)}};
}

#endif
