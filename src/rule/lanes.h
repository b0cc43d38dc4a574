/* Sixteen cells at a time, a byte each. A comparison of two such vectors gives 255 where it holds. */
#ifndef LIFEGIF_RULE_LANES_H
#define LIFEGIF_RULE_LANES_H

#include <stdint.h>
#include <string.h>

enum { LANES = 16 };

typedef uint8_t lanes __attribute__((vector_size(LANES)));

static inline lanes lanes_load(const uint8_t *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Stores state 1 where `lives` is 255. The other cells age, and after the last state they are dead. */
static inline void lanes_store_next(uint8_t *to, lanes own, lanes lives, uint8_t last_state) {
    lanes ends = (lanes)((own == 0) | (own == last_state));
    lanes aged = (own + 1) & ~ends;
    lanes next = (lives & 1) | (aged & ~lives);
    memcpy(to, &next, sizeof next);
}

#endif
