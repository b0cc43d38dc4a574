/* The steppers of lanes.h, compiled once for each instruction set. The including file defines LANES_NAME,
 * LANES (cells in a vector) and LANES_TARGET.
 *
 * A comparison of two vectors gives 255 where it holds. */
#include <string.h>

typedef uint8_t lanes __attribute__((vector_size(LANES)));

LANES_TARGET static inline lanes lanes_load(const uint8_t *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Stores state 1 where `lives` is 255. The other cells age, and after the last state they are dead. */
LANES_TARGET static inline void lanes_store_next(uint8_t *to, lanes own, lanes lives, uint8_t last_state) {
    lanes ends = (lanes)((own == 0) | (own == last_state));
    lanes aged = (own + 1) & ~ends;
    lanes next = (lives & 1) | (aged & ~lives);
    memcpy(to, &next, sizeof next);
}

#include "rule/lanes/counting_template.h"
#include "rule/lanes/larger_template.h"

const struct lane_steppers LANES_NAME = {.width = LANES, .counting = step_counting, .larger = step_larger};
