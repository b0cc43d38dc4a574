/* Unaligned 64-bit loads and stores in a stated byte order. */
#ifndef LIFEGIF_BASE_BYTES_H
#define LIFEGIF_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static inline uint64_t load_little(const void *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline void store_little(void *to, uint64_t word) {
    word = load_little(&word);
    memcpy(to, &word, sizeof word);
}

static inline uint64_t load_big(const void *from) {
    return __builtin_bswap64(load_little(from));
}
static inline void store_big(void *to, uint64_t word) {
    store_little(to, __builtin_bswap64(word));
}

/* The lowest bit of each byte of a word. */
#define LOW_BIT_OF_EACH_BYTE 0x0101010101010101U

/* Takes a word whose bytes are each 0 or 1. Byte i becomes bit i, since the product lines them up. */
static inline uint8_t gather_low_bits(uint64_t bytes) {
    return (uint8_t)(bytes * 0x0102040810204080U >> 56);
}

/* A 1 in place of each byte that is not zero. Adding carries into a byte's top bit if any lower one is set.
 */
static inline uint64_t mark_nonzero_bytes(uint64_t word) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7fU;
    return (((word & low) + low) | word) >> 7 & LOW_BIT_OF_EACH_BYTE;
}

/* Bit i becomes byte i, as 0 or 1. Each byte gets a copy, and keeps its own bit of it. */
static inline uint64_t spread_to_low_bits(uint8_t bits) {
    return mark_nonzero_bytes(bits * LOW_BIT_OF_EACH_BYTE & 0x8040201008040201U);
}

static inline uint64_t reverse_bits(uint64_t bits) {
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x0f0f0f0f0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0fU);
    return __builtin_bswap64(bits);
}

/* Bit i tells whether the bytes at i differ, for sixteen of them. */
static inline uint64_t find_differing_bytes(const uint8_t *a, const uint8_t *b) {
#ifdef __SSE2__
    __m128i same = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)a), _mm_loadu_si128((const void *)b));
    return (uint16_t)~_mm_movemask_epi8(same);
#else
    uint64_t first = gather_low_bits(mark_nonzero_bytes(load_little(a) ^ load_little(b)));
    return first | (uint64_t)gather_low_bits(mark_nonzero_bytes(load_little(a + 8) ^ load_little(b + 8)))
                       << 8;
#endif
}

#endif
