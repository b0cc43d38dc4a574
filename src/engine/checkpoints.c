/* The direct engine keeps a list of its cells now and then, and a later visit starts from the nearest.
 * HashLife needs none, since it remembers by itself.
 *
 * On the way forward, the search, the framing and the drawing each go through the same generations. Listing
 * cells costs work too, so a checkpoint is made only after many times that work has been spent on stepping.
 *
 * Playing backward would take time by the square. So the way to an earlier generation leaves a checkpoint at
 * half the distance, at three quarters, and so on, and the next step back starts from the last of them. That
 * takes the logarithm of the length in memory, and as many times the work. */
#include "engine/universe_state.h"

#include "base/memory.h"

/* In work: setting an engine up, and listing, sorting and loading a span. */
enum { WORK_PER_CHECKPOINT = 100000, WORK_PER_KEPT_SPAN = 100 };
/* Checkpoints add at most one such part to the work, and take one such part of the memory that is left. */
enum { WORK_SHARE = 16, MEMORY_SHARE = 32 };

static double work_of(const struct checkpoint *checkpoint) {
    return WORK_PER_CHECKPOINT + WORK_PER_KEPT_SPAN * (double)checkpoint->cells.count;
}

bool universe_suits_checkpoints(const struct universe *universe) {
    return universe->direct && !universe->offset_x && !universe->offset_y;
}

void universe_keep_checkpoints(struct universe *universe, enum checkpoint_use use) {
    universe->checkpoints.use = use;
}

void universe_drop_checkpoints_after(struct universe *universe, int64_t generation) {
    struct checkpoints *kept = &universe->checkpoints;
    while (kept->count && kept->items[kept->count - 1].generation > generation) {
        kept->count--;
        kept->spans -= kept->items[kept->count].cells.count;
        cells_free(&kept->items[kept->count].cells);
    }
}

static bool is_past_checkpoints(const struct universe *universe) {
    const struct checkpoints *kept = &universe->checkpoints;
    return !kept->count || kept->items[kept->count - 1].generation < universe->generation;
}

bool universe_add_checkpoint(struct universe *universe) {
    struct checkpoints *kept = &universe->checkpoints;
    if (!universe_suits_checkpoints(universe) || !is_past_checkpoints(universe))
        return true;
    struct checkpoint checkpoint = {.generation = universe->generation};
    if (!universe_cells(universe, RECT_EVERYTHING, &checkpoint.cells) ||
        !ARRAY_PUSH(universe->task, kept, checkpoint)) {
        cells_free(&checkpoint.cells);
        return false;
    }
    kept->spans += checkpoint.cells.count;
    kept->work_since = 0;
    return true;
}

bool universe_note_direct_work(struct universe *universe, double work) {
    struct checkpoints *kept = &universe->checkpoints;
    if (kept->use != CHECKPOINTS_FOR_REVISITS || !is_past_checkpoints(universe))
        return true;
    kept->work_since += work;
    struct checkpoint last =
        kept->count ? kept->items[kept->count - 1] : (struct checkpoint){.cells = universe->marked_cells};
    if (kept->work_since < WORK_SHARE * work_of(&last))
        return true;
    kept->work_since = 0;
    /* A span has a cell at least, and a list may be twice as large as it needs to be. */
    double most_bytes =
        2 * sizeof(struct span) * ((double)kept->spans + (double)universe_population(universe));
    return most_bytes * MEMORY_SHARE > (double)memory_available(universe->task) ||
           universe_add_checkpoint(universe);
}

/* The last that is not after the generation; NULL if there is none. */
static const struct checkpoint *find_checkpoint(const struct checkpoints *kept, int64_t generation) {
    size_t low = 0;
    size_t high = kept->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (kept->items[middle].generation <= generation)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &kept->items[low - 1] : NULL;
}

static bool shortens_the_way(const struct universe *universe, const struct checkpoint *checkpoint,
                             int64_t target) {
    if (!checkpoint || (!universe->direct && universe->marked_in_hashlife))
        return false;
    if (target < universe->generation)
        return checkpoint->generation > universe->marked_generation;
    return (double)(checkpoint->generation - universe->generation) * universe->pace.direct_rate >
           work_of(checkpoint);
}

bool universe_approach(struct universe *universe, int64_t generation) {
    const struct checkpoint *checkpoint = find_checkpoint(&universe->checkpoints, generation);
    if (!shortens_the_way(universe, checkpoint, generation))
        return generation >= universe->generation || universe_rewind(universe);
    universe->generation = checkpoint->generation;
    return universe_reload(universe, &checkpoint->cells);
}
