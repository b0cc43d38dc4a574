/* Pieces are joined by the shortest bridges that connect them all, and the corners that this leaves are
 * filled in.
 *
 * The bridges are found by letting all pieces grow at one pace. Where two fronts meet whose pieces are not
 * yet connected, a bridge is laid between the cells that they grew from. */
#include "plan/select/joining.h"

#include <string.h>

#include "base/memory.h"
#include "cells/byte_cells.h"

/* In cells. A longer bridge would join what is no one machine, and a wider notch belongs to the shape. */
enum { LONGEST_BRIDGE = 24, NOTCH_RADIUS = 3, MARGIN = NOTCH_RADIUS + 1 };
/* Larger selections are left as they are. */
enum { LARGEST_AREA = 1 << 22 };
enum { UNREACHED = -1 };

struct map {
    int32_t width, height;
    uint8_t *is_set, *spare;
    int32_t *origins; /* for each place, the piece's cell that reached it first */
    int32_t *leaders; /* for each such cell, another that it is connected with, or itself */
    int32_t *queue;
};

static int32_t leader_of(const struct map *map, int32_t cell) {
    while (map->leaders[cell] != cell) {
        map->leaders[cell] = map->leaders[map->leaders[cell]];
        cell = map->leaders[cell];
    }
    return cell;
}

static void bridge(const struct map *map, int32_t from, int32_t to) {
    int64_t dx = to % map->width - from % map->width;
    int64_t dy = to / map->width - from / map->width;
    int64_t length = max64(abs64(dx), abs64(dy));
    if (leader_of(map, from) == leader_of(map, to) || length > LONGEST_BRIDGE)
        return;
    map->leaders[leader_of(map, from)] = leader_of(map, to);
    for (int64_t step = 1; step < length; step++)
        map->is_set[from + floor_div(2 * dy * step + length, 2 * length) * map->width +
                    floor_div(2 * dx * step + length, 2 * length)] = 1;
}

static void lay_bridges(const struct map *map) {
    int32_t count = 0;
    for (int32_t place = 0; place < map->width * map->height; place++) {
        map->origins[place] = map->is_set[place] ? place : UNREACHED;
        map->leaders[place] = place;
        if (map->is_set[place])
            map->queue[count++] = place;
    }
    for (int32_t next = 0; next < count; next++) {
        int32_t place = map->queue[next];
        int32_t x = place % map->width;
        int32_t y = place / map->width;
        if (x == 0 || y == 0 || x == map->width - 1 || y == map->height - 1)
            continue;
        const int32_t neighbors[] = {place - 1, place + 1, place - map->width, place + map->width};
        for (size_t i = 0; i < COUNT_OF(neighbors); i++) {
            if (map->origins[neighbors[i]] != UNREACHED) {
                bridge(map, map->origins[place], map->origins[neighbors[i]]);
                continue;
            }
            map->origins[neighbors[i]] = map->origins[place];
            map->queue[count++] = neighbors[i];
        }
    }
}

/* Gives that value to each place that has it on a side, and by turns also on a corner, which makes an
 * octagon. */
static void spread(const struct map *map, uint8_t value) {
    for (int round = 0; round < NOTCH_RADIUS; round++) {
        memcpy(map->spare, map->is_set, (size_t)map->width * (size_t)map->height);
        for (int32_t y = 1; y < map->height - 1; y++) {
            for (int32_t x = 1; x < map->width - 1; x++) {
                const uint8_t *at = map->spare + (ptrdiff_t)y * map->width + x;
                bool has_side =
                    at[-1] == value || at[1] == value || at[-map->width] == value || at[map->width] == value;
                bool has_corner = at[-map->width - 1] == value || at[1 - map->width] == value ||
                                  at[map->width - 1] == value || at[map->width + 1] == value;
                if (has_side || (has_corner && round % 2 == 0))
                    map->is_set[y * map->width + x] = value;
            }
        }
    }
}

static bool join_on_map(struct task *task, const struct map *map, const struct cells *pieces,
                        struct rect bounds, struct cells *joined) {
    for (size_t i = 0; i < pieces->count; i++)
        for (struct span span = pieces->items[i]; span.mask; span.mask &= span.mask - 1)
            map->is_set[(span.y - bounds.top) * map->width + span.x + __builtin_ctzll(span.mask) -
                        bounds.left] = 1;
    lay_bridges(map);
    spread(map, 1);
    spread(map, 0);
    if (!byte_cells_list(task, (struct byte_cells){map->is_set, {map->width, map->height}}, RECT_EVERYTHING,
                         joined))
        return false;
    cells_move(joined, bounds.left, bounds.top);
    return cells_normalize(task, joined);
}

bool joining_add(struct task *task, const struct cells *pieces, struct cells *shapes) {
    struct rect bounds = rect_grow(cells_bounds(pieces), MARGIN);
    if (!pieces->count || rect_area(bounds) > LARGEST_AREA)
        return cells_unite(task, shapes, pieces);
    size_t area = (size_t)rect_area(bounds);
    uint8_t *bytes = memory_alloc(task, 2 * area + BYTE_CELLS_SLACK, 1);
    int32_t *numbers = memory_alloc(task, 3 * area, sizeof *numbers);
    struct cells joined = {0};
    bool ok = bytes && numbers;
    if (ok) {
        struct map map = {.width = (int32_t)rect_width(bounds),
                          .height = (int32_t)rect_height(bounds),
                          .is_set = bytes,
                          .spare = bytes + area,
                          .origins = numbers,
                          .leaders = numbers + area,
                          .queue = numbers + 2 * area};
        ok = join_on_map(task, &map, pieces, bounds, &joined) && cells_unite(task, shapes, &joined);
    }
    memory_free(bytes);
    memory_free(numbers);
    cells_free(&joined);
    return ok;
}
