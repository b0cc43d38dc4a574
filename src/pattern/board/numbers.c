/* Reads an entry of a board as a number, however a program or a spreadsheet has printed it. */
#include "pattern/board/board.h"

#include <string.h>

/* Past any state and any index. */
enum { LARGEST_ENTRY = 1 << 30, LARGEST_EXPONENT = 99 };

struct slice board_unquote(struct slice text) {
    text = slice_trim(text);
    bool quoted = slice_size(text) >= 2 && strchr("\"'", *text.at) && text.end[-1] == *text.at;
    return quoted ? slice_trim((struct slice){text.at + 1, text.end - 1}) : text;
}

/* The whole number of which the first `whole_digits` digits stand before the point. */
static int32_t value_of_digits(struct slice digits, int64_t whole_digits) {
    int64_t value = 0;
    for (const char *at = digits.at; at < digits.end; at++) {
        if (!is_digit(*at))
            continue;
        if (whole_digits <= 0 && *at != '0')
            return ENTRY_BAD_NUMBER;
        if (whole_digits > 0)
            value = min64(10 * value + (*at - '0'), LARGEST_ENTRY);
        whole_digits--;
    }
    for (; whole_digits > 0; whole_digits--)
        value = min64(10 * value, LARGEST_ENTRY);
    return (int32_t)value;
}

/* Such as 1, 1.0, 1,0 or 1.000000000000000000e+00. It is worked out from the digits, to need no locale. */
static int32_t number_of(struct slice text) {
    bool negative = slice_take(&text, "-");
    struct slice digits = {text.at, text.at};
    while (digits.end < text.end && (is_digit(*digits.end) || strchr(".,", *digits.end)))
        digits.end++;
    text.at = digits.end;
    int64_t exponent = 0;
    if (slice_take(&text, "e") && !slice_take_integer(&text, &exponent))
        return ENTRY_WORD;
    if (slice_only(digits, ".,") || !slice_empty(text))
        return ENTRY_WORD;
    if (slice_count(digits, '.') + slice_count(digits, ',') > 1)
        return ENTRY_BAD_NUMBER;
    const char *point = digits.at;
    while (point < digits.end && is_digit(*point))
        point++;
    int32_t value =
        value_of_digits(digits, point - digits.at + clamp64(exponent, -LARGEST_EXPONENT, LARGEST_EXPONENT));
    return negative && value ? ENTRY_BAD_NUMBER : value;
}

int32_t table_entry_of(struct slice text) {
    text = board_unquote(text);
    if (slice_empty(text))
        return ENTRY_EMPTY;
    if (slice_is(text, "true") || slice_is(text, "false"))
        return slice_is(text, "true");
    return number_of(text);
}
