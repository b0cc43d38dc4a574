/* The writing half of json.h. */
#include "config/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_by_library(struct task *task, struct buffer *text, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    if (printed)
        buffer_add(task, text, printed);
    else
        json_checked(task, NULL);
    cJSON_free(printed);
    return task_ok(task);
}

/* cJSON takes 15 digits if they come back nearly the same, which makes neighbouring numbers equal. */
static bool print_number(struct task *task, struct buffer *text, double number) {
    char digits[sizeof "-1.2345678901234567e-308"];
    snprintf(digits, sizeof digits, "%.*g", DBL_DIG, number);
    if (strtod(digits, NULL) != number || number == trunc(number))
        snprintf(digits, sizeof digits, "%.*g", DBL_DECIMAL_DIG, number);
    return buffer_add(task, text, digits);
}

bool json_print(struct task *task, struct buffer *text, const cJSON *value) {
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble))
        return print_number(task, text, value->valuedouble);
    bool is_object = cJSON_IsObject(value);
    if (!is_object && !cJSON_IsArray(value))
        return print_by_library(task, text, value);
    buffer_add(task, text, is_object ? "{" : "[");
    for (const cJSON *member = value->child; member && task_ok(task); member = member->next) {
        if (is_object) {
            print_by_library(task, text, &(cJSON){.type = cJSON_String, .valuestring = member->string});
            buffer_add(task, text, ":");
        }
        json_print(task, text, member);
        if (member->next)
            buffer_add(task, text, ",");
    }
    return buffer_add(task, text, is_object ? "}" : "]") && task_ok(task);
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
