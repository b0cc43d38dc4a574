/* Follows the objects of a course, one generation at a time:
 *
 *   1. Each object's track says where its cells should be. If they are there with nothing next to them, it is
 *      intact, and they are set aside. Otherwise it is absent, until it is intact again.
 *   2. The other cells are split into clusters. One that repeats by itself is a new object.
 *   3. Any other cluster continues the reactions that were near it a generation ago, and joins them into one.
 * An object that has just been disturbed begins a reaction of its own. */
#include "analysis/objects/history.h"

#include "analysis/clusters/ships.h"
#include "analysis/objects/division.h"
#include "analysis/objects/signals.h"

/* An object that appeared later is given up once it has been absent so long. Most catalysts are back in a
 * third of that. An original object is awaited to the end. */
enum { LONGEST_ABSENCE = 128 };
/* The pentadecathlon is the common object of the longest period. */
enum { LONGEST_NEW_PERIOD = 15 };
/* A cluster of more cells than the common ships have is run alone only if its shape comes a second time. */
enum { LARGEST_COMMON_OBJECT = 18 };
/* The true output is among the first sightings, since later ones are in the wreck that it leaves. */
enum { MOST_SIGHTINGS = 200 };
/* The work of a generation in rough nanoseconds, as measured on the acorn and on large circuits: for listing
 * each span, for each step of the search for an object's row, for each other cell, and for each pair of a
 * cluster and a spot. */
enum { SPAN_COST = 120, SEARCH_STEP_COST = 5, LOOSE_CELL_COST = 100, PAIR_COST = 2 };

/* Where a reaction is at one generation. */
struct spot {
    struct rect bounds;
    size_t reaction;
};

struct spots {
    struct spot *items;
    size_t count, capacity;
};

struct follower {
    struct task *task;
    struct recognizer *recognizer;
    struct history *history;
    struct signal_table signals;
    struct replay replay;
    int64_t generation;
    ARRAY_OF(size_t) watched;     /* the objects that are intact, or may come back */
    ARRAY_OF(size_t) absent;      /* those of them that are not intact now */
    ARRAY_OF(size_t) oscillators; /* among the original objects */
    struct spots before, now;
    struct cells loose; /* the cells of no intact object */
    struct tracks found;
    bool has_unknown_cluster;
};

static struct followed_object *object_at(const struct follower *follower, size_t index) {
    return &follower->history->objects.items[index];
}

static size_t begin_reaction(struct follower *follower, struct rect bounds) {
    struct history *history = follower->history;
    size_t index = history->reactions.count;
    struct reaction reaction = {.joined_to = index, .extent = bounds, .last = follower->generation};
    return ARRAY_PUSH(follower->task, &history->reactions, reaction) ? index : 0;
}

/* The earlier reaction stands for both. */
static size_t join_reactions(struct history *history, size_t one, size_t other) {
    if (one == other)
        return one;
    struct reaction *kept = &history->reactions.items[one < other ? one : other];
    struct reaction *joined = &history->reactions.items[one < other ? other : one];
    joined->joined_to = kept->joined_to;
    kept->extent = rect_union(kept->extent, joined->extent);
    kept->disturbs_original |= joined->disturbs_original;
    return kept->joined_to;
}

/* The reaction that cells within those bounds come from. */
static size_t find_cause(struct follower *follower, struct rect bounds) {
    struct rect reach = rect_grow(bounds, follower->recognizer->world.rule->range);
    size_t cause = SIZE_MAX;
    for (size_t i = 0; i < follower->before.count; i++) {
        struct spot *spot = &follower->before.items[i];
        if (!rect_meets(spot->bounds, reach))
            continue;
        spot->reaction = history_reaction(follower->history, spot->reaction);
        cause = cause == SIZE_MAX
                    ? spot->reaction
                    : join_reactions(follower->history, history_reaction(follower->history, cause),
                                     spot->reaction);
    }
    follower->recognizer->meter->spent += PAIR_COST * (double)follower->before.count;
    return cause == SIZE_MAX ? begin_reaction(follower, bounds) : cause;
}

/* A spark can change what passes and stay as it was. Its object is then told of as absent for one generation.
 */
static void note_spark(struct follower *follower, size_t index, size_t reaction) {
    struct absence absence = {.object = index,
                              .reaction = reaction,
                              .from = follower->generation,
                              .until = follower->generation + 1};
    struct followed_object *object = object_at(follower, index);
    object->longest_absence = max64(object->longest_absence, 1);
    (void)ARRAY_PUSH(follower->task, &follower->history->absences, absence);
}

static void note_sparks_at_ship(struct follower *follower, const struct track *ship, size_t reaction) {
    for (size_t i = 0; i < follower->history->objects.count && object_at(follower, i)->is_original; i++) {
        const struct followed_object *other = object_at(follower, i);
        if (!other->absence && form_stays(other->track.form) &&
            track_shares_neighbor(&other->track, ship, follower->generation - 1) &&
            track_is_intact(&other->track, follower->generation, &follower->replay.cells))
            note_spark(follower, i, reaction);
    }
}

static void note_sparks_at_reactions(struct follower *follower) {
    for (size_t i = 0; follower->now.count && i < follower->oscillators.count; i++) {
        size_t index = follower->oscillators.items[i];
        const struct followed_object *object = object_at(follower, index);
        if (object->absence)
            continue;
        struct rect reach = rect_grow(track_bounds(&object->track, follower->generation), 2);
        size_t spot = 0;
        while (spot < follower->now.count && !rect_meets(follower->now.items[spot].bounds, reach))
            spot++;
        if (spot < follower->now.count &&
            track_shares_neighbor_with(&object->track, follower->generation, &follower->loose))
            note_spark(follower, index, follower->now.items[spot].reaction);
    }
}

static void begin_absence(struct follower *follower, size_t index) {
    struct history *history = follower->history;
    struct followed_object *object = object_at(follower, index);
    /* It may have been touched by something that is gone again, which then lay next to it. */
    struct rect bounds = rect_grow(track_bounds(&object->track, follower->generation - 1), 1);
    struct absence absence = {.object = index,
                              .reaction = begin_reaction(follower, bounds),
                              .from = follower->generation,
                              .until = LASTING};
    if (!task_ok(follower->task) || !ARRAY_PUSH(follower->task, &history->absences, absence) ||
        !ARRAY_PUSH(follower->task, &follower->before, (struct spot){bounds, absence.reaction}))
        return;
    object->absence = history->absences.count;
    history->reactions.items[absence.reaction].disturbs_original =
        object->is_original && form_stays(object->track.form);
    if (!object->is_original && !object->longest_absence &&
        follower->generation - object->track.from < SHORTEST_LIFE)
        object->is_dropped = true;
    else if (motion_moves(object->track.form->motion))
        note_sparks_at_ship(follower, &object->track, absence.reaction);
}

/* Returns whether it is still to be watched. */
static bool check_object(struct follower *follower, size_t index) {
    struct followed_object *object = object_at(follower, index);
    int64_t generation = follower->generation;
    struct moved_cells cells = track_cells(&object->track, generation);
    /* Each row is looked up for its cells, for its rim, and to be set aside. The rim has two rows more. */
    int steps = 64 - __builtin_clzll(follower->replay.cells.count | 1);
    follower->recognizer->meter->spent += (double)(3 * cells.cells->count + 2) * steps * SEARCH_STEP_COST;
    if (object->is_dropped)
        return false;
    if (track_is_intact(&object->track, generation, &follower->replay.cells)) {
        cells_erase(&follower->loose, cells);
        if (object->absence) {
            struct absence *absence = &follower->history->absences.items[object->absence - 1];
            absence->until = generation;
            object->longest_absence = max64(object->longest_absence, generation - absence->from);
            object->absence = 0;
        }
        return true;
    }
    if (!object->absence)
        begin_absence(follower, index);
    if (!task_ok(follower->task) || object->is_dropped)
        return false;
    int64_t absent_for = generation - follower->history->absences.items[object->absence - 1].from;
    return (object->is_original || absent_for < LONGEST_ABSENCE) &&
           ARRAY_PUSH(follower->task, &follower->absent, index);
}

static void check_objects(struct follower *follower) {
    size_t kept = 0;
    follower->absent.count = 0;
    for (size_t i = 0; i < follower->watched.count; i++)
        if (check_object(follower, follower->watched.items[i]))
            follower->watched.items[kept++] = follower->watched.items[i];
    follower->watched.count = kept;
    cells_drop_empty(&follower->loose);
}

/* Whether it is a part of an absent object that lies where it should, such as an idle eater of a busy Snark.
 */
static bool is_remnant(const struct follower *follower, const struct track *track) {
    int64_t generation = follower->generation;
    struct rect bounds = track_bounds(track, generation);
    for (size_t i = 0; i < follower->absent.count; i++) {
        const struct track *absent = &object_at(follower, follower->absent.items[i])->track;
        if (!rect_holds(track_bounds(absent, generation), bounds))
            continue;
        struct moved_cells whole = track_cells(absent, generation);
        struct moved_cells part = track_cells(track, generation);
        part.dx -= whole.dx;
        part.dy -= whole.dy;
        if (cells_have_all(whole.cells, part))
            return true;
    }
    return false;
}

static bool add_object(struct follower *follower, struct followed_object object) {
    size_t index = follower->history->objects.count;
    if (!ARRAY_PUSH(follower->task, &follower->history->objects, object))
        return false;
    return !object.track.form->motion.period || ARRAY_PUSH(follower->task, &follower->watched, index);
}

static bool add_made_object(struct follower *follower, struct track track) {
    size_t cause = find_cause(follower, track_bounds(&track, track.from));
    return add_object(follower, (struct followed_object){.track = track, .reaction = cause});
}

/* False if the cluster is not made of intact objects. */
static bool add_new_objects(struct follower *follower, const struct cells *cluster) {
    struct recognizer *recognizer = follower->recognizer;
    struct tracks *found = &follower->found;
    found->count = 0;
    if (cells_population(cluster) > LARGEST_COMMON_OBJECT && !recognizer_has_seen(recognizer, cluster))
        return false;
    size_t earlier = found->count;
    if (!recognize_tracks(recognizer, cluster, follower->generation, LONGEST_NEW_PERIOD, found) ||
        found->count == earlier)
        return false;
    for (size_t i = 0; i < found->count; i++)
        if (!track_is_intact(&found->items[i], follower->generation, &follower->replay.cells))
            return false;
    for (size_t i = 0; i < found->count; i++)
        if (!is_remnant(follower, &found->items[i]))
            add_made_object(follower, found->items[i]);
    return true;
}

/* For a piece of the cluster that was last added to `now`. */
static bool note_if_signal(void *context, const struct cells *piece) {
    struct follower *follower = context;
    struct sighting sighting = {.reaction = follower->now.items[follower->now.count - 1].reaction};
    sighting.extent = follower->history->reactions.items[sighting.reaction].extent;
    if (!signal_table_find(&follower->signals, piece, follower->generation, &sighting.track))
        return true;
    return ARRAY_PUSH(follower->task, &follower->history->sightings, sighting);
}

static bool follow_cluster(void *context, const struct cells *cluster) {
    struct follower *follower = context;
    struct history *history = follower->history;
    if (add_new_objects(follower, cluster))
        return task_ok(follower->task);
    follower->has_unknown_cluster = true;
    struct spot spot = {.bounds = cells_bounds(cluster)};
    spot.reaction = find_cause(follower, spot.bounds);
    if (!task_ok(follower->task) || !ARRAY_PUSH(follower->task, &follower->now, spot))
        return false;
    struct reaction *reaction = &history->reactions.items[spot.reaction];
    reaction->extent = rect_union(reaction->extent, spot.bounds);
    reaction->last = follower->generation;
    if (!follower->signals.shapes.count || !reaction->disturbs_original ||
        history->sightings.count >= MOST_SIGHTINGS)
        return true;
    return clusters_visit(follower->task, cluster, 1, note_if_signal, follower);
}

/* The later objects that lie within a new one are only its parts. */
static void drop_parts_of(struct follower *follower, const struct track *whole) {
    int64_t generation = follower->generation;
    struct moved_cells cells = track_cells(whole, generation);
    for (size_t i = 0; i < follower->watched.count; i++) {
        struct followed_object *object = object_at(follower, follower->watched.items[i]);
        struct moved_cells part = track_cells(&object->track, generation);
        part.dx -= cells.dx;
        part.dy -= cells.dy;
        if (!object->is_original && !object->absence && cells_have_all(cells.cells, part))
            object->is_dropped = true;
    }
}

/* What a reaction has built may be of several clusters, as a gun or a Cordership is. So once the pattern has
 * settled, all its cells are divided as the first were. */
static bool add_built_objects(struct follower *follower) {
    int64_t generation = follower->generation;
    struct tracks all = {0};
    bool ok = divide_into_objects(follower->recognizer, &follower->replay.cells, generation, &all);
    for (size_t i = 0; ok && i < all.count; i++) {
        const struct track *track = &all.items[i];
        bool is_large = cells_population(track_cells(track, generation).cells) > LARGEST_COMMON_OBJECT;
        if (!track->form->motion.period || !is_large ||
            !cells_have_any(&follower->loose, track_cells(track, generation)) || is_remnant(follower, track))
            continue;
        drop_parts_of(follower, track);
        ok = add_made_object(follower, *track);
    }
    memory_free(all.items);
    return ok;
}

static void mark_recurring(struct follower *follower, const struct course *course,
                           const struct classification *classification) {
    struct motion motion = classification->motion;
    bool is_two_ended = classification->two_ended;
    int64_t laps = (follower->generation - course->first) / motion.period;
    for (size_t i = 0; i < follower->history->objects.count && object_at(follower, i)->is_original; i++) {
        struct track carried = object_at(follower, i)->track;
        /* A puffer's far end may be a machine that stays. */
        bool recurs_in_place =
            is_two_ended && track_is_intact(&carried, course->first, &follower->replay.cells);
        carried.x += laps * motion.dx;
        carried.y += laps * motion.dy;
        object_at(follower, i)->recurs =
            recurs_in_place || track_is_intact(&carried, course->first, &follower->replay.cells);
    }
}

static bool follow_generation(struct follower *follower) {
    struct task *task = follower->task;
    struct replay *replay = &follower->replay;
    size_t edit = replay->edits_made;
    if (!replay_seek(replay, follower->generation) || !cells_copy(task, &replay->cells, &follower->loose))
        return false;
    struct spots old = follower->before;
    follower->before = follower->now;
    follower->now = old;
    follower->now.count = 0;

    check_objects(follower);
    for (; edit < replay->edits_made; edit++)
        if (!replay->course->edits[edit].adds)
            add_made_object(follower, replay->course->edits[edit].track);
    int64_t range = follower->recognizer->world.rule->range;
    follower->recognizer->meter->spent +=
        SPAN_COST * (double)replay->cells.count + universe_scan_cost(replay->universe) +
        LOOSE_CELL_COST * (double)(range * cells_population(&follower->loose));
    follower->has_unknown_cluster = false;
    if (!task_ok(task) ||
        !clusters_visit(task, &follower->loose, NARROW_GAP * range, follow_cluster, follower))
        return false;
    note_sparks_at_reactions(follower);
    return task_ok(task);
}

/* Adds the present generation to the lulls. One that is too short to count gives way to the next. */
static bool note_lull(struct history *history, struct task *task, int64_t generation) {
    if (history->lulls.count) {
        struct interval *last = &history->lulls.items[history->lulls.count - 1];
        if (last->until == generation) {
            last->until++;
            return true;
        }
        if (last->until - last->from < SHORTEST_LIFE && history->lulls.count > 1)
            history->lulls.count--;
    }
    return ARRAY_PUSH(task, &history->lulls, (struct interval){generation, generation + 1});
}

static bool add_originals(struct follower *follower, const struct tracks *originals) {
    for (size_t i = 0; i < originals->count && task_ok(follower->task); i++) {
        struct followed_object object = {.track = originals->items[i], .is_original = true};
        if (!object.track.form->motion.period) {
            struct rect bounds = track_bounds(&object.track, follower->generation);
            object.reaction = begin_reaction(follower, bounds);
            (void)ARRAY_PUSH(follower->task, &follower->now, (struct spot){bounds, object.reaction});
        }
        if (object.track.form->kind == FORM_OSCILLATOR)
            (void)ARRAY_PUSH(follower->task, &follower->oscillators, i);
        add_object(follower, object);
    }
    return task_ok(follower->task);
}

/* The last generation of the story that is whole periods after the first; -1 if nothing repeats. */
static int64_t generation_of_return(const struct course *course, const struct story *story) {
    const struct classification *classification = story->classification;
    int64_t period = classification->motion.period;
    bool repeats = kind_is_periodic(classification->kind) ||
                   (classification->kind == KIND_SETTLES && period > LONGEST_ASH_PERIOD);
    return repeats ? course->first + ((story->settled - course->first) / period + 1) * period : -1;
}

bool history_record(struct recognizer *recognizer, const struct course *course,
                    const struct tracks *originals, const struct story *story, struct history *history) {
    struct task *task = recognizer->task;
    enum kind kind = story->classification->kind;
    struct follower follower = {.task = task,
                                .recognizer = recognizer,
                                .history = history,
                                .replay = {.task = task, .course = course},
                                .generation = course->first};
    bool may_deliver = catalog_suits(course->world.rule) && grid_is_infinite(&course->world.grid) &&
                       !kind_is_periodic(kind) && !course->edit_count && originals->count > 1;
    bool ok = add_originals(&follower, originals) &&
              (!may_deliver || signal_table_fill(task, recognizer->arena, &follower.signals));
    int64_t returns = generation_of_return(course, story);
    while (ok && follower.generation < story->end && !meter_spent(recognizer->meter)) {
        follower.generation++;
        ok = follow_generation(&follower);
        if (ok && follower.generation == story->settled && follower.has_unknown_cluster &&
            kind != KIND_UNKNOWN)
            ok = add_built_objects(&follower);
        if (ok && !follower.has_unknown_cluster)
            ok = note_lull(history, task, follower.generation);
        if (ok && follower.generation == returns)
            mark_recurring(&follower, course, story->classification);
    }
    history->end = follower.generation;
    replay_free(&follower.replay);
    cells_free(&follower.loose);
    memory_free(follower.signals.shapes.items);
    memory_free(follower.watched.items);
    memory_free(follower.absent.items);
    memory_free(follower.oscillators.items);
    memory_free(follower.before.items);
    memory_free(follower.now.items);
    memory_free(follower.found.items);
    return ok;
}

void history_free(struct history *history) {
    memory_free(history->objects.items);
    memory_free(history->absences.items);
    memory_free(history->reactions.items);
    memory_free(history->sightings.items);
    memory_free(history->lulls.items);
    *history = (struct history){0};
}
