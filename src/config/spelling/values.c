/* The other spellings of values, by the name of the key or member that has them. What has none is left as it
 * is, for the reader to take or to refuse.
 *
 * Numbers and switches in quotes, as all flags are, get their own types here, so that a translated config
 * fits the schema. */
#include "config/spelling/translator.h"

#include <string.h>

static const cJSON *respell_switch(struct translator *translator, const cJSON *value) {
    bool is_on;
    if (cJSON_IsNumber(value) && (value->valuedouble == 0 || value->valuedouble == 1))
        return node_boolean(translator, value, value->valuedouble == 1);
    return cJSON_IsString(value) && value_is_boolean(value, &is_on) ? node_boolean(translator, value, is_on)
                                                                    : value;
}

/* To a text, only these two words are switches. */
static const cJSON *respell_text_or_switch(struct translator *translator, const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    bool is_switch = text && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0);
    return is_switch ? respell_switch(translator, value) : value;
}

static const cJSON *respell_pairs(struct translator *translator, const cJSON *value) {
    return node_map(translator, value, respell_pair);
}

static const cJSON *respell_colors(struct translator *translator, const cJSON *value) {
    return node_map(translator, value, respell_color);
}

static const cJSON *respell_rule(struct translator *translator, const cJSON *value) {
    int64_t number;
    struct slice rest = slice_of(cJSON_IsString(value) ? value->valuestring : "");
    bool is_number = value_is_integer(value, &number) ||
                     (slice_take(&rest, "rule ") && slice_take_integer(&rest, &number) && slice_empty(rest));
    if (!is_number || number < 0 || number > UINT8_MAX)
        return value;
    const cJSON *rule = node_text(translator, value, "W%d", (int)number);
    note_add(translator, node_spelled(translator, value), rule->valuestring);
    return rule;
}

static const cJSON *respell_rotation(struct translator *translator, const cJSON *value) {
    int64_t degrees;
    if (!value_is_integer(value, &degrees) || degrees % 90 != 0 || abs64(degrees) > 360)
        return value;
    bool is_plain = cJSON_IsNumber(value) && degrees == floor_mod(degrees, 360);
    return is_plain ? value : node_integer(translator, value, floor_mod(degrees, 360));
}

static respeller respell_inner;

/* A note's place may also be a selection. */
static const cJSON *respell_place(struct translator *translator, const cJSON *value) {
    return respell_inner(translator, respell_pair(translator, value));
}

static const cJSON *respell_plot(struct translator *translator, const cJSON *value) {
    return respell_inner(translator, respell_switch(translator, value));
}

static const cJSON *respell_label(struct translator *translator, const cJSON *value) {
    return respell_inner(translator, respell_text_or_switch(translator, value));
}

static const cJSON *respell_strip(struct translator *translator, const cJSON *value) {
    if (cJSON_IsNumber(value))
        return node_text(translator, value, "%s", node_spelled(translator, value));
    return cJSON_IsArray(value) ? respell_numbers(translator, value) : respell_switch(translator, value);
}

/* A list of places in a note, or for a panel a text or a switch. */
static const cJSON *respell_arrow(struct translator *translator, const cJSON *value) {
    return respell_pairs(translator, respell_text_or_switch(translator, value));
}

/* Keys, and the members of their values. A name's other words are those of such a member. */
static const struct spelled_name {
    const char *name;
    respeller *respell; /* NULL if its value has no other spelling */
    const char *others;
} NAMES[] = {
    {"rule", respell_rule, ""},
    {"grid", respell_size, ""},
    {"random", respell_size, ""},
    {"rows", respell_rows, ""},
    {"rotate", respell_rotation, ""},
    {"renders", respell_switch, ""},
    {"panels", respell_switch, ""},
    {"shots", respell_switch, ""},
    {"strip", respell_strip, ""},
    {"plot", respell_plot, ""},
    {"label", respell_label, ""},
    {"arrow", respell_arrow, ""},
    {"text", NULL, ""},
    {"badge", NULL, ""},
    {"color", respell_color, "colour"},
    {"states", respell_colors, ""},
    {"colormap", respell_colors, ""},
    {"range", respell_pair, ""},
    {"at", respell_place, "position pos"},
    {"to", respell_place, ""},
    {"line", respell_pairs, ""},
    {"cells", respell_pairs, ""},
    {"polygon", respell_pairs, ""},
    {"x", respell_number, ""},
    {"y", respell_number, ""},
    {"width", respell_number, "w"},
    {"height", respell_number, "h"},
    {"size", respell_size, ""},
    {"frame", respell_number, ""},
    {"generation", respell_number, "gen"},
    {"generations", respell_number, ""},
    {"advance", respell_number, ""},
    {"distance", respell_number, ""},
    {"scale", respell_number, ""},
    {"threshold", respell_number, ""},
    {"hold", respell_numbers, ""},
    {"during", respell_numbers, ""},
    {"moves", respell_numbers, ""},
    {"fill", respell_switch, ""},
    {"dashed", respell_switch, ""},
    {"log", respell_switch, ""},
    {"invert", respell_switch, ""},
    {"view", respell_inner, ""},
    {"keyframes", respell_inner, ""},
    {"notes", respell_inner, ""},
    {"of", respell_inner, ""},
    {"lane", respell_inner, ""},
    {"box", respell_inner, ""},
    {"circle", respell_inner, ""},
    {"highlight", respell_inner, ""},
    {"paint", respell_inner, ""},
    {"ghost", respell_inner, ""},
    {"inset", respell_inner, ""},
};

static const char *inner_name(struct translator *translator, const char *typed) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_same_name(typed, NAMES[i].name))
            return NAMES[i].name;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (*NAMES[i].others && word_is_among(typed, NAMES[i].others)) {
            note_add(translator, typed, NAMES[i].name);
            return NAMES[i].name;
        }
    return typed;
}

/* The objects within notes, views, keyframes, captions and selections. */
static const cJSON *respell_inner(struct translator *translator, const cJSON *value) {
    if (!cJSON_IsObject(value))
        return node_map(translator, value, respell_inner);
    struct node_list object = node_list_begin(translator, value, cJSON_Object);
    for (const cJSON *member = value->child; member && task_ok(translator->task); member = member->next) {
        if (is_remark(member->string) || cJSON_IsNull(member))
            continue;
        const char *name = inner_name(translator, member->string);
        /* A note's label is only ever a text. */
        bool is_text = strcmp(name, "label") == 0;
        node_list_add(&object, name, is_text ? member : respell_value(translator, name, member));
    }
    return object.whole;
}

const cJSON *respell_value(struct translator *translator, const char *name, const cJSON *value) {
    const char *choice = choice_of(name, value);
    if (choice && !text_same_name(choice, value->valuestring))
        note_add(translator, value->valuestring, choice);
    if (choice)
        return strcmp(choice, value->valuestring) == 0 ? value : node_text(translator, value, "%s", choice);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name, NAMES[i].name) == 0)
            return NAMES[i].respell ? NAMES[i].respell(translator, value) : value;
    enum key key = option_named(name);
    if (key == KEY_COUNT)
        return value;
    if (OPTIONS[key].type == OPTION_INTEGER || OPTIONS[key].type == OPTION_REAL)
        return respell_number(translator, value);
    return OPTIONS[key].type == OPTION_BOOLEAN ? respell_switch(translator, value) : value;
}
