/* Cells are bits where the rule allows, and else bytes. Bits on the infinite plane live in tiles, so they
 * cost by the area where they are dense and by the cell where they are scattered. Bytes always cost by the
 * area. */
#include "engine/cost.h"

#include <math.h>

/* Bits, as measured on soups and on streams of gliders. */
static const double TILED_CELLS_PER_WORK = 25;
static const double WORK_PER_SCATTERED_CELL = 8;
static const double TILED_CELLS_PER_BYTE = 2;
static const double BYTES_PER_SCATTERED_CELL = 200; /* about a tile for each glider */
static const double MOST_SCATTERED_CELLS = 1e6;

/* The byte engine keeps two generations. */
static const double BYTES_PER_CELL = 2;
/* Changing engines takes several times the memory of the one that is left. */
static const double ROOM_PER_USE = 6;

/* A population scan stops after each generation to count its cells. These are the work of one such stop, and
 * that of counting. */
static const double WORK_PER_BIT_GENERATION = 200;
static const double WORK_PER_BYTE_GENERATION = 2000;
/* Of bytes, only the live cells are listed, sorted and compared. */
static const double WORK_PER_LIVE_BYTE = 4;
static const double COUNTED_BITS_PER_WORK = 4;
static const double WORK_PER_COUNTED_BYTE = 1.7;
/* HashLife passes over empty space, so a live cell is charged for no more than this around it. */
static const double MOST_AREA_PER_LIVE_CELL = 50;

double cost_of_bytes(const struct rule *rule, double area) {
    return area * rule->prices.cell;
}

double cost_of_direct_step(const struct rule *rule, struct extent extent) {
    if (rule->bitwise)
        return fmin(extent.area / TILED_CELLS_PER_WORK, WORK_PER_SCATTERED_CELL * extent.population);
    return cost_of_bytes(rule, extent.area);
}

bool cost_suits_direct(const struct rule *rule, struct extent extent, size_t room) {
    double bytes = (double)room / ROOM_PER_USE;
    if (!rule->bitwise) {
        double most_area = rule->prices.free_area + rule->prices.area_per_live_cell * extent.population;
        return extent.area * BYTES_PER_CELL < bytes && extent.area < most_area;
    }
    double scattered_bytes = extent.population * BYTES_PER_SCATTERED_CELL;
    bool dense = scattered_bytes > extent.area;
    if (dense && extent.area / TILED_CELLS_PER_BYTE < bytes)
        return true;
    return extent.population < MOST_SCATTERED_CELLS && scattered_bytes < bytes;
}

bool cost_needs_area(const struct rule *rule, const struct grid *grid) {
    return !grid_is_bounded(grid) && !(rule->bitwise && grid_is_infinite(grid));
}

double cost_of_scanned_step(const struct rule *rule, const struct grid *grid, struct extent extent) {
    if (rule->bitwise && grid_is_infinite(grid))
        return WORK_PER_BIT_GENERATION + extent.population;
    double area = grid_is_bounded(grid) ? rect_area(grid_rect(grid)) : extent.area;
    if (rule->bitwise && grid_is_bounded(grid))
        return WORK_PER_BIT_GENERATION + area / COUNTED_BITS_PER_WORK;
    if (rule->hashable && grid_is_infinite(grid))
        area = fmin(area, MOST_AREA_PER_LIVE_CELL * extent.population);
    return WORK_PER_BYTE_GENERATION + cost_of_bytes(rule, area) + WORK_PER_COUNTED_BYTE * area +
           WORK_PER_LIVE_BYTE * extent.population;
}
