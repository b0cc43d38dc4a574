#include "source/playback.h"

#include "cells/overlaps.h"
#include "source/lattice.h"

#include <inttypes.h>
#include <math.h>

struct player {
    struct source source;
    const struct recording *recording;
    const struct meaning *meaning;
    int64_t frame;
    bool has_numbers, has_states; /* of that frame */
    struct numbers numbers;
    struct buffer room; /* of those */
    uint8_t *states;    /* of a board */
    struct cells cells; /* of a list of places */
};

static struct player *player_of(struct source *source) {
    return (struct player *)source;
}

static bool seek(struct source *source, int64_t generation) {
    struct player *player = player_of(source);
    if (generation >= source->recorded_frames)
        return task_reject(source->task,
                           "generation %" PRId64 " is past the recording's last, which is %" PRId64
                           "; ask for fewer or earlier ones",
                           generation, source->recorded_frames - 1);
    if (generation != player->frame) {
        player->frame = generation;
        player->has_numbers = false;
        player->has_states = false;
    }
    return task_continue(source->task);
}

static bool read_numbers(struct player *player) {
    if (!player->has_numbers)
        player->has_numbers = meaning_read(player->source.task, player->recording, player->meaning,
                                           player->frame, &player->room, &player->numbers);
    return player->has_numbers;
}

static struct byte_cells bytes(struct source *source) {
    struct player *player = player_of(source);
    if (!player->has_states && read_numbers(player)) {
        meaning_find_states(player->recording, player->meaning, player->numbers, player->states);
        player->has_states = true;
    }
    return (struct byte_cells){player->states, player->meaning->size};
}

static int64_t generation(const struct source *source) {
    return ((const struct player *)source)->frame;
}

static uint128 population(struct source *source) {
    struct byte_cells cells = bytes(source);
    int64_t count = 0;
    for (int64_t i = 0; i < cells.size.width * cells.size.height; i++)
        count += cells.states[i] != 0;
    return (uint128)count;
}

/* What each addition rounds off is kept and added at the end, so the sum is as exact as a double can be. */
static double sum(struct source *source) {
    struct player *player = player_of(source);
    double total = 0;
    double lost = 0;
    for (size_t first = 0; read_numbers(player) && first < player->numbers.count; first += BATCH_SIZE) {
        double values[BATCH_SIZE];
        size_t count = numbers_convert(player->numbers, first, values);
        for (size_t i = 0; i < count; i++) {
            double value = isfinite(values[i]) ? values[i] : 0;
            double next = total + value;
            double taken = next - total;
            lost += (total - (next - taken)) + (value - taken);
            total = next;
        }
    }
    return isfinite(total) ? total + lost : total;
}

static struct rect bounds(struct source *source) {
    struct byte_cells cells = bytes(source);
    struct rect found = {0};
    for (int64_t y = 0; y < cells.size.height; y++) {
        const uint8_t *states = cells.states + y * cells.size.width;
        struct rect row = {0, y, cells.size.width, y + 1};
        while (row.left < row.right && !states[row.left])
            row.left++;
        while (row.left < row.right && !states[row.right - 1])
            row.right--;
        if (!rect_empty(row))
            found = rect_union(found, row);
    }
    return found;
}

static void visit(struct source *source, struct rect rect, span_visitor *visitor, void *context) {
    byte_cells_visit(bytes(source), rect, visitor, context);
}

static bool list_cells(struct source *source, struct rect rect, struct cells *cells) {
    return byte_cells_list(source->task, bytes(source), rect, cells);
}

static const struct cells *listed_cells(struct source *source) {
    struct player *player = player_of(source);
    if (!player->has_states && read_numbers(player))
        player->has_states = meaning_find_cells(source->task, player->numbers, &player->cells);
    if (!player->has_states)
        player->cells.count = 0;
    return &player->cells;
}

static uint128 population_of_list(struct source *source) {
    return (uint128)cells_population(listed_cells(source));
}

static struct rect bounds_of_list(struct source *source) {
    return cells_bounds(listed_cells(source));
}

static void visit_list(struct source *source, struct rect rect, span_visitor *visitor, void *context) {
    lattice_visit_cells(lattice_square(), listed_cells(source), rect, visitor, context);
}

static bool copy_list(struct source *source, struct rect rect, struct cells *cells) {
    cells->count = 0;
    if (!cells_add_all(source->task, cells, listed_cells(source)))
        return false;
    cells_clip(cells, rect);
    return task_ok(source->task);
}

static void density(struct source *source, struct rect rect, int level, density_visitor *visitor,
                    void *context) {
    source_visit(source, rect, bin_span, &(struct binner){rect, level, visitor, context});
}

static struct rect align(const struct source *source, struct rect rect, int level) {
    (void)source;
    return align_to_blocks(rect_clip(rect, RECT_EVERYTHING), level);
}

static void destroy(struct source *source) {
    memory_free(player_of(source)->states);
    cells_free(&player_of(source)->cells);
    buffer_free(&player_of(source)->room);
    memory_free(source);
}

struct source *playback_create(struct task *task, const struct recording *recording,
                               const struct meaning *meaning, const struct world *world) {
    static const struct source_type OF_BOARDS = {.seek = seek,
                                                 .generation = generation,
                                                 .population = population,
                                                 .sum = sum,
                                                 .bytes = bytes,
                                                 .bounds = bounds,
                                                 .visit = visit,
                                                 .cells = list_cells,
                                                 .density = density,
                                                 .align = align,
                                                 .destroy = destroy};
    static const struct source_type OF_LISTS = {.seek = seek,
                                                .generation = generation,
                                                .population = population_of_list,
                                                .bounds = bounds_of_list,
                                                .visit = visit_list,
                                                .cells = copy_list,
                                                .density = density,
                                                .align = align,
                                                .destroy = destroy};
    struct player *player = memory_alloc(task, 1, sizeof *player);
    if (!player)
        return NULL;
    *player = (struct player){
        .source = {.type = recording->has_places ? &OF_LISTS : &OF_BOARDS,
                   .has_bytes = !recording->has_places,
                   .task = task,
                   .world = world,
                   .recorded_frames = meaning->frames,
                   .has_sums = meaning->kind == MEANING_SHADES},
        .recording = recording,
        .meaning = meaning,
        .states =
            memory_alloc(task, (size_t)(meaning->size.width * meaning->size.height) + BYTE_CELLS_SLACK, 1)};
    if (player->states)
        return &player->source;
    destroy(&player->source);
    return NULL;
}
