#include "units.h"

#include "base/color.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/number.h"
#include "os/pool.h"

#include <math.h>

TEST(budget_refuses_and_recovers) {
    TASK->budget->limit = 1000;
    char *block = memory_alloc(TASK, 600, 1);
    assert_non_null(block);
    assert_null(memory_alloc(TASK, 600, 1));
    assert_null(memory_resize(TASK, block, SIZE_MAX / 2, 4));
    assert_int_equal(TASK->failure, FAILURE_MEMORY);
    task_recover(TASK);
    assert_non_null(block = memory_resize(TASK, block, 900, 1));
    memory_free(block);
}

TEST(digest_ignores_how_bytes_are_cut) {
    static const char TEXT[] = "the same bytes, cut in different places";
    struct digest whole = {0};
    struct digest shorter = {0};
    (void)state;
    digest_add(&whole, TEXT, sizeof TEXT);
    digest_add(&shorter, TEXT, sizeof TEXT - 1);
    assert_int_not_equal(digest_number(whole), digest_number(shorter));
    for (size_t cut = 0; cut < sizeof TEXT; cut++) {
        struct digest pieces = {0};
        digest_add(&pieces, TEXT, cut);
        digest_add(&pieces, TEXT + cut, sizeof TEXT - cut);
        assert_int_equal(digest_number(pieces), digest_number(whole));
    }
}

TEST(exact_functions_match_libm) {
    (void)state;
    for (int i = -200; i < 200; i++) {
        assert_true(fabs(exact_exp2(i * 0.31) / exp2(i * 0.31) - 1) < 1e-14);
        assert_true(fabs(exact_log2(exp2(i * 0.31)) - i * 0.31) < 1e-13);
    }
}

static void square(void *context, size_t piece, size_t worker) {
    (void)worker;
    ((size_t *)context)[piece % 8] = piece * piece;
}

TEST(pool_hands_back_in_order) {
    size_t results[8] = {0};
    struct pool *pool = pool_create(TASK, 4, 8, square, results);
    for (size_t piece = 0; piece < 5000; piece++) {
        if (piece >= 8) {
            pool_await(pool);
            assert_int_equal(results[piece % 8], (piece - 8) * (piece - 8));
        }
        pool_submit(pool);
    }
    pool_destroy(pool);
}

TEST(scattered_spans_are_brought_into_normal_form_without_loss) {
    static const struct {
        int count;
        uint64_t side;
    } ROWS[] = {{20, 100}, {500, 100}, {500, 3000}, {500, 1000000}};
    uint64_t seed = 1;
    FOR_EACH (row, ROWS) {
        struct cells cells = {0};
        for (int i = 0; i < row->count; i++) {
            /* Each has a column of its own, so that none overlaps another. */
            int64_t x = (int64_t)i * 7919 % row->count - row->count / 2;
            int64_t y = (int64_t)(next_random(&seed) % row->side) - 50;
            assert_true(cells_add_run(TASK, &cells, x, y, 1, 1 + i % 3));
        }
        struct rect bounds = cells_bounds(&cells);
        assert_true(cells_normalize(TASK, &cells));
        assert_true(cells_are_normal(&cells));
        assert_int_equal(cells_population(&cells), row->count);
        assert_rects(cells_bounds(&cells), bounds, __LINE__);
        cells_free(&cells);
    }
}

TEST(colours_are_read_in_each_spelling) {
    static const struct {
        const char *text;
        uint32_t color;
    } ROWS[] = {{"#f80", 0xffff8800},
                {"#12AB9f", 0xff12ab9f},
                {" 0d1117 ", 0xff0d1117},
                {"Rebecca Purple", 0xff663399},
                {"transparent", COLOR_TRANSPARENT},
                {"#12", 0},
                {"nothing", 0}};
    (void)state;
    FOR_EACH (row, ROWS) {
        uint32_t color;
        assert_int_equal(color_parse(row->text, &color, &(struct speller){0}), row->color != 0);
        assert_int_equal(color, row->color);
    }
}

TEST(a_mix_rounds_each_channel_to_the_nearest) {
    static const struct {
        int part, whole;
        uint32_t color;
    } ROWS[] = {{0, 3, 0xff00ff10}, {3, 3, 0xffff0010}, {1, 2, 0xff808010}, {1, 3, 0xff55aa10}};
    (void)state;
    FOR_EACH (row, ROWS) {
        assert_int_equal(color_mix(0xff00ff10, 0xffff0010, row->part, row->whole), row->color);
    }
}
