#include "engine/hashlife/hashlife.h"

static bool suits(const struct rule *rule, const struct grid *grid) {
    return rule->hashable && grid_is_infinite(grid);
}

static void mark(struct engine *engine, enum bookmark bookmark) {
    struct hashlife *self = (struct hashlife *)engine;
    self->store.held[HELD_BOOKMARKS + bookmark] = self->store.held[HELD_ROOT];
    self->marked_levels[bookmark] = self->level;
}

static void rewind_to_mark(struct engine *engine, enum bookmark bookmark) {
    struct hashlife *self = (struct hashlife *)engine;
    self->store.held[HELD_ROOT] = self->store.held[HELD_BOOKMARKS + bookmark];
    self->level = self->marked_levels[bookmark];
}

static void release(struct engine *engine) {
    struct hashlife *self = (struct hashlife *)engine;
    store_release(&self->store);
    stepper_destroy(self->stepper);
    memory_free(self->big_populations.items);
    memory_free(self->series.counts.items);
    memory_free(self->series.starts);
}

static const struct jumping JUMPING = {.load_tree = hashlife_load_tree,
                                       .mark = mark,
                                       .forecast = hashlife_forecast,
                                       .rewind = rewind_to_mark,
                                       .visit_blocks = hashlife_visit_blocks};

const struct engine_type hashlife_engine = {.name = "hashlife",
                                            .size = sizeof(struct hashlife),
                                            .suits = suits,
                                            .load = hashlife_load,
                                            .advance = hashlife_advance,
                                            .visit = hashlife_visit,
                                            .population = hashlife_population,
                                            .bounds = hashlife_bounds,
                                            .release = release,
                                            .jumping = &JUMPING};
