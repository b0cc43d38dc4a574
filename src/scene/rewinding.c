/* What repeats has a known past. The part is taken as a whole if that repeats or is a gun, and else object by
 * object. Running the result forward must then give all of the part again. A gun has fired more ships by
 * then. */
#include "scene/rewinding.h"

#include "analysis/objects/division.h"
#include "analysis/objects/machine.h"
#include "analysis/objects/objects.h"

/* In the classifier's units: about a second. */
#define DIVIDING_WORK 1e9

static bool leads_to(struct task *task, const struct world *world, const struct cells *earlier,
                     int64_t generations, const struct cells *cells, bool may_have_more) {
    struct universe *universe = universe_create(task, world, earlier, 0);
    struct cells later = {0};
    bool leads = universe && universe_advance(universe, generations) &&
                 universe_cells(universe, may_have_more ? cells_bounds(cells) : RECT_EVERYTHING, &later) &&
                 (may_have_more ? cells_have_all(&later, (struct moved_cells){.cells = cells})
                                : cells_equal(&later, cells));
    cells_free(&later);
    universe_destroy(universe);
    return leads;
}

static bool find_tracks(struct recognizer *recognizer, const struct cells *cells, struct tracks *tracks) {
    struct task *task = recognizer->task;
    struct form *whole = form_of_pattern(task, recognizer->arena, &recognizer->world, cells);
    if (!whole)
        return false;
    if (whole->motion.period)
        return ARRAY_PUSH(task, tracks, (struct track){.form = whole});
    return divide_into_objects(recognizer, cells, 0, tracks);
}

/* False if it has no such past. */
static bool rewind_cells(struct recognizer *recognizer, const struct cells *cells, int64_t generations,
                         struct cells *earlier) {
    struct task *task = recognizer->task;
    struct tracks tracks = {0};
    bool repeats = find_tracks(recognizer, cells, &tracks);
    bool has_gun = false;
    for (size_t i = 0; repeats && i < tracks.count; i++) {
        has_gun |= tracks.items[i].form->kind == FORM_GUN;
        repeats = tracks.items[i].form->motion.period &&
                  cells_add_moved(task, earlier, track_cells(&tracks.items[i], -generations));
    }
    /* A gun's given ships may be ones that it had not fired yet, so only the gun itself must come back. */
    const struct cells *expected =
        repeats && has_gun && tracks.count == 1 ? &tracks.items[0].form->phases[0].cells : cells;
    repeats = repeats && cells_normalize(task, earlier) &&
              leads_to(task, &recognizer->world, earlier, generations, expected, has_gun);
    memory_free(tracks.items);
    return repeats;
}

bool rewinding_apply(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                     int64_t generations) {
    struct pattern *pattern = &loaded->pattern;
    if (!pattern_flatten(task, pattern) || !cells_normalize(task, &pattern->cells))
        return false;
    struct arena arena = {0};
    struct work_meter meter = {.limit = DIVIDING_WORK};
    struct recognizer recognizer;
    struct cells earlier = {0};
    bool can_repeat = rule_is_quiet(rule) && !rule->alternates &&
                      cells_population(&pattern->cells) <= MOST_CELLS_IN_OBJECTS;
    bool has_past = recognizer_init(task, rule, &arena, &meter, &recognizer) && can_repeat &&
                    rewind_cells(&recognizer, &pattern->cells, generations, &earlier);
    if (has_past)
        cells_copy(task, &earlier, &pattern->cells);
    else
        task_record(task, FAILURE_INPUT,
                    "a negative \"advance\" needs a part that repeats, and this one is not seen to; advance "
                    "the other parts instead");
    pattern->frame = (struct rect){0};
    cells_free(&earlier);
    recognizer_free(&recognizer);
    arena_free(&arena);
    return task_ok(task);
}
