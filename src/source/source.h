/* A source gives the cells of a generation within a rectangle. Framing and drawing know no more of where the
 * cells come from.
 *
 * A source stands at one generation at a time. Going forward is cheap; going back may mean starting again. A
 * function that returns no status leaves its failure in the task. */
#ifndef LIFEGIF_SOURCE_SOURCE_H
#define LIFEGIF_SOURCE_SOURCE_H

#include "cells/byte_cells.h"
#include "engine/universe.h"

#include <string.h>

struct source;

/* The inline functions below state the contracts. */
struct source_type {
    bool (*seek)(struct source *source, int64_t generation);
    int64_t (*generation)(const struct source *source);
    uint128 (*population)(struct source *source);
    struct rect (*bounds)(struct source *source);
    void (*visit)(struct source *source, struct rect rect, span_visitor *visitor, void *context);
    bool (*cells)(struct source *source, struct rect rect, struct cells *cells);
    void (*density)(struct source *source, struct rect rect, int level, density_visitor *visitor,
                    void *context);
    struct rect (*align)(const struct source *source, struct rect rect, int level);
    double (*sum)(struct source *source);                                     /* of a recording alone */
    struct byte_cells (*bytes)(struct source *source);                        /* likewise */
    void (*expect)(struct source *source, int64_t generation);                /* may be NULL */
    void (*keep_checkpoints)(struct source *source, enum checkpoint_use use); /* may be NULL */
    void (*destroy)(struct source *source);
};

/* The first member of each source's own struct. */
struct source {
    const struct source_type *type;
    struct task *task;
    const struct world *world;
    int64_t recorded_frames; /* 0 unless it plays a recording, which has no rule to ask */
    bool has_bytes;          /* it plays boards, and can hand them over whole */
    bool has_sums;           /* its cells are shades, whose sum stands for the population */
};

static inline struct task *source_task(const struct source *source) {
    return source->task;
}

static inline const struct world *source_world(const struct source *source) {
    return source->world;
}

MUST_CHECK static inline bool source_seek(struct source *source, int64_t generation) {
    return source->type->seek(source, generation);
}

static inline int64_t source_generation(const struct source *source) {
    return source->type->generation(source);
}

static inline uint128 source_population(struct source *source) {
    return source->type->population(source);
}

/* The sum of the finite values of a source that has sums. */
static inline double source_sum(struct source *source) {
    assert(source->has_sums);
    return source->type->sum(source);
}

/* The population, or the sum that stands for it. */
static inline struct amount source_amount(struct source *source) {
    if (source->has_sums)
        return (struct amount){.is_sum = true, .sum = source_sum(source)};
    return (struct amount){.count = source_population(source)};
}

static inline void source_count_span(void *counts, const struct span *span) {
    ((int64_t *)counts)[span->state] += count_bits(span->mask);
}

/* Stores the number of cells in each state from 1 on. It goes through them all. */
static inline void source_count_states(struct source *source, int64_t counts[RULE_MOST_STATES]) {
    memset(counts, 0, RULE_MOST_STATES * sizeof *counts);
    source->type->visit(source, RECT_EVERYTHING, source_count_span, counts);
}

/* All cells of a source that has bytes. They last until the next seek. */
static inline struct byte_cells source_bytes(struct source *source) {
    assert(source->has_bytes);
    return source->type->bytes(source);
}

static inline struct rect source_bounds(struct source *source) {
    return source->type->bounds(source);
}

/* Reports each cell within `rect` once, in any order. */
static inline void source_visit(struct source *source, struct rect rect, span_visitor *visitor,
                                void *context) {
    source->type->visit(source, rect, visitor, context);
}

static inline void source_note_cell(void *found, const struct span *span) {
    (void)span;
    *(bool *)found = true;
}

static inline bool source_has_cells(struct source *source, struct rect rect) {
    bool found = false;
    source_visit(source, rect, source_note_cell, &found);
    return found;
}

/* Replaces `cells` by the normalized cells within `rect`. */
MUST_CHECK static inline bool source_cells(struct source *source, struct rect rect, struct cells *cells) {
    return source->type->cells(source, rect, cells);
}

/* The same, for the cells of state 1 alone. */
MUST_CHECK static inline bool source_live_cells(struct source *source, struct rect rect,
                                                struct cells *cells) {
    if (!source_cells(source, rect, cells))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].state == 1)
            cells->items[kept++] = cells->items[i];
    cells->count = kept;
    return true;
}

/* Counts the cells in blocks of 2^level a side, which tile `rect`. */
static inline void source_density(struct source *source, struct rect rect, int level,
                                  density_visitor *visitor, void *context) {
    source->type->density(source, rect, level, visitor, context);
}

/* Widens a rect to the blocks that source_density() counts fastest. */
static inline struct rect source_align(const struct source *source, struct rect rect, int level) {
    return source->type->align(source, rect, level);
}

/* These two only make it faster. They say that steps up to a generation will follow, and whether it will go
 * back. */
static inline void source_expect(struct source *source, int64_t generation) {
    if (source->type->expect)
        source->type->expect(source, generation);
}

static inline void source_keep_checkpoints(struct source *source, enum checkpoint_use use) {
    if (source->type->keep_checkpoints)
        source->type->keep_checkpoints(source, use);
}

/* Takes NULL. */
static inline void source_destroy(struct source *source) {
    if (source)
        source->type->destroy(source);
}

#endif
