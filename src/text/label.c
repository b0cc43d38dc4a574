#include "text/label.h"

#include <string.h>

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
    bool needs_classification;
} WORDS[] = {[WORD_GENERATION] = {"{generation}", false},
             [WORD_POPULATION] = {"{population}", false},
             [WORD_NAME] = {"{name}", false},
             [WORD_RULE] = {"{rule}", false},
             [WORD_AUTHOR] = {"{author}", false},
             [WORD_RULE_NAME] = {"{rule_name}", false},
             [WORD_SEED] = {"{seed}", false},
             [WORD_KIND] = {"{kind}", true},
             [WORD_PERIOD] = {"{period}", true},
             [WORD_SPEED] = {"{speed}", true},
             [WORD_NATURE] = {"{nature}", true}};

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

const char *label_template_at(struct label label, const struct label_facts *facts) {
    const struct caption *best = NULL;
    for (size_t i = 0; i < label.count; i++) {
        struct during during = label.captions[i].during;
        if (during_holds(during, facts) &&
            (!best || during.last - during.first <= best->during.last - best->during.first))
            best = &label.captions[i];
    }
    return best ? best->text : NULL;
}

static bool has_word(struct label label, enum word word) {
    for (size_t i = 0; i < label.count; i++)
        if (strstr(label.captions[i].text, WORDS[word].text))
            return true;
    return false;
}

bool label_needs_population(struct label label) {
    return has_word(label, WORD_POPULATION);
}

bool label_needs_classification(struct label label) {
    for (enum word word = 0; word < WORD_NONE; word++)
        if (WORDS[word].needs_classification && has_word(label, word))
            return true;
    return false;
}

bool label_needs_rule(struct label label) {
    return label_needs_classification(label) || has_word(label, WORD_RULE) || has_word(label, WORD_RULE_NAME);
}

bool label_fill_in(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text) {
    char generation[DECIMAL_SIZE];
    char population[DECIMAL_SIZE];
    char seed[DECIMAL_SIZE];
    const char *values[] = {[WORD_GENERATION] = number_format((uint128)facts->generation, true, generation),
                            [WORD_POPULATION] = amount_format(facts->population, true, population),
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
        return amount_format(facts->population, false, number);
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
