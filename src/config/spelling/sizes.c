/* Makes `grid` and `size` of widths and heights. A side counts cells or pixels where its word says so, as
 * `rows` and `window_width` do. A bare one counts cells, unless the grid has another size already. */
#include "config/spelling/translator.h"

#include "config/units.h"

#include <inttypes.h>

/* In pixels. No screen is wider. */
enum { WIDEST_SCREEN = 4096 };

struct sides {
    struct entry width, height;
};

static struct sides take_sides(struct draft *draft, enum key key, const char *width, const char *height) {
    struct sides sides = {.width = draft_take(draft, key, width)};
    sides.height = draft_take(draft, key, height);
    return sides;
}

static bool has_any(const struct sides *sides) {
    return sides->width.value || sides->height.value;
}

static const struct entry *first_of(const struct sides *sides) {
    return sides->width.value ? &sides->width : &sides->height;
}

/* 0 if it is not given. */
static int64_t given_side(const struct entry *side) {
    int64_t count;
    return value_is_integer(side->value, &count) ? count : 0;
}

static bool is_sound(struct size size) {
    return min64(size.width, size.height) >= 1 && max64(size.width, size.height) <= GRID_SIDE_LIMIT;
}

static bool find_size(const struct draft *draft, enum key key, struct size *size) {
    const struct entry *entry = draft_find(draft, key, NULL);
    return entry && size_of(entry->value, size) && is_sound(*size);
}

/* With one side alone, the shape is the grid's, or else a square. */
static struct size whole_size(const struct draft *draft, const struct sides *sides, enum key key) {
    struct size size = {given_side(&sides->width), given_side(&sides->height)};
    struct size shape;
    if (key != KEY_SIZE || !find_size(draft, KEY_GRID, &shape) ||
        max64(size.width, size.height) > CANVAS_LIMIT || min64(size.width, size.height) < 0)
        shape = (struct size){1, 1};
    if (!sides->height.value)
        size.height = size.width * shape.height / shape.width;
    if (!sides->width.value)
        size.width = size.height * shape.width / shape.height;
    return size;
}

static const cJSON *size_node(struct translator *translator, const cJSON *place, struct size size) {
    return node_text(translator, place, "%" PRId64 "x%" PRId64, size.width, size.height);
}

static void put_sides(struct draft *draft, enum key key, const struct sides *sides) {
    if (!has_any(sides))
        return;
    if (sides->width.value)
        note_add(draft->translator, sides->width.member->string, OPTIONS[key].key);
    if (sides->height.value)
        note_add(draft->translator, sides->height.member->string, OPTIONS[key].key);
    const struct entry *first = first_of(sides);
    draft_put_whole(draft, key, *first,
                    size_node(draft->translator, first->value, whole_size(draft, sides, key)));
}

/* `columns` counts panels, but beside a lone height it is the width. */
static void take_columns(struct draft *draft, struct sides *sides) {
    const struct entry *columns = draft_find(draft, KEY_COLUMNS, NULL);
    int64_t count;
    if (!sides->height.value || sides->width.value || !columns || !value_is_integer(columns->value, &count))
        return;
    if (!draft_find(draft, KEY_PANELS, NULL) && !draft_find(draft, KEY_STRIP, NULL)) {
        sides->width = draft_take(draft, KEY_COLUMNS, NULL);
        return;
    }
    mistake_add(
        draft, sides->height.member,
        "%s could count panels or cells; leave it out, since \"columns\" arranges the panels, and give "
        "cells as \"grid\"",
        spelled_key(draft->translator, sides->height.member->string));
    sides->height.value = NULL;
}

/* As in {"width": 30, "rows": 20}. */
static void complete_sides(struct sides *sides, struct sides *bare) {
    if (sides->height.value && !sides->width.value && !bare->height.value) {
        sides->width = bare->width;
        bare->width.value = NULL;
    }
    if (sides->width.value && !sides->height.value && !bare->width.value) {
        sides->height = bare->height;
        bare->height.value = NULL;
    }
}

static int64_t given_cell_size(const struct draft *draft) {
    const struct entry *entry = draft_find(draft, KEY_CELL_SIZE, NULL);
    int64_t pixels;
    if (!entry || !value_is_integer(entry->value, &pixels))
        return 0;
    return pixels > 0 && pixels <= CANVAS_LIMIT ? pixels : 0;
}

/* Programs that open a window give its pixels and a cell's, which as cells would make a giant picture. */
static bool refuse_as_window(struct draft *draft, const struct sides *bare) {
    struct translator *translator = draft->translator;
    struct size size = whole_size(draft, bare, KEY_GRID);
    int64_t cell_size = given_cell_size(draft);
    if (!is_sound(size) || cell_size < 2 || min64(size.width, size.height) < cell_size ||
        max64(size.width, size.height) * cell_size <= WIDEST_SCREEN)
        return false;
    const cJSON *place = first_of(bare)->member;
    struct size cells = {size.width / cell_size, size.height / cell_size};
    mistake_add(
        draft, place,
        "the width and the height could count pixels or cells; in their place write %s for a picture of "
        "so many pixels, or %s",
        spelled_setting(translator, "grid", size_node(translator, place, cells)),
        spelled_setting(translator, "grid", size_node(translator, place, size)));
    return true;
}

static void put_bare_sides(struct draft *draft, const struct sides *bare) {
    if (!has_any(bare))
        return;
    struct size size = whole_size(draft, bare, KEY_GRID);
    struct size grid;
    bool repeats_grid =
        find_size(draft, KEY_GRID, &grid) && grid.width == size.width && grid.height == size.height;
    bool is_beside_grid =
        draft_find(draft, KEY_GRID, NULL) ||
        (draft->translator->wishes.is_beside_grid && max64(size.width, size.height) > LARGEST_DOUBTFUL_SIZE);
    if (is_beside_grid && !repeats_grid)
        put_sides(draft, KEY_SIZE, bare);
    else if (repeats_grid || !refuse_as_window(draft, bare))
        put_sides(draft, KEY_GRID, bare);
}

static bool is_soup(const struct draft *draft) {
    const struct entry *pattern = draft_find(draft, KEY_PATTERN, NULL);
    if (!pattern)
        return !draft_find(draft, KEY_RECORDING, NULL) && draft->translator->layer->file;
    return cJSON_IsString(pattern->value) && text_same_name(pattern->value->valuestring, "random");
}

/* In such a program, a soup fills the window. */
static void fill_window(struct draft *draft, const struct sides *window) {
    struct size size;
    int64_t cell_size = given_cell_size(draft);
    if (!has_any(window) || !cell_size || !is_soup(draft) || draft_find(draft, KEY_GRID, NULL) ||
        !find_size(draft, KEY_SIZE, &size) || min64(size.width, size.height) < cell_size)
        return;
    struct size cells = {size.width / cell_size, size.height / cell_size};
    const struct entry *first = first_of(window);
    draft_put_whole(draft, KEY_GRID, *first, size_node(draft->translator, first->value, cells));
}

/* A board that was given as the grid has edges only if something is said of them. */
static void bound_board(struct draft *draft) {
    const struct entry *pattern = draft_find(draft, KEY_PATTERN, NULL);
    if (!pattern || pattern->is_as_typed || !draft_find(draft, KEY_TOPOLOGY, NULL) ||
        draft_find(draft, KEY_GRID, NULL) || !cJSON_IsArray(pattern->value) ||
        !cJSON_IsArray(pattern->value->child) || value_is_pair(pattern->value->child))
        return;
    struct size size = {cJSON_GetArraySize(pattern->value->child), cJSON_GetArraySize(pattern->value)};
    draft_put_whole(draft, KEY_GRID, *pattern, size_node(draft->translator, pattern->value, size));
}

void finish_sizes(struct draft *draft) {
    struct sides cells = take_sides(draft, KEY_GRID, "width", "height");
    struct sides bare = take_sides(draft, KEY_GRID, "bare width", "bare height");
    struct sides pixels = take_sides(draft, KEY_SIZE, "width", "height");
    take_columns(draft, &cells);
    take_columns(draft, &bare);
    complete_sides(&cells, &bare);
    put_sides(draft, KEY_GRID, &cells);
    put_bare_sides(draft, &bare);
    put_sides(draft, KEY_SIZE, &pixels);
    fill_window(draft, &pixels);
    bound_board(draft);
}
