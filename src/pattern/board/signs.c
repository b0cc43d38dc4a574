/* Decides which of a board's signs are live cells. The first of these that applies settles it:
 *
 *   1. `live_chars` names one of the signs.
 *   2. Of two signs, one is blank, such as "." or "0", or is left out: the other lives.
 *   3. They are a well-known pair, such as X and O.
 *   4. They are all squares, or all of the plaintext format: ink lives, unless there are coloured squares.
 *
 * Anything else is open, and is refused. */
#include <string.h>

#include "pattern/board/board.h"

enum sign_kind { SIGN_OTHER, SIGN_BLANK, SIGN_INK, SIGN_COLORED };

static enum sign_kind kind_of(uint32_t character) {
    /* Marks, a full block, dark shades, and black squares and circles. */
    static const uint32_t INK[] = {'O',    'o',    '*',    'X',    'x',    '#',    '@',    '1',   0x2588,
                                   0x2593, 0x25a0, 0x25aa, 0x25fc, 0x25fe, 0x2b1b, 0x25cf, 0x26ab};
    /* Dots and dashes, light shades, and white squares and circles. */
    static const uint32_t BLANK[] = {'.',    '_',    '-',    '0',    0x00b7, 0x2591, 0x2592,
                                     0x25a1, 0x25ab, 0x25fb, 0x25fd, 0x2b1c, 0x25cb, 0x26aa};
    enum { FIRST_COLORED = 0x1f7e0, LAST_COLORED = 0x1f7eb };
    for (size_t i = 0; i < COUNT_OF(INK); i++)
        if (character == INK[i])
            return SIGN_INK;
    for (size_t i = 0; i < COUNT_OF(BLANK); i++)
        if (character == BLANK[i])
            return SIGN_BLANK;
    return character >= FIRST_COLORED && character <= LAST_COLORED ? SIGN_COLORED : SIGN_OTHER;
}

bool sign_is_blank(uint32_t character) {
    return kind_of(character) == SIGN_BLANK;
}

bool sign_is_known(uint32_t character) {
    return kind_of(character) != SIGN_OTHER;
}

/* 0 for a longer word. */
static uint32_t character_of(const struct board_sign *sign) {
    const char *at = sign->text.at;
    uint32_t character = text_next_character(&at);
    return at == sign->text.end ? character : 0;
}

static bool is_listed(const struct board_sign *sign, const char *live_chars) {
    return character_of(sign) &&
           memmem(live_chars, strlen(live_chars), sign->text.at, slice_size(sign->text));
}

/* The key is for boards of single characters, and may have been given for another file of a batch. */
static bool takes_live_chars(const struct table *table, const char *live_chars) {
    bool any = false;
    for (size_t i = 0; live_chars && i < table->sign_count; i++) {
        if (!character_of(&table->signs[i]))
            return false;
        any |= is_listed(&table->signs[i], live_chars);
    }
    return any && table->sign_count < MOST_SIGNS;
}

bool table_holds_signs(const struct table *table, const char *live_chars) {
    size_t words = 0;
    size_t characters = 0;
    for (size_t i = 0; i < table->sign_count; i++) {
        words += table->signs[i].entry <= ENTRY_WORD;
        characters += character_of(&table->signs[i]) != 0;
    }
    bool has_only_words = words == table->sign_count && words < MOST_SIGNS;
    /* Beside empty entries, a lone 0 may be the mark of a live cell. */
    bool is_lone_zero =
        characters == 1 && table->sign_count == 1 && table->signs[0].entry == 0 && table->has_empty_entries;
    if (takes_live_chars(table, live_chars) || table->format.spaces_are_cells || has_only_words ||
        is_lone_zero)
        return true;
    /* Beside numbers, other words are a header or a title. */
    return words > 0 &&
           (table->format.cutting == CUT_CHARACTERS || (table->sign_count == 2 && characters == 2));
}

static bool decide_lone_sign(const struct table *table, bool *lives) {
    uint32_t character = character_of(&table->signs[0]);
    enum sign_kind kind = kind_of(character);
    lives[0] = kind != SIGN_BLANK;
    if (kind == SIGN_BLANK)
        return !table->format.spaces_are_cells && !table->has_empty_entries;
    return table->has_empty_entries ? character != 0 : kind != SIGN_OTHER;
}

static bool decide_pair(const struct table *table, bool *lives) {
    static const char *const LIVE_AND_DEAD[][2] = {{"x", "o"}, {"o", "b"}, {"t", "f"}, {"y", "n"}};
    for (size_t live = 0; live < 2; live++) {
        const struct board_sign *sign = &table->signs[live];
        const struct board_sign *other = &table->signs[1 - live];
        uint32_t character = character_of(sign);
        lives[live] = character && !sign_is_blank(character) && sign_is_blank(character_of(other));
        for (size_t i = 0; i < COUNT_OF(LIVE_AND_DEAD); i++)
            lives[live] |=
                slice_is(sign->text, LIVE_AND_DEAD[i][0]) && slice_is(other->text, LIVE_AND_DEAD[i][1]);
    }
    /* Beside empty entries, a sign that is not blank is no dead cell. */
    bool has_blank = sign_is_blank(character_of(&table->signs[lives[0] ? 1 : 0]));
    return lives[0] != lives[1] && (has_blank || !table->has_empty_entries);
}

static bool may_be_mixed(const struct board_sign *sign) {
    uint32_t character = character_of(sign);
    return character > INT8_MAX ? sign_is_known(character) : character && strchr(".Oo*Xx", (int)character);
}

/* Beside a coloured square, black is the ground, as in a dark chat. */
static bool decide_mixture(const struct table *table, bool *lives) {
    bool has_kind[SIGN_COLORED + 1] = {false};
    bool has_letter = false;
    for (size_t i = 0; i < table->sign_count; i++) {
        if (!may_be_mixed(&table->signs[i]))
            return false;
        uint32_t character = character_of(&table->signs[i]);
        has_kind[kind_of(character)] = true;
        has_letter |= character <= INT8_MAX && character != '.';
    }
    if (has_letter && has_kind[SIGN_COLORED])
        return false;
    enum sign_kind live = has_kind[SIGN_COLORED] ? SIGN_COLORED : SIGN_INK;
    for (size_t i = 0; i < table->sign_count; i++)
        lives[i] = kind_of(character_of(&table->signs[i])) == live;
    bool has_ground = has_kind[SIGN_BLANK] || (live == SIGN_COLORED && has_kind[SIGN_INK]);
    return has_ground && has_kind[live] && table->sign_count < MOST_SIGNS;
}

static bool reject_open_signs(struct task *task, const struct table *table, int64_t *line) {
    const struct board_sign *signs = table->signs;
    if (table->sign_count > 2) {
        *line = signs[2].line;
        reader_reject_character(
            task, signs[2].line_start, signs[2].text.at,
            "one sign for dead cells and one for live ones; put a # in front of a remark, or "
            "name the live signs with live_chars");
        return false;
    }
    *line = signs[table->sign_count - 1].line;
    if (!character_of(&signs[0]) || !character_of(&signs[table->sign_count - 1]))
        return task_reject(task, "the cells are words such as \"%.*s\"; write them as 0 and 1",
                           SLICE_SHOWN(signs[0].text));
    if (table->sign_count == 1)
        return task_reject(
            task, "\"%.*s\" could be a live cell or a dead one; if it is alive, say so with live_chars",
            SLICE_SHOWN(signs[0].text));
    return task_reject(
        task,
        "either \"%.*s\" or \"%.*s\" could be the live cells; say which with live_chars, as in "
        "--live-chars '%.*s'",
        SLICE_SHOWN(signs[0].text), SLICE_SHOWN(signs[1].text), SLICE_SHOWN(signs[1].text));
}

static bool decide(const struct table *table, bool *lives) {
    if (table->sign_count <= 1)
        return table->sign_count == 0 || decide_lone_sign(table, lives);
    return (table->sign_count == 2 && decide_pair(table, lives)) || decide_mixture(table, lives);
}

bool table_decide_signs(struct task *task, struct table *table, struct pattern *pattern, int64_t *line) {
    bool lives[MOST_SIGNS] = {false};
    pattern->used_live_chars = takes_live_chars(table, pattern->live_chars);
    for (size_t i = 0; pattern->used_live_chars && i < table->sign_count; i++)
        lives[i] = is_listed(&table->signs[i], pattern->live_chars);
    if (!pattern->used_live_chars && !decide(table, lives))
        return reject_open_signs(task, table, line);
    for (size_t i = 0; i < table->entries.count; i++) {
        bool is_alive = false;
        for (size_t sign = 0; sign < table->sign_count; sign++)
            is_alive |= lives[sign] && table->signs[sign].entry == table->entries.items[i];
        table->entries.items[i] = is_alive;
    }
    return true;
}
