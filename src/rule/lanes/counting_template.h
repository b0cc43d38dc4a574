/* Steps a Generations rule that only counts: a vector of keys is compared with each key that gives life. */

/* Whether so many cells, the rows above and below, and the column on either side are all in state 0. */
LANES_TARGET static inline bool is_empty_around(const uint8_t *in, ptrdiff_t stride, int cells) {
    lanes any = {0};
    for (ptrdiff_t row = -stride; row <= stride; row += stride) {
        for (int x = 0; x < cells; x += LANES)
            any |= lanes_load(in + row + x - 1);
        any |= lanes_load(in + row + cells + 1 - LANES);
    }
    uint64_t words[LANES / 8];
    memcpy(words, &any, sizeof words);
    for (size_t i = 1; i < COUNT_OF(words); i++)
        words[0] |= words[i];
    return !words[0];
}

/* Subtracting a comparison counts where it holds. The last stretch overlaps the
 * one before. */
LANES_TARGET static void count_row(const struct rule *rule, const lanes *wanted, const uint8_t *in,
                                   uint8_t *out, ptrdiff_t stride, int64_t width) {
    const struct counting *counting = rule->definition;
    int key_count = counting->key_count;
    uint8_t last_state = (uint8_t)(rule->states - 1);
    /* Ships leave most of their bounds empty. */
    enum { GAP = 64 };
    bool quiet = !rule->table[0][0];
    for (int64_t next = 0; next < width; next += LANES) {
        if (quiet && next % GAP == 0 && next + GAP <= width && is_empty_around(in + next, stride, GAP)) {
            memset(out + next, 0, GAP);
            next += GAP - LANES;
            continue;
        }
        int64_t x = min64(next, width - LANES);
        lanes own = lanes_load(in + x);
        lanes key = (lanes)(own == 1) & COUNTING_ALIVE;
#pragma GCC unroll 9
        for (int place = 0; place < PLACES; place++)
            key -= (lanes)(lanes_load(in + x + (place / 3 - 1) * stride + place % 3 - 1) == 1);
        lanes lives = {0};
        for (int i = 0; i < key_count; i++)
            lives |= (lanes)(key == wanted[i]);
        lanes in_play = (lanes)((own & 0xfe) == 0);
        lives &= in_play;
        lanes_store_next(out + x, own, lives, last_state);
    }
}

LANES_TARGET static bool step_counting(struct stepper *stepper, const struct block *block) {
    const struct counting *counting = stepper->rule->definition;
    lanes wanted[COUNTING_MOST_KEYS];
    for (int i = 0; i < counting->key_count; i++)
        wanted[i] = (lanes){0} + counting->keys[i];
    for (int64_t y = 0; y < block->height; y++) {
        ptrdiff_t row = y * block->stride;
        count_row(stepper->rule, wanted, block->in + row, block->out + row, block->stride, block->width);
        if ((y + 1) % LANES_ROWS_PER_CHECK == 0 && !task_continue(stepper->task))
            return false;
    }
    return true;
}
