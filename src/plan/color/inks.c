#include "plan/color/inks.h"

#include "plan/color/accents.h"
#include "plan/direct/fitting.h"
#include "plan/direct/review.h"

/* In pixels. A smaller disc is a square, and a smaller cell cannot hold a digit. */
enum { SMALLEST_ROUND_CELL = 5, SMALLEST_NUMBERED_CELL = 12 };

#define WHITE 0xffffffffU
#define BLACK COLOR_OPAQUE

/* In pixels. A line takes a pixel, and a cell that is left with less than two is more line than cell. Under a
 * zoom, cells are uneven, so they need twice as many. */
enum { SMALLEST_GRIDDED_CELL = 3 };
/* In pixels. A hairline between smaller cells would take more than a quarter of each. */
enum { SMALLEST_PARTED_CELL = 4 };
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

/* A hairline is a grid line in the ground's colour. Discs and polygons are apart without one. */
static void add_hairlines(const struct panel_colors *colors) {
    struct panel *panel = colors->panel;
    const struct viewport *viewport = &panel->sequence.viewport;
    int64_t cell_size = viewport_cell_size(viewport);
    bool has_discs = colors->setup->look.cell_shape == CELL_ROUND && cell_size >= SMALLEST_ROUND_CELL;
    if (cell_size < SMALLEST_PARTED_CELL || has_discs || viewport->polygons)
        return;
    panel->smallest_gridded_cell = SMALLEST_PARTED_CELL;
    panel->inks.grid = panel->inks.states[0];
}

/* Between small cells, a style's lines at full strength would be a grey haze that drowns a pastel. */
static uint32_t grid_color(const struct panel_colors *colors) {
    /* In ninths, which are the pixels of a cell beside its line. Fainter lines could not be seen. */
    enum { FULL_STRENGTH = 9, LEAST_STRENGTH = 3 };
    const struct scheme *scheme = &colors->scheme;
    int64_t strength =
        clamp64(viewport_cell_size(&colors->panel->sequence.viewport) - 1, LEAST_STRENGTH, FULL_STRENGTH);
    const struct job *job = colors->setup->job;
    bool may_fade = job->style && job->style->look.gridlines &&
                    job->look.colors.of[COLOR_GRID] == job->style->look.colors.of[COLOR_GRID];
    return may_fade ? color_mix(scheme->fades_to, scheme->grid, (int)strength, FULL_STRENGTH) : scheme->grid;
}

static void add_grid(const struct panel_colors *colors) {
    const struct look *look = &colors->setup->look;
    const struct scheme *scheme = &colors->scheme;
    struct panel *panel = colors->panel;
    struct inks *inks = &panel->inks;
    double smallest = panel->sequence.poses ? 2 * SMALLEST_GRIDDED_CELL : SMALLEST_GRIDDED_CELL;
    if (look->hairlines && !look->gridlines)
        add_hairlines(colors);
    if (!look->gridlines || rect_empty(inks_find_shown_cells(&panel->sequence, smallest).view))
        return;
    panel->smallest_gridded_cell = smallest;
    if (panel->sequence.poses) {
        for (int size = GRID_GONE_AT; size <= GRID_WHOLE_AT; size++)
            inks->grids[size] =
                palette_ink(colors->draft, color_mix(scheme->fades_to, scheme->grid, size - GRID_GONE_AT,
                                                     GRID_WHOLE_AT - GRID_GONE_AT));
        return;
    }
    inks->grid = palette_ink(colors->draft, grid_color(colors));
    inks->major_lines = look->major_lines;
    if (look->major_lines)
        inks->major = palette_ink(colors->draft, look->major_color
                                                     ? look->major_color
                                                     : color_mix(scheme->grid, scheme->alive, 1, GRID_PARTS));
}

static bool glide_moves(const struct sequence *sequence) {
    for (size_t i = 1; i < sequence->pose_count; i++) {
        struct rect before = sequence->poses[i - 1].view;
        if (!rect_holds(before, sequence->poses[i].view) || !rect_holds(sequence->poses[i].view, before))
            return true;
    }
    return false;
}

/* Between small cells, only some corners get a dot. A loop must move the dots onto each other, or they would
 * jump where it starts again. */
static int64_t choose_dot_spacing(const struct sequence *sequence) {
    bool moves = sequence->poses ? glide_moves(sequence) : motion_moves(sequence->motion);
    int64_t cell_size = viewport_cell_size(&sequence->viewport);
    for (size_t i = 0; sequence->poses && i < sequence->pose_count; i++) {
        struct transform transform = sequence_transform(sequence, sequence->poses[i].frame);
        cell_size = max64(cell_size, (int64_t)transform_cell_size(&transform));
    }
    if (!moves || !cell_size)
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

    struct inks *inks = &panel->inks;
    inks->trail_levels = (int)min64(length, TRAIL_LEVELS);
    for (int level = 0; level < inks->trail_levels; level++)
        inks->trail[level] =
            palette_ink(colors->draft,
                        color_mix(colors->scheme.trail, colors->scheme.fades_to, level, inks->trail_levels));
}

void inks_add_shades(const struct panel_colors *colors, struct inks *inks) {
    for (int level = 1; level <= SHADE_LEVELS; level++)
        inks->shades[level] = palette_ink(
            colors->draft, color_mix(colors->scheme.fades_to, colors->scheme.alive, level, SHADE_LEVELS));
}

static void add_shades(const struct panel_colors *colors) {
    const struct scheme *scheme = &colors->scheme;
    struct panel *panel = colors->panel;
    struct inks *inks = &panel->inks;
    inks->shades[0] = inks->states[0];
    if (!panel->sequence.viewport.shaded || colors->setup->scene->rule->has_exact_colors)
        return;
    inks_add_shades(colors, inks);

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
        inks->changing[level] =
            palette_ink(colors->draft, color_mix(scheme->fades_to, accent_of_change(scheme), (level + 1) / 2,
                                                 SHADE_LEVELS / 2));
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
    colors->scheme = scheme_of(look, rule);
    inks_add_dead_and_first(&colors->scheme, colors->draft, inks);
    note_given_colors(colors);
    inks->surround = surround_ink(colors);
    colors->page_ink = colors->layout->panels[0].inks.surround;
    add_grid(colors);
    add_trail(colors);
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
    add_halfway_blends(colors->draft, inks->trail, (size_t)inks->trail_levels, ground);
    for (size_t i = 0; i < panel->coloring_count; i++)
        add_halfway_blends(colors->draft, panel->colorings[i].over_inks, RULE_MOST_STATES, ground);
}

static void add_cell_edges(const struct panel_colors *colors) {
    struct panel *panel = colors->panel;
    const struct inks *inks = &panel->inks;
    panel->has_round_cells = colors->setup->look.cell_shape == CELL_ROUND &&
                             viewport_cell_size(&panel->sequence.viewport) >= SMALLEST_ROUND_CELL;
    if (panel->has_round_cells)
        soften_edges(colors, inks->states[0]);
    if (!panel->sequence.viewport.polygons)
        return;
    bool has_gridlines = panel->smallest_gridded_cell > 0;
    uint8_t ground = has_gridlines ? inks->grid : inks->states[0];
    soften_edges(colors, ground);
    if (has_gridlines)
        palette_add_blends(colors->draft, inks->grid, inks->states[0]);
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
    add_outside(colors);
    add_dots(colors);
    add_cell_edges(colors);
    add_frame(colors);
    colors->panel->has_counts =
        setup->look.neighbors &&
        viewport_cell_size(&colors->panel->sequence.viewport) >= SMALLEST_NUMBERED_CELL;
    if (colors->layout->setup->has_words || colors->panel->has_counts)
        add_text(colors);
    if (colors->panel->has_counts)
        add_counts(colors);
}
