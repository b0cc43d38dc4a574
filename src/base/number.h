/* Integer helpers, rectangles, and the few real functions that must give the same bits on every machine. */
#ifndef LIFEGIF_BASE_NUMBER_H
#define LIFEGIF_BASE_NUMBER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

/* The largest generation, and the largest coordinate either way. */
#define NUMBER_LIMIT ((int64_t)1 << 62)
/* In cells, of a bounded grid and of a recording's frames. */
enum { GRID_SIDE_LIMIT = 65536 };

/* Odd numbers with well-mixed bits, for hashing. The first is 2^64 over the golden ratio. */
#define GOLDEN_MULTIPLIER 0x9e3779b97f4a7c15U
#define MIXING_MULTIPLIER 0xd6e8feb86659fd93U

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}
static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}
static inline int64_t abs64(int64_t a) {
    return a < 0 ? -a : a;
}
static inline int64_t clamp64(int64_t value, int64_t low, int64_t high) {
    return min64(max64(value, low), high);
}
/* Unlike fmin and fmax, which are calls, this takes two instructions. NaN gives `low`. */
static inline double clamp_real(double value, double low, double high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

static inline int compare64(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

/* Division and remainder that round toward minus infinity. The divisor is positive. */
static inline int64_t floor_div(int64_t a, int64_t b) {
    assert(b > 0);
    return a / b - (a % b < 0);
}
static inline int64_t floor_mod(int64_t a, int64_t b) {
    assert(b > 0);
    return a % b + (a % b < 0 ? b : 0);
}
static inline int64_t ceil_div(int64_t a, int64_t b) {
    assert(b > 0);
    return a / b + (a % b > 0);
}

/* The lowest `count` bits, for count from 0 up. */
static inline uint64_t low_bits(int64_t count) {
    return (uint64_t)count >= 64 ? UINT64_MAX : ((uint64_t)1 << (count & 63)) - 1;
}

/* The builtin is a library call unless the whole program is compiled for a CPU that has the instruction. */
static inline int count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* Removes the lowest run of set bits from a non-zero word. Returns where it began, and stores its length. */
static inline int take_run(uint64_t *word, int *length) {
    assert(*word);
    int first = __builtin_ctzll(*word);
    uint64_t carried = *word + ((uint64_t)1 << first);
    *length = (carried ? __builtin_ctzll(carried) : 64) - first;
    *word &= carried;
    return first;
}

int64_t greatest_common_divisor(int64_t a, int64_t b);
/* a * b / c rounded down, without overflow on the way; c is positive. */
int64_t multiply_divide(int64_t a, int64_t b, int64_t c);

enum { DECIMAL_SIZE = 56 };
/* Writes the number, with commas between thousands if `grouped`, and returns `text`. */
char *number_format(uint128 value, bool grouped, char text[DECIMAL_SIZE]);
/* With so many digits at most, and in powers of ten only where it is huge or tiny. */
char *number_format_real(double value, int digits, bool grouped, char text[DECIMAL_SIZE]);

/* How much lives: a number of cells, or the sum of their shades. */
struct amount {
    uint128 count;
    double sum;
    bool is_sum;
};

static inline double amount_value(struct amount amount) {
    return amount.is_sum ? amount.sum : (double)amount.count;
}

/* For readers it is grouped, and a sum is rounded. For programs it is neither. */
char *amount_format(struct amount amount, bool for_readers, char text[DECIMAL_SIZE]);

/* libm's results differ in the last bit between platforms; these use only + - * /, which do not. */
double exact_log2(double value);
double exact_exp2(double value);

/* A place in cells or in pixels, which need not be whole. */
struct point {
    double x, y;
};

struct size {
    int64_t width, height;
};

/* Cells or pixels from (left, top) up to, but without, (right, bottom). A zeroed rect is empty. */
struct rect {
    int64_t left, top, right, bottom;
};

/* Holds every legal coordinate, with room to spare before overflow. */
#define RECT_EVERYTHING                                                                                      \
    ((struct rect){-NUMBER_LIMIT / 2 * 3, -NUMBER_LIMIT / 2 * 3, NUMBER_LIMIT / 2 * 3, NUMBER_LIMIT / 2 * 3})

static inline bool rect_empty(struct rect r) {
    return r.left >= r.right || r.top >= r.bottom;
}

/* Sizes saturate: a pattern may reach from -2^62 to 2^62. */
static inline int64_t rect_width(struct rect r) {
    int64_t width;
    return __builtin_sub_overflow(r.right, r.left, &width) ? INT64_MAX : width;
}

static inline int64_t rect_height(struct rect r) {
    return rect_width((struct rect){r.top, 0, r.bottom, 0});
}
static inline double rect_area(struct rect r) {
    return (double)rect_width(r) * (double)rect_height(r);
}

static inline struct rect rect_union(struct rect a, struct rect b) {
    if (rect_empty(a) || rect_empty(b))
        return rect_empty(a) ? b : a;
    return (struct rect){min64(a.left, b.left), min64(a.top, b.top), max64(a.right, b.right),
                         max64(a.bottom, b.bottom)};
}

static inline struct rect rect_clip(struct rect a, struct rect b) {
    return (struct rect){max64(a.left, b.left), max64(a.top, b.top), min64(a.right, b.right),
                         min64(a.bottom, b.bottom)};
}

static inline struct rect rect_grow(struct rect r, int64_t by) {
    return (struct rect){r.left - by, r.top - by, r.right + by, r.bottom + by};
}
static inline struct rect rect_move(struct rect r, int64_t dx, int64_t dy) {
    return (struct rect){r.left + dx, r.top + dy, r.right + dx, r.bottom + dy};
}
static inline bool rect_has_cell(struct rect r, int64_t x, int64_t y) {
    return x >= r.left && x < r.right && y >= r.top && y < r.bottom;
}
static inline bool rect_meets(struct rect a, struct rect b) {
    return !rect_empty(rect_clip(a, b));
}

static inline bool rect_holds(struct rect outer, struct rect inner) {
    return rect_empty(inner) || (outer.left <= inner.left && outer.top <= inner.top &&
                                 outer.right >= inner.right && outer.bottom >= inner.bottom);
}

static inline bool rect_legal(struct rect r) {
    return rect_holds((struct rect){-NUMBER_LIMIT, -NUMBER_LIMIT, NUMBER_LIMIT + 1, NUMBER_LIMIT + 1}, r);
}

#endif
