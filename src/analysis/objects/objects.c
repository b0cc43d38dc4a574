/* The first cells are divided into objects (division.c), which are followed through the story (following.c)
 * and given their roles (roles.c). If a conduit turns out to deliver a signal (delivery.c), they are followed
 * once more without it. The history then becomes the list (events.c). */
#include "analysis/objects/objects.h"

#include "analysis/objects/division.h"
#include "analysis/objects/history.h"
#include "analysis/periods/live_cells.h"

/* In the classifier's units: a second or a few. It takes the acorn to its end, with room to spare. */
#define FOLLOWING_WORK 1.5e9
/* A glance takes a Herschel through a dozen conduits. It divides no more cells than a few thousand gliders
 * have. */
#define GLANCING_WORK 3e8
enum { MOST_CELLS_IN_GLANCE = 20000 };
/* The story of a pattern of unknown kind. In the first number of generations a glider gets through a large
 * circuit. */
enum { UNKNOWN_STORY = 2000 };
/* A ship that is still flying after it could have crossed the pattern has left for good. The wait has a
 * limit. */
enum { LONGEST_CROSSING = 4000 };
/* Splitting cells into clusters costs too much under a wider rule. */
enum { WIDEST_RANGE = 8 };

const char *role_name(enum object_role role) {
    static const char *const NAMES[OBJECT_ROLES] = {
        [ROLE_INPUT] = "input", [ROLE_OUTPUT] = "output", [ROLE_CATALYST] = "catalyst"};
    return NAMES[role];
}

void objects_drop_marks(const struct rule *rule, struct cells *cells) {
    for (size_t i = 0; rule->states > 2 && i < cells->count; i++) {
        enum state_use use = rule_state_use(rule, cells->items[i].state);
        if (use == STATE_MARK || use == STATE_ERASABLE_MARK)
            cells->items[i].mask = 0;
    }
    cells_drop_empty(cells);
}

/* A sum of generations that stays within their limit. */
static int64_t after(int64_t generation, int64_t more) {
    return generation + min64(more, NUMBER_LIMIT - generation);
}

static struct story story_of(const struct course *course, const struct classification *classification,
                             int64_t last) {
    enum kind kind = classification->kind;
    int64_t period = classification->motion.period;
    struct story story = {.classification = classification, .settled = course->first};
    if (kind_ends(kind))
        story.settled = max64(classification->settles_at, course->first);
    else if (kind_grows(kind))
        story.settled = max64(classification->grows_from, course->first);

    story.comes_to_rest = kind_ends(kind) && period <= LONGEST_ASH_PERIOD;
    /* The last ship of a reaction is told from its debris only once it is clear. */
    int64_t tail = kind_ends(kind) ? max64(period, SHORTEST_LIFE) : period;
    story.last = max64(after(story.settled, kind == KIND_UNKNOWN ? UNKNOWN_STORY : tail), last);

    struct rect bounds =
        rect_union(cells_bounds(&course->cells), kind == KIND_GUN ? classification->core : (struct rect){0});
    int64_t side =
        min64(max64(rect_width(bounds), rect_height(bounds)), LONGEST_CROSSING / GLIDER_GENERATIONS_PER_CELL);
    story.end =
        after(story.last, SHORTEST_LIFE + (story.comes_to_rest ? 0 : GLIDER_GENERATIONS_PER_CELL * side));
    return story;
}

/* Once a pattern has come to rest, it stays so. */
static void prolong_last_lull(struct history *history, const struct story *story) {
    if (!history->lulls.count || !story->comes_to_rest || history->end < story->settled)
        return;
    struct interval *last = &history->lulls.items[history->lulls.count - 1];
    if (last->until > history->end)
        last->until = LASTING;
}

/* Whether the objects are put together from ships, still lifes and oscillators, as in a synthesis or a
 * circuit. */
static bool is_worth_a_glance(const struct tracks *originals, enum kind kind) {
    /* The smallest conduit has a block for its Herschel. A soup has far fewer cells that repeat. */
    enum { MOST_CELLS_PER_PERIODIC = 4 };
    int64_t all = 0;
    int64_t periodic = 0;
    int64_t in_ships = 0;
    for (size_t i = 0; i < originals->count; i++) {
        const struct track *track = &originals->items[i];
        int64_t population = cells_population(track_cells(track, track->from).cells);
        all += population;
        periodic += track->form->motion.period ? population : 0;
        in_ships += motion_moves(track->form->motion) ? population : 0;
    }
    return kind == KIND_UNKNOWN ? 2 * in_ships > all : MOST_CELLS_PER_PERIODIC * periodic > all;
}

static bool follow(struct recognizer *recognizer, const struct tracks *originals, const struct story *story,
                   struct object_list *list) {
    struct task *task = recognizer->task;
    struct course *course = &list->course;
    struct edits edits = {0};
    struct history history = {0};
    bool ok = history_record(recognizer, course, originals, story, &history);
    /* A machine whose period leaves room for a signal's life has signals of its own, and is not wrecked by
     * them. */
    if (ok && story->classification->motion.period <= SHORTEST_LIFE)
        ok = history_find_deliveries(task, &history, course, recognizer->arena, &edits);
    if (ok && edits.count) {
        course->edits = arena_copy(task, recognizer->arena, edits.items, edits.count * sizeof(struct edit));
        course->edit_count = edits.count;
        recognizer->meter->spent = 0;
        history_free(&history);
        ok = course->edits && history_record(recognizer, course, originals, story, &history);
    }
    if (ok) {
        list->last = min64(story->last, history.end);
        list->is_cut_short = list->last < story->last;
        history_give_roles(task, &history, story);
        prolong_last_lull(&history, story);
        ok = history_make_list(task, &history, recognizer->arena, list);
    }
    history_free(&history);
    memory_free(edits.items);
    return ok;
}

static void release_rule(void *rule) {
    rule_destroy(rule);
}

/* In a History rule and its like, the course is that of the live cells. */
static bool take_course(struct universe *universe, struct arena *arena, struct course *course) {
    struct task *task = universe_task(universe);
    struct live_copy copy;
    struct cells cells = {0};
    bool has_copy = live_copy_make(universe, &copy);
    struct universe *plain = has_copy ? copy.universe : universe;
    course->world = *universe_world(plain);
    if (task_ok(task) && universe_cells(plain, RECT_EVERYTHING, &cells))
        course->cells = cells_keep(task, arena, &cells);
    if (has_copy) {
        universe_destroy(copy.universe);
        course->world.rule = arena_adopt(task, arena, copy.rule, release_rule);
    } else {
        live_copy_free(&copy);
    }
    cells_free(&cells);
    return task_ok(task);
}

static const char *why_no_objects(struct universe *universe) {
    const struct rule *rule = universe_world(universe)->rule;
    if (!rule_is_quiet(rule) || rule->alternates)
        return "the rule fills empty space";
    if (rule->range > WIDEST_RANGE)
        return "the rule's range is past the limit of 8";
    if (universe_population(universe) > MOST_CELLS_IN_OBJECTS)
        return "the pattern is past the limit of 100,000 cells";
    struct rect near_origin = rect_grow((struct rect){0}, NUMBER_LIMIT / 4);
    return rect_holds(near_origin, universe_bounds(universe))
               ? NULL
               : "the pattern lies past 2^60 cells from the origin";
}

static const struct object_list *list_objects(struct universe *universe,
                                              const struct classification *classification, int64_t last,
                                              bool is_glance, struct arena *arena) {
    struct task *task = universe_task(universe);
    struct object_list *list = arena_alloc(task, arena, 1, sizeof *list);
    if (!list)
        return NULL;
    struct course *course = &list->course;
    course->first = universe_generation(universe);
    list->last = course->first;
    list->why_none = why_no_objects(universe);
    if (is_glance && universe_population(universe) > MOST_CELLS_IN_GLANCE)
        list->why_none = "the pattern is too large for a glance";
    if (list->why_none)
        return list;
    if (!take_course(universe, arena, course))
        return NULL;
    struct story story = story_of(course, classification, last);
    if (is_glance)
        story.end = after(story.last, SHORTEST_LIFE);
    struct work_meter meter = {.limit = is_glance ? GLANCING_WORK : FOLLOWING_WORK};
    struct recognizer recognizer;
    struct tracks originals = {0};
    bool ok = recognizer_init(task, course->world.rule, arena, &meter, &recognizer) &&
              divide_into_objects(&recognizer, &course->cells, course->first, &originals);
    if (ok && is_glance && !is_worth_a_glance(&originals, classification->kind))
        list->why_none = "the pattern is not put together from objects";
    else if (ok)
        ok = follow(&recognizer, &originals, &story, list);
    memory_free(originals.items);
    recognizer_free(&recognizer);
    return ok ? list : NULL;
}

const struct object_list *objects_find(struct universe *universe, const struct classification *classification,
                                       int64_t last, struct arena *arena) {
    return list_objects(universe, classification, last, false, arena);
}

const struct object_list *objects_glance(struct universe *universe,
                                         const struct classification *classification, int64_t last,
                                         struct arena *arena) {
    return list_objects(universe, classification, last, true, arena);
}
