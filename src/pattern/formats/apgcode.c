/* Catagolue's names for objects, such as xq4_153. After the prefix comes extended Wechsler format: the
 * pattern in strips five cells high, one base-32 digit a column. w, x and y with a digit skip columns; z
 * begins a new strip. */
#include "pattern/reader.h"

#include <string.h>

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";

enum { STRIP_HEIGHT = 5 };
/* The values of w, x, y and z. */
enum { TWO_BLANKS = 1 << STRIP_HEIGHT, THREE_BLANKS, MANY_BLANKS, NEXT_STRIP };

struct pen {
    struct cells *cells;
    int64_t x, y;
};

static bool take_prefix(struct slice *code) {
    int64_t number;
    return (slice_take(code, "xs") || slice_take(code, "xp") || slice_take(code, "xq")) &&
           slice_take_integer(code, &number) && slice_take(code, "_");
}

static bool recognizes(struct slice text, struct slice first) {
    (void)text;
    return take_prefix(&first);
}

/* Catagolue writes the rule after a slash. */
bool pattern_is_apgcode(const char *text) {
    const char *slash = strchr(text, '/');
    bool is_path = strchr(text, '.') || (slash && !slash[1]);
    return !is_path && recognizes(slice_of(text), slice_of(text));
}

static int digit_at(const char *at, struct slice code) {
    const char *found = at < code.end ? strchr(DIGITS, to_lower(*at)) : NULL;
    return found ? (int)(found - DIGITS) : -1;
}

/* Adds what the digit at `*at` stands for, and moves past it. False on an error. */
static bool take_digit(struct task *task, struct slice code, const char **at, struct pen *pen) {
    int digit = digit_at(*at, code);
    int next = digit_at(*at + 1, code);
    if (digit < 0 || (digit == MANY_BLANKS && next < 0))
        return reader_reject_character(task, code.at, *at, "the digits and letters of a two-state apgcode");
    ++*at;
    switch (digit) {
    case TWO_BLANKS:
        pen->x += 2;
        return true;
    case THREE_BLANKS:
        pen->x += 3;
        return true;
    case MANY_BLANKS:
        pen->x += 4 + next;
        ++*at;
        return true;
    case NEXT_STRIP:
        pen->x = 0;
        pen->y += STRIP_HEIGHT;
        return true;
    default:
        for (int row = 0; row < STRIP_HEIGHT; row++)
            cells_add_run(task, pen->cells, pen->x, pen->y + row, 1, digit >> row & 1);
        pen->x++;
        return task_ok(task);
    }
}

static bool decode(struct task *task, struct slice text, struct pattern *pattern) {
    struct slice code = slice_split(&text, '/');
    if (!slice_empty(text) && !reader_set_rule(task, pattern, text))
        return false;
    struct slice body = code;
    take_prefix(&body);
    struct pen pen = {.cells = &pattern->cells};
    for (const char *at = body.at; at < body.end;)
        if (!take_digit(task, code, &at, &pen))
            return false;
    if (!pattern->cells.count && !slice_is(body, "0"))
        return task_reject(task, "this apgcode has no cells after its \"_\"; copy all of it, as in xq4_153");
    return pattern->name.size || reader_set(task, &pattern->name, code);
}

bool pattern_from_apgcode(struct task *task, const char *code, struct pattern *pattern) {
    return decode(task, slice_trim(slice_of(code)), pattern);
}

static bool read_apgcode(struct task *task, struct lines *lines, struct pattern *pattern) {
    bool seen = false;
    while (task_ok(task) && lines_next(lines)) {
        if (slice_take(&lines->line, "#"))
            reader_hash_line(task, pattern, lines->line);
        else if (slice_empty(lines->line) || *lines->line.at == '!')
            continue;
        else if (seen)
            return task_reject(task, "a file holds one apgcode; give several as separate inputs");
        else
            seen = decode(task, lines->line, pattern);
    }
    return task_ok(task);
}

const struct reader apgcode_reader = {.recognizes = recognizes, .read = read_apgcode};
