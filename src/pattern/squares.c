/* Patterns drawn in block characters or emoji squares. Ink is alive. Beside a coloured square, though, black
 * is the ground, as in a dark chat. */
#include "pattern/reader.h"

enum square { SQUARE_OTHER, SQUARE_UNSEEN, SQUARE_SPACE, SQUARE_BLANK, SQUARE_INK, SQUARE_COLORED };

static enum square square_of(uint32_t character) {
    /* A full block, dark shades, and black squares and circles. */
    static const uint32_t INK[] = {0x2588, 0x2593, 0x25a0, 0x25aa, 0x25fc, 0x25fe, 0x2b1b, 0x25cf, 0x26ab};
    /* Light shades, white squares and circles, and dots. */
    static const uint32_t BLANK[] = {0x2591, 0x2592, 0x25a1, 0x25ab, 0x25fb, 0x25fd,
                                     0x2b1c, 0x25cb, 0x26aa, 0x00b7, '.',    '_'};
    enum { FIRST_COLORED = 0x1f7e0, LAST_COLORED = 0x1f7eb, AS_TEXT = 0xfe0e, AS_EMOJI = 0xfe0f };
    for (size_t i = 0; i < COUNT_OF(INK); i++)
        if (character == INK[i])
            return SQUARE_INK;
    for (size_t i = 0; i < COUNT_OF(BLANK); i++)
        if (character == BLANK[i])
            return SQUARE_BLANK;
    if (character >= FIRST_COLORED && character <= LAST_COLORED)
        return SQUARE_COLORED;
    if (character == AS_TEXT || character == AS_EMOJI)
        return SQUARE_UNSEEN;
    return character == ' ' ? SQUARE_SPACE : SQUARE_OTHER;
}

/* A bit for each kind of square in a line. */
static unsigned squares_in(struct slice line) {
    unsigned kinds = 0;
    while (!slice_empty(line))
        kinds |= 1U << square_of(text_next_character(&line.at));
    return kinds;
}

static unsigned squares_in_all(struct lines lines) {
    unsigned kinds = 0;
    while (lines_next(&lines))
        if (!slice_take(&lines.line, "#"))
            kinds |= squares_in(lines.line);
    return kinds;
}

static bool recognizes(struct slice text, struct slice first) {
    if (slice_empty(first) || squares_in(first) & 1U << SQUARE_OTHER)
        return false;
    return squares_in_all((struct lines){.rest = text}) & (1U << SQUARE_INK | 1U << SQUARE_COLORED);
}

/* `kinds` are those of the whole drawing. Spaces are dead cells only where nothing else is. */
static bool add_row(struct task *task, const struct lines *lines, unsigned kinds, struct pattern *pattern) {
    enum square live = kinds & 1U << SQUARE_COLORED ? SQUARE_COLORED : SQUARE_INK;
    bool has_ground = kinds & 1U << SQUARE_BLANK || (live == SQUARE_COLORED && kinds & 1U << SQUARE_INK);
    int64_t x = 0;
    for (const char *at = lines->start; at < lines->line.end;) {
        const char *begin = at;
        enum square square = square_of(text_next_character(&at));
        if (square == SQUARE_OTHER)
            return reader_reject_character(task, lines->start, begin, "a filled square or an empty one");
        if (square == SQUARE_UNSEEN || (square == SQUARE_SPACE && has_ground))
            continue;
        if (!cells_add_run(task, &pattern->cells, x, pattern->frame.bottom, 1, square == live))
            return false;
        x++;
    }
    pattern->frame.right = max64(pattern->frame.right, x);
    pattern->frame.bottom++;
    return true;
}

static bool read_squares(struct task *task, struct lines *lines, struct pattern *pattern) {
    unsigned kinds = squares_in_all(*lines);
    while (task_ok(task) && lines_next(lines)) {
        struct slice line = lines->line;
        bool is_gap = slice_empty(line) && (!pattern->frame.bottom || kinds & 1U << SQUARE_BLANK);
        if (slice_take(&line, "#"))
            reader_hash_line(task, pattern, line);
        else if (!is_gap)
            add_row(task, lines, kinds, pattern);
    }
    return task_ok(task);
}

const struct reader squares_reader = {.recognizes = recognizes, .read = read_squares};
