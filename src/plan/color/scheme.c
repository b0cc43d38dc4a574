#include "plan/color/scheme.h"

/* A rule's colour that is nearer than this to a theme's ground is mixed with the theme's live colour. Rules
 * choose their colours for a ground of their own. */
enum { COMFORTABLE_CONTRAST = 150 };

static uint32_t or_else(uint32_t given, uint32_t fallback) {
    return given ? given : fallback;
}

static const struct theme *theme_of(const struct look *look) {
    return look->theme ? look->theme : theme_at(0);
}

/* A list with a colour for every state begins with state 0, and a shorter one with state 1. 0 for none. */
static uint32_t listed_color(const struct colors *colors, const struct rule *rule, int state) {
    int index = colors->state_count < rule->states ? state - 1 : state;
    return index >= 0 && index < colors->state_count ? colors->states[index] : 0;
}

/* What the rule asks for, where the theme lets it; else 0. */
static uint32_t suggested_color(const struct look *look, const struct rule *rule, int state, uint32_t dead) {
    const struct theme *theme = theme_of(look);
    uint32_t color = rule->colors[state];
    if (!color || theme->own_states)
        return 0;
    if (rule->light_colors && color_is_light(dead))
        return rule->light_colors[state];
    if (!look->theme)
        return color;
    if (rule->states == 2)
        return 0;
    return color_distance(color, dead) < COMFORTABLE_CONTRAST ? color_mix(color, theme->alive, 1, 2) : color;
}

/* Past the distinct colours they come again, by turns nearer to alive and to dead, and further each time. */
static uint32_t distinct_color(int index, uint32_t alive, uint32_t dead) {
    int round = index / DISTINCT_COLORS;
    int strength = (round + 1) / 2;
    return color_mix(color_distinct((size_t)index), round % 2 ? alive : dead, strength, strength + 2);
}

/* Where a recording's few states have high numbers, those that it lacks take no colour away from them. */
static int distinct_index(const struct rule *rule, int state) {
    int index = state - 2;
    for (int lower = 2; rule->states > 2 + DISTINCT_COLORS && lower < state; lower++)
        index -= rule->is_unused[lower];
    return index;
}

uint32_t scheme_state_color(const struct look *look, const struct rule *rule, int state, uint32_t dead) {
    if (rule->has_exact_colors)
        return color_mix(dead, rule->colors[state], (int)(rule->colors[state] >> 24), UINT8_MAX);
    const struct theme *theme = theme_of(look);
    uint32_t color = listed_color(&look->colors, rule, state);
    if (state == 1)
        color = or_else(color, look->colors.of[COLOR_ALIVE]);
    color = or_else(color, suggested_color(look, rule, state, dead));
    if (color)
        return color;
    if (state == 1)
        return theme->alive;
    if (!rule->ages)
        return distinct_color(distinct_index(rule, state), theme->alive, dead);
    int dying_states = rule->states - 2;
    return color_mix(theme->ageing[0], theme->ageing[1], state - 2, (int)max64(dying_states - 1, 1));
}

struct scheme scheme_of(const struct look *look, const struct rule *rule) {
    const struct colors *colors = &look->colors;
    const struct theme *theme = theme_of(look);
    uint32_t ground = look->theme || rule->is_stand_in ? theme->dead : or_else(rule->colors[0], theme->dead);
    uint32_t given = or_else(colors->of[COLOR_DEAD], listed_color(colors, rule, 0));
    if (rule->has_exact_colors)
        given = rule->colors[0] ? scheme_state_color(look, rule, 0, ground) : colors->of[COLOR_DEAD];

    struct scheme scheme = {.theme = theme, .transparent = given == COLOR_TRANSPARENT};
    scheme.dead = scheme.transparent ? ground : or_else(given, ground);
    scheme.first = scheme_state_color(look, rule, 1, scheme.dead);
    scheme.alive = rule->states == 2 ? scheme.first : or_else(colors->of[COLOR_ALIVE], theme->alive);
    /* Cells on a clear ground are meant for a page that they stand out from, so that is what they fade to. */
    scheme.fades_to = scheme.dead;
    if (scheme.transparent && color_distance(scheme.dead, scheme.alive) < LEAST_CONTRAST)
        scheme.fades_to = COLOR_OPAQUE | ~scheme.alive;

    scheme.page = scheme.fades_to;
    scheme.text = scheme.alive;
    /* An array's first state is one among others, and no background. */
    if (rule->is_stand_in && !scheme.transparent && scheme.dead != or_else(colors->of[COLOR_DEAD], ground)) {
        scheme.page = colors->of[COLOR_DEAD] > COLOR_TRANSPARENT ? colors->of[COLOR_DEAD] : ground;
        scheme.text = theme->alive;
    }
    if (rule->has_exact_colors)
        scheme.text = theme->alive;

    scheme.grid = theme->grid;
    scheme.trail = theme->trail;
    /* A theme's grid and trail suit only its own colours. */
    if (scheme.dead != theme->dead || scheme.alive != theme->alive) {
        scheme.grid = color_mix(scheme.dead, scheme.alive, 1, GRID_PARTS);
        scheme.trail = color_mix(scheme.fades_to, scheme.alive, 1, 2);
    }
    scheme.grid = or_else(colors->of[COLOR_GRID], scheme.grid);
    scheme.trail = or_else(colors->of[COLOR_TRAIL], scheme.trail);
    return scheme;
}
