#include "analysis/periods/engine_guesses.h"

/* Nothing outruns the rule's range, and on a tube only the infinite side can be travelled for ever. */
static bool can_travel(const struct world *world, struct motion motion) {
    if ((motion.dx && world->grid.width) || (motion.dy && world->grid.height))
        return false;
    return motion_moves(motion) && rule_allows_step(world->rule, motion.dx, motion.dy) &&
           motion_stride(motion) <= motion.period * world->rule->range;
}

static bool is_guessed(const struct engine_guesses *guesses, struct motion motion) {
    for (size_t i = 0; i < guesses->count; i++)
        if (motion_same_velocity(guesses->motions[i], motion))
            return true;
    return false;
}

struct engine_guesses engine_guess(const struct world *world, struct rect before, struct rect after,
                                   int64_t period) {
    int64_t across[] = {after.left - before.left, after.right - before.right, 0};
    int64_t down[] = {after.top - before.top, after.bottom - before.bottom, 0};
    struct engine_guesses guesses = {0};
    for (size_t y = 0; y < COUNT_OF(down); y++)
        for (size_t x = 0; x < COUNT_OF(across); x++) {
            struct motion motion = {period, across[x], down[y]};
            if (can_travel(world, motion) && !is_guessed(&guesses, motion))
                guesses.motions[guesses.count++] = motion;
        }
    return guesses;
}
