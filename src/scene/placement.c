#include "scene/placement.h"
#include "scene/rule_and_grid.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Comparing each part with each other one stays instant up to here. Nobody forgets `at` in a larger scene.
 */
enum { MOST_COMPARED_PIECES = 200 };

bool placement_scale(struct task *task, struct loaded_part *loaded) {
    int64_t scale = loaded->part->scale;
    if (scale <= 1)
        return true;
    loaded->pattern.frame.right *= scale;
    loaded->pattern.frame.bottom *= scale;
    return cells_enlarge(task, &loaded->pattern.cells, scale);
}

bool placement_advance(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                       int64_t generations) {
    struct pattern *pattern = &loaded->pattern;
    if (!pattern_flatten(task, pattern))
        return false;
    if (generations == 0)
        return true;
    if (!rule_is_quiet(rule))
        return task_reject(task,
                           "a part cannot advance alone in the rule %s, which fills empty space; use start",
                           rule->name);
    if (!cells_normalize(task, &pattern->cells))
        return false;
    int64_t first = rule->alternates && pattern->odd;
    struct universe *universe = universe_create(task, &(struct world){.rule = rule}, &pattern->cells, first);
    bool ok = universe && universe_advance(universe, generations) &&
              universe_cells(universe, RECT_EVERYTHING, &pattern->cells);
    universe_destroy(universe);
    pattern->odd ^= generations % 2;
    pattern->frame = (struct rect){0};
    return ok;
}

/* Moves the cells so that their box, which moves too, begins at (left, top). */
static bool move_box(struct task *task, struct cells *cells, struct rect *box, int64_t left, int64_t top) {
    if (rect_width(*box) > NUMBER_LIMIT + 1 - max64(left, 0) ||
        rect_height(*box) > NUMBER_LIMIT + 1 - max64(top, 0))
        return task_reject(task,
                           "the pattern lies past the coordinate limit of 2^62; move it nearer the origin");
    /* By way of the origin, since the whole distance could overflow. */
    cells_move(cells, -box->left, -box->top);
    cells_move(cells, left, top);
    *box = (struct rect){left, top, left + rect_width(*box), top + rect_height(*box)};
    return true;
}

/* Mirrors and turns the cells within their box, whose top left corner stays where it is. */
static bool turn(struct task *task, struct loaded_part *loaded, struct rect *box) {
    const struct part *part = loaded->part;
    struct cells *cells = &loaded->pattern.cells;
    struct cells corners = {0};
    struct rect old = *box;
    bool ok = cells_add_run(task, &corners, old.left, old.top, 1, 1) &&
              cells_add_run(task, &corners, old.right - 1, old.bottom - 1, 1, 1) &&
              cells_transform(task, &corners, part->flip_x, part->flip_y, loaded->quarter_turns) &&
              cells_transform(task, cells, part->flip_x, part->flip_y, loaded->quarter_turns);
    *box = cells_bounds(&corners);
    cells_free(&corners);
    return ok && move_box(task, cells, box, old.left, old.top);
}

/* Golly's centring, which rounds each half down. */
static int64_t centered(int64_t side, int64_t size) {
    return side / 2 - size / 2;
}

/* Along bounded sides only. */
static bool center(struct task *task, struct cells *cells, struct rect box, const struct grid *grid) {
    int64_t left = grid->width ? centered(grid->width, rect_width(box)) : box.left;
    int64_t top = grid->height ? centered(grid->height, rect_height(box)) : box.top;
    return move_box(task, cells, &box, left, top);
}

static bool put_as_golly(struct task *task, struct loaded_part *loaded, struct rect box,
                         const struct grid *grid) {
    struct pattern *pattern = &loaded->pattern;
    if (pattern->placement == PLACEMENT_ABSOLUTE) {
        cells_move(&pattern->cells, grid->width / 2, grid->height / 2);
        return true;
    }
    if (pattern->placement == PLACEMENT_CORNER)
        return true;
    if (!rect_empty(pattern->frame) && !loaded->quarter_turns)
        box = pattern->frame;
    return move_box(task, &pattern->cells, &box, centered(grid->width, rect_width(box)),
                    centered(grid->height, rect_height(box)));
}

/* On the grid that its file asks for, a pattern lies where Golly puts it, and on any other in the middle.
 * Where that would leave cells outside, the live cells are centred. */
static bool put_on_grid(struct task *task, struct loaded_part *loaded, struct rect box,
                        const struct world *world) {
    const struct grid *grid = &world->grid;
    struct cells *cells = &loaded->pattern.cells;
    bool own_grid = strchr(buffer_text(&loaded->pattern.rule), ':') &&
                    grid->width == world->rule->grid.width && grid->height == world->rule->grid.height;
    struct rect given = cells_bounds(cells);
    if (!(own_grid ? put_as_golly(task, loaded, box, grid) : center(task, cells, box, grid)))
        return false;
    struct rect live = cells_bounds(cells);
    bool is_first_row = world->rule->by_rows && loaded->source == PART_RANDOM;
    if (!own_grid && (rule_fills_rows(world->rule) || is_first_row))
        cells_move(cells, 0, -live.top);
    else if (!own_grid && !rule_allows_step(world->rule, live.left ^ given.left, live.top ^ given.top))
        cells_move(cells, live.left > 0 ? -1 : 1, 0);
    live = cells_bounds(cells);
    return rect_holds(grid_rect(grid), live) || center(task, cells, live, grid);
}

static bool reject_misfit(struct task *task, const struct part *part, struct rect live,
                          const struct grid *grid) {
    char where[64] = "";
    if (part->placed)
        snprintf(where, sizeof where, " at [%" PRId64 ", %" PRId64 "]", part->x, part->y);
    return task_reject(task,
                       "the pattern is %" PRId64 "x%" PRId64 "%s, and does not fit on the %" PRId64
                       "x%" PRId64 " grid; enlarge the grid, or make it \"infinite\"",
                       rect_width(live), rect_height(live), where, grid->width, grid->height);
}

bool placement_put(struct task *task, struct loaded_part *loaded, const struct world *world) {
    const struct part *part = loaded->part;
    struct cells *cells = &loaded->pattern.cells;
    if (!cells->count)
        return true;
    struct rect given = cells_bounds(cells);
    struct rect box = rect_holds(loaded->pattern.frame, given) ? loaded->pattern.frame : given;
    bool turned = loaded->quarter_turns || part->flip_x || part->flip_y;
    if (turned && !turn(task, loaded, &box))
        return false;
    if (part->placed && !rule_allows_step(world->rule, part->x ^ box.left, part->y ^ box.top))
        task_warn(task, "this \"at\" turns the part's triangles over; move it by one more cell to keep them");
    if (part->placed && !move_box(task, cells, &box, part->x, part->y))
        return false;
    bool stays = loaded->pattern.keeps_places && rect_holds(grid_rect(&world->grid), cells_bounds(cells));
    bool centers = !part->placed && !stays && !grid_is_infinite(&world->grid);
    if (centers && !put_on_grid(task, loaded, box, world))
        return false;
    struct rect live = cells_bounds(cells);
    if (!rect_holds(grid_rect(&world->grid), live))
        return reject_misfit(task, part, live, &world->grid);
    if (centers && loaded->source == PART_CELLS && (live.left != box.left || live.top != box.top))
        task_warn(task,
                  "the grid centres these \"cells\", which now begin at [%" PRId64 ", %" PRId64
                  "]; to keep them where they are, add \"at\": [%" PRId64 ", %" PRId64 "]",
                  live.left, live.top, box.left, box.top);
    return true;
}

static bool has_own_place(const struct loaded_part *loaded) {
    return loaded->part->placed || loaded->part->meeting || loaded->part->toggles ||
           loaded->source == PART_CELLS || loaded->pattern.keeps_places ||
           loaded->pattern.placement == PLACEMENT_ABSOLUTE;
}

void placement_warn_of_overlap(const struct task *task, const struct loaded_part *parts, size_t count,
                               int64_t shared) {
    struct rect boxes[MOST_COMPARED_PIECES];
    for (size_t i = 0; i < count && count <= MOST_COMPARED_PIECES; i++) {
        boxes[i] = cells_bounds(&parts[i].pattern.cells);
        /* A part that was put inside another's box, as an eater beside a gun, was meant to be there. */
        for (size_t j = 0; j < i && !has_own_place(&parts[i]); j++) {
            if (!rect_meets(boxes[i], boxes[j]))
                continue;
            task_warn(task,
                      "parts %zu and %zu of the pattern overlap; give each its place with \"at\": [x, y]",
                      j + 1, i + 1);
            return;
        }
    }
    if (shared > 0)
        task_warn(task,
                  "parts of the pattern overlap in %" PRId64 " live cell%s; move one with \"at\": [x, y]",
                  shared, shared == 1 ? "" : "s");
}
