/* The earlier part sends a ship (stream.c). What comes up against it is the new part itself or, of a gun, its
 * ship. Every way in which the two can meet is listed, at the distance that was asked for (encounters.c).
 * Each is run by itself, and the first that leaves what it should is then run in the whole scene (trials.c).
 * If the part is in something's way there, the same meetings are tried nearer and further, one period of the
 * ship at a time. */
#include "scene/meeting/meeting.h"

#include <string.h>

#include "analysis/clusters/catalog.h"
#include "analysis/objects/machine.h"
#include "scene/heading.h"
#include "scene/meeting/trials.h"

/* In the classifier's units: a few seconds. The library's parts take under a tenth of it. */
#define MEETING_WORK 5e9
/* In cells. It takes a part clear of the largest gun of the library. */
enum { FARTHEST_SHIFT = 64 };
/* An error names so many outcomes, each of at most so many objects. */
enum { MOST_OUTCOMES = 14, MOST_OBJECTS_NAMED = 2 };

struct meeting_search {
    struct task *task;
    const struct part *part;
    struct meetings *earlier;
    struct arena *arena;
    struct work_meter meter;
    struct cells scene;
    struct meeting_trials trials;
    const struct form *form; /* of the new part */
    struct track fired;      /* the first ship of a gun, where its form is at the origin; else zeroed */
    struct encounters encounters;
};

static const struct form *load_form(struct meeting_search *search, struct loaded_part *loaded) {
    const struct world *world = &search->trials.recognizer.world;
    const struct library_entry *entry =
        loaded->source == PART_NAME && catalog_suits(world->rule) ? library_find(loaded->part->text) : NULL;
    if (!pattern_flatten(search->task, &loaded->pattern) ||
        !cells_normalize(search->task, &loaded->pattern.cells))
        return NULL;
    const struct cells *cells = &loaded->pattern.cells;
    return entry ? form_of_entry(search->task, search->arena, world, entry, cells)
                 : form_of_pattern(search->task, search->arena, world, cells);
}

static bool load_goal(struct meeting_search *search, const struct job *job, struct inputs *inputs) {
    const struct part *part = search->part;
    struct meeting_goal *goal = &search->trials.goal;
    bool reflects = form_stays(search->form) && search->form->kind != FORM_GUN;
    goal->heading = reflects && part->headed ? part->heading : -1;
    goal->needs_ship = goal->heading >= 0 || search->form->kind == FORM_REFLECTOR;
    struct setting leaves = part->meeting->leaves;
    if (!leaves.value)
        return true;
    struct part named = part_named_by(leaves);
    struct loaded_part loaded;
    if (part_open(search->task, job, &named, NULL, inputs, &loaded))
        goal->leaves = load_form(search, &loaded);
    part_free(&loaded);
    if (goal->leaves && (!goal->leaves->motion.period || goal->leaves->kind == FORM_GUN))
        return task_reject(search->task,
                           "\"leaves\" needs a still life, an oscillator or a ship, and \"%.60s\" is none; "
                           "name what it settles into",
                           named.text);
    return goal->leaves != NULL;
}

/* Takes the reflector's cells with its own gliders. */
static bool keep_own_angle(struct meeting_search *search, const struct cells *reflector) {
    struct meeting_goal *goal = &search->trials.goal;
    struct stream own;
    if (search->form->kind != FORM_REFLECTOR || goal->heading >= 0 || goal->leaves)
        return true;
    if (!stream_find(search->task, &search->trials.recognizer.world, reflector, reflector, search->arena,
                     &own))
        return false;
    goal->keeps_angle = own.ship.form && motion_moves(own.input);
    if (goal->keeps_angle)
        goal->angle = trial_angle_between(own.input, own.ship.form->motion);
    return true;
}

static bool find_ships(struct meeting_search *search, struct loaded_part *parts, size_t earlier) {
    struct task *task = search->task;
    const struct world *world = &search->trials.recognizer.world;
    size_t other = search->part->meeting->other;
    for (size_t i = 0; i < earlier && cells_normalize(task, &parts[i].pattern.cells); i++)
        cells_add_all(task, &search->scene, &parts[i].pattern.cells);
    if (!cells_normalize(task, &search->scene))
        return false;
    const struct meetings *last = search->earlier;
    struct stream *stream = &search->trials.stream;
    bool goes_on_from_last = last->parts == earlier && other == earlier - 1;
    bool ok =
        goes_on_from_last
            ? stream_go_on(task, world, &last->stream, &last->machine, search->arena, stream)
            : stream_find(task, world, &search->scene, &parts[other].pattern.cells, search->arena, stream);
    if (!ok)
        return false;
    if (!search->trials.stream.ship.form)
        return task_reject(task,
                           "the part with the index %zu sends no ship that is free to be met; let this one "
                           "meet a ship, a gun or a reflector",
                           other);
    if (search->form->kind != FORM_GUN)
        return true;
    struct stream own;
    const struct cells *gun = &search->form->phases[0].cells;
    if (!stream_find(task, world, gun, gun, search->arena, &own))
        return false;
    search->fired = own.ship;
    return own.ship.form || task_reject(task, "this gun's ships were not found; place it with \"at\"");
}

/* That of "flip" and "rotate". Mirroring top to bottom is mirroring left to right and half a turn. */
static int given_orientation(const struct part *part) {
    return (part->flip_x != part->flip_y) + 2 * ((part->quarter_turns + (part->flip_y ? 2 : 0)) % 4);
}

static bool list_encounters(struct meeting_search *search) {
    const struct part *part = search->part;
    const struct track *ship = &search->trials.stream.ship;
    struct motion motion = ship->form->motion;
    int64_t generation = ship->from + part->meeting->distance * motion.period / motion_stride(motion);
    bool may_turn = !part->meeting->is_turned && rule_is_isotropic(search->trials.recognizer.world.rule);
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        if (!may_turn && orientation != given_orientation(part))
            continue;
        const struct form *form = form_turn(
            search->task, search->arena, search->fired.form ? search->fired.form : search->form, orientation);
        if (!form)
            return false;
        bool goes_astray =
            part->headed && motion_moves(form->motion) && heading_of(form->motion) != part->heading;
        if (!goes_astray && !encounters_add(search->task, ship, form, orientation, generation, &search->meter,
                                            &search->encounters))
            return false;
    }
    return true;
}

/* The gun stands where its ship flies as far as the other does. That is its first ship, where the other is a
 * first one too. */
static struct track place_gun(struct meeting_search *search, const struct encounter *encounter) {
    const struct track *other = &search->trials.stream.ship;
    const struct track *ship = &encounter->track;
    struct motion own = ship->form->motion;
    int64_t cells =
        (encounter->contact - other->from) * motion_stride(other->form->motion) / other->form->motion.period;
    int64_t birth = max64(encounter->contact - cells * own.period / motion_stride(own), own.period);
    if (other->from <= search->form->motion.period)
        birth = min64(birth, search->form->motion.period);
    struct track fired = search->fired;
    orientation_apply(encounter->orientation, &fired.x, &fired.y);
    int64_t laps = floor_div(birth - fired.from + fired.origin - ship->origin, own.period);
    return (struct track){.form =
                              form_turn(search->task, search->arena, search->form, encounter->orientation),
                          .x = ship->x + laps * own.dx - fired.x,
                          .y = ship->y + laps * own.dy - fired.y,
                          .origin = ship->origin + laps * own.period - fired.origin};
}

/* A ship may pass close by one catalyst before it hits another. So an encounter that works is moved to where
 * its ship flies free for the distance that was asked for. */
static bool works_alone(struct meeting_search *search, struct encounter *listed, int64_t shift) {
    struct meeting_trials *trials = &search->trials;
    const struct track *ship = &trials->stream.ship;
    if (listed->verdict != UNTRIED && !trials->stream.has_company)
        return listed->verdict == WORKS;
    struct encounter shifted = encounter_shift(*listed, ship, shift);
    if (shifted.contact <= ship->from)
        return false;
    bool needs_part = !trials->goal.leaves && form_stays(listed->track.form);
    listed->verdict = trial_settles(trials, &shifted, needs_part) && trial_meets_goal(trials) ? WORKS : FAILS;
    if (listed->verdict == WORKS && !trials->stream.has_company)
        *listed = encounter_shift(*listed, ship,
                                  (shifted.contact - trial_find_impact(trials, &shifted)) /
                                      ship->form->motion.period);
    return listed->verdict == WORKS;
}

static bool find_place(struct meeting_search *search, struct track *place) {
    const struct track *ship = &search->trials.stream.ship;
    int64_t farthest = ceil_div(FARTHEST_SHIFT, motion_stride(ship->form->motion));
    for (int64_t attempt = 0; attempt <= 2 * farthest; attempt++) {
        int64_t shift = attempt % 2 ? (attempt + 1) / 2 : -attempt / 2;
        for (size_t i = 0;
             i < search->encounters.count && !meter_spent(&search->meter) && task_continue(search->task);
             i++) {
            if (!works_alone(search, &search->encounters.items[i], shift))
                continue;
            struct encounter encounter = encounter_shift(search->encounters.items[i], ship, shift);
            if (encounter.contact <= ship->from)
                continue;
            *place = search->fired.form ? place_gun(search, &encounter) : encounter.track;
            if (place->form && trial_works_in_scene(&search->trials, &encounter, place))
                return true;
        }
    }
    return false;
}

/* Adds to a list what the last trial left, unless that is listed or is hard to say. Returns whether it did.
 */
static bool add_outcome(struct meeting_search *search, struct buffer *list) {
    const struct tracks *left = &search->trials.left_objects;
    struct buffer text = {0};
    buffer_add(search->task, &text, left->count ? ", " : ", nothing");
    bool is_named = left->count <= MOST_OBJECTS_NAMED;
    for (size_t i = 0; is_named && i < left->count; i++) {
        const struct form *form = left->items[i].form;
        buffer_printf(search->task, &text, "%s%s", i ? " + " : "",
                      form->title ? form->title : form_kind_name(form->kind));
        if (motion_moves(form->motion))
            buffer_printf(search->task, &text, " heading %s", HEADING_WORDS[heading_of(form->motion)]);
    }
    buffer_add(search->task, &text, ",");
    bool is_new = is_named && task_ok(search->task) && !strstr(list->data, text.data);
    if (is_new)
        buffer_add(search->task, list, text.data + 1);
    buffer_free(&text);
    return is_new;
}

static bool reject_with_outcomes(struct meeting_search *search) {
    struct task *task = search->task;
    struct meeting_trials *trials = &search->trials;
    if (meter_spent(&search->meter))
        return task_reject(task, "no place was found within the limit of work; give \"rotate\" or "
                                 "\"heading\", so that there are fewer to try");
    for (size_t i = 0; i < search->encounters.count; i++)
        if (search->encounters.items[i].verdict == WORKS)
            return task_reject(task,
                               "the meeting works once, but not in this scene: the ships follow too closely, "
                               "or the parts are in each other's way; try another distance or another part");
    struct buffer list = {0};
    size_t count = 0;
    bool needs_part = !trials->goal.leaves && form_stays(search->form) && !search->fired.form;
    search->meter.spent = 0;
    /* Single objects come first, since "leaves" can name those. */
    for (size_t most = 1; most <= MOST_OBJECTS_NAMED && (list.size || buffer_add(task, &list, ",")); most++)
        for (size_t i = 0; i < search->encounters.count && count < MOST_OUTCOMES &&
                           !meter_spent(&search->meter) && task_continue(task);
             i++)
            if (trial_settles(trials, &search->encounters.items[i], needs_part) &&
                trials->left_objects.count <= most)
                count += add_outcome(search, &list);
    if (count)
        task_record(
            task, FAILURE_INPUT,
            "no meeting leaves what is asked for; they leave:%.*s; choose one with \"leaves\" or \"heading\"",
            (int)list.size - 2, list.data + 1);
    else
        task_record(task, FAILURE_INPUT,
                    "%s; try another part or heading, or say what is to be left with \"leaves\"",
                    search->encounters.count ? "every meeting leaves a wreck"
                                             : "the two cannot meet, going those ways");
    buffer_free(&list);
    return false;
}

static bool search_and_place(struct meeting_search *search, const struct job *job, struct loaded_part *parts,
                             size_t count, struct inputs *inputs) {
    struct loaded_part *loaded = &parts[count - 1];
    search->form = load_form(search, loaded);
    if (!search->form)
        return false;
    if (!search->form->motion.period || rect_empty(search->form->bounds))
        return task_reject(search->task, "\"meets\" needs a still life, an oscillator, a ship, a gun or a "
                                         "reflector, and this part is none; place it with \"at\"");
    if (!load_goal(search, job, inputs) || !keep_own_angle(search, &loaded->pattern.cells) ||
        !find_ships(search, parts, count - 1) || !list_encounters(search))
        return false;
    struct track place;
    if (!find_place(search, &place))
        return task_ok(search->task) && reject_with_outcomes(search);
    const struct stream *stream = &search->trials.stream;
    if (!stream->has_company && !search->trials.goal.leaves && form_stays(place.form) &&
        !search->fired.form) {
        search->earlier->parts = count;
        search->earlier->stream = *stream;
        search->earlier->machine = place;
    }
    loaded->pattern.cells.count = 0;
    return cells_add_moved(search->task, &loaded->pattern.cells, track_cells(&place, 0));
}

bool meeting_place(struct task *task, const struct job *job, struct loaded_part *parts, size_t count,
                   const struct world *world, struct inputs *inputs, struct meetings *meetings) {
    const struct rule *rule = world->rule;
    if (rule->states > 2 || !rule_is_quiet(rule) || rule->alternates || !rule_allows_step(rule, 0, 1))
        return task_reject(task,
                           "\"meets\" needs a rule of two states whose empty space stays empty, and %.60s is "
                           "none; place the part with \"at\"",
                           rule->name);
    struct meeting_search search = {.task = task,
                                    .part = parts[count - 1].part,
                                    .earlier = meetings,
                                    .arena = &meetings->arena,
                                    .meter = {.limit = MEETING_WORK}};
    search.trials = (struct meeting_trials){.task = task, .scene = &search.scene};
    bool ok = recognizer_init(task, rule, search.arena, &search.meter, &search.trials.recognizer) &&
              search_and_place(&search, job, parts, count, inputs);
    if (ok && !rect_holds(grid_rect(&world->grid), cells_bounds(&parts[count - 1].pattern.cells)))
        ok = task_reject(
            task, "the place that was found lies outside the grid; enlarge the grid, or lower \"distance\"");
    recognizer_free(&search.trials.recognizer);
    cells_free(&search.trials.left);
    memory_free(search.trials.left_objects.items);
    memory_free(search.encounters.items);
    cells_free(&search.scene);
    return ok;
}
