/* What `info` says of an item, as JSON. */
#include "analysis/periods/late_start.h"
#include "analysis/periods/live_cells.h"
#include "batch/batch.h"
#include "batch/object_report.h"

#include <inttypes.h>

bool batch_add_classification_numbers(struct task *task, struct buffer *json,
                                      const struct classification *classification) {
    bool periodic = kind_is_periodic(classification->kind);
    bool ends = kind_ends(classification->kind);
    const struct {
        const char *name;
        bool applies;
        int64_t value;
    } members[] = {{"period", periodic, classification->motion.period},
                   {"dx", periodic, classification->motion.dx},
                   {"dy", periodic, classification->motion.dy},
                   {"settles_at", ends && !classification->ended_earlier, classification->settles_at},
                   {"settled_by", ends && classification->ended_earlier, classification->settles_at},
                   {"final_period", classification->kind == KIND_SETTLES, classification->motion.period},
                   {"final_population", ends, classification->final_population},
                   {"searched", true, classification->searched}};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i].applies)
            buffer_printf(task, json, ",\"%s\":%" PRId64, members[i].name, members[i].value);
        else
            buffer_printf(task, json, ",\"%s\":null", members[i].name);
    }
    return task_ok(task);
}

/* What only a description has. */
struct details {
    struct inventory inventory;
    bool lists_objects;
    struct buffer objects; /* as JSON members */
    uint128 live;
    bool live_is_known; /* it is not, where there are too many cells to tell their states */
};

struct live_count {
    const struct rule *rule;
    uint64_t live;
};

static void add_live(void *context, const struct span *span) {
    struct live_count *count = context;
    if (rule_state_is_on(count->rule, span->state))
        count->live += (uint64_t)count_bits(span->mask);
}

static void count_live(struct universe *universe, uint128 population, struct details *details) {
    enum { MOST_VISITED = 1 << 28 };
    struct live_count count = {.rule = universe_world(universe)->rule};
    bool all_are_on = true;
    for (int state = 1; state < count.rule->states; state++)
        all_are_on = all_are_on && rule_state_is_on(count.rule, state);
    details->live_is_known = all_are_on || population <= MOST_VISITED;
    if (!all_are_on && details->live_is_known)
        universe_visit(universe, RECT_EVERYTHING, add_live, &count);
    details->live = all_are_on ? population : count.live;
}

/* Walls are no objects, so a pattern that has any gets no census. */
static void take_inventory(struct universe *universe, const struct classification *classification,
                           struct inventory *inventory) {
    struct live_copy copy = {0};
    if (classification->ignores_marks)
        universe = live_copy_make(universe, &copy) && !copy.walls ? copy.universe : NULL;
    if (!universe || !inventory_take(universe, classification, inventory))
        inventory->taken = false;
    live_copy_free(&copy);
}

/* Takes the universe at the first generation. */
static void list_objects(struct universe *universe, const struct classification *classification,
                         struct buffer *json) {
    struct task *task = universe_task(universe);
    struct arena arena = {0};
    const struct object_list *list = objects_find(universe, classification, 0, &arena);
    if (list && list->why_none)
        task_warn(task, "objects are left out, since %s", list->why_none);
    else if (list && list->is_cut_short)
        task_warn(task,
                  "objects and events after generation %" PRId64
                  " are left out, since following them is past the limit of work",
                  list->last);
    if (list)
        object_report_add(task, list, json);
    arena_free(&arena);
}

/* Fills in the outcome's population, its width and height in cells, and its classification. */
static bool describe(struct task *task, const struct frame_request *frames, struct scene *scene,
                     struct outcome *outcome, struct details *details) {
    struct universe *universe = scene_create_universe(task, scene);
    scene_drop_cells(scene);
    struct classification classification = {0};
    struct start_request request = {.start = frames->start,
                                    .earliest = frames->start,
                                    .search = frames->search,
                                    .classifies = frames->search != 0,
                                    .goes_back = frames->search != 0};
    if (universe && classify_from_start(universe, request, &classification) &&
        universe_seek(universe, frames->start)) {
        struct rect bounds = universe_bounds(universe);
        outcome->population = universe_population(universe);
        outcome->summary.width = rect_width(bounds);
        outcome->summary.height = rect_height(bounds);
        count_live(universe, outcome->population, details);
        if (details->lists_objects)
            list_objects(universe, &classification, &details->objects);
        take_inventory(universe, &classification, &details->inventory);
    }
    outcome->classification = classification_for_report(&classification);
    classification_free(&classification);
    universe_destroy(universe);
    return task_ok(task);
}

static void add_census(struct task *task, const struct inventory *inventory, struct buffer *json) {
    buffer_add(task, json, inventory->taken ? ",\"census\":[" : ",\"census\":null");
    for (size_t i = 0; inventory->taken && i < inventory->entries.count; i++) {
        const struct inventory_entry *entry = &inventory->entries.items[i];
        const char *texts[][2] = {{"apgcode", entry->apgcode.data}, {"name", entry->title}};
        buffer_add(task, json, i ? "," : "");
        json_open_object(task, json, texts, COUNT_OF(texts));
        buffer_printf(task, json, ",\"count\":%" PRId64 "}", entry->count);
    }
    buffer_add(task, json, inventory->taken ? "]" : "");
}

static void add_details(struct task *task, const struct classification *classification,
                        const struct details *details, struct buffer *json) {
    char number[DECIMAL_SIZE];
    buffer_printf(task, json, ",\"live\":%s,\"apgcode\":",
                  details->live_is_known ? number_format(details->live, false, number) : "null");
    json_quote(task, json, details->inventory.apgcode.data);
    buffer_add(task, json, ",\"growth\":");
    json_quote(task, json, classification_growth_name(classification));
    add_census(task, &details->inventory, json);
    buffer_add(task, json, buffer_text(&details->objects));
}

static void record_description(struct task *task, const struct scene *scene, const struct details *details,
                               struct item *item) {
    const struct outcome *outcome = &item->outcome;
    char rule[RULE_SPELLING_SIZE];
    const char *texts[][2] = {{"name", scene_name(scene, item->name)},
                              {"input", item->input},
                              {"author", scene->pattern.author.data},
                              {"rule", rule_spell(scene->rule, &scene->world.grid, rule)}};
    json_open_object(task, &item->record, texts, COUNT_OF(texts));
    char population[DECIMAL_SIZE];
    buffer_printf(task, &item->record, ",\"population\":%s,\"width\":%" PRId64 ",\"height\":%" PRId64,
                  number_format(outcome->population, false, population), outcome->summary.width,
                  outcome->summary.height);
    buffer_printf(task, &item->record, ",\"kind\":\"%s\"", kind_name(outcome->classification.kind));
    batch_add_classification_numbers(task, &item->record, &outcome->classification);
    add_details(task, &outcome->classification, details, &item->record);
    buffer_add(task, &item->record, "}");
}

bool batch_describe(const struct item_work *work) {
    struct scene scene;
    struct details details = {.lists_objects = work->batch->lists_objects};
    if (batch_load(work, &scene) &&
        describe(work->task, &work->job->frames, &scene, &work->item->outcome, &details))
        record_description(work->run_task, &scene, &details, work->item);
    inventory_free(&details.inventory);
    buffer_free(&details.objects);
    scene_free(&scene);
    return task_ok(work->task);
}
