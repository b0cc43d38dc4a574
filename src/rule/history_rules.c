/* A two-state rule with more states on top, as in Golly's Super algorithm.
 *
 * History and Super run the base rule on their odd states, and use the others to mark where cells have been.
 * Investigator adds states that never die, and that kill, give birth or count as neighbours. */

#include "rule/family.h"

#include <stdio.h>
#include <string.h>

#define STATE(number) (1U << (number))
#define ODD_STATES 0xaaaaaaaaU

enum { WALL = 6 };

/* The states among a cell's neighbours, a bit for each. */
static uint32_t states_around(const struct rule *rule, const uint8_t cells[PLACES]) {
    uint32_t states = 0;
    for (int place = 0; place < PLACES; place++)
        if (rule_is_neighbor(rule, 0, 0, place % 3 - 1, place / 3 - 1))
            states |= STATE(cells[place]);
    return states;
}

/* What the base rule says, if just those states are alive. */
static bool lives(const struct rule *rule, const uint8_t cells[PLACES], uint32_t alive) {
    unsigned index = 0;
    for (int place = 0; place < PLACES; place++)
        index = index << 1 | (alive >> cells[place] & 1);
    return rule->table[0][index];
}

/* 2 was once alive, 3 and 4 are marked, 5 is alive from the start, and a wall kills what touches it. */
static uint8_t history(const struct rule *rule, const uint8_t cells[PLACES]) {
    static const uint8_t IF_ALIVE[] = {1, 1, 1, 3, 3, 5, WALL};
    static const uint8_t IF_DEAD[] = {0, 2, 2, 4, 4, 4, WALL};
    uint8_t state = cells[CENTER];
    bool killed = state & 1 && states_around(rule, cells) & STATE(WALL);
    return !killed && lives(rule, cells, ODD_STATES) ? IF_ALIVE[state] : IF_DEAD[state];
}

/* Super has History's states, and then these. From FIRST_TRACKLESS on, odd states leave no trail, and even
 * ones are labels. */
enum {
    MARKED_ON = 3,
    MARKED_OFF,
    GATE_ON = 7,
    GATE_OFF,
    SECOND_TRAIL_ON,
    THIRD_TRAIL_ON = 11,
    FIRST_TRACKLESS = 13,
    VANISHING,
    REMOVABLE = 16,
    FIRST_CYCLING = 18,
    SECOND_CYCLING = 20,
    THIRD_CYCLING = 22,
    HIDDEN = 24
};

static bool is_single(uint32_t states) {
    return count_bits(states) == 1;
}

/* A newborn takes its parents' state where they agree. Some markers give way to the others. */
static uint8_t inherited(uint32_t parents) {
    uint32_t trackless = parents & ~(STATE(FIRST_TRACKLESS) - 1);
    uint32_t others = parents & ~trackless;
    if (is_single(trackless) && (others == 0 || others == STATE(MARKED_ON)))
        return (uint8_t)__builtin_ctz(trackless);
    uint32_t gateless = others & ~STATE(GATE_ON);
    if (gateless == 0)
        return FIRST_TRACKLESS;
    bool one_trail = gateless == STATE(SECOND_TRAIL_ON) || gateless == STATE(THIRD_TRAIL_ON);
    return one_trail && !trackless ? (uint8_t)__builtin_ctz(gateless) : 1;
}

static uint8_t born_in_super(uint8_t state, uint32_t around) {
    if (state == MARKED_OFF || state == GATE_OFF)
        return state - 1;
    return state == WALL ? WALL : inherited(around & ODD_STATES);
}

static uint8_t next_label(uint8_t state, uint32_t around) {
    static const struct {
        uint32_t touched_by;
        uint8_t becomes;
    } CHANGES[] = {[REMOVABLE] = {ODD_STATES | STATE(VANISHING), VANISHING},
                   [FIRST_CYCLING] = {STATE(THIRD_CYCLING), THIRD_CYCLING},
                   [SECOND_CYCLING] = {STATE(FIRST_CYCLING), FIRST_CYCLING},
                   [THIRD_CYCLING] = {STATE(SECOND_CYCLING), SECOND_CYCLING},
                   [HIDDEN] = {ODD_STATES | STATE(VANISHING) | STATE(FIRST_CYCLING), FIRST_CYCLING}};
    if (state == VANISHING)
        return 0;
    return around & CHANGES[state].touched_by ? CHANGES[state].becomes : state;
}

static uint8_t super(const struct rule *rule, const uint8_t cells[PLACES]) {
    static const uint8_t IF_DEAD[FIRST_TRACKLESS] = {0, 2, 2, 4, 4, 4, WALL, 8, 8, 10, 10, 12, 12};
    uint8_t state = cells[CENTER];
    uint32_t around = states_around(rule, cells);
    bool walled = around & STATE(WALL);
    bool erasable = state == GATE_ON || state == GATE_OFF || state >= FIRST_TRACKLESS;
    if (walled && erasable)
        return 0;
    bool killed = walled && state & 1;
    if (!killed && lives(rule, cells, ODD_STATES))
        return state & 1 ? state : born_in_super(state, around);
    if (state < FIRST_TRACKLESS)
        return IF_DEAD[state];
    return state & 1 ? 0 : next_label(state, around);
}

static uint8_t investigator(const struct rule *rule, const uint8_t cells[PLACES]) {
    static const uint32_t KILLERS = STATE(2) | STATE(3) | STATE(6) | STATE(7) | STATE(14) | STATE(16);
    static const uint32_t EGGS = STATE(8) | STATE(9) | STATE(12) | STATE(13) | STATE(14);
    static const uint32_t ON = STATE(1) | STATE(2) | STATE(4) | STATE(6) | STATE(8) | STATE(10) | STATE(12);
    static const uint32_t CATALYSTS = STATE(15) | STATE(16);
    static const uint32_t ON_FOR_BIRTH = STATE(17) | STATE(19);
    static const uint32_t ON_FOR_SURVIVAL = STATE(18) | STATE(20);
    static const uint8_t NEXT[] = {0, 0, 2, 3, 4, 5, 7, 6, 8, 9, 11, 10, 13, 12, 14, 15, 16, 17, 18, 20, 19};
    if (cells[CENTER] > 1)
        return NEXT[cells[CENTER]];
    uint32_t around = states_around(rule, cells);
    if (cells[CENTER] == 1)
        return !(around & KILLERS) && lives(rule, cells, ON | CATALYSTS | ON_FOR_SURVIVAL);
    if (around & EGGS)
        return 1;
    bool catalysts_alone = around & CATALYSTS && !(around & STATE(1));
    return !catalysts_alone && lives(rule, cells, ON | CATALYSTS | ON_FOR_BIRTH);
}

/* For dark grounds, the hues that Golly's help names. For light ones, live states are dark and marks are
 * pale. */
static const uint32_t HISTORY_ON_DARK[] = {0,          0xff3ddc6a, 0xff27408b, 0xffd8f5c8,
                                           0xffe5484d, 0xfff5d033, 0xff808080};
static const uint32_t SUPER_ON_DARK[] = {
    0,          0xff3ddc6a, 0xff2c4aa6, 0xffffc2e0, 0xffe5484d, 0xfff5d033, 0xff808080,
    0xffff69b4, 0xff8a3fc0, 0xff5cb8ff, 0xff4a5a88, 0xff40e0d0, 0xff1c6f78, 0xffffffff,
    0xffff6347, 0xfffa8072, 0xffdb7f8e, 0xffffa500, 0xfff5deb3, 0xff00e5ff, 0xffc0c0c0,
    0xffadff2f, 0xffffb6c1, 0xff00ff7f, 0xff202020, 0xffff2f92};
static const uint32_t SUPER_ON_LIGHT[] = {
    0,          0xff1f2328, 0xffdceafe, 0xff8c1428, 0xffffc2c2, 0xff00785a, 0xff8c959f,
    0xffbf2f80, 0xffe3ccf7, 0xff0969da, 0xffc9d1e6, 0xff087f8c, 0xffc2ebe6, 0xff57606a,
    0xffffb199, 0xffc2452d, 0xfff2c4cb, 0xffe07400, 0xfff0dcae, 0xff0598bc, 0xffd0d0d0,
    0xff5f8700, 0xffffd6e4, 0xff1a9c3e, 0xfff2f2f2, 0xffc4006c};
static const uint32_t INVESTIGATOR_ON_DARK[] = {
    0,          0xff3ddc6a, 0xff00e5ff, 0xffe5484d, 0xffffffff, 0xff4b4b4b, 0xffef3aef,
    0xff641c7a, 0xfff5e633, 0xffb8930f, 0xff1fa34a, 0xff14612e, 0xffff9a2e, 0xffa85400,
    0xff3c5cff, 0xffc0c0c0, 0xff808080, 0xffff9ec8, 0xff8b1a6b, 0xff4fa8a8, 0xff1c6066};
static const uint32_t INVESTIGATOR_ON_LIGHT[] = {
    0,          0xff1f2328, 0xff0598bc, 0xffff9c9c, 0xff6e7781, 0xffd8dee4, 0xffb01fb0,
    0xffe3ccf7, 0xffb08800, 0xfff5e08c, 0xff1a7f37, 0xffaceebb, 0xffe07400, 0xffffd3a8,
    0xff2f4fe0, 0xff8c959f, 0xff57606a, 0xffe0569b, 0xfff2c4e4, 0xff2b8585, 0xffb3e0e0};

static const struct annotation {
    const char *suffix;
    int states;
    uint8_t (*next)(const struct rule *rule, const uint8_t cells[PLACES]);
    uint32_t marks;
    const uint32_t *on_dark, *on_light;
} ANNOTATIONS[] = {
    {"History", COUNT_OF(HISTORY_ON_DARK), history, ~ODD_STATES, HISTORY_ON_DARK, SUPER_ON_LIGHT},
    {"Super", COUNT_OF(SUPER_ON_DARK), super, ~ODD_STATES, SUPER_ON_DARK, SUPER_ON_LIGHT},
    {"Investigator", COUNT_OF(INVESTIGATOR_ON_DARK), investigator,
     STATE(3) | STATE(5) | STATE(7) | STATE(9) | STATE(11) | STATE(13), INVESTIGATOR_ON_DARK,
     INVESTIGATOR_ON_LIGHT}};

const struct annotation *annotation_take(struct slice *text) {
    for (size_t i = 0; i < COUNT_OF(ANNOTATIONS); i++) {
        size_t length = strlen(ANNOTATIONS[i].suffix);
        if (slice_size(*text) <= length ||
            !slice_is((struct slice){text->end - length, text->end}, ANNOTATIONS[i].suffix))
            continue;
        *text = slice_trim((struct slice){text->at, text->end - length});
        return &ANNOTATIONS[i];
    }
    return NULL;
}

bool annotation_apply(struct task *task, const struct annotation *annotation, struct rule *rule) {
    if (!rule->bitwise || rule->alternates || rule->by_rows)
        return task_reject(
            task,
            "%s follows a rule of two states and range 1 that keeps its background, and %.80s is not "
            "one; leave out the suffix",
            annotation->suffix, rule->name);
    bool is_life = strcmp(rule->name, "B3/S23") == 0;
    size_t length = is_life ? 0 : strlen(rule->name);
    snprintf(rule->name + length, sizeof rule->name - length, "%s%s", is_life ? "Life" : "",
             annotation->suffix);
    rule->states = annotation->states;
    rule->next = annotation->next;
    rule->step_row = NULL;
    rule->look_up_length = 1;
    rule->ages = false;
    rule->light_colors = annotation->on_light;
    for (int state = 1; state < rule->states; state++) {
        rule->colors[state] = annotation->on_dark[state];
        rule->marks[state] = annotation->marks >> state & 1;
    }
    function_stepping_adopt(rule);
    return true;
}

bool rule_only_marks(const struct rule *rule, int state) {
    return (rule->next == history || rule->next == super) && state != WALL;
}

enum state_use rule_state_use(const struct rule *rule, int state) {
    if (rule->next == investigator && (state == 1 || state == BASE_RULE_WALL))
        return state == 1 ? STATE_LIVE : STATE_WALL;
    if (rule->next != history && rule->next != super)
        return STATE_OTHER;
    if (state == WALL)
        return STATE_WALL;
    if (state % 2)
        return STATE_LIVE;
    return state == GATE_OFF || state >= FIRST_TRACKLESS ? STATE_ERASABLE_MARK : STATE_MARK;
}
