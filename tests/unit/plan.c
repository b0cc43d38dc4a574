#include "units.h"

#include "model/transform.h"
#include "plan/color/palette_draft.h"
#include "plan/direct/fitting.h"

#include <string.h>

TEST(a_colour_that_is_asked_for_twice_has_one_ink) {
    struct palette_draft draft = {.task = TASK};
    uint8_t red = palette_ink(&draft, 0xffff0000);
    assert_int_not_equal(palette_ink(&draft, 0xff0000ff), red);
    assert_int_equal(palette_ink(&draft, 0xffff0000), red);
    assert_int_equal(draft.palette.count, 2);
    palette_draft_free(&draft);
}

TEST(a_given_colour_is_exact_in_a_palette_that_overflows) {
    const uint32_t given = 0xff123457;
    struct palette_draft draft = {.task = TASK};
    palette_note_given(&draft, given);
    for (uint32_t i = 0; i < 2 * PALETTE_SIZE; i++)
        palette_ink(&draft, COLOR_OPAQUE | i * 0x7f13);
    palette_ink(&draft, given);
    assert_true(palette_draft_fit(&draft));
    assert_int_equal(draft.palette.colors[palette_ink(&draft, given)], given & COLOR_CHANNELS);
    palette_draft_free(&draft);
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
