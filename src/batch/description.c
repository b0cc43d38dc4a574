/* What `info` says of an item, as JSON. */
#include "batch/batch.h"

#include <inttypes.h>

bool batch_add_fate_numbers(struct task *task, struct buffer *json, const struct fate *fate) {
    bool periodic = kind_is_periodic(fate->kind);
    bool ends = kind_ends(fate->kind);
    const struct {
        const char *name;
        bool applies;
        int64_t value;
    } members[] = {{"period", periodic, fate->motion.period},
                   {"dx", periodic, fate->motion.dx},
                   {"dy", periodic, fate->motion.dy},
                   {"settles_at", ends && !fate->ended_earlier, fate->settles_at},
                   {"settled_by", ends && fate->ended_earlier, fate->settles_at},
                   {"final_period", fate->kind == KIND_SETTLES, fate->motion.period},
                   {"final_population", ends, fate->final_population},
                   {"searched", true, fate->searched}};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i].applies)
            buffer_printf(task, json, ",\"%s\":%" PRId64, members[i].name, members[i].value);
        else
            buffer_printf(task, json, ",\"%s\":null", members[i].name);
    }
    return task_ok(task);
}

static void add_census(struct task *task, const struct inventory *inventory, struct buffer *json) {
    buffer_add(task, json, inventory->taken ? ",\"census\":[" : ",\"census\":null");
    for (size_t i = 0; inventory->taken && i < inventory->stocks.count; i++) {
        const struct stock *stock = &inventory->stocks.items[i];
        const char *texts[][2] = {{"apgcode", stock->apgcode.data}, {"name", stock->title}};
        buffer_add(task, json, i ? "," : "");
        json_open_object(task, json, texts, COUNT_OF(texts));
        buffer_printf(task, json, ",\"count\":%" PRId64 "}", stock->count);
    }
    buffer_add(task, json, inventory->taken ? "]" : "");
}

static void add_details(struct task *task, const struct fate *fate, const struct details *details,
                        struct buffer *json) {
    char number[DECIMAL_SIZE];
    buffer_printf(task, json, ",\"live\":%s,\"apgcode\":",
                  details->live_is_known ? number_format(details->live, false, number) : "null");
    json_quote(task, json, details->inventory.apgcode.data);
    buffer_add(task, json, ",\"growth\":");
    json_quote(task, json, fate_growth_name(fate));
    add_census(task, &details->inventory, json);
}

static void record_description(struct task *task, const struct subject *subject,
                               const struct details *details, struct item *item) {
    const struct outcome *outcome = &item->outcome;
    char rule[RULE_SPELLING_SIZE];
    const char *texts[][2] = {{"name", subject_name(subject, item->name)},
                              {"input", item->input},
                              {"author", subject->pattern.author.data},
                              {"rule", rule_spell(subject->rule, &subject->world.grid, rule)}};
    json_open_object(task, &item->record, texts, COUNT_OF(texts));
    char population[DECIMAL_SIZE];
    buffer_printf(task, &item->record, ",\"population\":%s,\"width\":%" PRId64 ",\"height\":%" PRId64,
                  number_format(outcome->population, false, population), outcome->summary.width,
                  outcome->summary.height);
    buffer_printf(task, &item->record, ",\"kind\":\"%s\"", kind_name(outcome->fate.kind));
    batch_add_fate_numbers(task, &item->record, &outcome->fate);
    add_details(task, &outcome->fate, details, &item->record);
    buffer_add(task, &item->record, "}");
}

bool batch_describe(const struct workplace *place) {
    struct subject subject;
    struct details details = {0};
    if (batch_load(place, &subject) &&
        pipeline_describe(place->task, place->job, &subject, &place->item->outcome, &details))
        record_description(place->run_task, &subject, &details, place->item);
    inventory_free(&details.inventory);
    subject_free(&subject);
    return task_ok(place->task);
}
