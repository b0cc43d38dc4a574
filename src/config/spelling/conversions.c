/* The conversions of the table in meanings.c. */
#include "config/spelling/translator.h"

#include "config/style.h"
#include "pattern/library.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cJSON *nothing(struct given given) {
    return node_null(given.translator, given.value);
}

static const cJSON *word(struct given given, const char *text) {
    return node_text(given.translator, given.value, "%s", text);
}

static const cJSON *number(struct given given, double amount) {
    return node_number(given.translator, given.value, amount);
}

/* NAN if it is no number. A unit in the value, as in "50ms" or "30%", replaces that of the word. */
static double amount_of(struct given *given) {
    if (!cJSON_IsString(given->value))
        return cJSON_IsNumber(given->value) ? given->value->valuedouble : NAN;
    char *end;
    double amount = strtod(given->value->valuestring, &end);
    if (end == given->value->valuestring)
        return NAN;
    if (word_is_among(end, "ms msec milliseconds"))
        given->unit = UNIT_MILLISECONDS;
    else if (word_is_among(end, "s sec secs seconds"))
        given->unit = UNIT_SECONDS;
    else if (word_is_among(end, "%"))
        given->unit = UNIT_PERCENT;
    else if (*end)
        return NAN;
    return amount;
}

/* Programs in C write 0 and 1. */
static bool is_switch(const cJSON *value, bool *is_on) {
    int64_t count;
    if (!value_is_integer(value, &count))
        return value_is_boolean(value, is_on);
    *is_on = count == 1;
    return count == 0 || count == 1;
}

/* The word for a switch that is on, or that for one that is off; NULL stands for nothing. */
static const cJSON *word_for_switch(struct given given, const char *on, const char *off) {
    bool is_on;
    if (!is_switch(given.value, &is_on))
        return NULL;
    const char *text = is_on ? on : off;
    return text ? word(given, text) : nothing(given);
}

static bool is_word_among(const cJSON *value, const char *words) {
    return cJSON_IsString(value) && word_is_among(value->valuestring, words);
}

const cJSON *take_any(struct given given) {
    return given.value;
}

const cJSON *take_none(struct given given) {
    (void)given;
    return NULL;
}

const cJSON *take_count(struct given given) {
    int64_t count;
    return value_is_integer(given.value, &count) ? given.value : NULL;
}

const cJSON *take_pixels(struct given given) {
    return given.unit == UNIT_PIXELS ? take_count(given) : NULL;
}

const cJSON *take_length(struct given given) {
    return choice_of("generations", given.value) ? given.value : take_count(given);
}

const cJSON *take_number(struct given given) {
    return !isnan(amount_of(&given)) && given.unit == UNIT_NONE ? given.value : NULL;
}

const cJSON *take_switch(struct given given) {
    bool is_on;
    return value_is_boolean(given.value, &is_on) ? given.value : NULL;
}

const cJSON *take_label_switch(struct given given) {
    bool is_on;
    if (!value_is_boolean(given.value, &is_on))
        return NULL;
    return is_on ? given.value : nothing(given);
}

const cJSON *take_text(struct given given) {
    return cJSON_IsString(given.value) && !take_switch(given) ? given.value : NULL;
}

const cJSON *take_size(struct given given) {
    struct size size;
    return size_of(given.value, &size) ? given.value : NULL;
}

const cJSON *take_color(struct given given) {
    /* "100" is a colour to the reader, but a word may also take it as a number. */
    return take_count(given) ? NULL : color_of(given.translator, given.value);
}

const cJSON *take_colors(struct given given) {
    const cJSON *first = cJSON_IsArray(given.value) ? given.value->child : NULL;
    return first && color_of(given.translator, first) ? given.value : NULL;
}

const cJSON *take_board(struct given given) {
    return take_size(given) ? NULL : board_of(given.translator, given.value);
}

const cJSON *take_places(struct given given) {
    return places_of(given.translator, given.value);
}

/* Unlike pairs of numbers, these cannot be the rows of a board. */
const cJSON *take_named_places(struct given given) {
    bool are_objects = cJSON_IsArray(given.value) && cJSON_IsObject(given.value->child);
    const char *text = cJSON_GetStringValue(given.value);
    return are_objects || (text && strchr(text, '(')) ? take_places(given) : NULL;
}

const cJSON *take_pattern(struct given given) {
    const cJSON *value = given.value;
    const cJSON *places = take_named_places(given);
    if (places)
        return places;
    bool is_list = cJSON_IsArray(value) && !cJSON_IsNumber(value->child);
    return is_list || cJSON_IsObject(value) ? value : take_text(given);
}

/* To many people, the seed is the first board. Any other word is more likely meant to be hashed. */
const cJSON *take_known_pattern(struct given given) {
    const char *text = cJSON_GetStringValue(given.value);
    if (!text)
        return cJSON_IsArray(given.value) ? take_pattern(given) : NULL;
    if (take_count(given))
        return NULL;
    bool is_known = library_find(text) || text_same_name(text, "random") || pattern_is_inline_rle(text);
    return is_known ? given.value : NULL;
}

const cJSON *take_soup_switch(struct given given) {
    return word_for_switch(given, "random", NULL);
}

const cJSON *take_picture_path(struct given given) {
    const struct format *format = take_text(given) ? format_of_file(given.value->valuestring) : NULL;
    return format && format->is_picture ? given.value : NULL;
}

const cJSON *take_folder(struct given given) {
    return take_text(given) && *given.value->valuestring ? given.value : NULL;
}

/* Without a unit, a time is in milliseconds, unless it is small and has a fraction. NAN if it is none. */
static double milliseconds_of(struct given given) {
    enum { MOST_BARE_SECONDS = 5 };
    double amount = amount_of(&given);
    if (given.unit == UNIT_PERCENT)
        return NAN;
    bool looks_like_seconds = amount < MOST_BARE_SECONDS && amount != floor(amount);
    bool is_in_seconds = given.unit == UNIT_NONE ? looks_like_seconds : given.unit == UNIT_SECONDS;
    return is_in_seconds ? 1000 * amount : amount;
}

static bool names_unit_of_time(struct given given) {
    return !isnan(amount_of(&given)) && (given.unit == UNIT_MILLISECONDS || given.unit == UNIT_SECONDS);
}

const cJSON *take_delay(struct given given) {
    double milliseconds = milliseconds_of(given);
    return milliseconds >= 1 && isfinite(milliseconds) ? number(given, 1000 / milliseconds) : NULL;
}

/* Pillow's duration is a frame's, and no whole picture lasts under a second. */
const cJSON *take_short_delay(struct given given) {
    if (isnan(amount_of(&given)) || given.unit != UNIT_MILLISECONDS)
        return NULL;
    return milliseconds_of(given) < 1000 ? take_delay(given) : NULL;
}

/* A speed that no screen shows is a delay in many programs. */
const cJSON *take_speed(struct given given) {
    enum { FASTEST_SCREEN = 60 };
    return take_number(given) && amount_of(&given) <= FASTEST_SCREEN ? given.value : NULL;
}

const cJSON *take_seconds(struct given given) {
    return names_unit_of_time(given) ? number(given, milliseconds_of(given) / 1000) : NULL;
}

/* No pause is as short as a few milliseconds, so a small number counts seconds. */
const cJSON *take_pause(struct given given) {
    enum { MOST_BARE_SECONDS = 10 };
    if (!take_number(given))
        return take_seconds(given);
    double amount = amount_of(&given);
    return number(given, amount <= MOST_BARE_SECONDS ? amount : amount / 1000);
}

/* A number just over 1 is more likely a slip than a percentage. */
const cJSON *take_share(struct given given) {
    enum { LEAST_BARE_PERCENT = 5 };
    double amount = amount_of(&given);
    if (given.unit == UNIT_PERCENT || (amount >= LEAST_BARE_PERCENT && amount <= 100))
        return isnan(amount) ? NULL : number(given, amount / 100);
    return take_number(given);
}

const cJSON *take_repeats(struct given given) {
    bool repeats;
    if (value_is_boolean(given.value, &repeats))
        return number(given, repeats ? 0 : 1);
    return is_word_among(given.value, "forever infinite") ? number(given, 0) : take_count(given);
}

const cJSON *take_wrapping(struct given given) {
    return word_for_switch(given, "torus", "plane");
}

const cJSON *take_walls(struct given given) {
    return word_for_switch(given, "plane", NULL);
}

const cJSON *take_topology(struct given given) {
    return choice_of("topology", given.value) ? given.value : NULL;
}

const cJSON *take_infinity(struct given given) {
    return word_for_switch(given, "infinite", NULL);
}

const cJSON *take_infinite_word(struct given given) {
    return is_word_among(given.value, "infinite unbounded") ? word(given, "infinite") : NULL;
}

const cJSON *take_transparency(struct given given) {
    return word_for_switch(given, "transparent", NULL);
}

const cJSON *take_theme(struct given given) {
    return choice_of("theme", given.value) ? given.value : NULL;
}

const cJSON *take_style_as_theme(struct given given) {
    if (!take_theme(given))
        return NULL;
    const char *name = given.value->valuestring;
    for (size_t i = 0; style_word(i); i++)
        if (text_same_name(name, style_word(i)))
            return NULL;
    char *path = path_join(given.translator->task, given.translator->layer->folder, name);
    bool is_file = path && file_exists(path);
    memory_free(path);
    return is_file ? NULL : given.value;
}

/* With these maps, matplotlib draws a board in black on white. */
const cJSON *take_light_map(struct given given) {
    return is_word_among(given.value, "binary greys") ? word(given, "paper") : NULL;
}

const cJSON *take_darkness(struct given given) {
    return word_for_switch(given, "gray", "paper");
}

const cJSON *take_age_switch(struct given given) {
    return take_switch(given) ? word_for_switch(given, "age", NULL) : NULL;
}

const cJSON *take_trail_switch(struct given given) {
    /* In generations: long enough to show a glider's way, and short enough to keep a soup clear. */
    enum { USUAL_TRAIL = 6 };
    bool is_on;
    return value_is_boolean(given.value, &is_on) ? number(given, is_on ? USUAL_TRAIL : 0) : NULL;
}

/* A hairline is a gap of one pixel. */
const cJSON *take_hairline(struct given given) {
    bool is_on;
    return is_switch(given.value, &is_on) ? node_boolean(given.translator, given.value, is_on) : NULL;
}

const cJSON *take_moore(struct given given) {
    return is_word_among(given.value, "moore") ? nothing(given) : NULL;
}

const cJSON *take_place(struct given given) {
    return pair_of(given.translator, given.value);
}

/* A pattern that has no place is centred on its grid. */
const cJSON *take_centering(struct given given) {
    bool is_on;
    bool is_centered = value_is_boolean(given.value, &is_on)
                           ? is_on
                           : is_word_among(given.value, "center centre centered centred middle");
    return is_centered ? nothing(given) : NULL;
}

const cJSON *take_flip_x(struct given given) {
    return word_for_switch(given, "x", NULL);
}

const cJSON *take_flip_y(struct given given) {
    return word_for_switch(given, "y", NULL);
}

/* [2, 3], 3 or "23", as the digits of a rule string. */
const cJSON *take_neighbor_counts(struct given given) {
    static const char COUNTS[] = "012345678";
    enum { MOST_DIGITS = 4 * sizeof COUNTS };
    bool is_array = cJSON_IsArray(given.value);
    if (cJSON_IsObject(given.value) || (is_array && cJSON_GetArraySize(given.value) >= MOST_DIGITS))
        return NULL;
    char digits[MOST_DIGITS + 1];
    size_t size = 0;
    for (const char *at = node_spelled(given.translator, given.value); *at; at++) {
        if (strchr("[],\" ", *at))
            continue;
        if (!strchr(COUNTS, *at) || size == MOST_DIGITS)
            return NULL;
        digits[size++] = *at;
    }
    digits[size] = '\0';
    return word(given, digits);
}
