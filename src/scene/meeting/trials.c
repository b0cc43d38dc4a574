#include "scene/meeting/trials.h"

#include "analysis/clusters/ships.h"
#include "analysis/objects/copies.h"
#include "scene/heading.h"

enum { GENERATIONS_PER_LOOK = 32 };
/* A machine recovers in less than the first of these, and the time that a glider takes there and back across
 * it. The collisions of two gliders that settle at all do so within the second. */
enum { LEAST_RECOVERY = 128, LONGEST_COLLISION = 544 };
/* A meeting that gains so many cells has exploded. */
enum { MOST_GROWTH = 200 };
enum { LONGEST_DEBRIS_PERIOD = 16 };
/* The work of one look, in rough nanoseconds. */
enum { LOOK_COST = 20000 };

static int64_t longer_side(struct rect rect) {
    return max64(rect_width(rect), rect_height(rect));
}

static int64_t longest_meeting(const struct meeting_trials *trials, const struct form *form) {
    int64_t recovery = LEAST_RECOVERY + 2 * (int64_t)GLIDER_GENERATIONS_PER_CELL * longer_side(form->bounds);
    return trials->goal.leaves || trials->stream.has_company ? max64(recovery, LONGEST_COLLISION) : recovery;
}

struct looking {
    struct meeting_trials *trials;
    int64_t generation;
};

/* The look ends at the first cluster that is no object. */
static bool add_objects(void *context, const struct cells *cluster) {
    struct looking *looking = context;
    struct tracks *objects = &looking->trials->left_objects;
    size_t earlier = objects->count;
    return recognize_tracks(&looking->trials->recognizer, cluster, looking->generation, LONGEST_DEBRIS_PERIOD,
                            objects) &&
           objects->count > earlier;
}

/* Whether the objects of the last look are all that is left now, with no ship still inside the part. */
static bool is_unchanged(const struct meeting_trials *trials, const struct track *part, int64_t generation) {
    int64_t population = 0;
    for (size_t i = 0; i < trials->left_objects.count; i++) {
        const struct track *track = &trials->left_objects.items[i];
        bool is_inside = form_stays(part->form) && motion_moves(track->form->motion) &&
                         rect_meets(track_bounds(track, generation), track_box(part, generation));
        if (is_inside || !track_is_intact(track, generation, &trials->left))
            return false;
        population += cells_population(track_cells(track, generation).cells);
    }
    return population == cells_population(&trials->left);
}

/* With company, the run begins with the scene. Otherwise it has just the two, right before their contact. */
static struct universe *begin_trial(struct meeting_trials *trials, const struct encounter *encounter) {
    struct task *task = trials->task;
    bool has_company = trials->stream.has_company;
    int64_t generation = has_company ? 0 : max64(encounter->contact - 1, 0);
    trials->left.count = 0;
    cells_add_moved(task, &trials->left,
                    has_company ? (struct moved_cells){.cells = trials->scene}
                                : track_cells(&trials->stream.ship, generation));
    cells_add_moved(task, &trials->left, track_cells(&encounter->track, generation));
    return cells_normalize(task, &trials->left)
               ? universe_create(task, &trials->recognizer.world, &trials->left, generation)
               : NULL;
}

bool trial_settles(struct meeting_trials *trials, const struct encounter *encounter, bool needs_part) {
    const struct track *part = &encounter->track;
    struct universe *universe = begin_trial(trials, encounter);
    uint128 most = (uint128)cells_population(&trials->left) + MOST_GROWTH;
    int64_t generation = encounter->contact;
    int64_t end = generation + longest_meeting(trials, part->form);
    bool has_objects = false;
    bool has_settled = false;
    while (universe && !has_settled && generation < end) {
        generation += GENERATIONS_PER_LOOK;
        trials->recognizer.meter->spent += LOOK_COST;
        if (!universe_seek(universe, generation) || universe_population(universe) > most ||
            !universe_cells(universe, RECT_EVERYTHING, &trials->left))
            break;
        trials->part_survives = track_is_intact(part, generation, &trials->left);
        if (trials->part_survives && form_stays(part->form)) {
            cells_erase(&trials->left, track_cells(part, generation));
            cells_drop_empty(&trials->left);
        }
        has_settled = has_objects && is_unchanged(trials, part, generation);
        if (has_settled)
            break;
        trials->left_objects.count = 0;
        has_objects = (trials->part_survives || !needs_part) &&
                      clusters_visit(trials->task, &trials->left, NARROW_GAP, add_objects,
                                     &(struct looking){trials, generation});
    }
    universe_destroy(universe);
    bool has_missed = track_is_intact(&trials->stream.ship, generation, &trials->left) ||
                      (trials->part_survives && !form_stays(part->form));
    return has_settled && !has_missed && (trials->part_survives || !needs_part);
}

static bool is_just(struct meeting_trials *trials, const struct form *form) {
    struct searched_cells searched;
    struct arena scratch = {0};
    struct tracks copies = {0};
    bool is_there =
        searched_cells_init(trials->task, trials->recognizer.world.rule, &trials->left, 0, &searched) &&
        copies_find(&searched, form, &scratch, &copies) && copies.count;
    bool is_all = is_there && cells_population(track_cells(copies.items, 0).cells) == searched.population;
    searched_cells_free(&searched);
    memory_free(copies.items);
    arena_free(&scratch);
    return is_all;
}

int64_t trial_find_impact(struct meeting_trials *trials, const struct encounter *encounter) {
    struct universe *universe = begin_trial(trials, encounter);
    int64_t generation = encounter->contact;
    int64_t end = generation + longest_meeting(trials, encounter->track.form);
    while (universe && generation < end && universe_seek(universe, generation) &&
           universe_cells(universe, RECT_EVERYTHING, &trials->left) &&
           track_is_intact(&trials->stream.ship, generation, &trials->left))
        generation++;
    universe_destroy(universe);
    return generation;
}

int trial_angle_between(struct motion one, struct motion other) {
    int64_t eighths = abs64(heading_of(one) - heading_of(other));
    return (int)min64(eighths, HEADINGS - eighths);
}

bool trial_meets_goal(struct meeting_trials *trials) {
    const struct meeting_goal *goal = &trials->goal;
    size_t ships = 0;
    bool has_heading = goal->heading < 0 && !goal->keeps_angle;
    for (size_t i = 0; i < trials->left_objects.count; i++) {
        struct motion motion = trials->left_objects.items[i].form->motion;
        if (!motion_moves(motion))
            continue;
        ships++;
        has_heading |= heading_of(motion) == goal->heading;
        has_heading |=
            goal->keeps_angle && trial_angle_between(motion, trials->stream.ship.form->motion) == goal->angle;
    }
    if (goal->leaves)
        return has_heading && is_just(trials, goal->leaves);
    return has_heading && ships == trials->left_objects.count && (ships > 0) == goal->needs_ship;
}

/* Whether the track is intact at the generation `first`, or within so many after it. */
static bool is_intact_soon(struct universe *universe, const struct track *track, int64_t first, int64_t count,
                           struct cells *cells) {
    for (int64_t generation = first; generation <= first + count; generation++) {
        if (!universe_seek(universe, generation) ||
            !universe_cells(universe, rect_grow(track_bounds(track, generation), 1), cells))
            return false;
        if (track_is_intact(track, generation, cells))
            return true;
    }
    return false;
}

/* Long after the meeting, every machine is still there, and all within the site repeats. */
static bool stays_in_order(struct meeting_trials *trials, struct universe *universe, const struct track *part,
                           struct rect site, int64_t period) {
    int64_t generation = universe_generation(universe);
    struct cells before = {0};
    struct cells after = {0};
    bool ok = universe_mark(universe);
    for (size_t i = 0; ok && i < trials->stream.machines.count; i++)
        ok = is_intact_soon(universe, &trials->stream.machines.items[i], generation, period, &before);
    if (ok && form_stays(part->form) && (!trials->goal.leaves || part->form->kind == FORM_GUN))
        ok = is_intact_soon(universe, part, generation, period, &before);
    ok = ok && universe_seek(universe, generation) && universe_cells(universe, site, &before) &&
         universe_seek(universe, generation + period) && universe_cells(universe, site, &after) &&
         cells_equal(&before, &after);
    cells_free(&before);
    cells_free(&after);
    return ok;
}

/* The generations in which the stream's ship or a glider, whichever is slower, crosses so many cells. */
static int64_t crossing_time(const struct meeting_trials *trials, int64_t cells) {
    struct motion motion = trials->stream.ship.form->motion;
    return cells * max64(GLIDER_GENERATIONS_PER_CELL, ceil_div(motion.period, motion_stride(motion)));
}

bool trial_works_in_scene(struct meeting_trials *trials, const struct encounter *encounter,
                          const struct track *part) {
    struct task *task = trials->task;
    const struct stream *stream = &trials->stream;
    struct cells cells = {0};
    bool ok = !cells_have_any(trials->scene, track_cells(part, 0)) &&
              cells_copy(task, trials->scene, &cells) &&
              cells_add_moved(task, &cells, track_cells(part, 0)) && cells_normalize(task, &cells) &&
              track_is_intact(part, 0, &cells);
    struct universe *universe =
        ok && !stream->has_company ? universe_create(task, &trials->recognizer.world, &cells, 0) : NULL;
    if (universe) {
        struct rect site =
            rect_union(cells_bounds(&cells), rect_grow(track_bounds(&stream->ship, encounter->contact),
                                                       longer_side(encounter->track.form->bounds)));
        int64_t period =
            stream_common_period(stream->period, form_stays(part->form) ? part->form->motion.period : 1);
        if (trials->goal.leaves && form_stays(trials->goal.leaves))
            period = stream_common_period(period, trials->goal.leaves->motion.period);
        int64_t later = encounter->contact + longest_meeting(trials, encounter->track.form) +
                        crossing_time(trials, 2 * longer_side(site)) + 2 * period;
        trials->recognizer.meter->spent += (double)later * universe_scan_cost(universe);
        /* Both must arrive. A machine may still be busy with the ship before, which the end will tell. */
        int64_t arrival = max64(encounter->contact - 1, 0);
        ok = is_intact_soon(universe, &stream->ship, arrival, 0, &cells) &&
             (form_stays(encounter->track.form) ||
              is_intact_soon(universe, &encounter->track, arrival, 0, &cells)) &&
             universe_seek(universe, later) && stays_in_order(trials, universe, part, site, period);
    }
    universe_destroy(universe);
    cells_free(&cells);
    return ok && task_ok(task);
}
