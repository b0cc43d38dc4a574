/* What each object was for, once its whole history is known. */
#include "analysis/objects/history.h"

/* Active objects of more cells in all are a soup or the midst of a machine, and nothing that is put into a
 * reaction. */
enum { LARGEST_ACTIVE_INPUT = 64 };

struct judge {
    struct task *task;
    const struct history *history;
    const struct classification *classification;
    bool knows_end;       /* the pattern's kind is known, and it was followed to there */
    int64_t active_cells; /* of the given objects that do not repeat and have no name */
    bool keeps_ships;     /* it is a machine that repeats, and no ship leaves it */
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

static enum object_role role_of_made(const struct judge *judge, const struct followed_object *object) {
    const struct form *form = object->track.form;
    bool lasts = object->track.until == LASTING;
    if (motion_moves(form->motion))
        return lasts || judge->keeps_ships ? ROLE_OUTPUT : ROLE_NONE;
    /* What stays in a gun that works from the start is a part of it, which was not told apart at first. */
    const struct classification *classification = judge->classification;
    bool is_working_gun =
        classification->kind == KIND_GUN && classification->grows_from <= classification->first_generation;
    if (is_working_gun || is_machine_at_rest(judge, &object->track))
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

static enum object_role role_of(const struct judge *judge, const struct followed_object *object) {
    const struct form *form = object->track.form;
    struct motion whole = judge->classification->motion;
    bool keeps_up = form->motion.period && whole.period && motion_same_velocity(form->motion, whole);
    /* A puffer's far end may be a machine that stays. */
    keeps_up |= judge->classification->two_ended && object->is_original && form_stays(form);
    bool is_escort = keeps_up && motion_moves(whole) && kind_is_periodic(judge->classification->kind);
    if (is_escort || judge->classification->kind == KIND_SPACESHIP)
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
    return object->longest_absence ? ROLE_CATALYST : ROLE_NONE;
}

void history_give_roles(struct task *task, struct history *history, const struct story *story) {
    const struct classification *classification = story->classification;
    struct judge judge = {.task = task,
                          .history = history,
                          .classification = classification,
                          .knows_end =
                              classification->kind != KIND_UNKNOWN && history->end >= story->settled};
    bool stays = classification->kind == KIND_OSCILLATOR || classification->kind == KIND_SETTLES;
    judge.keeps_ships =
        stays && !motion_moves(classification->motion) && classification->motion.period > SHORTEST_LIFE;
    for (size_t i = 0; i < history->objects.count; i++) {
        struct followed_object *object = &history->objects.items[i];
        object->track.until = end_of(history, story, object);
        const struct form *form = object->track.form;
        if (object->is_original && !form->motion.period && !form->title && !object->recurs)
            judge.active_cells += cells_population(&form->phases[0].cells);
        bool has_left = motion_moves(object->track.form->motion) && object->track.until == LASTING &&
                        object->track.from <= story->settled;
        if (has_left && classification->kind == KIND_SETTLES)
            judge.keeps_ships = false;
    }
    for (size_t i = 0; i < history->objects.count; i++)
        history->objects.items[i].role = role_of(&judge, &history->objects.items[i]);
}
