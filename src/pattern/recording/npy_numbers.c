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
    static void name(const uint8_t *bytes, size_t count, size_t stride, double *values) {                    \
        for (size_t i = 0; i < count; i++) {                                                                 \
            type item;                                                                                       \
            memcpy(&item, bytes + i * stride, sizeof item);                                                  \
            values[i] = (double)(value);                                                                     \
        }                                                                                                    \
    }

CONVERTER(convert_b1, uint8_t, item != 0)
CONVERTER(convert_i1, int8_t, item)
CONVERTER(convert_i2, int16_t, item)
CONVERTER(convert_i4, int32_t, item)
CONVERTER(convert_i8, int64_t, item)
CONVERTER(convert_u1, uint8_t, item)
CONVERTER(convert_u2, uint16_t, item)
CONVERTER(convert_u4, uint32_t, item)
CONVERTER(convert_u8, uint64_t, item)
CONVERTER(convert_f2, uint16_t, from_half(item))
CONVERTER(convert_f4, float, item)
CONVERTER(convert_f8, double, item)
CONVERTER(convert_long, long double, item)

/* To NumPy too, a float of more than 8 bytes is the machine's own long double. */
static const struct {
    char kind;
    size_t size;
    void (*convert)(const uint8_t *bytes, size_t count, size_t stride, double *values);
} TYPES[] = {{'b', 1, convert_b1},
             {'i', 1, convert_i1},
             {'i', 2, convert_i2},
             {'i', 4, convert_i4},
             {'i', 8, convert_i8},
             {'u', 1, convert_u1},
             {'u', 2, convert_u2},
             {'u', 4, convert_u4},
             {'u', 8, convert_u8},
             {'f', 2, convert_f2},
             {'f', 4, convert_f4},
             {'f', 8, convert_f8},
             {'f', sizeof(long double), convert_long}};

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
    int64_t size = 0;
    bool has_size = slice_take_integer(&rest, &size) && slice_empty(rest);
    for (size_t i = 0; has_size && i < COUNT_OF(TYPES); i++) {
        type->size = TYPES[i].size;
        type->convert = TYPES[i].convert;
        type->is_state = type->convert == convert_u1;
        if (TYPES[i].kind == (type->is_complex ? 'f' : kind) && (int64_t)npy_item_size(type) == size)
            return true;
    }
    return task_reject(
        task, "the array's dtype, %.*s, is no kind of number that lifegif reads; save it with .astype(float)",
        SLICE_SHOWN(description));
}

void npy_swap_bytes(const struct npy_type *type, uint8_t *bytes, size_t count) {
    size_t total = count * npy_item_size(type);
    for (size_t first = 0; type->is_swapped && first < total; first += type->size) {
        for (size_t low = first, high = first + type->size - 1; low < high; low++, high--) {
            uint8_t kept = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = kept;
        }
    }
}
