#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double LN_2 = 0.6931471805599453;

/* Of either series below. Any later term is lost in a double's last bit. */
enum { SERIES_TERMS = 20 };

int64_t greatest_common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return abs64(a);
}

int64_t multiply_divide(int64_t a, int64_t b, int64_t c) {
    assert(c > 0);
    int128 product = (int128)a * b;
    return (int64_t)(product / c - (product % c < 0));
}

char *number_format(uint128 value, bool grouped, char text[DECIMAL_SIZE]) {
    char *at = text + DECIMAL_SIZE - 1;
    *at = '\0';
    for (int digits = 0; value || !digits; digits++) {
        if (grouped && digits && digits % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + (int)(value % 10));
        value /= 10;
    }
    return memmove(text, at, strlen(at) + 1);
}

char *number_format_real(double value, int digits, bool grouped, char text[DECIMAL_SIZE]) {
    /* Up to here a double holds every whole number, and none of its digits is made up. */
    const double longest_in_full = 1e15;
    char plain[DECIMAL_SIZE / 2];
    /* Adding zero drops the sign of a negative zero. */
    snprintf(plain, sizeof plain, "%.*g", digits, value + 0.0);
    if (strstr(plain, "e+") && fabs(value) < longest_in_full)
        snprintf(plain, sizeof plain, "%.0f", value);
    const char *first = plain + (plain[0] == '-');
    const char *point = first + strspn(first, "0123456789");
    char *out = text;
    for (const char *at = plain; *at; at++) {
        if (grouped && at > first && at < point && (point - at) % 3 == 0)
            *out++ = ',';
        *out++ = *at;
    }
    *out = '\0';
    return text;
}

char *amount_format(struct amount amount, bool for_readers, char text[DECIMAL_SIZE]) {
    enum { DIGITS_FOR_READERS = 6 };
    if (!amount.is_sum)
        return number_format(amount.count, for_readers, text);
    return number_format_real(amount.sum, for_readers ? DIGITS_FOR_READERS : DBL_DIG, for_readers, text);
}

double exact_log2(double value) {
    int exponent;
    double mantissa = 2 * frexp(value, &exponent);
    /* ln m = 2 artanh((m - 1) / (m + 1)), and the argument is at most 1/3. */
    double ratio = (mantissa - 1) / (mantissa + 1);
    double power = ratio;
    double sum = 0;
    for (int odd = 1; odd < 2 * SERIES_TERMS; odd += 2) {
        sum += power / odd;
        power *= ratio * ratio;
    }
    return exponent - 1 + 2 * sum / LN_2;
}

double exact_exp2(double value) {
    double whole = floor(value);
    double x = (value - whole) * LN_2;
    double sum = 1;
    /* Taylor's series of e^x, from its innermost term out. */
    for (int n = SERIES_TERMS; n > 0; n--)
        sum = 1 + sum * x / n;
    return ldexp(sum, (int)whole);
}
