#include "base/number.h"

#include <math.h>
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
