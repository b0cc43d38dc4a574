/* The @TABLE section of a .rule file.
 *
 * Each line is expanded over its repeated variables and its symmetries into transitions that hold a set of
 * states for each place. Then every place and state gets a bit string with one bit for each transition that
 * accepts it, so the first match for a neighbourhood is the lowest bit in the AND of nine strings. */
#include "rule/rule_file.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_TRANSITIONS = 1 << 20, MOST_VARIABLES = 4096, SET_WORDS = RULE_MOST_STATES / 64 };
/* About a millisecond's worth, when each transition is tried against 256 states. */
enum { TRANSITIONS_PER_CHECK = 1024 };

/* The places that a line lists: the centre, then the ring of neighbours. */
static const struct shape {
    const char *name;
    enum neighborhood neighborhood;
    int ring;
    enum place places[PLACES];
} SHAPES[] = {
    {"Moore",
     NEIGHBORHOOD_MOORE,
     8,
     {CENTER, NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST}},
    {"vonNeumann", NEIGHBORHOOD_VON_NEUMANN, 4, {CENTER, NORTH, EAST, SOUTH, WEST}},
    {"hexagonal", NEIGHBORHOOD_HEXAGONAL, 6, {CENTER, NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST}},
    {"oneDimensional", NEIGHBORHOOD_MOORE, 2, {CENTER, WEST, EAST}},
};

/* A term is a state, or RULE_MOST_STATES plus the number of a variable. */
struct variable {
    struct slice name;
    uint64_t states[SET_WORDS];
    uint16_t first_alike; /* the term of the first variable with the same states */
};

struct transition {
    uint16_t terms[PLACES + 1]; /* in the line's order, the result last */
};

struct table {
    struct task *task;
    int64_t states;
    const struct shape *shape;
    struct slice symmetry;
    int turns; /* 0 until the symmetry has been read */
    bool reflect, permute;
    ARRAY_OF(struct variable) variables;
    ARRAY_OF(struct transition) transitions;
};

/* The rule's definition is the bit strings, by place and state, and after them each transition's result. */
static uint64_t *string_of(const struct rule *rule, size_t place, size_t state) {
    return (uint64_t *)rule->definition + (place * (size_t)rule->states + state) * rule->look_up_length;
}

static uint8_t *results_of(const struct rule *rule) {
    return (uint8_t *)string_of(rule, PLACES, 0);
}

static uint8_t look_up(const struct rule *rule, const uint8_t cells[PLACES]) {
    const uint64_t *strings[PLACES];
    for (size_t place = 0; place < PLACES; place++)
        strings[place] = string_of(rule, place, cells[place]);
    for (size_t word = 0; word < rule->look_up_length; word++) {
        uint64_t match = UINT64_MAX;
        for (int place = 0; place < PLACES; place++)
            match &= strings[place][word];
        if (match)
            return results_of(rule)[word * 64 + (size_t)__builtin_ctzll(match)];
    }
    return cells[CENTER];
}

static bool accepts(const struct table *table, int term, int state) {
    return term < RULE_MOST_STATES
               ? term == state
               : table->variables.items[term - RULE_MOST_STATES].states[state / 64] >> state % 64 & 1;
}

static bool reject_size(const struct table *table) {
    return task_reject(table->task, "the table expands past the limit of 1,048,576 transitions; repeat fewer "
                                    "variables within a line, or use a @TREE");
}

static bool parse_term(const struct table *table, struct slice word, uint16_t *term) {
    struct slice rest = word;
    int64_t state;
    if (slice_take_integer(&rest, &state) && slice_empty(rest)) {
        *term = (uint16_t)state;
        return (state >= 0 && state < table->states) ||
               task_reject(table->task, "there is no state %.*s; n_states is %d", SLICE_SHOWN(word),
                           (int)table->states);
    }
    for (size_t i = table->variables.count; i--;) {
        struct slice name = table->variables.items[i].name;
        *term = (uint16_t)(RULE_MOST_STATES + i);
        if (slice_size(name) == slice_size(word) && memcmp(name.at, word.at, slice_size(word)) == 0)
            return true;
    }
    return task_reject(table->task, "\"%.*s\" is no state or variable; define it above with var name={0,1}",
                       SLICE_SHOWN(word));
}

static struct slice next_word(struct slice *line) {
    static const char SEPARATORS[] = " \t,={}:";
    while (!slice_empty(*line) && strchr(SEPARATORS, *line->at))
        line->at++;
    struct slice word = {line->at, line->at};
    while (!slice_empty(*line) && !strchr(SEPARATORS, *line->at))
        line->at++;
    word.end = line->at;
    return word;
}

static bool parse_variable(struct table *table, struct slice line) {
    struct variable variable = {.name = next_word(&line)};
    bool any = false;
    for (struct slice word = next_word(&line); !slice_empty(word); word = next_word(&line)) {
        any = true;
        uint16_t term;
        if (!parse_term(table, word, &term))
            return false;
        for (int state = 0; state < table->states; state++)
            variable.states[state / 64] |= (uint64_t)accepts(table, term, state) << state % 64;
    }
    if (!any)
        return task_reject(table->task, "a variable needs states, as in var a={0,1}");
    if (table->variables.count == MOST_VARIABLES)
        return task_reject(table->task, "the table is past the limit of 4,096 variables; use fewer");
    size_t alike = 0;
    while (alike < table->variables.count &&
           memcmp(table->variables.items[alike].states, variable.states, sizeof variable.states) != 0)
        alike++;
    variable.first_alike = (uint16_t)(RULE_MOST_STATES + alike);
    return ARRAY_PUSH(table->task, &table->variables, variable);
}

static bool add(struct table *table, struct transition transition) {
    if (table->transitions.count == MOST_TRANSITIONS)
        return reject_size(table);
    if (table->transitions.count % TRANSITIONS_PER_CHECK == 0 && !task_continue(table->task))
        return false;
    return ARRAY_PUSH(table->task, &table->transitions, transition);
}

/* Adds each distinct order of the ring's terms from `first` on. */
static bool add_permutations(struct table *table, struct transition transition, int first) {
    if (first >= table->shape->ring)
        return add(table, transition);
    for (int i = first; i <= table->shape->ring; i++) {
        int earlier = first;
        while (transition.terms[earlier] != transition.terms[i])
            earlier++;
        struct transition swapped = transition;
        swapped.terms[first] = transition.terms[i];
        swapped.terms[i] = transition.terms[first];
        if (earlier == i && !add_permutations(table, swapped, first + 1))
            return false;
    }
    return true;
}

static bool add_symmetries(struct table *table, struct transition transition) {
    int ring = table->shape->ring;
    for (int i = 0; i <= ring; i++)
        if (transition.terms[i] >= RULE_MOST_STATES)
            transition.terms[i] = table->variables.items[transition.terms[i] - RULE_MOST_STATES].first_alike;
    if (table->permute)
        return add_permutations(table, transition, 1);
    for (int mirror = 0; mirror <= table->reflect; mirror++)
        for (int turn = 0; turn < ring; turn += ring / table->turns) {
            struct transition turned = transition;
            for (int i = 0; i < ring; i++)
                turned.terms[1 + i] = transition.terms[1 + (turn + (mirror ? ring - i : i)) % ring];
            if (!add(table, turned))
                return false;
        }
    return true;
}

/* The transition with a state in place of a variable. */
static struct transition bound(struct transition transition, int variable, int state) {
    for (size_t i = 0; i < COUNT_OF(transition.terms); i++)
        if (transition.terms[i] == variable)
            transition.terms[i] = (uint16_t)state;
    return transition;
}

/* A variable that stands twice in a line has the same state in both places, so try each of its states. */
static bool add_bindings(struct table *table, struct transition transition) {
    int result = table->shape->ring + 1;
    for (int i = 0; i <= result; i++) {
        int term = transition.terms[i];
        int uses = 0;
        for (int j = 0; j <= result; j++)
            uses += transition.terms[j] == term;
        if (term < RULE_MOST_STATES || (uses == 1 && i != result))
            continue;
        if (uses == 1)
            return task_reject(table->task,
                               "the result is a variable, so it must also stand among the inputs");
        for (int state = 0; state < table->states; state++)
            if (accepts(table, term, state) && !add_bindings(table, bound(transition, term, state)))
                return false;
        return true;
    }
    return add_symmetries(table, transition);
}

static bool parse_symmetry(struct table *table) {
    struct slice rest = table->symmetry;
    int64_t turns = 1;
    if (slice_take(&rest, "rotate"))
        slice_take_integer(&rest, &turns);
    table->reflect = slice_is(rest, "reflect") || slice_is(rest, "reflect_horizontal");
    table->permute = slice_is(rest, "permute") || (table->reflect && table->shape->ring == 2);
    if (turns < 1 || table->shape->ring % turns ||
        !(table->reflect || table->permute || slice_empty(rest) || slice_is(rest, "none")))
        return task_reject(table->task,
                           "the %s neighborhood has no symmetry \"%.*s\"; use none, permute, "
                           "reflect_horizontal, rotateN or rotateNreflect, where N divides %d",
                           table->shape->name, SLICE_SHOWN(table->symmetry), table->shape->ring);
    table->turns = (int)turns;
    return true;
}

static bool parse_transition(struct table *table, struct slice line) {
    struct transition transition = {{0}};
    int size = table->shape->ring + 2;
    int count = 0;
    bool packed = slice_only(line, "0123456789");
    for (; count < size && !slice_empty(line); count++) {
        struct slice word = packed ? (struct slice){line.at, line.at + 1} : next_word(&line);
        line.at = word.end;
        if (!parse_term(table, word, &transition.terms[count]))
            return false;
    }
    if (count < size || !slice_empty(next_word(&line)))
        return task_reject(
            table->task,
            "a transition in the %s neighborhood lists %d states: the cell, its neighbours and the result",
            table->shape->name, size);
    return (table->turns || parse_symmetry(table)) && add_bindings(table, transition);
}

static bool parse_line(struct table *table, struct slice line) {
    struct slice rest = line;
    struct slice word = next_word(&rest);
    if (slice_is(word, "symmetries")) {
        table->symmetry = next_word(&rest);
        table->turns = 0;
        return true;
    }
    if (slice_is(word, "n_states") && !table->states) {
        word = next_word(&rest);
        return (slice_take_integer(&word, &table->states) && table->states >= 2 &&
                table->states <= RULE_MOST_STATES) ||
               task_reject(table->task, "n_states must be from 2 to 256");
    }
    if ((slice_is(word, "neighborhood") || slice_is(word, "neighbourhood")) && !table->shape) {
        word = next_word(&rest);
        for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
            if (slice_is(word, SHAPES[i].name))
                table->shape = &SHAPES[i];
        return table->shape ||
               task_reject(table->task,
                           "the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional");
    }
    if (!table->states || !table->shape)
        return task_reject(table->task, "a table begins with n_states, neighborhood and symmetries");
    return slice_is(word, "var") ? parse_variable(table, rest) : parse_transition(table, line);
}

/* Fills the bit strings of the place that a line lists at `index`. */
static bool compile_place(const struct table *table, int index, struct rule *rule) {
    size_t states = (size_t)table->states;
    size_t words = rule->look_up_length;
    uint64_t *strings = string_of(rule, table->shape->places[index], 0);
    memset(strings, 0, states * words * sizeof *strings);
    for (size_t n = 0; n < table->transitions.count; n++) {
        if (n % TRANSITIONS_PER_CHECK == 0 && !task_continue(table->task))
            return false;
        int term = table->transitions.items[n].terms[index];
        bool variable = term >= RULE_MOST_STATES;
        int first = variable ? 0 : term;
        int last = variable ? rule->states - 1 : term;
        for (int state = first; state <= last; state++)
            if (accepts(table, term, state))
                strings[(size_t)state * words + n / 64] |= (uint64_t)1 << n % 64;
    }
    return true;
}

static bool compile(const struct table *table, struct rule *rule) {
    if (!table->states || !table->shape)
        return task_reject(table->task, "the table lacks n_states or neighborhood");
    size_t strings = PLACES * (size_t)table->states;
    size_t words = table->transitions.count / 64 + 1;
    rule->states = (int)table->states;
    rule->neighborhood = table->shape->neighborhood;
    rule->look_up_length = words;
    rule->next = look_up;
    rule->definition = memory_alloc(table->task, words, strings * sizeof(uint64_t) + 64);
    if (!rule->definition)
        return false;
    /* A place outside the neighbourhood accepts everything. */
    memset(rule->definition, 0xff, words * strings * sizeof(uint64_t));
    for (int index = 0; index <= table->shape->ring; index++)
        if (!compile_place(table, index, rule))
            return false;
    for (size_t n = 0; n < table->transitions.count; n++)
        results_of(rule)[n] = (uint8_t)table->transitions.items[n].terms[table->shape->ring + 1];
    return true;
}

bool rule_table_parse(struct task *task, struct lines *lines, struct rule *rule) {
    struct table table = {.task = task};
    bool ok = true;
    while (ok && rule_section_next(lines))
        ok = task_continue(task) && parse_line(&table, lines->line);
    ok = ok && compile(&table, rule);
    memory_free(table.variables.items);
    memory_free(table.transitions.items);
    return ok;
}
