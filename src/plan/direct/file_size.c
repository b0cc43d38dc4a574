/* A GIF stores what differs from the frame before, so its size is guessed from the cells that change. The
 * costs here were measured on the largest pictures of Golly's collection, and err on the high side. */
#include "plan/direct/file_size.h"

#include <math.h>

#include "model/measures.h"

/* The limit of many sites is 5 MB. */
#define BYTES_AIMED_AT 4.6e6
/* For each row of pixels of a cell that changes. */
#define BYTES_PER_CHANGE 1.25
/* A whole frame of a tour, which is repetitive for a machine and is noise for a soup. */
enum { MACHINE_FRAME_BYTES = 24000, SOUP_FRAME_BYTES = 60000 };

static int64_t frames_within_aim(double frame_bytes) {
    return (int64_t)(BYTES_AIMED_AT / fmax(frame_bytes, 1));
}

/* The cells in view that differ from the frame before. Under a moving camera, all do. */
static double count_changes(struct source *source, const struct sequence *sequence, int64_t frame) {
    struct transform transform = sequence_transform(sequence, frame);
    struct rect window = lattice_cells_in(sequence->lattice, transform_window(&transform));
    struct cells before = {0};
    struct cells after = {0};
    struct cells kept = {0};
    struct cells fresh = {0};
    bool ok = source_seek(source, sequence_generation(sequence, frame - 1)) &&
              source_cells(source, window, &before) &&
              source_seek(source, sequence_generation(sequence, frame)) &&
              source_cells(source, window, &after);
    double changes = (double)(cells_population(&before) + cells_population(&after));
    if (ok && !motion_moves(sequence->motion) &&
        cells_select(source_task(source), &before, &after, true, &kept) &&
        cells_subtract(source_task(source), &after, &before, &fresh))
        changes = (double)(cells_population(&fresh) + cells_population(&before) - cells_population(&kept));
    cells_free(&before);
    cells_free(&after);
    cells_free(&kept);
    cells_free(&fresh);
    return changes;
}

static double population_at(struct source *source, int64_t generation) {
    return source_seek(source, generation) ? (double)source_population(source) : 0;
}

int64_t file_size_most_frames(struct source *source, const struct sequence *sequence) {
    struct axis scale = sequence->viewport.y;
    double change_bytes = BYTES_PER_CHANGE * (double)scale.pixels / (double)scale.cells;
    double population = population_at(source, sequence_last_generation(sequence));
    population = fmax(population, population_at(source, sequence->first));
    /* Most pictures would be small even if every cell moved, and are not sampled. Nor is one with more cells
     * than pixels, which would be slow to list. */
    int64_t least = frames_within_aim(2 * population * change_bytes);
    if (sequence->frames <= max64(least, 1) || population > rect_area(sequence->viewport.board))
        return sequence->frames;
    double changes = 0;
    for (int64_t sample = 1; sample <= FEW_SAMPLES; sample++)
        changes += count_changes(source, sequence, max64(sample * (sequence->frames - 1) / FEW_SAMPLES, 1));
    return frames_within_aim(changes / FEW_SAMPLES * change_bytes);
}

int64_t file_size_most_tour_frames(struct source *source, struct rect whole) {

    double population = (double)source_population(source);
    bool is_soup = population * SOUP_PLACES > rect_area(whole);
    return frames_within_aim(fmin(population / 2, is_soup ? SOUP_FRAME_BYTES : MACHINE_FRAME_BYTES));
}
