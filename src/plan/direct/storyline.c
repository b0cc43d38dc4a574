/* The stage is the rectangle that holds every place where something reacts, and every object that stays.
 *
 * The story ends when a conduit has delivered its signal. Otherwise it ends when the pattern has settled, has
 * shown one period, and every ship that flies off has left the stage. A salvo that is too long for the
 * classifier ends when its last ship has arrived.
 *
 * The view is the stage, with room where ships leave it. It also holds the incoming ships as they are given,
 * unless that would make it much larger. Then it has only the end of their way. */
#include "plan/direct/storyline.h"

#include "plan/direct/travelling.h"

/* In cells. A ship has left a place once its front is so far past it, which leaves a gap of a glider's size
 * behind a glider. Twice as much room holds a whole ship or piece of debris, clear of the place. */
enum { EXIT_ROOM = 7, ENTRY_ROOM = 2 * EXIT_ROOM };
/* In generations. What has been built is seen at work for as long as it takes to understand a motion. */
enum { SHORTEST_WORK = READING_SECONDS * FASTEST_USUAL_FPS };
/* A longer period is more than a viewer takes in as one motion. */
enum { LONGEST_SHORT_PERIOD = 90 };

/* The incoming ships are all shown if that makes the view at most so many times as long, and leaves a live
 * cell for so many places. In a sparser picture they would be specks. */
enum { MOST_WIDENING = 2, MOST_PLACES_PER_CELL = 100 };

static bool is_given(const struct object_list *list, const struct object *object) {
    return object->track.from == list->course.first;
}

/* A given ship, unless it is used up where it stands, off the site. */
static bool may_come_in(const struct object_list *list, const struct object *object) {
    const struct track *track = &object->track;
    if (!object_is_ship(object) || !is_given(list, object))
        return false;
    return track->until == LASTING || rect_meets(rect_grow(list->site, 1), track_bounds(track, track->until));
}

static int64_t longer_side(struct rect rect) {
    return max64(rect_width(rect), rect_height(rect));
}

static struct rect stage_of(const struct object_list *list) {
    struct rect stage = list->site;
    for (size_t i = 0; i < list->count; i++) {
        const struct object *object = &list->objects[i];
        if (form_stays(object->track.form) || (object->role == ROLE_OUTPUT && !object_is_ship(object)))
            stage = rect_union(stage, track_box(&object->track, object->track.from));
    }
    return stage;
}

/* The whole periods in which a ship's edge covers a distance along one axis. */
static int64_t periods_to_cover(int64_t distance, int64_t shift) {
    return shift ? max64(ceil_div(distance, abs64(shift)), 0) : 0;
}

/* So many keep a ship's generation and its place within their limits. */
static int64_t most_periods(const struct track *ship) {
    struct motion motion = ship->form->motion;
    assert(motion.period > 0);
    return min64(NUMBER_LIMIT - ship->from, NUMBER_LIMIT / 4) / max64(motion.period, motion_stride(motion));
}

/* When a ship first touches a rect; -1 if it never does. */
static int64_t arrival_at(const struct track *ship, struct rect place) {
    struct motion motion = ship->form->motion;
    struct rect bounds = track_bounds(ship, ship->from);
    int64_t across = motion.dx > 0 ? place.left - bounds.right : bounds.left - place.right;
    int64_t down = motion.dy > 0 ? place.top - bounds.bottom : bounds.top - place.bottom;
    int64_t periods = max64(periods_to_cover(across + 1, motion.dx), periods_to_cover(down + 1, motion.dy));
    if (periods > most_periods(ship))
        return -1;
    int64_t generation = ship->from + periods * motion.period;
    return rect_meets(track_bounds(ship, generation), place) ? generation : -1;
}

/* The whole periods in which a ship's front passes the edges of a rect: one of its sides, and its top or
 * bottom. */
static struct size periods_to_pass(const struct track *ship, struct rect place) {
    struct motion motion = ship->form->motion;
    struct rect bounds = track_bounds(ship, ship->from);
    return (struct size){
        periods_to_cover(motion.dx > 0 ? place.right - bounds.right : bounds.left - place.left, motion.dx),
        periods_to_cover(motion.dy > 0 ? place.bottom - bounds.bottom : bounds.top - place.top, motion.dy)};
}

/* When a ship's front has passed an edge of a rect. */
static int64_t departure_from(const struct track *ship, struct rect place) {
    struct motion motion = ship->form->motion;
    struct size needed = periods_to_pass(ship, place);
    int64_t periods =
        motion.dx && motion.dy ? min64(needed.width, needed.height) : needed.width + needed.height;
    return ship->from + min64(periods, most_periods(ship)) * motion.period;
}

/* When it has passed all of the rect, in whichever lane. */
static int64_t passing_of(const struct track *ship, struct rect place) {
    struct size needed = periods_to_pass(ship, place);
    return ship->from +
           min64(max64(needed.width, needed.height), most_periods(ship)) * ship->form->motion.period;
}

/* When the last ship would have passed the stage; -1 unless most of the pattern is the way of ships that fly
 * toward it. Their lanes may lie beside it, since a building site spreads. */
static int64_t end_of_salvo(const struct object_list *list, struct rect stage) {
    struct rect surroundings = rect_grow(stage, ENTRY_ROOM);
    int64_t length = longer_side(cells_bounds(&list->course.cells));
    if (length <= MOST_WIDENING * longer_side(surroundings))
        return -1;
    /* No lane of a salvo lies further out than this part of its length. */
    enum { LANE_PARTS = 16 };
    struct rect lanes = rect_grow(surroundings, length / LANE_PARTS);
    int64_t end = -1;
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (!may_come_in(list, &list->objects[i]))
            continue;
        if (arrival_at(track, lanes) < 0)
            return -1;
        end = max64(end, passing_of(track, surroundings));
    }
    return end;
}

/* Adds to the stage what happens after the list's last generation. */
static bool sample_stage(const struct findings *findings, const struct object_list *list, int64_t end,
                         struct rect *stage) {
    struct cells cells = {0};
    for (int64_t sample = 1; sample <= MANY_SAMPLES; sample++) {
        int64_t generation = list->last + multiply_divide(end - list->last, sample, MANY_SAMPLES);
        if (!source_seek(findings->source, generation) ||
            !source_live_cells(findings->source, RECT_EVERYTHING, &cells) ||
            !findings_erase_ships(findings, list, generation, &cells))
            break;
        *stage = rect_union(*stage, cells_bounds(&cells));
    }
    cells_free(&cells);
    return task_ok(source_task(findings->source));
}

/* A gun or puffer that has been built is seen at work for a few periods, and for some seconds at least. */
enum { SHOWN_PERIODS = 3 };

static int64_t end_of_showing(const struct classification *classification) {
    return classification->grows_from + max64(SHOWN_PERIODS * classification->motion.period, SHORTEST_WORK);
}

/* When all has happened but the last ships' flight; -1 if that is not known. */
static int64_t end_of_events(const struct classification *classification, const struct object_list *list,
                             struct rect stage) {
    int64_t period = classification->motion.period;
    if (course_last_delivery(&list->course) >= 0)
        return course_last_delivery(&list->course);
    if (kind_grows(classification->kind))
        return end_of_showing(classification);
    if (kind_ends(classification->kind))
        return classification->settles_at + (period > 1 ? period : 0);
    return end_of_salvo(list, stage);
}

static void let_ships_leave(const struct object_list *list, struct rect stage, struct storyline *storyline) {
    bool may_go_on = course_last_delivery(&list->course) < 0;
    int64_t last_event = storyline->end;
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (!object_is_ship(&list->objects[i]) || track->until != LASTING || track->from > last_event)
            continue;
        bool may_yet_be_used =
            is_given(list, &list->objects[i]) && list->last < last_event && arrival_at(track, stage) >= 0;
        if (may_yet_be_used)
            continue;
        int64_t departure = departure_from(track, rect_grow(stage, EXIT_ROOM));
        if (may_go_on)
            storyline->end = max64(storyline->end, departure);
        storyline->view = rect_union(storyline->view, track_bounds(track, min64(departure, storyline->end)));
    }
}

/* The picture rests on its last frame, where no ship should be cut by the edge. */
static void hold_last_ships(const struct object_list *list, struct storyline *storyline) {
    struct rect seen = rect_grow(storyline->view, USUAL_MARGIN);
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (object_is_ship(&list->objects[i]) && storyline->end <= list->last &&
            track_is_there(track, storyline->end) && rect_meets(seen, track_bounds(track, storyline->end)))
            storyline->view = rect_union(storyline->view, track_bounds(track, storyline->end));
    }
}

/* A large gun that is given a little out of step uses up a ship or two of its own. Several of its long
 * periods would not make up for the loop. */
static bool uses_up_inputs(const struct classification *classification, const struct object_list *list) {
    enum { USED_PARTS = 10 };
    int64_t used = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (list->objects[i].role == ROLE_INPUT)
            used += cells_population(track_cells(track, track->from).cells);
    }
    if (classification->motion.period <= LONGEST_SHORT_PERIOD)
        return used > 0;
    return USED_PARTS * used >= cells_population(&list->course.cells);
}

static bool has_given_target(const struct object_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (is_given(list, &list->objects[i]) && form_stays(list->objects[i].track.form))
            return true;
    return false;
}

static void let_ships_arrive(const struct object_list *list, struct rect stage, struct storyline *storyline) {
    struct rect near = storyline->view;
    struct rect first_ship = {0};
    int64_t first_arrival = LASTING;
    for (size_t i = 0; i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (!may_come_in(list, &list->objects[i]))
            continue;
        int64_t arrival = max64(arrival_at(track, rect_grow(stage, ENTRY_ROOM)), track->from);
        near = rect_union(near, track_bounds(track, arrival));
        if (arrival < first_arrival) {
            first_arrival = arrival;
            first_ship = track_bounds(track, track->from);
        }
    }
    /* The first frame shows something. */
    if (!has_given_target(list))
        near = rect_union(near, first_ship);
    struct rect whole = rect_union(storyline->view, cells_bounds(&list->course.cells));
    bool is_dense = rect_area(whole) <= MOST_PLACES_PER_CELL * (double)cells_population(&list->course.cells);
    storyline->view = is_dense && longer_side(whole) <= MOST_WIDENING * longer_side(near) ? whole : near;
}

bool storyline_find(const struct findings *findings, bool may_travel, struct arena *arena,
                    struct storyline *storyline) {
    const struct classification *classification = &findings->classification;
    *storyline = (struct storyline){0};
    if (!source_seek(findings->source, findings->start))
        return false;
    int64_t last = kind_grows(classification->kind) ? end_of_showing(classification) : 0;
    const struct object_list *list = findings_glance(findings, last, arena);
    if (!list || list->why_none)
        return list != NULL;
    if (kind_grows(classification->kind) && (list->is_cut_short || !uses_up_inputs(classification, list)))
        return true;
    struct rect stage = stage_of(list);
    int64_t end = end_of_events(classification, list, stage);
    /* The first ship of a slow salvo may still be on its way when the list ends. */
    bool may_yet_react = classification->kind == KIND_UNKNOWN && !rect_empty(stage);
    if ((rect_empty(list->site) && !may_yet_react) || end <= findings->start)
        return true;
    if (end > list->last && !kind_grows(classification->kind) && !sample_stage(findings, list, end, &stage))
        return false;
    /* What was taken for a building site may have spread. */
    if (classification->kind == KIND_UNKNOWN && course_last_delivery(&list->course) < 0 &&
        end_of_salvo(list, stage) < 0)
        return true;
    *storyline = (struct storyline){.exists = true, .end = end, .view = stage, .lulls = list->lulls};
    let_ships_leave(list, stage, storyline);
    let_ships_arrive(list, stage, storyline);
    hold_last_ships(list, storyline);
    if (may_travel && kind_ends(classification->kind))
        travel_if_sparse(findings, list, storyline);
    return task_ok(source_task(findings->source));
}
