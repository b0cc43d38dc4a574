/* Many-state rules that need no file. States are numbered as in Golly, so that its patterns load. */
#include "rule/family.h"

#include <stdio.h>
#include <string.h>

/* Brian Silverman's WireWorld. */
static uint8_t wireworld(const struct rule *rule, const uint8_t cells[PLACES]) {
    enum { EMPTY, HEAD, TAIL, WIRE };
    static const uint8_t NEXT[] = {[EMPTY] = EMPTY, [HEAD] = TAIL, [TAIL] = WIRE};
    (void)rule;
    if (cells[CENTER] != WIRE)
        return NEXT[cells[CENTER]];
    int heads = 0;
    for (int place = 0; place < PLACES; place++)
        heads += cells[place] == HEAD;
    return heads == 1 || heads == 2 ? HEAD : WIRE;
}

/* Life, in which a newborn takes the colour of most of its parents. Among four colours, three that all differ
 * give it the fourth. */
static uint8_t colored_life(const struct rule *rule, const uint8_t cells[PLACES]) {
    enum { MOST_COLORS = 4, SUM_OF_COLORS = 1 + 2 + 3 + 4 };
    (void)rule;
    int counts[MOST_COLORS + 1] = {0};
    int sum = 0;
    for (int place = 0; place < PLACES; place++) {
        counts[cells[place]]++;
        sum += cells[place];
    }
    int block = PLACES - counts[0];
    if (cells[CENTER])
        return block == 3 || block == 4 ? cells[CENTER] : 0;
    if (block != 3)
        return 0;
    for (int color = 1; color <= MOST_COLORS; color++)
        if (counts[color] > 1)
            return (uint8_t)color;
    return (uint8_t)(SUM_OF_COLORS - sum);
}

/* Von Neumann's automaton. After the ground state come eight sensitised states; then ordinary and special
 * transmission states, each quiet and excited, each pointing east, north, west and south; then four confluent
 * states, whose high bit is the signal sent now and whose low bit is the one sent next. */
enum { SENSITISED = 1, ORDINARY = 9, SPECIAL = 17, CONFLUENT = 25, EXCITED = 4, NEUMANN_STATES = 29 };

/* What comes into a cell: a bit for each side, in the order of the directions. */
struct signals {
    unsigned ordinary, special, confluent;
    unsigned quiet_ordinary; /* a wire that points here and carries nothing */
};

static inline struct signals signals_into(const uint8_t cells[PLACES]) {
    static const enum place SIDES[4] = {EAST, NORTH, WEST, SOUTH};
    struct signals signals = {0};
    for (int side = 0; side < 4; side++) {
        int state = cells[SIDES[side]];
        int inward = (side + 2) % 4;
        signals.quiet_ordinary |= (unsigned)(state == ORDINARY + inward) << side;
        signals.ordinary |= (unsigned)(state == ORDINARY + EXCITED + inward) << side;
        signals.special |= (unsigned)(state == SPECIAL + EXCITED + inward) << side;
        signals.confluent |= (unsigned)(state >= CONFLUENT && (state - CONFLUENT) & 2) << side;
    }
    return signals;
}

/* It passes on, a generation late, the AND of the wires that lead into it. A special signal destroys it. */
static inline int next_confluent(int state, struct signals signals) {
    if (signals.special)
        return 0;
    int sent_now = (state - CONFLUENT) & 1;
    int sent_next = signals.ordinary && !signals.quiet_ordinary;
    return CONFLUENT + 2 * sent_now + sent_next;
}

/* It carries the OR of what comes in from behind and from the sides. A signal of the other kind destroys it.
 */
static inline int next_wire(int state, struct signals signals) {
    int kind = state < SPECIAL ? ORDINARY : SPECIAL;
    int direction = (state - kind) % 4;
    if (kind == ORDINARY ? signals.special : signals.ordinary)
        return 0;
    unsigned inputs = (signals.ordinary | signals.special | signals.confluent) & ~(1U << direction);
    return kind + direction + (inputs ? EXCITED : 0);
}

static uint8_t von_neumann(const struct rule *rule, const uint8_t cells[PLACES]) {
    /* A sensitised cell reads one bit a generation, and walks this tree to the state that they spell. */
    static const uint8_t BUILT[ORDINARY][2] = {{0, SENSITISED},
                                               {2, 3},
                                               {4, 5},
                                               {6, 7},
                                               {8, ORDINARY + 2},
                                               {ORDINARY + 3, SPECIAL},
                                               {SPECIAL + 1, SPECIAL + 2},
                                               {SPECIAL + 3, CONFLUENT},
                                               {ORDINARY, ORDINARY + 1}};
    (void)rule;
    struct signals signals = signals_into(cells);
    int state = cells[CENTER];
    if (state < ORDINARY)
        return BUILT[state][signals.ordinary || signals.special];
    return (uint8_t)(state >= CONFLUENT ? next_confluent(state, signals) : next_wire(state, signals));
}

static void dress_von_neumann(struct rule *rule) {
    static const uint32_t WIRES[] = {0xff4a6fd4, 0xff4fe08a, 0xffd8504a, 0xffff9ee8};
    static const uint32_t JUNCTIONS[] = {0xff9c7a3c, 0xffd9a03a, 0xffffd23f, 0xfffff0a0};
    static const uint32_t ORANGE = 0xffff6a20;
    static const uint32_t A_LITTLE_LIGHTER = 0x000a06;
    rule->neighborhood = NEIGHBORHOOD_VON_NEUMANN;
    for (uint32_t state = SENSITISED; state < ORDINARY; state++)
        rule->colors[state] = ORANGE + state * A_LITTLE_LIGHTER;
    for (int i = 0; i < CONFLUENT - ORDINARY; i++) {
        rule->colors[ORDINARY + i] = WIRES[i / 4];
        rule->arrows[ORDINARY + i] = "ENWS"[i % 4];
    }
    memcpy(rule->colors + CONFLUENT, JUNCTIONS, sizeof JUNCTIONS);
}

static bool parse(struct task *task, struct slice text, struct rule *rule) {
    static const struct {
        const char *name;
        uint8_t (*next)(const struct rule *rule, const uint8_t cells[PLACES]);
        int states;
        uint32_t colors[5];
    } CLASSICS[] = {
        {"WireWorld", wireworld, 4, {0, 0xff45b6ff, 0xffe5484d, 0xffc98a2b}},
        {"Immigration", colored_life, 3, {0, 0xffe69f00, 0xff56b4e9}},
        {"QuadLife", colored_life, 5, {0, 0xffe69f00, 0xff56b4e9, 0xff009e73, 0xffcc79a7}},
        {"JvN29", von_neumann, NEUMANN_STATES, {0}},
    };
    (void)task;
    for (size_t i = 0; i < COUNT_OF(CLASSICS); i++) {
        if (!slice_is(text, CLASSICS[i].name))
            continue;
        snprintf(rule->name, sizeof rule->name, "%s", CLASSICS[i].name);
        rule->states = CLASSICS[i].states;
        rule->next = CLASSICS[i].next;
        memcpy(rule->colors, CLASSICS[i].colors, sizeof CLASSICS[i].colors);
        if (rule->next == von_neumann)
            dress_von_neumann(rule);
        function_stepping_adopt(rule);
        return true;
    }
    return false;
}

const struct rule_family classic_family = {.parse = parse, .by_name = true, .stepping = &function_stepping};
