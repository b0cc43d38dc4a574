/* `"panels": true` makes one figure of the items that have it from the same place: a config's, or the whole
 * run's. */
#include "batch/items.h"

#include <string.h>

/* An item that has failed stays by itself, so that its error is reported. */
static const struct setting *joining_setting(const struct item *item) {
    bool joins = item->status != STATUS_FAILED && item->job && item->job->panels.joins;
    return joins ? item->job->settings[KEY_PANELS] : NULL;
}

/* An item that failed may have no settings to tell by. A figure is not drawn with such a hole in it. */
static bool has_failed_panel(const struct items *items, const struct item *first) {
    bool by_flag = joining_setting(first) == items->flags->job.settings[KEY_PANELS] ||
                   joining_setting(first) == items->flags_beside_grid->job.settings[KEY_PANELS];
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].status == STATUS_FAILED &&
            (by_flag || strcmp(items->items[i].input, first->input) == 0))
            return true;
    return false;
}

static bool rename_joined(struct task *task, struct item *first, const struct item *last) {
    first->has_several_inputs = strcmp(first->input, last->input) != 0;
    first->swept = NULL;
    memory_free(first->variant);
    first->variant = string_printf(task, "%s", "");
    const char *config = joining_setting(first)->layer->file;
    if (!config && !first->has_several_inputs)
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
    for (size_t i = 0; i < count; i++)
        if (group[i].job->shots.count)
            return task_reject(task,
                               "%s is a film, which cannot be a panel; put the panels in one of its shots",
                               group[i].input);
    struct panel_job *jobs = arena_alloc(task, &items->arena, count, sizeof *jobs);
    for (size_t i = 0; jobs && i < count; i++) {
        const char *name = arena_copy(task, &items->arena, group[i].name, strlen(group[i].name) + 1);
        jobs[i] = (struct panel_job){.job = group[i].job, .name = name, .piped = group[i].piped};
    }
    struct panel_jobs panels = {.job = group->job, .items = jobs, .count = count};
    group->panels = arena_copy(task, &items->arena, &panels, sizeof panels);
    return task_ok(task) && rename_joined(task, group, &group[count - 1]);
}

bool items_join_panels(struct task *task, struct items *items) {
    for (size_t first = 0; first < items->count && !items->apart; first++) {
        struct item *group = &items->items[first];
        size_t count = 1;
        while (joining_setting(group) && first + count < items->count &&
               joining_setting(&group[count]) == joining_setting(group))
            count++;
        if (joining_setting(group) && has_failed_panel(items, group))
            group->status = STATUS_SKIPPED;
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
