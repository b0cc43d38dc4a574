#include "source/playback.h"

#include "cells/overlaps.h"

#include <inttypes.h>

struct player {
    struct source source;
    const struct recording *recording;
    struct shade_scale scale;
    int64_t frame;
    struct cells cells;
    struct buffer room;
};

static struct player *player_of(struct source *source) {
    return (struct player *)source;
}

static bool seek(struct source *source, int64_t generation) {
    struct player *player = player_of(source);
    if (generation >= player->recording->frames)
        return task_reject(source->task,
                           "generation %" PRId64 " is past the recording's last, which is %" PRId64
                           "; ask for fewer or earlier ones",
                           generation, player->recording->frames - 1);
    if (generation == player->frame)
        return task_ok(source->task);
    player->frame = generation;
    return task_continue(source->task) && recording_read(source->task, player->recording, generation,
                                                         player->scale, &player->room, &player->cells);
}

static int64_t generation(const struct source *source) {
    return ((const struct player *)source)->frame;
}

static uint128 population(struct source *source) {
    const struct cells *cells = &player_of(source)->cells;
    if (!source->world->rule->has_shades)
        return (uint128)cells_population(cells);
    int64_t steps = 0;
    for (size_t i = 0; i < cells->count; i++)
        steps += (int64_t)count_bits(cells->items[i].mask) * (cells->items[i].state - 1);
    return (uint128)((steps + RECORDED_SHADES / 2) / (RECORDED_SHADES - 1));
}

static struct rect bounds(struct source *source) {
    return cells_bounds(&player_of(source)->cells);
}

static void visit(struct source *source, struct rect rect, span_visitor *visitor, void *context) {
    const struct cells *cells = &player_of(source)->cells;
    for (size_t i = cells_find_row(cells, rect.top); i < cells->count && cells->items[i].y < rect.bottom;
         i++) {
        struct span span = cells->items[i];
        span.mask &= span_columns(span.x, rect);
        if (span.mask)
            visitor(context, &span);
    }
}

static bool list_cells(struct source *source, struct rect rect, struct cells *cells) {
    cells->count = 0;
    if (!cells_add_all(source->task, cells, &player_of(source)->cells))
        return false;
    cells_clip(cells, rect);
    return true;
}

static void density(struct source *source, struct rect rect, int level, density_visitor *visitor,
                    void *context) {
    visit(source, rect, bin_span, &(struct binner){rect, level, visitor, context});
}

static struct rect align(const struct source *source, struct rect rect, int level) {
    (void)source;
    return align_to_blocks(rect_clip(rect, RECT_EVERYTHING), level);
}

static void destroy(struct source *source) {
    cells_free(&player_of(source)->cells);
    buffer_free(&player_of(source)->room);
    memory_free(source);
}

struct source *playback_create(struct task *task, const struct recording *recording, struct shade_scale scale,
                               const struct world *world) {
    static const struct source_type PLAYBACK = {.seek = seek,
                                                .generation = generation,
                                                .population = population,
                                                .bounds = bounds,
                                                .visit = visit,
                                                .cells = list_cells,
                                                .density = density,
                                                .align = align,
                                                .destroy = destroy};
    struct player *player = memory_alloc(task, 1, sizeof *player);
    if (!player)
        return NULL;
    *player = (struct player){
        .source = {.type = &PLAYBACK, .task = task, .world = world, .recorded_frames = recording->frames},
        .recording = recording,
        .scale = scale,
        .frame = -1};
    if (seek(&player->source, 0))
        return &player->source;
    destroy(&player->source);
    return NULL;
}
