/* cJSON builds the values, but says little of a fault and keeps no places. So a scanner goes over the text
 * first. It gives each fault its line, column and cure, notes where each value stands, and blanks what people
 * add to JSON: comments, trailing commas and odd spaces. What is left is plain JSON with the same lines. */
#include "config/json.h"

#include "base/fence.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64 };
/* cJSON reads no more than 63 characters of a number. */
enum { LONGEST_NUMBER = 60 };
/* About what cJSON takes for a value and its key, outside the memory budget. */
enum { BYTES_PER_VALUE = 128 };
enum { ESCAPE_SIZE = sizeof "\\u0000" - 1 };

static const char NUMBER_CHARACTERS[] = "0123456789+-.eE";

struct mark {
    uint32_t line, offset;
};

struct scanner {
    struct task *task;
    char *text, *at, *line_start;
    uint32_t line;
    ARRAY_OF(struct mark) marks; /* one for each value, in the order of the text */
};

/* Some characters have a likelier cause than what was expected in their place. */
static const char *likely_problem(const char *at, const char *expected) {
    uint32_t code = text_next_character(&at);
    if (code == 0x201c || code == 0x201d)
        return "use straight quotes (\") in place of curly ones";
    return code == '#' ? "a comment begins with //, and a colour needs quotes" : expected;
}

static bool reject(const struct scanner *scanner, const char *problem) {
    int column = 1;
    for (const char *at = scanner->line_start; at < scanner->at; text_next_character(&at))
        column++;
    return task_reject(scanner->task, "line %u, column %d: %s%s", scanner->line, column,
                       *scanner->at ? "" : "the text ends early: ", likely_problem(scanner->at, problem));
}

static void blank(struct scanner *scanner, const char *end) {
    for (; scanner->at < end; scanner->at++) {
        if (*scanner->at == '\n') {
            scanner->line++;
            scanner->line_start = scanner->at + 1;
        } else {
            *scanner->at = ' ';
        }
    }
}

/* The no-break, zero-width, narrow and ideographic spaces, which come with pasted text. */
static bool is_odd_space(uint32_t code) {
    return code == 0xa0 || code == 0x200b || code == 0x202f || code == 0x3000;
}

/* Where the space or comment that begins here ends: here, if none does; NULL if it never ends. */
static const char *end_of_space(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *closing = strstr(at + 2, "*/");
        return closing ? closing + 2 : NULL;
    }
    const char *end = at;
    uint32_t code = text_next_character(&end);
    return is_space(*at) || is_odd_space(code) ? end : at;
}

static bool skip_space(struct scanner *scanner) {
    while (true) {
        const char *end = end_of_space(scanner->at);
        if (!end)
            return reject(scanner, "this comment never ends; close it with */");
        if (end == scanner->at)
            return true;
        blank(scanner, end);
    }
}

/* The code of the \u escape that begins here; 0 if none does. */
static unsigned long escaped_code(const char *at) {
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    return strtoul(digits, NULL, 16);
}

static bool is_high_surrogate(unsigned long code) {
    return code >= 0xd800 && code < 0xdc00;
}

static bool is_low_surrogate(unsigned long code) {
    return code >= 0xdc00 && code < 0xe000;
}

/* The bytes of the escape that begins here; 0 if it is not valid, or would cut the string short. */
static size_t escape_size(const char *at) {
    if (at[1] && strchr("\"\\/bfnrt", at[1]))
        return 2;
    unsigned long code = escaped_code(at);
    if (is_high_surrogate(code))
        return is_low_surrogate(escaped_code(at + ESCAPE_SIZE)) ? 2 * ESCAPE_SIZE : 0;
    return code && !is_low_surrogate(code) ? ESCAPE_SIZE : 0;
}

static bool scan_string(struct scanner *scanner) {
    scanner->at++;
    while (true) {
        scanner->at += strcspn(scanner->at, "\"\\\n");
        if (*scanner->at == '"')
            break;
        if (*scanner->at != '\\')
            return reject(scanner,
                          "a string is not closed on its line; add the \", or write a line break as \\n");
        size_t size = escape_size(scanner->at);
        if (!size)
            return reject(scanner, "this is no valid escape; write a backslash as \\\\, or use / in paths");
        scanner->at += size;
    }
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
    size_t size = strspn(end, NUMBER_CHARACTERS);
    const char *digits = *end == '-' ? end + 1 : end;
    if (is_digit(*digits))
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

/* An object or an array. */
static bool scan_members(struct scanner *scanner, int depth) {
    bool keyed = *scanner->at == '{';
    char closing = keyed ? '}' : ']';
    char *trailing_comma = NULL;
    scanner->at++;
    while (skip_space(scanner) && *scanner->at != closing) {
        if (!scan_member(scanner, depth + 1, keyed) || !skip_space(scanner))
            return false;
        trailing_comma = NULL;
        if (*scanner->at == ',')
            trailing_comma = scanner->at++;
        else if (*scanner->at != closing)
            return reject(scanner, keyed ? "expected a comma before this, or }"
                                         : "expected a comma before this, or ]");
    }
    if (trailing_comma)
        *trailing_comma = ' ';
    scanner->at++;
    return task_ok(scanner->task);
}

/* `line` is that of the value's key, if it has one. */
static bool scan_value(struct scanner *scanner, int depth, uint32_t line) {
    struct mark mark = {.line = line, .offset = (uint32_t)(scanner->at - scanner->text)};
    if (!ARRAY_PUSH(scanner->task, &scanner->marks, mark))
        return false;
    if (*scanner->at == '"')
        return scan_string(scanner);
    if (*scanner->at != '{' && *scanner->at != '[')
        return scan_word(scanner);
    if (depth == DEEPEST)
        return reject(scanner, "this is nested past the limit of 64 deep; remove brackets");
    return scan_members(scanner, depth);
}

static bool scan_text(struct scanner *scanner) {
    if (!skip_space(scanner) || !scan_value(scanner, 0, scanner->line) || !skip_space(scanner))
        return false;
    if (*scanner->at)
        return reject(
            scanner,
            "there is more after the closing bracket; remove it, or put several configs in \"renders\"");
    if (scanner->marks.count > memory_available(scanner->task) / BYTES_PER_VALUE)
        return task_fail(
            scanner->task, FAILURE_MEMORY,
            "it has too many values for the memory limit; move large patterns into files of their own");
    return true;
}

/* Makes a number the string of its digits, since a double has rounded it. */
static void keep_digits(struct task *task, cJSON *number, const char *written) {
    size_t size = strspn(written, NUMBER_CHARACTERS);
    char *digits = cJSON_malloc(size + 1);
    if (!digits) {
        json_checked(task, NULL);
        return;
    }
    memcpy(digits, written, size);
    digits[size] = '\0';
    number->valuestring = digits;
    number->type = cJSON_String;
}

/* Gives a value and all within it their marks, and returns the next mark. cJSON's valueint, which saturates
 * and is of no use to us, holds the line. */
static const struct mark *annotate(struct task *task, cJSON *value, const struct mark *mark,
                                   const char *text) {
    value->valueint = (int)mark->line;
    if (cJSON_IsNumber(value) && fabs(value->valuedouble) >= 0x1p53)
        keep_digits(task, value, text + mark->offset);
    mark++;
    for (cJSON *child = value->child; child; child = child->next)
        mark = annotate(task, child, mark, text);
    return mark;
}

static bool find_fenced_json(struct slice text, struct slice *json) {
    struct fence fence;
    if (json_begins(text.at, slice_size(text)) || !fence_next(&(struct lines){.rest = text}, &fence))
        return false;
    *json = fence.inside.rest;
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
    /* The bytes may end within a character. */
    size_t whole = size;
    while (whole && (uint8_t)bytes[whole - 1] >= 0x80)
        whole--;
    bool held = buffer_append(&trial, &text, bytes, whole) && text_decode(&trial, &text) &&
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
    cJSON *root = scan_text(&scanner) ? json_checked(task, cJSON_Parse(bytes->data)) : NULL;
    if (root)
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
    bool gzipped = size > 1 && bytes[0] == 0x1f;
    if (gzipped)
        return false;
    /* The first two characters that print, which are the same in any encoding. */
    char first[2] = "";
    size_t found = 0;
    for (size_t i = 0; i < size && found < sizeof first; i++)
        if (bytes[i] > ' ' && (uint8_t)bytes[i] < 0x80)
            first[found++] = bytes[i];
    if (first[0] == '/')
        return first[1] == '/' || first[1] == '*';
    /* A macrocell file and a forum's code also begin with a bracket. */
    if (first[0] == '[')
        return first[1] && strchr("{[]\"0123456789", first[1]);
    return first[0] == '{' || first[0] == '"';
}

cJSON *json_checked(struct task *task, cJSON *made) {
    if (!made)
        task_record(task, FAILURE_MEMORY, "out of memory while working with JSON");
    return made;
}
