/* The writing half of json.h. */
#include "config/json.h"

bool json_print(struct task *task, struct buffer *text, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    if (printed)
        buffer_add(task, text, printed);
    else
        json_checked(task, NULL);
    cJSON_free(printed);
    return task_ok(task);
}

bool json_quote(struct task *task, struct buffer *text, const char *string) {
    if (!string)
        return buffer_add(task, text, "null");
    buffer_add(task, text, "\"");
    while (*string && task_ok(task)) {
        uint32_t code = text_next_character(&string);
        if (code == '"' || code == '\\')
            buffer_printf(task, text, "\\%c", (int)code);
        else if (code == '\n')
            buffer_add(task, text, "\\n");
        else if (text_is_control(code))
            buffer_printf(task, text, "\\u%04x", code);
        else
            text_add_character(task, text, code);
    }
    return buffer_add(task, text, "\"") && task_ok(task);
}

bool json_open_object(struct task *task, struct buffer *text, const char *pairs[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (buffer_printf(task, text, "%s\"%s\":", i ? "," : "{", pairs[i][0]))
            json_quote(task, text, pairs[i][1]);
    return task_ok(task);
}
