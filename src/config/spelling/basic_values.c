/* The ways of writing a choice, a number, a pair, a size and a colour. */
#include "config/spelling/translator.h"

#include "base/color.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A word that a key or a member takes, and the others that mean it. */
static const struct {
    const char *name, *word, *others;
} CHOICES[] = {
    {"topology", "torus", "toroidal toroid wrap wrapped wrapping wraparound periodic cyclic circular"},
    {"topology", "plane",
     "dead fixed bounded finite closed zero none wall walls clip constant empty flat hard"},
    {"topology", "klein", "kleinbottle"},
    {"cell_shape", "round", "circle circles circular dot dots disc"},
    {"cell_shape", "square", "squares rect rectangle box"},
    {"theme", "paper", "light white"},
    {"theme", "gray", "dark grey black classic default mono monochrome"},
    {"theme", "phosphor", "matrix terminal"},
    {"colormap", "gray", "grey greysr binaryr"},
    {"colormap", "gray_r", "greyr"},
    {"direction", "reverse", "backward backwards"},
    {"direction", "bounce", "pingpong boomerang"},
    {"generations", "stable", "untilstable"},
    {"grid", "infinite", "unbounded"},
    {"flip", "x", "horizontal horizontally h"},
    {"flip", "y", "vertical vertically v"},
    {"flip", "xy", "both yx"},
    {"mode", "or", ""},
    {"mode", "xor", ""},
    {"heading", "north", "n up"},
    {"heading", "north-east", "ne upright"},
    {"heading", "east", "e right"},
    {"heading", "south-east", "se downright"},
    {"heading", "south", "s down"},
    {"heading", "south-west", "sw downleft"},
    {"heading", "west", "w left"},
    {"heading", "north-west", "nw upleft"},
    {"rule", "B3/S23", "gameoflife conways conwayslife conwaysgameoflife"},
};

const char *choice_of(const char *name, const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    enum key key = text ? option_named(name) : KEY_COUNT;
    /* A style may also be a file, whose name must stay as it is. */
    for (size_t i = 0; key != KEY_COUNT && key != KEY_STYLE && option_choice(&OPTIONS[key], i); i++)
        if (text_same_name(text, option_choice(&OPTIONS[key], i)))
            return option_choice(&OPTIONS[key], i);
    for (size_t i = 0; text && i < COUNT_OF(CHOICES); i++)
        if (strcmp(name, CHOICES[i].name) == 0 &&
            (text_same_name(text, CHOICES[i].word) || word_is_among(text, CHOICES[i].others)))
            return CHOICES[i].word;
    return NULL;
}

const cJSON *respell_number(struct translator *translator, const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    int64_t whole;
    if (!text)
        return value;
    if (value_is_integer(value, &whole))
        return abs64(whole) <= NUMBER_LIMIT ? node_integer(translator, value, whole) : value;
    char *end;
    double number = strtod(text, &end);
    return *text && !*end && isfinite(number) ? node_number(translator, value, number) : value;
}

const cJSON *respell_numbers(struct translator *translator, const cJSON *value) {
    return node_map(translator, respell_number(translator, value), respell_number);
}

/* Finds the members of an object that has just these, each under one of its words. */
static bool find_members(const cJSON *object, const char *const *words, size_t count, const cJSON **found) {
    for (size_t i = 0; i < count; i++)
        found[i] = NULL;
    size_t found_count = 0;
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next) {
        size_t index = 0;
        while (index < count && !word_is_among(member->string, words[index]))
            index++;
        if (index == count && is_remark(member->string))
            continue;
        if (index == count || found[index])
            return false;
        found[index] = member;
        found_count++;
    }
    return found_count == count;
}

/* As in "3, 4" or "(0, 255, 0)". */
static bool read_listed_numbers(const char *text, double *numbers, size_t count) {
    struct slice rest = slice_of(text);
    slice_take(&rest, "rgb");
    slice_take(&rest, "(");
    for (size_t i = 0; i < count; i++) {
        char *end;
        if (i > 0 && !slice_take(&rest, ","))
            return false;
        numbers[i] = strtod(rest.at, &end);
        if (end == rest.at || !isfinite(numbers[i]))
            return false;
        rest.at = end;
    }
    slice_take(&rest, ")");
    return slice_empty(slice_trim(rest));
}

static bool is_number(const cJSON *value) {
    int64_t whole;
    return cJSON_IsNumber(value) || value_is_integer(value, &whole);
}

const cJSON *pair_of(struct translator *translator, const cJSON *value) {
    static const char *const AXES[] = {"x col column", "y row"};
    const cJSON *parts[2];
    int64_t x;
    int64_t y;
    double numbers[2];
    if (value_is_pair(value))
        return is_number(value->child) && is_number(value->child->next) ? respell_numbers(translator, value)
                                                                        : NULL;
    if (find_members(value, AXES, 2, parts) && is_number(parts[0]) && is_number(parts[1]))
        return respell_numbers(translator, node_pair(translator, parts[0], parts[1]));
    if (value_is_joined_pair(value, &x, &y))
        return node_pair(translator, node_integer(translator, value, x), node_integer(translator, value, y));
    if (!cJSON_IsString(value) || !read_listed_numbers(value->valuestring, numbers, 2))
        return NULL;
    return node_pair(translator, node_number(translator, value, numbers[0]),
                     node_number(translator, value, numbers[1]));
}

const cJSON *respell_pair(struct translator *translator, const cJSON *value) {
    const cJSON *pair = pair_of(translator, value);
    if (pair && cJSON_IsObject(value))
        note_add(translator, "{x, y}", "[x, y]");
    return pair ? pair : value;
}

static const char *const SIDES[] = {"width w x cols columns", "height h y rows"};

bool size_of(const cJSON *value, struct size *size) {
    const cJSON *sides[2] = {value, value};
    if (value_is_pair(value)) {
        sides[0] = value->child;
        sides[1] = value->child->next;
    }
    if (cJSON_IsObject(value) && !find_members(value, SIDES, 2, sides))
        return false;
    return value_is_joined_pair(value, &size->width, &size->height) ||
           (value_is_integer(sides[0], &size->width) && value_is_integer(sides[1], &size->height));
}

const cJSON *respell_size(struct translator *translator, const cJSON *value) {
    struct size size;
    int64_t side;
    if (!size_of(value, &size))
        return value;
    if (cJSON_IsArray(value) || (value_is_integer(value, &side) && size.width == side))
        return respell_numbers(translator, value);
    const cJSON *sides[2];
    if (find_members(value, SIDES, 2, sides) && !text_same_name(sides[0]->string, "width")) {
        note_add(translator, sides[0]->string, "width");
        note_add(translator, sides[1]->string, "height");
    }
    return node_text(translator, value, "%" PRId64 "x%" PRId64, size.width, size.height);
}

static bool find_channels(const cJSON *value, double channels[3]) {
    static const char *const CHANNELS[] = {"r red", "g green", "b blue"};
    const cJSON *parts[4] = {NULL};
    if (cJSON_IsString(value))
        return read_listed_numbers(value->valuestring, channels, 3);
    if (cJSON_IsArray(value)) {
        const cJSON *part = value->child;
        for (size_t i = 0; part && i < COUNT_OF(parts); i++, part = part->next)
            parts[i] = part;
        double opacity = cJSON_GetNumberValue(parts[3]);
        if (part || (parts[3] && opacity != 1 && opacity != UINT8_MAX))
            return false;
    } else if (!find_members(value, CHANNELS, 3, parts)) {
        return false;
    }
    for (size_t i = 0; i < 3; i++)
        channels[i] = cJSON_GetNumberValue(parts[i]);
    return true;
}

/* Channels go up to 255, or as in matplotlib up to 1. */
static bool read_channels(const cJSON *value, uint32_t *color) {
    double channels[3];
    if (!find_channels(value, channels))
        return false;
    double scale = fmax(channels[0], fmax(channels[1], channels[2])) <= 1 ? UINT8_MAX : 1;
    *color = 0;
    for (size_t i = 0; i < 3; i++) {
        if (!(channels[i] >= 0 && channels[i] <= UINT8_MAX))
            return false;
        *color = *color << 8 | (uint32_t)lround(channels[i] * scale);
    }
    return true;
}

static bool is_plain_color(const char *text) {
    const char *at = text;
    while (is_letter(*at))
        at++;
    return !*at || (*text == '#' && !strchr(text, ' '));
}

const cJSON *color_of(struct translator *translator, const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    uint32_t color;
    if (text && color_parse(text, &color, &(struct speller){0})) {
        if (is_plain_color(text))
            return value;
        if (color == COLOR_TRANSPARENT)
            return node_text(translator, value, "transparent");
    } else if (!read_channels(value, &color)) {
        return NULL;
    }
    return node_text(translator, value, "#%06" PRIx32, color & COLOR_CHANNELS);
}

const cJSON *respell_color(struct translator *translator, const cJSON *value) {
    const cJSON *color = color_of(translator, value);
    if (color && !cJSON_IsString(value))
        note_add(translator, "[r, g, b]", "#rrggbb");
    return color ? color : value;
}
