#include "render/look.h"

#include <stdlib.h>

/* Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. */
static const uint32_t DISTINCT[] = {0xffe69f00, 0xff56b4e9, 0xff009e73, 0xffd55e00,
                                    0xffcc79a7, 0xff0072b2, 0xfff0e442, 0xff999999};

/* Colours whose channels differ by less than this in all cannot be told apart at a glance. */
enum { LEAST_CONTRAST = 24 };

static uint32_t or_else(uint32_t given, uint32_t fallback) {
    return given ? given : fallback;
}

static int distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return sum;
}

/* The index of a colour, which is added if it is new; in a full palette, that of the nearest. */
static uint8_t ink(struct palette *palette, uint32_t color) {
    int nearest = 1;
    color &= 0xffffff;
    for (int i = palette->transparent; i < palette->count; i++)
        if (distance(palette->colors[i], color) < distance(palette->colors[nearest], color))
            nearest = i;
    if (palette->colors[nearest] == color || palette->count == 256)
        return (uint8_t)nearest;
    palette->colors[palette->count] = color;
    return (uint8_t)palette->count++;
}

static uint32_t state_color(const struct look *look, const struct theme *theme, const struct rule *rule,
                            int state, uint32_t dead) {
    /* A list with a colour for every state begins with state 0, and a shorter one with state 1. */
    int listed = state - (look->colors.state_count < rule->states);
    if (listed < look->colors.state_count)
        return look->colors.states[listed];
    if (state == 1 && look->colors.of[COLOR_ALIVE])
        return look->colors.of[COLOR_ALIVE];
    uint32_t suggested = theme->own_states || (look->theme && rule->states == 2) ? 0 : rule->colors[state];
    if (suggested)
        return distance(suggested, dead) < 150 && look->theme ? color_mix(suggested, theme->alive, 1, 2)
                                                              : suggested;
    if (state == 1)
        return theme->alive;
    if (rule->ages)
        return color_mix(theme->ember[0], theme->ember[1], state - 2,
                         rule->states < 4 ? 1 : rule->states - 3);
    int round = (state - 2) / (int)COUNT_OF(DISTINCT);
    return color_mix(DISTINCT[(size_t)(state - 2) % COUNT_OF(DISTINCT)], round % 2 ? theme->alive : dead,
                     (round + 1) / 2, (round + 1) / 2 + 2);
}

void inks_mix(const struct look *look, const struct rule *rule, bool shaded, bool white_surround,
              struct inks *inks) {
    const struct theme *theme = look->theme ? look->theme : theme_at(0);
    uint32_t ground = or_else(look->theme ? 0 : rule->colors[0], theme->dead);
    uint32_t given = or_else(look->colors.of[COLOR_DEAD],
                             look->colors.state_count >= rule->states ? look->colors.states[0] : 0);
    bool transparent = given == COLOR_TRANSPARENT;
    uint32_t dead = transparent ? ground : or_else(given, ground),
             first = state_color(look, theme, rule, 1, dead);
    uint32_t alive = rule->states == 2 ? first : or_else(look->colors.of[COLOR_ALIVE], theme->alive);
    bool recolored = dead != theme->dead || alive != theme->alive;
    uint32_t grid = recolored ? color_mix(dead, alive, 1, 6) : theme->grid;
    /* Cells on a clear ground are meant for a page that they stand out from, so that is what they fade
     * toward. */
    if (transparent && distance(dead, alive) < LEAST_CONTRAST)
        dead = COLOR_OPAQUE | ~alive;

    struct palette *palette = &inks->palette;
    *inks = (struct inks){.palette = {{dead & 0xffffff, first & 0xffffff}, 2, transparent}, .states = {0, 1}};
    if (white_surround)
        inks->surround = ink(palette, 0xffffff);
    if (look->label)
        inks->text =
            ink(palette, or_else(look->colors.of[COLOR_TEXT], white_surround ? COLOR_OPAQUE : alive));
    if (look->gridlines)
        inks->grid = ink(palette, or_else(look->colors.of[COLOR_GRID], grid));
    inks->trail_levels = (int)min64(look->trail, TRAIL_LEVELS);
    for (int level = 0; level < inks->trail_levels; level++)
        inks->trail[level] =
            ink(palette, color_mix(or_else(look->colors.of[COLOR_TRAIL],
                                           recolored ? color_mix(dead, alive, 1, 2) : theme->trail),
                                   dead, level, inks->trail_levels));
    for (int level = 1; shaded && level <= SHADE_LEVELS; level++)
        inks->shades[level] = ink(palette, color_mix(dead, alive, level, SHADE_LEVELS));
    for (int state = 2; state < rule->states; state++)
        inks->states[state] = ink(palette, state_color(look, theme, rule, state, dead));
}

void look_warn_if_invisible(const struct task *task, const struct palette *palette, bool keeps_transparency) {
    if (palette->transparent && keeps_transparency)
        return;
    if (distance(palette->colors[0], palette->colors[1]) < LEAST_CONTRAST)
        task_warn(task,
                  "live cells in #%06x cannot be seen on a background of #%06x; set both colors.alive and "
                  "colors.dead, or choose another theme",
                  palette->colors[1], palette->colors[0]);
}
