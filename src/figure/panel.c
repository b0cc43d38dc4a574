#include "figure/panel.h"

#include "figure/layers.h"

/* A line takes a pixel, and a cell that is left with less than two is more line than cell. */
enum { SMALLEST_RULED_CELL = 3 };

static bool can_be_ruled(struct task *task, const struct plan *plan) {
    if (plan->poses)
        task_pass_over(task, KEY_GRIDLINES,
                       "keyframes zoom through cells of any size, and lines need whole pixels");
    else
        task_pass_over(task, KEY_GRIDLINES, "lines need cells of 3 or more whole pixels");
    return stage_cell_size(&plan->stage) >= SMALLEST_RULED_CELL;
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
    if (look.gridlines && !can_be_ruled(task, &panel->plan))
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
    if (look.trail && !watch_trail(task, &panel->plan, look.trail, pass))
        return false;
    if (look.label && label_needs_population(look.label))
        return driver_add(&pass->driver,
                          (struct observer){.observe = observe_population, .context = &pass->facts});
    return true;
}

bool panel_draw(struct panel *panel, int64_t frame, int64_t x, int64_t y, struct surface *surface) {
    struct transform transform = plan_transform(&panel->plan, frame);
    transform.x = x;
    transform.y = y;
    int64_t generation = plan_generation(&panel->plan, frame);
    if (!driver_reach(&panel->pass->driver, generation, &transform))
        return false;
    panel->pass->facts.generation = generation - panel->plan.unseen;
    return layers_draw(panel, &transform, surface);
}

void panel_end(struct panel *panel) {
    struct pass *pass = panel->pass;
    if (!pass)
        return;
    driver_free(&pass->driver);
    trail_free(&pass->trail);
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
