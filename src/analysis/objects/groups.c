/* Two objects belong together if they lie close, or if they meet. Groups are joined by union-find. */
#include "analysis/objects/groups.h"

/* Objects with fewer empty rows or columns between them belong together. */
enum { LEAST_SPACE = 3 };

struct member {
    size_t leader;      /* a link toward the first object of its group */
    struct rect bounds; /* of a leader: those of its whole group */
};

static size_t leader_of(struct member *members, size_t index) {
    while (members[index].leader != index) {
        members[index].leader = members[members[index].leader].leader;
        index = members[index].leader;
    }
    return index;
}

static void join(struct member *members, size_t one, size_t other) {
    size_t a = leader_of(members, one);
    size_t b = leader_of(members, other);
    struct member *first = &members[a < b ? a : b];
    struct member *second = &members[a < b ? b : a];
    second->leader = first->leader;
    first->bounds = rect_union(first->bounds, second->bounds);
}

/* The original objects are in the order of their top edges, so each is compared only with the next few. */
static void join_neighbors(const struct object_list *list, size_t originals, struct member *members) {
    int64_t first = list->course.first;
    for (size_t i = 0; i < originals; i++) {
        struct rect near = rect_grow(track_bounds(&list->objects[i].track, first), LEAST_SPACE);
        for (size_t j = i + 1;
             j < originals && track_bounds(&list->objects[j].track, first).top < near.bottom; j++)
            if (rect_meets(near, track_bounds(&list->objects[j].track, first)))
                join(members, i, j);
    }
}

/* What flies off from one pattern of a sheet may well hit another, so only the original objects count. */
static void join_those_that_meet(const struct object_list *list, size_t originals, struct member *members) {
    for (size_t i = 0; i < list->event_count; i++) {
        const struct event *event = &list->events[i];
        for (size_t j = 1; event->kind == EVENT_MEETS && j < event->count && event->objects[j] < originals;
             j++)
            join(members, event->objects[0], event->objects[j]);
    }
}

struct placed_group {
    size_t leader;
    int64_t row, left;
};

static int compare_places(const void *first, const void *second) {
    const struct placed_group *a = first;
    const struct placed_group *b = second;
    if (a->row != b->row)
        return compare64(a->row, b->row);
    return a->left != b->left ? compare64(a->left, b->left)
                              : compare64((int64_t)a->leader, (int64_t)b->leader);
}

/* Returns how many there are. A row ends before the first group that begins below all of it. */
static size_t place_groups(const struct member *members, size_t originals, struct placed_group *placed) {
    size_t count = 0;
    int64_t row = 0;
    int64_t bottom = INT64_MIN;
    for (size_t i = 0; i < originals; i++) {
        if (members[i].leader != i)
            continue;
        row += members[i].bounds.top >= bottom;
        bottom = max64(bottom, members[i].bounds.bottom);
        placed[count++] = (struct placed_group){i, row, members[i].bounds.left};
    }
    memory_sort(placed, count, sizeof *placed, compare_places);
    return count;
}

static bool add_group(struct task *task, const struct object_list *list, struct member *members,
                      size_t originals, size_t leader, struct arena *arena, struct groups *groups) {
    struct cells cells = {0};
    size_t objects = 0;
    size_t machines = 0;
    const struct form *main = list->objects[leader].track.form;
    for (size_t i = leader; i < originals && track_bounds(&list->objects[i].track, list->course.first).top <
                                                 members[leader].bounds.bottom;
         i++) {
        const struct track *track = &list->objects[i].track;
        if (leader_of(members, i) != leader)
            continue;
        cells_add_moved(task, &cells, track_cells(track, list->course.first));
        objects++;
        if (form_is_machine(track->form)) {
            machines++;
            main = track->form;
        }
    }
    bool ok = cells_normalize(task, &cells) &&
              ARRAY_PUSH(task, groups,
                         (struct group){cells_keep(task, arena, &cells),
                                        objects == 1 || machines == 1 ? main->title : NULL});
    cells_free(&cells);
    return ok && task_ok(task);
}

bool groups_find(struct task *task, const struct object_list *list, struct arena *arena,
                 struct groups *groups) {
    size_t originals = 0;
    while (originals < list->count && list->objects[originals].track.from == list->course.first)
        originals++;
    struct member *members = memory_alloc(task, list->count, sizeof *members);
    struct placed_group *placed = memory_alloc(task, originals, sizeof *placed);
    if (members && placed) {
        for (size_t i = 0; i < originals; i++)
            members[i] = (struct member){i, track_bounds(&list->objects[i].track, list->course.first)};
        join_neighbors(list, originals, members);
        join_those_that_meet(list, originals, members);
        size_t count = place_groups(members, originals, placed);
        for (size_t i = 0; i < count && task_continue(task); i++)
            add_group(task, list, members, originals, placed[i].leader, arena, groups);
    }
    memory_free(members);
    memory_free(placed);
    return task_ok(task);
}
