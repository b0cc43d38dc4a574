/* Compiles a rule's table into a reduced binary decision diagram: one gate for each distinct thing that can
 * remain to be decided once some of the nine cells are known. Nine inputs never need more than 141. */
#include "engine/kernel.h"

/* The values before the gates' own: dead and alive. */
enum { CONSTANTS = 2 };

static int find_or_add(struct circuit *circuit, struct gate wanted) {
    for (int i = 0; i < circuit->gate_count; i++) {
        struct gate gate = circuit->gates[i];
        if (gate.place == wanted.place && gate.if_dead == wanted.if_dead && gate.if_alive == wanted.if_alive)
            return CONSTANTS + i;
    }
    circuit->gates[circuit->gate_count] = wanted;
    return CONSTANTS + circuit->gate_count++;
}

/* The value that decides the rest, once the first `depth` places of the order are as in `index`. */
static int add_gates(const uint8_t *table, const enum place *order, int depth, unsigned index,
                     struct circuit *circuit) {
    if (depth == PLACES)
        return table[index];
    int if_dead = add_gates(table, order, depth + 1, index, circuit);
    int if_alive = add_gates(table, order, depth + 1, index | PLACE_BIT(order[depth]), circuit);
    if (if_dead == if_alive)
        return if_dead;
    return find_or_add(circuit, (struct gate){(uint8_t)order[depth], (uint8_t)if_dead, (uint8_t)if_alive});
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
    circuit->is_life = is_life(table);
    for (size_t i = 0; i < COUNT_OF(ORDERS) && !circuit->is_life; i++) {
        struct circuit tried = {0};
        tried.result = add_gates(table, ORDERS[i], 0, 0, &tried);
        if (i == 0 || tried.gate_count < circuit->gate_count)
            *circuit = tried;
    }
    circuit->is_quiet = !table[0];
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
