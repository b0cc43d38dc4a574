/* The kernels of tiles and squares for AVX-512, in which a tile is four registers and a square is two.
 *
 * Why it is fast: the rows above and below come from sliding one register into the next, so nothing waits for
 * memory. Life's adders take three inputs at a time. Any other rule needs no gates: its whole table fits one
 * register, and 64 cells are looked up in it at once. */
#include "engine/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi,avx512vpopcntdq")))
#define INLINE TARGET static inline __attribute__((always_inline))

typedef uint64_t vector __attribute__((vector_size(64)));

enum { WORDS = 8, TILE_VECTORS = TILE_HEIGHT / WORDS, LEAF = 16, BORDER = LEAF / 2 };

/* Each word is one or two rows, and its outer bits come out wrong. */
struct rows {
    vector above, own, below;
};

INLINE vector sum_of(vector a, vector b, vector c) {
    enum { ODD = 0x96 }; /* the truth table */
    return (vector)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, ODD);
}

INLINE vector carry_of(vector a, vector b, vector c) {
    enum { MAJORITY = 0xe8 };
    return (vector)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, MAJORITY);
}

/* Two or three neighbours means exactly one of the four bits of weight two. */
INLINE vector step_life(struct rows rows) {
    vector above_low = sum_of(rows.above << 1, rows.above, rows.above >> 1);
    vector above_high = carry_of(rows.above << 1, rows.above, rows.above >> 1);
    vector below_low = sum_of(rows.below << 1, rows.below, rows.below >> 1);
    vector below_high = carry_of(rows.below << 1, rows.below, rows.below >> 1);
    vector sides_low = (rows.own << 1) ^ (rows.own >> 1);
    vector sides_high = (rows.own << 1) & (rows.own >> 1);
    vector ones = sum_of(above_low, sides_low, below_low);
    vector carry = carry_of(above_low, sides_low, below_low);
    vector twos = sum_of(above_high, sides_high, below_high);
    vector fours = carry_of(above_high, sides_high, below_high);
    return (twos ^ carry) & ~fours & (ones | rows.own);
}

/* A byte for each cell of the word, with the eight cells from `back` places west of it on. */
INLINE __m512i spread(uint64_t word, char back) {
    const uint64_t first_eight = 0x0706050403020100;
    const uint64_t eight_more = 0x0808080808080808;
    const vector columns = first_eight + eight_more * (vector){0, 1, 2, 3, 4, 5, 6, 7};
    __m512i starts = _mm512_sub_epi8((__m512i)columns, _mm512_set1_epi8(back));
    return _mm512_multishift_epi64_epi8(starts, _mm512_set1_epi64((long long)word));
}

INLINE vector step_by_table(const struct circuit *circuit, struct rows rows) {
    enum { WINDOW = 3 };
    const uint64_t low_windows = 0x0707070707070707;
    const __m512i single_bits = _mm512_set1_epi64((long long)0x8040201008040201);
    const __m512i table = _mm512_loadu_si512(circuit->table);
    __m512i near = (__m512i)(rows.above | rows.own | rows.below);
    if (circuit->is_quiet && !_mm512_test_epi64_mask(near, near))
        return (vector){0};
    uint64_t next[WORDS];
    for (size_t i = 0; i < WORDS; i++) {
        vector above = (vector)spread(rows.above[i], 1);
        vector own = (vector)spread(rows.own[i], 1 + WINDOW);
        vector index = (above & low_windows) | (own & ~low_windows);
        __m512i entries = _mm512_permutexvar_epi8((__m512i)index, table);
        __m512i wanted_bits = _mm512_permutexvar_epi8(spread(rows.below[i], 1), single_bits);
        next[i] = _mm512_test_epi8_mask(entries, wanted_bits);
    }
    return (vector)_mm512_loadu_si512(next);
}

INLINE vector step_rows(const struct circuit *circuit, struct rows rows) {
    return circuit->is_life ? step_life(rows) : step_by_table(circuit, rows);
}

INLINE vector load(const uint64_t *words) {
    return (vector)_mm512_loadu_si512(words);
}

TARGET static struct tile_change step_tile(const struct circuit *circuit, const struct tile_input *in,
                                           uint64_t *out) {
    const uint64_t inside = low_bits(TILE_WIDTH) << 1;
    __m512i column[1 + TILE_VECTORS + 1];
    column[0] = _mm512_set1_epi64((long long)in->above);
    column[1 + TILE_VECTORS] = _mm512_set1_epi64((long long)in->below);
    for (size_t y = 0; y < TILE_HEIGHT; y += WORDS)
        column[1 + y / WORDS] = (__m512i)(load(in->west + y) >> TILE_WIDTH | load(in->own + y) |
                                          load(in->east + y) << TILE_WIDTH);
    vector differences[TILE_VECTORS];
    vector any = {0};
    vector counts = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < TILE_VECTORS; i++) {
        struct rows rows = {(vector)_mm512_alignr_epi64(column[i + 1], column[i], WORDS - 1),
                            (vector)column[i + 1],
                            (vector)_mm512_alignr_epi64(column[i + 2], column[i + 1], 1)};
        vector next = step_rows(circuit, rows) & inside;
        differences[i] = next ^ load(out + i * WORDS);
        _mm512_storeu_si512(out + i * WORDS, (__m512i)next);
        any |= differences[i];
        counts += (vector)_mm512_popcnt_epi64((__m512i)next);
    }
    return (struct tile_change){.any_row = (uint64_t)_mm512_reduce_or_epi64((__m512i)any),
                                .top_row = differences[0][0],
                                .bottom_row = differences[TILE_VECTORS - 1][WORDS - 1],
                                .population = (int)_mm512_reduce_add_epi64((__m512i)counts)};
}

/* Rows are 32 bits here. What is wrong creeps in from the border a cell a step, short of the middle. */
struct square {
    __m512i north, south;
};

INLINE __m512i join_leaves(const uint16_t *west, const uint16_t *east) {
    __m512i west_rows = _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)west));
    __m512i east_rows = _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)east));
    return _mm512_or_si512(west_rows, _mm512_slli_epi32(east_rows, LEAF));
}

INLINE struct square lay_out_square(const uint16_t *const quarters[4]) {
    return (struct square){join_leaves(quarters[0], quarters[1]), join_leaves(quarters[2], quarters[3])};
}

/* Each half has the other both above and below it. One of those is wrong, but lies at the border. */
INLINE __m512i step_half(const struct circuit *circuit, __m512i half, __m512i other) {
    struct rows rows = {(vector)_mm512_alignr_epi32(half, other, LEAF - 1), (vector)half,
                        (vector)_mm512_alignr_epi32(other, half, 1)};
    return (__m512i)step_rows(circuit, rows);
}

INLINE struct square step_once(const struct circuit *circuit, struct square square) {
    return (struct square){step_half(circuit, square.north, square.south),
                           step_half(circuit, square.south, square.north)};
}

INLINE __m256i middle_of(struct square square) {
    __m512i rows = _mm512_alignr_epi32(square.south, square.north, BORDER);
    return _mm512_cvtepi32_epi16(_mm512_srli_epi32(rows, BORDER));
}

TARGET static void step_square(const struct circuit circuits[2], int parity, int count,
                               const uint16_t *const quarters[4], uint16_t *middle) {
    struct square square = lay_out_square(quarters);
    for (int step = 0; step < count; step++)
        square = step_once(&circuits[(parity + step) & 1], square);
    _mm256_storeu_si256((void *)middle, middle_of(square));
}

TARGET static void count_square(const struct circuit *circuit, const uint16_t *const quarters[4],
                                uint32_t *counts) {
    struct square square = lay_out_square(quarters);
    for (int step = 0; step < BORDER; step++) {
        square = step_once(circuit, square);
        __m512i middle = _mm512_inserti64x4(_mm512_setzero_si512(), middle_of(square), 0);
        counts[step] = (uint32_t)_mm512_reduce_add_epi64(_mm512_popcnt_epi64(middle));
    }
}

static void step_grid(const struct circuit *circuit, const uint64_t *in, uint64_t *out, size_t stride,
                      size_t rows) {
    avx2_kernels.grid(circuit, in, out, stride, rows);
}

const struct kernels avx512_kernels = {
    .grid = step_grid, .tile = step_tile, .square = step_square, .count_square = count_square};
#endif
