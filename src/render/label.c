#include "render/label.h"

#include "base/font.h"
#include "base/text.h"

#include <string.h>

/* In dots of the font. */
enum { PADDING = 3, LINE_HEIGHT = FONT_HEIGHT + 1 };

/* A narrow board gets a canvas that is wide enough for so many characters. The rest wrap. */
enum { UNWRAPPED_CHARACTERS = 32 };

/* Dots are two pixels on the usual canvas. They gain one for each step of width, while the board has a step
 * of height for it. Below the least width, larger dots would leave a line only a word or two. */
enum { USUAL_SCALE = 2, WIDTH_STEP = 700, HEIGHT_STEP = 100, LEAST_SCALED_WIDTH = 160, LARGEST_SCALE = 32 };

enum { LONGEST_QUOTED_WORD = 40 };

enum word { WORD_GENERATION, WORD_POPULATION, WORD_NAME, WORD_RULE, WORD_NONE };

static const char *const WORDS[] = {[WORD_GENERATION] = "{generation}",
                                    [WORD_POPULATION] = "{population}",
                                    [WORD_NAME] = "{name}",
                                    [WORD_RULE] = "{rule}"};

static enum word word_at(const char *at) {
    for (enum word word = 0; word < WORD_NONE; word++)
        if (strncmp(at, WORDS[word], strlen(WORDS[word])) == 0)
            return word;
    return WORD_NONE;
}

bool label_validate(struct task *task, const char *template) {
    for (const char *at = strchr(template, '{'); at; at = strchr(at + 1, '{')) {
        size_t letters = strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (letters && at[1 + letters] == '}' && word_at(at) == WORD_NONE)
            return task_reject(task, "%.*s is not known; use {generation}, {population}, {name} or {rule}",
                               (int)min64((int64_t)letters + 2, LONGEST_QUOTED_WORD), at);
    }
    return true;
}

bool label_needs_population(const char *template) {
    return strstr(template, WORDS[WORD_POPULATION]) != NULL;
}

/* Returns where the next character begins. */
static const char *add_character(struct task *task, struct buffer *text, const char *at) {
    uint32_t code = text_next_character(&at);
    char shown = '\n';
    if (code != '\n')
        shown = font_substitute(code);
    buffer_append(task, text, &shown, 1);
    return at;
}

bool label_compose(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text) {
    char generation[DECIMAL_SIZE];
    char population[DECIMAL_SIZE];
    const char *values[] = {[WORD_GENERATION] = number_format((uint128)facts->generation, true, generation),
                            [WORD_POPULATION] = number_format(facts->population, true, population),
                            [WORD_NAME] = facts->name,
                            [WORD_RULE] = facts->rule};
    buffer_truncate(text, 0);
    while (*template) {
        enum word word = word_at(template);
        if (word == WORD_NONE) {
            template = add_character(task, text, template);
            continue;
        }
        for (const char *at = values[word]; *at;)
            at = add_character(task, text, at);
        template += strlen(WORDS[word]);
    }
    return task_ok(task) && buffer_reserve(task, text, 0);
}

/* Takes the next line of at most `columns` characters, breaking between words where it can. */
static struct slice take_line(const char **text, int64_t columns) {
    const char *at = *text;
    int64_t size = (int64_t)strcspn(at, "\n");
    if (size > columns) {
        size = columns;
        while (size > 0 && at[size] != ' ')
            size--;
        if (size == 0)
            size = columns;
    }
    struct slice line = {at, at + size};
    bool at_break = *line.end == ' ' || *line.end == '\n';
    *text = at_break ? line.end + 1 : line.end;
    return line;
}

static int64_t columns_in(int64_t width, int scale) {
    return (width / scale - 2 * (int64_t)PADDING + 1) / FONT_ADVANCE;
}

static int64_t count_lines(const char *text, int64_t columns) {
    int64_t lines = 0;
    for (; *text; lines++)
        take_line(&text, columns);
    return max64(lines, 1);
}

int64_t label_least_width(const char *text) {
    return min64((int64_t)strlen(text), UNWRAPPED_CHARACTERS) * FONT_ADVANCE + 2 * (int64_t)PADDING;
}

/* The largest that suits the picture and makes no line wrap; else 1. */
static int choose_scale(const char *text, int64_t width, int64_t height) {
    if (width < LEAST_SCALED_WIDTH)
        return 1;
    int64_t suitable = min64(USUAL_SCALE + width / WIDTH_STEP, 1 + height / HEIGHT_STEP);
    int scale = (int)min64(suitable, LARGEST_SCALE);
    int64_t unwrapped = count_lines(text, INT32_MAX);
    while (scale > 1 && count_lines(text, max64(columns_in(width, scale), 1)) > unwrapped)
        scale--;
    return scale;
}

int64_t label_measure(const char *text, int64_t width, int64_t height, int *scale) {
    *scale = choose_scale(text, width, height);
    int64_t columns = columns_in(width, *scale);
    if (columns < 1)
        return INT32_MAX;
    int64_t dots = count_lines(text, columns) * LINE_HEIGHT + 2 * (int64_t)PADDING - 1;
    return dots * *scale;
}

void label_draw(struct surface *surface, struct rect strip, int scale, const char *text, uint8_t ink) {
    int64_t columns = columns_in(rect_width(strip), scale);
    struct lettering line = {.x = strip.left + PADDING * scale,
                             .y = strip.top + (PADDING + 1) * scale,
                             .scale = scale,
                             .ink = ink,
                             .clip = strip};
    while (*text) {
        line.text = take_line(&text, columns);
        surface->text(surface, &line);
        line.y += LINE_HEIGHT * scale;
    }
}
