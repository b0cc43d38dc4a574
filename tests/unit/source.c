#include "units.h"

#include "source/close_up.h"
#include "source/simulation.h"

enum { SOUP_SIDE = 512 };

static struct source *soup_source(struct task *task, const struct rule *rule) {
    struct cells cells = {0};
    uint64_t seed = 3;
    for (int64_t y = 0; y < SOUP_SIDE; y++)
        for (int64_t x = 0; x < SOUP_SIDE; x++)
            assert_true(cells_add_run(task, &cells, x, y, 1, next_random(&seed) % 3 == 0));
    struct source *source =
        simulation_create(universe_create(task, &(struct world){.rule = rule}, &cells, 0));
    cells_free(&cells);
    return source;
}

static void assert_same_cells(struct source *found, struct source *wanted, int64_t generation,
                              struct rect rect) {
    struct source *const sources[2] = {found, wanted};
    struct cells cells[2] = {{0}};
    for (size_t i = 0; i < 2; i++)
        assert_true(source_seek(sources[i], generation) && source_cells(sources[i], rect, &cells[i]));
    assert_true(cells[1].count > 0 && cells_equal(&cells[0], &cells[1]));
    cells_free(&cells[0]);
    cells_free(&cells[1]);
}

/* In the replicator rule, every cell of the light cone matters. The last rule alternates. */
TEST(a_close_up_has_the_cells_of_the_whole_without_stepping_it) {
    static const char *const RULES[] = {"Life", "B1357/S1357", "/2/3", "B0123478/S0123"};
    const struct focus focus = {.rect = {200, 210, 260, 250}, .until = 41};
    FOR_EACH (name, RULES) {
        struct rule *rule = rule_create(TASK, *name, &(struct rule_search){0});
        struct source *plain = soup_source(TASK, rule);
        struct source *whole = soup_source(TASK, rule);
        struct source *close_up = close_up_create(whole);
        assert_true(source_seek(close_up, 1) && source_seek(plain, 1));
        assert_true(close_up_focus(close_up, focus));
        for (int64_t generation = 1; generation <= focus.until; generation += 5)
            assert_same_cells(close_up, plain, generation, focus.rect);
        assert_int_equal(source_generation(whole), 1);
        assert_same_cells(close_up, plain, focus.until + 1, focus.rect);
        assert_int_equal(source_generation(whole), focus.until + 1);

        /* A promise that is broken by a wider look, and by a count of all cells. */
        assert_true(close_up_focus(close_up, (struct focus){focus.rect, 50}));
        assert_same_cells(close_up, plain, 50, rect_grow(focus.rect, 1));
        assert_true(close_up_focus(close_up, (struct focus){focus.rect, 60}));
        assert_true(source_seek(close_up, 55) && source_seek(plain, 55));
        assert_true(source_population(close_up) == source_population(plain));
        source_destroy(close_up);
        source_destroy(whole);
        source_destroy(plain);
        rule_destroy(rule);
    }
}
