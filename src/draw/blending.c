#include "draw/blending.h"

/* The first frame whose generation is at least that; else the number of frames. */
static int64_t first_frame_from(const struct sequence *sequence, int64_t generation) {
    int64_t low = 0;
    int64_t high = sequence->frames;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (sequence_generation(sequence, middle) < generation)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A keyframe shows exactly its generation, so a fade begins at the last one before the next generation. */
static struct blending under_keyframes(const struct sequence *sequence, int64_t frame) {
    int64_t generation = sequence_generation(sequence, frame);
    struct blending blending = {.from = first_frame_from(sequence, generation),
                                .to = first_frame_from(sequence, generation + 1),
                                .transform = sequence_transform(sequence, frame)};
    for (size_t i = 0; i < sequence->pose_count && sequence->poses[i].frame < blending.to; i++)
        blending.from = max64(blending.from, sequence->poses[i].frame);
    if (blending.from < frame && frame < blending.to && blending.to < sequence->frames)
        blending.share = (uint8_t)((frame - blending.from) * FULL_FADE / (blending.to - blending.from));
    return blending;
}

static int64_t generations_of(const struct sequence *sequence, struct blending blending) {
    int64_t end = blending.to ? sequence->ages[blending.to] : sequence->ages[0] + sequence->lap_generations;
    return end - sequence->ages[blending.from];
}

static struct blending at_steady_pace(const struct sequence *sequence, int64_t frame, uint8_t share) {
    struct blending blending = {.from = frame, .to = (frame + 1) % sequence->frames, .share = share};
    if (!blending.to && (!sequence->loops || !frame))
        return (struct blending){0};
    double left = (double)generations_of(sequence, blending) * (FULL_FADE - share) / FULL_FADE;
    blending.transform = sequence_transform_before(sequence, blending.to, left);
    return blending;
}

struct blending blending_at(const struct sequence *sequence, int64_t frame, uint8_t share) {
    struct blending blending =
        sequence->poses ? under_keyframes(sequence, frame) : at_steady_pace(sequence, frame, share);
    /* Cells that are smaller than pixels have no inks of their own to fade. */
    if (blending.share && transform_cell_size(&blending.transform) < 1)
        blending.share = 0;
    return blending;
}

struct rect blending_window(const struct sequence *sequence, struct blending blending) {
    /* A camera that moves further in one step shows other cells, and there is nothing to fade. */
    enum { MOST_WINDOWS = 16 };
    struct rect whole = {0};
    double largest = 0;
    for (int64_t frame = blending.from; frame < max64(blending.to, blending.from + 1); frame++) {
        struct transform transform = sequence_transform(sequence, frame);
        if (transform_cell_size(&transform) < 1)
            continue;
        struct rect window = transform_window(&transform);
        struct rect wider = rect_union(whole, window);
        if (!sequence->poses)
            wider = rect_grow(
                rect_union(wider, motion_carry(sequence->motion, window, generations_of(sequence, blending))),
                1);
        largest = rect_area(window) > largest ? rect_area(window) : largest;
        if (rect_area(wider) <= MOST_WINDOWS * largest)
            whole = wider;
        else if (rect_empty(whole))
            whole = window;
    }
    return whole;
}

struct rect blending_carry(const struct sequence *sequence, struct blending blending, struct rect window) {
    return blending.to ? window : motion_carry(sequence->motion, window, -sequence->lap_generations);
}
