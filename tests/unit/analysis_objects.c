#include "units.h"

#include "analysis/clusters/recognizer.h"
#include "analysis/objects/objects.h"
#include "analysis/periods/engine_guesses.h"

#include <string.h>

/* A glider flies into a block, and both are gone. */
static const char GLIDER_INTO_BLOCK[] = "bo$2bo$3o8$8b2o$8b2o!";

static const struct object_list *objects_of(struct task *task, struct specimen specimen,
                                            struct arena *arena) {
    struct classification classification;
    assert_true(universe_mark(specimen.universe));
    assert_true(classify(specimen.universe, SEARCH_BY_WORK, &classification));
    assert_true(universe_seek(specimen.universe, 0));
    const struct object_list *list = objects_find(specimen.universe, &classification, 0, arena);
    classification_free(&classification);
    assert_true(task_ok(task));
    return list;
}

TEST(a_lone_object_has_its_kind_and_title) {
    static const struct {
        const char *pattern, *title;
        enum form_kind kind;
        int64_t period;
    } ROWS[] = {{"2o$2o!", "Block", FORM_STILL_LIFE, 1},
                {"o$o$o!", "Blinker", FORM_OSCILLATOR, 2},
                {"3o$o$bo!", "Glider", FORM_SPACESHIP, 4}};
    FOR_EACH (row, ROWS) {
        struct arena arena = {0};
        struct specimen specimen = specimen_create(TASK, row->pattern, "Life");
        const struct object_list *list = objects_of(TASK, specimen, &arena);
        assert_int_equal(list->count, 1);
        const struct form *form = list->objects[0].track.form;
        assert_int_equal(form->kind, row->kind);
        assert_int_equal(form->motion.period, row->period);
        assert_int_equal(strcasecmp(form->title, row->title), 0);
        specimen_destroy(specimen);
        arena_free(&arena);
    }
}

TEST(a_track_has_the_true_cells_for_as_long_as_it_is_there) {
    struct arena arena = {0};
    struct specimen specimen = specimen_create(TASK, GLIDER_INTO_BLOCK, "Life");
    const struct object_list *list = objects_of(TASK, specimen, &arena);
    assert_true(list->count >= 2 && list->event_count >= 1);
    assert_int_equal(list->events[0].kind, EVENT_MEETS);
    assert_int_equal(list->events[0].count, 2);
    struct cells live = {0};
    for (size_t i = 0; i < 2; i++) {
        const struct track *track = &list->objects[i].track;
        assert_in_range(track->until, 10, 40);
        for (int64_t generation = 0; generation < track->until; generation++) {
            assert_true(universe_seek(specimen.universe, generation));
            assert_true(universe_cells(specimen.universe, RECT_EVERYTHING, &live));
            assert_true(cells_have_all(&live, track_cells(track, generation)));
        }
    }
    cells_free(&live);
    specimen_destroy(specimen);
    arena_free(&arena);
}

TEST(a_shape_that_was_recognized_costs_no_work_elsewhere) {
    struct specimen specimen = specimen_create(TASK, "glider", "Life");
    struct work_meter meter = {.limit = METER_UNLIMITED};
    struct recognizer recognizer;
    struct cycle cycle = {0};
    assert_true(recognizer_init_for_motions(TASK, universe_world(specimen.universe), &meter, &recognizer));
    assert_true(universe_cells(specimen.universe, RECT_EVERYTHING, &cycle.cells));
    assert_true(recognize_motion(&recognizer, &cycle, 8));
    struct rect envelope = cycle.envelope;
    double spent = meter.spent;
    cells_move(&cycle.cells, 100, -7);
    assert_true(cells_normalize(TASK, &cycle.cells));
    assert_true(recognize_motion(&recognizer, &cycle, 8));
    assert_true(spent > 0 && meter.spent == spent);
    assert_int_equal(cycle.motion.period, 4);
    assert_rects(cycle.envelope, rect_move(envelope, 100, -7), __LINE__);
    cells_free(&cycle.cells);
    recognizer_free(&recognizer);
    specimen_destroy(specimen);
}

TEST(an_engine_is_guessed_to_move_as_an_edge_does_and_within_the_rules_reach) {
    static const struct {
        const char *rule;
        struct rect after;
        size_t count;
    } ROWS[] = {{"Life", {0, 0, 10, 10}, 0},
                {"Life", {0, 0, 12, 10}, 1},
                {"Life", {-1, 0, 12, 11}, 5},
                {"Life", {0, 0, 15, 10}, 0},
                {"Life:T40,0", {0, 0, 12, 10}, 0}};
    FOR_EACH (row, ROWS) {
        struct specimen specimen = specimen_create(TASK, "block", row->rule);
        struct engine_guesses guesses =
            engine_guess(universe_world(specimen.universe), (struct rect){0, 0, 10, 10}, row->after, 4);
        assert_int_equal(guesses.count, row->count);
        specimen_destroy(specimen);
    }
}
