/* The members of `each`. Every value of one is translated as if it were that member's only value. */
#include "config/spelling/translator.h"

/* NULL unless it becomes the value of one key, which must be `key` if that is known. */
static const cJSON *translate_value(struct translator *translator, respeller *translate_config,
                                    const char *word, const cJSON *value, enum key *key) {
    struct node_list config = node_list_begin(translator, value, cJSON_Object);
    node_list_add(&config, word, value);
    const cJSON *only = translate_config(translator, config.whole)->child;
    if (!only || only->next || json_is_mistake(only))
        return NULL;
    if (*key == KEY_COUNT)
        *key = option_named(only->string);
    return option_named(only->string) == *key ? only : NULL;
}

/* A range stays one only under a word that keeps its numbers. */
static enum key key_of_range(struct translator *translator, respeller *translate_config, const cJSON *axis) {
    struct whole_range range;
    enum key key = KEY_COUNT;
    if (!value_is_range(axis, &range))
        return key;
    const cJSON *last = node_integer(translator, axis, range.last);
    const cJSON *translated = translate_value(translator, translate_config, axis->string, last, &key);
    int64_t number;
    return value_is_integer(translated, &number) && number == range.last ? key : KEY_COUNT;
}

/* What cannot be translated stays as it is, and the reader says what is wrong with it. */
static void translate_axis(struct translator *translator, respeller *translate_config, const cJSON *axis,
                           struct node_list *sweep) {
    enum key key = option_named(axis->string);
    bool is_key = key != KEY_COUNT;
    if (!cJSON_IsArray(axis) || (is_key && !option_is_per_item(key))) {
        key = is_key ? key : key_of_range(translator, translate_config, axis);
        node_list_add(sweep, key == KEY_COUNT ? axis->string : OPTIONS[key].key, axis);
        return;
    }
    struct node_list values = node_list_begin(translator, axis, cJSON_Array);
    for (const cJSON *value = axis->child; value && task_continue(translator->task); value = value->next) {
        const cJSON *translated = translate_value(translator, translate_config, axis->string, value, &key);
        if (!translated && !is_key) {
            node_list_add(sweep, axis->string, axis);
            return;
        }
        cJSON kept =
            is_key && translated ? json_respelled(translated, value) : *(translated ? translated : value);
        node_list_add(&values, NULL, &kept);
    }
    node_list_add(sweep, key == KEY_COUNT ? axis->string : OPTIONS[key].key, values.whole);
}

const cJSON *translate_sweep(struct translator *translator, const cJSON *each, respeller *translate_config) {
    if (!cJSON_IsObject(each))
        return each;
    struct node_list sweep = node_list_begin(translator, each, cJSON_Object);
    for (const cJSON *axis = each->child; axis && task_ok(translator->task); axis = axis->next)
        if (!is_remark(axis->string))
            translate_axis(translator, translate_config, axis, &sweep);
    return sweep.whole;
}
