/* Both the searched cells and each phase of the form are split into pieces. A phase can be there only if the
 * signatures of all its pieces are. Its rarest piece is then laid on each piece of that signature, in each
 * orientation, and the rest of the phase is compared. */
#include "analysis/objects/copies.h"

#include "analysis/clusters/ships.h"
#include "analysis/objects/machine.h"
#include "os/memo.h"

/* No phase of a pattern of the library has fewer cells than this part of those that its entry lists. */
enum { MOST_SHRINKING = 4 };

/* Made of the population and the spread of the cells along the two axes, in either order. */
static uint64_t signature_of(const struct cells *cells, struct rect bounds) {
    uint64_t across = 0;
    uint64_t down = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const struct span *span = &cells->items[i];
        uint64_t y = (uint64_t)(span->y - bounds.top) - (uint64_t)(bounds.bottom - 1 - span->y);
        for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
            int64_t column = span->x + __builtin_ctzll(mask);
            uint64_t x = (uint64_t)(column - bounds.left) - (uint64_t)(bounds.right - 1 - column);
            across += x * x;
            down += y * y;
        }
    }
    return ((across + down) * GOLDEN_MULTIPLIER + across * down) * MIXING_MULTIPLIER +
           (uint64_t)cells_population(cells);
}

static struct piece piece_of(const struct cells *cells) {
    struct rect bounds = cells_bounds(cells);
    return (struct piece){signature_of(cells, bounds), bounds};
}

static bool add_piece(void *context, const struct cells *cells) {
    struct searched_cells *searched = context;
    return ARRAY_PUSH(searched->task, &searched->pieces, piece_of(cells));
}

static int compare_pieces(const void *first, const void *second) {
    const struct piece *a = first;
    const struct piece *b = second;
    if (a->signature != b->signature)
        return a->signature < b->signature ? -1 : 1;
    return a->bounds.top != b->bounds.top ? compare64(a->bounds.top, b->bounds.top)
                                          : compare64(a->bounds.left, b->bounds.left);
}

bool searched_cells_init(struct task *task, const struct rule *rule, const struct cells *cells,
                         int64_t generation, struct searched_cells *searched) {
    *searched = (struct searched_cells){.task = task,
                                        .cells = cells,
                                        .generation = generation,
                                        .population = cells_population(cells),
                                        .orientations = rule_is_isotropic(rule) ? ORIENTATIONS : 1};
    bool ok = clusters_visit(task, cells, 1, add_piece, searched);
    memory_sort(searched->pieces.items, searched->pieces.count, sizeof(struct piece), compare_pieces);
    return ok;
}

void searched_cells_free(struct searched_cells *searched) {
    memory_free(searched->pieces.items);
}

/* How many pieces have a lower signature, or with `or_equal` one that is not higher. */
static size_t count_below(const struct searched_cells *searched, uint64_t signature, bool or_equal) {
    size_t low = 0;
    size_t high = searched->pieces.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        uint64_t own = searched->pieces.items[middle].signature;
        if (own < signature || (or_equal && own == signature))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct copy_search {
    const struct searched_cells *searched;
    const struct form *form;
    struct arena *arena;
    struct tracks *copies;
    const struct form *turned[ORIENTATIONS]; /* each is NULL until a copy needs it */
    /* The rarest piece of the phase at hand, and the searched pieces that are like it. */
    struct rect rarest;
    size_t first_alike, alike_count;
};

/* A form with the pieces of each of its phases. */
struct split_form {
    const struct form *form;
    const struct piece *pieces;
    const size_t *ends; /* of each phase's pieces */
};

static const struct split_form *split_form(struct task *task, struct arena *arena, const struct form *form) {
    struct searched_cells all = {.task = task};
    size_t *ends = arena_alloc(task, arena, (size_t)form_phase_count(form), sizeof *ends);
    for (int64_t phase = 0; ends && phase < form_phase_count(form) && task_continue(task); phase++) {
        if (!clusters_visit(task, &form->phases[phase].cells, 1, add_piece, &all))
            break;
        ends[phase] = all.pieces.count;
    }
    struct split_form split = {.form = form, .ends = ends};
    if (all.pieces.items)
        split.pieces = arena_adopt(task, arena, all.pieces.items, memory_free);
    return task_ok(task) ? arena_copy(task, arena, &split, sizeof split) : NULL;
}

/* False if there is no piece like it. */
static bool consider_piece(struct copy_search *search, struct piece piece) {
    size_t first = count_below(search->searched, piece.signature, false);
    size_t count = count_below(search->searched, piece.signature, true) - first;
    if (count < search->alike_count) {
        search->rarest = piece.bounds;
        search->first_alike = first;
        search->alike_count = count;
    }
    return count > 0;
}

static bool has_turned_cells(const struct cells *whole, struct moved_cells cells, int orientation) {
    for (size_t i = 0; i < cells.cells->count; i++) {
        const struct span *span = &cells.cells->items[i];
        for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
            int64_t x = span->x + __builtin_ctzll(mask);
            int64_t y = span->y;
            orientation_apply(orientation, &x, &y);
            if (cells_state_at(whole, x + cells.dx, y + cells.dy) != span->state)
                return false;
        }
    }
    return true;
}

static void try_place(struct copy_search *search, int64_t phase, int orientation, struct rect place) {
    const struct searched_cells *searched = search->searched;
    struct rect rarest = orientation_apply_to_rect(orientation, search->rarest);
    struct moved_cells cells = {&search->form->phases[phase].cells, place.left - rarest.left,
                                place.top - rarest.top};
    if (rect_width(rarest) != rect_width(place) || !has_turned_cells(searched->cells, cells, orientation))
        return;
    if (!search->turned[orientation])
        search->turned[orientation] = form_turn(searched->task, search->arena, search->form, orientation);
    struct track track = {.form = search->turned[orientation],
                          .x = cells.dx,
                          .y = cells.dy,
                          .origin = searched->generation - phase,
                          .from = searched->generation,
                          .until = LASTING};
    if (track.form && track_is_intact(&track, track.from, searched->cells))
        (void)ARRAY_PUSH(searched->task, search->copies, track);
}

/* By place. Copies at one place keep the order of their phases and forms. */
static int compare_copies(const void *first, const void *second) {
    const struct track *a = first;
    const struct track *b = second;
    struct rect p = track_bounds(a, a->from);
    struct rect q = track_bounds(b, b->from);
    const int64_t keys[][2] = {{p.top, q.top},     {p.left, q.left},       {p.bottom, q.bottom},
                               {p.right, q.right}, {b->origin, a->origin}, {a->y, b->y},
                               {a->x, b->x}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare64(keys[i][0], keys[i][1]);
    return 0;
}

/* A symmetric form is found several times at one place. */
static void drop_repeats(struct tracks *copies, size_t first) {
    if (copies->count == first)
        return;
    memory_sort(copies->items + first, copies->count - first, sizeof(struct track), compare_copies);
    size_t kept = first + 1;
    for (size_t i = kept; i < copies->count; i++) {
        const struct track *copy = &copies->items[i];
        struct rect own = track_bounds(copy, copy->from);
        struct rect before = track_bounds(&copies->items[kept - 1], copy->from);
        if (!rect_holds(own, before) || !rect_holds(before, own))
            copies->items[kept++] = *copy;
    }
    copies->count = kept;
}

static bool find_split_form(const struct searched_cells *searched, const struct split_form *split,
                            struct arena *arena, struct tracks *copies) {
    struct task *task = searched->task;
    const struct form *form = split->form;
    struct copy_search search = {.searched = searched, .form = form, .arena = arena, .copies = copies};
    size_t first = copies->count;
    for (int64_t phase = 0; phase < form_phase_count(form) && task_continue(task); phase++) {
        search.alike_count = SIZE_MAX;
        size_t next = phase ? split->ends[phase - 1] : 0;
        while (next < split->ends[phase] && consider_piece(&search, split->pieces[next]))
            next++;
        if (!form->phases[phase].cells.count || next < split->ends[phase])
            continue;
        for (size_t i = search.first_alike; i < search.first_alike + search.alike_count; i++)
            for (int orientation = 0; orientation < searched->orientations; orientation++)
                try_place(&search, phase, orientation, searched->pieces.items[i].bounds);
    }
    drop_repeats(copies, first);
    return task_ok(task);
}

bool copies_find(const struct searched_cells *searched, const struct form *form, struct arena *arena,
                 struct tracks *copies) {
    struct arena scratch = {0};
    const struct split_form *split = split_form(searched->task, &scratch, form);
    bool ok = split && find_split_form(searched, split, arena, copies);
    arena_free(&scratch);
    return ok;
}

struct entry_request {
    const struct library_entry *entry;
    const struct world *world;
    const struct cells *cells;
};

static const void *make_cells(struct task *task, struct arena *arena, const void *context) {
    const struct entry_request *request = context;
    struct cells cells = {0};
    struct cells kept =
        entry_load_cells(task, request->entry, &cells) ? cells_keep(task, arena, &cells) : (struct cells){0};
    cells_free(&cells);
    return task_ok(task) ? arena_copy(task, arena, &kept, sizeof kept) : NULL;
}

static const void *make_split_form(struct task *task, struct arena *arena, const void *context) {
    const struct entry_request *request = context;
    const struct form *form = form_of_entry(task, arena, request->world, request->entry, request->cells);
    return form ? split_form(task, arena, form) : NULL;
}

bool copies_find_in_library(const struct searched_cells *searched, const struct world *world,
                            struct arena *arena, struct tracks *copies) {
    struct task *task = searched->task;
    for (size_t i = 0; library_entry(i) && task_ok(task); i++) {
        struct arena scratch = {0};
        struct entry_request request = {.entry = library_entry(i), .world = world};
        request.cells = memo_get(task, &request.entry->rle, make_cells, &request, &scratch);
        const struct split_form *split = NULL;
        if (request.cells && cells_population(request.cells) <= MOST_SHRINKING * searched->population)
            split = memo_get(task, request.entry, make_split_form, &request, &scratch);
        if (split)
            find_split_form(searched, split, arena, copies);
        arena_free(&scratch);
    }
    return task_ok(task);
}
