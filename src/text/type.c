#include "text/type.h"

#include "base/pixel_font.h"

#include <math.h>
#include <unilbrk.h>
#include <unistr.h>

/* In hundredths of the em. They suit DejaVu, and leave room for the accents of other fonts. */
enum { LINE_HEIGHT = 132, BASELINE = 100, CAPITAL_HEIGHT = 73 };
/* In dots, with one blank row above and below. */
enum { PIXEL_LINE_HEIGHT = PIXEL_FONT_HEIGHT + 2, PIXEL_BASELINE = 8, PIXEL_MIDDLE = 4 };
/* Smaller text cannot be read. */
enum { SMALLEST_SIZE = 6 };

static int share_of(int size, int percent) {
    return (size * percent + 50) / 100;
}

struct type type_scaled(struct type type, int percent) {
    type.size = (int)max64(share_of(type.size, percent), SMALLEST_SIZE);
    return type;
}

int64_t type_line_height(struct type type) {
    return type.face ? share_of(type.size, LINE_HEIGHT) : PIXEL_LINE_HEIGHT * type_dot_size(type);
}

int64_t type_baseline(struct type type) {
    return type.face ? share_of(type.size, BASELINE) : PIXEL_BASELINE * type_dot_size(type);
}

int64_t type_middle(struct type type) {
    if (!type.face)
        return PIXEL_MIDDLE * type_dot_size(type) + type_dot_size(type) / 2;
    return type_baseline(type) - share_of(type.size, CAPITAL_HEIGHT) / 2;
}

static uint32_t next_shown(const char **at) {
    uint32_t code = text_next_character(at);
    return text_is_control(code) ? ' ' : code;
}

char type_next_pixel_character(struct slice *line) {
    return pixel_font_substitute(next_shown(&line->at));
}

double type_width(struct type type, struct slice line) {
    if (type.face)
        return typeface_shape(type.face, line).width * type.size;
    size_t characters = u8_mbsnlen((const uint8_t *)line.at, slice_size(line));
    return (double)characters * PIXEL_FONT_ADVANCE * type_dot_size(type);
}

/* Moves past the text up to the next place where Unicode lets a line break, and returns it. */
static struct slice take_word(struct slice *line) {
    /* A longer word is cut here, which no line could hold anyway. */
    enum { LONGEST_WORD = 200 };
    char breaks[LONGEST_WORD];
    size_t size = (size_t)min64((int64_t)slice_size(*line), LONGEST_WORD);
    while (size < slice_size(*line) && size > 1 && (line->at[size] & 0xc0) == 0x80)
        size--;
    u8_possible_linebreaks((const uint8_t *)line->at, size, "UTF-8", breaks);
    size_t length = 1;
    /* Unicode would also break after a slash, which would part a rule such as B3/S23. */
    while (length < size && (breaks[length] != UC_BREAK_POSSIBLE || line->at[length - 1] == '/'))
        length++;
    struct slice word = {line->at, line->at + length};
    line->at = word.end;
    return word;
}

static struct slice without_last_blanks(struct slice text) {
    while (!slice_empty(text) && text.end[-1] == ' ')
        text.end--;
    return text;
}

static struct slice take_character(struct slice *line) {
    const char *first = line->at;
    text_next_character(&line->at);
    return (struct slice){first, line->at};
}

/* The longest start of the line that fits, in whole pieces as `take` cuts them. It may be empty. */
static struct slice fitting_start(struct type type, struct slice line, int64_t width,
                                  struct slice (*take)(struct slice *line)) {
    struct slice fitting = {line.at, line.at};
    while (!slice_empty(line)) {
        struct slice longer = {fitting.at, take(&line).end};
        if (type_width(type, without_last_blanks(longer)) > (double)width)
            break;
        fitting = longer;
    }
    return fitting;
}

struct slice type_take_line(struct type type, struct slice *text, int64_t width) {
    struct slice after = *text;
    struct slice whole = slice_split(&after, '\n');
    struct slice line = whole;
    if (type_width(type, whole) > (double)width)
        line = fitting_start(type, whole, width, take_word);
    if (slice_empty(line))
        line = fitting_start(type, whole, width, take_character);
    /* Each line takes at least one character. */
    if (slice_empty(line) && !slice_empty(whole))
        line = take_character(&(struct slice){whole.at, whole.end});
    if (line.end >= whole.end) {
        *text = after;
        return whole;
    }
    text->at = line.end;
    return without_last_blanks(line);
}

static double widest_word(struct type type, struct slice text, int64_t width) {
    double widest = 0;
    while (!slice_empty(text)) {
        struct slice line = slice_split(&text, '\n');
        /* The words of a line that fits need no measuring. */
        if (type_width(type, line) <= (double)width)
            continue;
        while (!slice_empty(line))
            widest = fmax(widest, type_width(type, without_last_blanks(take_word(&line))));
    }
    return widest;
}

struct type type_fit_words(struct type type, struct slice text, int64_t width) {
    double widest = widest_word(type, text, width);
    if (widest <= (double)width)
        return type;
    struct type smaller = type;
    smaller.size = (int)((double)type.size * (double)width / widest);
    /* The pixel font has only whole dots, so it does not shrink evenly. */
    while (smaller.size >= SMALLEST_SIZE && widest_word(smaller, text, width) > (double)width)
        smaller.size--;
    return smaller.size >= SMALLEST_SIZE && 2 * smaller.size >= type.size ? smaller : type;
}

struct size type_measure(struct type type, struct slice text, int64_t width) {
    struct size size = {0};
    type = type_fit_words(type, text, width);
    while (!slice_empty(text)) {
        double line = type_width(type, type_take_line(type, &text, width));
        size.width = max64(size.width, (int64_t)ceil(line));
        size.height += type_line_height(type);
    }
    return size;
}

void type_warn_of_missing(const struct task *task, struct type type, const char *text) {
    while (*text) {
        const char *first = text;
        uint32_t code = next_shown(&text);
        bool known = type.face ? typeface_has(type.face, code) : pixel_font_has(code);
        if (known)
            continue;
        task_warn(task, "the font has no \"%.*s\" (U+%04X); give \"font\" a file that has it",
                  (int)(text - first), first, code);
        return;
    }
}
