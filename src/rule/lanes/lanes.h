/* Steppers that take a vector of cells at a time, a byte each. */
#ifndef LIFEGIF_RULE_LANES_LANES_H
#define LIFEGIF_RULE_LANES_LANES_H

#include "rule/family.h"

/* A key is the count of the 3x3 block, plus this for a cell in state 1. */
enum { COUNTING_ALIVE = 16, COUNTING_MOST_KEYS = 2 * (PLACES + 1) };

/* The definition of a rule that only counts: the keys that give state 1. */
struct counting {
    int key_count;
    uint8_t keys[COUNTING_MOST_KEYS];
};

/* What a Larger than Life rule must keep to. A wider square's sum does not fit a byte. */
enum { LANES_WIDEST_RANGE = 7, LANES_MOST_LIMITS = 16 };
/* Between two looks at the clock. */
enum { LANES_ROWS_PER_CHECK = 64 };

struct lane_steppers {
    int width; /* of a vector, in cells; no block may be narrower */
    bool (*counting)(struct stepper *stepper, const struct block *block);
    bool (*larger)(struct stepper *stepper, const struct block *block);
};

extern const struct lane_steppers portable_lanes, avx2_lanes;

/* Those with the widest vectors that fit a block so wide, or NULL. */
const struct lane_steppers *lane_steppers_choose(bool simd, int64_t width);

#endif
