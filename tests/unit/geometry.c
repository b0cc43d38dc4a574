#include "units.h"

#include "base/color.h"
#include "plan/fitting.h"
#include "plan/transform.h"
#include "text/label.h"

#include <string.h>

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

TEST(a_label_is_filled_in_with_its_facts) {
    static const struct {
        const char *template, *text;
    } ROWS[] = {{"{generation}: {population}", "1,000: 5"},
                {"{name} in {rule}", "Zo\xc3\xab in B3/S23"},
                {"{} \xe6\x97\xa5\n{", "{} \xe6\x97\xa5\n{"}};
    struct label_facts facts = {.name = "Zo\xc3\xab", .rule = "B3/S23", .generation = 1000, .population = 5};
    struct buffer text = {0};
    FOR_EACH (row, ROWS) {
        assert_true(label_fill_in(TASK, row->template, &facts, &text));
        assert_string_equal(text.data, row->text);
    }
    buffer_free(&text);
}

static struct viewport viewport_for(struct task *task, struct viewport_request request, int64_t columns,
                                    int64_t rows, int64_t favored) {
    struct viewport viewport;
    assert_true(viewport_fit(task, &request, columns, rows, false, favored, &viewport));
    return viewport;
}

TEST(the_automatic_cell_size_is_the_most_that_fits) {
    static const struct {
        int64_t columns, rows, favored, pixels, cells;
    } ROWS[] = {{5, 5, 1, 24, 1},     {100, 50, 1, 6, 1}, {700, 10, 1, 1, 1},
                {4000, 900, 1, 1, 3}, {5, 5, 10, 20, 1},  {100, 50, 10, 6, 1}};
    FOR_EACH (row, ROWS) {
        struct viewport viewport =
            viewport_for(TASK, (struct viewport_request){0}, row->columns, row->rows, row->favored);
        assert_int_equal(viewport.x.pixels, row->pixels);
        assert_int_equal(viewport.x.cells, row->cells);
    }
}

TEST(the_board_is_centred_on_an_exact_canvas) {
    struct viewport viewport = viewport_for(TASK, (struct viewport_request){.size = {101, 45}}, 10, 10, 1);
    assert_rect_equal(viewport.board, {30, 2, 70, 42});
}

TEST(matplotlibs_board_lies_where_matplotlib_puts_it) {
    struct viewport viewport =
        viewport_for(TASK, (struct viewport_request){.layout = LAYOUT_MATPLOTLIB}, 40, 40, 1);
    assert_rect_equal(viewport.board, {143, 58, 513, 427});
}

TEST(a_viewport_that_cannot_be_is_refused_with_its_cure) {
    static const struct {
        struct viewport_request request;
        const char *cure;
    } ROWS[] = {{{.cell_size = 9, .size = {20, 20}}, "leave out one"},
                {{.cell_size = 2000}, "lower cell_size"}};
    FOR_EACH (row, ROWS) {
        struct viewport viewport;
        assert_false(viewport_fit(TASK, &row->request, 10, 10, false, 1, &viewport));
        assert_non_null(strstr(TASK->message, row->cure));
        task_recover(TASK);
    }
}

TEST(the_window_holds_each_cell_that_shows_in_part) {
    static const struct {
        struct camera camera;
        struct rect window;
    } ROWS[] = {
        {{.x = -4, .y = 7}, {-4, 7, 6, 12}}, {{.into_x = 3}, {0, 0, 11, 5}}, {{.into_y = 9}, {0, 0, 10, 6}}};
    struct viewport viewport = viewport_for(TASK, (struct viewport_request){.cell_size = 10}, 10, 5, 1);
    FOR_EACH (row, ROWS) {
        struct transform transform = {
            .lattice = lattice_square(), .viewport = &viewport, .camera = row->camera};
        assert_rects(transform_window(&transform), row->window, __LINE__);
    }
}

TEST(edges_count_subpixels_from_the_boards_corner) {
    static const struct {
        struct viewport_request request;
        struct camera camera;
        int64_t first, second;
    } ROWS[] = {{{.cell_size = 2}, {.x = 1, .into_x = 1}, 5 * SUBPIXELS, 7 * SUBPIXELS},
                {{.size = {90, 40}}, {.x = 4}, 0, SUBPIXELS},
                {{.size = {10, 10}}, {.x = 1, .scale = 0.25}, 3 * SUBPIXELS / 4, SUBPIXELS}};
    FOR_EACH (row, ROWS) {
        struct viewport viewport = viewport_for(TASK, row->request, 40, 40, 1);
        struct transform transform = {
            .lattice = lattice_square(), .viewport = &viewport, .camera = row->camera};
        int64_t across[2];
        int64_t down[1];
        transform_edges(&transform, (struct blocks){.x = 4, .columns = 1}, across, down);
        assert_int_equal(across[0], row->first);
        assert_int_equal(across[1], row->second);
    }
}

TEST(a_hexagonal_cell_in_an_odd_row_reaches_into_the_column_before) {
    static const struct {
        int64_t x, y;
        struct rect footprint;
    } ROWS[] = {{0, 0, {0, 0, 1, 1}}, {0, 1, {-1, 1, 1, 2}}, {5, 4, {3, 4, 4, 5}}, {0, -1, {0, -1, 2, 0}}};
    struct specimen specimen = specimen_create(TASK, "block", "B2/S34H");
    FOR_EACH (row, ROWS) {
        struct span cell = {.x = row->x, .y = row->y, .mask = 1, .state = 1};
        assert_rects(lattice_footprint(lattice_of(specimen.rule), cell), row->footprint, __LINE__);
    }
    specimen_destroy(specimen);
}
