/* A period that the user gives is checked on the cells where the pattern was given, once they have had time
 * to fall into it. If they do not repeat in place, the edges of the whole pattern suggest how its engine
 * moves. */
#include "analysis/periods/given_period.h"
#include "analysis/periods/engine_guesses.h"
#include "analysis/periods/repetition.h"

#include <inttypes.h>

/* A longer wait is left out if its generations would cost more than this, which is about a second's work. */
#define MOST_WAITING_WORK 2e8

/* The wait doubles up to so many periods, or so many generations if those are more. */
enum { MOST_WAITED_PERIODS = 8, MOST_WAITED_GENERATIONS = 8192 };

struct guess {
    struct motion motion;
    struct rect core;
};

/* The part of `bounds` that leads the motion, as large as the given pattern. */
static struct rect head_of(struct rect bounds, struct rect given, struct motion motion, int64_t age) {
    struct rect head = motion_carry(motion, given, age);
    int64_t dx = motion.dx > 0 ? bounds.right - head.right : bounds.left - head.left;
    int64_t dy = motion.dy > 0 ? bounds.bottom - head.bottom : bounds.top - head.top;
    return rect_move(head, motion.dx ? dx : 0, motion.dy ? dy : 0);
}

static bool holds(struct universe *universe, int64_t generation, struct guess guess) {
    return universe_seek(universe, generation) && universe_has_cells(universe, guess.core) &&
           window_repeats(universe, guess.motion, guess.core);
}

static bool find_motion(struct universe *universe, struct rect given, int64_t start, int64_t generation,
                        struct guess *guess) {
    int64_t period = guess->motion.period;
    *guess = (struct guess){.motion = {.period = period}, .core = given};
    if (holds(universe, generation, *guess) || !universe_seek(universe, generation))
        return task_ok(universe_task(universe));
    struct rect before = universe_bounds(universe);
    if (!grid_is_infinite(&universe_world(universe)->grid) || !universe_advance(universe, period))
        return false;
    struct engine_guesses guesses =
        engine_guess(universe_world(universe), before, universe_bounds(universe), period);
    for (size_t i = 0; i < guesses.count; i++) {
        guess->motion = guesses.motions[i];
        guess->core = head_of(before, given, guess->motion, generation - start);
        if (holds(universe, generation, *guess))
            return true;
    }
    return false;
}

static bool check_against_proof(struct task *task, const struct classification *classification,
                                int64_t period) {
    if (classification->kind == KIND_DIES)
        return task_reject(task, "period: the pattern dies, so it has none; leave out period");
    return period % classification->motion.period == 0 ||
           task_reject(task, "period: the pattern's is %" PRId64 ", and not %" PRId64 "; leave out period",
                       classification->motion.period, period);
}

bool given_period_apply(struct universe *universe, int64_t period, struct classification *classification) {
    struct task *task = universe_task(universe);
    if (classification->kind != KIND_UNKNOWN)
        return check_against_proof(task, classification, period);
    int64_t longest = max64(MOST_WAITED_PERIODS * period, MOST_WAITED_GENERATIONS);
    for (int64_t wait = period; wait <= longest && task_ok(task); wait *= 2) {
        if (wait > MOST_WAITED_PERIODS * period &&
            universe_scan_cost(universe) * (double)wait > MOST_WAITING_WORK)
            break;
        struct guess guess = {.motion = {.period = period}};
        if (!find_motion(universe, classification->first_bounds, classification->first_generation,
                         classification->first_generation + wait, &guess))
            continue;
        classification->kind = motion_moves(guess.motion) ? KIND_PUFFER : KIND_GUN;
        classification->motion = guess.motion;
        classification->core = guess.core;
        classification->core_generation = classification->first_generation + wait;
        classification->period_is_given = true;
        return true;
    }
    return task_reject(task,
                       "period: the cells in view do not repeat after %" PRId64
                       " generations; correct it, or leave it out",
                       period);
}
