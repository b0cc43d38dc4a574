/* New nodes share their strings and children with the old ones, and all belong to the arena. So none may be
 * given to cJSON_Delete(). */
#include "config/spelling/translator.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* A long list of cells needs millions of nodes, so they are allocated many at a time. */
enum { NODES_IN_A_BLOCK = 32 };

static cJSON *make(struct translator *translator, cJSON node) {
    if (!translator->spare_node_count) {
        translator->spare_nodes =
            arena_alloc(translator->task, translator->layer->arena, NODES_IN_A_BLOCK, sizeof node);
        translator->spare_node_count = translator->spare_nodes ? NODES_IN_A_BLOCK : 0;
    }
    if (!translator->spare_node_count) {
        translator->stand_in = (cJSON){.type = cJSON_String, .valuestring = "", .string = ""};
        return &translator->stand_in;
    }
    translator->spare_node_count--;
    cJSON *made = &translator->spare_nodes[translator->spare_node_count];
    *made = node;
    return made;
}

const cJSON *node_null(struct translator *translator, const cJSON *place) {
    return make(translator, (cJSON){.type = cJSON_NULL, .valueint = json_line(place)});
}

const cJSON *node_boolean(struct translator *translator, const cJSON *place, bool flag) {
    return make(translator, (cJSON){.type = flag ? cJSON_True : cJSON_False, .valueint = json_line(place)});
}

const cJSON *node_number(struct translator *translator, const cJSON *place, double number) {
    return make(translator,
                (cJSON){.type = cJSON_Number, .valuedouble = number, .valueint = json_line(place)});
}

const cJSON *node_integer(struct translator *translator, const cJSON *place, int64_t number) {
    const int64_t exact_below = (int64_t)1 << 53;
    if (number > -exact_below && number < exact_below)
        return node_number(translator, place, (double)number);
    return node_text(translator, place, "%" PRId64, number);
}

const cJSON *node_text(struct translator *translator, const cJSON *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(translator->task, translator->layer->arena, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return make(translator,
                (cJSON){.type = cJSON_String, .valuestring = text ? text : "", .valueint = json_line(place)});
}

const cJSON *node_pair(struct translator *translator, const cJSON *first, const cJSON *second) {
    struct node_list pair = node_list_begin(translator, first, cJSON_Array);
    node_list_add(&pair, NULL, first);
    node_list_add(&pair, NULL, second);
    return pair.whole;
}

const char *node_spelled(struct translator *translator, const cJSON *value) {
    struct buffer text = {0};
    json_print(translator->task, &text, value);
    const char *kept = arena_adopt(translator->task, translator->layer->arena, text.data, memory_free);
    return kept ? kept : "";
}

struct node_list node_list_begin(struct translator *translator, const cJSON *place, int type) {
    return (struct node_list){.translator = translator,
                              .whole = make(translator, (cJSON){.type = type, .valueint = json_line(place)})};
}

void node_list_add(struct node_list *list, const char *name, const cJSON *value) {
    cJSON node = *value;
    node.next = NULL;
    node.string = (char *)name;
    cJSON *made = make(list->translator, node);
    if (!task_ok(list->translator->task))
        return;
    if (list->last)
        list->last->next = made;
    else
        list->whole->child = made;
    list->last = made;
}

const cJSON *node_map(struct translator *translator, const cJSON *array, respeller *respell) {
    struct node_list list = {0};
    const cJSON *first = cJSON_IsArray(array) ? array->child : NULL;
    for (const cJSON *entry = first; entry && task_ok(translator->task); entry = entry->next) {
        const cJSON *respelled = respell(translator, entry);
        if (respelled != entry && !list.whole) {
            list = node_list_begin(translator, array, cJSON_Array);
            for (const cJSON *earlier = first; earlier != entry; earlier = earlier->next)
                node_list_add(&list, NULL, earlier);
        }
        if (list.whole)
            node_list_add(&list, NULL, respelled);
    }
    return list.whole ? list.whole : array;
}
