#include "config/readers/special.h"

#include "config/job.h"
#include "text/label.h"

#include <string.h>

enum { MOST_CAPTIONS = 1000, LONGEST_HOLD = 600 };

const char *const LENGTH_WORDS[] = {"auto", "loop", "stable", NULL};
const char *const FRAMING_WORDS[] = {"auto", "all", "follow", "tour", NULL};

bool read_pattern(struct setting setting, void *field) {
    const struct part_list **scene = field;
    *scene = parts_read(setting);
    return *scene != NULL;
}

bool read_recording(struct setting setting, void *field) {
    const struct part_list **parts = field;
    *parts = parts_read_recording(setting);
    return *parts != NULL;
}

bool read_rule(struct setting setting, void *field) {
    const char **text = field;
    return value_text(setting, text);
}

bool read_grid(struct setting setting, void *field) {
    if (cJSON_IsString(setting.value) && text_same_name(setting.value->valuestring, "infinite"))
        return true;
    return value_size(setting, GRID_SIDE_LIMIT, "\"infinite\", or ", field);
}

bool read_generations(struct setting setting, void *field) {
    struct length *length = field;
    if (value_is_integer(setting.value, &length->count)) {
        length->kind = LENGTH_COUNT;
        return value_integer(setting, 1, NUMBER_LIMIT, &length->count);
    }
    int kind;
    if (!value_choice(setting, LENGTH_WORDS, "a whole number", &kind))
        return false;
    *length = (struct length){.kind = (enum length_kind)kind};
    return true;
}

bool read_view(struct setting setting, void *field) {
    struct view *view = field;
    const cJSON *of = cJSON_IsObject(setting.value) ? cJSON_GetObjectItem(setting.value, "of") : NULL;
    if (of) {
        view->framing = FRAMING_OF;
        return value_fields(setting, (const char *const[]){"of", NULL}, &of) &&
               selection_read(setting_with(setting, of), &view->of);
    }
    if (cJSON_IsObject(setting.value)) {
        view->framing = FRAMING_RECT;
        return value_rect(setting, &view->rect);
    }
    int framing;
    if (!value_choice(setting, FRAMING_WORDS, "JSON like {\"x\": 0, \"y\": 0, \"width\": 40, \"height\": 30}",
                      &framing))
        return false;
    view->framing = (enum framing)framing;
    return true;
}

/* What a keyframe leaves out stays as in the one before. */
static bool read_keyframe(struct setting setting, const struct keyframe *before, struct keyframe *keyframe) {
    enum { FRAME, GENERATION, VIEW, FIELDS };
    const cJSON *fields[FIELDS];
    if (!value_fields(setting, (const char *const[]){"frame", "generation", "view", NULL}, fields))
        return false;
    if (before && !fields[FRAME])
        return setting_reject(setting, "a keyframe with its \"frame\"", "");
    *keyframe = (struct keyframe){.view = {.framing = FRAMING_DEFAULT}};
    if (before) {
        keyframe->frame = before->frame + 1;
        keyframe->generation = before->generation;
    }
    if (fields[FRAME] && !value_integer(setting_with(setting, fields[FRAME]), keyframe->frame,
                                        FRAME_LIMIT - 1, &keyframe->frame))
        return false;
    if (fields[GENERATION] && !value_integer(setting_with(setting, fields[GENERATION]), keyframe->generation,
                                             NUMBER_LIMIT, &keyframe->generation))
        return false;
    if (fields[VIEW] && !read_view(setting_with(setting, fields[VIEW]), &keyframe->view))
        return false;
    return keyframe->view.framing != FRAMING_TOUR ||
           setting_refuse(setting_with(setting, fields[VIEW]),
                          "a tour makes its own keyframes; give \"view\": \"tour\" in their place");
}

bool read_keyframes(struct setting setting, void *field) {
    if (!cJSON_IsArray(setting.value) || !setting.value->child)
        return setting_reject(
            setting, "an array like [{\"frame\": 0, \"generation\": 0, \"view\": \"all\"}, ...]", "");
    size_t count = (size_t)cJSON_GetArraySize(setting.value);
    struct keyframe *items = arena_alloc(setting.task, setting.layer->arena, count, sizeof *items);
    if (!items)
        return false;
    const cJSON *entry = setting.value->child;
    for (size_t i = 0; i < count; i++, entry = entry->next)
        if (!read_keyframe(setting_with(setting, entry), i ? &items[i - 1] : NULL, &items[i]))
            return false;
    *(struct keyframes *)field = (struct keyframes){items, count};
    return true;
}

bool read_size(struct setting setting, void *field) {
    return value_size(setting, CANVAS_LIMIT, "", field);
}

const char *theme_word(size_t index) {
    return theme_at(index) ? theme_at(index)->name : NULL;
}

bool read_theme(struct setting setting, void *field) {
    size_t index;
    if (!value_row(setting, theme_word, &index))
        return false;
    *(const struct theme **)field = index == 0 ? NULL : theme_at(index);
    return true;
}

const char *format_word(size_t index) {
    return format_at(index) ? format_at(index)->name : NULL;
}

bool read_format(struct setting setting, void *field) {
    size_t index;
    if (!value_row(setting, format_word, &index))
        return false;
    *(const struct format **)field = format_at(index);
    return true;
}

static bool read_state_colors(struct setting setting, struct colors *colors) {
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count > RULE_MOST_STATES)
        return setting_reject(setting, "an array of up to 256 colours", "");
    uint32_t *states = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *states);
    if (!states)
        return false;
    const cJSON *entry = setting.value->child;
    for (int state = 0; state < count; state++, entry = entry->next)
        if (!value_color(setting_with(setting, entry), state == 0, &states[state]))
            return false;
    colors->states = states;
    colors->state_count = count;
    return true;
}

const char *const COLOR_MEMBERS[] = {
    [COLOR_DEAD] = "dead",   [COLOR_ALIVE] = "alive",       [COLOR_GRID] = "grid",   [COLOR_TRAIL] = "trail",
    [COLOR_TEXT] = "text",   [COLOR_ENVELOPE] = "envelope", [COLOR_BORN] = "born",   [COLOR_DYING] = "dying",
    [COLOR_INPUT] = "input", [COLOR_OUTPUT] = "output",     [COLOR_USES] = "states", NULL};

bool read_colors(struct setting setting, void *field) {
    struct colors *colors = field;
    const cJSON *fields[COUNT_OF(COLOR_MEMBERS)];
    if (!value_fields(setting, COLOR_MEMBERS, fields))
        return false;
    for (int use = 0; use < COLOR_USES; use++)
        if (fields[use] &&
            !value_color(setting_with(setting, fields[use]), use == COLOR_DEAD, &colors->of[use]))
            return false;
    const cJSON *states = fields[COLOR_USES];
    return !states || read_state_colors(setting_with(setting, states), colors);
}

void merge_colors(void *field, const void *higher) {
    struct colors *colors = field;
    const struct colors *given = higher;
    for (int use = 0; use < COLOR_USES; use++)
        if (given->of[use])
            colors->of[use] = given->of[use];
    if (given->states) {
        colors->states = given->states;
        colors->state_count = given->state_count;
    }
}

/* Its text is NULL where it is empty. */
static bool read_caption_text(struct setting setting, const char *for_true, struct caption *caption) {
    *caption = (struct caption){.during = ALWAYS};
    if (!value_caption(setting, for_true, &caption->text))
        return false;
    return !caption->text || label_validate(setting.task, caption->text) || setting_blame(setting);
}

static bool read_timed_caption(struct setting setting, struct caption *caption) {
    enum { TEXT, DURING, FIELDS };
    const cJSON *fields[FIELDS];
    if (!value_fields(setting, (const char *const[]){"text", "during", NULL}, fields))
        return false;
    if (!fields[TEXT])
        return setting_reject(setting, "a caption like {\"text\": \"Before\", \"during\": [0, 9]}", "");
    if (!read_caption_text(setting_with(setting, fields[TEXT]), NULL, caption))
        return false;
    if (!caption->text)
        caption->text = "";
    return !fields[DURING] || value_during(setting_with(setting, fields[DURING]), &caption->during);
}

bool read_label(struct setting setting, void *field) {
    struct label *label = field;
    bool is_array = cJSON_IsArray(setting.value);
    int count = is_array ? cJSON_GetArraySize(setting.value) : 1;
    if (count < 1 || count > MOST_CAPTIONS)
        return setting_reject(setting, "a text, or an array of 1 to 1,000 captions", "");
    struct caption *captions =
        arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *captions);
    if (!captions || (!is_array && !read_caption_text(setting, "generation {generation}", captions)))
        return false;
    *label = (struct label){.captions = captions, .count = captions->text ? 1 : 0};
    for (const cJSON *entry = setting.value->child; entry; entry = entry->next)
        if (!read_timed_caption(setting_with(setting, entry), &captions[label->count++]))
            return false;
    return true;
}

bool read_hold(struct setting setting, void *field) {
    struct hold *hold = field;
    if (!cJSON_IsArray(setting.value))
        return value_real(setting, 0, LONGEST_HOLD, &hold->last);
    if (cJSON_GetArraySize(setting.value) != 2)
        return setting_reject(setting, "seconds, or [first, last]", "");
    const cJSON *first = setting.value->child;
    return value_real(setting_with(setting, first), 0, LONGEST_HOLD, &hold->first) &&
           value_real(setting_with(setting, first->next), 0, LONGEST_HOLD, &hold->last);
}

/* The entries are read later, as layers of the items that they make. */
bool read_renders(struct setting setting, void *field) {
    (void)field;
    if (!cJSON_IsArray(setting.value) || !setting.value->child)
        return setting_reject(setting, "an array of one or more configs", "");
    return true;
}

bool read_print_width(struct setting setting, void *field) {
    return value_paper_length(setting, field);
}

bool read_state_names(struct setting setting, void *field) {
    int count = cJSON_GetArraySize(setting.value);
    if (!cJSON_IsArray(setting.value) || count < 1 || count > RULE_MOST_STATES)
        return setting_reject(setting, "an array of up to 256 words like [\"empty\", \"tree\", \"fire\"]",
                              "");
    const char **names = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *names);
    *(struct state_names *)field = (struct state_names){names, count};
    for (const cJSON *entry = setting.value->child; names && entry; entry = entry->next)
        if (!value_text(setting_with(setting, entry), names++))
            return false;
    return names != NULL;
}
