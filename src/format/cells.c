/* The cells of the last frame, as RLE. */
#include "format/writers.h"

/* Scattered cells take a span of 32 bytes for about every two, and dense ones half a byte each. */
enum { BYTES_PER_SCATTERED_CELL = 16, DENSE_CELLS_PER_BYTE = 2 };

static bool can_be_listed(struct universe *universe) {
    size_t room = memory_available(universe_task(universe));
    return universe_population(universe) <= room / BYTES_PER_SCATTERED_CELL ||
           rect_area(universe_bounds(universe)) <= DENSE_CELLS_PER_BYTE * (double)room;
}

bool format_append_rle(const struct pattern *about, struct universe *universe, struct buffer *text) {
    struct task *task = universe_task(universe);
    const struct world *world = universe_world(universe);
    char count[DECIMAL_SIZE];
    if (!can_be_listed(universe))
        return task_fail(task, FAILURE_MEMORY,
                         "%s cells are too many to write as RLE within max_memory; `lifegif info` gives "
                         "their number and extent",
                         number_format(universe_population(universe), true, count));
    char rule[RULE_SPELLING_SIZE];
    struct rle_header header = {.about = about,
                                .rule = rule_spell(world->rule, &world->grid, rule),
                                .states = world->rule->states,
                                .origin_x = world->grid.width / 2,
                                .origin_y = world->grid.height / 2};
    /* Under B0 the cells mean something else at an odd generation, so the file must say that it is one. */
    int64_t generation = universe_generation(universe) + about->odd;
    if (world->rule->alternates && generation % 2)
        header.generation = generation;
    struct cells cells = {0};
    bool ok =
        universe_cells(universe, RECT_EVERYTHING, &cells) && pattern_write_rle(task, &cells, &header, text);
    cells_free(&cells);
    return ok;
}

bool cells_write(const struct format *format, const struct take *take, struct summary *summary) {
    (void)format;
    struct universe *universe = take->panel->director.universe;
    if (!universe_seek(universe, plan_last_generation(&take->panel->plan)))
        return false;
    struct rect bounds = universe_bounds(universe);
    *summary = (struct summary){.frames = 1, .width = rect_width(bounds), .height = rect_height(bounds)};
    struct buffer text = {0};
    bool ok = format_append_rle(take->about, universe, &text) && destination_put(take->destination, &text);
    buffer_free(&text);
    return ok;
}
