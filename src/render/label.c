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

enum word {
    WORD_GENERATION,
    WORD_POPULATION,
    WORD_NAME,
    WORD_RULE,
    WORD_AUTHOR,
    WORD_RULE_NAME,
    WORD_SEED,
    WORD_KIND,
    WORD_PERIOD,
    WORD_SPEED,
    WORD_NATURE,
    WORD_NONE
};

static const struct {
    const char *text;
    bool classic, studied;
} WORDS[] = {[WORD_GENERATION] = {"{generation}", .classic = true},
             [WORD_POPULATION] = {"{population}", .classic = true},
             [WORD_NAME] = {"{name}", .classic = true},
             [WORD_RULE] = {"{rule}", .classic = true},
             [WORD_AUTHOR] = {.text = "{author}"},
             [WORD_RULE_NAME] = {.text = "{rule_name}"},
             [WORD_SEED] = {.text = "{seed}"},
             [WORD_KIND] = {"{kind}", .studied = true},
             [WORD_PERIOD] = {"{period}", .studied = true},
             [WORD_SPEED] = {"{speed}", .studied = true},
             [WORD_NATURE] = {"{nature}", .studied = true}};

static enum word word_at(const char *at) {
    for (enum word word = 0; word < WORD_NONE; word++)
        if (strncmp(at, WORDS[word].text, strlen(WORDS[word].text)) == 0)
            return word;
    return WORD_NONE;
}

bool label_validate(struct task *task, const char *template) {
    for (const char *at = strchr(template, '{'); at; at = strchr(at + 1, '{')) {
        size_t letters = strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (letters && at[1 + letters] == '}' && word_at(at) == WORD_NONE)
            return task_reject(task,
                               "%.*s is not known; use {generation}, {population}, {name}, {author}, {rule}, "
                               "{rule_name}, {seed}, {kind}, {period}, {speed} or {nature}",
                               (int)min64((int64_t)letters + 2, LONGEST_QUOTED_WORD), at);
    }
    return true;
}

bool label_needs_population(const char *template) {
    return strstr(template, WORDS[WORD_POPULATION].text) != NULL;
}

bool label_needs_study(const char *template) {
    for (enum word word = 0; word < WORD_NONE; word++)
        if (WORDS[word].studied && strstr(template, WORDS[word].text))
            return true;
    return false;
}

bool label_is_classic(const char *template) {
    for (enum word word = 0; word < WORD_NONE; word++)
        if (!WORDS[word].classic && strstr(template, WORDS[word].text))
            return false;
    return true;
}

bool label_fill_in(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text) {
    char generation[DECIMAL_SIZE];
    char population[DECIMAL_SIZE];
    char seed[DECIMAL_SIZE];
    const char *values[] = {[WORD_GENERATION] = number_format((uint128)facts->generation, true, generation),
                            [WORD_POPULATION] = number_format(facts->population, true, population),
                            [WORD_NAME] = facts->name,
                            [WORD_RULE] = facts->rule,
                            [WORD_AUTHOR] = facts->author,
                            [WORD_RULE_NAME] = facts->rule_name,
                            [WORD_SEED] = number_format((uint128)facts->seed, false, seed),
                            [WORD_KIND] = facts->kind,
                            [WORD_PERIOD] = facts->period,
                            [WORD_SPEED] = facts->speed,
                            [WORD_NATURE] = facts->nature};
    buffer_truncate(text, 0);
    while (*template) {
        enum word word = word_at(template);
        if (word == WORD_NONE) {
            buffer_append(task, text, template ++, 1);
            continue;
        }
        if (values[word])
            buffer_add(task, text, values[word]);
        template += strlen(WORDS[word].text);
    }
    return task_ok(task) && buffer_reserve(task, text, 0);
}

static const char *variable_value(char letter, const struct label_facts *facts, char number[DECIMAL_SIZE]) {
    switch (letter) {
    case 'P':
        return number_format(facts->population, false, number);
    case 'S':
        return number_format((uint128)facts->seed, false, number);
    case 'N':
        return facts->name;
    case 'O':
        return facts->author;
    case 'R':
        return facts->rule;
    case 'A':
        return facts->rule_name;
    case '#':
        return "#";
    default:
        return number_format((uint128)facts->generation, false, number);
    }
}

bool label_fill_in_variables(struct task *task, const char *template, const struct label_facts *facts,
                             struct buffer *text) {
    buffer_truncate(text, 0);
    for (const char *at = template; *at; at++) {
        if (*at != '#' || !at[1] || !strchr(LABEL_VARIABLES, at[1])) {
            buffer_append(task, text, at, 1);
            continue;
        }
        at++;
        char number[DECIMAL_SIZE];
        const char *value = variable_value(*at, facts, number);
        buffer_add(task, text, value ? value : "");
    }
    return task_ok(task);
}

bool label_compose(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text) {
    if (!label_fill_in(task, template, facts, text))
        return false;
    char *out = text->data;
    for (const char *at = text->data; *at; out++) {
        uint32_t code = text_next_character(&at);
        *out = (char)(code == '\n' ? '\n' : font_substitute(code));
    }
    buffer_truncate(text, (size_t)(out - text->data));
    return true;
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
    struct lettering line = {.type = {.size = scale * PIXEL_EM},
                             .x = (double)(strip.left + PADDING * scale),
                             .y = strip.top + PADDING * scale,
                             .ink = ink,
                             .clip = strip};
    while (*text) {
        line.text = take_line(&text, columns);
        surface->text(surface, &line);
        line.y += LINE_HEIGHT * scale;
    }
}
