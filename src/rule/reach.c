/* The neighbourhoods of Golly's Larger than Life. A triangular one is that of a cell that points down. */
#include "rule/larger.h"

#include <stdlib.h>
#include <string.h>

typedef int weigher(const struct reach *reach, int dx, int dy);

static int moore(const struct reach *reach, int dx, int dy) {
    (void)reach;
    (void)dx;
    (void)dy;
    return 1;
}

static int diamond(const struct reach *reach, int dx, int dy) {
    return abs(dx) + abs(dy) <= reach->range;
}

/* It holds the cells within range + 1/2 of the middle. */
static int circle(const struct reach *reach, int dx, int dy) {
    return dx * dx + dy * dy <= reach->range * (reach->range + 1);
}

static int euclidean(const struct reach *reach, int dx, int dy) {
    return dx * dx + dy * dy <= reach->range * reach->range;
}

static int checkerboard(const struct reach *reach, int dx, int dy) {
    (void)reach;
    return (dx + dy) % 2 != 0;
}

static int aligned_checkerboard(const struct reach *reach, int dx, int dy) {
    return !checkerboard(reach, dx, dy);
}

static int cross(const struct reach *reach, int dx, int dy) {
    (void)reach;
    return dx == 0 || dy == 0;
}

static int saltire(const struct reach *reach, int dx, int dy) {
    (void)reach;
    return abs(dx) == abs(dy);
}

static int star(const struct reach *reach, int dx, int dy) {
    return cross(reach, dx, dy) || saltire(reach, dx, dy);
}

static int hash(const struct reach *reach, int dx, int dy) {
    (void)reach;
    return abs(dx) == 1 || abs(dy) == 1;
}

static int hexagon(const struct reach *reach, int dx, int dy) {
    return abs(dx - dy) <= reach->range;
}

static int asterisk(const struct reach *reach, int dx, int dy) {
    return cross(reach, dx, dy) || dx == dy;
}

/* North, west and south-east. */
static int tripod(const struct reach *reach, int dx, int dy) {
    if (dx > 0 || dy > 0)
        return dx == dy;
    return cross(reach, dx, dy);
}

static int triangle(const struct reach *reach, int dx, int dy) {
    int rows_away = dy < 0 ? -dy - 1 : dy;
    return abs(dy) <= reach->range && abs(dx) <= 2 * reach->range - rows_away;
}

static int gaussian(const struct reach *reach, int dx, int dy) {
    int weight = (reach->range + 1 - abs(dx)) * (reach->range + 1 - abs(dy));
    return dx == 0 && dy == 0 ? weight + 1 : weight;
}

static int places_of(const struct reach *reach) {
    return (2 * reach->range + 1) * (2 * reach->range + 1);
}

static int place_of(const struct reach *reach, int dx, int dy) {
    return (dy + reach->range) * (2 * reach->range + 1) + dx + reach->range;
}

/* A bit for each place but the middle, in reading order. */
static int custom(const struct reach *reach, int dx, int dy) {
    int place = place_of(reach, dx, dy);
    int bit = place > places_of(reach) / 2 ? place - 1 : place;
    return hex_value(reach->digits.at[bit / 4]) >> (3 - bit % 4) & 1;
}

/* One or two digits for each place, whose highest bit is a minus sign. */
static int weighted(const struct reach *reach, int dx, int dy) {
    int digits = (int)slice_size(reach->digits) / places_of(reach);
    const char *first = reach->digits.at + (ptrdiff_t)place_of(reach, dx, dy) * digits;
    int value = digits == 2 ? 16 * hex_value(first[0]) + hex_value(first[1]) : hex_value(first[0]);
    int minus = digits == 2 ? 0x80 : 0x8;
    return value & minus ? minus - value : value;
}

/* Gaussian weights add up to the fourth power of the range, and a sum must stay well below 2^29. */
enum { LONGEST_GAUSSIAN_RANGE = 50 };

static const struct shape_row {
    char letter;
    weigher *weigh;
    enum neighborhood tiling;
    int longest_range;
} SHAPES[] = {{'M', moore, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'N', diamond, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'C', circle, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'2', euclidean, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'B', checkerboard, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'D', aligned_checkerboard, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'+', cross, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'X', saltire, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'*', star, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'#', hash, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'H', hexagon, NEIGHBORHOOD_HEXAGONAL, LARGER_LONGEST_RANGE},
              {'A', asterisk, NEIGHBORHOOD_HEXAGONAL, LARGER_LONGEST_RANGE},
              {'3', tripod, NEIGHBORHOOD_HEXAGONAL, LARGER_LONGEST_RANGE},
              {'L', triangle, NEIGHBORHOOD_TRIANGULAR, LARGER_LONGEST_RANGE / 2},
              {'G', gaussian, NEIGHBORHOOD_MOORE, LONGEST_GAUSSIAN_RANGE},
              {'@', custom, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE},
              {'W', weighted, NEIGHBORHOOD_MOORE, LARGER_LONGEST_RANGE}};

static const struct shape_row *shape_of(const struct reach *reach) {
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        if (SHAPES[i].letter == reach->letter)
            return &SHAPES[i];
    return NULL;
}

bool reach_validate(struct task *task, const struct reach *reach) {
    const struct shape_row *shape = shape_of(reach);
    if (!shape)
        return task_reject(task, "after N comes one of M N C 2 B D + X * # H A 3 L G @ W");
    if (reach->range < 1 || reach->range > shape->longest_range)
        return task_reject(task, "with N%c, R must be from 1 to %d", reach->letter, shape->longest_range);
    int digits = (int)slice_size(reach->digits);
    int places = places_of(reach);
    if (reach->letter == '@' && digits != places / 4)
        return task_reject(task, "with R%d, N@ needs %d hexadecimal digits, and has %d", reach->range,
                           places / 4, digits);
    if (reach->letter == 'W' && digits != places && digits != 2 * places)
        return task_reject(task, "with R%d, NW needs %d or %d hexadecimal digits, and has %d", reach->range,
                           places, 2 * places, digits);
    return true;
}

bool reach_is_weighted(const struct reach *reach) {
    return reach->letter == 'W' || reach->letter == 'G';
}

enum neighborhood reach_tiling(const struct reach *reach) {
    if (!reach->tiling)
        return shape_of(reach)->tiling;
    return reach->tiling == 'H' ? NEIGHBORHOOD_HEXAGONAL : NEIGHBORHOOD_TRIANGULAR;
}

int reach_extent(const struct reach *reach) {
    return reach->letter == 'L' ? 2 * reach->range : reach->range;
}

static int weight_at(const struct reach *reach, weigher *weigh, int dx, int dy) {
    bool middle = dx == 0 && dy == 0;
    return middle && !reach_is_weighted(reach) ? 1 : weigh(reach, dx, dy);
}

size_t reach_stretches(const struct reach *reach, struct stretch *stretches) {
    weigher *weigh = shape_of(reach)->weigh;
    int extent = reach_extent(reach);
    size_t count = 0;
    for (int dy = -extent; dy <= extent; dy++) {
        for (int left = -extent, right = left; left <= extent; left = right) {
            int weight = weight_at(reach, weigh, left, dy);
            while (right <= extent && weight_at(reach, weigh, right, dy) == weight)
                right++;
            if (weight && stretches)
                stretches[count] =
                    (struct stretch){.down = dy, .left = left, .right = right, .weight = weight};
            count += weight != 0;
        }
    }
    return count;
}
