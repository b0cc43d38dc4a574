#include "config/readers/parts.h"

#include "base/format.h"
#include "base/memory.h"
#include "base/problems.h"
#include "rule/rule.h"

#include <stdio.h>
#include <string.h>

enum {
    FIELD_AT = PART_ANY,
    FIELD_ROTATE,
    FIELD_FLIP,
    FIELD_ADVANCE,
    FIELD_HEADING,
    FIELD_SCALE,
    FIELD_MODE,
    FIELD_COLOR,
    FIELD_LABEL,
    FIELD_MEETS,
    FIELD_DISTANCE,
    FIELD_LEAVES,
    FIELD_FONT,
    FIELD_HEIGHT,
    FIELD_WIDTH,
    FIELD_THRESHOLD,
    FIELD_INVERT,
    FIELDS
};

const char *const PART_MEMBERS[] = {"name",   "file",  "rle",       "rows",   "cells",    "random",  "text",
                                    "image",  "at",    "rotate",    "flip",   "advance",  "heading", "scale",
                                    "mode",   "color", "label",     "meets",  "distance", "leaves",  "font",
                                    "height", "width", "threshold", "invert", NULL};

bool part_member_is_source(const char *member) {
    return slice_is_among(slice_of(member), PART_MEMBERS, PART_ANY);
}

const char *const HEADING_WORDS[] = {"north",      "north-east", "east",       "south-east", "south",
                                     "south-west", "west",       "north-west", NULL};

/* A letter of the font is then 700 cells high. */
enum { LARGEST_SCALE = 100 };
/* Going back is checked by running forward again, which is instant for so many generations of what repeats.
 */
enum { LONGEST_REWIND = 1000000 };
/* In cells. The usual distance shows a glider in flight, clear of both ends. */
enum { USUAL_DISTANCE = 12, LONGEST_DISTANCE = 10000 };

/* Whether an array is rows of numbers, and no scene. */
static bool is_table(const cJSON *array) {
    const char *text = cJSON_GetStringValue(array->child);
    return cJSON_IsArray(array->child) ||
           (text && *text && slice_only(slice_of(text), "01 ,;") && strpbrk(text, "01"));
}

static bool read_table(struct setting setting, struct part *part) {
    struct buffer text = {0};
    struct pattern pattern = {0};
    bool ok = json_print(setting.task, &text, setting.value) &&
              (pattern_from_table(setting.task, text.data, &pattern) || setting_blame(setting));
    part->cells = pattern.cells;
    part->frame = pattern.frame;
    part->states_as_board = pattern.states_as_board;
    part->keeps_places = pattern.keeps_places;
    part->may_be_pairs = pattern.may_be_pairs;
    pattern.cells = (struct cells){0};
    pattern_free(&pattern);
    buffer_free(&text);
    return ok;
}

static bool read_row_of_states(struct setting setting, int64_t y, struct part *part) {
    int64_t x = 0;
    for (const cJSON *entry = setting.value->child; entry; entry = entry->next, x++) {
        int64_t state;
        if (!value_integer(setting_with(setting, entry), 0, RULE_MOST_STATES - 1, &state) ||
            !cells_add_run(setting.task, &part->cells, x, y, 1, (int)state))
            return false;
    }
    part->frame.right = max64(part->frame.right, x);
    return true;
}

static bool read_drawn_row(struct setting setting, bool has_dots, int64_t y, struct part *part) {
    if (!cJSON_IsString(setting.value))
        return setting_reject(setting, "a row like \".O.\"", "");
    struct slice text = slice_of(setting.value->valuestring);
    if (!pattern_add_row(setting.task, text, has_dots, 0, y, &part->cells)) {
        task_prefix(setting.task, "row %d", (int)y + 1);
        return setting_blame(setting);
    }
    size_t width = slice_size(text) - (has_dots ? slice_count(text, ' ') : 0);
    part->frame.right = max64(part->frame.right, (int64_t)width);
    return true;
}

static bool read_rows(struct setting setting, struct part *part) {
    if (!cJSON_IsArray(setting.value))
        return setting_reject(setting, "an array of rows like [\".O.\", \"..O\", \"OOO\"]", "");
    bool has_dots = false;
    for (const cJSON *row = setting.value->child; row; row = row->next)
        has_dots |= cJSON_IsString(row) && strchr(row->valuestring, '.');
    for (const cJSON *row = setting.value->child; row; row = row->next) {
        int64_t y = part->frame.bottom++;
        struct setting own = setting_with(setting, row);
        if (!(cJSON_IsArray(row) ? read_row_of_states(own, y, part) : read_drawn_row(own, has_dots, y, part)))
            return false;
    }
    return true;
}

static bool read_cells(struct setting setting, struct cells *cells) {
    if (!cJSON_IsArray(setting.value))
        return setting_reject(setting, "an array of places like [[1, 0], [2, 1]]", "");
    for (const cJSON *cell = setting.value->child; cell; cell = cell->next) {
        int64_t x;
        int64_t y;
        if (!value_point(setting_with(setting, cell), &x, &y) ||
            !cells_add_run(setting.task, cells, x, y, 1, 1))
            return false;
    }
    return true;
}

static bool read_source(struct setting setting, struct part *part) {
    switch (part->source) {
    case PART_ROWS:
        return read_rows(setting, part);
    case PART_CELLS:
        return read_cells(setting, &part->cells);
    case PART_RANDOM:
        return value_size(setting, GRID_SIDE_LIMIT, "", &part->soup);
    default:
        return value_text(setting, &part->text);
    }
}

static bool read_rotation(struct setting setting, struct part *part) {
    int64_t degrees;
    if (!value_is_integer(setting.value, &degrees) || degrees % 90 != 0 || abs64(degrees) > 360)
        return setting_reject(setting, "90, 180 or 270", "");
    part->quarter_turns = (int)floor_mod(degrees / 90, 4);
    return true;
}

static bool read_flip(struct setting setting, struct part *part) {
    static const char *const AXES[] = {"x", "y", "xy", NULL};
    int index;
    if (!value_choice(setting, AXES, "", &index))
        return false;
    part->flip_x = strchr(AXES[index], 'x') != NULL;
    part->flip_y = strchr(AXES[index], 'y') != NULL;
    return true;
}

static bool read_placing(struct setting setting, const cJSON *const *fields, struct part *part) {
    if (fields[FIELD_ROTATE] && !read_rotation(setting_with(setting, fields[FIELD_ROTATE]), part))
        return false;
    if (fields[FIELD_FLIP] && !read_flip(setting_with(setting, fields[FIELD_FLIP]), part))
        return false;
    part->placed = fields[FIELD_AT] != NULL;
    if (part->placed && !value_point(setting_with(setting, fields[FIELD_AT]), &part->x, &part->y))
        return false;
    return !fields[FIELD_ADVANCE] || value_integer(setting_with(setting, fields[FIELD_ADVANCE]),
                                                   -LONGEST_REWIND, NUMBER_LIMIT, &part->advance);
}

static bool read_heading(struct setting setting, bool rotated, struct part *part) {
    if (rotated)
        return setting_refuse(setting, "\"heading\" turns the part, and so does \"rotate\"; keep one");
    part->headed = true;
    return value_choice(setting, HEADING_WORDS, "", &part->heading);
}

static bool read_scale(struct setting setting, struct part *part) {
    if (part->source != PART_TEXT && part->source != PART_IMAGE)
        return setting_refuse(
            setting, "only a \"text\" or an \"image\" can be scaled; for larger cells, use cell_size");
    return value_integer(setting, 1, LARGEST_SCALE, &part->scale);
}

static bool read_mode(struct setting setting, struct part *part) {
    static const char *const MODES[] = {"or", "xor", NULL};
    int index;
    if (!value_choice(setting, MODES, "", &index))
        return false;
    part->toggles = index == 1;
    return true;
}

static bool read_other_members(struct setting setting, const cJSON *const *fields, struct part *part) {
    if (fields[FIELD_HEADING] &&
        !read_heading(setting_with(setting, fields[FIELD_HEADING]), fields[FIELD_ROTATE] != NULL, part))
        return false;
    if (fields[FIELD_SCALE] && !read_scale(setting_with(setting, fields[FIELD_SCALE]), part))
        return false;
    if (fields[FIELD_MODE] && !read_mode(setting_with(setting, fields[FIELD_MODE]), part))
        return false;
    if (fields[FIELD_LABEL] && !value_caption(setting_with(setting, fields[FIELD_LABEL]), NULL, &part->label))
        return false;
    return !fields[FIELD_COLOR] ||
           value_color(setting_with(setting, fields[FIELD_COLOR]), false, &part->color);
}

static bool read_text_members(struct setting setting, const cJSON *const *fields, struct part *part) {
    /* In cells. No letter can be read in fewer. */
    enum { LEAST_HEIGHT = 3, MOST_HEIGHT = 1000 };
    if (part->source != PART_TEXT && (fields[FIELD_FONT] || fields[FIELD_HEIGHT]))
        return setting_refuse(setting, "only a \"text\" has a \"font\" and a \"height\"; leave them out");
    part->font = setting_with(setting, fields[FIELD_FONT]);
    const char *name;
    if (fields[FIELD_FONT] && !value_text(part->font, &name))
        return false;
    return !fields[FIELD_HEIGHT] || value_integer(setting_with(setting, fields[FIELD_HEIGHT]), LEAST_HEIGHT,
                                                  MOST_HEIGHT, &part->height);
}

static bool read_image_members(struct setting setting, const cJSON *const *fields, struct part *part) {
    if (part->source != PART_IMAGE &&
        (fields[FIELD_WIDTH] || fields[FIELD_THRESHOLD] || fields[FIELD_INVERT]))
        return setting_refuse(
            setting, "only an \"image\" has \"width\", \"threshold\" and \"invert\"; leave them out");
    part->image = USUAL_IMAGE_READING;
    if (fields[FIELD_WIDTH] &&
        !value_integer(setting_with(setting, fields[FIELD_WIDTH]), 1, CANVAS_LIMIT, &part->image.width))
        return false;
    if (fields[FIELD_THRESHOLD] &&
        !value_real(setting_with(setting, fields[FIELD_THRESHOLD]), 0, 1, &part->image.threshold))
        return false;
    return !fields[FIELD_INVERT] || value_is_boolean(fields[FIELD_INVERT], &part->image.inverts) ||
           setting_reject(setting_with(setting, fields[FIELD_INVERT]), "true or false", "");
}

/* The last of the list's parts is the one that is being read. */
static bool read_other_part(struct setting setting, const struct part_list *list, size_t *index) {
    size_t earlier = list->count - 1;
    const char *label = cJSON_GetStringValue(setting.value);
    for (*index = 0; label && *index < earlier; (*index)++)
        if (list->items[*index].label && strcmp(list->items[*index].label, label) == 0)
            return true;
    if (!earlier)
        return setting_refuse(setting,
                              "the first part has nothing to meet; put the ship or the gun before it");
    int64_t number;
    if (!value_is_integer(setting.value, &number) || number < 0 || number >= (int64_t)earlier) {
        char expected[96];
        snprintf(expected, sizeof expected, "an earlier part's label, or its index from 0 to %zu",
                 earlier - 1);
        return setting_reject(setting, expected, "");
    }
    *index = (size_t)number;
    return true;
}

static bool read_meeting(struct setting setting, const cJSON *const *fields, const struct part_list *list,
                         struct part *part) {
    if (!fields[FIELD_MEETS])
        return (!fields[FIELD_DISTANCE] && !fields[FIELD_LEAVES]) ||
               setting_refuse(setting, "only a part that \"meets\" another has \"distance\" and \"leaves\"; "
                                       "add that, as in \"meets\": 0");
    struct meeting_request meeting = {.setting = setting_with(setting, fields[FIELD_MEETS]),
                                      .distance = USUAL_DISTANCE,
                                      .leaves = setting_with(setting, fields[FIELD_LEAVES]),
                                      .is_turned = fields[FIELD_ROTATE] || fields[FIELD_FLIP]};
    if (part->placed || fields[FIELD_ADVANCE] || part->toggles)
        return setting_refuse(
            meeting.setting,
            "\"meets\" chooses the part's place and phase; leave out \"at\", \"advance\" and \"mode\"");
    if (!read_other_part(meeting.setting, list, &meeting.other))
        return false;
    if (fields[FIELD_DISTANCE] &&
        !value_integer(setting_with(setting, fields[FIELD_DISTANCE]), 1, LONGEST_DISTANCE, &meeting.distance))
        return false;
    const char *name;
    if (fields[FIELD_LEAVES] && !value_text(meeting.leaves, &name))
        return false;
    part->meeting = arena_copy(setting.task, setting.layer->arena, &meeting, sizeof meeting);
    return part->meeting != NULL;
}

static bool read_part(struct setting setting, struct part_list *list) {
    if (!ARRAY_PUSH(setting.task, list, (struct part){.setting = setting, .source = PART_ANY}))
        return false;
    struct part *part = &list->items[list->count - 1];
    if (cJSON_IsString(setting.value))
        return value_text(setting, &part->text);
    if (!cJSON_IsObject(setting.value))
        return setting_reject(setting,
                              "a name, a path, or an object like {\"name\": \"glider\", \"at\": [0, 0]}", "");
    const cJSON *fields[FIELDS];
    int sources = 0;
    if (!value_fields(setting, PART_MEMBERS, fields))
        return false;
    for (int source = 0; source < PART_ANY; source++) {
        if (!fields[source])
            continue;
        part->source = (enum part_source)source;
        sources++;
    }
    if (sources != 1)
        return setting_reject(setting,
                              "an object with exactly one of \"name\", \"file\", \"rle\", \"rows\", "
                              "\"cells\", \"random\", \"text\" and \"image\"",
                              "");
    part->setting.value = fields[part->source];
    if (!read_source(part->setting, part) || !read_text_members(setting, fields, part) ||
        !read_image_members(setting, fields, part))
        return false;
    return read_placing(setting, fields, part) && read_other_members(setting, fields, part) &&
           read_meeting(setting, fields, list, part);
}

/* Whether an array is the rows of a drawing, such as [".O.", "..O"], and no list of names. */
static bool is_drawing(const cJSON *array) {
    for (const cJSON *row = array->child; row; row = row->next)
        if (!cJSON_IsString(row) || !slice_only(slice_of(row->valuestring), DRAWING_SIGNS))
            return false;
    return array->child != NULL;
}

bool parts_is_board(const cJSON *array) {
    return is_table(array) || is_drawing(array);
}

/* An array that is one board. */
static bool read_board(struct setting setting, struct part_list *list) {
    if (!ARRAY_PUSH(setting.task, list, (struct part){.setting = setting, .source = PART_ROWS}))
        return false;
    struct part *part = &list->items[0];
    return is_table(setting.value) ? read_table(setting, part) : read_rows(setting, part);
}

static void release(void *block) {
    struct part_list *list = block;
    for (size_t i = 0; i < list->count; i++)
        cells_free(&list->items[i].cells);
    memory_free(list->items);
    memory_free(list);
}

static struct part_list *create_list(struct setting setting) {
    return arena_adopt(setting.task, setting.layer->arena,
                       memory_alloc(setting.task, 1, sizeof(struct part_list)), release);
}

static bool has_frames(const cJSON *value) {
    return cJSON_IsArray(value) && cJSON_IsArray(value->child) && cJSON_IsArray(value->child->child);
}

const struct part_list *parts_read_recording(struct setting setting) {
    const char *path;
    if (!cJSON_IsArray(setting.value) || !setting.value->child) {
        if (!value_text(setting, &path))
            return NULL;
    } else if (!has_frames(setting.value)) {
        for (const cJSON *entry = setting.value->child; entry; entry = entry->next)
            if (!value_text(setting_with(setting, entry), &path))
                return NULL;
    }
    struct part_list *list = create_list(setting);
    bool ok =
        list && ARRAY_PUSH(setting.task, list, (struct part){.setting = setting, .source = PART_RECORDING});
    return ok ? list : NULL;
}

const struct part_list *parts_read(struct setting setting) {
    if (has_frames(setting.value))
        return parts_read_recording(setting);
    struct part_list *list = create_list(setting);
    if (!list)
        return NULL;
    if (!cJSON_IsArray(setting.value))
        return read_part(setting, list) ? list : NULL;
    if (parts_is_board(setting.value))
        return read_board(setting, list) ? list : NULL;
    struct problems problems = {.task = setting.task};
    for (const cJSON *entry = setting.value->child; entry; entry = entry->next)
        if (!read_part(setting_with(setting, entry), list) && !problems_keep(&problems))
            break;
    return problems_report(&problems) ? list : NULL;
}
