#include "units.h"

#include "figure/figure.h"
#include "render/raster.h"

struct shown {
    const char *pattern, *rule;
    int64_t cell_size;
    struct look look;
};

/* A planned panel, with the rule that it runs under. */
struct subject {
    struct rule *rule;
    struct panel panel;
};

static void subject_plan(struct task *task, const struct shown *shown, struct subject *subject) {
    struct specimen specimen = specimen_create(task, shown->pattern, shown->rule);
    struct direction direction = {.length = {.kind = LENGTH_COUNT, .count = 6},
                                  .view = {.framing = FRAMING_RECT, .rect = {-3, -2, 70, 9}},
                                  .lookback = shown->look.trail,
                                  .stage = {.cell_size = shown->cell_size},
                                  .label = shown->look.label,
                                  .facts = {.name = "", .rule = ""}};
    if (!shown->cell_size)
        direction.stage.size = (struct size){30, 5};
    subject->rule = specimen.rule;
    struct panel *panel = &subject->panel;
    *panel = (struct panel){
        .director = {.universe = specimen.universe}, .direction = direction, .look = shown->look};
    assert_true(director_prepare(&panel->director, &direction));
    assert_true(director_frame(&panel->director, &direction, &panel->plan));
    assert_true(director_stage(&panel->director, &direction, &panel->plan));
}

static void subject_free(struct subject *subject) {
    panel_free(&subject->panel);
    rule_destroy(subject->rule);
}

struct image {
    struct picture picture;
    struct palette palette;
};

static struct image last_frame(struct task *task, const struct slot *slots, size_t count) {
    struct layout layout = {.frames = slots[0].panel->plan.frames};
    for (size_t i = 0; i < count; i++) {
        assert_true(ARRAY_PUSH(task, &layout.slots, slots[i]));
        layout.width = max64(layout.width, slots[i].x + slots[i].panel->plan.stage.width);
        layout.height = max64(layout.height, slots[i].y + slots[i].panel->plan.stage.height);
    }
    struct figure figure;
    assert_true(figure_begin(task, &layout, &figure));
    struct image image = {.palette = figure.palette};
    assert_true(
        picture_init(task, &image.picture, layout.width, layout.height, figure.palette.count > 2 ? 8 : 1));
    struct raster raster = raster_open(task, &figure.palette);
    raster.canvas.picture = &image.picture;
    for (int64_t frame = 0; frame < layout.frames; frame++)
        assert_true(figure_draw(&figure, frame, 0, 0, &raster.surface));
    raster_close(&raster);
    figure_end(&figure);
    layout_free(&layout);
    return image;
}

static uint32_t color_at(const struct image *image, int64_t x, int64_t y) {
    return image->palette.colors[picture_get(&image->picture, x, y)];
}

static void assert_as_alone(struct task *task, const struct image *whole, struct slot slot) {
    struct image alone = last_frame(task, &(struct slot){.panel = slot.panel}, 1);
    for (int64_t y = 0; y < alone.picture.height; y++)
        for (int64_t x = 0; x < alone.picture.width; x++)
            assert_int_equal(color_at(whole, slot.x + x, slot.y + y), color_at(&alone, x, y));
    picture_free(&alone.picture);
}

TEST(a_panel_beside_another_has_the_pixels_that_it_has_alone) {
    static const struct shown ROWS[] = {
        {"gosper-gun", "Life", 1, {0}},
        {"gosper-gun", "Life", 3, {0}},
        {"gosper-gun", "Life", 0, {0}},
        {"glider", "Life", 5, {.gridlines = true, .trail = 3, .label = "{population}"}},
        {"glider", "B2/S34H", 4, {.colors = {.of = {[COLOR_DEAD] = 0xff102030, [COLOR_ALIVE] = 0xff000000}}}},
        {"glider", "/2/3", 2, {0}}};
    FOR_EACH (left, ROWS) {
        FOR_EACH (right, ROWS) {
            struct subject subjects[2];
            subject_plan(TASK, left, &subjects[0]);
            subject_plan(TASK, right, &subjects[1]);
            /* The right one is drawn first, so that each gets its turn to spoil the other. */
            struct slot slots[] = {
                {.panel = &subjects[1].panel, .x = subjects[0].panel.plan.stage.width, .y = 1},
                {.panel = &subjects[0].panel}};
            struct image whole = last_frame(TASK, slots, COUNT_OF(slots));
            for (size_t i = 0; i < COUNT_OF(slots); i++)
                assert_as_alone(TASK, &whole, slots[i]);
            picture_free(&whole.picture);
            subject_free(&subjects[0]);
            subject_free(&subjects[1]);
        }
    }
}

TEST(panels_share_the_colours_that_they_have_in_common) {
    static const struct shown PLAIN = {"glider", "Life", 4, {0}};
    static const struct shown RED = {"block", "Life", 4, {.colors = {.of = {[COLOR_ALIVE] = 0xffff0000}}}};
    struct subject subjects[2];
    subject_plan(TASK, &PLAIN, &subjects[0]);
    subject_plan(TASK, &RED, &subjects[1]);
    struct slot slots[] = {{.panel = &subjects[0].panel}, {.panel = &subjects[1].panel, .y = 100}};
    struct image whole = last_frame(TASK, slots, COUNT_OF(slots));
    assert_int_equal(whole.palette.count, 3);
    picture_free(&whole.picture);
    subject_free(&subjects[0]);
    subject_free(&subjects[1]);
}

/* Sets the bit of each generation that it is told of. */
static void note_generation(void *context, struct universe *universe, const struct transform *transform) {
    uint64_t *told = context;
    uint64_t bit = (uint64_t)1 << universe_generation(universe);
    (void)transform;
    assert_true(bit > *told);
    *told |= bit;
}

TEST(an_observer_is_told_once_of_each_generation_that_it_looks_back_on) {
    static const int64_t FRAMES[] = {0, 1, 1, 3, 11};
    struct specimen specimen = specimen_create(TASK, "glider", "Life");
    struct driver driver = {.universe = specimen.universe};
    uint64_t plain = 0;
    uint64_t back_two = 0;
    assert_true(driver_add(&driver, (struct observer){.observe = note_generation, .context = &plain}));
    assert_true(driver_add(
        &driver, (struct observer){.lookback = 2, .observe = note_generation, .context = &back_two}));
    FOR_EACH (generation, FRAMES) {
        assert_true(driver_reach(&driver, *generation, NULL));
    }
    assert_int_equal(plain, 1 << 0 | 1 << 1 | 1 << 3 | 1 << 11);
    assert_int_equal(back_two, 0xf | 0x7 << 9);
    driver_free(&driver);
    specimen_destroy(specimen);
}
