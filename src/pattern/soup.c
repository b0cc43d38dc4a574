/* NumPy's legacy random soups: the Mersenne Twister MT19937 of Matsumoto and Nishimura. */
#include "pattern/pattern.h"

#include "base/memory.h"

/* These, and the numbers in the twister's functions, are those that define MT19937. */
enum { STATE_SIZE = 624, MIDDLE = 397 };

enum { ROWS_PER_CHECK = 64 };

struct twister {
    uint32_t state[STATE_SIZE + 1]; /* the last repeats the first, so that no loop wraps around */
    uint32_t outputs[STATE_SIZE];
    size_t used;
};

static void twister_seed(struct twister *twister, uint32_t seed) {
    for (uint32_t i = 0; i < STATE_SIZE; i++) {
        twister->state[i] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + i + 1;
    }
    twister->used = STATE_SIZE;
}

static uint32_t twist(uint32_t word, uint32_t next, uint32_t far) {
    uint32_t joined = (word & 0x80000000U) | (next & 0x7fffffffU);
    uint32_t all_if_odd = -(joined & 1);
    return far ^ joined >> 1 ^ (all_if_odd & 0x9908b0dfU);
}

/* Whole blocks in plain loops, which compilers turn into vector code. */
static void twister_refill(struct twister *twister) {
    uint32_t *state = twister->state;
    for (int i = 0; i < STATE_SIZE - MIDDLE; i++)
        state[i] = twist(state[i], state[i + 1], state[i + MIDDLE]);
    state[STATE_SIZE] = state[0];
    for (int i = STATE_SIZE - MIDDLE; i < STATE_SIZE; i++)
        state[i] = twist(state[i], state[i + 1], state[i + MIDDLE - STATE_SIZE]);
    for (int i = 0; i < STATE_SIZE; i++) {
        uint32_t word = state[i] ^ state[i] >> 11;
        word ^= word << 7 & 0x9d2c5680U;
        word ^= word << 15 & 0xefc60000U;
        twister->outputs[i] = word ^ word >> 18;
    }
    twister->used = 0;
}

static inline uint32_t twister_next(struct twister *twister) {
    if (twister->used == STATE_SIZE)
        twister_refill(twister);
    return twister->outputs[twister->used++];
}

/* As randint(2) gives them. */
static uint64_t toss_coins(struct twister *twister, int64_t count) {
    uint64_t mask = 0;
    for (int64_t i = 0; i < count; i++)
        mask |= (uint64_t)(twister_next(twister) & 1) << i;
    return mask;
}

/* As random() < density gives them. A random() is 27 bits of one output and 26 of the next. */
static uint64_t draw_lots(struct twister *twister, int64_t count, double density) {
    uint64_t mask = 0;
    for (int64_t i = 0; i < count; i++) {
        double high = twister_next(twister) >> 5;
        double low = twister_next(twister) >> 6;
        bool alive = (high * 0x1p26 + low) * 0x1p-53 < density;
        mask |= (uint64_t)alive << i;
    }
    return mask;
}

bool pattern_from_soup(struct task *task, int64_t width, int64_t height, uint32_t seed, double density,
                       struct pattern *pattern) {
    struct cells *cells = &pattern->cells;
    if (!memory_reserve(task, &cells->items, &cells->capacity, (size_t)(ceil_div(width, 64) * height),
                        sizeof *cells->items))
        return false;
    struct twister twister;
    twister_seed(&twister, seed);
    pattern->frame = (struct rect){0, 0, width, height};
    pattern->placement = PLACEMENT_FRAMED;
    for (int64_t y = 0; y < height; y++) {
        if (y % ROWS_PER_CHECK == 0 && !task_continue(task))
            return false;
        for (int64_t x = 0; x < width; x += 64) {
            int64_t count = min64(width - x, 64);
            uint64_t mask =
                density == 0.5 ? toss_coins(&twister, count) : draw_lots(&twister, count, density);
            if (mask)
                cells->items[cells->count++] = (struct span){x, y, mask, 1};
        }
    }
    return true;
}
