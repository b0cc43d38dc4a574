#include "plan/review.h"
#include "analysis/repetition.h"
#include "base/memory.h"

#include <string.h>

enum { SAMPLES = 20, BLANK_PARTS = 5 };
/* A picture is frozen if less than one such part of its lit pixels ever changes. */
enum { FROZEN_PARTS = 50 };

struct sample {
    bool *lit; /* each block of about a pixel */
    int64_t columns, rows;
};

/* What stays where it settles is in every view of it, and so is an engine. */
static bool may_be_blank(const struct classification *classification) {
    if (classification->kind == KIND_SETTLES)
        return rect_empty(classification->core) || motion_moves(classification->motion);
    return classification->kind == KIND_UNKNOWN;
}

bool review_is_blank(const struct findings *findings, const struct sequence *sequence) {
    if (!may_be_blank(&findings->classification))
        return false;
    struct source *source = findings->source;
    int64_t samples = min64(sequence->frames, SAMPLES);
    int64_t blank = 0;
    for (int64_t i = 0; i < samples; i++) {
        int64_t frame = (i + 1) * sequence->frames / samples - 1;
        struct transform transform = sequence_transform(sequence, frame);

        if (!source_seek(source, sequence_generation(sequence, frame)))
            return false;
        struct rect window = lattice_cells_in(sequence->lattice, transform_window(&transform));
        if (source_population(source) > 0 && !universe_has_cells(simulation_universe(source), window))
            blank++;
    }
    return blank * BLANK_PARTS >= samples;
}

static void light_block(void *context, int64_t column, int64_t row, double count) {
    const struct sample *sample = context;
    if (count > 0)
        sample->lit[row * sample->columns + column] = true;
}

/* Compares the first frame with two others. */
bool review_is_frozen(struct source *source, const struct sequence *sequence) {
    struct transform transform = sequence_transform(sequence, 0);
    int level = 0;
    while (((int64_t)2 << level) <= sequence->viewport.x.cells)
        level++;
    struct rect window = source_align(source, transform_window(&transform), level);
    struct sample sample = {.columns = (int64_t)(((int128)window.right - window.left) >> level),
                            .rows = (int64_t)(((int128)window.bottom - window.top) >> level)};
    size_t area = (size_t)(sample.columns * sample.rows);
    bool *maps = memory_alloc(source_task(source), area, 2);
    int64_t frames[] = {0, sequence->frames / 2, sequence->frames - 1};
    int64_t lit = 0;
    int64_t changed = 0;
    for (size_t i = 0;
         maps && i < COUNT_OF(frames) && source_seek(source, sequence_generation(sequence, frames[i])); i++) {
        sample.lit = i ? maps + area : maps;
        memset(sample.lit, 0, area);
        source_density(source, window, level, light_block, &sample);
        for (size_t block = 0; i && block < area; block++) {
            lit += maps[block];
            changed += maps[block] != sample.lit[block];
        }
    }
    memory_free(maps);
    return changed * FROZEN_PARTS < lit;
}

bool review_envelope_fills_view(const struct findings *findings, const struct sequence *sequence) {
    /* Ash has a live cell in 35. What is sparser than that at the end has not been everywhere. */
    enum { SPARSEST = 64, SAMPLED_GENERATIONS = 64, FILLED_PERCENT = 85 };
    struct source *source = findings->source;
    if (sequence->poses || motion_moves(sequence->motion))
        return false;
    struct rect region = lattice_cells_in(sequence->lattice, sequence->view);
    region = rect_clip(region, grid_rect(&source_world(source)->grid));
    int64_t last = sequence_last_generation(sequence);
    if (!source_seek(source, sequence->first) ||
        (double)source_population(source) * SPARSEST < rect_area(region))
        return false;
    struct cells envelope = {0};
    struct cells live = {0};
    int64_t step = ceil_div(last - findings->earliest + 1, SAMPLED_GENERATIONS);
    bool is_filled = false;
    for (int64_t generation = findings->earliest; generation <= last && !is_filled; generation += step) {
        if (!source_seek(source, generation) || !source_live_cells(source, region, &live) ||
            !cells_unite(source_task(source), &envelope, &live))
            break;
        is_filled = (double)cells_population(&envelope) * 100 >= FILLED_PERCENT * rect_area(region);
    }
    cells_free(&envelope);
    cells_free(&live);
    return is_filled;
}
