/* Turns a history into a list. Its objects are numbered, and its absences become events. An object may be
 * touched several times in one reaction, which is told as one meeting and one return. */
#include "analysis/objects/history.h"

#include "analysis/objects/division.h"

/* An object that is disturbed again within so many generations was not yet done. */
enum { SHORTEST_REST = 16 };

/* One object's share in an event. */
struct mention {
    int64_t generation;
    enum event_kind kind;
    size_t reaction, object;
};

struct lister {
    struct task *task;
    const struct history *history;
    struct arena *arena;
    struct object_list *list;
    size_t *places; /* of each followed object in the list; SIZE_MAX if it is not there */
    ARRAY_OF(struct mention) mentions;
};

/* It begins with a track, so that track_compare() can sort it. */
struct listed_object {
    struct track track;
    size_t index;
};

static bool list_objects(struct lister *lister) {
    const struct history *history = lister->history;
    struct listed_object *listed = memory_alloc(lister->task, history->objects.count, sizeof *listed);
    size_t count = 0;
    for (size_t i = 0; listed && i < history->objects.count; i++) {
        const struct followed_object *object = &history->objects.items[i];
        lister->places[i] = SIZE_MAX;
        if (!object->is_dropped && object->track.from <= lister->list->last)
            listed[count++] = (struct listed_object){object->track, i};
    }
    memory_sort(listed, count, sizeof *listed, track_compare);
    struct object *objects = arena_alloc(lister->task, lister->arena, count, sizeof *objects);
    for (size_t i = 0; objects && i < count; i++) {
        lister->places[listed[i].index] = i;
        objects[i] =
            (struct object){.track = listed[i].track, .role = history->objects.items[listed[i].index].role};
    }
    lister->list->objects = objects;
    lister->list->count = count;
    memory_free(listed);
    return task_ok(lister->task);
}

static void mention(struct lister *lister, int64_t generation, enum event_kind kind, size_t reaction,
                    size_t object) {
    struct mention fresh = {generation, kind, history_reaction(lister->history, reaction),
                            lister->places[object]};
    if (generation <= lister->list->last && fresh.object != SIZE_MAX)
        (void)ARRAY_PUSH(lister->task, &lister->mentions, fresh);
}

/* `open` has, for each object, its latest absence with all that followed it closely. */
static void mention_absences(struct lister *lister, struct absence *open) {
    const struct history *history = lister->history;
    for (size_t i = 0; i < history->absences.count; i++) {
        const struct absence *absence = &history->absences.items[i];
        struct absence *earlier = &open[absence->object];
        bool goes_on =
            earlier->until && absence->from - earlier->until < SHORTEST_REST &&
            history_reaction(history, earlier->reaction) == history_reaction(history, absence->reaction);
        if (earlier->until && !goes_on)
            mention(lister, earlier->until, EVENT_RESTORED, earlier->reaction, earlier->object);
        if (!goes_on)
            mention(lister, absence->from, EVENT_MEETS, absence->reaction, absence->object);
        *earlier = *absence;
    }
    for (size_t i = 0; i < history->objects.count; i++) {
        const struct followed_object *object = &history->objects.items[i];
        if (open[i].until)
            mention(lister, open[i].until, EVENT_RESTORED, open[i].reaction, i);
        if (!object->is_original)
            mention(lister, object->track.from, EVENT_APPEARS, object->reaction, i);
    }
}

static int compare_mentions(const void *first, const void *second) {
    const struct mention *a = first;
    const struct mention *b = second;
    const int64_t keys[][2] = {{a->generation, b->generation},
                               {a->kind, b->kind},
                               {(int64_t)a->reaction, (int64_t)b->reaction},
                               {(int64_t)a->object, (int64_t)b->object}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare64(keys[i][0], keys[i][1]);
    return 0;
}

static bool same_event(const struct mention *a, const struct mention *b) {
    return a->generation == b->generation && a->kind == b->kind && a->reaction == b->reaction;
}

static int compare_indices(const void *first, const void *second) {
    return compare64((int64_t) * (const size_t *)first, (int64_t) * (const size_t *)second);
}

/* A reaction that is under way meets an object in the name of its `founders` entry: one more than the place
 * of the first object in it, or 0. */
static void gather_events(struct lister *lister, size_t *founders) {
    const struct mention *mentions = lister->mentions.items;
    size_t total = lister->mentions.count;
    struct event *events = arena_alloc(lister->task, lister->arena, total, sizeof *events);
    size_t *objects = arena_alloc(lister->task, lister->arena, 2 * total, sizeof *objects);
    lister->list->events = events;
    for (size_t first = 0, end = 0; events && objects && first < total; first = end) {
        struct event event = {
            .generation = mentions[first].generation, .kind = mentions[first].kind, .objects = objects};
        for (; end < total && same_event(&mentions[first], &mentions[end]); end++)
            objects[event.count++] = mentions[end].object;
        size_t *founder = &founders[mentions[first].reaction];
        if (event.kind == EVENT_MEETS && !*founder)
            *founder = objects[0] + 1;
        if (event.kind == EVENT_MEETS && event.count == 1 && *founder != objects[0] + 1)
            objects[event.count++] = *founder - 1;
        memory_sort(objects, event.count, sizeof *objects, compare_indices);
        objects += event.count;
        events[lister->list->event_count++] = event;
    }
}

static void find_active_founders(const struct lister *lister, size_t *founders) {
    const struct history *history = lister->history;
    for (size_t i = 0; i < history->objects.count && history->objects.items[i].is_original; i++) {
        const struct followed_object *object = &history->objects.items[i];
        if (object->track.form->motion.period)
            continue;
        size_t *founder = &founders[history_reaction(history, object->reaction)];
        if (!*founder || object->role == ROLE_INPUT)
            *founder = lister->places[i] + 1;
    }
}

/* Sparks that a pattern is given with die at once. They are no part of the site, unless nothing else happens.
 */
static struct rect site_of(const struct history *history, int64_t first) {
    struct rect all = {0};
    struct rect lasting = {0};
    for (size_t i = 0; i < history->reactions.count; i++) {
        const struct reaction *reaction = &history->reactions.items[i];
        all = rect_union(all, reaction->extent);
        if (reaction->last >= first + SHORTEST_LIFE)
            lasting = rect_union(lasting, history->reactions.items[history_reaction(history, i)].extent);
    }
    return rect_empty(lasting) ? all : lasting;
}

bool history_make_list(struct task *task, const struct history *history, struct arena *arena,
                       struct object_list *list) {
    struct lister lister = {.task = task, .history = history, .arena = arena, .list = list};
    lister.places = memory_alloc(task, history->objects.count, sizeof *lister.places);
    struct absence *open = memory_alloc(task, history->objects.count, sizeof *open);
    size_t *founders = memory_alloc(task, history->reactions.count, sizeof *founders);
    if (lister.places && open && founders && list_objects(&lister)) {
        mention_absences(&lister, open);
        memory_sort(lister.mentions.items, lister.mentions.count, sizeof(struct mention), compare_mentions);
        find_active_founders(&lister, founders);
        gather_events(&lister, founders);
    }
    list->site = site_of(history, list->course.first);
    list->lulls.count = history->lulls.count;
    if (list->lulls.count)
        list->lulls.items =
            arena_copy(task, arena, history->lulls.items, list->lulls.count * sizeof(struct interval));
    memory_free(lister.places);
    memory_free(lister.mentions.items);
    memory_free(open);
    memory_free(founders);
    return task_ok(task);
}
