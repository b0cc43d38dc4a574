#include "batch/items.h"

#include "base/file.h"
#include "config/options.h"
#include "pattern/library.h"

#include <string.h>

/* One input's own memory. */
struct holding {
    cJSON *config, *sweeps;
    char *file, *folder;
    char *path;
    struct piped piped;
};

bool item_fail(struct task *task, struct item *item, struct task *cause) {
    struct task copy = *cause;
    if (copy.failure == FAILURE_INTERRUPT)
        return task_join(task, &copy);
    task_recover(cause);
    item->status = STATUS_FAILED;
    item->failure = copy.failure;
    memory_free(item->error);
    return (item->error = string_printf(task, "%s", copy.message)) != NULL;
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

/* What to call a pattern that is given as a string, or as an object with a name or a file; empty if nothing
 * fits. */
static struct slice pattern_name(const cJSON *pattern) {
    const char *text = cJSON_GetStringValue(pattern);
    if (!text)
        text = cJSON_GetStringValue(cJSON_GetObjectItem(pattern, "name"));
    if (!text)
        text = cJSON_GetStringValue(cJSON_GetObjectItem(pattern, "file"));
    if (!text || (pattern_is_inline_rle(text) && !file_exists(text)))
        return slice_of("");
    return library_find(text) && !file_exists(text) ? slice_of(library_find(text)->name) : path_stem(text);
}

static struct item *add_item(struct task *task, struct items *items, struct item item, const char *shown,
                             struct slice name) {
    if (items->count == ITEM_LIMIT)
        task_record(task, FAILURE_INPUT,
                    "%s: this takes the run past the limit of 100,000 items; split it into several", shown);
    if (!task_ok(task) || !ARRAY_ROOM(task, items))
        return NULL;
    struct buffer safe = {0};
    path_add_name(task, &safe, name);
    item.name = safe.data;
    item.input = string_printf(task, "%s", shown);
    items->items[items->count] = item;
    return task_ok(task) ? &items->items[items->count++] : (items->count++, NULL);
}

static bool add_failure(struct task *task, struct items *items, const char *shown, struct slice name) {
    struct task cause = *task;
    task_recover(task);
    struct item *item = add_item(task, items, (struct item){0}, shown, name);
    return item && item_fail(task, item, &cause);
}

struct expansion {
    struct task *task;
    struct items *items;
    struct holding *holding;
    const char *shown;
    struct slice name;
    struct item base; /* its layers so far */
    struct buffer variant;
    struct layer flags;
};

static bool add_combination(struct expansion *expansion, const struct layer *sweep) {
    struct task *task = expansion->task;
    struct item item = expansion->base;
    if (sweep)
        item.layers[item.layer_count++] = *sweep;
    item.layers[item.layer_count++] = expansion->flags;
    item.sweep = sweep ? sweep->object : NULL;
    struct job job;
    bool built = job_build(task, item.layers, item.layer_count, &job);
    job_free(&job);
    if (!built)
        return add_failure(task, expansion->items, expansion->shown, expansion->name);
    const struct layer *source = job.settings[KEY_PATTERN].layer;
    struct slice name = source && (source != item.layers || !source->file)
                            ? pattern_name(job.settings[KEY_PATTERN].value)
                            : slice_of("");
    item.max_memory = job_has(&job, KEY_MAX_MEMORY) ? job.max_memory : expansion->items->usual_memory;
    struct buffer variant = {0};
    buffer_add(task, &variant, buffer_text(&expansion->variant));
    for (const cJSON *value = sweep ? sweep->object->child : NULL; value; value = value->next)
        if ((slice_empty(name) || !key_matches(value->string, "pattern")) && buffer_add(task, &variant, "-"))
            items_add_value(task, &variant, value);
    struct item *added = add_item(
        task, expansion->items, item, expansion->shown,
        slice_empty(name) || (expansion->holding->piped.path && source == item.layers) ? expansion->name
                                                                                       : name);
    if (added)
        added->variant = variant.data;
    else
        buffer_free(&variant);
    return added != NULL;
}

/* `axes` holds, for each key, the array of values that it runs through. The last key changes fastest. */
static bool add_sweep(struct expansion *expansion, const struct setting *axes, size_t count) {
    struct task *task = expansion->task;
    const cJSON *values[KEY_COUNT];
    double total = 1;
    for (size_t i = 0; i < count; i++) {
        values[i] = axes[i].value->child;
        total *= cJSON_GetArraySize(axes[i].value);
    }
    if (total > ITEM_LIMIT)
        return task_reject(task,
                           "%s: \"each\" makes %.0f renders, past the limit of 100,000; sweep fewer values",
                           expansion->shown, total);
    for (size_t turning = count; turning;) {
        cJSON *sweep = json_checked(task, cJSON_CreateObject());
        if (!sweep)
            return false;
        cJSON_AddItemToArray(expansion->holding->sweeps, sweep);
        for (size_t i = 0; i < count; i++) {
            cJSON *copy = json_checked(task, cJSON_Duplicate(values[i], true));
            if (!copy)
                return false;
            cJSON_AddItemToObjectCS(sweep, axes[i].key, copy);
        }
        if (!add_combination(expansion, &(struct layer){sweep, axes[0].layer->file, axes[0].layer->folder}))
            return false;
        for (turning = count; turning && !(values[turning - 1] = values[turning - 1]->next); turning--)
            values[turning - 1] = axes[turning - 1].value->child;
    }
    return true;
}

static const cJSON *member_for(const cJSON *object, const char *key) {
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next)
        if (key_matches(member->string, key))
            return member;
    return NULL;
}

/* Sweeps of several layers multiply. A key that a higher layer sets or sweeps is not swept by a lower one. */
static bool add_entry(struct expansion *expansion) {
    struct layer layers[3];
    size_t layer_count = expansion->base.layer_count, count = 0;
    memcpy(layers, expansion->base.layers, layer_count * sizeof *layers);
    layers[layer_count++] = expansion->flags;
    struct setting axes[KEY_COUNT];
    for (size_t i = 0; i < layer_count; i++) {
        const cJSON *each = member_for(layers[i].object, "each");
        if (each && !read_each((struct setting){expansion->task, &layers[i], "each", each}, NULL))
            return add_failure(expansion->task, expansion->items, expansion->shown, expansion->name);
        for (const cJSON *axis = each ? each->child : NULL; axis; axis = axis->next) {
            const char *key = OPTIONS[option_find(axis->string, &(struct speller){0})].key;
            bool overruled = false;
            for (size_t j = i + 1; j < layer_count; j++)
                overruled |= member_for(layers[j].object, key) ||
                             member_for(member_for(layers[j].object, "each"), key);
            if (!overruled)
                axes[count++] = (struct setting){NULL, &layers[i], key, axis};
        }
    }
    return count ? add_sweep(expansion, axes, count) : add_combination(expansion, NULL);
}

static bool add_renders(struct expansion *expansion, struct setting renders) {
    struct task *task = expansion->task;
    size_t index = 0;
    expansion->base.layer_count = 2;
    for (const cJSON *entry = renders.value->child; entry && task_ok(task); entry = entry->next, index++) {
        /* An entry goes by its pattern's name, if no other has the same, and else by its number. */
        const cJSON *pattern = member_for(entry, "pattern");
        struct slice name = pattern_name(pattern);
        bool named = !slice_empty(name) && !member_for(expansion->flags.object, "pattern");
        size_t looked = 0;
        for (const cJSON *other = renders.value->child; named && other; other = other->next) {
            struct slice others = other == entry ? slice_of("") : pattern_name(member_for(other, "pattern"));
            named = ++looked < 1000 && !(slice_size(others) == slice_size(name) &&
                                         memcmp(others.at, name.at, slice_size(name)) == 0);
        }
        buffer_truncate(&expansion->variant, 0);
        if (!named)
            buffer_printf(task, &expansion->variant, "-%zu", index);
        expansion->base.layers[1] = (struct layer){entry, renders.layer->file, renders.layer->folder};
        const cJSON *nested = member_for(entry, "renders");
        if (nested)
            setting_reject(setting_with(renders, nested), "\"renders\" at the top level only", "");
        if (nested ? !add_failure(task, expansion->items, expansion->shown, expansion->name)
                   : !add_entry(expansion))
            return false;
    }
    return task_ok(task);
}

/* Enough to get past the prose above a config in a Markdown page. */
enum { PEEK_SIZE = 1 << 16 };

static bool peek_is_json(struct task *task, const char *path) {
    char start[PEEK_SIZE];
    size_t size = file_peek(path, start, sizeof start);
    return json_is_held(task, start, size);
}

/* Makes the input's config: its own, or one that holds just the pattern. */
static bool open_input(struct task *task, const char *input, struct holding *holding) {
    bool standard = input && strcmp(input, "-") == 0, piped = standard || (input && file_is_special(input));
    struct buffer *bytes = &holding->piped.bytes;
    if (!(holding->sweeps = json_checked(task, cJSON_CreateArray())) ||
        (piped && !file_read(task, input, bytes)))
        return false;
    if (piped ? json_is_held(task, bytes->data, (size_t)min64((int64_t)bytes->size, PEEK_SIZE))
              : input && peek_is_json(task, input)) {
        holding->file = string_printf(task, "%s", standard ? "standard input" : input);
        holding->folder = piped ? string_printf(task, "%s", "") : path_folder(task, input);
        if (!task_ok(task) || (!piped && !file_read(task, input, bytes)))
            return false;
        holding->config = json_parse(task, bytes);
        buffer_free(bytes);
        return holding->config || task_blame(task, "%s", holding->file);
    }
    if (!task_ok(task))
        return false;
    if (piped && !(holding->piped.path = holding->path = string_printf(task, "%s", input)))
        return false;
    return (holding->config = json_checked(task, cJSON_CreateObject())) &&
           (!input || json_checked(task, cJSON_AddStringToObject(holding->config, "pattern", input)));
}

static bool expand(struct task *task, struct items *items, const char *input, const char *shown) {
    struct holding *holding =
        ARRAY_ROOM(task, &items->holdings) ? memory_alloc(task, 1, sizeof *holding) : NULL;
    if (!holding)
        return false;
    items->holdings.items[items->holdings.count++] = holding;
    struct slice name = !input                                                ? slice_of("life")
                        : strcmp(input, "-") == 0                             ? slice_of("stdin")
                        : pattern_is_inline_rle(input) && !file_exists(input) ? slice_of("pattern")
                                                                              : path_stem(input);
    if (!open_input(task, input, holding))
        return add_failure(task, items, shown, name);
    struct layer layers[2] = {{holding->config, holding->file, holding->folder ? holding->folder : ""},
                              {items->flags, NULL, ""}};
    struct expansion expansion = {
        task,  items,    holding,
        shown, name,     {.layers = {layers[0]}, .layer_count = 1, .piped = &holding->piped},
        {0},   layers[1]};
    struct job job;
    bool ok = job_build(task, layers, 2, &job);
    job_free(&job);
    ok = !ok                          ? add_failure(task, items, shown, name)
         : job_has(&job, KEY_RENDERS) ? add_renders(&expansion, job.settings[KEY_RENDERS])
                                      : add_entry(&expansion);
    buffer_free(&expansion.variant);
    return ok;
}

bool items_add(struct task *task, struct items *items, const char *input, const char *shown) {
    size_t first = items->count;
    bool ok = expand(task, items, input, shown);
    bool on_disk = input && (strcmp(input, "-") == 0 || file_exists(input));
    for (size_t i = first; i < items->count; i++)
        items->items[i].on_disk = on_disk;
    return ok;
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
    for (size_t index = 0; index < items->count; index++) {
        struct item *item = &items->items[index];
        char *strings[] = {item->input,
                           item->name,
                           item->variant,
                           item->output,
                           item->error,
                           item->warnings.data,
                           item->outcome.stale.data,
                           item->record.data};
        for (size_t i = 0; i < COUNT_OF(strings); i++)
            memory_free(strings[i]);
    }
    for (size_t i = 0; i < items->holdings.count; i++) {
        struct holding *holding = items->holdings.items[i];
        cJSON_Delete(holding->config);
        cJSON_Delete(holding->sweeps);
        void *blocks[] = {holding->file, holding->folder, holding->path, holding->piped.bytes.data, holding};
        for (size_t j = 0; j < COUNT_OF(blocks); j++)
            memory_free(blocks[j]);
    }
    memory_free(items->items);
    memory_free(items->holdings.items);
    inputs_free(&items->inputs);
}
