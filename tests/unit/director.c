#include "units.h"

#include "director/director.h"

#include <math.h>
#include <string.h>

static struct direction usual(void) {
    return (struct direction){.max_frames = 1200,
                              .view = {.framing = FRAMING_DEFAULT},
                              .margin = USUAL_MARGIN,
                              .search = SEARCH_BY_WORK};
}

/* Free the plan. On a failure it has no frames. */
static struct plan plan_for(struct task *task, const char *pattern, const char *rule,
                            struct direction direction) {
    struct specimen specimen = specimen_create(task, pattern, rule);
    struct director director = {.universe = specimen.universe};
    struct plan plan = {0};
    if (!director_prepare(&director, &direction) || !director_frame(&director, &direction, &plan) ||
        !director_stage(&director, &direction, &plan))
        plan.frames = 0;
    fate_free(&director.fate);
    specimen_destroy(specimen);
    return plan;
}

TEST(the_automatic_length_follows_the_kind) {
    static const struct {
        const char *pattern;
        int64_t frames;
    } ROWS[] = {{"block", 1},       {"pulsar", 3},    {"loafer", 7},
                {"gosper-gun", 30}, {"diehard", 131}, {"pi-heptomino", 174}};
    FOR_EACH (row, ROWS) {
        assert_int_equal(plan_for(TASK, row->pattern, "Life", usual()).frames, row->frames);
    }
}

TEST(a_count_shows_each_step_that_begins_within_it) {
    static const struct {
        int64_t start, generations, step, frames, last;
    } ROWS[] = {{0, 1, 0, 1, 0}, {0, 10, 0, 10, 9}, {5, 10, 3, 4, 14}, {5, 9, 3, 3, 11}};
    FOR_EACH (row, ROWS) {
        struct direction direction = usual();
        direction.length.kind = LENGTH_COUNT;
        direction.start = row->start;
        direction.length.count = row->generations;
        direction.step = row->step;
        struct plan plan = plan_for(TASK, "blinker", "Life", direction);
        assert_int_equal(plan.frames, row->frames);
        assert_int_equal(plan_generation(&plan, plan.frames - 1), row->last);
    }
}

TEST(under_max_frames_every_gap_is_odd) {
    static const struct {
        const char *pattern;
        int64_t most;
    } ROWS[] = {{"gosper-gun", 8}, {"twin-bees-shuttle", 10}, {"figure-eight", 3}, {"r-pentomino", 100}};
    FOR_EACH (row, ROWS) {
        struct direction direction = usual();
        direction.max_frames = row->most;
        struct plan plan = plan_for(TASK, row->pattern, "Life", direction);
        assert_in_range(plan.frames, 2, row->most);
        for (int64_t frame = 1; frame < plan.frames; frame++)
            assert_int_equal((plan_generation(&plan, frame) - plan_generation(&plan, frame - 1)) % 2, 1);
    }
}

TEST(a_given_step_takes_as_many_laps_as_close_the_loop) {
    static const struct { int64_t step, frames; } ROWS[] = {{1, 15}, {2, 15}, {3, 5}, {10, 3}, {15, 1}};
    FOR_EACH (row, ROWS) {
        struct direction direction = usual();
        direction.step = row->step;
        assert_int_equal(plan_for(TASK, "pentadecathlon", "Life", direction).frames, row->frames);
    }
}

TEST(a_length_that_the_pattern_lacks_is_refused) {
    static const struct {
        const char *pattern;
        enum length_kind length;
        const char *cure;
    } ROWS[] = {{"gosper-gun", LENGTH_STABLE, "use \"loop\""}, {"acorn", LENGTH_LOOP, "give a count"}};
    FOR_EACH (row, ROWS) {
        struct direction direction = usual();
        direction.length.kind = row->length;
        direction.search = 500;
        assert_int_equal(plan_for(TASK, row->pattern, "Life", direction).frames, 0);
        assert_non_null(strstr(TASK->message, row->cure));
        task_recover(TASK);
    }
}

TEST(the_default_view_holds_every_phase_and_the_margin) {
    static const struct {
        const char *pattern, *rule;
        struct rect view;
    } ROWS[] = {{"block", "Life", {-2, -2, 4, 4}},
                {"blinker", "Life", {-2, -3, 5, 4}},
                {"block", "Life:T9,7", {0, 0, 9, 7}},
                {"block", "Life:T0,7", {-2, 0, 4, 7}}};
    FOR_EACH (row, ROWS) {
        assert_rects(plan_for(TASK, row->pattern, row->rule, usual()).view, row->view, __LINE__);
    }
}

TEST(a_loop_with_a_trail_begins_after_whole_periods_of_it) {
    static const struct { int64_t trail, unseen; } ROWS[] = {{0, 0}, {1, 3}, {3, 3}, {4, 6}};
    FOR_EACH (row, ROWS) {
        struct direction direction = usual();
        direction.lookback = row->trail;
        struct plan plan = plan_for(TASK, "pulsar", "Life", direction);
        assert_int_equal(plan.first, row->unseen);
        assert_int_equal(plan.unseen, row->unseen);
    }
}

TEST(the_camera_glides_with_a_ship_by_whole_pixels) {
    struct plan plan = plan_for(TASK, "glider", "Life", usual());
    for (int64_t frame = 0; frame < plan.frames; frame++)
        assert_int_equal((int64_t)plan_transform(&plan, frame).camera.into_x,
                         frame * plan.stage.x.pixels / 4);
}

static const struct keyframe KEYFRAMES[] = {{0, 0, {FRAMING_RECT, {0, 0, 8, 6}}},
                                            {10, 1000, {FRAMING_RECT, {0, 0, 8192, 6144}}},
                                            {14, 1000, {FRAMING_DEFAULT, {0}}}};

static struct plan keyed_plan(struct task *task) {
    struct direction direction = usual();
    direction.keyframes.items = KEYFRAMES;
    direction.keyframes.count = COUNT_OF(KEYFRAMES);
    return plan_for(task, "block", "Life", direction);
}

TEST(keyframes_are_met_exactly) {
    struct plan plan = keyed_plan(TASK);
    assert_int_equal(plan.frames, 15);
    FOR_EACH (keyframe, KEYFRAMES) {
        assert_int_equal(plan_generation(&plan, keyframe->frame), keyframe->generation);
    }
    plan_free(&plan);
}

TEST(between_keyframes_the_zoom_changes_by_one_factor) {
    struct plan plan = keyed_plan(TASK);
    for (int64_t frame = 1; frame <= 10; frame++)
        assert_true(
            fabs(plan_transform(&plan, frame - 1).camera.scale / plan_transform(&plan, frame).camera.scale -
                 2) < 1e-9);
    plan_free(&plan);
}
