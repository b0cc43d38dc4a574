#include "rule/grid.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In the order of enum topology. */
static const char LETTERS[] = "tpkcs";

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

static bool take_topology(struct slice *text, enum topology *topology) {
    const char *letter =
        slice_empty(*text) || !is_letter(*text->at) ? NULL : strchr(LETTERS, to_lower(*text->at));
    if (!letter)
        return false;
    text->at++;
    *topology = (enum topology)(letter - LETTERS);
    return true;
}

static bool take_grid(struct slice text, struct grid *grid, bool *twisted_top) {
    if (!take_topology(&text, &grid->topology) ||
        !take_side(&text, &grid->width, twisted_top, &grid->shift_x))
        return false;
    grid->height = grid->width;
    bool has_height = slice_take(&text, ",") || slice_take(&text, "x");
    if (has_height && !take_side(&text, &grid->height, &grid->twisted_sides, &grid->shift_y))
        return false;
    return slice_empty(text);
}

/* Golly twists the sides unless told otherwise. Only a twisted edge of even length can shift, and by 1. */
static void twist_klein_bottle(struct grid *grid, bool twisted_top) {
    grid->twisted_sides = !twisted_top;
    grid->shift_x = grid->shift_x && twisted_top && grid->width % 2 == 0;
    grid->shift_y = grid->shift_y && !twisted_top && grid->height % 2 == 0;
}

static bool has_legal_shifts(const struct grid *grid) {
    if (!grid->shift_x && !grid->shift_y)
        return true;
    bool one_side = !grid->shift_x || !grid->shift_y;
    return grid->topology == TOPOLOGY_KLEIN ||
           (grid->topology == TOPOLOGY_TORUS && grid_is_bounded(grid) && one_side);
}

bool grid_parse(struct task *task, struct slice text, struct grid *grid) {
    *grid = (struct grid){0};
    bool twisted_top = false;
    if (!take_grid(slice_trim(text), grid, &twisted_top))
        return task_reject(task,
                           "cannot read the grid \":%.*s\"; write T, P, K, C or S and a size, as in :T64,48",
                           SLICE_SHOWN(text));
    int allowed_twists = grid->topology == TOPOLOGY_KLEIN ? 1 : 0;
    if (twisted_top + grid->twisted_sides > allowed_twists)
        return task_reject(task,
                           "in the grid \":%.*s\", remove a *: only a Klein bottle (K) has one, on one side",
                           SLICE_SHOWN(text));
    if (grid->topology == TOPOLOGY_KLEIN)
        twist_klein_bottle(grid, twisted_top);
    if (!has_legal_shifts(grid))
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
    if (!grid_is_plain(grid) && !grid_is_bounded(grid))
        return task_reject(
            task, "only a torus or a plane can have an infinite side; give the grid a width and a height");
    if (grid->topology == TOPOLOGY_SPHERE && grid->width != grid->height)
        return task_reject(task, "a sphere needs a square grid, and this one is %" PRId64 "x%" PRId64,
                           grid->width, grid->height);
    return true;
}

enum { SIDE_TEXT_SIZE = 40 };

static void spell_side(int64_t size, bool twisted, int64_t shift, char text[SIDE_TEXT_SIZE]) {
    const char *twist = twisted ? "*" : "";
    if (shift)
        snprintf(text, SIDE_TEXT_SIZE, "%d%s%+d", (int)size, twist, (int)shift);
    else
        snprintf(text, SIDE_TEXT_SIZE, "%d%s", (int)size, twist);
}

char *grid_suffix(const struct grid *grid, char text[GRID_SUFFIX_SIZE]) {
    char width[SIDE_TEXT_SIZE];
    char height[SIDE_TEXT_SIZE];
    bool klein = grid->topology == TOPOLOGY_KLEIN;
    spell_side(grid->width, klein && !grid->twisted_sides, grid->shift_x, width);
    spell_side(grid->height, klein && grid->twisted_sides, grid->shift_y, height);
    if (grid_is_infinite(grid))
        text[0] = '\0';
    else if (grid->topology == TOPOLOGY_SPHERE)
        snprintf(text, GRID_SUFFIX_SIZE, ":S%s", width);
    else
        snprintf(text, GRID_SUFFIX_SIZE, ":%c%s,%s", LETTERS[grid->topology] - 'a' + 'A', width, height);
    return text;
}

struct rect grid_rect(const struct grid *grid) {
    struct rect all = RECT_EVERYTHING;
    return (struct rect){grid->width ? 0 : all.left, grid->height ? 0 : all.top,
                         grid->width ? grid->width : all.right, grid->height ? grid->height : all.bottom};
}

/* A twisted edge mirrors the other coordinate. The shift goes the way that Golly runs it, which is opposite
 * to the diagram in its help. */
static void cross_twisted_edges(const struct grid *grid, bool past_side, bool past_top, int64_t *x,
                                int64_t *y) {
    bool both = grid->topology == TOPOLOGY_CROSS_SURFACE;
    if (past_top && (both || !grid->twisted_sides))
        *x = -1 - *x - grid->shift_x;
    if (past_side && (both || grid->twisted_sides))
        *y = -1 - *y - grid->shift_y;
}

/* The top is joined to the left side, and the bottom to the right. A corner sees itself. */
static void cross_sphere_edges(const struct grid *grid, bool past_corner, int64_t *x, int64_t *y) {
    int64_t across = past_corner ? *x : *y;
    int64_t down = past_corner ? *y : *x;
    *x = clamp64(across, 0, grid->width - 1);
    *y = clamp64(down, 0, grid->height - 1);
}

bool grid_wrap(const struct grid *grid, int64_t *x, int64_t *y) {
    int64_t laps_x = grid->width ? floor_div(*x, grid->width) : 0;
    int64_t laps_y = grid->height ? floor_div(*y, grid->height) : 0;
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
    case TOPOLOGY_CROSS_SURFACE:
        cross_twisted_edges(grid, laps_x != 0, laps_y != 0, x, y);
        break;
    case TOPOLOGY_SPHERE:
        cross_sphere_edges(grid, laps_x && laps_y, x, y);
        break;
    }
    if (grid->width)
        *x = floor_mod(*x, grid->width);
    if (grid->height)
        *y = floor_mod(*y, grid->height);
    return true;
}
