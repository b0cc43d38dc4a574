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

/* Makes the nine overlapping squares of the parts. Those in the corners are the quarters themselves. */
static inline void join_nine(struct store *store, const uint32_t quarters[4], const uint32_t parts[16],
                             uint32_t nine[9]) {
    static const struct {
        int place, corner;
    } BETWEEN[] = {{NORTH, 1}, {WEST, 4}, {CENTER, 5}, {EAST, 6}, {SOUTH, 9}};
#pragma GCC unroll 5
    for (size_t i = 0; i < COUNT_OF(BETWEEN); i++)
        store_prefetch(store, BLOCK_AT(parts + BETWEEN[i].corner, 4));
#pragma GCC unroll 5
    for (size_t i = 0; i < COUNT_OF(BETWEEN); i++)
        nine[BETWEEN[i].place] = store_join(store, BLOCK_AT(parts + BETWEEN[i].corner, 4));
    nine[NORTH_WEST] = quarters[0];
    nine[NORTH_EAST] = quarters[1];
    nine[SOUTH_WEST] = quarters[2];
    nine[SOUTH_EAST] = quarters[3];
}

static inline void join_four(struct store *store, const uint32_t nine[9], uint32_t four[4]) {
    static const enum place CORNERS[4] = {NORTH_WEST, NORTH, WEST, CENTER};
    for (int i = 0; i < 4; i++)
        store_prefetch(store, BLOCK_AT(nine + CORNERS[i], 3));
    for (int i = 0; i < 4; i++)
        four[i] = store_join(store, BLOCK_AT(nine + CORNERS[i], 3));
}

#endif
