#include "plan/select/selectors.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/clusters/catalog.h"
#include "analysis/objects/division.h"
#include "analysis/objects/machine.h"
#include "analysis/objects/search.h"
#include "config/json.h"

/* So many kinds of object fit an error's line. */
enum { MOST_NAMED_KINDS = 8 };
/* A lane may take a glider twice around the pattern, within this limit. */
enum { LONGEST_ROUND = 4000 };

const struct object_list *selector_objects(const struct selecting *selecting) {
    const struct findings *findings = selecting->findings;
    struct rect bounds = findings->classification.first_bounds;
    int64_t around = min64(rect_width(bounds), LONGEST_ROUND) + min64(rect_height(bounds), LONGEST_ROUND);
    int64_t round =
        min64(min64(SLOW_SHIP_GENERATIONS_PER_CELL * around, LONGEST_ROUND), NUMBER_LIMIT - findings->start);
    return findings_objects(findings, max64(selecting->last, findings->start + round));
}

struct kind_count {
    const char *name;
    size_t count;
};

static void describe_objects(struct task *task, const struct object_list *list, struct buffer *text) {
    struct kind_count kinds[MOST_NAMED_KINDS];
    size_t named = 0;
    bool has_others = false;
    for (size_t i = 0; i < list->count; i++) {
        const struct form *form = list->objects[i].track.form;
        const char *name = form->title ? form->title : form_kind_name(form->kind);
        size_t kind = 0;
        while (kind < named && strcmp(kinds[kind].name, name) != 0)
            kind++;
        if (kind == named && named < MOST_NAMED_KINDS)
            kinds[named++] = (struct kind_count){.name = name};
        if (kind < named)
            kinds[kind].count++;
        else
            has_others = true;
    }
    buffer_printf(task, text, "%zu object%s", list->count, list->count == 1 ? "" : "s");
    for (size_t i = 0; i < named; i++)
        buffer_printf(task, text, "%s%s (%zu)", i ? ", " : ": ", kinds[i].name, kinds[i].count);
    buffer_add(task, text, has_others ? " and others" : "");
}

bool selector_reject(const struct selecting *selecting, const struct selector *selector, const char *when) {
    struct setting setting = selector->setting;
    setting.task = source_task(selecting->findings->source);
    const struct object_list *list = selector_objects(selecting);
    struct buffer typed = {0};
    struct buffer there = {0};
    json_print(setting.task, &typed, setting.value);
    if (list && list->why_none) {
        setting_refuse(setting, "%.60s cannot be looked for, since %s; give a rect in its place",
                       buffer_text(&typed), list->why_none);
    } else if (list) {
        describe_objects(setting.task, list, &there);
        setting_refuse(setting,
                       "%.60s selects nothing%s; the pattern has %s; `lifegif info --objects` gives their "
                       "ids, places and roles",
                       buffer_text(&typed), when, buffer_text(&there));
    }
    buffer_free(&typed);
    buffer_free(&there);
    return false;
}

static bool find_pattern(const struct selecting *selecting, const struct object_list *list,
                         const struct selector *selector, struct tracks *tracks) {
    struct task *task = source_task(selecting->findings->source);
    const struct selected_pattern *pattern = selected_patterns_find(&selecting->scene->selected, selector);
    struct world world = {.rule = list->course.world.rule};
    if (!pattern->entry || !catalog_suits(world.rule)) {
        const struct form *form = form_of_pattern(task, selecting->arena, &world, &pattern->cells);
        return form && search_for_form(task, list, form, selecting->arena, tracks);
    }
    struct cells cells = {0};
    bool takes_variants = library_find(pattern->entry->title) == pattern->entry;
    for (size_t i = 0; library_entry(i) && task_ok(task); i++) {
        const struct library_entry *entry = library_entry(i);
        if (entry != pattern->entry && !(takes_variants && strcmp(entry->title, pattern->entry->title) == 0))
            continue;
        const struct form *form = entry_load_cells(task, entry, &cells)
                                      ? form_of_entry(task, selecting->arena, &world, entry, &cells)
                                      : NULL;
        if (!form || !search_for_form(task, list, form, selecting->arena, tracks))
            break;
    }
    cells_free(&cells);
    return task_ok(task);
}

/* The square of the distance from a place to the nearest of a track's first cells. */
static double distance_to(const struct track *track, const struct selector *selector) {
    struct moved_cells cells = track_cells(track, track->from);
    double least = INFINITY;
    for (size_t i = 0; i < cells.cells->count; i++) {
        const struct span *span = &cells.cells->items[i];
        double down = (double)(span->y + cells.dy) - (double)selector->y;
        for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
            double across = (double)(span->x + cells.dx + __builtin_ctzll(mask)) - (double)selector->x;
            least = fmin(least, across * across + down * down);
        }
    }
    return least;
}

/* The index of the original object that is nearest; SIZE_MAX if there is none. */
static size_t find_nearest(const struct object_list *list, const struct selector *selector) {
    size_t nearest = SIZE_MAX;
    double least = INFINITY;
    for (size_t i = 0; i < list->count && list->objects[i].track.from == list->course.first; i++) {
        double distance = distance_to(&list->objects[i].track, selector);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Gives each phase the live cells of the region, as it travels with a spaceship. */
static bool carry_region(const struct selecting *selecting, const struct cells *region, struct form *form) {
    const struct findings *findings = selecting->findings;
    struct task *task = source_task(findings->source);
    struct cells live = {0};
    struct cells inside = {0};
    for (int64_t phase = 0; phase < form->motion.period; phase++) {
        struct rect shift = motion_carry(form->motion, (struct rect){0}, phase);
        if (!source_seek(findings->source, findings->start + phase) ||
            !source_cells(findings->source, rect_move(cells_bounds(region), shift.left, shift.top), &live))
            break;
        objects_drop_marks(selecting->scene->rule, &live);
        cells_move(&live, -shift.left, -shift.top);
        if (!cells_normalize(task, &live) || !cells_select(task, &live, region, true, &inside))
            break;
        cells_move(&inside, shift.left, shift.top);
        if (!cells_normalize(task, &inside) || !form_set_phase(task, selecting->arena, form, phase, &inside))
            break;
    }
    cells_free(&live);
    cells_free(&inside);
    return task_ok(task);
}

static bool is_spaceship(const struct findings *findings) {
    return findings->classification.kind == KIND_SPACESHIP &&
           findings->classification.motion.period <= LONGEST_LOOP;
}

/* Its form is NULL on a failure. */
static struct track track_of_region(const struct selecting *selecting, const struct cells *region) {
    const struct findings *findings = selecting->findings;
    struct task *task = source_task(findings->source);
    struct form *form =
        form_create(task, selecting->arena,
                    is_spaceship(findings) ? findings->classification.motion : (struct motion){.period = 1});
    bool ok = form && (is_spaceship(findings) ? carry_region(selecting, region, form)
                                              : form_set_phase(task, selecting->arena, form, 0, region));
    return (struct track){
        .form = ok ? form : NULL, .origin = findings->start, .from = findings->start, .until = LASTING};
}

static bool find_region(const struct selecting *selecting, const struct selector *selector,
                        struct tracks *tracks) {
    struct track track = track_of_region(selecting, &selector->region);
    if (!track.form)
        return false;
    return rect_empty(track.form->bounds)
               ? selector_reject(selecting, selector, "")
               : ARRAY_PUSH(source_task(selecting->findings->source), tracks, track);
}

/* An active part of a spaceship is what lives in its box, as that travels along. */
static bool carry_active_part(const struct selecting *selecting, struct track *track) {
    struct task *task = source_task(selecting->findings->source);
    if (track->form->motion.period || !is_spaceship(selecting->findings))
        return true;
    struct rect box = track_bounds(track, track->from);
    struct cells region = {0};
    for (int64_t y = box.top; y < box.bottom; y++)
        cells_add_run(task, &region, box.left, y, rect_width(box), 1);
    if (cells_normalize(task, &region))
        *track = track_of_region(selecting, &region);
    cells_free(&region);
    return task_ok(task);
}

static bool selects(const struct object_list *list, const struct selector *selector, size_t index,
                    size_t nearest) {
    const struct object *object = &list->objects[index];
    if (selector->kind == SELECT_REGION)
        return cells_have_any(&selector->region, track_cells(&object->track, object->track.from));
    if (selector->kind == SELECT_ROLE)
        return object->role == selector->role;
    return selector->kind == SELECT_ID ? (int64_t)index + 1 == selector->id : index == nearest;
}

static bool find_objects(const struct selecting *selecting, const struct selector *selector,
                         struct tracks *tracks) {
    struct task *task = source_task(selecting->findings->source);
    const struct object_list *list = selector_objects(selecting);
    size_t before = tracks->count;
    if (!list)
        return false;
    size_t nearest = selector->kind == SELECT_AT ? find_nearest(list, selector) : SIZE_MAX;
    for (size_t i = 0; selector->kind != SELECT_PATTERN && i < list->count; i++)
        if (selects(list, selector, i, nearest) && !ARRAY_PUSH(task, tracks, list->objects[i].track))
            return false;
    if (selector->kind == SELECT_PATTERN && !list->why_none &&
        !find_pattern(selecting, list, selector, tracks))
        return false;
    if (tracks->count == before)
        return selector_reject(selecting, selector, "");
    for (size_t i = before; i < tracks->count; i++)
        if (!carry_active_part(selecting, &tracks->items[i]))
            return false;
    memory_sort(tracks->items + before, tracks->count - before, sizeof(struct track), track_compare);
    /* A name means the copies that the picture shows, or failing those, the first that is to come. */
    int64_t last = max64(selecting->last, tracks->items[before].from);
    while (selector->kind == SELECT_PATTERN && !selector->is_lane &&
           tracks->items[tracks->count - 1].from > last)
        tracks->count--;
    return true;
}

bool selector_find(const struct selecting *selecting, const struct selector *selector,
                   struct tracks *tracks) {
    bool is_region = selector->kind == SELECT_REGION && !selector->is_lane;
    return is_region ? find_region(selecting, selector, tracks) : find_objects(selecting, selector, tracks);
}
