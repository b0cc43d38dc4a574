#include "plan/direct/review.h"
#include "base/memory.h"
#include "plan/direct/density.h"

/* A picture is blank if one such part of its frames is. */
enum { BLANK_PARTS = 5 };
/* A picture is frozen if less than one such part of its lit pixels ever changes. */
enum { FROZEN_PARTS = 50 };

/* What stays where it settles is in every view of it, and so is an engine. */
static bool may_be_blank(const struct classification *classification) {
    if (classification->kind == KIND_SETTLES)
        return rect_empty(classification->core) || motion_moves(classification->motion);
    return classification->kind == KIND_UNKNOWN;
}

bool review_is_blank(const struct findings *findings, const struct sequence *sequence) {
    if (sequence->holds_all_cells || !may_be_blank(&findings->classification))
        return false;
    struct source *source = findings->source;
    int64_t samples = min64(sequence->frames, MANY_SAMPLES);
    int64_t blank = 0;
    for (int64_t i = 0; i < samples; i++) {
        int64_t frame = (i + 1) * sequence->frames / samples - 1;
        struct transform transform = sequence_transform(sequence, frame);

        if (!source_seek(source, sequence_generation(sequence, frame)))
            return false;
        struct rect window = lattice_cells_in(sequence->lattice, transform_window(&transform));
        if (source_population(source) > 0 && !source_has_cells(source, window))
            blank++;
    }
    return blank * BLANK_PARTS >= samples;
}

/* Both through the later frame's camera, in blocks of about a pixel. Zeroed on a failure. */
static struct block_comparison compare_frames(struct source *source, const struct sequence *sequence,
                                              int64_t earlier, int64_t later) {
    struct transform transform = sequence_transform(sequence, later);
    struct rect board = sequence->viewport.board;
    struct block_grid grid = block_grid_over(source, transform_window(&transform),
                                             2 * max64(rect_width(board), rect_height(board)), 0);
    double *before =
        source_seek(source, sequence_generation(sequence, earlier)) ? block_grid_count(source, grid) : NULL;
    double *after = before && source_seek(source, sequence_generation(sequence, later))
                        ? block_grid_count(source, grid)
                        : NULL;
    struct block_comparison comparison =
        after ? block_grid_compare(grid, before, after) : (struct block_comparison){0};
    memory_free(before);
    memory_free(after);
    return comparison;
}

bool review_is_frozen(struct source *source, const struct sequence *sequence) {
    struct block_comparison middle = compare_frames(source, sequence, 0, sequence->frames / 2);
    struct block_comparison end = compare_frames(source, sequence, 0, sequence->frames - 1);
    return (middle.flipped + end.flipped) * FROZEN_PARTS < middle.lit + end.lit;
}

bool review_mostly_changes(struct source *source, const struct sequence *sequence) {
    for (int64_t sample = 1; sample <= FEW_SAMPLES; sample++) {
        int64_t frame = max64(sample * (sequence->frames - 1) / FEW_SAMPLES, 1);
        struct transform transform = sequence_transform(sequence, frame);
        if (transform_cell_size(&transform) >= 1)
            continue;
        struct block_comparison step = compare_frames(source, sequence, frame - 1, frame);
        /* A few moving specks are worth their colour, even if they are all that there is. */
        if (2 * step.changed > step.lit && step.changed * FROZEN_PARTS > step.blocks)
            return true;
    }
    return false;
}

bool review_envelope_fills_view(const struct findings *findings, const struct sequence *sequence) {
    /* Ash has a live cell in 35. What is sparser than that at the end has not been everywhere. */
    enum { SPARSEST = 64, FILLED_PERCENT = 85 };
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
    int64_t step = ceil_div(last - findings->earliest + 1, MANY_SAMPLES);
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
