/* A machine works where cells that change lie among cells that stay. A tape has few that stay, and idle
 * wiring has few that change. So a window's score is the product of the two counts.
 *
 * The best window is found from far to near. The cells of a region are counted in blocks, and the best window
 * of blocks becomes the next region. Where the cells are too many to list, those that change are estimated
 * from the blocks' counts at two generations. */
#include "plan/direct/close_view.h"

#include <math.h>

#include "base/memory.h"
#include "plan/direct/density.h"
#include "plan/direct/framing.h"
#include "source/simulation.h"

/* The close view has 32 by 24 blocks of 4 cells, which is 5 pixels a cell on the usual canvas. */
enum { MOST_BLOCKS = 256, WINDOW_COLUMNS = 32, WINDOW_ROWS = 24, CLOSEST_LEVEL = 2 };
/* The generations between the two counts. After 12, blinkers and pulsars look as they did, and a glider has
 * left its place. As many pass before the first count, so that lettering made of loose cells has died. */
enum { COMPARED_GAP = 12 };
/* Listing this many cells twice takes about a second. */
enum { MOST_LISTED_CELLS = 4000000 };

/* Running sums: each block has the cells of all blocks up to its row and its column. */
struct block_sums {
    struct block_grid grid;
    double *all, *changed;
    bool few_stay;
};

static double sum_before(const struct block_sums *sums, const double *table, int64_t column, int64_t row) {
    return column && row ? table[(row - 1) * sums->grid.columns + column - 1] : 0;
}

static void accumulate(const struct block_sums *sums, double *table) {
    for (int64_t row = 0; row < sums->grid.rows; row++)
        for (int64_t column = 0; column < sums->grid.columns; column++)
            table[row * sums->grid.columns + column] += sum_before(sums, table, column, row + 1) +
                                                        sum_before(sums, table, column + 1, row) -
                                                        sum_before(sums, table, column, row);
}

static double sum_within(const struct block_sums *sums, const double *table, struct rect blocks) {
    return sum_before(sums, table, blocks.right, blocks.bottom) -
           sum_before(sums, table, blocks.left, blocks.bottom) -
           sum_before(sums, table, blocks.right, blocks.top) +
           sum_before(sums, table, blocks.left, blocks.top);
}

/* A little is added to each count, so that the other decides where there are none. For the scarcer kind of
 * cells it is so little that a single one beats any amount of the other: a signal beats idle wiring, and a
 * target beats the ships that fly at it. */
static double score_of(const struct block_sums *sums, struct rect blocks) {
    const double trace = 1e-15;
    double changed = sum_within(sums, sums->changed, blocks);
    double staying = fmax(sum_within(sums, sums->all, blocks) - changed, 0);
    if (sums->few_stay)
        return sqrt((changed + 1) * (staying + trace));
    return sqrt((changed + trace) * (staying + 1));
}

/* The middle counts most, which centres the work. */
static double centered_score(const struct block_sums *sums, struct rect window) {
    return score_of(sums, window) + 2 * score_of(sums, rect_middle_half(window));
}

/* In blocks. Something small has equally good windows all around it, of which the middle one is taken. */
static struct rect find_best_window(const struct block_sums *sums) {
    int64_t width = min64(WINDOW_COLUMNS, sums->grid.columns);
    int64_t height = min64(WINDOW_ROWS, sums->grid.rows);
    struct rect best = {0};
    struct rect last_equal = {0};
    double best_score = 0;
    for (int64_t top = 0; top + height <= sums->grid.rows; top++) {
        for (int64_t left = 0; left + width <= sums->grid.columns; left++) {
            struct rect window = {left, top, left + width, top + height};
            double score = centered_score(sums, window);
            if (score > best_score) {
                best_score = score;
                best = window;
            }
            if (score == best_score)
                last_equal = window;
        }
    }
    struct rect middle = rect_move(best, (last_equal.left - best.left) / 2, (last_equal.top - best.top) / 2);
    return centered_score(sums, middle) == best_score ? middle : best;
}

/* `changed` holds the cells that changed, or is NULL. */
static bool count_blocks(struct source *source, struct source *changed, int64_t start,
                         struct block_sums *sums) {
    if (!changed && !source_seek(source, start + COMPARED_GAP))
        return false;
    sums->changed = block_grid_count(changed ? changed : source, sums->grid);
    if (!sums->changed || !source_seek(source, start + 2 * (int64_t)COMPARED_GAP))
        return false;
    sums->all = block_grid_count(source, sums->grid);
    if (!sums->all)
        return false;
    for (int64_t i = 0; !changed && i < sums->grid.columns * sums->grid.rows; i++)
        sums->changed[i] = fabs(sums->all[i] - sums->changed[i]);
    accumulate(sums, sums->all);
    accumulate(sums, sums->changed);
    return true;
}

/* Of a soup's or a ship's cells, a third are alive at both counts by chance. */
static bool few_stay(const struct block_sums *sums) {
    enum { FEW_PARTS = 4 };
    struct rect whole = {0, 0, sums->grid.columns, sums->grid.rows};
    double all = sum_within(sums, sums->all, whole);
    return FEW_PARTS * (all - sum_within(sums, sums->changed, whole)) < all;
}

struct narrowing {
    struct rect region;
    int level;     /* of the blocks by which it last went; 0 at first */
    bool few_stay; /* of the whole pattern */
};

/* A failure stays in the task. */
static void narrow(struct source *source, struct source *changed, int64_t start,
                   struct narrowing *narrowing) {
    /* With half a view around it, the region's edge can lie in the view's middle. */
    struct rect searched = rect_grow(narrowing->region, (WINDOW_COLUMNS << CLOSEST_LEVEL) / 2);
    struct block_sums sums = {.grid = block_grid_over(source, searched, MOST_BLOCKS, CLOSEST_LEVEL)};
    if (count_blocks(source, changed, start, &sums)) {
        if (narrowing->level == 0)
            narrowing->few_stay = few_stay(&sums);
        sums.few_stay = narrowing->few_stay;
        struct rect window = find_best_window(&sums);
        int64_t side = (int64_t)1 << sums.grid.level;
        narrowing->region =
            rect_move((struct rect){0, 0, rect_width(window) * side, rect_height(window) * side},
                      sums.grid.region.left + window.left * side, sums.grid.region.top + window.top * side);
    }
    memory_free(sums.all);
    memory_free(sums.changed);
    narrowing->level = sums.grid.level;
}

/* A source of the cells whose state is new at the second count. NULL where those are not listed. */
static struct source *list_changes(struct source *source, int64_t start) {
    struct task *task = source_task(source);
    if (source_population(source) > MOST_LISTED_CELLS)
        return NULL;
    struct cells counts[2] = {{0}};
    struct cells fresh = {0};
    bool ok = true;
    for (int count = 0; ok && count < 2; count++)
        ok = source_seek(source, start + (int64_t)(count + 1) * COMPARED_GAP) &&
             source_cells(source, RECT_EVERYTHING, &counts[count]);
    ok = ok && cells_subtract(task, &counts[1], &counts[0], &fresh) && cells_normalize(task, &fresh);
    struct source *changed =
        ok ? simulation_create(universe_create(task, source_world(source), &fresh, 0)) : NULL;
    cells_free(&counts[0]);
    cells_free(&counts[1]);
    cells_free(&fresh);
    return changed;
}

bool close_view_find(struct source *source, int64_t start, struct rect *view) {
    if (!source_seek(source, start))
        return false;
    struct narrowing narrowing = {.region = framing_fit(source_bounds(source), 0)};
    struct source *changed = list_changes(source, start);
    while (narrowing.level != CLOSEST_LEVEL && task_ok(source_task(source)))
        narrow(source, changed, start, &narrowing);
    *view = narrowing.region;
    source_destroy(changed);
    return task_ok(source_task(source));
}
