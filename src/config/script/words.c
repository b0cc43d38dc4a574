#include "config/script/reading.h"

#include "base/color.h"

#include <stdio.h>

struct slice reading_peek(const struct reading *reading) {
    struct slice rest = slice_trim(reading->rest);
    struct slice word = {rest.at, rest.at};
    if (slice_empty(rest) || *rest.at != '"') {
        while (word.end < rest.end && !is_space(*word.end))
            word.end++;
        return word;
    }
    for (word.end++; word.end < rest.end && *word.end != '"'; word.end++)
        if (*word.end == '\\' && word.end + 1 < rest.end)
            word.end++;
    if (word.end < rest.end)
        word.end++;
    return word;
}

struct slice reading_word(struct reading *reading) {
    struct slice word = reading_peek(reading);
    reading->rest.at = slice_empty(word) ? reading->rest.end : word.end;
    return word;
}

bool reading_take(struct reading *reading, const char *word) {
    if (!slice_is(reading_peek(reading), word))
        return false;
    reading_word(reading);
    return true;
}

static bool parse_decimal(struct slice text, double *number) {
    enum { LONGEST = 30 };
    double sign = slice_take(&text, "-") ? -1 : 1;
    if (slice_size(text) > LONGEST || slice_only(text, "."))
        return false;
    struct slice whole = slice_split(&text, '.');
    if (!slice_only(whole, "0123456789") || !slice_only(text, "0123456789"))
        return false;
    double digits = 0;
    double divisor = 1;
    for (; !slice_empty(whole); whole.at++)
        digits = 10 * digits + (*whole.at - '0');
    for (; !slice_empty(text); text.at++) {
        digits = 10 * digits + (*text.at - '0');
        divisor *= 10;
    }
    *number = sign * digits / divisor;
    return true;
}

bool reading_number(struct reading *reading, double least, double most, double *number) {
    struct slice word = reading_peek(reading);
    double value;
    double divisor = 1;
    if (!parse_decimal(slice_split(&word, '/'), &value) ||
        (!slice_empty(word) && !parse_decimal(word, &divisor)))
        return false;
    if (divisor == 0 || value / divisor < least || value / divisor > most)
        return false;
    *number = value / divisor;
    reading_word(reading);
    return true;
}

bool reading_integer(struct reading *reading, double least, double most, int64_t *number) {
    double value;
    if (!reading_number(reading, least, most, &value))
        return false;
    *number = (int64_t)value;
    return true;
}

bool reading_color(struct reading *reading, int32_t *color) {
    enum { CHANNELS = 3, NAME_SIZE = 32 };
    int64_t channels[CHANNELS];
    if (reading_integer(reading, 0, UINT8_MAX, &channels[0])) {
        if (!reading_integer(reading, 0, UINT8_MAX, &channels[1]) ||
            !reading_integer(reading, 0, UINT8_MAX, &channels[2]))
            return false;
        *color = (int32_t)(channels[0] << 16 | channels[1] << 8 | channels[2]);
        return true;
    }
    struct slice word = reading_peek(reading);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)min64((int64_t)slice_size(word), NAME_SIZE), word.at);
    uint32_t parsed;
    struct speller speller = {0};
    if (!color_parse(name, &parsed, &speller) || parsed == COLOR_TRANSPARENT)
        return false;
    *color = (int32_t)(parsed & COLOR_CHANNELS);
    reading_word(reading);
    return true;
}

bool reading_text(struct reading *reading, struct slice *text) {
    struct slice word = reading_peek(reading);
    if (slice_size(word) < 2 || *word.at != '"' || word.end[-1] != '"')
        return false;
    *text = (struct slice){word.at + 1, word.end - 1};
    reading_word(reading);
    return true;
}
