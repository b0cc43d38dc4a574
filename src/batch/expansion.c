/* An item's job is made of partial jobs, from the lowest: the defaults, the config, an entry of its
 * `renders`, a value of each swept key, and the flags. Every partial job is read once, however many items it
 * goes into. A partial job that is at fault keeps its error, and fails just those items. */
#include "batch/expansion.h"

#include "base/problems.h"
#include "batch/composition.h"
#include "config/options.h"
#include "config/units.h"

#include <string.h>

/* Entries go by their patterns' names only up to so many, since each is compared with all the others. */
enum { MOST_NAMED_ENTRIES = 999 };

/* The outcome of reading one partial job. */
struct reading {
    struct job partial;
    const cJSON *value; /* of a swept key */
    enum failure failure;
    char *error;
};

/* One swept key. */
struct sweep_axis {
    enum key key;
    const cJSON *values; /* an array or a range */
    size_t count, current;
    struct reading *readings; /* of the values */
};

struct sweep {
    struct sweep_axis axes[KEY_COUNT];
    size_t count;
    const struct layer *layer; /* the lowest that sweeps, from which paths count */
};

struct expansion {
    struct task *task;
    struct items *items;
    const struct opened *input;
    struct job config;
    /* The current entry of `renders`; a config without them has one that is empty. */
    const struct layer *entry_layer;
    struct reading entry;
    struct buffer entry_variant;
};

/* The JSON is asked here, and not the partial job, which may have failed before it came to the key. */
static const cJSON *member_for(const cJSON *object, enum key key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, OPTIONS[key].key) : NULL;
}

static bool add_failure(const struct expansion *expansion) {
    return items_push_failure(expansion->task, expansion->items, expansion->input->shown,
                              expansion->input->name);
}

/* Moves the error with which a reading has just failed out of the task. */
static bool keep_error(const struct expansion *expansion, struct reading *reading) {
    struct task *task = expansion->task;
    struct task cause = *task;
    task_recover(task);
    reading->failure = cause.failure;
    reading->error = arena_copy(task, &expansion->items->arena, cause.message, strlen(cause.message) + 1);
    return reading->error != NULL;
}

static void overlay(struct task *task, struct job *job, const struct reading *reading) {
    if (reading->error)
        task_record_again(task, reading->failure, reading->error);
    else
        job_overlay(job, &reading->partial);
}

/* A config names its items, unless a higher layer gives the pattern. A bare pattern names them itself. */
static struct slice name_from_pattern(const struct expansion *expansion, const struct job *job) {
    const struct opened *input = expansion->input;
    const struct setting *pattern = job->settings[job_pattern_key(job)];
    bool inputs_own = pattern == expansion->config.settings[job_pattern_key(job)];
    if (!pattern || (inputs_own && (input->config->file || input->piped->path)))
        return slice_of("");
    return pattern_name(pattern->value);
}

static char *variant_of(const struct expansion *expansion, const struct sweep *sweep, bool named_by_pattern) {
    struct buffer variant = {0};
    buffer_add(expansion->task, &variant, buffer_text(&expansion->entry_variant));
    for (size_t i = 0; i < sweep->count; i++) {
        const struct sweep_axis *axis = &sweep->axes[i];
        if ((axis->key == KEY_PATTERN || axis->key == KEY_RECORDING) && named_by_pattern)
            continue;
        buffer_add(expansion->task, &variant, "-");
        items_add_value(expansion->task, &variant, axis->readings[axis->current].value);
    }
    return variant.data;
}

/* NULL if nothing is swept. */
static const char *swept_values(const struct expansion *expansion, const struct sweep *sweep) {
    struct buffer text = {0};
    for (size_t i = 0; i < sweep->count; i++) {
        const struct sweep_axis *axis = &sweep->axes[i];
        buffer_printf(expansion->task, &text, "%s\"%s\":", i ? "," : "", OPTIONS[axis->key].key);
        json_print(expansion->task, &text, axis->readings[axis->current].value);
    }
    return text.data ? arena_adopt(expansion->task, &expansion->items->arena, text.data, memory_free) : NULL;
}

static bool add_failed_combination(const struct expansion *expansion, const struct sweep *sweep) {
    if (!add_failure(expansion))
        return false;
    expansion->items->items[expansion->items->count - 1].swept = swept_values(expansion, sweep);
    return task_ok(expansion->task);
}

static bool push_item(const struct expansion *expansion, const struct sweep *sweep, const struct job *job,
                      const struct panel_jobs *panels) {
    struct task *task = expansion->task;
    const struct opened *input = expansion->input;
    struct slice name = name_from_pattern(expansion, panels ? panels->job : job);
    struct item item = {.job = job,
                        .swept = swept_values(expansion, sweep),
                        .panels = panels,
                        .config = input->config->file,
                        .piped = input->piped,
                        .variant = variant_of(expansion, sweep, !slice_empty(name))};
    return items_push(task, expansion->items, item, input->shown, slice_empty(name) ? input->name : name);
}

static bool add_figure_or_film(const struct expansion *expansion, const struct sweep *sweep,
                               struct job_stack stack, const struct job *whole) {
    const struct panel_jobs *panels =
        composition_panels(expansion->task, expansion->items, stack, whole, expansion->input->piped);
    if (!panels)
        return add_failed_combination(expansion, sweep);
    if (!expansion->items->apart)
        return push_item(expansion, sweep, panels->items[0].job, panels);
    for (size_t i = 0; i < panels->count; i++)
        if (!push_item(expansion, sweep, panels->items[i].job, NULL))
            return false;
    return true;
}

static bool add_combination(const struct expansion *expansion, const struct sweep *sweep) {
    struct task *task = expansion->task;
    struct job entry = {0};
    overlay(task, &entry, &expansion->entry);
    /* The swept values are one layer. */
    struct job swept = {0};
    for (size_t i = 0; i < sweep->count; i++)
        overlay(task, &swept, &sweep->axes[i].readings[sweep->axes[i].current]);
    if (!task_ok(task))
        return add_failed_combination(expansion, sweep);
    struct job_stack stack = {.partials = {&expansion->config, &entry, &swept, &expansion->input->flags->job},
                              .count = 4};
    const struct job *job = composition_job(task, expansion->items, stack);
    if (!job)
        return false;
    return job->panels.count || job->shots.count ? add_figure_or_film(expansion, sweep, stack, job)
                                                 : push_item(expansion, sweep, job, NULL);
}

static size_t count_values(const cJSON *values) {
    struct whole_range range;
    if (value_is_range(values, &range))
        return (size_t)range.last - (size_t)range.first + 1;
    return (size_t)cJSON_GetArraySize(values);
}

/* The first of an axis's values, which are linked as an array's are. NULL on a failure. */
static const cJSON *list_values(const struct expansion *expansion, const struct sweep_axis *axis) {
    struct whole_range range;
    if (!value_is_range(axis->values, &range))
        return axis->values->child;
    cJSON *numbers = arena_alloc(expansion->task, &expansion->items->arena, axis->count, sizeof *numbers);
    for (size_t i = 0; numbers && i < axis->count; i++)
        numbers[i] = (cJSON){.type = cJSON_Number,
                             .valuedouble = (double)(range.first + (int64_t)i),
                             .valueint = json_line(axis->values),
                             .next = i + 1 < axis->count ? &numbers[i + 1] : NULL};
    return numbers;
}

static bool read_axis(const struct expansion *expansion, const struct layer *layer, struct sweep_axis *axis) {
    axis->readings = memory_alloc(expansion->task, axis->count, sizeof *axis->readings);
    if (!axis->readings)
        return false;
    struct reading *reading = axis->readings;
    for (const cJSON *value = list_values(expansion, axis); value; value = value->next, reading++) {
        struct setting setting = {expansion->task, layer, OPTIONS[axis->key].key, value};
        reading->value = json_as_typed(value);
        if (!job_read_key(axis->key, setting, &reading->partial) && !keep_error(expansion, reading))
            return false;
    }
    return task_ok(expansion->task);
}

/* Goes to the next combination, as an odometer does. False after the last. */
static bool turn(struct sweep *sweep) {
    for (size_t i = sweep->count; i > 0; i--) {
        struct sweep_axis *axis = &sweep->axes[i - 1];
        axis->current = (axis->current + 1) % axis->count;
        if (axis->current)
            return true;
    }
    return false;
}

static double count_combinations(const struct sweep *sweep) {
    double total = 1;
    for (size_t i = 0; i < sweep->count; i++)
        total *= (double)sweep->axes[i].count;
    return total;
}

static bool add_sweep(const struct expansion *expansion, struct sweep *sweep) {
    double total = count_combinations(sweep);
    if (total > ITEM_LIMIT)
        return task_reject(expansion->task,
                           "%s: \"each\" makes %.0f renders, past the limit of 100,000; sweep fewer values",
                           expansion->input->shown, total);
    bool more = true;
    for (size_t i = 0; more && i < sweep->count; i++)
        more = read_axis(expansion, sweep->layer, &sweep->axes[i]);
    while (more)
        more = add_combination(expansion, sweep) && turn(sweep);
    for (size_t i = 0; i < sweep->count; i++)
        memory_free(sweep->axes[i].readings);
    return task_ok(expansion->task);
}

/* Whether any of the layers sets or sweeps the key. */
static bool is_taken(enum key key, const struct layer *const *layers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (member_for(layers[i]->object, key) || member_for(member_for(layers[i]->object, KEY_EACH), key))
            return true;
    return false;
}

/* Adds the axes of the first layer's `each`, but for the keys that the layers above it take. */
static bool find_axes(struct task *task, const struct layer *const *layers, size_t count,
                      struct sweep *sweep) {
    const cJSON *each = member_for(layers[0]->object, KEY_EACH);
    if (!each || cJSON_IsNull(each))
        return true;
    if (!OPTIONS[KEY_EACH].read((struct setting){task, layers[0], OPTIONS[KEY_EACH].key, each}, NULL))
        return false;
    for (const cJSON *values = each->child; values; values = values->next) {
        enum key key = option_named(values->string);
        if (is_taken(key, layers + 1, count - 1))
            continue;
        if (!sweep->layer)
            sweep->layer = layers[0];
        sweep->axes[sweep->count++] =
            (struct sweep_axis){.key = key, .values = values, .count = count_values(values)};
    }
    return true;
}

/* Sweeps of several layers multiply. */
static bool find_sweep(const struct expansion *expansion, const struct layer *entry, struct sweep *sweep) {
    const struct layer *layers[] = {expansion->input->config, entry, &expansion->input->flags->layer};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (!find_axes(expansion->task, layers + i, COUNT_OF(layers) - i, sweep))
            return false;
    return true;
}

static bool add_entry(const struct expansion *expansion) {
    struct sweep sweep = {0};
    if (!find_sweep(expansion, expansion->entry_layer, &sweep))
        return add_failure(expansion);
    return add_sweep(expansion, &sweep);
}

/* Refuses too many items before any is made. A sweep that is at fault by itself gets its own error later. */
static bool has_room_for_renders(const struct expansion *expansion, struct setting renders) {
    size_t total = 0;
    for (const cJSON *entry = renders.value->child; entry && total <= ITEM_LIMIT; entry = entry->next) {
        struct layer layer = *renders.layer;
        layer.object = entry;
        struct sweep sweep = {0};
        if (!find_sweep(expansion, &layer, &sweep))
            task_recover(expansion->task);
        else if (count_combinations(&sweep) <= ITEM_LIMIT)
            total += (size_t)count_combinations(&sweep);
    }
    return items_have_room(expansion->task, expansion->items, total, expansion->input->shown);
}

/* An entry goes by its pattern's name, if no other has the same, and else by its number. */
static bool goes_by_name(const struct expansion *expansion, const cJSON *renders, const cJSON *entry) {
    struct slice name = pattern_name(member_for(entry, KEY_PATTERN));
    if (slice_empty(name) || job_has(&expansion->input->flags->job, KEY_PATTERN))
        return false;
    for (const cJSON *other = renders->child; other; other = other->next) {
        if (other == entry)
            continue;
        struct slice others = pattern_name(member_for(other, KEY_PATTERN));
        if (slice_size(others) == slice_size(name) && memcmp(others.at, name.at, slice_size(name)) == 0)
            return false;
    }
    return true;
}

/* Takes a task that holds the mistakes in a partial job's keys, and adds those in the files and names that
 * they give. */
static void add_problems_of_inputs(const struct expansion *expansion, const struct job *partial) {
    struct problems problems = {.task = expansion->task};
    struct job job = expansion->items->defaults;
    job_overlay(&job, &expansion->config);
    job_overlay(&job, partial);
    job_overlay(&job, &expansion->input->flags->job);
    if (problems_keep(&problems))
        scene_read_inputs(expansion->task, &job, expansion->input->piped, &(struct scene_inputs){0});
    if (problems_keep(&problems) && !job.panels.count && !job.shots.count)
        units_check_size(expansion->task, &job);
    problems_report(&problems);
}

static bool add_render(struct expansion *expansion, struct setting renders, const cJSON *entry) {
    struct task *task = expansion->task;
    const cJSON *nested = member_for(entry, KEY_RENDERS);
    if (nested) {
        setting_reject(setting_with(renders, nested), "\"renders\" at the top level only", "");
        return add_failure(expansion);
    }
    struct layer layer = *renders.layer;
    layer.object = entry;
    expansion->entry_layer = arena_copy(task, &expansion->items->arena, &layer, sizeof layer);
    if (!expansion->entry_layer)
        return false;
    expansion->entry = (struct reading){0};
    if (!job_read(task, expansion->entry_layer, &expansion->entry.partial)) {
        add_problems_of_inputs(expansion, &expansion->entry.partial);
        if (!keep_error(expansion, &expansion->entry))
            return false;
    }
    return add_entry(expansion);
}

static bool add_renders(struct expansion *expansion, struct setting renders) {
    if (!has_room_for_renders(expansion, renders))
        return false;
    bool few = cJSON_GetArraySize(renders.value) <= MOST_NAMED_ENTRIES;
    size_t index = 0;
    for (const cJSON *entry = renders.value->child; entry; entry = entry->next, index++) {
        buffer_truncate(&expansion->entry_variant, 0);
        bool numbered = !few || !goes_by_name(expansion, renders.value, entry);
        if (numbered && !buffer_printf(expansion->task, &expansion->entry_variant, "-%zu", index))
            return false;
        if (!add_render(expansion, renders, entry))
            return false;
    }
    return true;
}

/* A config that is at fault becomes one failed item, whose error has the mistakes of its entries too. */
static bool add_failed_config(const struct expansion *expansion) {
    struct task *task = expansion->task;
    const struct job *config = &expansion->config;
    add_problems_of_inputs(expansion, config);
    struct problems problems = {.task = task};
    const cJSON *entry = job_has(config, KEY_RENDERS) ? config->settings[KEY_RENDERS]->value->child : NULL;
    for (; entry && problems_keep(&problems); entry = entry->next) {
        struct layer layer = *expansion->input->config;
        layer.object = entry;
        struct job partial;
        if (!job_read(task, &layer, &partial))
            add_problems_of_inputs(expansion, &partial);
    }
    problems_report(&problems);
    return add_failure(expansion);
}

bool expansion_add(struct task *task, struct items *items, const struct opened *input) {
    static const struct layer NO_ENTRY = {0};
    struct expansion expansion = {.task = task, .items = items, .input = input, .entry_layer = &NO_ENTRY};
    if (!job_read(task, input->config, &expansion.config))
        return add_failed_config(&expansion);
    const struct job *lister =
        job_has(&input->flags->job, KEY_RENDERS) ? &input->flags->job : &expansion.config;
    bool ok = job_has(lister, KEY_RENDERS) ? add_renders(&expansion, job_setting(task, lister, KEY_RENDERS))
                                           : add_entry(&expansion);
    buffer_free(&expansion.entry_variant);
    return ok;
}
