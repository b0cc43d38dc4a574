/* Unaligned 64-bit loads and stores in a stated byte order. */
#ifndef LIFEGIF_BASE_BYTES_H
#define LIFEGIF_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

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

#endif
