/* A signal is delivered if the catalysts recover without it. So each sighting in a reaction that leaves a
 * wreck is taken away, and the rest is run on. It counts if, all over the reaction's extent, there is then
 * nothing but the original objects and what had been left before the signal appeared. Some conduits need the
 * signal's first glider to clean up, so a second try has that glider. A long conduit passes its signal on
 * several times, so a later delivery replaces those within its extent, but for those that
 * would still make a wreck. */
#include "analysis/clusters/ships.h"
#include "analysis/objects/division.h"
#include "analysis/objects/history.h"
#include "engine/cost.h"

#include <math.h>

/* The slowest of the library's conduits recovers in less, and a glider then has time to leave the extent. */
enum { LONGEST_RECOVERY = 256 };
enum { GENERATIONS_PER_LOOK = 32 };
/* A Herschel's first glider is free by then. */
enum { FIRST_GLIDER_AGE = 24, GLIDER_PERIOD = 4 };
/* In the classifier's units, which are about nanoseconds. */
#define TRIAL_WORK 5e8

struct trials {
    struct task *task;
    const struct history *history;
    struct arena *arena;
    struct replay replay;
    struct edits tried;
    struct work_meter meter;
    struct cells expected;
    int64_t junk_until; /* what was left by this generation may stay */
};

/* A reaction is a wreck if it destroys something that stayed, or leaves several new things that stay. One
 * that leaves a single thing has made it on purpose. */
enum { WRECK = 2 };

static void measure_damage(const struct history *history, int64_t *damage) {
    for (size_t i = 0; i < history->objects.count; i++) {
        const struct followed_object *object = &history->objects.items[i];
        if (object->is_dropped || !form_stays(object->track.form))
            continue;
        if (!object->is_original && !object->absence)
            damage[history_reaction(history, object->reaction)]++;
        if (object->is_original && object->absence)
            damage[history_reaction(history, history->absences.items[object->absence - 1].reaction)] += WRECK;
    }
}

static bool has_recovered(struct trials *trials, struct replay *trial, int64_t generation,
                          struct rect extent) {
    const struct history *history = trials->history;
    int64_t before = trial->universe ? universe_generation(trial->universe) : trial->course->first;
    if (!replay_seek(trial, generation))
        return false;
    struct extent scattered = {.population = (double)cells_population(&trial->cells),
                               .area = rect_area(cells_bounds(&trial->cells))};
    trials->meter.spent +=
        (double)(generation - before) *
        fmax(universe_scan_cost(trial->universe), cost_of_direct_step(trial->course->world.rule, scattered));
    trials->expected.count = 0;
    for (size_t i = 0; i < history->objects.count; i++) {
        const struct followed_object *object = &history->objects.items[i];
        const struct track *track = &object->track;
        bool was_left = track->from <= trials->junk_until && !object->absence && !object->is_dropped;
        if ((object->is_original || was_left) && form_stays(track->form) &&
            rect_meets(track_box(track, generation), extent))
            cells_add_moved(trials->task, &trials->expected, track_cells(track, generation));
    }
    cells_clip(&trials->expected, extent);
    cells_clip(&trial->cells, extent);
    return cells_normalize(trials->task, &trials->expected) && cells_equal(&trial->cells, &trials->expected);
}

/* Whether the extent gets clean, some time after that generation. */
static bool course_recovers(struct trials *trials, const struct course *course, int64_t generation,
                            struct rect extent) {
    struct replay trial = {.task = trials->task, .course = course};
    int64_t longest =
        LONGEST_RECOVERY + GLIDER_GENERATIONS_PER_CELL * max64(rect_width(extent), rect_height(extent));
    bool is_clean = false;
    for (int64_t age = GENERATIONS_PER_LOOK;
         age <= longest && !is_clean && !meter_spent(&trials->meter) && task_ok(trials->task);
         age += GENERATIONS_PER_LOOK)
        is_clean = has_recovered(trials, &trial, generation + age, extent);
    replay_free(&trial);
    return is_clean;
}

/* Runs on from a generation, with the edits that are being tried. */
static bool recovers(struct trials *trials, int64_t generation, struct rect extent) {
    if (meter_spent(&trials->meter) || !replay_seek(&trials->replay, generation))
        return false;
    struct course course = {.world = trials->replay.course->world,
                            .cells = trials->replay.cells,
                            .first = generation,
                            .edits = trials->tried.items,
                            .edit_count = trials->tried.count};
    return course_recovers(trials, &course, generation, extent);
}

/* Adds to the edits that are being tried the first glider of a signal. False if it has none. */
static bool put_glider_back(struct trials *trials, const struct track *signal) {
    struct task *task = trials->task;
    struct world world = {.rule = trials->replay.course->world.rule};
    struct universe *universe = universe_create(task, &world, &signal->form->phases[0].cells, 0);
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct sorting sorting = {0};
    if (universe && universe_advance(universe, FIRST_GLIDER_AGE) &&
        universe_cells(universe, RECT_EVERYTHING, &trials->expected))
        ships_pick_out(task, &world, &trials->expected, 0, 1, GLIDER_PERIOD, &meter, &sorting);
    int64_t generation = signal->from + FIRST_GLIDER_AGE;
    struct edit edit = {.track = {.x = signal->x, .y = signal->y, .origin = generation, .from = generation},
                        .adds = true};
    if (sorting.ships.count)
        edit.track.form = form_of_cycle(task, trials->arena, &world, &sorting.ships.items[0]);
    sorting_free(&sorting);
    universe_destroy(universe);
    return edit.track.form && ARRAY_PUSH(task, &trials->tried, edit);
}

static void sort_edits(struct edits *edits) {
    /* An edit begins with its track. */
    memory_sort(edits->items, edits->count, sizeof(struct edit), track_compare);
}

static bool avoids_wreck(struct trials *trials, const struct sighting *sighting, struct edits edits) {
    const struct history *history = trials->history;
    struct course course = *trials->replay.course;
    course.edits = edits.items;
    course.edit_count = edits.count;
    struct rect wreck = history->reactions.items[history_reaction(history, sighting->reaction)].extent;
    return course_recovers(trials, &course, sighting->track.from, wreck);
}

/* Takes all edits so far, among them those of the sighting. */
static void drop_forerunners(struct trials *trials, const struct sighting *sighting, struct rect extent,
                             struct edits *edits) {
    sort_edits(edits);
    int64_t generation = sighting->track.from;
    bool is_clean = edits->items[0].track.from < generation && avoids_wreck(trials, sighting, *edits);
    for (size_t i = edits->count; i-- > 0;) {
        struct edit earlier = edits->items[i];
        bool is_own = earlier.adds ? earlier.track.from >= generation + FIRST_GLIDER_AGE
                                   : earlier.track.from >= generation;
        if (is_own || !rect_meets(extent, track_bounds(&earlier.track, earlier.track.from)))
            continue;
        edits->items[i] = edits->items[--edits->count];
        sort_edits(edits);
        if (is_clean && !avoids_wreck(trials, sighting, *edits)) {
            edits->items[edits->count++] = earlier;
            sort_edits(edits);
        }
    }
}

/* Takes sightings of one generation, and returns whether they are delivered. */
static bool try_sightings(struct trials *trials, const struct sighting *sightings, size_t count,
                          struct edits *edits) {
    int64_t generation = sightings->track.from;
    struct rect extent = {0};
    trials->tried.count = 0;
    for (size_t i = 0; i < count; i++) {
        extent = rect_union(extent, sightings[i].extent);
        if (!ARRAY_PUSH(trials->task, &trials->tried, (struct edit){.track = sightings[i].track}))
            return false;
    }
    /* What a delivered signal would go on to leave is no junk of the conduit's. */
    trials->junk_until = generation;
    for (size_t i = 0; i < edits->count; i++) {
        const struct track *earlier = &edits->items[i].track;
        if (rect_meets(extent, track_bounds(earlier, earlier->from)))
            trials->junk_until = min64(trials->junk_until, earlier->from);
    }
    bool is_delivered =
        recovers(trials, generation, extent) ||
        (count == 1 && put_glider_back(trials, &sightings->track) && recovers(trials, generation, extent));
    if (!is_delivered)
        return false;
    for (size_t i = 0; i < trials->tried.count; i++)
        (void)ARRAY_PUSH(trials->task, edits, trials->tried.items[i]);
    if (task_ok(trials->task))
        drop_forerunners(trials, sightings, extent, edits);
    return true;
}

/* A conduit with two outputs recovers only without both. */
static void try_generation(struct trials *trials, const int64_t *damage, const struct sighting *sightings,
                           size_t count, struct edits *edits) {
    bool matters = false;
    bool is_delivered = false;
    for (size_t i = 0; i < count; i++) {
        if (damage[history_reaction(trials->history, sightings[i].reaction)] < WRECK)
            continue;
        matters = true;
        is_delivered |= try_sightings(trials, &sightings[i], 1, edits);
    }
    if (matters && !is_delivered && count > 1)
        try_sightings(trials, sightings, count, edits);
}

bool history_find_deliveries(struct task *task, const struct history *history, const struct course *course,
                             struct arena *arena, struct edits *edits) {
    int64_t *damage = memory_alloc(task, history->reactions.count, sizeof *damage);
    if (!damage)
        return false;
    measure_damage(history, damage);
    struct trials trials = {.task = task,
                            .history = history,
                            .arena = arena,
                            .replay = {.task = task, .course = course},
                            .meter = {.limit = TRIAL_WORK}};
    const struct sighting *sightings = history->sightings.items;
    for (size_t first = 0, end = 0; first < history->sightings.count && task_ok(task); first = end) {
        while (end < history->sightings.count && sightings[end].track.from == sightings[first].track.from)
            end++;
        try_generation(&trials, damage, &sightings[first], end - first, edits);
    }
    sort_edits(edits);
    replay_free(&trials.replay);
    memory_free(trials.tried.items);
    cells_free(&trials.expected);
    memory_free(damage);
    return task_ok(task);
}
