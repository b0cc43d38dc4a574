#include "config/notes.h"

#include "config/job.h"
#include <math.h>

enum { NOTE_LIMIT = 1000, POINT_LIMIT = 100000, MOST_TINTED_CELLS = 1 << 24, LARGEST_SIZE = 400 };
/* Up to here a double tells the cells apart. */
#define FARTHEST_PLACE 1e15

enum {
    FIELD_AT = NOTE_KINDS,
    FIELD_TO,
    FIELD_FILL,
    FIELD_COLOR,
    FIELD_SIZE,
    FIELD_DURING,
    FIELD_MOVES,
    FIELDS
};

/* They begin with the marks, in the order of their kinds. */
static const char *const FIELD_NAMES[] = {"text", "arrow", "line",  "box",  "circle", "cells", "at",
                                          "to",   "fill",  "color", "size", "during", "moves", NULL};

static bool read_point(struct setting setting, struct point *point) {
    if (!cJSON_IsArray(setting.value) || cJSON_GetArraySize(setting.value) != 2)
        return setting_reject(setting, "a place like [3, 4.5]", "");
    const cJSON *x = setting.value->child;
    return value_real(setting_with(setting, x), -FARTHEST_PLACE, FARTHEST_PLACE, &point->x) &&
           value_real(setting_with(setting, x->next), -FARTHEST_PLACE, FARTHEST_PLACE, &point->y);
}

static bool read_path(struct setting setting, struct note_request *note) {
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count < 2 || count > POINT_LIMIT)
        return setting_reject(setting, "2 to 100,000 places like [[0, 0], [9, 9]]", "");
    struct point *points = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *points);
    note->points = points;
    for (const cJSON *entry = setting.value->child; points && entry; entry = entry->next)
        if (!read_point(setting_with(setting, entry), &points[note->count++]))
            return false;
    return points != NULL;
}

static bool read_text(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    struct point points[2];
    if (!fields[FIELD_AT])
        return setting_reject(setting, "a text with its place, as \"at\": [x, y]", "");
    if (!value_caption(setting_with(setting, fields[NOTE_TEXT]), NULL, &note->text) ||
        !read_point(setting_with(setting, fields[FIELD_AT]), &points[0]))
        return false;
    if (fields[FIELD_TO] && !read_point(setting_with(setting, fields[FIELD_TO]), &points[1]))
        return false;
    if (!note->text)
        note->text = "";
    note->count = fields[FIELD_TO] ? 2 : 1;
    note->points = arena_copy(setting.task, setting.layer->arena, points, note->count * sizeof *points);
    return note->points != NULL;
}

static bool read_tinted_cells(struct setting setting, struct note_request *note) {
    if (!cJSON_IsArray(setting.value) || !setting.value->child)
        return setting_reject(setting, "an array of places like [[1, 0], [2, 1]]", "");
    for (const cJSON *cell = setting.value->child; cell; cell = cell->next) {
        int64_t x;
        int64_t y;
        if (!value_point(setting_with(setting, cell), &x, &y) ||
            !cells_add_run(setting.task, &note->tint, x, y, 1, 1))
            return false;
    }
    return true;
}

/* A circle tints the cells of its rect whose centres lie in the ellipse within it. */
static int64_t row_inset(const struct note_request *note, int64_t row) {
    double width = (double)rect_width(note->rect);
    double down = (2 * (double)row + 1) / (double)rect_height(note->rect) - 1;
    return note->kind == NOTE_CIRCLE ? (int64_t)(width / 2 * (1 - sqrt(1 - down * down)) + 0.5) : 0;
}

static bool read_area(struct setting setting, const cJSON *fill, struct note_request *note) {
    bool filled = false;
    if (!cJSON_IsObject(setting.value))
        return setting_reject(setting, "cells like {\"x\": 0, \"y\": 0, \"width\": 4, \"height\": 3}", "");
    if (!value_rect(setting, &note->rect))
        return false;
    if (!rect_holds(rect_grow((struct rect){0}, (int64_t)FARTHEST_PLACE), note->rect))
        return setting_reject(setting, "cells within 10^15 of the origin", "");
    if (fill && !value_is_boolean(fill, &filled))
        return setting_reject(setting_with(setting, fill), "true or false", "");
    if (filled && rect_area(note->rect) > MOST_TINTED_CELLS)
        return setting_refuse(
            setting, "a tint is past the limit of 2^24 cells; make it smaller, or leave out \"fill\"");
    for (int64_t row = 0; filled && row < rect_height(note->rect); row++) {
        int64_t inset = min64(row_inset(note, row), (rect_width(note->rect) - 1) / 2);
        if (!cells_add_run(setting.task, &note->tint, note->rect.left + inset, note->rect.top + row,
                           rect_width(note->rect) - 2 * inset, 1))
            return false;
    }
    return true;
}

static bool read_mark(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    struct setting mark = setting_with(setting, fields[note->kind]);
    bool is_area = note->kind == NOTE_BOX || note->kind == NOTE_CIRCLE;
    if (note->kind != NOTE_TEXT && (fields[FIELD_AT] || fields[FIELD_TO]))
        return setting_refuse(mark, "only a text has \"at\" and \"to\"; leave them out");
    if (!is_area && fields[FIELD_FILL])
        return setting_refuse(mark, "only a box or a circle has \"fill\"; leave it out");
    if (is_area)
        return read_area(mark, fields[FIELD_FILL], note);
    if (note->kind == NOTE_TEXT)
        return read_text(setting, fields, note);
    return note->kind == NOTE_CELLS ? read_tinted_cells(mark, note) : read_path(mark, note);
}

static bool read_during(struct setting setting, struct note_request *note) {
    if (!cJSON_IsArray(setting.value) || cJSON_GetArraySize(setting.value) != 2)
        return setting_reject(setting, "generations as [first, last]", "");
    const cJSON *first = setting.value->child;
    return value_integer(setting_with(setting, first), 0, NUMBER_LIMIT, &note->first) &&
           value_integer(setting_with(setting, first->next), note->first, NUMBER_LIMIT, &note->last);
}

static bool read_moves(struct setting setting, struct motion *moves) {
    const int64_t most = INT32_MAX;
    if (!cJSON_IsArray(setting.value) || cJSON_GetArraySize(setting.value) != 3)
        return setting_reject(setting, "a motion as [dx, dy, period]", "");
    const cJSON *dx = setting.value->child;
    return value_integer(setting_with(setting, dx), -most, most, &moves->dx) &&
           value_integer(setting_with(setting, dx->next), -most, most, &moves->dy) &&
           value_integer(setting_with(setting, dx->next->next), 1, most, &moves->period);
}

static bool read_manner(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    if (fields[FIELD_COLOR] && !value_color(setting_with(setting, fields[FIELD_COLOR]), false, &note->color))
        return false;
    if (fields[FIELD_SIZE] &&
        !value_real(setting_with(setting, fields[FIELD_SIZE]), 0.5, LARGEST_SIZE, &note->size))
        return false;
    if (fields[FIELD_DURING] && !read_during(setting_with(setting, fields[FIELD_DURING]), note))
        return false;
    return !fields[FIELD_MOVES] || read_moves(setting_with(setting, fields[FIELD_MOVES]), &note->moves);
}

static bool read_note(struct setting setting, struct note_request *note) {
    const cJSON *fields[FIELDS];
    if (!value_fields(setting, FIELD_NAMES, fields))
        return false;
    int marks = 0;
    for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++) {
        if (!fields[kind])
            continue;
        note->kind = kind;
        marks++;
    }
    if (marks != 1)
        return setting_reject(
            setting,
            "a note with exactly one of \"text\", \"arrow\", \"line\", \"box\", \"circle\" and \"cells\"",
            "");
    note->last = NUMBER_LIMIT;
    bool ok = read_mark(setting, fields, note) && read_manner(setting, fields, note) &&
              cells_normalize(setting.task, &note->tint);
    /* The arena takes the tint over, whether or not it is whole. */
    if (note->tint.items && !arena_adopt(setting.task, setting.layer->arena, note->tint.items, memory_free))
        return false;
    return ok;
}

bool read_notes(struct setting setting, void *field) {
    struct note_requests *notes = field;
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count > NOTE_LIMIT)
        return setting_reject(setting,
                              "an array of up to 1,000 marks like {\"text\": \"eater\", \"at\": [4, 3]}", "");
    struct note_request *items =
        arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *items);
    *notes = (struct note_requests){.items = items};
    for (const cJSON *entry = setting.value->child; items && entry; entry = entry->next)
        if (!read_note(setting_with(setting, entry), &items[notes->count++]))
            return false;
    return items != NULL;
}
