#include "config/readers/selection.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum {
    SELECTOR_LIMIT = 1000,
    CORNER_LIMIT = 256,
    MOST_REGION_CELLS = 1 << 24,
    LONGEST_REGION_SIDE = 1 << 16
};
/* Up to here a double tells a small part of a cell. */
#define FARTHEST_CORNER 1e12
/* A cell whose centre is so near a polygon's edge counts as inside. */
#define EDGE_WIDTH 0.01

struct selectors {
    struct selector *items;
    size_t count, capacity;
};

static bool check_region(struct setting setting, struct rect bounds) {
    if (rect_area(bounds) <= MOST_REGION_CELLS &&
        max64(rect_width(bounds), rect_height(bounds)) <= LONGEST_REGION_SIDE)
        return true;
    return setting_refuse(setting,
                          "a region is past the limit of 2^24 cells, or of 65,536 a side; make it smaller");
}

static bool read_rect(struct setting setting, struct cells *region) {
    struct rect rect;
    if (!value_rect(setting, &rect) || !check_region(setting, rect))
        return false;
    for (int64_t y = rect.top; y < rect.bottom; y++)
        if (!cells_add_run(setting.task, region, rect.left, y, rect_width(rect), 1))
            return setting_blame(setting);
    return true;
}

static int compare_reals(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Adds to a row the cells between the places where a level line goes into the polygon and out of it. */
static void add_crossed_cells(struct task *task, const struct point *corners, size_t count, int64_t row,
                              double level, struct cells *region) {
    double crossings[CORNER_LIMIT];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        struct point from = corners[i];
        struct point to = corners[(i + 1) % count];
        if ((from.y <= level) == (to.y <= level))
            continue;
        double share = fmin(fmax(((double)row - from.y) / (to.y - from.y), 0), 1);
        crossings[found++] = from.x + (to.x - from.x) * share;
    }
    memory_sort(crossings, found, sizeof *crossings, compare_reals);
    for (size_t i = 0; i + 1 < found; i += 2) {
        int64_t left = (int64_t)ceil(crossings[i] - EDGE_WIDTH);
        int64_t right = (int64_t)floor(crossings[i + 1] + EDGE_WIDTH) + 1;
        cells_add_run(task, region, left, row, max64(right - left, 0), 1);
    }
}

static bool read_polygon(struct setting setting, struct cells *region) {
    int given = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || given < 3 || given > CORNER_LIMIT)
        return setting_reject(setting, "3 to 256 corners like [[0, 0], [9, 0], [0, 9]]", "");
    struct point corners[CORNER_LIMIT];
    size_t count = 0;
    struct rect bounds = {0};
    for (const cJSON *entry = setting.value->child; entry; entry = entry->next) {
        struct point *corner = &corners[count++];
        if (!value_place(setting_with(setting, entry), FARTHEST_CORNER, corner))
            return false;
        bounds = rect_union(bounds, rect_move((struct rect){0, 0, 1, 1}, (int64_t)floor(corner->x),
                                              (int64_t)floor(corner->y)));
    }
    if (!check_region(setting, bounds))
        return false;
    /* A line just above a row's centres and one just below take in the level edges too. */
    for (int64_t row = bounds.top; row < bounds.bottom && task_continue(setting.task); row++) {
        add_crossed_cells(setting.task, corners, count, row, (double)row - EDGE_WIDTH, region);
        add_crossed_cells(setting.task, corners, count, row, (double)row + EDGE_WIDTH, region);
    }
    return task_ok(setting.task) &&
           (region->count || setting_reject(setting, "a polygon around at least one cell", ""));
}

static bool read_region(struct setting setting, bool is_polygon, struct selector *selector) {
    struct cells region = {0};
    selector->kind = SELECT_REGION;
    bool ok = (is_polygon ? read_polygon(setting, &region) : read_rect(setting, &region)) &&
              cells_normalize(setting.task, &region);
    if (ok)
        selector->region = cells_keep(setting.task, setting.layer->arena, &region);
    cells_free(&region);
    return task_ok(setting.task);
}

static bool read_word(struct setting setting, struct selector *selector) {
    const char *text;
    if (!value_text(setting, &text))
        return false;
    selector->kind = SELECT_PATTERN;
    for (enum object_role role = ROLE_INPUT; role < OBJECT_ROLES; role++) {
        if (text_same_name(text, role_name(role))) {
            selector->kind = SELECT_ROLE;
            selector->role = role;
        }
    }
    return true;
}

enum { FIELD_AT, FIELD_POLYGON, FIELD_LANE, FIELDS };
static const char *const FIELD_NAMES[] = {"at", "polygon", "lane", NULL};

bool selection_is_rect(const cJSON *value) {
    if (!cJSON_IsObject(value))
        return false;
    for (const cJSON *member = value->child; member; member = member->next)
        for (size_t i = 0; i < FIELDS; i++)
            if (text_same_name(member->string, FIELD_NAMES[i]))
                return false;
    return true;
}

/* For all but an array and a lane. `fields` are those of an object that is no rect. */
static bool read_selector(struct setting setting, const cJSON *const *fields, struct selector *selector) {
    if (fields[FIELD_POLYGON])
        return read_region(setting_with(setting, fields[FIELD_POLYGON]), true, selector);
    if (fields[FIELD_AT]) {
        selector->kind = SELECT_AT;
        return value_point(setting_with(setting, fields[FIELD_AT]), &selector->x, &selector->y);
    }
    if (cJSON_IsObject(setting.value))
        return read_region(setting, false, selector);
    if (cJSON_IsNumber(setting.value) || value_is_integer(setting.value, &selector->id)) {
        selector->kind = SELECT_ID;
        return value_integer(setting, 1, NUMBER_LIMIT, &selector->id);
    }
    if (cJSON_IsString(setting.value))
        return read_word(setting, selector);
    return setting_reject(
        setting, "a pattern's name, a role, an id, {\"at\"}, {\"polygon\"}, {\"lane\"} or a rect", "");
}

/* Arrays and lanes within each other are unfolded in place, so that the list ends with plain selectors. */
static bool unfold(struct task *task, struct selectors *selectors, size_t *next) {
    struct selector *selector = &selectors->items[*next];
    struct setting setting = selector->setting;
    const cJSON *fields[FIELDS] = {NULL};
    if (cJSON_IsArray(setting.value)) {
        size_t count = (size_t)cJSON_GetArraySize(setting.value);
        if (!count || selectors->count + count - 1 > SELECTOR_LIMIT)
            return setting_reject(setting, "an array of 1 to 1,000 selections", "");
        struct selector entry = *selector;
        selector->setting.value = setting.value->child;
        for (entry.setting.value = setting.value->child->next; entry.setting.value;
             entry.setting.value = entry.setting.value->next)
            if (!ARRAY_PUSH(task, selectors, entry))
                return false;
        return true;
    }
    if (cJSON_IsObject(setting.value) && !selection_is_rect(setting.value) &&
        !value_fields(setting, FIELD_NAMES, fields))
        return false;
    if (!!fields[FIELD_AT] + !!fields[FIELD_POLYGON] + !!fields[FIELD_LANE] > 1)
        return setting_reject(setting, "just one of \"at\", \"polygon\" and \"lane\"; several go in an array",
                              "");
    if (fields[FIELD_LANE]) {
        selector->is_lane = true;
        selector->setting.value = fields[FIELD_LANE];
        return true;
    }
    (*next)++;
    return read_selector(setting, fields, selector);
}

bool selection_read(struct setting setting, struct selection *selection) {
    struct selectors selectors = {0};
    bool ok = ARRAY_PUSH(setting.task, &selectors, (struct selector){.setting = setting});
    for (size_t next = 0; ok && next < selectors.count;)
        ok = unfold(setting.task, &selectors, &next);
    if (ok)
        selection->items = arena_copy(setting.task, setting.layer->arena, selectors.items,
                                      selectors.count * sizeof *selectors.items);
    selection->count = selection->items ? selectors.count : 0;
    memory_free(selectors.items);
    return task_ok(setting.task);
}
