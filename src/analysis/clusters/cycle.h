/* Cells that, left alone, come back to themselves, in place or moved. */
#ifndef LIFEGIF_ANALYSIS_CLUSTERS_CYCLE_H
#define LIFEGIF_ANALYSIS_CLUSTERS_CYCLE_H

#include "engine/universe.h"

/* What a classifier may still do. Work is counted from the cells alone, so every engine and machine stops at
 * the same place. */
struct work_meter {
    double spent, limit;
};

#define METER_UNLIMITED 1e300

static inline bool meter_spent(const struct work_meter *meter) {
    return meter->spent > meter->limit;
}

/* So many cells in so many generations. */
struct motion {
    int64_t period, dx, dy;
};

/* A glider crosses a cell in so many generations, along either axis. */
enum { GLIDER_GENERATIONS_PER_CELL = 4 };

static inline bool motion_moves(struct motion motion) {
    return motion.dx || motion.dy;
}
/* The cells that it covers along its faster axis. */
static inline int64_t motion_stride(struct motion motion) {
    return max64(abs64(motion.dx), abs64(motion.dy));
}

static inline bool motion_same_velocity(struct motion a, struct motion b) {
    return a.dx * b.period == b.dx * a.period && a.dy * b.period == b.dy * a.period;
}
/* The shortest motion that is a whole number of each of two of the same velocity. */
struct motion motion_common(struct motion a, struct motion b);
/* Moves a rect as far as the motion goes in `generations`, rounded down. */
struct rect motion_carry(struct motion motion, struct rect rect, int64_t generations);

enum { SPEED_TEXT_SIZE = 80 };
/* The speed as Life's literature writes it, such as "2c/7 orthogonal"; empty for none. Returns `text`. */
char *motion_speed(struct motion motion, char text[SPEED_TEXT_SIZE]);

struct cycle {
    struct cells cells; /* normalized */
    int64_t generation;
    struct motion motion; /* its period is 0 until one is found */
    struct rect envelope; /* holds every phase, when carried along */
};

/* Whether the universe now shows just `cells`, whose bounds are `bounds`, moved along infinite sides at most.
 * `motion` comes with the generations since then, and gains the move. `scratch` is working space. */
bool cycle_has_returned(struct universe *universe, const struct cells *cells, struct rect bounds,
                        struct cells *scratch, struct motion *motion);
/* Runs the cells alone for up to `longest` generations, and fills in the motion and envelope if they return.
 */
bool cycle_find(struct task *task, const struct world *world, struct cycle *cycle, int64_t longest,
                struct work_meter *meter);
/* Whether the cells, run alone, are back in place after their motion's period. It looks at them only every
 * `stride` generations, and gives them an envelope that holds whatever they could do in between. `universe`
 * holds just those cells. */
MUST_CHECK bool cycle_confirm(struct universe *universe, struct cycle *cycle, int64_t stride);
/* Whether two cycles of one generation are apart, and can never come near enough to touch. */
bool cycle_never_meets(const struct world *world, const struct cycle *a, const struct cycle *b);

struct cycles {
    struct cycle *items;
    size_t count, capacity;
};

void cycles_free(struct cycles *cycles);
/* Replaces `cells` by what the cycles show together at any generation, earlier ones included. */
bool cycles_at(struct task *task, const struct world *world, const struct cycles *cycles, int64_t generation,
               struct cells *cells);

#endif
