/* A lane is every place that a ship's own cells pass, so the debris of a meeting is no part of it.
 *
 * A ship that is there from the start has come from somewhere: its lane goes back to the first thing in its
 * way, or else out of view. Where one ship ends and another begins, both lanes are drawn on until they meet,
 * if they do so nearby. */
#include "plan/select/lanes.h"

#include <math.h>

#include "analysis/objects/tracing.h"

/* In cells. No reflector in the library turns a glider further from where it takes it. */
enum { LONGEST_JOINT = 16 };
/* In so many generations, the parts of the usual machines have been everywhere that they go. */
enum { MACHINE_PERIOD = 60 };

static int64_t joint_generations(const struct track *ship) {
    return LONGEST_JOINT * ship->form->motion.period / motion_stride(ship->form->motion);
}

/* The places of a ship in those generations. */
static void add_flight(struct task *task, const struct track *ship, struct interval flight,
                       struct cells *cells) {
    for (int64_t generation = flight.from; generation < flight.until && task_continue(task); generation++)
        cells_add_moved(task, cells, track_cells(ship, generation));
}

/* As many cells across as are asked for, about the line through the ship's middle. */
static void add_band(struct task *task, const struct track *ship, struct interval flight, int64_t width,
                     struct cells *cells) {
    struct motion motion = ship->form->motion;
    struct point middle = {0};
    for (int64_t phase = 0; phase < motion.period; phase++) {
        struct rect bounds = track_bounds(ship, flight.from + phase);
        middle.x += (double)(bounds.left + bounds.right) / 2 / (double)motion.period;
        middle.y += (double)(bounds.top + bounds.bottom) / 2 / (double)motion.period;
    }
    struct rect whole = rect_union(track_bounds(ship, flight.from), track_bounds(ship, flight.until - 1));
    if (!motion.dy) {
        whole.top = (int64_t)floor(middle.y - (double)width / 2 + 0.5);
        whole.bottom = whole.top + width;
    }
    for (int64_t y = whole.top; y < whole.bottom && task_continue(task); y++) {
        if (!motion.dy) {
            cells_add_run(task, cells, whole.left, y, rect_width(whole), 1);
            continue;
        }
        double x = middle.x + ((double)y + 0.5 - middle.y) * (double)motion.dx / (double)motion.dy;
        cells_add_run(task, cells, (int64_t)floor(x - (double)width / 2 + 0.5), y, width, 1);
    }
}

/* What a ship cannot pass: the places of all that is no ship at the start, with a cell around them. */
static bool find_obstacles(struct task *task, const struct object_list *list, struct cells *obstacles) {
    int64_t first = list->course.first;
    struct tracks active = {0};
    struct trace trace = {0};
    for (size_t i = 0; i < list->count && list->objects[i].track.from == first; i++) {
        const struct track *track = &list->objects[i].track;
        if (!track->form->motion.period && track->until == LASTING)
            (void)ARRAY_PUSH(task, &active, *track);
    }
    bool ok = !active.count ||
              trace_follow(task, list, &active, false, min64(list->last, first + MACHINE_PERIOD), &trace);
    for (size_t i = 0; ok && i < list->count && list->objects[i].track.from == first; i++)
        if (!object_is_ship(&list->objects[i]))
            ok = trace_track(task, &list->objects[i].track, first, LASTING, RECT_EVERYTHING, &trace.covered);
    ok = ok && cells_widen(task, &trace.covered, obstacles);
    trace_free(&trace);
    memory_free(active.items);
    return ok;
}

/* The places where ships of that velocity are made. */
static bool find_births(struct task *task, const struct object_list *list, struct motion motion,
                        struct cells *births) {
    births->count = 0;
    for (size_t i = 0; i < list->count && task_continue(task); i++) {
        const struct track *track = &list->objects[i].track;
        if (track->from > list->course.first && object_is_ship(&list->objects[i]) &&
            motion_same_velocity(track->form->motion, motion))
            cells_add_moved(task, births, track_cells(track, track->from));
    }
    return cells_normalize(task, births);
}

/* How many generations a ship could fly on from one, that way, before it touches the cells or has left the
 * rect. */
static int64_t free_flight(const struct track *ship, int64_t generation, enum time_direction way,
                           const struct cells *cells, struct rect within, int64_t most) {
    int64_t flown = 0;
    while (flown < most && !trace_has_left(ship, generation + way * flown, way, within) &&
           !cells_have_any(cells, track_cells(ship, generation + way * flown)))
        flown++;
    return flown;
}

/* How many generations its lane is drawn on from one, to meet another; 0 if it meets none. */
static int64_t flight_to_joint(const struct track *ship, int64_t generation, enum time_direction way,
                               const struct cells *others) {
    int64_t most = joint_generations(ship);
    int64_t flown = free_flight(ship, generation, way, others, RECT_EVERYTHING, most);
    /* From where it first touches, it has its own length to go until the two lie on each other. */
    int64_t own_length = rect_width(track_bounds(ship, generation)) * most / LONGEST_JOINT / 2;
    return flown < most ? flown + own_length : 0;
}

struct surroundings {
    struct cells obstacles;
    struct cells births; /* of ships of the last velocity that was asked about */
    struct motion velocity;
    struct cells arrivals, departures; /* the joints of the ships that end, and of those that are made */
};

static bool survey(struct task *task, struct lane_request request, const struct tracks *ships,
                   struct surroundings *around) {
    for (size_t i = 0; i < ships->count; i++) {
        const struct track *ship = &ships->items[i];
        int64_t joint = joint_generations(ship);
        if (ship->until != LASTING)
            add_flight(task, ship, (struct interval){ship->until - 1, ship->until + joint},
                       &around->arrivals);
        if (ship->from > request.list->course.first)
            add_flight(task, ship, (struct interval){ship->from - joint, ship->from + 1},
                       &around->departures);
    }
    return cells_normalize(task, &around->arrivals) && cells_normalize(task, &around->departures) &&
           find_obstacles(task, request.list, &around->obstacles);
}

/* A joint is only where a ship ends and the other begins, so a lane must not meet itself. */
static bool has_joint(const struct track *ship, const struct cells *others, int64_t own_end) {
    return !cells_have_all(others, track_cells(ship, own_end));
}

/* Past the list's last generation, it is known to fly on only if it has left all that reacts. */
static int64_t end_of_lasting_flight(struct lane_request request, const struct track *ship) {
    static const struct cells NONE;
    const struct object_list *list = request.list;
    bool is_clear = rect_empty(list->site) || trace_has_left(ship, list->last, FORWARD, list->site);
    int64_t most = is_clear ? LONGEST_FLIGHT : min64(list->last - ship->from, LONGEST_FLIGHT);
    return ship->from + 1 + free_flight(ship, ship->from, FORWARD, &NONE, request.shown, most);
}

/* How many generations ago a ship of the start left an obstacle, or a place where its like are made. */
static int64_t flight_before_start(struct task *task, struct lane_request request,
                                   struct surroundings *around, const struct track *ship) {
    if (!motion_moves(around->velocity) || !motion_same_velocity(around->velocity, ship->form->motion)) {
        around->velocity = ship->form->motion;
        if (!find_births(task, request.list, around->velocity, &around->births))
            return 0;
    }
    int64_t unhindered =
        free_flight(ship, ship->from, BACKWARD, &around->obstacles, request.shown, LONGEST_FLIGHT);
    return free_flight(ship, ship->from, BACKWARD, &around->births, request.shown, unhindered);
}

static struct interval flight_of(struct task *task, struct lane_request request, struct surroundings *around,
                                 const struct track *ship) {
    struct interval flight = {ship->from, ship->until};
    if (ship->from == request.list->course.first)
        flight.from -= flight_before_start(task, request, around, ship);
    else if (has_joint(ship, &around->arrivals, ship->from))
        flight.from -= flight_to_joint(ship, ship->from, BACKWARD, &around->arrivals);
    if (ship->until == LASTING)
        flight.until = end_of_lasting_flight(request, ship);
    else if (has_joint(ship, &around->departures, ship->until - 1))
        flight.until += flight_to_joint(ship, ship->until - 1, FORWARD, &around->departures);
    return flight;
}

bool lanes_add(struct task *task, struct lane_request request, const struct tracks *ships,
               struct cells *lanes) {
    struct surroundings around = {0};
    struct cells lane = {0};
    bool ok = survey(task, request, ships, &around);
    for (size_t i = 0; ok && i < ships->count; i++) {
        const struct track *ship = &ships->items[i];
        struct interval flight = flight_of(task, request, &around, ship);
        lane.count = 0;
        if (request.width)
            add_band(task, ship, flight, request.width, &lane);
        else
            add_flight(task, ship, flight, &lane);
        ok = cells_normalize(task, &lane) && cells_unite(task, lanes, &lane);
    }
    cells_free(&lane);
    cells_free(&around.obstacles);
    cells_free(&around.births);
    cells_free(&around.arrivals);
    cells_free(&around.departures);
    return task_ok(task);
}
