#include "render/look.h"
#include "render/accents.h"
#include "render/palette.h"

#include <stdlib.h>

/* Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. */
static const uint32_t DISTINCT[] = {0xffe69f00, 0xff56b4e9, 0xff009e73, 0xffd55e00,
                                    0xffcc79a7, 0xff0072b2, 0xfff0e442, 0xff999999};

uint32_t look_distinct_color(size_t index) {
    return DISTINCT[index % COUNT_OF(DISTINCT)];
}

/* Colours whose channels differ by less than this in all cannot be told apart at a glance. */
enum { LEAST_CONTRAST = 24 };

/* A rule's colour that is nearer than this to a theme's ground is mixed with the theme's live colour. Rules
 * choose their colours for a ground of their own. */
enum { COMFORTABLE_CONTRAST = 150 };

/* A theme's grid and trail suit only its own colours. Between others, they lie 1/6 and 1/2 of the way to
 * alive. */
enum { GRID_PARTS = 6, TRAIL_PARTS = 2 };
/* A major line lies this much further on. */
enum { MAJOR_PARTS = 5 };

#define WHITE 0xffffffffU
#define BLACK COLOR_OPAQUE

static uint32_t or_else(uint32_t given, uint32_t fallback) {
    return given ? given : fallback;
}

/* A list with a colour for every state begins with state 0, and a shorter one with state 1. 0 for none. */
static uint32_t listed_color(const struct colors *colors, const struct rule *rule, int state) {
    int index = colors->state_count < rule->states ? state - 1 : state;
    return index >= 0 && index < colors->state_count ? colors->states[index] : 0;
}

/* What the rule asks for, where the theme lets it; else 0. */
static uint32_t suggested_color(const struct look *look, const struct theme *theme, const struct rule *rule,
                                int state, uint32_t dead) {
    uint32_t color = rule->colors[state];
    if (!color || theme->own_states)
        return 0;
    bool has_light_set = rule->light_colors && (look->styled || !rule->light_needs_style);
    if (has_light_set && color_is_light(dead))
        return rule->light_colors[state];
    if (!look->theme)
        return color;
    if (rule->states == 2)
        return 0;
    return color_distance(color, dead) < COMFORTABLE_CONTRAST ? color_mix(color, theme->alive, 1, 2) : color;
}

/* Past the distinct colours they come again, by turns nearer to alive and to dead, and further each time. */
static uint32_t distinct_color(int index, uint32_t alive, uint32_t dead) {
    int round = index / (int)COUNT_OF(DISTINCT);
    int strength = (round + 1) / 2;
    uint32_t toward = round % 2 ? alive : dead;
    return color_mix(DISTINCT[index % (int)COUNT_OF(DISTINCT)], toward, strength, strength + 2);
}

static uint32_t state_color(const struct look *look, const struct theme *theme, const struct rule *rule,
                            int state, uint32_t dead) {
    uint32_t color = listed_color(&look->colors, rule, state);
    if (state == 1)
        color = or_else(color, look->colors.of[COLOR_ALIVE]);
    color = or_else(color, suggested_color(look, theme, rule, state, dead));
    if (color)
        return color;
    if (state == 1)
        return theme->alive;
    if (!rule->ages)
        return distinct_color(state - 2, theme->alive, dead);
    int dying_states = rule->states - 2;
    return color_mix(theme->ember[0], theme->ember[1], state - 2, (int)max64(dying_states - 1, 1));
}

struct scheme look_scheme(const struct look *look, const struct rule *rule) {
    const struct colors *colors = &look->colors;
    const struct theme *theme = look->theme ? look->theme : theme_at(0);
    uint32_t ground = look->theme ? theme->dead : or_else(rule->colors[0], theme->dead);
    uint32_t given = or_else(colors->of[COLOR_DEAD], listed_color(colors, rule, 0));
    struct scheme scheme = {.theme = theme, .transparent = given == COLOR_TRANSPARENT};
    scheme.dead = scheme.transparent ? ground : or_else(given, ground);
    scheme.first = state_color(look, theme, rule, 1, scheme.dead);
    scheme.alive = rule->states == 2 ? scheme.first : or_else(colors->of[COLOR_ALIVE], theme->alive);
    /* Cells on a clear ground are meant for a page that they stand out from, so that is what they fade to. */
    scheme.fades_to = scheme.dead;
    if (scheme.transparent && color_distance(scheme.dead, scheme.alive) < LEAST_CONTRAST)
        scheme.fades_to = COLOR_OPAQUE | ~scheme.alive;
    scheme.grid = theme->grid;
    scheme.trail = theme->trail;
    if (scheme.dead != theme->dead || scheme.alive != theme->alive) {
        scheme.grid = color_mix(scheme.dead, scheme.alive, 1, GRID_PARTS);
        scheme.trail = color_mix(scheme.fades_to, scheme.alive, 1, TRAIL_PARTS);
    }
    scheme.grid = or_else(colors->of[COLOR_GRID], scheme.grid);
    scheme.trail = or_else(colors->of[COLOR_TRAIL], scheme.trail);
    return scheme;
}

/* Lines are at full strength around large cells, and gone where they would be a third of the picture. */
static uint32_t faded_grid(const struct scheme *scheme, int64_t cell_size) {
    int size = (int)clamp64(cell_size, GRID_GONE_AT, GRID_WHOLE_AT);
    return color_mix(scheme->fades_to, scheme->grid, size - GRID_GONE_AT, GRID_WHOLE_AT - GRID_GONE_AT);
}

static void mix_grid(const struct look *look, const struct scheme *scheme, const struct stage *stage,
                     struct palette *palette, struct inks *inks) {
    if (!stage->shaded) {
        inks->grid =
            palette_ink(palette, look->styled ? faded_grid(scheme, stage_cell_size(stage)) : scheme->grid);
        uint32_t stronger = color_mix(scheme->grid, scheme->alive, 1, MAJOR_PARTS);
        inks->major_lines = look->major_lines;
        if (look->major_lines)
            inks->major = palette_ink(palette, or_else(look->major_color, stronger));
        return;
    }
    for (int size = GRID_GONE_AT; size <= GRID_WHOLE_AT; size++)
        inks->grids[size] = palette_ink(palette, faded_grid(scheme, size));
}

static void mix_dead_and_first(const struct scheme *scheme, struct palette *palette, struct inks *inks) {
    if (palette->count == 0) {
        *palette =
            (struct palette){.colors = {scheme->fades_to & COLOR_CHANNELS, scheme->first & COLOR_CHANNELS},
                             .count = 2,
                             .transparent = scheme->transparent};
        inks->states[0] = 0;
        inks->states[1] = 1;
        return;
    }
    inks->states[0] =
        scheme->transparent && palette->transparent ? 0 : palette_ink(palette, scheme->fades_to);
    inks->states[1] = palette_ink(palette, scheme->first);
}

/* The order in which colours join the palette shapes a file's bytes. */
void inks_mix(const struct look *look, const struct rule *rule, const struct stage *stage,
              struct palette *palette, struct inks *inks) {
    struct scheme scheme = look_scheme(look, rule);
    *inks = (struct inks){.trail_levels = (int)min64(look->trail, TRAIL_LEVELS), .shaded = stage->shaded};
    mix_dead_and_first(&scheme, palette, inks);
    inks->surround = stage->white_surround ? palette_ink(palette, WHITE) : inks->states[0];
    if (look->label) {
        uint32_t usual = stage->white_surround ? BLACK : scheme.alive;
        inks->text = palette_ink(palette, or_else(look->colors.of[COLOR_TEXT], usual));
    }
    if (look->gridlines)
        mix_grid(look, &scheme, stage, palette, inks);
    for (int level = 0; level < inks->trail_levels; level++)
        inks->trail[level] =
            palette_ink(palette, color_mix(scheme.trail, scheme.fades_to, level, inks->trail_levels));
    inks->shades[0] = inks->states[0];
    for (int level = 1; stage->shaded && level <= SHADE_LEVELS; level++)
        inks->shades[level] =
            palette_ink(palette, color_mix(scheme.fades_to, scheme.alive, level, SHADE_LEVELS));
    inks->vivid = look->vivid && stage->shaded;
    for (int level = 1; inks->vivid && rule->states == 2 && level <= SHADE_LEVELS; level++)
        inks->changing[level] = palette_ink(palette, color_mix(scheme.fades_to, accent_of_change(&scheme),
                                                               (level + 1) / 2, SHADE_LEVELS / 2));
    for (int state = 2; state < rule->states; state++)
        inks->states[state] =
            palette_ink(palette, state_color(look, scheme.theme, rule, state, scheme.fades_to));
}

void look_state_colors(const struct look *look, const struct rule *rule, uint32_t colors[RULE_MOST_STATES]) {
    struct scheme scheme = look_scheme(look, rule);
    colors[0] = scheme.dead;
    for (int state = 1; state < rule->states; state++)
        colors[state] = state_color(look, scheme.theme, rule, state, scheme.dead);
}

void look_warn_of_idle_colors(const struct task *task, const struct look *look, const struct rule *rule,
                              bool has_text) {
    if (look->colors.of[COLOR_GRID] && !look->gridlines)
        task_warn(task, "colors.grid has no effect without gridlines");
    if (look->colors.of[COLOR_TRAIL] && !look->trail)
        task_warn(task, "colors.trail has no effect without a trail");
    if (look->colors.of[COLOR_TEXT] && !look->label && !has_text)
        task_warn(task, "colors.text has no effect without a label");
    if (look->colors.of[COLOR_ENVELOPE] && !look->envelope)
        task_warn(task, "colors.envelope has no effect without an envelope");
    static const struct {
        enum color_use use;
        enum color_by color_by;
        const char *name, *coloring;
    } NEEDS[] = {{COLOR_BORN, COLOR_BY_CHANGE, "born", "change"},
                 {COLOR_DYING, COLOR_BY_CHANGE, "dying", "change"},
                 {COLOR_INPUT, COLOR_BY_ROLE, "input", "role"},
                 {COLOR_OUTPUT, COLOR_BY_ROLE, "output", "role"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++)
        if (look->colors.of[NEEDS[i].use] && look->color_by != NEEDS[i].color_by)
            task_warn(task, "colors.%s has no effect unless color_by is \"%s\"", NEEDS[i].name,
                      NEEDS[i].coloring);
    if (look->colors.state_count > rule->states)
        task_warn(task, "colors.states has more colours than the rule's %d states", rule->states);
}

void look_warn_if_invisible(const struct task *task, const struct palette *palette, const struct inks *inks,
                            bool keeps_transparency) {
    if (inks->states[0] == 0 && palette->transparent && keeps_transparency)
        return;
    uint32_t dead = palette->colors[inks->states[0]];
    /* Shades lead to one colour for all states, which need not be that of state 1. */
    uint8_t fullest = inks->shades[SHADE_LEVELS];
    uint32_t alive = palette->colors[inks->shaded ? fullest : inks->states[1]];
    if (color_distance(dead, alive) < LEAST_CONTRAST)
        task_warn(task,
                  "live cells in #%06x cannot be seen on a background of #%06x; set both colors.alive and "
                  "colors.dead, or choose another theme",
                  alive, dead);
}

void look_warn_if_like_ground(const struct task *task, const struct scheme *scheme, uint32_t color) {
    if (!scheme->transparent && color_distance(scheme->dead, color) < LEAST_CONTRAST)
        task_warn(task, "a part in #%06x cannot be seen on a background of #%06x; give it another color",
                  color & COLOR_CHANNELS, scheme->dead & COLOR_CHANNELS);
}
