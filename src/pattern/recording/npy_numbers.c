#include "pattern/recording/npy_numbers.h"

#include <math.h>
#include <string.h>

/* IEEE 754's 16 bits: a sign, 5 of the exponent, and 10 of the fraction. */
static double from_half(uint16_t bits) {
    enum { FRACTION_BITS = 10, HIGHEST_EXPONENT = 31, BIAS = 15 };
    int exponent = bits >> FRACTION_BITS & HIGHEST_EXPONENT;
    int fraction = bits & ((1 << FRACTION_BITS) - 1);
    double value = ldexp(fraction, 1 - BIAS - FRACTION_BITS);
    if (exponent == HIGHEST_EXPONENT)
        value = fraction ? NAN : INFINITY;
    else if (exponent)
        value = ldexp(fraction + (1 << FRACTION_BITS), exponent - BIAS - FRACTION_BITS);
    return bits >> 15 ? -value : value;
}

/* Each type has a loop of its own, so that a number takes an instruction or two. */
#define CONVERTER(name, type, value)                                                                         \
    static void name(const uint8_t *restrict bytes, size_t count, double *restrict values) {                 \
        for (size_t i = 0; i < count; i++) {                                                                 \
            type item;                                                                                       \
            memcpy(&item, bytes + i * sizeof item, sizeof item);                                             \
            values[i] = (double)(value);                                                                     \
        }                                                                                                    \
    }

CONVERTER(convert_u1, uint8_t, item)
CONVERTER(convert_u2, uint16_t, item)
CONVERTER(convert_u4, uint32_t, item)
CONVERTER(convert_u8, uint64_t, item)
CONVERTER(convert_i1, int8_t, item)
CONVERTER(convert_i2, int16_t, item)
CONVERTER(convert_i4, int32_t, item)
CONVERTER(convert_i8, int64_t, item)
CONVERTER(convert_f2, uint16_t, from_half(item))
CONVERTER(convert_f4, float, item)
CONVERTER(convert_f8, double, item)
CONVERTER(convert_long, long double, item)

/* To NumPy too, a float of more than 8 bytes is the machine's own long double. */
static const struct {
    char letter;
    size_t size;
    void (*convert)(const uint8_t *bytes, size_t count, double *values);
} TYPES[] = {
    [NUMBER_BYTE] = {'u', 1, convert_u1},   [NUMBER_UINT16] = {'u', 2, convert_u2},
    [NUMBER_UINT32] = {'u', 4, convert_u4}, [NUMBER_UINT64] = {'u', 8, convert_u8},
    [NUMBER_INT8] = {'i', 1, convert_i1},   [NUMBER_INT16] = {'i', 2, convert_i2},
    [NUMBER_INT32] = {'i', 4, convert_i4},  [NUMBER_INT64] = {'i', 8, convert_i8},
    [NUMBER_HALF] = {'f', 2, convert_f2},   [NUMBER_FLOAT] = {'f', 4, convert_f4},
    [NUMBER_DOUBLE] = {'f', 8, convert_f8}, [NUMBER_LONG_DOUBLE] = {'f', sizeof(long double), convert_long}};

size_t number_size(enum number_type type) {
    return TYPES[type].size;
}

size_t numbers_convert(struct numbers numbers, size_t first, double values[BATCH_SIZE]) {
    size_t count = numbers.count - first < BATCH_SIZE ? numbers.count - first : BATCH_SIZE;
    TYPES[numbers.type].convert((const uint8_t *)numbers.bytes + first * number_size(numbers.type), count,
                                values);
    return count;
}

bool npy_find_type(struct task *task, struct slice description, struct npy_type *type) {
    const char foreign_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<';
    struct slice rest = description;
    *type = (struct npy_type){.is_swapped = !slice_empty(rest) && *rest.at == foreign_order};
    if (!slice_empty(rest) && strchr("<>|=", *rest.at))
        rest.at++;
    char kind = '\0';
    if (!slice_empty(rest))
        kind = *rest.at++;
    if (kind == 'O')
        return task_reject(task, "the array holds Python objects, which lifegif never unpickles; save "
                                 "numbers, as in np.array(boards, dtype=float)");
    type->is_complex = kind == 'c';
    if (type->is_complex)
        kind = 'f';
    /* A boolean is a byte of 0 or 1. */
    if (kind == 'b')
        kind = 'u';
    int64_t size = 0;
    bool has_size = slice_take_integer(&rest, &size) && slice_empty(rest);
    for (size_t i = 0; has_size && i < COUNT_OF(TYPES); i++) {
        type->number = (enum number_type)i;
        if (TYPES[i].letter == kind && (int64_t)npy_item_size(*type) == size)
            return true;
    }
    return task_reject(
        task, "the array's dtype, %.*s, is no kind of number that lifegif reads; save it with .astype(float)",
        SLICE_SHOWN(description));
}

static void reverse_each(uint8_t *bytes, size_t total, size_t size) {
    for (size_t first = 0; first < total; first += size) {
        for (size_t low = first, high = first + size - 1; low < high; low++, high--) {
            uint8_t kept = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = kept;
        }
    }
}

bool npy_make_plain(struct npy_type type, uint8_t *bytes, size_t count) {
    size_t size = number_size(type.number);
    if (type.is_swapped)
        reverse_each(bytes, count * npy_item_size(type), size);
    for (size_t i = 0; type.is_complex && i < count; i++) {
        double imaginary;
        TYPES[type.number].convert(bytes + (2 * i + 1) * size, 1, &imaginary);
        if (imaginary != 0)
            return false;
        memmove(bytes + i * size, bytes + 2 * i * size, size);
    }
    return true;
}
