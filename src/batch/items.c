/* The list of items. */
#include "batch/items.h"

#include "os/file.h"

bool item_fail(struct task *task, struct item *item, struct task *cause) {
    struct task copy = *cause;
    if (copy.failure == FAILURE_INTERRUPT)
        return task_join(task, &copy);
    task_recover(cause);
    item->status = STATUS_FAILED;
    item->failure = copy.failure;
    memory_free(item->error);
    item->error = string_printf(task, "%s", copy.message);
    return item->error != NULL;
}

bool items_add_value(struct task *task, struct buffer *path, const cJSON *value) {
    struct buffer text = {0};
    if (cJSON_IsString(value))
        buffer_add(task, &text, value->valuestring);
    else
        json_print(task, &text, value);
    bool ok = task_ok(task) && path_add_name(task, path, slice_of(text.data));
    buffer_free(&text);
    return ok;
}

void item_free(struct item *item) {
    memory_free(item->input);
    memory_free(item->name);
    memory_free(item->variant);
    memory_free(item->output);
    memory_free(item->error);
    buffer_free(&item->warnings);
    buffer_free(&item->outcome.stale);
    buffer_free(&item->record);
}

bool items_have_room(struct task *task, const struct items *items, size_t count, const char *shown) {
    if (items->count + count <= ITEM_LIMIT)
        return true;
    return task_reject(task, "%s: this takes the run past the limit of 100,000 items; split it into several",
                       shown);
}

bool items_push(struct task *task, struct items *items, struct item item, const char *shown,
                struct slice name) {
    items_have_room(task, items, 1, shown);
    struct buffer safe = {0};
    path_add_name(task, &safe, name);
    item.name = safe.data;
    item.input = string_printf(task, "%s", shown);
    if (task_ok(task) && ARRAY_PUSH(task, items, item))
        return true;
    item_free(&item);
    return false;
}

bool items_push_failure(struct task *task, struct items *items, const char *shown, struct slice name) {
    struct task cause = *task;
    task_recover(task);
    return items_push(task, items, (struct item){0}, shown, name) &&
           item_fail(task, &items->items[items->count - 1], &cause);
}

void items_shard(struct items *items, int64_t shard, int64_t count) {
    for (size_t index = 0; index < items->count; index++) {
        struct item *item = &items->items[index];
        struct digest digest = {0};
        digest_add_text(&digest, item->output ? path_name(item->output) : item->name);
        if (digest_number(digest) % (uint64_t)count != (uint64_t)(shard % count))
            item->status = STATUS_SKIPPED;
    }
}

void items_free(struct items *items) {
    for (size_t i = 0; i < items->count; i++)
        item_free(&items->items[i]);
    memory_free(items->items);
    arena_free(&items->arena);
    names_free(&items->input_paths);
    file_set_free(&items->input_files);
}
