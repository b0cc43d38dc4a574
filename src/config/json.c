#include "config/json.h"

#include "base/fence.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, LONGEST_NUMBER = 60, BYTES_PER_VALUE = 128 };

struct mark {
    uint32_t line, offset;
};

struct scanner {
    struct task *task;
    char *text, *at, *line_start;
    uint32_t line;
    ARRAY_OF(struct mark) marks; /* one for each value, in the order of the text */
};

static bool reject(const struct scanner *scanner, const char *problem) {
    int column = 1;
    for (const char *at = scanner->line_start; at < scanner->at; at++)
        column += (*at & 0xc0) != 0x80;
    bool curly = strncmp(scanner->at, "\xe2\x80\x9c", 3) == 0 || strncmp(scanner->at, "\xe2\x80\x9d", 3) == 0;
    return task_reject(scanner->task, "line %u, column %d: %s%s", scanner->line, column,
                       *scanner->at ? "" : "the text ends early: ",
                       curly                 ? "use straight quotes (\") in place of curly ones"
                       : *scanner->at == '#' ? "a comment begins with //, and a colour needs quotes"
                                             : problem);
}

static void blank(struct scanner *scanner, const char *end) {
    for (; scanner->at < end; scanner->at++) {
        if (*scanner->at != '\n')
            *scanner->at = ' ';
        else
            scanner->line++, scanner->line_start = scanner->at + 1;
    }
}

static bool skip_space(struct scanner *scanner) {
    for (;;) {
        const char *at = scanner->at, *end = at;
        uint32_t code = text_next_character(&end);
        if (at[0] == '/' && at[1] == '/')
            end = at + strcspn(at, "\n");
        else if (at[0] == '/' && at[1] == '*') {
            if (!(end = strstr(at + 2, "*/")))
                return reject(scanner, "this comment never ends; close it with */");
            end += 2;
        } else if (!is_space(*at) && code != 0xa0 && code != 0x200b && code != 0x202f && code != 0x3000)
            return true;
        blank(scanner, end);
    }
}

static bool scan_escape(struct scanner *scanner) {
    const char *at = scanner->at;
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        scanner->at += 2;
        return true;
    }
    unsigned long codes[2] = {0, 0};
    for (size_t i = 0;
         i < 2 && at[0] == '\\' && at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4;
         i++, at += 6)
        codes[i] = strtoul((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
    bool paired = codes[0] >> 10 == 0x36 && codes[1] >> 10 == 0x37;
    if (!codes[0] || (codes[0] >> 11 == 0x1b && !paired))
        return reject(scanner, "this is no valid escape; write a backslash as \\\\, or use / in paths");
    scanner->at += paired ? 12 : 6;
    return true;
}

static bool scan_string(struct scanner *scanner) {
    for (scanner->at++; *(scanner->at += strcspn(scanner->at, "\"\\\n")) != '"';)
        if (*scanner->at == '\\'
                ? !scan_escape(scanner)
                : !reject(scanner,
                          "a string is not closed on its line; add the \", or write a line break as \\n"))
            return false;
    scanner->at++;
    return true;
}

static bool scan_word(struct scanner *scanner) {
    static const char *const WORDS[] = {"true", "false", "null"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strncmp(scanner->at, WORDS[i], strlen(WORDS[i])) == 0) {
            scanner->at += strlen(WORDS[i]);
            return true;
        }
    char *end = scanner->at;
    size_t size = strspn(end, "0123456789+-.eE");
    if (is_digit(end[*end == '-']))
        (void)strtod(scanner->at, &end);
    if (!size || end != scanner->at + size || size > LONGEST_NUMBER || is_letter(*end) || *end == '^')
        return reject(scanner, "expected a value: text in double quotes (as in \"40x40\"), a number, true, "
                               "false, [...] or {...}");
    scanner->at = end;
    return true;
}

static bool scan_value(struct scanner *scanner, int depth, uint32_t line);

static bool scan_member(struct scanner *scanner, int depth, bool keyed) {
    uint32_t line = scanner->line;
    if (!keyed)
        return scan_value(scanner, depth, line);
    if (*scanner->at != '"')
        return reject(scanner, "expected a key in double quotes, or }");
    if (!scan_string(scanner) || !skip_space(scanner))
        return false;
    if (*scanner->at != ':')
        return reject(scanner, "expected a colon after the key");
    scanner->at++;
    return skip_space(scanner) && scan_value(scanner, depth, line);
}

static bool scan_value(struct scanner *scanner, int depth, uint32_t line) {
    if (!ARRAY_PUSH(scanner->task, &scanner->marks,
                    (struct mark){line, (uint32_t)(scanner->at - scanner->text)}))
        return false;
    if (*scanner->at == '"')
        return scan_string(scanner);
    if (*scanner->at != '{' && *scanner->at != '[')
        return scan_word(scanner);
    if (depth == DEEPEST)
        return reject(scanner, "this is nested past the limit of 64 deep; remove brackets");
    bool keyed = *scanner->at++ == '{';
    char closing = keyed ? '}' : ']', *comma = NULL;
    while (skip_space(scanner) && *scanner->at != closing) {
        if (!scan_member(scanner, depth + 1, keyed) || !skip_space(scanner))
            return false;
        comma = *scanner->at == ',' ? scanner->at++ : NULL;
        if (!comma && *scanner->at != closing)
            return reject(scanner, keyed ? "expected a comma before this, or }"
                                         : "expected a comma before this, or ]");
    }
    if (comma)
        *comma = ' ';
    scanner->at++;
    return task_ok(scanner->task);
}

/* cJSON keeps no position. Its valueint, which saturates and is of no use to us, holds the line instead. */
static const struct mark *annotate(struct task *task, cJSON *value, const struct mark *mark,
                                   const char *text) {
    value->valueint = (int)mark->line;
    if (cJSON_IsNumber(value) && fabs(value->valuedouble) >= 0x1p53) {
        size_t size = strspn(text + mark->offset, "0123456789+-.eE");
        char *digits = cJSON_malloc(size + 1);
        if (!digits)
            json_checked(task, NULL);
        else {
            memcpy(digits, text + mark->offset, size);
            digits[size] = '\0';
            value->valuestring = digits;
            value->type = cJSON_String;
        }
    }
    mark++;
    for (cJSON *child = value->child; child; child = child->next)
        mark = annotate(task, child, mark, text);
    return mark;
}

static bool find_fenced_json(struct slice text, struct slice *json) {
    struct lines inside;
    if (json_begins(text.at, slice_size(text)) || !fence_find(text, &inside))
        return false;
    *json = inside.rest;
    /* After a pattern, a fence is part of the remarks. */
    for (struct lines before = {.rest = {text.at, json->at}}; lines_next(&before);)
        if (slice_take(&before.line, "x") && slice_take(&before.line, "="))
            return false;
    return json_begins(json->at, slice_size(*json));
}

/* Blanks what stands around fenced JSON, so that lines keep their numbers. */
static void strip_fence(struct buffer *text) {
    struct slice json;
    if (!find_fenced_json(slice_of(text->data), &json))
        return;
    buffer_truncate(text, (size_t)(json.end - text->data));
    for (char *at = text->data; at < json.at; at++)
        if (*at != '\n')
            *at = ' ';
}

bool json_is_held(struct task *task, const char *bytes, size_t size) {
    if (json_begins(bytes, size))
        return true;
    if (!size || !(memchr(bytes, '{', size)))
        return false;
    struct task trial = task_fork(task);
    struct buffer text = {0};
    struct slice json;
    bool held = buffer_append(&trial, &text, bytes, size) && text_decode(&trial, &text) &&
                find_fenced_json(slice_of(text.data), &json);
    buffer_free(&text);
    if (trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    return held;
}

cJSON *json_parse(struct task *task, struct buffer *bytes) {
    if (bytes->size > JSON_SIZE_LIMIT)
        task_record(
            task, FAILURE_INPUT,
            "it is past the limit of 64 MiB for a config; move large patterns into files of their own");
    if (!task_ok(task) || !text_decode(task, bytes))
        return NULL;
    strip_fence(bytes);
    struct scanner scanner = {
        .task = task, .text = bytes->data, .at = bytes->data, .line_start = bytes->data, .line = 1};
    cJSON *root = NULL;
    bool ok =
        skip_space(&scanner) && scan_value(&scanner, 0, scanner.line) && skip_space(&scanner) &&
        (!*scanner.at ||
         reject(&scanner,
                "there is more after the closing bracket; remove it, or put several configs in \"renders\""));
    if (ok && scanner.marks.count > memory_available(task) / BYTES_PER_VALUE)
        task_record(
            task, FAILURE_MEMORY,
            "it has too many values for the memory limit; move large patterns into files of their own");
    else if (ok && (root = json_checked(task, cJSON_Parse(bytes->data))))
        annotate(task, root, scanner.marks.items, bytes->data);
    memory_free(scanner.marks.items);
    if (task_ok(task))
        return root;
    cJSON_Delete(root);
    return NULL;
}

int json_line(const cJSON *value) {
    return value->valueint;
}

bool json_begins(const char *bytes, size_t size) {
    char first[2] = "";
    for (size_t i = 0, found = 0; i < size && found < 2; i++)
        if (bytes[i] > ' ' && (uint8_t)bytes[i] < 0x80)
            first[found++] = bytes[i];
    bool gzipped = size > 1 && bytes[0] == 0x1f;
    return !gzipped &&
           (first[0] == '{' || first[0] == '"' || (first[0] == '/' && (first[1] == '/' || first[1] == '*')) ||
            (first[0] == '[' && first[1] && strchr("{[]\"0123456789", first[1])));
}

cJSON *json_checked(struct task *task, cJSON *made) {
    if (!made)
        task_record(task, FAILURE_MEMORY, "out of memory while working with JSON");
    return made;
}

bool json_print(struct task *task, struct buffer *text, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    bool ok = printed ? buffer_add(task, text, printed) : json_checked(task, NULL) != NULL;
    cJSON_free(printed);
    return ok;
}

bool json_quote(struct task *task, struct buffer *text, const char *string) {
    if (!string)
        return buffer_add(task, text, "null");
    buffer_add(task, text, "\"");
    while (*string && task_ok(task)) {
        uint32_t code = text_next_character(&string);
        if (code == '"' || code == '\\' || code == '\n')
            buffer_printf(task, text, "\\%c", code == '\n' ? 'n' : (int)code);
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
