/* THEME and COLOR. LifeViewer fades cells through ramps of colours. Here a theme is its ground, its live
 * colour, and the colour in which it leaves cells that have lived. */
#include "config/script/reading.h"

/* In the order of their numbers. */
static const struct {
    const char *name;
    int32_t dead, alive, envelope;
} THEMES[] = {{"Mono", 0x000000, 0xffffff, NO_COLOR},        {"Blues", 0x000000, 0xb0ffff, 0x00005c},
              {"Fire", 0x000000, 0xffc800, 0x500000},        {"Poison", 0x000000, 0xb0ffff, 0x003c00},
              {"Yellow", 0x002080, 0xffff60, 0x003c20},      {"Gray", 0x000000, 0xd8d8d8, 0x303030},
              {"Inverse", 0xffffff, 0x000000, NO_COLOR},     {"Day", 0xffffff, 0x000090, 0xd8f4f4},
              {"Occupied", 0x000000, 0xf0f0f0, 0xf0f0f0},    {"Red", 0x000000, 0xf0f0f0, 0xa00000},
              {"LifeHistory", 0x000000, 0x10f810, 0x000070}, {"Generations", 0x000000, 0xffff60, 0x600000},
              {"Golly", 0x303030, 0xffffff, NO_COLOR},       {"MCell", 0x000000, 0xffff00, NO_COLOR},
              {"Catagolue", 0xc0ffee, 0x000000, 0xa0ddcc},   {"Caterer", 0x36393e, 0xffffff, NO_COLOR},
              {"Life32", 0xffffff, 0x000080, NO_COLOR},      {"Margolus", 0x000000, 0xffff60, 0x000050},
              {"PCA", 0x000000, 0xd8d8d8, 0x282828},         {"Book", 0xffffff, 0x000000, 0xc0dcff}};

bool read_theme_command(struct reading *reading, int which) {
    (void)which;
    int64_t number = -1;
    if (reading_take(reading, "Custom"))
        return true;
    for (size_t i = 0; i < COUNT_OF(THEMES) && number < 0; i++)
        if (reading_take(reading, THEMES[i].name))
            number = (int64_t)i;
    size_t last = COUNT_OF(THEMES) - 1;
    if (number < 0 && !reading_integer(reading, 0, (double)last, &number))
        return false;
    /* A picture has one look, which is that of its start. */
    if (reading->script->waypoints.count > 1)
        return false;
    int32_t *colors = reading->script->colors;
    colors[SCRIPT_DEAD] = THEMES[number].dead;
    colors[SCRIPT_ALIVE] = THEMES[number].alive;
    colors[SCRIPT_ENVELOPE] = THEMES[number].envelope;
    return true;
}

/* NULL for a colour of something that is not drawn. */
static int32_t *color_named(struct script *script, struct slice name) {
    static const char *const HISTORY_STATES[] = {"OFF", "ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"};
    const struct {
        const char *name;
        int32_t *color;
    } USES[] = {
        {"BACKGROUND", &script->colors[SCRIPT_DEAD]},    {"ALIVE", &script->colors[SCRIPT_ALIVE]},
        {"DEAD", &script->colors[SCRIPT_ENVELOPE]},      {"DEADRAMP", &script->colors[SCRIPT_ENVELOPE]},
        {"GRID", &script->colors[SCRIPT_GRID]},          {"GRIDMAJOR", &script->colors[SCRIPT_MAJOR]},
        {"LABEL", &script->manners[SKETCH_LABEL].color}, {"ARROW", &script->manners[SKETCH_ARROW].color},
        {"POLY", &script->manners[SKETCH_LINE].color}};
    for (size_t i = 0; i < COUNT_OF(USES); i++)
        if (slice_is(name, USES[i].name))
            return USES[i].color;
    for (size_t state = 0; state < COUNT_OF(HISTORY_STATES); state++)
        if (slice_is(name, HISTORY_STATES[state]))
            return &script->state_colors[state];
    return NULL;
}

bool read_color_command(struct reading *reading, int which) {
    (void)which;
    int64_t state;
    int32_t unused;
    int32_t *color = reading_integer(reading, 0, UINT8_MAX, &state)
                         ? &reading->script->state_colors[state]
                         : color_named(reading->script, reading_word(reading));
    return reading_color(reading, color ? color : &unused);
}
