#include "rule/grid.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char LETTERS[] = "TPKCS";

/* A side that is left out keeps the size that it has. */
static bool take_side(struct slice *text, int64_t *size, bool *twisted, int64_t *shift) {
    *text = slice_trim(*text);
    bool left_out = slice_empty(*text) || *text->at == ',';
    if (!left_out && (!slice_take_integer(text, size) || *size < 0))
        return false;
    *twisted = slice_take(text, "*");
    bool shifted = !slice_empty(*text) && (*text->at == '+' || *text->at == '-');
    return !shifted || slice_take_integer(text, shift);
}

bool grid_parse(struct task *task, struct slice text, struct grid *grid) {
    *grid = (struct grid){0};
    struct slice rest = slice_trim(text);
    const char *letter = slice_empty(rest) || !is_letter(*rest.at) ? NULL : strchr(LETTERS, *rest.at++ & ~32);
    bool twisted_top = false, ok = letter && take_side(&rest, &grid->width, &twisted_top, &grid->shift_x);
    grid->height = grid->width;
    if (ok && (slice_take(&rest, ",") || slice_take(&rest, "x")))
        ok = take_side(&rest, &grid->height, &grid->twisted_sides, &grid->shift_y);
    if (!ok || !slice_empty(rest))
        return task_reject(task,
                           "cannot read the grid \":%.*s\"; write T, P, K, C or S and a size, as in :T64,48",
                           SLICE_SHOWN(text));
    grid->topology = (enum topology)(letter - LETTERS);
    bool klein = grid->topology == TOPOLOGY_KLEIN;
    if (twisted_top + grid->twisted_sides > klein)
        return task_reject(task,
                           "in the grid \":%.*s\", remove a *: only a Klein bottle (K) has one, on one side",
                           SLICE_SHOWN(text));
    if (klein) {
        /* Golly twists the sides unless told otherwise. Only a twisted edge of even length can shift, and
         * by 1. */
        grid->twisted_sides = !twisted_top;
        grid->shift_x = grid->shift_x && twisted_top && grid->width % 2 == 0;
        grid->shift_y = grid->shift_y && !twisted_top && grid->height % 2 == 0;
    }
    if ((grid->shift_x || grid->shift_y) && !klein &&
        (grid->topology != TOPOLOGY_TORUS || !grid_is_bounded(grid) || (grid->shift_x && grid->shift_y)))
        return task_reject(task,
                           "in the grid \":%.*s\", remove a shift: only one side of a finite torus or Klein "
                           "bottle can have one",
                           SLICE_SHOWN(text));
    if (grid->width)
        grid->shift_x %= grid->width;
    if (grid->height)
        grid->shift_y %= grid->height;
    return grid_validate(task, grid);
}

bool grid_validate(struct task *task, const struct grid *grid) {
    if (grid->width > GRID_SIDE_LIMIT || grid->height > GRID_SIDE_LIMIT)
        return task_reject(task,
                           "a grid of %" PRId64 "x%" PRId64
                           " is past the limit of 65,536 cells a side; use a smaller or an infinite one",
                           grid->width, grid->height);
    if (grid->topology > TOPOLOGY_PLANE && !grid_is_bounded(grid))
        return task_reject(
            task, "only a torus or a plane can have an infinite side; give the grid a width and a height");
    if (grid->topology == TOPOLOGY_SPHERE && grid->width != grid->height)
        return task_reject(task, "a sphere needs a square grid, and this one is %" PRId64 "x%" PRId64,
                           grid->width, grid->height);
    return true;
}

char *grid_suffix(const struct grid *grid, char text[GRID_SUFFIX_SIZE]) {
    char sides[2][40];
    for (int side = 0; side < 2; side++) {
        int64_t shift = side ? grid->shift_y : grid->shift_x;
        bool twisted = grid->topology == TOPOLOGY_KLEIN && grid->twisted_sides == side;
        int length = snprintf(sides[side], sizeof sides[side], "%d%s",
                              (int)(side ? grid->height : grid->width), twisted ? "*" : "");
        if (shift)
            snprintf(sides[side] + length, sizeof sides[side] - (size_t)length, "%+d", (int)shift);
    }
    if (grid_is_infinite(grid))
        text[0] = '\0';
    else if (grid->topology == TOPOLOGY_SPHERE)
        snprintf(text, GRID_SUFFIX_SIZE, ":S%s", sides[0]);
    else
        snprintf(text, GRID_SUFFIX_SIZE, ":%c%s,%s", LETTERS[grid->topology], sides[0], sides[1]);
    return text;
}

struct rect grid_rect(const struct grid *grid) {
    struct rect all = RECT_EVERYTHING;
    return (struct rect){grid->width ? 0 : all.left, grid->height ? 0 : all.top,
                         grid->width ? grid->width : all.right, grid->height ? grid->height : all.bottom};
}

bool grid_wrap(const struct grid *grid, int64_t *x, int64_t *y) {
    int64_t width = grid->width, height = grid->height, old_x = *x, old_y = *y;
    int64_t laps_x = width ? floor_div(old_x, width) : 0, laps_y = height ? floor_div(old_y, height) : 0;
    if (!laps_x && !laps_y)
        return true;
    switch (grid->topology) {
    case TOPOLOGY_PLANE:
        return false;
    case TOPOLOGY_TORUS:
        *x += laps_y * grid->shift_x;
        *y += laps_x * grid->shift_y;
        break;
    case TOPOLOGY_KLEIN:
    case TOPOLOGY_CROSS_SURFACE: {
        /* The shift goes the way that Golly runs it, which is opposite to the diagram in its help. */
        bool both = grid->topology == TOPOLOGY_CROSS_SURFACE;
        if (laps_y && (both || !grid->twisted_sides))
            *x = -1 - old_x - grid->shift_x;
        if (laps_x && (both || grid->twisted_sides))
            *y = -1 - old_y - grid->shift_y;
        break;
    }
    case TOPOLOGY_SPHERE:
        *x = clamp64(laps_x && laps_y ? old_x : old_y, 0, width - 1);
        *y = clamp64(laps_x && laps_y ? old_y : old_x, 0, height - 1);
        break;
    }
    if (width)
        *x = floor_mod(*x, width);
    if (height)
        *y = floor_mod(*y, height);
    return true;
}
