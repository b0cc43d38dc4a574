/* What each object was for, once its whole history is known. */
#include "analysis/objects/history.h"

/* Active objects of more cells in all are a soup or the midst of a machine, and nothing that is put into a
 * reaction. */
enum { LARGEST_ACTIVE_INPUT = 64 };

struct judge {
    struct task *task;
    const struct history *history;
    const struct classification *classification;
    bool knows_end;          /* the pattern's kind is known, and it was followed to there */
    int64_t active_cells;    /* of the given objects that do not repeat and have no name */
    bool keeps_ships;        /* it is a machine that repeats, and no ship leaves it */
    bool is_built;           /* it is a gun or a puffer that is yet to be made of what is given */
    bool *uses_something_up; /* for each reaction */
    bool *takes_output;      /* likewise, of the objects that have their roles so far */
};

static int64_t end_of(const struct history *history, const struct story *story,
                      const struct followed_object *object) {
    if (!object->track.form->motion.period) {
        if (!object->is_original || object->recurs)
            return LASTING;
        int64_t last = history->reactions.items[history_reaction(history, object->reaction)].last;
        return last < history->end ? last + 1 : LASTING;
    }
    if (!object->absence)
        return LASTING;
    /* A catalyst that works all the time may just be busy at the end of the run. */
    int64_t absent_from = history->absences.items[object->absence - 1].from;
    bool is_busy = !story->comes_to_rest && history->end - absent_from < object->longest_absence;
    return is_busy ? LASTING : absent_from;
}

/* Whether three quarters of an object were given, as part of an active one. That is then a machine which has
 * come to rest, such as a wire that its signal has left. Common ash is smaller, and may lie on given cells by
 * chance. */
static bool is_machine_at_rest(const struct judge *judge, const struct track *track) {
    enum { LARGEST_COMMON_ASH = 12 };
    const struct history *history = judge->history;
    int64_t population = cells_population(track_cells(track, track->from).cells);
    if (population <= LARGEST_COMMON_ASH)
        return false;
    struct cells fresh = {0};
    bool ok = cells_add_moved(judge->task, &fresh, track_cells(track, track->from)) &&
              cells_normalize(judge->task, &fresh);
    for (size_t i = 0; ok && i < history->objects.count && history->objects.items[i].is_original; i++) {
        const struct track *given = &history->objects.items[i].track;
        if (!given->form->motion.period)
            cells_erase(&fresh, track_cells(given, given->from));
    }
    bool was_given = ok && 4 * cells_population(&fresh) <= population;
    cells_free(&fresh);
    return was_given;
}

/* The whole periods in which a ship has come that far from a box's edge, along one axis. */
static int64_t periods_since(int64_t low, int64_t high, int64_t box_low, int64_t box_high, int64_t shift) {
    if (shift == 0)
        return 0;
    int64_t distance = shift > 0 ? low - box_high : box_low - high;
    return max64(ceil_div(distance + 1, abs64(shift)), 0);
}

/* Whether its way leads out of one of the library's guns. */
static bool comes_from_gun(const struct history *history, const struct track *ship) {
    struct motion motion = ship->form->motion;
    struct rect first = track_bounds(ship, ship->from);
    for (size_t i = 0; i < history->objects.count && history->objects.items[i].is_original; i++) {
        const struct track *gun = &history->objects.items[i].track;
        if (gun->form->kind != FORM_GUN)
            continue;
        struct rect box = track_box(gun, gun->from);
        int64_t periods = max64(periods_since(first.left, first.right, box.left, box.right, motion.dx),
                                periods_since(first.top, first.bottom, box.top, box.bottom, motion.dy));
        bool begins_there = rect_meets(box, rect_move(first, -periods * motion.dx, -periods * motion.dy));
        if (begins_there && !rect_holds(box, track_bounds(ship, ship->until)))
            return true;
    }
    return false;
}

static enum object_role role_of_made_ship(const struct judge *judge, const struct followed_object *ship) {
    if (!judge->keeps_ships)
        return ship->track.until == LASTING ? ROLE_OUTPUT : ROLE_NONE;
    /* Where no ship leaves, the outputs are a gun's ships, also after they have been reflected. */
    if (judge->takes_output[history_reaction(judge->history, ship->reaction)])
        return ROLE_OUTPUT;
    struct track followed = ship->track;
    followed.until = min64(followed.until, judge->history->end);
    return comes_from_gun(judge->history, &followed) ? ROLE_OUTPUT : ROLE_NONE;
}

static enum object_role role_of_made(const struct judge *judge, const struct followed_object *object) {
    const struct form *form = object->track.form;
    bool lasts = object->track.until == LASTING;
    if (motion_moves(form->motion))
        return role_of_made_ship(judge, object);
    /* What stays in a gun that works from the start is a part of it, which was not told apart at first. */
    const struct classification *classification = judge->classification;
    bool is_working_gun =
        classification->kind == KIND_GUN && classification->grows_from <= classification->first_generation;
    if (is_working_gun || kind_recurs(classification->kind) || is_machine_at_rest(judge, &object->track))
        return ROLE_NONE;
    bool is_delivered = !form->motion.period;
    return is_delivered || (lasts && judge->knows_end) ? ROLE_OUTPUT : ROLE_NONE;
}

/* A spark that dies by itself is no input. Conduits come with one, to mark the place of their output. */
static enum object_role role_of_active(const struct judge *judge, const struct followed_object *object) {
    const struct form *form = object->track.form;
    const struct history *history = judge->history;
    if (object->recurs || kind_is_periodic(judge->classification->kind))
        return ROLE_NONE;
    if (form->title)
        return judge->knows_end ||
                       history->reactions.items[history_reaction(history, object->reaction)].disturbs_original
                   ? ROLE_INPUT
                   : ROLE_NONE;
    bool is_spark = object->track.until - object->track.from < SHORTEST_LIFE;
    bool is_small = judge->active_cells <= LARGEST_ACTIVE_INPUT;
    return judge->knows_end && is_small && !is_spark ? ROLE_INPUT : ROLE_NONE;
}

/* A ship that only brushes past a spark has done nothing. */
static bool helps_to_use_up(const struct judge *judge, const struct followed_object *ship) {
    const struct history *history = judge->history;
    for (size_t i = 0; i < history->absences.count; i++) {
        const struct absence *absence = &history->absences.items[i];
        if (&history->objects.items[absence->object] == ship &&
            judge->uses_something_up[history_reaction(history, absence->reaction)])
            return true;
    }
    return false;
}

/* What travels with a puffer from its start. */
static bool is_escort(const struct judge *judge, const struct followed_object *object, bool keeps_up) {
    const struct classification *classification = judge->classification;
    if (!keeps_up || !motion_moves(classification->motion) || !kind_is_periodic(classification->kind))
        return false;
    if (!judge->is_built)
        return true;
    return object->is_original && (object->track.until == LASTING || object->recurs);
}

static enum object_role role_of(const struct judge *judge, const struct followed_object *object) {
    const struct form *form = object->track.form;
    struct motion whole = judge->classification->motion;
    bool keeps_up = form->motion.period && whole.period && motion_same_velocity(form->motion, whole);
    /* A puffer's far end may be a machine that stays. */
    keeps_up |= judge->classification->two_ended && object->is_original && form_stays(form);
    if (is_escort(judge, object, keeps_up) || judge->classification->kind == KIND_SPACESHIP)
        return ROLE_NONE;
    if (object->is_original && !form->motion.period)
        return role_of_active(judge, object);
    /* What leaves a gun, or is left behind and is yet there again, was made by an earlier period. */
    bool is_leaving = kind_grows(judge->classification->kind) && motion_moves(form->motion) &&
                      object->track.until == LASTING;
    if (!object->is_original || is_leaving || (object->recurs && !keeps_up))
        return role_of_made(judge, object);
    if (object->track.until != LASTING)
        return object->recurs ? ROLE_NONE : ROLE_INPUT;
    if (!object->longest_absence)
        return ROLE_NONE;
    return form_stays(form) || helps_to_use_up(judge, object) ? ROLE_CATALYST : ROLE_NONE;
}

/* The reaction in which an object that does not last came to its end. */
static size_t last_reaction(const struct history *history, const struct followed_object *object) {
    return history_reaction(history, history->absences.items[object->absence - 1].reaction);
}

static void find_ends(struct judge *judge, struct history *history, const struct story *story) {
    for (size_t i = 0; i < history->objects.count; i++) {
        struct followed_object *object = &history->objects.items[i];
        object->track.until = end_of(history, story, object);
        const struct form *form = object->track.form;
        if (object->is_original && !form->motion.period && !form->title && !object->recurs)
            judge->active_cells += cells_population(&form->phases[0].cells);
        if (object->absence && object->track.until != LASTING)
            judge->uses_something_up[last_reaction(history, object)] = true;
    }
}

static void judge_in_order(struct judge *judge, struct history *history) {
    for (size_t i = 0; i < history->objects.count; i++) {
        struct followed_object *object = &history->objects.items[i];
        object->role = role_of(judge, object);
        if (object->role == ROLE_OUTPUT && object->absence)
            judge->takes_output[last_reaction(history, object)] = true;
    }
}

void history_give_roles(struct task *task, struct history *history, const struct story *story) {
    const struct classification *classification = story->classification;
    struct judge judge = {.task = task,
                          .history = history,
                          .classification = classification,
                          .knows_end =
                              classification->kind != KIND_UNKNOWN && history->end >= story->settled};
    judge.is_built =
        kind_grows(classification->kind) && classification->grows_from > classification->first_generation;
    judge.uses_something_up = memory_alloc(task, history->reactions.count, sizeof *judge.uses_something_up);
    judge.takes_output = memory_alloc(task, history->reactions.count, sizeof *judge.takes_output);
    bool stays = classification->kind == KIND_OSCILLATOR || classification->kind == KIND_SETTLES;
    judge.keeps_ships = stays && !motion_moves(classification->motion) &&
                        classification->motion.period > SHORTEST_LIFE &&
                        !classification->escaping_ships.count;
    if (judge.uses_something_up && judge.takes_output) {
        find_ends(&judge, history, story);
        judge_in_order(&judge, history);
    }
    memory_free(judge.takes_output);
    memory_free(judge.uses_something_up);
}
