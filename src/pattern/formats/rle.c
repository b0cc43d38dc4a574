/* Reads run-length encoded patterns, with Golly's extensions and LifeWiki's oddities. */
#include "pattern/reader.h"

#include <string.h>

/* Without a header, only a line in RLE's own small alphabet will do: prose must not be read as cells. */
bool rle_is_bare(struct slice line) {
    bool ended = memchr(line.at, '!', slice_size(line));
    bool has_rows = memchr(line.at, '$', slice_size(line));
    struct slice cells = slice_split(&line, '!');
    if (slice_only(cells, "0123456789$ \t") && !(has_rows && ended))
        return false;
    if (slice_only(cells, "0123456789bo$ \t"))
        return true;
    /* Rarer letters count only beside RLE's own marks. */
    if ((ended || has_rows) && slice_only(cells, "0123456789boxyz$ \t"))
        return true;
    if (has_rows && slice_only(cells, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy$"))
        return true;
    return ended && slice_only(cells, "0123456789.ABCO");
}

static bool is_single_line(struct slice text, struct slice line) {
    struct slice all = slice_trim(text);
    return all.at == line.at && all.end == line.end && !(slice_only(line, "o ") && slice_count(line, ' '));
}

bool rle_has_size_line(struct slice text) {
    for (struct lines lines = {.rest = text}; lines_next(&lines);) {
        int64_t width;
        if (slice_take(&lines.line, "x") && slice_take(&lines.line, "=") &&
            slice_take_integer(&lines.line, &width) && slice_take(&lines.line, ",") &&
            slice_take(&lines.line, "y"))
            return true;
    }
    return false;
}

static bool recognizes(struct slice text, struct slice first) {
    if (rle_is_header(first))
        return true;
    /* The first line of cells may hold nothing but empty rows. */
    struct slice cells = first;
    if (!slice_empty(first) && first.end[-1] == '$' && slice_only(first, "0123456789$"))
        cells = reader_first_content((struct lines){.rest = {first.end, text.end}});
    /* Lines such as "bob" are rows of a board, where RLE would join them into one. */
    if (rle_is_bare(cells))
        return is_single_line(text, cells) || !board_has_two_signs(text);
    /* A title or a forum's "Code: Select all" may stand above the header, but not a web page. */
    return !slice_take(&first, "<") && rle_has_size_line(text);
}

bool pattern_is_inline_rle(const char *text) {
    struct slice all = slice_trim(slice_of(text));
    return strchr(text, '\n') || rle_is_header(all) || (strpbrk(text, "$!") && rle_is_bare(all));
}

/* Where the reading of one RLE file stands. */
struct rle {
    struct task *task;
    struct lines *lines;
    struct pattern *pattern;
    struct run_decoder decoder;
    bool ruled_by_header;
    bool sized;      /* a header gave a width or a height, if only 0 */
    bool positioned; /* a line gave the top left corner */
};

/* Takes the rule off the front of `field`. In a pattern pasted as one line, the cells follow it. */
static bool read_header_rule(struct rle *rle, struct slice *field) {
    struct slice rule = slice_trim(*field);
    bool cells_follow = memchr(rule.at, '$', slice_size(rule)) || (!slice_empty(rule) && rule.end[-1] == '!');
    *field = rule;
    if (cells_follow)
        rule = slice_split(field, ' ');
    else
        field->at = field->end;
    while (!slice_empty(rule) && strchr(",;\"", rule.end[-1]))
        rule.end--;
    slice_take(&rule, "\"");
    rle->ruled_by_header = !slice_empty(rule);
    return reader_set_rule(rle->task, rle->pattern, rule);
}

static bool read_header_size(struct rle *rle, struct slice *field, int64_t *size) {
    rle->sized = true;
    return (slice_take_integer(field, size) && *size >= 0) ||
           reader_reject_character(rle->task, rle->lines->start, slice_trim(*field).at,
                                   "a size, as in x = 3, y = 3");
}

/* Moves past `name =` if that comes next. */
static bool take_field(struct slice *line, const char *name) {
    struct slice rest = *line;
    if (!slice_take(&rest, name) || !slice_take(&rest, "="))
        return false;
    *line = rest;
    return true;
}

/* Leaves in the current line whatever cells follow the header. */
static bool read_header(struct rle *rle) {
    struct slice *line = &rle->lines->line;
    while (task_ok(rle->task)) {
        if (take_field(line, "x"))
            read_header_size(rle, line, &rle->pattern->frame.right);
        else if (take_field(line, "y"))
            read_header_size(rle, line, &rle->pattern->frame.bottom);
        else if (take_field(line, "rule"))
            read_header_rule(rle, line);
        else
            break;
        if (!slice_take(line, ","))
            slice_take(line, ";");
    }
    /* Other programs add fields of their own. */
    if (memchr(line->at, '=', slice_size(*line)))
        line->at = line->end;
    return task_ok(rle->task);
}

/* Reads two numbers. With a third they would be a rule, in Kellie Evans's notation. */
static bool take_position(struct rle *rle, struct slice line) {
    int64_t x;
    int64_t y;
    if (!slice_take_integer(&line, &x))
        return false;
    slice_take(&line, ",");
    if (!slice_take_integer(&line, &y) || (!slice_empty(line) && *line.at == ','))
        return false;
    rle->decoder.left = x;
    rle->decoder.x = x;
    rle->decoder.y = y;
    rle->positioned = true;
    return true;
}

/* Golly's own line: "#CXRLE Pos=-7,9 Gen=100". */
static bool read_extension(struct rle *rle, struct slice line) {
    for (; !slice_empty(line); slice_split(&line, ' ')) {
        if (take_field(&line, "Gen"))
            reader_note_generation(rle->pattern, line);
        if (!slice_take(&line, "Pos"))
            continue;
        if (!slice_take(&line, "=") || !take_position(rle, line))
            return task_reject(
                rle->task, "cannot read the position; write Pos=X,Y with numbers within the limit of 2^62");
    }
    return true;
}

/* Golly passes over "#R", so it is the rule only where it cannot be prose. */
static bool looks_like_rule(struct slice text) {
    text = slice_trim(text);
    bool one_word = !memchr(text.at, ' ', slice_size(text));
    return one_word && memchr(text.at, '/', slice_size(text)) && strchr("0123456789/bBsS", *text.at);
}

/* A line above the cells, without its "#". "#P" and "#R" give a position in older programs, and "#r" the
 * rule. */
static bool read_hash_line(struct rle *rle, struct slice line) {
    if (slice_take(&line, "CXRLE"))
        return read_extension(rle, line);
    if (slice_size(line) < 2)
        return reader_hash_line(rle->task, rle->pattern, line);
    char tag = *line.at;
    struct slice rest = {line.at + 1, line.end};
    bool apart = is_space(*rest.at);
    if (apart && strchr("PpRr", tag) && take_position(rle, rest))
        return true;
    bool is_rule = (tag == 'r' && apart) || (to_lower(tag) == 'r' && looks_like_rule(rest));
    if (!is_rule)
        return reader_hash_line(rle->task, rle->pattern, line);
    return rle->ruled_by_header || reader_set_rule(rle->task, rle->pattern, rest);
}

/* Text that was typed in capitals has O and perhaps B, but neither the dots nor the A of many states. */
static bool is_upper_case(struct lines lines, const char *rule) {
    bool any = false;
    bool one_slash = strchr(rule, '/') && strchr(rule, '/') == strrchr(rule, '/');
    /* In a rule of many states, B and O are states 2 and 15. */
    if (*rule && !one_slash && !text_same_name(rule, "Life"))
        return false;
    do {
        struct slice line = lines.line;
        struct slice cells = slice_split(&line, '!');
        if (slice_take(&cells, "#"))
            continue;
        if (!slice_only(cells, "0123456789BOb$ \t"))
            return false;
        any |= memchr(cells.at, 'O', slice_size(cells)) != NULL;
        if (cells.end != line.end)
            break;
    } while (lines_next(&lines));
    return any;
}

/* Whether a header comes before any cells, in which case all above it is a title or a forum's "Code: Select
 * all". */
static bool header_follows(struct lines ahead) {
    while (lines_next(&ahead) && !rle_is_bare(ahead.line))
        if (rle_is_header(ahead.line))
            return true;
    return false;
}

/* Reads up to the first line with cells, and stays on it. False if there is none, or on an error. */
static bool read_preamble(struct rle *rle) {
    struct lines *lines = rle->lines;
    bool in_title = header_follows(*lines);
    while (task_ok(rle->task) && lines_next(lines)) {
        if (slice_take(&lines->line, "#")) {
            read_hash_line(rle, lines->line);
            continue;
        }
        if (rle_is_header(lines->line)) {
            in_title = false;
            read_header(rle);
        }
        if (!in_title && !slice_empty(lines->line))
            return task_ok(rle->task);
    }
    return false;
}

static void choose_placement(const struct rle *rle) {
    struct pattern *pattern = rle->pattern;
    if (rle->positioned)
        pattern->placement = PLACEMENT_ABSOLUTE;
    else if (rle->sized && rect_empty(pattern->frame))
        pattern->placement = PLACEMENT_CORNER;
    else
        pattern->placement = PLACEMENT_FRAMED;
    if (rle->positioned || rect_empty(pattern->frame))
        pattern->frame = (struct rect){0};
}

static bool read_rle(struct task *task, struct lines *lines, struct pattern *pattern) {
    enum { LINES_PER_CHECK = 4096 };
    struct rle rle = {.task = task, .lines = lines, .pattern = pattern, .decoder = {.first_prefix = 'p'}};
    if (!read_preamble(&rle))
        return task_ok(task);
    choose_placement(&rle);
    rle.decoder.upper_case = is_upper_case(*lines, buffer_text(&pattern->rule));
    do {
        if (lines->number % LINES_PER_CHECK == 0 && !task_continue(task))
            return false;
        if (slice_take(&lines->line, "#"))
            reader_hash_line(task, pattern, lines->line);
        else
            run_decoder_feed(task, &rle.decoder, lines, &pattern->cells);
    } while (task_ok(task) && lines_next(lines));
    if (rle.decoder.count)
        return task_reject(task, "the pattern ends in the middle of a run; is the file cut short?");
    return task_ok(task);
}

const struct reader rle_reader = {.recognizes = recognizes, .read = read_rle};
