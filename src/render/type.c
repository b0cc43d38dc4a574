#include "render/type.h"

#include "base/font.h"

#include <math.h>

/* In hundredths of the em. They suit DejaVu, and leave room for the accents of other fonts. */
enum { LINE_HEIGHT = 132, BASELINE = 100, CAPITAL_HEIGHT = 73 };
/* In dots, with one blank row above and below. */
enum { PIXEL_LINE_HEIGHT = FONT_HEIGHT + 2, PIXEL_BASELINE = 8, PIXEL_MIDDLE = 4 };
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

uint32_t type_next(struct type type, struct slice *line, double *advance) {
    uint32_t code = next_shown(&line->at);
    const char *ahead = line->at;
    uint32_t next = ahead < line->end ? next_shown(&ahead) : 0;
    if (type.face)
        *advance = typeface_advance(type.face, code, next) * type.size;
    else
        *advance = FONT_ADVANCE * type_dot_size(type);
    return code;
}

double type_width(struct type type, struct slice line) {
    double width = 0;
    while (line.at < line.end) {
        double advance;
        type_next(type, &line, &advance);
        width += advance;
    }
    return width;
}

struct slice type_take_line(struct type type, struct slice *text, int64_t width) {
    struct slice after = *text;
    struct slice whole = slice_split(&after, '\n');
    const char *blank = NULL;
    double used = 0;
    for (struct slice rest = whole; rest.at < rest.end;) {
        const char *at = rest.at;
        double advance;
        if (type_next(type, &rest, &advance) == ' ' && *at == ' ')
            blank = at;
        used += advance;
        /* Each line takes at least one character. */
        if (used <= (double)width || at == whole.at)
            continue;
        text->at = blank ? blank + 1 : at;
        return (struct slice){whole.at, blank ? blank : at};
    }
    *text = after;
    return whole;
}

static double widest_word(struct type type, struct slice text) {
    double widest = 0;
    while (!slice_empty(text))
        for (struct slice line = slice_split(&text, '\n'); !slice_empty(line);)
            widest = fmax(widest, type_width(type, slice_split(&line, ' ')));
    return widest;
}

struct type type_fit_words(struct type type, struct slice text, int64_t width) {
    double widest = widest_word(type, text);
    if (widest <= (double)width)
        return type;
    struct type smaller = type;
    smaller.size = (int)((double)type.size * (double)width / widest);
    /* The pixel font has only whole dots, so it does not shrink evenly. */
    while (smaller.size >= SMALLEST_SIZE && widest_word(smaller, text) > (double)width)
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
        bool known = type.face ? typeface_has(type.face, code) : font_has(code);
        if (known)
            continue;
        task_warn(task, "the font has no \"%.*s\" (U+%04X); give \"font\" a file that has it",
                  (int)(text - first), first, code);
        return;
    }
}
