/* The ways of writing a board or a list of cells in a config. */
#include "config/spelling/translator.h"

#include <string.h>

static void release_tree(void *tree) {
    cJSON_Delete(tree);
}

static void set_lines(cJSON *node, int line) {
    node->valueint = line;
    for (cJSON *child = node->child; child; child = child->next)
        set_lines(child, line);
}

/* A text in the brackets of another language, such as Python's {(0, 1), (2, 3)} or C's {{0, 1}, {1, 1}}. */
static const cJSON *array_in_text(struct translator *translator, const cJSON *value) {
    struct slice text = slice_trim(slice_of(value->valuestring));
    if (slice_empty(text) || !strchr("{[(", *text.at) || !slice_only(text, "{}[](),-0123456789 \t\n"))
        return NULL;
    struct task trial = task_fork(translator->task);
    struct buffer json = {0};
    buffer_append(&trial, &json, text.at, slice_size(text));
    for (size_t i = 0; i < json.size; i++) {
        if (strchr("{(", json.data[i]))
            json.data[i] = '[';
        else if (strchr("})", json.data[i]))
            json.data[i] = ']';
    }
    cJSON *array = task_ok(&trial) ? json_parse(&trial, &json) : NULL;
    buffer_free(&json);
    if (trial.failure != FAILURE_INPUT)
        task_join(translator->task, &trial);
    if (array)
        set_lines(array, json_line(value));
    return arena_adopt(translator->task, translator->layer->arena, array, release_tree);
}

/* A drawing with line breaks. */
static const cJSON *rows_in_text(struct translator *translator, const cJSON *value) {
    struct slice text = slice_of(value->valuestring);
    if (!slice_count(slice_trim(text), '\n') || !slice_only(text, DRAWING_SIGNS "\r\n"))
        return NULL;
    struct node_list rows = node_list_begin(translator, value, cJSON_Array);
    while (!slice_empty(text) && task_ok(translator->task)) {
        struct slice line = slice_split(&text, '\n');
        struct slice row = slice_split(&line, '\r');
        node_list_add(&rows, NULL, node_text(translator, value, "%.*s", (int)slice_size(row), row.at));
    }
    note_add(translator, "a text of several lines", "rows");
    return rows.whole;
}

const cJSON *board_of(struct translator *translator, const cJSON *value) {
    if (cJSON_IsString(value)) {
        const cJSON *array = array_in_text(translator, value);
        return array && cJSON_IsArray(array->child) ? array : rows_in_text(translator, value);
    }
    return cJSON_IsArray(value) && parts_is_board(value) ? value : NULL;
}

const cJSON *places_of(struct translator *translator, const cJSON *value) {
    const cJSON *array = cJSON_IsString(value) ? array_in_text(translator, value) : value;
    if (!cJSON_IsArray(array) || !array->child || !pair_of(translator, array->child))
        return NULL;
    return node_map(translator, array, respell_pair);
}

static const cJSON *respell_state(struct translator *translator, const cJSON *value) {
    return cJSON_IsBool(value) ? node_number(translator, value, cJSON_IsTrue(value)) : value;
}

static const cJSON *respell_row(struct translator *translator, const cJSON *value) {
    return node_map(translator, value, respell_state);
}

const cJSON *respell_rows(struct translator *translator, const cJSON *value) {
    const cJSON *board = board_of(translator, value);
    return node_map(translator, board ? board : value, respell_row);
}
