#include "config/value.h"

#include "base/color.h"
#include "base/number.h"
#include "base/problems.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOUND_SIZE = DECIMAL_SIZE + 1, MOST_ROWS = 64 };

/* A number in a string, as digits / 10^decimals. */
struct decimal {
    int128 digits;
    int64_t decimals;
};

bool setting_blame(struct setting setting) {
    assert(setting.value && !task_ok(setting.task));
    const char *own = setting.value->string;
    if (own && !text_same_name(own, setting.key))
        task_prefix(setting.task, "\"%.40s\"", own);
    if (setting.layer->file)
        return task_blame(setting.task, "%s: line %d: \"%s\"", setting.layer->file, json_line(setting.value),
                          setting.key);
    char flag[32];
    snprintf(flag, sizeof flag, "%s", setting.key);
    key_spell_as_flag(flag);
    return task_blame(setting.task, "--%s", flag);
}

bool setting_reject(struct setting setting, const char *expected, const char *hint) {
    struct buffer found = {0};
    if (json_print(setting.task, &found, setting.value))
        task_record(setting.task, FAILURE_INPUT, "expected %s, not %.60s%s%s", expected, found.data,
                    found.size > 60 ? "..." : "", hint);
    buffer_free(&found);
    return setting_blame(setting);
}

bool layer_report_mistake(struct task *task, const struct layer *layer, const cJSON *mistake) {
    task_record(task, FAILURE_INPUT, "%s", mistake->valuestring);
    return layer->file && task_blame(task, "%s: line %d", layer->file, json_line(mistake));
}

void key_spell_as_flag(char *text) {
    while ((text = strchr(text, '_')))
        *text = '-';
}

/* Reads digits with an optional point, and commas or underscores between thousands. */
static bool take_decimal(struct slice *text, struct decimal *number) {
    const int128 roomy = (int128)NUMBER_LIMIT * NUMBER_LIMIT / 16;
    bool point = false;
    bool any = false;
    *number = (struct decimal){0};
    for (; !slice_empty(*text); text->at++) {
        char c = *text->at;
        bool groups = (c == ',' || c == '_') && any && !point && strspn(text->at + 1, "0123456789") == 3;
        if (c == '.' && !point) {
            point = true;
        } else if (is_digit(c) && number->digits < roomy) {
            number->digits = number->digits * 10 + (c - '0');
            number->decimals += point;
            any = true;
        } else if (!groups) {
            break;
        }
    }
    return any;
}

/* digits * base^exponent, if that is whole. Too large is still a whole number, INT64_MAX, so that the message
 * can speak of the limit. */
static bool raise_digits(int128 digits, int128 base, int64_t exponent, int64_t *number) {
    /* Beyond this every result is zero, one, too large or not whole. */
    enum { TELLING_EXPONENT = 200 };
    exponent = clamp64(exponent, -TELLING_EXPONENT, TELLING_EXPONENT);
    for (; exponent < 0 && digits % base == 0; exponent++)
        digits /= base;
    for (; exponent > 0 && digits <= NUMBER_LIMIT; exponent--)
        digits *= base;
    *number = digits > NUMBER_LIMIT ? INT64_MAX : (int64_t)digits;
    return exponent >= 0;
}

static bool read_magnitude(struct slice text, int64_t *number) {
    struct decimal decimal;
    if (!take_decimal(&text, &decimal))
        return false;
    bool power = slice_take(&text, "^") || slice_take(&text, "**");
    int64_t exponent = 0;
    if ((power || slice_take(&text, "e")) && !slice_take_integer(&text, &exponent))
        return false;
    if (!slice_empty(text))
        return false;
    if (!power)
        return raise_digits(decimal.digits, 10, exponent - decimal.decimals, number);
    if (decimal.decimals || exponent < 0)
        return false;
    int128 base = decimal.digits > NUMBER_LIMIT ? (int128)NUMBER_LIMIT + 1 : decimal.digits;
    return raise_digits(1, base, exponent, number);
}

bool value_is_integer(const cJSON *value, int64_t *number) {
    if (!value)
        return false;
    if (cJSON_IsNumber(value) && value->valuedouble == floor(value->valuedouble) &&
        fabs(value->valuedouble) <= (double)NUMBER_LIMIT) {
        *number = (int64_t)value->valuedouble;
        return true;
    }
    if (!cJSON_IsString(value))
        return false;
    struct slice text = slice_trim(slice_of(value->valuestring));
    bool negative = slice_take(&text, "-");
    slice_take(&text, "+");
    if (!read_magnitude(text, number))
        return false;
    if (negative)
        *number = -*number;
    return true;
}

bool value_is_range(const cJSON *value, struct whole_range *range) {
    struct slice text = slice_of(cJSON_IsString(value) ? value->valuestring : "");
    return slice_take_integer(&text, &range->first) && slice_take(&text, "..") &&
           slice_take_integer(&text, &range->last) && slice_empty(slice_trim(text)) &&
           range->first <= range->last;
}

static const char *spell_bound(int64_t bound, char text[BOUND_SIZE]) {
    if (abs64(bound) == NUMBER_LIMIT)
        return bound < 0 ? "-2^62" : "2^62";
    text[0] = '-';
    number_format((uint128)abs64(bound), true, text + 1);
    return bound < 0 ? text : text + 1;
}

bool value_integer(struct setting setting, int64_t least, int64_t most, int64_t *number) {
    int64_t found;
    if (value_is_integer(setting.value, &found) && found >= least && found <= most) {
        *number = found;
        return true;
    }
    char expected[PHRASE_SIZE];
    char low[BOUND_SIZE];
    char high[BOUND_SIZE];
    snprintf(expected, sizeof expected, "a whole number from %s to the limit of %s", spell_bound(least, low),
             spell_bound(most, high));
    return setting_reject(setting, expected, "");
}

/* The number that a value begins with; `rest` gets what follows it. */
static double leading_real(const cJSON *value, struct slice *rest) {
    *rest = slice_of("");
    if (!cJSON_IsString(value))
        return cJSON_IsNumber(value) ? value->valuedouble : NAN;
    char *end;
    double number = strtod(value->valuestring, &end);
    *rest = slice_trim(slice_of(end));
    return end == value->valuestring ? NAN : number;
}

/* NAN if it is no number and no fraction. */
static double real_of(const cJSON *value) {
    struct slice rest;
    double number = leading_real(value, &rest);
    int64_t divisor = 1;
    if (slice_take(&rest, "/") && !slice_take_integer(&rest, &divisor))
        return NAN;
    return slice_empty(rest) && divisor > 0 ? number / (double)divisor : NAN;
}

bool value_real(struct setting setting, double least, double most, double *number) {
    double found = real_of(setting.value);
    if (found >= least && found <= most) {
        *number = found;
        return true;
    }
    char expected[PHRASE_SIZE];
    snprintf(expected, sizeof expected, "a number from %g to %g, without a unit", least, most);
    return setting_reject(setting, expected, "");
}

bool value_is_boolean(const cJSON *value, bool *flag) {
    static const struct {
        const char *word;
        bool flag;
    } WORDS[] = {{"false", false}, {"true", true}, {"no", false},
                 {"yes", true},    {"off", false}, {"on", true}};
    *flag = cJSON_IsTrue(value);
    for (size_t i = 0; cJSON_IsString(value) && i < COUNT_OF(WORDS); i++)
        if (slice_is(slice_of(value->valuestring), WORDS[i].word)) {
            *flag = WORDS[i].flag;
            return true;
        }
    return cJSON_IsBool(value);
}

bool value_text(struct setting setting, const char **text) {
    if (!cJSON_IsString(setting.value) || !*setting.value->valuestring)
        return setting_reject(setting, "some text in quotes", "");
    *text = setting.value->valuestring;
    return true;
}

/* Takes a prefix such as "k" or "Mi", and tells how often to multiply by what. */
static int take_prefix(struct slice *unit, double *base) {
    static const char *const PREFIXES[] = {"k", "m", "g", "t"};
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        if (slice_take(unit, PREFIXES[i])) {
            *base = slice_take(unit, "i") ? 1024 : 1000;
            return (int)i + 1;
        }
    return 0;
}

bool value_bytes(struct setting setting, int64_t least, int64_t *bytes) {
    /* A product such as 1.001 * 1000 falls just short of its whole number. */
    const double rounding = 1e-3;
    struct slice unit;
    double amount = leading_real(setting.value, &unit);
    double base = 1;
    for (int power = take_prefix(&unit, &base); power > 0; power--)
        amount *= base;
    if (!slice_take(&unit, "bytes"))
        slice_take(&unit, "b");
    if (slice_empty(unit) && amount >= (double)least && amount <= 0x1p60) {
        *bytes = (int64_t)(amount + rounding);
        return true;
    }
    char expected[PHRASE_SIZE];
    char low[BOUND_SIZE];
    snprintf(expected, sizeof expected, "a size such as \"500kB\" or \"2GiB\", of at least %s bytes",
             spell_bound(least, low));
    return setting_reject(setting, expected, "");
}

void value_list_names(const char *const *names, const char *others, char phrase[PHRASE_SIZE]) {
    size_t size = 0;
    for (size_t i = 0; names[i] && size < PHRASE_SIZE; i++) {
        bool last = !names[i + 1] && !*others;
        const char *separator = last ? " or " : ", ";
        size += (size_t)snprintf(phrase + size, PHRASE_SIZE - size, "%s\"%s\"", i ? separator : "", names[i]);
    }
    if (*others && size < PHRASE_SIZE)
        snprintf(phrase + size, PHRASE_SIZE - size, " or %s", others);
}

static const char *text_of(const cJSON *value) {
    return cJSON_IsString(value) ? value->valuestring : "";
}

bool value_choice(struct setting setting, const char *const *names, const char *others, int *index) {
    struct speller speller = {.typed = text_of(setting.value)};
    for (int i = 0; names[i]; i++) {
        if (text_same_name(speller.typed, names[i])) {
            *index = i;
            return true;
        }
        speller_offer(&speller, names[i]);
    }
    char expected[PHRASE_SIZE];
    value_list_names(names, others, expected);
    setting_reject(setting, expected, speller_hint(&speller, ""));
    return false;
}

bool value_row(struct setting setting, const char *(*name)(size_t index), size_t *index) {
    const char *names[MOST_ROWS + 1] = {NULL};
    for (size_t i = 0; name(i); i++) {
        assert(i < MOST_ROWS);
        names[i] = name(i);
    }
    int found;
    if (!value_choice(setting, names, "", &found))
        return false;
    *index = (size_t)found;
    return true;
}

bool value_is_joined_pair(const cJSON *value, int64_t *first, int64_t *second) {
    struct slice text = slice_of(text_of(value));
    if (!slice_take_integer(&text, first))
        return false;
    bool marked = slice_take(&text, "x") || slice_take(&text, "\xc3\x97") || slice_take(&text, "*") ||
                  slice_take(&text, ",");
    return marked && slice_take_integer(&text, second) && slice_empty(slice_trim(text));
}

bool value_is_pair(const cJSON *value) {
    return cJSON_IsArray(value) && value->child && value->child->next && !value->child->next->next;
}

bool value_size(struct setting setting, int64_t most, const char *others, struct size *size) {
    const cJSON *sides[2] = {setting.value, setting.value};
    if (value_is_pair(setting.value)) {
        sides[0] = setting.value->child;
        sides[1] = setting.value->child->next;
    }
    if (cJSON_IsObject(setting.value) &&
        !value_fields(setting, (const char *const[]){"width", "height", NULL}, sides))
        return false;
    bool read = value_is_joined_pair(setting.value, &size->width, &size->height) ||
                (value_is_integer(sides[0], &size->width) && value_is_integer(sides[1], &size->height));
    if (read && min64(size->width, size->height) >= 1 && max64(size->width, size->height) <= most)
        return true;
    char expected[PHRASE_SIZE];
    char high[BOUND_SIZE];
    snprintf(expected, sizeof expected,
             "%sa width and a height like \"64x48\", each from 1 to the limit of %s", others,
             spell_bound(most, high));
    struct speller speller = {.typed = *others ? text_of(setting.value) : ""};
    speller_offer(&speller, "infinite");
    return setting_reject(setting, expected, speller_hint(&speller, ""));
}

bool value_point(struct setting setting, int64_t *x, int64_t *y) {
    if (!value_is_pair(setting.value))
        return setting_reject(setting, "a place as [x, y]", "");
    return value_integer(setting_with(setting, setting.value->child), -NUMBER_LIMIT, NUMBER_LIMIT, x) &&
           value_integer(setting_with(setting, setting.value->child->next), -NUMBER_LIMIT, NUMBER_LIMIT, y);
}

static bool find_field(struct setting field, const char *const *names, const char *phrase,
                       const cJSON **found) {
    if (json_is_mistake(field.value))
        return layer_report_mistake(field.task, field.layer, field.value);
    struct speller speller = {.typed = field.value->string};
    size_t i = 0;
    while (names[i] && !text_same_name(field.value->string, names[i]))
        i++;
    for (size_t other = 0; !names[i] && names[other]; other++)
        speller_offer(&speller, names[other]);
    if (speller.best && !speller.is_cut_short)
        return setting_refuse(field, "unknown key; rename it to \"%s\"", speller.best);
    if (!names[i])
        return setting_refuse(field, "unknown key; expected %s", phrase);
    if (found[i])
        return setting_refuse(field, "this key is repeated; keep one");
    if (!cJSON_IsNull(field.value))
        found[i] = field.value;
    return true;
}

bool value_fields(struct setting setting, const char *const *names, const cJSON **found) {
    char phrase[PHRASE_SIZE];
    value_list_names(names, "", phrase);
    for (size_t i = 0; names[i]; i++)
        found[i] = NULL;
    if (!cJSON_IsObject(setting.value)) {
        char expected[2 * PHRASE_SIZE];
        snprintf(expected, sizeof expected, "a JSON object, {\"key\": value}, with %s", phrase);
        return setting_reject(setting, expected, "");
    }
    struct problems problems = {.task = setting.task};
    for (const cJSON *member = setting.value->child; member; member = member->next)
        if (!find_field(setting_with(setting, member), names, phrase, found) && !problems_keep(&problems))
            break;
    return problems_report(&problems);
}

bool value_color(struct setting setting, bool may_be_clear, uint32_t *color) {
    struct speller speller = {.typed = ""};
    if (!cJSON_IsString(setting.value) || !color_parse(setting.value->valuestring, color, &speller))
        return setting_reject(setting, "a colour as \"#rgb\", \"#rrggbb\" or a CSS name",
                              speller_hint(&speller, ""));
    if (*color == COLOR_TRANSPARENT && !may_be_clear)
        return setting_reject(setting, "a solid colour (only \"dead\" may be transparent)", "");
    return true;
}

bool value_caption(struct setting setting, const char *for_true, const char **text) {
    enum { LONGEST_TEXT = 1000 };
    *text = cJSON_GetStringValue(setting.value);
    if (for_true && cJSON_IsTrue(setting.value)) {
        *text = for_true;
        return true;
    }
    if (cJSON_IsFalse(setting.value))
        *text = "";
    if (!*text || strlen(*text) > LONGEST_TEXT)
        return setting_reject(setting,
                              for_true ? "true, false, or a text of up to 1,000 characters"
                                       : "a text of up to 1,000 characters",
                              "");
    if (!**text)
        *text = NULL;
    return true;
}

bool value_rect(struct setting setting, struct rect *rect) {
    enum { X, Y, WIDTH, HEIGHT, FIELDS };
    const cJSON *fields[FIELDS] = {NULL};
    if (!value_fields(setting, (const char *const[]){"x", "y", "width", "height", NULL}, fields))
        return false;
    if (!fields[WIDTH] || !fields[HEIGHT])
        return setting_reject(setting, "a rectangle with a \"width\" and a \"height\"", "");
    int64_t numbers[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        int64_t least = i == X || i == Y ? -NUMBER_LIMIT : 1;
        if (fields[i] && !value_integer(setting_with(setting, fields[i]), least, NUMBER_LIMIT, &numbers[i]))
            return false;
    }
    if (numbers[X] - 1 > NUMBER_LIMIT - numbers[WIDTH] || numbers[Y] - 1 > NUMBER_LIMIT - numbers[HEIGHT])
        return setting_reject(setting, "a rectangle within the coordinate limit of 2^62", "");
    *rect = rect_move((struct rect){0, 0, numbers[WIDTH], numbers[HEIGHT]}, numbers[X], numbers[Y]);
    return true;
}

bool value_two_reals(struct setting setting, double farthest, const char *expected, double *first,
                     double *second) {
    if (!value_is_pair(setting.value))
        return setting_reject(setting, expected, "");
    return value_real(setting_with(setting, setting.value->child), -farthest, farthest, first) &&
           value_real(setting_with(setting, setting.value->child->next), -farthest, farthest, second);
}

bool value_place(struct setting setting, double farthest, struct point *place) {
    return value_two_reals(setting, farthest, "a place like [3, 4.5]", &place->x, &place->y);
}

/* False unless it is a text such as "2.5s". */
static bool is_in_seconds(const cJSON *value, int64_t *milliseconds) {
    /* No film is longer. */
    const double most_seconds = 1e9;
    struct slice unit;
    double seconds = leading_real(value, &unit);
    if (!slice_is(unit, "s") || !(seconds >= 0 && seconds <= most_seconds))
        return false;
    *milliseconds = (int64_t)(1000 * seconds + 0.5);
    return true;
}

bool value_during(struct setting setting, struct during *during) {
    static const char EXPECTED[] = "generations as [first, last], or seconds as [\"0s\", \"2.5s\"]";
    if (!value_is_pair(setting.value))
        return setting_reject(setting, EXPECTED, "");
    const cJSON *first = setting.value->child;
    int64_t end = 0;
    bool begins_in_time = is_in_seconds(first, &during->first);
    during->is_in_time = is_in_seconds(first->next, &end);
    if (!begins_in_time && !during->is_in_time)
        return value_integer(setting_with(setting, first), 0, NUMBER_LIMIT, &during->first) &&
               value_integer(setting_with(setting, first->next), during->first, NUMBER_LIMIT, &during->last);
    /* The end is not included, so that the next may begin there. */
    during->last = end - 1;
    return (begins_in_time && during->is_in_time && end > during->first) ||
           setting_reject(setting, EXPECTED, "");
}

bool value_paper_length(struct setting setting, double *points) {
    static const struct {
        const char *name;
        double points;
    } UNITS[] = {{"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"in", 72}, {"pt", 1}};
    /* In points: a centimetre, and a poster. */
    enum { NARROWEST = 28, WIDEST = 4000 };
    char *unit = NULL;
    const char *text = cJSON_GetStringValue(setting.value);
    double number = text ? strtod(text, &unit) : 0;
    *points = 0;
    for (size_t i = 0; text && i < COUNT_OF(UNITS); i++)
        if (slice_is(slice_trim(slice_of(unit)), UNITS[i].name))
            *points = number * UNITS[i].points;
    return (*points >= NARROWEST && *points <= WIDEST) ||
           setting_reject(setting,
                          "a width from 1 to 140 cm, as in \"12cm\", \"85mm\", \"3.4in\" or \"240pt\"", "");
}
