/* The candidates are the copies of the library's patterns, and the clusters that repeat by themselves. They
 * are taken from the largest to the smallest, each unless it shares a cell with one that was taken. So a
 * Snark wins over its eaters, and an unknown oscillator over the blocks that hold it.
 *
 * What is left may be the scattered parts of one oscillator or ship, so it is tried again in wider clusters.
 * The rest is active. */
#include "analysis/objects/division.h"

#include "analysis/clusters/ships.h"
#include "analysis/objects/copies.h"

/* Few objects that are one cluster have a longer period, and those of the library are found anyway. */
enum { LONGEST_PERIOD = 128 };

struct divider {
    struct recognizer *recognizer;
    int64_t generation;
    struct tracks candidates;
    struct cells left; /* the cells that no object has yet */
    struct tracks *objects;
};

static bool add_if_periodic(void *context, const struct cells *cluster) {
    struct divider *divider = context;
    recognize_tracks(divider->recognizer, cluster, divider->generation, LONGEST_PERIOD, &divider->candidates);
    return task_continue(divider->recognizer->task);
}

static bool add_if_ship(void *context, const struct cells *cluster) {
    struct divider *divider = context;
    struct tracks *candidates = &divider->candidates;
    size_t before = candidates->count;
    bool ok = add_if_periodic(context, cluster);
    if (candidates->count > before && !motion_moves(candidates->items[before].form->motion))
        candidates->count = before;
    return ok;
}

static bool add_library_copies(struct divider *divider) {
    struct recognizer *recognizer = divider->recognizer;
    struct searched_cells searched;
    if (searched_cells_init(recognizer->task, recognizer->world.rule, &divider->left, divider->generation,
                            &searched))
        copies_find_in_library(&searched, &recognizer->world, recognizer->arena, &divider->candidates);
    searched_cells_free(&searched);
    return task_ok(recognizer->task);
}

struct ranked_candidate {
    int64_t population;
    size_t index;
};

static int compare_candidates(const void *first, const void *second) {
    const struct ranked_candidate *a = first;
    const struct ranked_candidate *b = second;
    return a->population != b->population ? compare64(b->population, a->population)
                                          : compare64((int64_t)a->index, (int64_t)b->index);
}

static bool take_largest_first(struct divider *divider) {
    struct task *task = divider->recognizer->task;
    struct tracks *candidates = &divider->candidates;
    struct ranked_candidate *ranks = memory_alloc(task, candidates->count, sizeof *ranks);
    if (!ranks)
        return false;
    for (size_t i = 0; i < candidates->count; i++)
        ranks[i] = (struct ranked_candidate){
            cells_population(track_cells(&candidates->items[i], divider->generation).cells), i};
    memory_sort(ranks, candidates->count, sizeof *ranks, compare_candidates);
    for (size_t i = 0; i < candidates->count; i++) {
        const struct track *candidate = &candidates->items[ranks[i].index];
        struct moved_cells cells = track_cells(candidate, divider->generation);
        if (cells_have_all(&divider->left, cells) && ARRAY_PUSH(task, divider->objects, *candidate))
            cells_erase(&divider->left, cells);
    }
    cells_drop_empty(&divider->left);
    candidates->count = 0;
    memory_free(ranks);
    return task_ok(task);
}

static bool add_active(void *context, const struct cells *cluster) {
    struct divider *divider = context;
    struct recognizer *recognizer = divider->recognizer;
    struct form *form = form_of_cycle(recognizer->task, recognizer->arena, &recognizer->world,
                                      &(struct cycle){.cells = *cluster});
    struct track track = {
        .form = form, .origin = divider->generation, .from = divider->generation, .until = LASTING};
    return form && ARRAY_PUSH(recognizer->task, divider->objects, track);
}

int track_compare(const void *first, const void *second) {
    const struct track *a = first;
    const struct track *b = second;
    struct rect p = track_bounds(a, a->from);
    struct rect q = track_bounds(b, b->from);
    const int64_t keys[][2] = {
        {a->from, b->from}, {p.top, q.top}, {p.left, q.left}, {p.bottom, q.bottom}, {p.right, q.right}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare64(keys[i][0], keys[i][1]);
    return 0;
}

bool divide_into_objects(struct recognizer *recognizer, const struct cells *cells, int64_t generation,
                         struct tracks *objects) {
    static const int GAPS[] = {NARROW_GAP, USUAL_GAP, WIDE_GAP};
    struct task *task = recognizer->task;
    int64_t range = recognizer->world.rule->range;
    struct divider divider = {.recognizer = recognizer, .generation = generation, .objects = objects};
    bool ok = cells_copy(task, cells, &divider.left) &&
              (!catalog_suits(recognizer->world.rule) || add_library_copies(&divider));
    for (size_t i = 0; ok && i < COUNT_OF(GAPS); i++)
        ok = clusters_visit(task, &divider.left, GAPS[i] * range, add_if_periodic, &divider) &&
             take_largest_first(&divider);
    /* Ships that are about to meet can be told apart only by touch. */
    ok = ok && clusters_visit(task, &divider.left, range, add_if_ship, &divider) &&
         take_largest_first(&divider);
    ok = ok && clusters_visit(task, &divider.left, NARROW_GAP * range, add_active, &divider);
    memory_sort(objects->items, objects->count, sizeof(struct track), track_compare);
    memory_free(divider.candidates.items);
    cells_free(&divider.left);
    return ok;
}
