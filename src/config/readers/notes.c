#include "config/readers/notes.h"

#include "base/color.h"
#include "config/job.h"
#include "config/json.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    FIELD_GENERATION,
    FIELD_LABEL,
    FIELD_DASHED,
    FIELDS
};

/* They begin with the marks, in the order of their kinds. */
static const char *const FIELD_NAMES[] = {"text",       "arrow", "line",   "box",   "circle", "cells",
                                          "highlight",  "paint", "ghost",  "inset", "badge",  "at",
                                          "to",         "fill",  "color",  "size",  "during", "moves",
                                          "generation", "label", "dashed", NULL};

static bool read_path(struct setting setting, struct note_request *note) {
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count < 2 || count > POINT_LIMIT)
        return setting_reject(setting, "2 to 100,000 places like [[0, 0], [9, 9]]", "");
    struct point *points = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *points);
    note->points = points;
    for (const cJSON *entry = setting.value->child; points && entry; entry = entry->next)
        if (!value_place(setting_with(setting, entry), FARTHEST_PLACE, &points[note->count++]))
            return false;
    return points != NULL;
}

/* Two numbers are a place, and not two ids. */
static bool is_place(const cJSON *value) {
    return cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 &&
           (cJSON_IsNumber(value->child) || value_is_integer(value->child, &(int64_t){0}));
}

/* Adds a place to `points`, or else gives the note its selection. */
static bool read_place_or_selection(struct setting setting, struct point *points, struct note_request *note) {
    if (is_place(setting.value))
        return value_place(setting, FARTHEST_PLACE, &points[note->count++]);
    return selection_read(setting, &note->of);
}

static bool keep_points(struct setting setting, const struct point *points, struct note_request *note) {
    if (note->count)
        note->points = arena_copy(setting.task, setting.layer->arena, points, note->count * sizeof *points);
    return task_ok(setting.task);
}

static bool read_anchor(struct setting setting, const cJSON *const *fields, struct anchor *anchor) {
    /* In reading order. */
    static const char *const ANCHORS[] = {"top-left", "top",         "top-right", "left",         "center",
                                          "right",    "bottom-left", "bottom",    "bottom-right", NULL};
    int place;
    if (!value_choice(setting, ANCHORS, "a cell as [x, y]", &place))
        return false;
    *anchor = (struct anchor){.is_given = true, .x = place % 3 - 1, .y = place / 3 - 1};
    return (!fields[FIELD_TO] && !fields[FIELD_MOVES]) ||
           setting_refuse(
               setting,
               "a text that keeps its place on the screen has no \"to\" and no \"moves\"; leave them out");
}

static bool read_text(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    struct point points[2];
    if (!fields[FIELD_AT] && (!fields[FIELD_TO] || is_place(fields[FIELD_TO])))
        return setting_reject(
            setting, "a text with its place, as \"at\": [x, y], or with its object, as \"to\": \"eater\"",
            "");
    if (!value_caption(setting_with(setting, fields[NOTE_TEXT]), NULL, &note->text))
        return false;
    if (!note->text)
        note->text = "";
    /* A place may also be written as "4,3". */
    const char *word = cJSON_GetStringValue(fields[FIELD_AT]);
    if (word && is_letter(*word))
        return read_anchor(setting_with(setting, fields[FIELD_AT]), fields, &note->anchor);
    if (fields[FIELD_AT] &&
        !value_place(setting_with(setting, fields[FIELD_AT]), FARTHEST_PLACE, &points[note->count++]))
        return false;
    if (fields[FIELD_TO] && !read_place_or_selection(setting_with(setting, fields[FIELD_TO]), points, note))
        return false;
    return keep_points(setting, points, note);
}

static bool read_badge(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    /* In bytes, which is a few letters of any script. */
    enum { LONGEST_BADGE = 12 };
    struct setting badge = setting_with(setting, fields[NOTE_BADGE]);
    struct point place;
    if (!fields[FIELD_AT])
        return setting_reject(setting, "a badge with its place, as \"at\": [x, y]", "");
    struct buffer number = {0};
    if (cJSON_IsNumber(badge.value) && json_print(setting.task, &number, badge.value))
        note->text = arena_adopt(setting.task, setting.layer->arena, number.data, memory_free);
    else if (!value_caption(badge, NULL, &note->text))
        return false;
    if (!note->text || strlen(note->text) > LONGEST_BADGE || strchr(note->text, '\n'))
        return setting_reject(badge, "a letter or a number; longer words go in a \"text\"", "");
    return read_place_or_selection(setting_with(setting, fields[FIELD_AT]), &place, note) &&
           keep_points(setting, &place, note);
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
    if (fill && !value_is_boolean(fill, &note->is_filled))
        return setting_reject(setting_with(setting, fill), "true or false", "");
    if (!selection_is_rect(setting.value))
        return selection_read(setting, &note->of);
    if (!value_rect(setting, &note->rect))
        return false;
    if (!rect_holds(rect_grow((struct rect){0}, (int64_t)FARTHEST_PLACE), note->rect))
        return setting_reject(setting, "cells within 10^15 of the origin", "");
    if (note->is_filled && rect_area(note->rect) > MOST_TINTED_CELLS)
        return setting_refuse(
            setting, "a tint is past the limit of 2^24 cells; make it smaller, or leave out \"fill\"");
    for (int64_t row = 0; note->is_filled && row < rect_height(note->rect); row++) {
        int64_t inset = min64(row_inset(note, row), (rect_width(note->rect) - 1) / 2);
        if (!cells_add_run(setting.task, &note->tint, note->rect.left + inset, note->rect.top + row,
                           rect_width(note->rect) - 2 * inset, 1))
            return false;
    }
    return true;
}

/* Some members are only for some kinds of note. */
static bool check_members(struct setting mark, const cJSON *const *fields, enum note_kind kind) {
    bool is_area = kind == NOTE_BOX || kind == NOTE_CIRCLE;
    const struct {
        int field;
        bool suits;
        const char *owners;
    } members[] = {
        {FIELD_AT, kind == NOTE_TEXT || kind == NOTE_BADGE, "a text or a badge"},
        {FIELD_TO, kind == NOTE_TEXT, "a text"},
        {FIELD_FILL, is_area, "a box or a circle"},
        {FIELD_GENERATION, kind == NOTE_GHOST, "a ghost"},
        {FIELD_DASHED, kind <= NOTE_CIRCLE || kind == NOTE_INSET, "a line or an outline"},
        {FIELD_DURING, kind != NOTE_INSET, "a mark on the board"},
        {FIELD_MOVES, kind != NOTE_INSET && kind != NOTE_PAINT, "a mark that does not follow its cells"}};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (fields[members[i].field] && !members[i].suits)
            return setting_refuse(mark, "only %s has \"%s\"; leave it out", members[i].owners,
                                  FIELD_NAMES[members[i].field]);
    if (kind == NOTE_GHOST && !fields[FIELD_GENERATION])
        return setting_refuse(mark, "a ghost shows another generation; add one, as in \"generation\": 30");
    return true;
}

static bool read_mark(struct setting setting, const cJSON *const *fields, struct note_request *note) {
    struct setting mark = setting_with(setting, fields[note->kind]);
    if (!check_members(mark, fields, note->kind))
        return false;
    switch (note->kind) {
    case NOTE_TEXT:
        return read_text(setting, fields, note);
    case NOTE_BADGE:
        return read_badge(setting, fields, note);
    case NOTE_ARROW:
    case NOTE_LINE:
        return read_path(mark, note);
    case NOTE_BOX:
    case NOTE_CIRCLE:
        return read_area(mark, fields[FIELD_FILL], note);
    case NOTE_CELLS:
        return read_tinted_cells(mark, note);
    default:
        return selection_read(mark, &note->of);
    }
}

/* "#rrggbbaa" also gives the colour's strength. */
static bool read_color(struct setting setting, struct note_request *note) {
    enum { DIGITS = 8 };
    const char *text = cJSON_GetStringValue(setting.value);
    note->has_strength = text && *text == '#' && strlen(text + 1) == DIGITS &&
                         slice_only(slice_of(text + 1), "0123456789abcdefABCDEF");
    if (!note->has_strength)
        return value_color(setting, false, &note->color);
    uint32_t digits = (uint32_t)strtoul(text + 1, NULL, 16);
    note->color = COLOR_OPAQUE | digits >> 8;
    note->strength = (uint8_t)digits;
    return true;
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
    if (fields[FIELD_COLOR] && !read_color(setting_with(setting, fields[FIELD_COLOR]), note))
        return false;
    if (fields[FIELD_LABEL] && !value_caption(setting_with(setting, fields[FIELD_LABEL]), NULL, &note->label))
        return false;
    if (fields[FIELD_DASHED] && !value_is_boolean(fields[FIELD_DASHED], &note->is_dashed))
        return setting_reject(setting_with(setting, fields[FIELD_DASHED]), "true or false", "");
    if (fields[FIELD_GENERATION] &&
        !value_integer(setting_with(setting, fields[FIELD_GENERATION]), 0, NUMBER_LIMIT, &note->generation))
        return false;
    if (fields[FIELD_SIZE] &&
        !value_real(setting_with(setting, fields[FIELD_SIZE]), 0.5, LARGEST_SIZE, &note->size))
        return false;
    if (fields[FIELD_DURING] && !value_during(setting_with(setting, fields[FIELD_DURING]), &note->during))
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
            "a note with exactly one of \"text\", \"arrow\", \"line\", \"box\", \"circle\", \"cells\", "
            "\"highlight\", \"paint\", \"ghost\", \"inset\" and \"badge\"",
            "");
    note->during = ALWAYS;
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
