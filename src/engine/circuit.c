/* Compiles a rule's table into a reduced binary decision diagram: one gate for each distinct thing that can
 * remain to be decided once some of the nine cells are known. Nine inputs never need more than 141. */
#include "engine/kernel.h"

/* The values before the gates' own: dead and alive. */
enum { CONSTANTS = 2 };

/* The value that makes that choice. The gates from `first` on are those that ask about its place. */
static uint8_t find_or_add(struct circuit *circuit, int first, struct gate wanted) {
    if (wanted.if_dead == wanted.if_alive)
        return wanted.if_dead;
    int i = first;
    while (i < circuit->gate_count &&
           (circuit->gates[i].if_dead != wanted.if_dead || circuit->gates[i].if_alive != wanted.if_alive))
        i++;
    if (i == circuit->gate_count)
        circuit->gates[circuit->gate_count++] = wanted;
    return (uint8_t)(CONSTANTS + i);
}

/* Gives the table by another index, whose bit i is the cell at order[i]. */
static void reorder(const uint8_t *table, const enum place *order, uint8_t reordered[RULE_TABLE_SIZE]) {
    unsigned indices[RULE_TABLE_SIZE] = {0};
    for (unsigned bit = 0; bit < PLACES; bit++)
        for (unsigned lower = 0; lower < 1U << bit; lower++)
            indices[1U << bit | lower] = indices[lower] | PLACE_BIT(order[bit]);
    for (size_t i = 0; i < RULE_TABLE_SIZE; i++)
        reordered[i] = table[indices[i]];
}

/* Goes from the last question to the first, and halves the table with each. The gates of one question then
 * follow each other, and since none of them waits for another, the processor works on several at once. */
static void add_gates(const uint8_t *table, const enum place *order, struct circuit *circuit) {
    uint8_t values[RULE_TABLE_SIZE];
    reorder(table, order, values);
    for (int question = PLACES - 1; question >= 0; question--) {
        int first = circuit->gate_count;
        size_t half = (size_t)1 << question;
        for (size_t i = 0; i < half; i++) {
            struct gate choice = {(uint8_t)order[question], values[i], values[half + i]};
            values[i] = find_or_add(circuit, first, choice);
        }
    }
    circuit->result = values[0];
}

static void pack_table(const uint8_t *table, struct circuit *circuit) {
    static const enum place ORDER[PLACES] = {SOUTH_WEST, SOUTH, SOUTH_EAST, NORTH_WEST, NORTH,
                                             NORTH_EAST, WEST,  CENTER,     EAST};
    uint8_t bits[RULE_TABLE_SIZE];
    reorder(table, ORDER, bits);
    for (size_t i = 0; i < RULE_TABLE_SIZE; i++)
        circuit->table[i / 8] |= (uint8_t)(bits[i] << i % 8);
}

static bool is_life(const uint8_t table[RULE_TABLE_SIZE]) {
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        int block = count_bits(index);
        if (table[index] != (block == 3 || (block == 4 && index & PLACE_BIT(CENTER))))
            return false;
    }
    return true;
}

static void compile(const uint8_t table[RULE_TABLE_SIZE], struct circuit *circuit) {
    /* The size depends on the order of the questions, so try a few. */
    static const enum place ORDERS[][PLACES] = {
        {NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, CENTER},
        {CENTER, NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST},
        {NORTH, SOUTH, EAST, WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH_WEST, CENTER},
    };
    *circuit = (struct circuit){.is_life = is_life(table)};
    for (size_t i = 0; i < COUNT_OF(ORDERS) && !circuit->is_life; i++) {
        struct circuit tried = {0};
        add_gates(table, ORDERS[i], &tried);
        if (i == 0 || tried.gate_count < circuit->gate_count)
            *circuit = tried;
    }
    circuit->is_quiet = !table[0];
    pack_table(table, circuit);
}

void circuits_compile(const struct rule *rule, struct circuit circuits[2]) {
    assert(rule->bitwise);
    /* The analysis makes thousands of small universes, nearly all in Life. */
    if (rule_is_life(rule)) {
        circuits[0].is_life = true;
        circuits[1].is_life = true;
        return;
    }
    compile(rule->table[0], &circuits[0]);
    if (rule->alternates)
        compile(rule->table[1], &circuits[1]);
    else
        circuits[1] = circuits[0];
}
