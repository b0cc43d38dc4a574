/* `"panels": true` makes one figure of the items that have it from the same place: a config's, or the whole
 * run's. */
#include "batch/items.h"

#include <string.h>

static const struct setting *joint_of(const struct item *item) {
    return item->job && item->job->panels.joins ? item->job->settings[KEY_PANELS] : NULL;
}

/* An item that failed has no settings to tell by. A figure is not drawn with such a hole in it. */
static bool has_hole(const struct items *items, const struct item *first) {
    bool by_flag = joint_of(first) == items->flags->settings[KEY_PANELS];
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].status == STATUS_FAILED &&
            (by_flag || strcmp(items->items[i].input, first->input) == 0))
            return true;
    return false;
}

static bool rename_joined(struct task *task, struct item *first, const struct item *last) {
    memory_free(first->variant);
    first->variant = string_printf(task, "%s", "");
    const char *config = joint_of(first)->layer->file;
    if (!config && strcmp(first->input, last->input) == 0)
        return task_ok(task);
    struct buffer name = {0};
    path_add_name(task, &name, config ? path_stem(config) : slice_of("panels"));
    memory_free(first->name);
    first->name = name.data;
    return task_ok(task);
}

/* The first item becomes the figure, and the others are left to be freed. */
static bool join(struct task *task, struct items *items, struct item *group, size_t count) {
    if (count > PANEL_LIMIT)
        return task_reject(task, "%zu items are past the limit of %d panels; leave out panels, or give fewer",
                           count, PANEL_LIMIT);
    struct member *members = arena_alloc(task, &items->arena, count, sizeof *members);
    for (size_t i = 0; members && i < count; i++) {
        const char *name = arena_copy(task, &items->arena, group[i].name, strlen(group[i].name) + 1);
        members[i] = (struct member){.job = group[i].job, .name = name, .piped = group[i].piped};
    }
    struct company company = {.job = group->job, .members = members, .count = count};
    group->company = arena_copy(task, &items->arena, &company, sizeof company);
    if (has_hole(items, group))
        group->status = STATUS_SKIPPED;
    return task_ok(task) && rename_joined(task, group, &group[count - 1]);
}

bool items_join_panels(struct task *task, struct items *items) {
    for (size_t first = 0; first < items->count && !items->apart; first++) {
        struct item *group = &items->items[first];
        size_t count = 1;
        while (joint_of(group) && first + count < items->count && joint_of(&group[count]) == joint_of(group))
            count++;
        if (count == 1)
            continue;
        if (!join(task, items, group, count))
            return false;
        for (size_t i = 1; i < count; i++)
            item_free(&group[i]);
        memmove(group + 1, group + count, (items->count - first - count) * sizeof *group);
        items->count -= count - 1;
    }
    return true;
}
