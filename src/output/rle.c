/* The cells of the last frame, as RLE. */
#include "output/writers.h"

/* Scattered cells take a span of 32 bytes for about every two, and dense ones half a byte each. */
enum { BYTES_PER_SCATTERED_CELL = 16, DENSE_CELLS_PER_BYTE = 2 };

static bool can_be_listed(struct source *source) {
    size_t room = memory_available(source_task(source));
    return source_population(source) <= room / BYTES_PER_SCATTERED_CELL ||
           rect_area(source_bounds(source)) <= DENSE_CELLS_PER_BYTE * (double)room;
}

bool write_rle_text(const struct pattern *about, struct source *source, struct buffer *text) {
    struct task *task = source_task(source);
    const struct world *world = source_world(source);
    char count[DECIMAL_SIZE];
    if (world->rule->has_exact_colors)
        return task_reject(task,
                           "RLE holds states, and this recording has shades or colours; write a picture");
    if (!can_be_listed(source))
        return task_fail(task, FAILURE_MEMORY,
                         "%s cells are too many to write as RLE within max_memory; `lifegif info` gives "
                         "their number and extent",
                         number_format(source_population(source), true, count));
    char rule[RULE_SPELLING_SIZE];
    struct rle_header header = {.about = about,
                                .rule = source->recorded_frames ? ""
                                                                : rule_spell(world->rule, &world->grid, rule),
                                .states = world->rule->states,
                                .origin_x = world->grid.width / 2,
                                .origin_y = world->grid.height / 2};
    /* Under B0 the cells mean something else at an odd generation, so the file must say that it is one. */
    int64_t generation = source_generation(source) + about->odd;
    if (world->rule->alternates && generation % 2)
        header.generation = generation;
    struct cells cells = {0};
    bool ok = source_cells(source, RECT_EVERYTHING, &cells) && pattern_write_rle(task, &cells, &header, text);
    cells_free(&cells);
    return ok;
}

bool rle_write(const struct write_context *context, struct summary *summary) {

    struct source *source = context->sources[0];
    if (!source_seek(source, sequence_last_generation(&context->plan->shots[0].panels[0].sequence)))
        return false;
    struct rect bounds = source_bounds(source);
    *summary = (struct summary){.frames = 1, .width = rect_width(bounds), .height = rect_height(bounds)};
    struct buffer text = {0};
    bool ok = write_rle_text(context->about, source, &text) && destination_put(context->destination, &text);
    buffer_free(&text);
    return ok;
}
