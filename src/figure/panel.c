#include "figure/panel.h"

#include "figure/annotation.h"
#include "figure/coats.h"
#include "figure/counts.h"
#include "figure/layers.h"
#include "figure/names.h"
#include "figure/outside.h"
#include "figure/plot.h"
#include "render/accents.h"
#include "render/palette.h"

void panel_ask_for_look(struct panel *panel) {
    const struct look *look = &panel->look;
    struct direction *direction = &panel->direction;
    direction->label = look->label;
    direction->lookback = look->trail;
    direction->has_envelope = look->envelope;
    direction->polygons = look->cell_shape == CELL_POLYGON;
    if (look->color_by == COLOR_BY_AGE)
        direction->lookback = max64(look->trail, OLDEST_AGE - 1);
    direction->remembers =
        look->envelope || look->color_by == COLOR_BY_PART || look->color_by == COLOR_BY_ROLE;
    if (look->envelope || look->color_by == COLOR_BY_ROLE || (look->label && label_needs_study(look->label)))
        direction->always_study = true;
}

/* Keyframes alone have always left these out, and such pictures stay as they are. */
static const char *const PLAIN_KEYFRAMES =
    "keyframes draw it only in a figure; add a style, or another of a figure's keys such as padding";

/* A glide's cells are largest at one of its ends. */
static int64_t largest_cell(const struct plan *plan) {
    int64_t largest = stage_cell_size(&plan->stage);
    for (size_t i = 0; plan->poses && i < plan->pose_count; i++)
        largest = max64(largest, (int64_t)plan->poses[i].scale);
    return largest;
}

static bool can_be_ruled(struct task *task, const struct panel *panel) {
    if (panel->plan.poses && !panel->dress.types) {
        task_pass_over(task, KEY_GRIDLINES, PLAIN_KEYFRAMES);
        return false;
    }
    if (panel_smallest_ruled_cell(panel) == SMALLEST_RULED_CELL)
        task_pass_over(task, KEY_GRIDLINES, "lines need cells of 3 or more whole pixels");
    else
        task_pass_over(task, KEY_GRIDLINES,
                       "in a style or under keyframes, lines need cells of 6 or more pixels");
    return largest_cell(&panel->plan) >= panel_smallest_ruled_cell(panel);
}

static bool can_have_trail(struct task *task, const struct panel *panel) {
    if (panel->plan.poses) {
        task_pass_over(task, KEY_TRAIL,
                       panel->dress.types ? "trails need cells of a pixel or more" : PLAIN_KEYFRAMES);
        return panel->dress.types && largest_cell(&panel->plan) >= 1;
    }
    task_pass_over(task, KEY_TRAIL, "trails need cells of whole pixels");
    return !panel->plan.stage.shaded;
}

/* The look without what the stage cannot show. */
static struct look visible_look(struct task *task, const struct panel *panel) {
    struct look look = panel->look;
    look.vivid = look.styled || panel->direction.revised;
    task_use(task, KEY_THEME);
    task_use(task, KEY_COLORS);
    task_use(task, KEY_LABEL);
    if (look.gridlines && !can_be_ruled(task, panel))
        look.gridlines = false;
    else
        task_use(task, KEY_GRIDLINES);
    if (!look.trail)
        task_use(task, KEY_TRAIL);
    else if (!can_have_trail(task, panel))
        look.trail = 0;
    return look;
}

static void observe_trail(void *trail, struct universe *universe, const struct transform *transform) {
    trail_record(trail, universe, transform);
}

static bool watch_trail(struct task *task, const struct plan *plan, int64_t length, struct pass *pass) {
    task_use(task, KEY_TRAIL);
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

/* Faint text lies so many steps of a blend toward the page, which can still be read at a small size. */
enum { FAINT_STEPS = 2 };

static void mix_dress_inks(const struct panel *panel, const struct scheme *scheme, struct pass *pass) {
    pass->framed = panel->look.styled && (panel->look.framed || pass->ruled || panel->dress.among_others);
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

static void add_rims(const struct pass *pass, const uint8_t *inks, size_t count, uint8_t ground) {
    const uint32_t *colors = pass->palette->colors;
    for (size_t i = 0; i < count; i++)
        if (inks[i])
            palette_ink(pass->palette, color_mix(colors[inks[i]], colors[ground], 1, 2));
}

/* Where cells have soft edges against `ground`, the main ink gets all its blends, and each of the others the
 * one halfway. */
static void soften_edges(const struct panel *panel, uint8_t ground) {
    const struct pass *pass = panel->pass;
    size_t states = (size_t)universe_world(panel->director.universe)->rule->states;
    palette_add_blends(pass->palette, pass->inks.states[1], ground);
    add_rims(pass, pass->inks.states + 1, states - 1, ground);
    add_rims(pass, pass->inks.trail, (size_t)pass->inks.trail_levels, ground);
    for (size_t i = 0; i < pass->coloring_count; i++)
        add_rims(pass, pass->colorings[i]->over_inks, RULE_MOST_STATES, ground);
}

static void shape_discs(struct task *task, const struct panel *panel) {
    struct pass *pass = panel->pass;
    pass->round = stage_cell_size(&panel->plan.stage) >= SMALLEST_ROUND_CELL;
    if (!pass->round) {
        task_pass_over(task, KEY_CELL_SHAPE, "round cells need 5 or more whole pixels");
        return;
    }
    task_use(task, KEY_CELL_SHAPE);
    soften_edges(panel, pass->inks.states[0]);
}

static void shape_polygons(struct task *task, const struct panel *panel) {
    const struct pass *pass = panel->pass;
    if (!panel->plan.stage.polygons) {
        task_pass_over(task, KEY_CELL_SHAPE,
                       "polygons need cells of 4 or more whole pixels, in the tight layout");
        return;
    }
    task_use(task, KEY_CELL_SHAPE);
    soften_edges(panel, pass->ruled ? pass->inks.grid : pass->inks.states[0]);
    if (pass->ruled)
        palette_add_blends(pass->palette, pass->inks.grid, pass->inks.states[0]);
    for (size_t i = 0; i < pass->coloring_count; i++)
        add_rims(pass, pass->colorings[i]->under_inks, 2,
                 pass->ruled ? pass->inks.grid : pass->inks.states[0]);
}

static void shape_cells(struct task *task, const struct panel *panel) {
    const struct lattice *lattice = lattice_of(universe_world(panel->director.universe)->rule);
    if (panel->look.cell_shape == CELL_ROUND)
        shape_discs(task, panel);
    else if (panel->look.cell_shape == CELL_POLYGON && lattice_has_polygons(lattice))
        shape_polygons(task, panel);
    else
        task_use(task, KEY_CELL_SHAPE);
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

    if (look.trail && !panel->plan.poses && !watch_trail(task, &panel->plan, look.trail, pass))
        return false;
    if (!coats_begin(panel, &look))
        return false;
    struct scheme scheme = look_scheme(&look, universe_world(universe)->rule);
    outside_begin(panel, &scheme);
    shape_cells(task, panel);
    mix_dress_inks(panel, &scheme, pass);
    counts_begin(panel, &scheme);
    task_use(task, KEY_RULERS);
    if (!annotation_begin(panel, &scheme) || !plot_begin(panel, &scheme) || !names_begin(panel))
        return false;
    if (pass->plot || annotation_needs_population(panel) ||
        (look.label && label_needs_population(look.label)))
        return driver_add(&pass->driver,
                          (struct observer){.observe = observe_population, .context = &pass->facts});
    return true;
}

/* A loop's first frame would have none before it, and a colouring has its own use for colour. */
static bool can_show_changes(const struct panel *panel, const struct transform *transform,
                             int64_t generation) {
    const struct pass *pass = panel->pass;
    struct universe *universe = panel->director.universe;
    bool follows_a_frame = pass->driver.untold > 0 &&
                           universe_generation(universe) == pass->driver.untold - 1 &&
                           generation > universe_generation(universe);
    bool is_colored =
        panel->look.color_by != COLOR_BY_STATE && transform_cell_size(transform) >= SMALLEST_COLORED_CELL;
    return pass->inks.vivid && universe_world(universe)->rule->states == 2 &&
           transform_cell_size(transform) < 1 && follows_a_frame && !panel->plan.loops && !is_colored;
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
    bool repeats_frame = generation == panel->pass->driver.untold - 1 && !panel->plan.poses;
    if (!repeats_frame) {
        panel->pass->shows_changes = can_show_changes(panel, &transform, generation);
        if (panel->pass->shows_changes)
            shading_measure(panel->director.universe, &transform, &panel->pass->earlier);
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
    catalog_destroy(pass->catalog);
    memory_free(pass->coats.items);
    driver_free(&pass->driver);
    trail_free(&pass->trail);
    memory_free(pass->earlier.items);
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
