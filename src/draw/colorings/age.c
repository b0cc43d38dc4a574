/* For how many generations each cell has lived, up to OLDEST_AGE.
 *
 * The ages of 64 cells are counted together, as a word for each bit. So a generation costs a few operations
 * for each span, however far apart the cells lie. A cell's class follows from the highest bit that is set. */
#include "draw/colorings/kinds.h"

/* Takes the word as it was a generation ago. A counter stops once its highest bit is set. */
static void grow_older(struct aged_word *word, uint64_t alive) {
    uint64_t survivors = word->alive & alive;
    uint64_t carry = survivors & ~word->bits[AGE_BITS - 1];
    for (int bit = 0; bit < AGE_BITS; bit++) {
        uint64_t before = word->bits[bit] & survivors;
        word->bits[bit] = before ^ carry;
        carry &= before;
    }
    word->alive = alive;
}

/* `over` has room. The spans come in the order of their classes, as the normal form asks. */
static void add_classes(const struct aged_word *word, struct cells *over) {
    uint64_t at_least[AGE_CLASSES + 1] = {word->alive};
    for (int bit = AGE_BITS - 1; bit >= 0; bit--)
        at_least[bit + 1] = at_least[bit + 2] | word->bits[bit];
    for (int age_class = 0; age_class < AGE_CLASSES; age_class++) {
        uint64_t mask = at_least[age_class] & ~at_least[age_class + 1];
        over->items[over->count] = (struct span){word->x, word->y, mask, (uint8_t)(age_class + 1)};
        over->count += mask != 0;
    }
}

static bool lies_before(const struct aged_word *word, const struct span *span) {
    return word->y < span->y || (word->y == span->y && word->x < span->x);
}

bool age_observe(struct coloring *coloring, struct source *source) {
    struct task *task = coloring->task;
    const struct cells *live = &coloring->live;
    struct cells *over = &coloring->over;
    struct aged_words before = coloring->ages;
    struct aged_words *now = &coloring->ages;
    *now = coloring->spare_ages;
    coloring->spare_ages = before;
    now->count = 0;
    over->count = 0;
    if (source_generation(source) != coloring->seen + 1)
        before.count = 0;
    if (!source_live_cells(source, coloring->plan->region, &coloring->live) ||
        !memory_reserve(task, &now->items, &now->capacity, live->count, sizeof *now->items))
        return false;
    size_t old = 0;
    for (size_t i = 0; i < live->count; i++) {
        const struct span *span = &live->items[i];
        while (old < before.count && lies_before(&before.items[old], span))
            old++;
        struct aged_word word = {.x = span->x, .y = span->y};
        if (old < before.count && before.items[old].x == span->x && before.items[old].y == span->y)
            word = before.items[old];
        grow_older(&word, span->mask);
        now->items[now->count++] = word;
        if (over->count + AGE_CLASSES > over->capacity &&
            !memory_reserve(task, &over->items, &over->capacity, over->count + AGE_CLASSES,
                            sizeof *over->items))
            return false;
        add_classes(&word, over);
    }
    return true;
}
