#include "config/value.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PHRASE_SIZE = 400 };

bool setting_blame(struct setting setting) {
    assert(setting.value && !task_ok(setting.task));
    const char *own = setting.value->string;
    if (own && !key_matches(own, setting.key))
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

bool key_matches(const char *typed, const char *key) {
    return text_same_name(typed, key) || (strcmp(key, "colors") == 0 && text_same_name(typed, "colours"));
}

void key_spell_as_flag(char *text) {
    while ((text = strchr(text, '_')))
        *text = '-';
}

/* Reads digits with an optional point, and commas or underscores between thousands. */
static bool take_digits(struct slice *text, int128 *digits, int64_t *decimals) {
    bool point = false, any = false;
    for (*digits = *decimals = 0; !slice_empty(*text); text->at++) {
        char c = *text->at;
        bool groups = (c == ',' || c == '_') && any && !point && strspn(text->at + 1, "0123456789") == 3;
        if (c == '.' && !point)
            point = true;
        else if (is_digit(c) && *digits < (int128)NUMBER_LIMIT * NUMBER_LIMIT / 16)
            *digits = *digits * 10 + (c - '0'), *decimals += point, any = true;
        else if (!groups)
            break;
    }
    return any;
}

bool value_is_integer(const cJSON *value, int64_t *number) {
    if (cJSON_IsNumber(value) && value->valuedouble == floor(value->valuedouble) &&
        fabs(value->valuedouble) <= 0x1p62) {
        *number = (int64_t)value->valuedouble;
        return true;
    }
    if (!cJSON_IsString(value))
        return false;
    struct slice text = slice_trim(slice_of(value->valuestring));
    bool negative = slice_take(&text, "-");
    int128 digits, factor = 10;
    int64_t decimals, exponent = 0;
    slice_take(&text, "+");
    if (!take_digits(&text, &digits, &decimals))
        return false;
    bool power = slice_take(&text, "^") || slice_take(&text, "**");
    if (((power || slice_take(&text, "e")) && !slice_take_integer(&text, &exponent)) || !slice_empty(text) ||
        (power && (decimals || exponent < 0)))
        return false;
    if (power)
        factor = digits > NUMBER_LIMIT ? (int128)NUMBER_LIMIT + 1 : digits, digits = 1;
    for (exponent = clamp64(exponent - decimals, -200, 200); exponent < 0 && digits % 10 == 0; exponent++)
        digits /= 10;
    for (; exponent > 0 && digits <= NUMBER_LIMIT; exponent--)
        digits *= factor;
    /* Too large is still a whole number, so that the message can speak of the limit. */
    *number = (digits > NUMBER_LIMIT ? INT64_MAX : (int64_t)digits) * (negative ? -1 : 1);
    return exponent >= 0;
}

static const char *spell_bound(int64_t bound, char text[DECIMAL_SIZE + 1]) {
    if (abs64(bound) == NUMBER_LIMIT)
        return bound < 0 ? "-2^62" : "2^62";
    text[0] = '-';
    return number_format((uint128)abs64(bound), true, text + 1) - (bound < 0);
}

bool value_integer(struct setting setting, int64_t least, int64_t most, int64_t *number) {
    int64_t found;
    if (value_is_integer(setting.value, &found) && found >= least && found <= most) {
        *number = found;
        return true;
    }
    char expected[PHRASE_SIZE], low[DECIMAL_SIZE + 1], high[DECIMAL_SIZE + 1];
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

bool value_real(struct setting setting, double least, double most, double *number) {
    struct slice rest;
    int64_t divisor = 1;
    double found = leading_real(setting.value, &rest);
    if ((!slice_take(&rest, "/") || slice_take_integer(&rest, &divisor)) && slice_empty(rest) &&
        divisor > 0 && (found /= (double)divisor) >= least && found <= most) {
        *number = found;
        return true;
    }
    char expected[PHRASE_SIZE];
    snprintf(expected, sizeof expected, "a number from %g to %g, without a unit", least, most);
    return setting_reject(setting, expected, "");
}

bool value_is_boolean(const cJSON *value, bool *flag) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    *flag = cJSON_IsTrue(value);
    for (size_t i = 0; cJSON_IsString(value) && i < COUNT_OF(WORDS); i++)
        if (slice_is(slice_of(value->valuestring), WORDS[i])) {
            *flag = i % 2;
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

bool value_bytes(struct setting setting, int64_t least, int64_t *bytes) {
    struct slice unit;
    double amount = leading_real(setting.value, &unit);
    int power = slice_take(&unit, "k")   ? 1
                : slice_take(&unit, "m") ? 2
                : slice_take(&unit, "g") ? 3
                : slice_take(&unit, "t") ? 4
                                         : 0;
    double base = power && slice_take(&unit, "i") ? 1024 : 1000;
    while (power--)
        amount *= base;
    if (!slice_take(&unit, "bytes"))
        slice_take(&unit, "b");
    if (slice_empty(unit) && amount >= (double)least && amount <= 0x1p60) {
        *bytes = (int64_t)(amount + 1e-3);
        return true;
    }
    char expected[PHRASE_SIZE], low[DECIMAL_SIZE + 1];
    snprintf(expected, sizeof expected, "a size such as \"500kB\" or \"2GiB\", of at least %s bytes",
             spell_bound(least, low));
    return setting_reject(setting, expected, "");
}

static void list_names(const char *const *names, const char *others, char phrase[PHRASE_SIZE]) {
    size_t size = 0;
    for (size_t i = 0; names[i] && size < PHRASE_SIZE; i++)
        size +=
            (size_t)snprintf(phrase + size, PHRASE_SIZE - size, "%s\"%s\"%s%s",
                             !i                        ? ""
                             : names[i + 1] || *others ? ", "
                                                       : " or ",
                             names[i], !names[i + 1] && *others ? " or " : "", names[i + 1] ? "" : others);
}

bool value_choice(struct setting setting, const char *const *names, const char *others, int *index) {
    struct speller speller = {.typed = cJSON_IsString(setting.value) ? setting.value->valuestring : ""};
    for (int i = 0; names[i]; i++) {
        if (text_same_name(speller.typed, names[i]) ||
            (strcmp(names[i], "gray") == 0 && text_same_name(speller.typed, "grey"))) {
            *index = i;
            return true;
        }
        speller_offer(&speller, names[i]);
    }
    char expected[PHRASE_SIZE];
    list_names(names, others, expected);
    return setting_reject(setting, expected, speller_hint(&speller, ""));
}

/* Two numbers in one string, with any of the usual marks between them. */
static bool split_pair(const cJSON *value, int64_t *first, int64_t *second) {
    struct slice text = slice_of(cJSON_IsString(value) ? value->valuestring : "");
    return slice_take_integer(&text, first) &&
           (slice_take(&text, "x") || slice_take(&text, "\xc3\x97") || slice_take(&text, "*") ||
            slice_take(&text, ",")) &&
           slice_take_integer(&text, second) && slice_empty(slice_trim(text));
}

static bool is_pair(const cJSON *value) {
    return cJSON_IsArray(value) && value->child && value->child->next && !value->child->next->next;
}

bool value_size(struct setting setting, int64_t most, const char *others, int64_t *width, int64_t *height) {
    const cJSON *sides[2] = {setting.value, setting.value};
    if (is_pair(setting.value))
        sides[0] = setting.value->child, sides[1] = sides[0]->next;
    if (cJSON_IsObject(setting.value) &&
        !value_fields(setting, (const char *const[]){"width", "height", NULL}, sides))
        return false;
    if ((split_pair(setting.value, width, height) ||
         (value_is_integer(sides[0], width) && value_is_integer(sides[1], height))) &&
        min64(*width, *height) >= 1 && max64(*width, *height) <= most)
        return true;
    char expected[PHRASE_SIZE], high[DECIMAL_SIZE + 1];
    snprintf(expected, sizeof expected,
             "%sa width and a height like \"64x48\", each from 1 to the limit of %s", others,
             spell_bound(most, high));
    struct speller speller = {.typed =
                                  *others && cJSON_IsString(setting.value) ? setting.value->valuestring : ""};
    speller_offer(&speller, "infinite");
    return setting_reject(setting, expected, speller_hint(&speller, ""));
}

bool value_point(struct setting setting, int64_t *x, int64_t *y) {
    if (!is_pair(setting.value))
        return split_pair(setting.value, x, y) || setting_reject(setting, "a place as [x, y]", "");
    return value_integer(setting_with(setting, setting.value->child), -NUMBER_LIMIT, NUMBER_LIMIT, x) &&
           value_integer(setting_with(setting, setting.value->child->next), -NUMBER_LIMIT, NUMBER_LIMIT, y);
}

bool value_fields(struct setting setting, const char *const *names, const cJSON **found) {
    char phrase[PHRASE_SIZE], expected[PHRASE_SIZE + 48];
    list_names(names, "", phrase);
    snprintf(expected, sizeof expected, "a JSON object, {\"key\": value}, with %s", phrase);
    for (size_t i = 0; names[i]; i++)
        found[i] = NULL;
    if (!cJSON_IsObject(setting.value))
        return setting_reject(setting, expected, "");
    for (const cJSON *member = setting.value->child; member; member = member->next) {
        struct speller speller = {.typed = member->string};
        size_t i = 0;
        for (; names[i] && !key_matches(member->string, names[i]); i++)
            speller_offer(&speller, names[i]);
        if (names[i] && !found[i])
            found[i] = member;
        else if (!key_matches(member->string, "description")) {
            if (names[i])
                task_record(setting.task, FAILURE_INPUT, "this key is repeated; keep one");
            task_record(setting.task, FAILURE_INPUT, "unknown key%s; expected %s", speller_hint(&speller, ""),
                        phrase);
            return setting_blame(setting_with(setting, member));
        }
    }
    return true;
}
