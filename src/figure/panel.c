#include "figure/panel.h"

#include "figure/annotation.h"
#include "figure/counts.h"
#include "figure/layers.h"
#include "figure/names.h"
#include "figure/plot.h"
#include "render/accents.h"
#include "render/palette.h"

/* A line takes a pixel, and a cell that is left with less than two is more line than cell. */
enum { SMALLEST_RULED_CELL = 3 };
/* Smaller cells look better whole, so a style leaves its lines out. */
enum { SMALLEST_STYLED_RULED_CELL = 6 };

void panel_ask_for_look(struct panel *panel) {
    const struct look *look = &panel->look;
    struct direction *direction = &panel->direction;
    direction->label = look->label;
    direction->lookback = look->trail;
    if (look->color_by == COLOR_BY_AGE)
        direction->lookback = max64(look->trail, OLDEST_AGE - 1);
    direction->remembers =
        look->envelope || look->color_by == COLOR_BY_PART || look->color_by == COLOR_BY_ROLE;
    if (look->envelope || look->color_by == COLOR_BY_ROLE || (look->label && label_needs_study(look->label)))
        direction->always_study = true;
}

static bool can_be_ruled(struct task *task, const struct plan *plan, bool styled) {
    if (plan->poses)
        task_pass_over(task, KEY_GRIDLINES,
                       "keyframes zoom through cells of any size, and lines need whole pixels");
    else if (styled)
        task_pass_over(task, KEY_GRIDLINES, "in a style, lines need cells of 6 or more whole pixels");
    else
        task_pass_over(task, KEY_GRIDLINES, "lines need cells of 3 or more whole pixels");
    return stage_cell_size(&plan->stage) >= (styled ? SMALLEST_STYLED_RULED_CELL : SMALLEST_RULED_CELL);
}

static bool can_have_trail(struct task *task, const struct plan *plan) {
    if (plan->poses)
        task_pass_over(task, KEY_TRAIL,
                       "keyframes zoom through cells of any size, and trails need whole pixels");
    else
        task_pass_over(task, KEY_TRAIL, "trails need cells of whole pixels");
    return !plan->stage.shaded;
}

/* The look without what the stage cannot show. */
static struct look visible_look(struct task *task, const struct panel *panel) {
    struct look look = panel->look;
    task_use(task, KEY_THEME);
    task_use(task, KEY_COLORS);
    task_use(task, KEY_LABEL);
    if (look.gridlines && !can_be_ruled(task, &panel->plan, look.styled))
        look.gridlines = false;
    else
        task_use(task, KEY_GRIDLINES);
    if (look.trail && !can_have_trail(task, &panel->plan))
        look.trail = 0;
    else
        task_use(task, KEY_TRAIL);
    return look;
}

static void observe_trail(void *trail, struct universe *universe, const struct transform *transform) {
    trail_record(trail, universe, transform);
}

static bool watch_trail(struct task *task, const struct plan *plan, int64_t length, struct pass *pass) {
    struct transform transform = plan_transform(plan, 0);
    struct rect window = transform_window(&transform);
    struct size size = {rect_width(window), rect_height(window)};
    struct observer observer = {.lookback = length, .observe = observe_trail, .context = &pass->trail};
    return trail_init(task, &pass->trail, length, size, plan_camera_speed(plan)) &&
           driver_add(&pass->driver, observer);
}

static void observe_population(void *context, struct universe *universe, const struct transform *transform) {
    struct label_facts *facts = context;
    (void)transform;
    facts->population = universe_population(universe);
}

static struct rect find_region(const struct plan *plan) {
    struct rect region = {0};
    /* A steady camera goes in a straight line. */
    int64_t stride = plan->poses ? 1 : max64(plan->frames - 1, 1);
    for (int64_t frame = 0; frame < plan->frames; frame += stride) {
        struct transform transform = plan_transform(plan, frame);
        region = rect_union(region, lattice_cells_in(plan->lattice, transform_window(&transform)));
    }
    return region;
}

static bool add_coloring(struct pass *pass, const struct coloring_type *type, const struct brief *brief) {
    assert(pass->coloring_count < MOST_COLORINGS);
    struct coloring *coloring = coloring_create(type, brief);
    if (!coloring)
        return false;
    pass->colorings[pass->coloring_count++] = coloring;
    return task_ok(coloring->task) && driver_add(&pass->driver, coloring->observer);
}

static bool shows_envelope(struct task *task, const struct panel *panel) {
    bool rides_in_loop = panel->plan.loops && panel->director.fate.kind == KIND_SPACESHIP;
    if (panel->look.envelope && rides_in_loop) {
        task_pass_over(task, KEY_ENVELOPE, "a ship's loop would have a seam; give generations as a count");
        return false;
    }
    task_use(task, KEY_ENVELOPE);
    return panel->look.envelope;
}

static bool add_colorings(struct task *task, const struct panel *panel, struct palette *palette) {
    static const struct coloring_type *const TYPES[] = {[COLOR_BY_AGE] = &age_coloring,
                                                        [COLOR_BY_CHANGE] = &change_coloring,
                                                        [COLOR_BY_PART] = NULL,
                                                        [COLOR_BY_ROLE] = &role_coloring};
    const struct coloring_type *type = TYPES[panel->look.color_by];
    bool by_parts = panel->ancestry && panel->ancestry->families;
    bool envelope = shows_envelope(task, panel);
    task_use(task, KEY_COLOR_BY);
    if (!type && !by_parts && !envelope)
        return true;
    struct brief brief = {.director = &panel->director,
                          .plan = &panel->plan,
                          .look = &panel->look,
                          .ancestry = panel->ancestry,
                          .scheme = look_scheme(&panel->look, universe_world(panel->director.universe)->rule),
                          .palette = palette,
                          .region = find_region(&panel->plan)};
    if (envelope && !add_coloring(panel->pass, &envelope_coloring, &brief))
        return false;
    if (type && !add_coloring(panel->pass, type, &brief))
        return false;
    /* A part's own colour wins over its role. */
    return !by_parts || add_coloring(panel->pass, &part_coloring, &brief);
}

/* Faint text lies so many steps of a blend toward the page, which can still be read at a small size. */
enum { FAINT_STEPS = 2 };

static void mix_dress_inks(const struct panel *panel, const struct scheme *scheme, struct pass *pass) {
    pass->framed = panel->look.styled && (panel->look.gridlines || panel->dress.among_others);
    if (pass->framed)
        pass->frame_ink = palette_ink(pass->palette, scheme->grid);
    if (!panel->dress.types)
        return;
    uint32_t text = panel->look.colors.of[COLOR_TEXT] ? panel->look.colors.of[COLOR_TEXT] : scheme->alive;
    pass->text_ink = palette_ink(pass->palette, text);
    /* The page is index 0. Faint text is one of the blends of the other, and shares those nearer the page. */
    pass->faint_ink = palette_ink(
        pass->palette, color_mix(pass->palette->colors[0], text, BLEND_STEPS - FAINT_STEPS, BLEND_STEPS));
    palette_add_blends(pass->palette, pass->text_ink, 0);
}

/* A disc in a smaller cell is a blot. */
enum { SMALLEST_ROUND_CELL = 5 };

static void add_rims(const struct pass *pass, const uint8_t *inks, size_t count) {
    const uint32_t *colors = pass->palette->colors;
    for (size_t i = 0; i < count; i++)
        if (inks[i])
            palette_ink(pass->palette, color_mix(colors[inks[i]], colors[pass->inks.states[0]], 1, 2));
}

static void shape_cells(struct task *task, const struct panel *panel, struct pass *pass) {
    bool wanted = panel->look.cell_shape == CELL_ROUND;
    pass->round = wanted && stage_cell_size(&panel->plan.stage) >= SMALLEST_ROUND_CELL;
    if (wanted && !pass->round)
        task_pass_over(task, KEY_CELL_SHAPE, "round cells need 5 or more whole pixels");
    else
        task_use(task, KEY_CELL_SHAPE);
    if (!pass->round)
        return;
    /* The main ink gets all its blends, and each of the others the one halfway to the ground. */
    palette_add_blends(pass->palette, pass->inks.states[1], pass->inks.states[0]);
    add_rims(pass, pass->inks.states + 1, (size_t)universe_world(panel->director.universe)->rule->states - 1);
    add_rims(pass, pass->inks.trail, (size_t)pass->inks.trail_levels);
    for (size_t i = 0; i < pass->coloring_count; i++)
        add_rims(pass, pass->colorings[i]->over_inks, RULE_MOST_STATES);
}

bool panel_begin(struct panel *panel, struct palette *palette) {
    assert(!panel->pass);
    struct universe *universe = panel->director.universe;
    struct task *task = universe_task(universe);
    struct pass *pass = memory_alloc(task, 1, sizeof *pass);
    if (!pass)
        return false;
    panel->pass = pass;
    struct look look = visible_look(task, panel);
    pass->driver.universe = universe;
    pass->ruled = look.gridlines;
    pass->facts = panel->direction.facts;
    inks_mix(&look, universe_world(universe)->rule, &panel->plan.stage, palette, &pass->inks);
    pass->palette = palette;

    if (look.trail && !watch_trail(task, &panel->plan, look.trail, pass))
        return false;
    if (!add_colorings(task, panel, palette))
        return false;
    struct scheme scheme = look_scheme(&look, universe_world(universe)->rule);
    shape_cells(task, panel, pass);
    mix_dress_inks(panel, &scheme, pass);
    counts_begin(panel, &scheme);
    task_use(task, KEY_RULERS);
    if (!annotation_begin(panel, &scheme) || !plot_begin(panel, &scheme) || !names_begin(panel))
        return false;
    if (pass->plot || (look.label && label_needs_population(look.label)))
        return driver_add(&pass->driver,
                          (struct observer){.observe = observe_population, .context = &pass->facts});
    return true;
}

bool panel_draw(struct panel *panel, int64_t frame, int64_t x, int64_t y, struct surface *surface) {
    struct transform transform = plan_transform(&panel->plan, frame);
    transform.x = x;
    transform.y = y;
    int64_t generation = plan_generation(&panel->plan, frame);
    if (generation < panel->pass->driver.untold - 1) {
        struct palette *palette = panel->pass->palette;
        panel_end(panel);
        if (!panel_begin(panel, palette))
            return false;
    }
    if (!driver_reach(&panel->pass->driver, generation, &transform))
        return false;
    panel->pass->facts.generation = generation - panel->plan.unseen;
    return layers_draw(panel, &transform, surface);
}

void panel_end(struct panel *panel) {
    struct pass *pass = panel->pass;
    if (!pass)
        return;
    annotation_end(panel);
    plot_end(panel);
    memory_free(pass->catalog.items);
    memory_free(pass->coats.items);
    driver_free(&pass->driver);
    trail_free(&pass->trail);
    for (size_t i = 0; i < pass->coloring_count; i++)
        coloring_destroy(pass->colorings[i]);
    buffer_free(&pass->label);
    memory_free(pass);
    panel->pass = NULL;
}

void panel_free(struct panel *panel) {
    assert(!panel->pass);
    plan_free(&panel->plan);
    fate_free(&panel->director.fate);
    universe_destroy(panel->director.universe);
    panel->director.universe = NULL;
}
