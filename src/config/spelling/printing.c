/* One config from a config and the flags that lie over it, for --print-config. */
#include "config/spelling/translator.h"

#include <string.h>

static const cJSON *member_of(const cJSON *object, enum key key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, OPTIONS[key].key) : NULL;
}

/* A string that names a file from the config's folder is made to count from the working directory. */
static const cJSON *move_path(struct translator *translator, const cJSON *value, bool may_be_new) {
    const char *typed = value->valuestring;
    char *path = path_join(translator->task, translator->layer->folder, typed);
    if (path && strcmp(typed, "-") != 0 && (may_be_new || file_exists(path)))
        value = node_text(translator, value, "%s", path);
    memory_free(path);
    return value;
}

static const cJSON *move_paths(struct translator *translator, const char *name, const cJSON *value) {
    enum key key = option_named(name);
    bool holds_paths =
        key == KEY_COUNT ? !word_is_among(name, "name text badge color meets") : OPTIONS[key].takes_path;
    if (cJSON_IsString(value) && holds_paths) {
        bool is_folder = key == KEY_RULES_DIR || key == KEY_PATTERNS_DIR;
        bool is_path_of_output = key == KEY_OUTPUT;
        return move_path(translator, value, is_folder || is_path_of_output);
    }
    if (!value->child || key == KEY_COLORS)
        return value;
    struct node_list list =
        node_list_begin(translator, value, cJSON_IsArray(value) ? cJSON_Array : cJSON_Object);
    for (const cJSON *inner = value->child; inner; inner = inner->next)
        node_list_add(&list, inner->string,
                      move_paths(translator, inner->string ? inner->string : name, inner));
    return list.whole;
}

/* The members of both objects; those of the higher win. */
static const cJSON *merge(struct translator *translator, const cJSON *lower, const cJSON *higher) {
    if (!cJSON_IsObject(lower) || !cJSON_IsObject(higher))
        return higher;
    struct node_list merged = node_list_begin(translator, lower, cJSON_Object);
    for (const cJSON *member = lower->child; member; member = member->next)
        if (!cJSON_GetObjectItemCaseSensitive(higher, member->string))
            node_list_add(&merged, member->string, member);
    for (const cJSON *member = higher->child; member; member = member->next)
        node_list_add(&merged, member->string, member);
    return merged.whole;
}

/* Whether a flag leaves a lower layer's key without effect. */
static bool is_overruled(const cJSON *flags, enum key key) {
    if (member_of(flags, key) || member_of(member_of(flags, KEY_EACH), key))
        return key != KEY_COLORS && key != KEY_EACH;
    if (key == KEY_PATTERN || key == KEY_RECORDING)
        return member_of(flags, KEY_PATTERN) || member_of(flags, KEY_RECORDING);
    const char *output = cJSON_GetStringValue(member_of(flags, KEY_OUTPUT));
    return key == KEY_FORMAT && output && format_of_file(output);
}

static const cJSON *without_overruled(struct translator *translator, const cJSON *config, const cJSON *flags);

static const cJSON *inner_without_overruled(struct translator *translator, enum key key, const cJSON *value,
                                            const cJSON *flags) {
    if (key == KEY_EACH)
        return without_overruled(translator, value, flags);
    if (key == KEY_COLORS && member_of(flags, key) && !cJSON_IsArray(value))
        return merge(translator, value, member_of(flags, key));
    if ((key != KEY_RENDERS && key != KEY_PANELS && key != KEY_SHOTS) || !cJSON_IsArray(value))
        return value;
    struct node_list entries = node_list_begin(translator, value, cJSON_Array);
    for (const cJSON *entry = value->child; entry; entry = entry->next)
        node_list_add(&entries, NULL, without_overruled(translator, entry, flags));
    return entries.whole;
}

static const cJSON *without_overruled(struct translator *translator, const cJSON *config,
                                      const cJSON *flags) {
    if (!cJSON_IsObject(config))
        return config;
    struct node_list rest = node_list_begin(translator, config, cJSON_Object);
    for (const cJSON *member = config->child; member; member = member->next) {
        enum key key = option_named(member->string);
        if (key != KEY_COUNT && !is_overruled(flags, key))
            node_list_add(&rest, member->string, inner_without_overruled(translator, key, member, flags));
    }
    return rest.whole;
}

/* cJSON leaves some characters in a string that could steer a terminal. */
static void add_safely(struct task *task, struct buffer *text, const char *json) {
    while (*json) {
        uint32_t code = text_next_character(&json);
        if (text_is_control(code))
            buffer_printf(task, text, "\\u%04x", code);
        else
            text_add_character(task, text, code);
    }
}

bool spelling_print(struct task *task, const struct layer *config, const struct layer *flags,
                    struct buffer *text) {
    struct translator translator = {.task = task, .layer = config};
    const cJSON *higher = flags->object;
    const cJSON *lower = *config->folder ? move_paths(&translator, "", config->object) : config->object;
    lower = without_overruled(&translator, lower, higher);
    const char *separator = "";
    buffer_add(task, text, "{");
    for (enum key key = 0; key < KEY_COUNT; key++) {
        const cJSON *value = member_of(lower, key);
        if (member_of(higher, key))
            value = merge(&translator, value, member_of(higher, key));
        if (!value)
            continue;
        buffer_printf(task, text, "%s\n  \"%s\": ", separator, OPTIONS[key].key);
        add_safely(task, text, node_spelled(&translator, value));
        separator = ",";
    }
    return buffer_add(task, text, "\n}\n") && task_ok(task);
}
