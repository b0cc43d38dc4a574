#include "plan/color/inks.h"

#include "model/glide.h"
#include "plan/color/accents.h"
#include "plan/direct/fitting.h"
#include "plan/direct/review.h"

#include <math.h>

#define WHITE 0xffffffffU
#define BLACK COLOR_OPAQUE

/* The tint beyond a bounded grid lies one such part of the way to alive, and so is fainter than a line. */
enum { OUTSIDE_PARTS = 9 };
/* Faint text lies so many steps of a blend toward the page, which can still be read at a small size. */
enum { FAINT_STEPS = 2 };
/* A glide may go anywhere, so its trail is kept for so many cells around the view: more than a canvas. */
enum { GLIDING_TRAIL_REACH = 1024 };

struct shown_cells inks_find_shown_cells(const struct sequence *sequence, double smallest_cell) {
    struct shown_cells shown = {0};
    for (int64_t frame = 0; frame < sequence->frames; frame += sequence_camera_stride(sequence)) {
        struct transform transform = sequence_transform(sequence, frame);
        if (transform_cell_size(&transform) < smallest_cell)
            continue;
        struct rect window = transform_window(&transform);
        shown.view = rect_union(shown.view, window);
        shown.region = rect_union(shown.region, lattice_cells_in(sequence->lattice, window));
        shown.largest.width = max64(shown.largest.width, rect_width(window));
        shown.largest.height = max64(shown.largest.height, rect_height(window));
        shown.last = sequence_generation(sequence, frame);
    }
    return shown;
}

void inks_add_dead_and_first(const struct scheme *scheme, struct palette_draft *draft, struct inks *inks) {
    struct palette *palette = &draft->palette;
    if (palette->count == 0) {
        *palette =
            (struct palette){.colors = {scheme->fades_to & COLOR_CHANNELS, scheme->first & COLOR_CHANNELS},
                             .count = 2,
                             .transparent = scheme->transparent};
        inks->states[1] = 1;
        return;
    }
    inks->states[0] = scheme->transparent && palette->transparent ? 0 : palette_ink(draft, scheme->fades_to);
    inks->states[1] = palette_ink(draft, scheme->first);
}

/* In pixels, of any frame. A fixed view whose cells are shaded has 0. */
static double largest_cell(const struct sequence *sequence) {
    return sequence->poses ? glide_scales(sequence).most : (double)viewport_cell_size(&sequence->viewport);
}

/* A hairline is a grid line in the ground's colour. Discs and polygons are apart without one. */
static void add_hairlines(const struct panel_colors *colors) {
    struct panel *panel = colors->panel;
    double cell_size = largest_cell(&panel->sequence);
    bool has_discs = colors->setup->look.cell_shape == CELL_ROUND && cell_size >= SMALLEST_ROUND_CELL;
    if (cell_size < SMALLEST_PARTED_CELL || has_discs || panel->sequence.viewport.polygons)
        return;
    panel->smallest_gridded_cell = SMALLEST_PARTED_CELL;
    memset(panel->inks.grids, panel->inks.states[0], sizeof panel->inks.grids);
}

/* Between small cells, a style's lines at full strength would be a grey haze that drowns a pastel. */
static uint32_t grid_color(const struct panel_colors *colors, int64_t cell_size) {
    /* In ninths, which are the pixels of a cell beside its line. Fainter lines could not be seen. */
    enum { FULL_STRENGTH = GRID_WHOLE_AT - 1, LEAST_STRENGTH = 3 };
    const struct scheme *scheme = &colors->scheme;
    int64_t strength = clamp64(cell_size - 1, LEAST_STRENGTH, FULL_STRENGTH);
    const struct job *job = colors->setup->job;
    bool may_fade = job->style && job->style->look.gridlines &&
                    job->look.colors.of[COLOR_GRID] == job->style->look.colors.of[COLOR_GRID];
    return may_fade ? color_mix(scheme->fades_to, scheme->grid, (int)strength, FULL_STRENGTH) : scheme->grid;
}

static void add_grid(const struct panel_colors *colors) {
    const struct look *look = &colors->setup->look;
    const struct scheme *scheme = &colors->scheme;
    struct panel *panel = colors->panel;
    const struct sequence *sequence = &panel->sequence;
    struct inks *inks = &panel->inks;
    if (look->hairlines && !look->gridlines)
        add_hairlines(colors);
    if (!look->gridlines || largest_cell(sequence) < SMALLEST_GRIDDED_CELL)
        return;
    panel->smallest_gridded_cell = SMALLEST_GRIDDED_CELL;
    double smallest = sequence->poses ? glide_scales(sequence).least : largest_cell(sequence);
    for (int size = 0; size <= GRID_WHOLE_AT; size++)
        inks->grids[size] = palette_ink(
            colors->draft,
            grid_color(colors, (int64_t)clamp_real(size, smallest, ceil(largest_cell(sequence)))));
    inks->major_lines = look->major_lines;
    if (look->major_lines)
        inks->major = palette_ink(colors->draft, look->major_color
                                                     ? look->major_color
                                                     : color_mix(scheme->grid, scheme->alive, 1, GRID_PARTS));
}

/* Between small cells, only some corners get a dot. A loop must move the dots onto each other, or they would
 * jump where it starts again. */
static int64_t choose_dot_spacing(const struct sequence *sequence) {
    int64_t cell_size = viewport_cell_size(&sequence->viewport);
    if (!motion_moves(sequence->motion) || !cell_size)
        return 0;
    int64_t least = ceil_div(CLOSEST_DOTS, cell_size);
    int64_t wanted = ceil_div(2 * (int64_t)CLOSEST_DOTS, cell_size);
    if (!sequence->loops)
        return wanted;
    int64_t shift = greatest_common_divisor(sequence->motion.dx, sequence->motion.dy);
    for (int64_t spacing = wanted; spacing >= least; spacing--)
        if (shift % spacing == 0)
            return spacing;
    return 0;
}

/* Without something that stands still, a ship that the camera follows would only wobble. */
static void add_dots(const struct panel_colors *colors) {
    /* A dot lies one such part of the way to alive. It is small, so it is stronger than a grid line. */
    enum { DOT_PARTS = 3 };
    struct panel *panel = colors->panel;
    bool asks_for_lines = colors->setup->look.gridlines;
    bool has_lines = asks_for_lines && panel->smallest_gridded_cell > 0;
    bool asks_for_none = !asks_for_lines && job_has(colors->setup->job, KEY_GRIDLINES);
    if (has_lines || asks_for_none || panel->sequence.frames == 1 || panel->sequence.is_strip)
        return;
    panel->dot_spacing = choose_dot_spacing(&panel->sequence);
    if (panel->dot_spacing)
        panel->inks.dot = palette_ink(colors->draft,
                                      color_mix(colors->scheme.fades_to, colors->scheme.alive, 1, DOT_PARTS));
}

static void fill_trail(const struct panel_colors *colors, uint32_t freshest, uint8_t inks[TRAIL_LEVELS]) {
    int levels = colors->panel->inks.trail_levels;
    for (int level = 0; level < levels; level++)
        inks[level] = palette_ink(colors->draft, color_mix(freshest, colors->scheme.fades_to, level, levels));
}

static void add_trail(const struct panel_colors *colors) {
    int64_t length = colors->setup->look.trail;
    struct panel *panel = colors->panel;
    const struct sequence *sequence = &panel->sequence;
    if (!length)
        return;
    struct shown_cells shown = inks_find_shown_cells(sequence, SMALLEST_TRAILING_CELL);
    if (rect_empty(shown.view))
        return;
    int64_t speed = motion_moves(sequence->motion)
                        ? ceil_div(motion_stride(sequence->motion), sequence->motion.period)
                        : 0;
    panel->trail = (struct trail_plan){.span = {.lookback = length, .last = shown.last},
                                       .region = rect_grow(shown.view, 1),
                                       .window = shown.largest,
                                       .reach = sequence->poses ? GLIDING_TRAIL_REACH : speed * (length + 1)};
    panel->trail.fades_out = sequence->poses && glide_scales(sequence).least < SMALLEST_TRAILING_CELL;

    struct inks *inks = &panel->inks;
    inks->trail_levels = (int)min64(length, TRAIL_LEVELS);
    fill_trail(colors, colors->scheme.trail, inks->trails[0]);
    for (int ink = 1; ink < PALETTE_SIZE; ink++)
        memcpy(inks->trails[ink], inks->trails[0], sizeof inks->trails[0]);
}

/* Marks the inks of the live cells that have a colour of their own. */
static void find_colored_inks(const struct panel_colors *colors, bool is_colored[PALETTE_SIZE]) {
    const struct rule *rule = colors->setup->scene->rule;
    const struct panel *panel = colors->panel;
    for (int state = 2; !rule->ages && state < rule->states; state++)
        is_colored[panel->inks.states[state]] = true;
    for (size_t i = 0; i < panel->coloring_count; i++)
        for (int state = 1; state < RULE_MOST_STATES; state++)
            is_colored[panel->colorings[i].over_inks[state]] = true;
    /* A class that is not in use has the ink 0. */
    is_colored[0] = false;
    is_colored[panel->inks.states[0]] = false;
    is_colored[panel->inks.states[1]] = false;
}

/* A cell of another colour than the usual leaves a trail of its own, unless the trail's colour is given. */
static void add_colored_trails(const struct panel_colors *colors) {
    /* More would crowd the palette. The freshest lies so many hundredths of the way from the ground to the
     * cell. */
    enum { MOST_COLORS = 16, FIRST_STRENGTH = 55 };
    struct panel *panel = colors->panel;
    bool is_colored[PALETTE_SIZE] = {false};
    find_colored_inks(colors, is_colored);
    int count = 0;
    for (int ink = 0; ink < PALETTE_SIZE; ink++)
        count += is_colored[ink];
    if (!panel->trail.span.lookback || colors->setup->look.colors.of[COLOR_TRAIL] || !count ||
        count > MOST_COLORS)
        return;
    panel->trail.has_colors = true;
    for (int ink = 0; ink < PALETTE_SIZE; ink++)
        if (is_colored[ink])
            fill_trail(
                colors,
                color_mix(colors->scheme.fades_to, colors->draft->palette.colors[ink], FIRST_STRENGTH, 100),
                panel->inks.trails[ink]);
}

/* A glide takes its shades from the colours for mixing, so that at rest it has those of a fixed view. */
static uint8_t shade_ink(const struct panel_colors *colors, uint32_t color) {
    return colors->panel->sequence.poses ? palette_spare_ink(colors->draft, color)
                                         : palette_ink(colors->draft, color);
}

static void add_steady_shades(const struct panel_colors *colors, struct inks *inks) {
    inks->shades[0] = inks->states[0];
    for (int level = 1; level <= SHADE_LEVELS; level++)
        inks->shades[level] =
            shade_ink(colors, color_mix(colors->scheme.fades_to, colors->scheme.alive, level, SHADE_LEVELS));
}

static void add_shades(const struct panel_colors *colors) {
    const struct scheme *scheme = &colors->scheme;
    struct panel *panel = colors->panel;
    struct inks *inks = &panel->inks;
    bool is_ever_shaded =
        panel->sequence.poses ? glide_scales(&panel->sequence).least < 1 : panel->sequence.viewport.shaded;
    if (!is_ever_shaded || colors->setup->scene->rule->has_exact_colors)
        return;
    add_steady_shades(colors, inks);

    /* Zoomed out, this takes the place of a trail and of colours that cannot be seen. A loop's first frame
     * would have none before it. */
    const struct sequence *sequence = &panel->sequence;
    const struct look *look = &colors->setup->look;
    bool has_lost_colors = look->color_by != COLOR_BY_STATE &&
                           rect_empty(inks_find_shown_cells(sequence, SMALLEST_COLORED_CELL).view);
    bool shows_movement = sequence->poses || look->trail || has_lost_colors;
    panel->shows_changes =
        shows_movement && !sequence->loops && sequence->frames > 1 && colors->setup->scene->rule->states == 2;
    /* Where nearly all changes, the picture would only flip to another colour. */
    if (panel->shows_changes && review_mostly_changes(colors->setup->findings.source, sequence))
        panel->shows_changes = false;
    for (int level = 1; panel->shows_changes && level <= SHADE_LEVELS; level++)
        inks->changing[level] = shade_ink(
            colors, color_mix(scheme->fades_to, accent_of_change(scheme), (level + 1) / 2, SHADE_LEVELS / 2));
}

void inks_note_given(const struct colors *given, struct palette_draft *draft) {
    for (int use = 0; use < COLOR_USES; use++)
        palette_note_given(draft, given->of[use]);
    for (int state = 0; state < given->state_count; state++)
        palette_note_given(draft, given->states[state]);
}

static void note_given_colors(const struct panel_colors *colors) {
    const struct scene *scene = colors->setup->scene;
    struct palette_draft *draft = colors->draft;
    inks_note_given(&colors->setup->look.colors, draft);
    palette_note_given(draft, colors->scheme.fades_to);
    palette_note_given(draft, colors->scheme.first);
    const struct rule *rule = scene->rule;
    bool has_colors = scene->recording && scene->meaning->kind == MEANING_COLORS;
    for (int state = 1; rule->has_exact_colors && state < rule->states; state++)
        if (has_colors || state == rule->states - 1)
            palette_note_given(
                draft, scheme_state_color(&colors->setup->look, rule, state, colors->scheme.fades_to));
    for (int family = 1; family <= scene->part_colors.families; family++)
        palette_note_given(draft, scene->part_colors.colors[family]);
    for (size_t i = 0; i < scene->labels.notes.count; i++)
        palette_note_given(draft, scene->labels.notes.items[i].color);
}

static bool has_space_around(const struct layout *layout) {
    return layout->slots.count > 1 || layout->padding > 0;
}

static uint8_t surround_ink(const struct panel_colors *colors) {
    if (colors->panel->sequence.viewport.white_surround)
        return palette_ink(colors->draft, WHITE);
    bool has_page = has_space_around(colors->layout) || colors->layout->setup->has_words;
    if (has_page && colors->scheme.page != colors->scheme.fades_to)
        return palette_ink(colors->draft, colors->scheme.page);
    return colors->panel->inks.states[0];
}

void inks_choose_for_board(struct panel_colors *colors) {
    const struct look *look = &colors->setup->look;
    const struct rule *rule = colors->setup->scene->rule;
    struct inks *inks = &colors->panel->inks;
    inks_add_dead_and_first(&colors->scheme, colors->draft, inks);
    note_given_colors(colors);
    inks->surround = surround_ink(colors);
    colors->page_ink = colors->layout->panels[0].inks.surround;
    add_grid(colors);
    add_trail(colors);
    if (!colors->panel->sequence.poses)
        add_shades(colors);
    for (int state = 2; state < rule->states; state++)
        if (!rule->is_unused[state])
            inks->states[state] =
                palette_ink(colors->draft, scheme_state_color(look, rule, state, colors->scheme.fades_to));
}

static void add_outside(const struct panel_colors *colors) {
    const struct frame_request *request = &colors->setup->request;
    const struct grid *grid = &colors->setup->scene->world.grid;
    struct panel *panel = colors->panel;
    if (grid_is_infinite(grid))
        return;
    /* A bare board of exactly the cells that the user listed shows nothing but cells. */
    bool is_listed =
        request->view.framing == FRAMING_RECT && !request->view_is_window && !panel->sequence.poses;
    bool is_bare = is_listed && !has_space_around(colors->layout);
    if (is_bare && !panel->sequence.viewport.polygons)
        return;
    panel->inks.has_outside = !rect_holds(grid_rect(grid), inks_find_shown_cells(&panel->sequence, 0).region);
    if (panel->inks.has_outside)
        panel->inks.outside = palette_ink(
            colors->draft, color_mix(colors->scheme.fades_to, colors->scheme.alive, 1, OUTSIDE_PARTS));
}

static void add_halfway_blends(struct palette_draft *draft, const uint8_t *inks, size_t count,
                               uint8_t ground) {
    for (size_t i = 0; i < count; i++)
        if (inks[i])
            palette_ink(draft,
                        color_mix(draft->palette.colors[inks[i]], draft->palette.colors[ground], 1, 2));
}

/* Where cells have soft edges against `ground`, the main ink gets all its blends, and each of the others the
 * one halfway. */
static void soften_edges(const struct panel_colors *colors, uint8_t ground) {
    const struct panel *panel = colors->panel;
    const struct inks *inks = &panel->inks;
    /* A colour map leaves no room for blends. */
    if (colors->setup->scene->rule->has_exact_colors)
        return;
    palette_add_blends(colors->draft, inks->states[1], ground);
    add_halfway_blends(colors->draft, inks->states + 1, (size_t)colors->setup->scene->rule->states - 1,
                       ground);
    for (int ink = 0; ink < (panel->trail.has_colors ? PALETTE_SIZE : 1); ink++)
        add_halfway_blends(colors->draft, inks->trails[ink], (size_t)inks->trail_levels, ground);
    for (size_t i = 0; i < panel->coloring_count; i++)
        add_halfway_blends(colors->draft, panel->colorings[i].over_inks, RULE_MOST_STATES, ground);
}

static void add_cell_edges(const struct panel_colors *colors) {
    struct panel *panel = colors->panel;
    const struct inks *inks = &panel->inks;
    panel->has_round_cells =
        colors->setup->look.cell_shape == CELL_ROUND && largest_cell(&panel->sequence) >= SMALLEST_ROUND_CELL;
    if (panel->has_round_cells)
        soften_edges(colors, inks->states[0]);
    if (!panel->sequence.viewport.polygons)
        return;
    bool has_gridlines = panel->smallest_gridded_cell > 0;
    uint8_t ground = has_gridlines ? inks->grids[GRID_WHOLE_AT] : inks->states[0];
    soften_edges(colors, ground);
    if (has_gridlines)
        palette_add_blends(colors->draft, ground, inks->states[0]);
    for (size_t i = 0; i < panel->coloring_count; i++)
        add_halfway_blends(colors->draft, panel->colorings[i].under_inks, 2, ground);
}

/* A frame sets a board off from the page around it. It lies on the outermost grid lines, or else just outside
 * the board. */
static void add_frame(const struct panel_colors *colors) {
    const struct layout *layout = colors->layout;
    struct panel *panel = colors->panel;
    bool is_among_others = layout->slots.count > 1 || panel->inset_count;
    bool has_gridlines = panel->smallest_gridded_cell > 0;
    bool has_room_outside = layout->padding > 0 && (!is_among_others || layout->gap > 0);
    bool is_wanted = is_among_others || (layout->padding > 0 && colors->setup->look.gridlines);
    if (!is_wanted || !(has_gridlines || has_room_outside))
        return;
    panel->frame = rect_grow(panel->sequence.viewport.board, has_gridlines ? 0 : 1);
    panel->inks.frame = palette_ink(colors->draft, colors->scheme.grid);
}

static void add_text(const struct panel_colors *colors) {
    struct palette_draft *draft = colors->draft;
    struct inks *inks = &colors->panel->inks;
    uint32_t text = colors->setup->look.colors.of[COLOR_TEXT];
    if (!text)
        text = colors->layout->panels[0].sequence.viewport.white_surround ? BLACK : colors->scheme.text;
    inks->text = palette_ink(draft, text);
    /* Faint text is one of the blends of the other, and shares those nearer the page. */
    inks->faint_text = palette_ink(draft, color_mix(draft->palette.colors[colors->page_ink], text,
                                                    BLEND_STEPS - FAINT_STEPS, BLEND_STEPS));
    if (colors->panel->types.body.face)
        palette_add_blends(draft, inks->text, colors->page_ink);
    /* Names stand on the board, whose ground may differ from the page. */
    if (colors->panel->types.body.face && colors->setup->has_names)
        palette_add_blends(draft, inks->text, inks->states[0]);
}

/* A digit is faint text on what is about as light as the ground, and else of the ground's colour. */
static void add_counts(const struct panel_colors *colors) {
    struct panel *panel = colors->panel;
    struct inks *inks = &panel->inks;
    inks->reverse_text = palette_ink(colors->draft, colors->scheme.fades_to);
    palette_add_blends(colors->draft, inks->reverse_text, inks->states[1]);
    for (size_t i = 0; i < panel->coloring_count; i++) {
        palette_add_blends(colors->draft, inks->reverse_text, panel->colorings[i].over_inks[1]);
        palette_add_blends(colors->draft, inks->faint_text, panel->colorings[i].under_inks[1]);
    }
}

void inks_choose_for_details(const struct panel_colors *colors) {
    const struct panel_setup *setup = colors->setup;
    add_colored_trails(colors);
    add_outside(colors);
    add_dots(colors);
    add_cell_edges(colors);
    add_frame(colors);
    colors->panel->has_counts =
        setup->look.neighbors && largest_cell(&colors->panel->sequence) >= SMALLEST_NUMBERED_CELL;
    if (colors->layout->setup->has_words || colors->panel->has_counts)
        add_text(colors);
    if (colors->panel->has_counts)
        add_counts(colors);
}

static void add_ramp(struct palette_draft *draft, uint8_t from, uint8_t to, int steps) {
    for (int step = 1; step < steps; step++)
        palette_spare_ink(draft,
                          color_mix(draft->palette.colors[from], draft->palette.colors[to], step, steps));
}

static void add_fine_shades(const struct panel_colors *colors) {
    struct inks *inks = &colors->panel->inks;
    inks->fine_shades[0] = inks->states[0];
    for (int level = 1; level <= FINE_SHADE_LEVELS; level++)
        inks->fine_shades[level] =
            palette_spare_ink(colors->draft, color_mix(colors->scheme.fades_to, colors->scheme.alive, level,
                                                       FINE_SHADE_LEVELS));
}

void inks_choose_for_mixing(const struct panel_colors *colors) {
    const struct panel *panel = colors->panel;
    const struct inks *inks = &panel->inks;
    struct palette_draft *draft = colors->draft;
    if (panel->sequence.poses)
        add_shades(colors);
    if ((!panel->sequence.poses && !panel->blends) || colors->setup->scene->rule->has_exact_colors)
        return;
    /* The ramps that show most come first, since the palette may fill up. */
    uint8_t ground = inks->states[0];
    bool is_colored[PALETTE_SIZE] = {false};
    find_colored_inks(colors, is_colored);
    for (int state = 1; state < colors->setup->scene->rule->states; state++)
        is_colored[inks->states[state]] = true;
    add_ramp(draft, ground, inks->states[1], SHADE_LEVELS);
    for (int steps = 2; steps <= SHADE_LEVELS; steps += SHADE_LEVELS - 2) {
        for (int ink = 0; ink < PALETTE_SIZE; ink++) {
            if (!is_colored[ink])
                continue;
            add_ramp(draft, ground, (uint8_t)ink, steps);
            if (inks->trail_levels)
                add_ramp(draft, inks->trails[ink][0], (uint8_t)ink, (steps + 2) / 2);
        }
    }
    if (panel->sequence.poses && glide_scales(&panel->sequence).least < 1)
        add_fine_shades(colors);
    if (panel->smallest_gridded_cell > 0)
        add_ramp(draft, ground, inks->grids[GRID_WHOLE_AT], SHADE_LEVELS / 2);
    for (int level = 1; panel->shows_changes && level <= SHADE_LEVELS; level += 2)
        add_ramp(draft, inks->shades[level + 1], inks->changing[level + 1], 3);
    for (int level = 0; level < inks->trail_levels; level++)
        add_ramp(draft, ground, inks->trails[0][level], 3);
    for (size_t i = 0; i < panel->coloring_count; i++)
        add_ramp(draft, ground, panel->colorings[i].under_inks[1], SHADE_LEVELS / 2);
}
