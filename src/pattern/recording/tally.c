/* Why it is fast: the loops over a whole batch have no branch, so they become vector code. Values are looked
 * at one by one only where a batch is not all bytes, and has more than two different ones. */
#include "pattern/recording/tally.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>

struct extremes {
    double least, most;
    bool has_gaps;
};

struct tally tally_begin(void) {
    return (struct tally){.least = INFINITY, .most = -INFINITY};
}

static struct extremes with_values(struct extremes found, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) {
            found.least = values[i] < found.least ? values[i] : found.least;
            found.most = values[i] > found.most ? values[i] : found.most;
        } else {
            found.has_gaps = true;
        }
    }
    return found;
}

/* A compiler may not reorder a search among doubles, so it is written for several lanes side by side. */
static struct extremes find_extremes(const double *values, size_t count) {
    enum { LANES = 32 };
    double least[LANES];
    double most[LANES];
    double zeros[LANES] = {0}; /* zero times a gap is NaN */
    for (size_t lane = 0; lane < LANES; lane++)
        least[lane] = most[lane] = values[0];
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        /* Unrolled, it would not be made vector code. */
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            double value = values[done + lane];
            least[lane] = least[lane] < value ? least[lane] : value;
            most[lane] = most[lane] > value ? most[lane] : value;
            zeros[lane] += 0 * value;
        }
    }
    struct extremes found = {.least = INFINITY, .most = -INFINITY};
    for (size_t lane = 0; lane < LANES; lane++) {
        found.least = least[lane] < found.least ? least[lane] : found.least;
        found.most = most[lane] > found.most ? most[lane] : found.most;
        found.has_gaps |= isnan(zeros[lane]);
    }
    /* A gap spoils its lane, so then all values are gone through again. */
    if (found.has_gaps)
        return with_values((struct extremes){.least = INFINITY, .most = -INFINITY}, values, count);
    return with_values(found, values + done, count - done);
}

static void add_bytes(struct tally *tally, const uint8_t *bytes, size_t count) {
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = bytes[i] < least ? bytes[i] : least;
        most = bytes[i] > most ? bytes[i] : most;
    }
    tally->least = fmin(tally->least, least);
    tally->most = fmax(tally->most, most);
    tally->has_byte[least] = true;
    tally->has_byte[most] = true;
    for (size_t i = 0; most - least > 1 && i < count; i++)
        tally->has_byte[bytes[i]] = true;
}

/* Takes values from 0 to 255. Returns whether all are whole. */
static bool turn_into_bytes(const double *restrict values, size_t count, bool are_floats,
                            uint8_t *restrict bytes) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(int)values[i];
    bool has_fraction = false;
    for (size_t i = 0; are_floats && i < count; i++)
        has_fraction |= values[i] > bytes[i];
    return !has_fraction;
}

static void add_value(struct tally *tally, double value) {
    for (size_t i = 0; i < tally->other_count; i++)
        if (tally->others[i] == value)
            return;
    bool is_whole = value == floor(value);
    if (is_whole && value >= 0 && value <= UINT8_MAX)
        tally->has_byte[(int)value] = true;
    else if (is_whole && tally->other_count < MOST_PLAIN_STATES)
        tally->others[tally->other_count++] = value;
    else
        tally->needs_shades = true;
}

static void add_values(struct tally *tally, const double *values, size_t count, struct extremes extremes) {
    add_value(tally, extremes.least);
    add_value(tally, extremes.most);
    for (size_t i = 0; i < count && !tally->needs_shades; i++) {
        /* Without a branch between them, which two values by turns would mispredict. */
        bool is_above_least = values[i] > extremes.least;
        bool is_below_most = values[i] < extremes.most;
        if (is_above_least & is_below_most)
            add_value(tally, values[i]);
    }
}

/* Returns whether they are all bytes, and then has stored them. */
static bool add_batch(struct tally *tally, const double *values, size_t count, bool are_floats,
                      uint8_t *bytes) {
    struct extremes extremes = find_extremes(values, count);
    tally->least = fmin(tally->least, extremes.least);
    tally->most = fmax(tally->most, extremes.most);
    tally->has_gaps |= extremes.has_gaps;
    tally->needs_shades |= extremes.has_gaps;
    if (tally->needs_shades)
        return false;
    if (extremes.least >= 0 && extremes.most <= UINT8_MAX &&
        turn_into_bytes(values, count, are_floats, bytes)) {
        add_bytes(tally, bytes, count);
        return true;
    }
    add_values(tally, values, count, extremes);
    return false;
}

bool tally_add(struct tally *tally, struct numbers numbers, uint8_t *bytes) {
    if (numbers.type == NUMBER_BYTE) {
        add_bytes(tally, numbers.bytes, numbers.count);
        return true;
    }
    bool are_floats = number_is_float(numbers.type);
    tally->has_floats |= are_floats;
    bool are_bytes = true;
    for (size_t first = 0; first < numbers.count; first += BATCH_SIZE) {
        double values[BATCH_SIZE];
        size_t count = numbers_convert(numbers, first, values);
        are_bytes &= add_batch(tally, values, count, are_floats, bytes + first);
    }
    return are_bytes;
}

static int compare_values(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

size_t tally_list(const struct tally *tally, double values[BYTE_VALUES + MOST_PLAIN_STATES]) {
    if (tally->needs_shades)
        return 0;
    size_t count = 0;
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        if (tally->has_byte[byte])
            values[count++] = byte;
    for (size_t i = 0; i < tally->other_count; i++)
        values[count++] = tally->others[i];
    memory_sort(values, count, sizeof *values, compare_values);
    return count;
}
