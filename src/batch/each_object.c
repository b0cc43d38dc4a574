#include "batch/each_object.h"

#include <string.h>

#include "analysis/objects/groups.h"
#include "scene/scene.h"

/* More is a soup or a machine, and no sheet of patterns. */
enum { GROUP_LIMIT = 1000 };

static void release_scene(void *scene) {
    scene_free(scene);
    memory_free(scene);
}

/* It goes into the arena. NULL on a failure. */
static const struct scene *load_whole(struct task *task, const struct item *item, struct arena *arena) {
    struct scene *scene = arena_adopt(task, arena, memory_alloc(task, 1, sizeof *scene), release_scene);
    return scene && scene_load(task, item->job, item->piped, NULL, scene) ? scene : NULL;
}

/* The groups' cells go into the arena. */
static bool find_groups(struct task *task, const struct item *item, const struct scene *scene,
                        struct arena *arena, struct groups *groups) {
    struct classification classification = {0};
    struct arena scratch = {0};
    struct universe *universe = scene_create_universe(task, scene);
    const struct object_list *list = NULL;
    if (universe && universe_mark(universe) &&
        classify(universe, item->job->frames.search, &classification) && universe_seek(universe, 0))
        list = objects_find(universe, &classification, 0, &scratch);
    if (list && list->why_none)
        task_record(task, FAILURE_INPUT, "each_object finds no objects, since %s; leave it out",
                    list->why_none);
    else if (list && groups_find(task, list, arena, groups) && groups->count > GROUP_LIMIT)
        task_record(task, FAILURE_INPUT,
                    "the pattern has %zu groups, past each_object's limit of 1,000; give a part of it",
                    groups->count);
    arena_free(&scratch);
    classification_free(&classification);
    universe_destroy(universe);
    return task_ok(task);
}

static bool add_group_item(struct task *task, struct items *items, const struct item *whole,
                           const struct scene *scene, const struct group *found, size_t number) {
    struct object_group group = {.cells = found->cells, .name = found->title, .whole = scene};
    if (!group.name)
        group.name =
            arena_adopt(task, &items->arena, string_printf(task, "%s %zu", whole->name, number), memory_free);
    struct job job = *whole->job;
    job.group = arena_copy(task, &items->arena, &group, sizeof group);
    struct item item = {.job = arena_copy(task, &items->arena, &job, sizeof job),
                        .swept = whole->swept,
                        .config = whole->config,
                        .piped = whole->piped,
                        .variant =
                            string_printf(task, "%s-%zu", whole->variant ? whole->variant : "", number)};
    return items_push(task, items, item, whole->input, slice_of(whole->name));
}

/* Takes over the item. */
static bool add_divided(struct task *task, struct items *items, struct item item) {
    bool is_divided = item.job && item.job->each_object && item.status == STATUS_PENDING;
    struct groups groups = {0};
    struct task own = task_fork(task);
    if (is_divided && item.panels)
        task_record(&own, FAILURE_INPUT,
                    "each_object makes its own panels; give \"panels\": true in place of the array");
    else if (is_divided)
        task_set_timeout(&own, item.job->timeout);
    const struct scene *scene = is_divided && task_ok(&own) ? load_whole(&own, &item, &items->arena) : NULL;
    if (is_divided && (!scene || !find_groups(&own, &item, scene, &items->arena, &groups)))
        item_fail(task, &item, &own);
    bool stays_whole = item.status != STATUS_PENDING || !groups.count;
    for (size_t i = 0; !stays_whole && i < groups.count && task_ok(task); i++)
        add_group_item(task, items, &item, scene, &groups.items[i], i + 1);
    memory_free(groups.items);
    if (!stays_whole || !ARRAY_PUSH(task, items, item))
        item_free(&item);
    return task_ok(task);
}

bool items_divide(struct task *task, struct items *items, size_t first) {
    bool is_wanted = false;
    for (size_t i = first; i < items->count; i++)
        is_wanted |= items->items[i].job && items->items[i].job->each_object;
    size_t count = items->count - first;
    struct item *wholes = is_wanted ? memory_alloc(task, count, sizeof *wholes) : NULL;
    if (!wholes)
        return task_ok(task);
    memcpy(wholes, items->items + first, count * sizeof *wholes);
    items->count = first;
    for (size_t i = 0; i < count; i++) {
        if (task_ok(task))
            add_divided(task, items, wholes[i]);
        else
            item_free(&wholes[i]);
    }
    memory_free(wholes);
    return task_ok(task);
}
