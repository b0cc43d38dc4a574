/* Rules that come down to a table over the 512 neighbourhoods of two states: birth and survival counts,
 * the letters of isotropic rules, MAP rules, and their Generations forms. */
#include "rule/family.h"

#include <stdio.h>
#include <string.h>

enum side { BIRTH, SURVIVAL, STATES, UNMARKED };
enum { RINGS = 256 };

/* A ring is the eight neighbours as bits, clockwise from north. */
static const enum place RING[8] = {NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST};
static const unsigned RING_MASKS[] = {
    [NEIGHBORHOOD_MOORE] = 0xff, [NEIGHBORHOOD_VON_NEUMANN] = 0x55, [NEIGHBORHOOD_HEXAGONAL] = 0xdd};

/* Alan Hensel's letters, each with the least ring that it stands for. Above four neighbours, a letter stands
 * for the negative of the ring with 8 - n. */
static const char *const LETTERS[5] = {"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
static const uint8_t SHAPES[5][13] = {
    {0},
    {0x02, 0x01},
    {0x03, 0x0a, 0x05, 0x11, 0x09, 0x22},
    {0x07, 0x2a, 0x15, 0x0e, 0x0d, 0x25, 0x0b, 0x23, 0x13, 0x29},
    {0x0f, 0xaa, 0x55, 0x1b, 0x35, 0x2d, 0x2e, 0x27, 0x17, 0x39, 0x36, 0x2b, 0x33}};

/* Two of six neighbours are adjacent, one apart or opposite. Three are a row, lopsided or alternate. Four go
 * by the two dead ones. */
static const char HEXAGONAL_LETTERS[] = "omp";

/* For birth and survival and each count: one bit for each of its letters, or bit 0 where it has none. */
struct conditions {
    unsigned letters[2][9];
    bool lettered, hexagonal;
    int64_t states;
};

static const char *letters_of(const struct conditions *conditions, int count) {
    if (conditions->hexagonal)
        return count >= 2 && count <= 4 ? HEXAGONAL_LETTERS : "";
    return LETTERS[count > 4 ? 8 - count : count];
}

static unsigned every_letter(const struct conditions *conditions, int count) {
    return (unsigned)low_bits((int64_t)strlen(letters_of(conditions, count))) | 1;
}

static unsigned turned(unsigned ring, unsigned eighths) {
    return (ring >> eighths | ring << (8 - eighths)) & 0xff;
}

/* The letter's place among those of its count: that of the least ring among this one's turns and mirror
 * images. */
static int letter_of(unsigned ring) {
    if (count_bits(ring) > 4)
        ring ^= 0xff;
    unsigned mirrored = 0;
    for (unsigned i = 0; i < 8; i++)
        mirrored |= (ring >> i & 1) << (8 - i) % 8;
    int64_t least = ring;
    for (unsigned eighths = 0; eighths < 8; eighths += 2)
        least = min64(least, min64(turned(ring, eighths), turned(mirrored, eighths)));
    const uint8_t *shapes = SHAPES[count_bits(ring)];
    int letter = 0;
    while (shapes[letter] != least)
        letter++;
    return letter;
}

static int hexagonal_letter_of(unsigned ring) {
    enum { SIDES = 6, ALL_SIDES = 0x3f };
    /* The north-east and the south-west are no neighbours. */
    unsigned sides = (ring & 0x01) | (ring & 0x1c) >> 1 | (ring & 0xc0) >> 2;
    if (count_bits(sides) > 3)
        sides ^= ALL_SIDES;
    unsigned twice = sides | sides << SIDES;
    int adjacent = count_bits(sides & twice >> 1);
    bool one_apart = sides & twice >> 2;
    if (count_bits(sides) == 3)
        return 2 - adjacent;
    if (count_bits(sides) < 2 || adjacent)
        return 0;
    return one_apart ? 1 : 2;
}

/* Reads the letters after a count. As Golly runs a count that is repeated, each later mention adds its
 * letters to the first, or after a minus takes them away. */
static bool take_letters(struct slice *text, int count, bool repeated, struct conditions *conditions,
                         unsigned *chosen) {
    const char *alphabet = conditions->hexagonal ? HEXAGONAL_LETTERS : LETTERS[4];
    const char *own = letters_of(conditions, count);
    bool inverted = slice_take(text, "-");
    unsigned letters = 0;
    for (; !slice_empty(*text) && strchr(alphabet, to_lower(*text->at)); text->at++) {
        const char *letter = strchr(own, to_lower(*text->at));
        if (!letter)
            return false;
        letters |= 1U << (letter - own);
        conditions->lettered = true;
    }
    if (!repeated && (inverted || !letters))
        *chosen = every_letter(conditions, count);
    *chosen = inverted ? *chosen & ~letters : *chosen | letters;
    return true;
}

/* Reads counts with their letters, such as "2-a34q". False if a letter does not go with its count. */
static bool take_counts(struct slice *text, struct conditions *conditions, enum side side) {
    bool mentioned[9] = {false};
    while (!slice_empty(*text) && (is_digit(*text->at) || *text->at == ',')) {
        char digit = *text->at++;
        if (digit == ',')
            continue;
        int count = digit - '0';
        if (count > 8 ||
            !take_letters(text, count, mentioned[count], conditions, &conditions->letters[side][count]))
            return false;
        mentioned[count] = true;
    }
    return true;
}

static enum side take_mark(struct slice *text) {
    if (slice_take(text, "b"))
        return BIRTH;
    if (slice_take(text, "s"))
        return SURVIVAL;
    return slice_take(text, "c") || slice_take(text, "g") ? STATES : UNMARKED;
}

/* What a part without a mark is: the first of survival, birth and states that no other part is. */
static enum side free_side(const bool seen[UNMARKED], struct slice rest) {
    bool survival_follows = memchr(rest.at, 's', slice_size(rest)) || memchr(rest.at, 'S', slice_size(rest));
    if (!seen[SURVIVAL] && !survival_follows)
        return SURVIVAL;
    return seen[BIRTH] ? STATES : BIRTH;
}

static bool take_part(struct slice *text, enum side side, struct conditions *conditions) {
    return side == STATES ? slice_take_integer(text, &conditions->states)
                          : take_counts(text, conditions, side);
}

/* Parts are marked B, S and C or G in any order, or stand unmarked in the order survival/birth/states. */
static bool take_conditions(struct slice text, struct conditions *conditions) {
    bool seen[UNMARKED] = {false};
    bool marked = false;
    int parts = 0;
    for (bool more = true; more; parts++) {
        enum side side = take_mark(&text);
        marked |= side != UNMARKED;
        if (side == UNMARKED)
            side = free_side(seen, text);
        if (seen[side] || !take_part(&text, side, conditions))
            return false;
        seen[side] = true;
        bool separated = slice_take(&text, "/") || slice_take(&text, "_") || slice_take(&text, "\\");
        more = separated || (!slice_empty(text) && is_letter(*text.at));
    }
    return slice_empty(text) && (marked || parts > 1) && (seen[BIRTH] || seen[SURVIVAL]);
}

enum { COUNTS_TEXT_SIZE = 72 };

/* Each count has its letters, or after a minus the others, whichever is shorter. */
static void spell_counts(const struct conditions *conditions, enum side side, char text[COUNTS_TEXT_SIZE]) {
    const unsigned *letters = conditions->letters[side];
    for (int count = 0; count <= 8; count++) {
        if (!letters[count])
            continue;
        *text++ = (char)('0' + count);
        unsigned others = every_letter(conditions, count) & ~letters[count];
        if (!others)
            continue;
        bool inverted = count_bits(others) + 1 < count_bits(letters[count]);
        if (inverted)
            *text++ = '-';
        for (unsigned shown = inverted ? others : letters[count]; shown; shown &= shown - 1)
            *text++ = letters_of(conditions, count)[__builtin_ctz(shown)];
    }
    *text = '\0';
}

static void name_by_counts(const struct conditions *conditions, struct rule *rule) {
    static const char *const MARKS[] = {
        [NEIGHBORHOOD_MOORE] = "", [NEIGHBORHOOD_VON_NEUMANN] = "V", [NEIGHBORHOOD_HEXAGONAL] = "H"};
    char birth[COUNTS_TEXT_SIZE];
    char survival[COUNTS_TEXT_SIZE];
    spell_counts(conditions, BIRTH, birth);
    spell_counts(conditions, SURVIVAL, survival);
    if (rule->states == 2)
        snprintf(rule->name, sizeof rule->name, "B%s/S%s%s", birth, survival, MARKS[rule->neighborhood]);
    else
        snprintf(rule->name, sizeof rule->name, "%s/%s/%d%s", survival, birth, rule->states,
                 MARKS[rule->neighborhood]);
}

/* Takes a V or an H off the end. */
static enum neighborhood take_neighborhood(struct slice *text) {
    char last = (char)(slice_empty(*text) ? '\0' : to_lower(text->end[-1]));
    if (last != 'v' && last != 'h')
        return NEIGHBORHOOD_MOORE;
    text->end--;
    return last == 'v' ? NEIGHBORHOOD_VON_NEUMANN : NEIGHBORHOOD_HEXAGONAL;
}

static bool fits_neighborhood(const struct conditions *conditions, enum neighborhood neighborhood) {
    for (int count = count_bits(RING_MASKS[neighborhood]) + 1; count <= 8; count++)
        if (conditions->letters[BIRTH][count] || conditions->letters[SURVIVAL][count])
            return false;
    return neighborhood != NEIGHBORHOOD_VON_NEUMANN || !conditions->lettered;
}

static void tabulate(const struct conditions *conditions, struct rule *rule) {
    for (unsigned ring = 0; ring < RINGS; ring++) {
        unsigned index = 0;
        for (unsigned rest = ring; rest; rest &= rest - 1)
            index |= PLACE_BIT(RING[__builtin_ctz(rest)]);
        int count = count_bits(ring & RING_MASKS[rule->neighborhood]);
        int letter = 0;
        if (conditions->lettered)
            letter = conditions->hexagonal ? hexagonal_letter_of(ring) : letter_of(ring);
        rule->table[0][index] = conditions->letters[BIRTH][count] >> letter & 1;
        rule->table[0][index | PLACE_BIT(CENTER)] = conditions->letters[SURVIVAL][count] >> letter & 1;
    }
}

/* One past the limit stands for any number that is too large. */
static int states_from(int64_t number) {
    return (int)clamp64(number, 0, RULE_MOST_STATES + 1);
}

static bool parse_counts(struct task *task, struct slice whole, struct rule *rule) {
    struct slice text = whole;
    enum neighborhood neighborhood = take_neighborhood(&text);
    struct conditions conditions = {.states = 2, .hexagonal = neighborhood == NEIGHBORHOOD_HEXAGONAL};
    if (!take_conditions(text, &conditions)) {
        bool begins_like_one = slice_size(text) > 1 && strchr("bBsS", *text.at) && is_digit(text.at[1]);
        if (!begins_like_one && !memchr(text.at, '/', slice_size(text)))
            return false;
        if (conditions.hexagonal)
            return task_reject(task,
                               "cannot read the hexagonal rule \"%.*s\"; write counts from 0 to 6, as in "
                               "B2o/S2m34H, where only 2, 3 and 4 take the letters o, m and p",
                               SLICE_SHOWN(whole));
        return task_reject(task,
                           "cannot read the rule \"%.*s\"; write birth and survival counts from 0 to 8, as "
                           "in B3/S23, with only the Hensel letters that each count has",
                           SLICE_SHOWN(whole));
    }
    if (!fits_neighborhood(&conditions, neighborhood))
        return task_reject(
            task, "the rule \"%.*s\" has %d neighbours; use counts up to that, without Hensel's letters",
            SLICE_SHOWN(whole), count_bits(RING_MASKS[neighborhood]));
    rule->neighborhood = neighborhood;
    rule->states = states_from(conditions.states);
    tabulate(&conditions, rule);
    name_by_counts(&conditions, rule);
    return true;
}

/* A map has a bit for each neighbourhood, six to a base-64 digit. Its places are given in the order of their
 * bits. Golly reads a hexagonal map in another order when it has two states. */
static const char BASE_64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const struct map_shape {
    enum neighborhood neighborhood;
    size_t digits;
    const char *places, *places_of_two_states;
} MAP_SHAPES[] = {{NEIGHBORHOOD_MOORE, 86, "012345678", "012345678"},
                  {NEIGHBORHOOD_VON_NEUMANN, 6, "13457", "13457"},
                  {NEIGHBORHOOD_HEXAGONAL, 22, "0134578", "7834501"}};

static bool has_map_shape(struct slice text, const struct map_shape *shape, int64_t *states) {
    if (slice_size(text) < shape->digits)
        return false;
    struct slice digits = {text.at, text.at + shape->digits};
    struct slice rest = {digits.end, text.end};
    *states = 2;
    slice_take(&rest, "==");
    if (slice_take(&rest, "/") && !slice_take_integer(&rest, states))
        return false;
    return slice_empty(rest) && slice_only(digits, BASE_64);
}

static uint8_t map_result(const char *digits, const char *places, unsigned index) {
    unsigned bit = 0;
    for (; *places; places++)
        bit = bit << 1 | ((index & PLACE_BIT(*places - '0')) != 0);
    ptrdiff_t six_bits = strchr(BASE_64, digits[bit / 6]) - BASE_64;
    return six_bits >> (5 - bit % 6) & 1;
}

/* The digits may hold a slash themselves, so the neighbourhood is told by the length that leaves a valid
 * rest. */
static bool parse_map(struct task *task, struct slice text, struct rule *rule) {
    for (const struct map_shape *shape = MAP_SHAPES; shape < MAP_SHAPES + COUNT_OF(MAP_SHAPES); shape++) {
        int64_t states;
        if (!has_map_shape(text, shape, &states))
            continue;
        for (unsigned index = 0; index < RULE_TABLE_SIZE; index++)
            rule->table[0][index] =
                map_result(text.at, states == 2 ? shape->places_of_two_states : shape->places, index);
        rule->neighborhood = shape->neighborhood;
        rule->states = states_from(states);
        int length = snprintf(rule->name, sizeof rule->name, "MAP%.*s", (int)shape->digits, text.at);
        if (states != 2)
            snprintf(rule->name + length, sizeof rule->name - (size_t)length, "/%d", rule->states);
        return true;
    }
    return task_reject(
        task, "a MAP rule needs 86, 22 or 6 base-64 digits, and this one has %zu characters; copy it again",
        slice_size(text));
}

/* With B0 the background comes alive, for good or in every other generation. Showing those generations in
 * negative keeps it empty. */
static void hide_background(struct rule *rule) {
    uint8_t given[RULE_TABLE_SIZE];
    memcpy(given, rule->table[0], sizeof given);
    bool comes_alive = given[0];
    bool stays_alive = given[RULE_TABLE_SIZE - 1];
    rule->alternates = comes_alive && !stays_alive;
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        uint8_t from_negative = given[RULE_TABLE_SIZE - 1 - index];
        if (comes_alive)
            rule->table[0][index] = stays_alive ? !from_negative : !given[index];
        rule->table[1][index] = rule->alternates ? from_negative : rule->table[0][index];
    }
}

static bool parse_tight(struct task *task, struct slice text, struct rule *rule) {
    struct slice rest = text;
    if (slice_take(&rest, "map"))
        return parse_map(task, rest, rule);
    return parse_counts(task, text, rule);
}

static bool parse(struct task *task, struct slice text, struct rule *rule) {
    enum { LONGEST_TEXT = 200 };
    char letters[LONGEST_TEXT] = "";
    size_t size = 0;
    for (; text.at < text.end && size < sizeof letters; text.at++)
        if (!is_space(*text.at))
            letters[size++] = *text.at;
    struct slice tight = {letters, letters + size};
    if (size == sizeof letters || !parse_tight(task, tight, rule))
        return false;
    if (rule->states < 2 || rule->states > RULE_MOST_STATES || (rule->states > 2 && rule->table[0][0]))
        return task_reject(task, "the Generations rule \"%.*s\" needs 2 to 256 states, and no birth on 0",
                           SLICE_SHOWN(tight));
    hide_background(rule);
    return table_stepping_adopt(task, rule);
}

const struct rule_family lifelike_family = {.parse = parse, .stepping = &table_stepping};
