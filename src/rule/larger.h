/* A rule of a wide neighbourhood, between its notation, its shape and its stepping. */
#ifndef LIFEGIF_RULE_LARGER_H
#define LIFEGIF_RULE_LARGER_H

#include "rule/family.h"

enum { LARGER_LONGEST_RANGE = 500, LARGER_MOST_LIMITS = 512 };

struct limits {
    int32_t least, most;
};

/* The sums at which a cell is alive in the next generation. */
struct condition {
    struct limits items[LARGER_MOST_LIMITS];
    size_t count;
};

/* Neighbours of one weight in one row, from `left` up to `right`. */
struct stretch {
    int32_t down, left, right, weight;
};

/* Under B0 the background would come alive, so the cells are shown in negative: always, or at odd
 * generations.
 */
enum negative { NEGATIVE_NEVER, NEGATIVE_ALWAYS, NEGATIVE_BY_TURNS };

struct larger {
    struct condition birth, survival; /* a sum includes the cell itself, at its weight */
    uint8_t state_weights[RULE_MOST_STATES];
    bool weighs_states;
    bool square;   /* it is Moore's neighbourhood */
    int32_t total; /* the sum where every cell is alive */
    enum negative negative;
    bool shows_background; /* on a bounded grid it needs no negative, as in MCell */
    size_t stretch_count;
    struct stretch stretches[];
};

/* A neighbourhood as the notation gives it. */
struct reach {
    char letter; /* after the N, in upper case */
    int range;
    struct slice digits; /* hexadecimal, of a custom or a weighted one */
    char tiling;         /* 'H' or 'L' after those digits; else 0 */
};

/* reach.c. Rejects a letter that is not known, and a range or digits that do not suit it. */
MUST_CHECK bool reach_validate(struct task *task, const struct reach *reach);
/* Whether the middle has a weight of its own, which counts in every notation. Else its weight is 1. */
bool reach_is_weighted(const struct reach *reach);
enum neighborhood reach_tiling(const struct reach *reach);
/* The furthest that it reaches, along either axis. */
int reach_extent(const struct reach *reach);
/* Stores the stretches, if `stretches` is not NULL. Returns how many there are. */
size_t reach_stretches(const struct reach *reach, struct stretch *stretches);

/* The value of a hexadecimal digit; -1 for any other character. */
static inline int hex_value(char digit) {
    if (is_digit(digit))
        return digit - '0';
    return to_lower(digit) >= 'a' && to_lower(digit) <= 'f' ? to_lower(digit) - 'a' + 10 : -1;
}

extern const struct stepping larger_stepping;

#endif
