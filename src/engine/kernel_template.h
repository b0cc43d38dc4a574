/* The kernels of kernel.h, compiled once for each instruction set. The including file defines KERNEL_NAME,
 * KERNEL_WORDS (64-bit words in a vector), KERNEL_TARGET and KERNEL_COUNT_BITS.
 *
 * Why it is fast: Life is about 25 logic operations for a whole vector of cells, with no table and no branch.
 * Any other rule is interpreted gate by gate, but over 1,024 cells a gate, so the interpreting costs little.
 * Only the vectors that have a live cell nearby go through the gates, which is one in four around a lone
 * ship.
 */
#include <string.h>

#define KERNEL_INLINE KERNEL_TARGET static inline __attribute__((always_inline))

typedef uint64_t vector __attribute__((vector_size(8 * KERNEL_WORDS)));

enum { BLOCK_WORDS = 16, BLOCK_VECTORS = BLOCK_WORDS / KERNEL_WORDS };

KERNEL_INLINE vector load(const void *from) {
    vector value;
    memcpy(&value, from, sizeof value);
    return value;
}

KERNEL_INLINE void store(void *to, vector value) {
    memcpy(to, &value, sizeof value);
}

/* A row's cells with their neighbours, and how many are alive, without the cell and with it, as two bits. */
struct row {
    vector west, own, east, sides_low, sides_high, low, high;
};

/* Without `joined`, each word stands alone, and its outer bits come out wrong. */
KERNEL_INLINE struct row load_row(const char *at, bool joined) {
    struct row row = {.own = load(at)};
    row.west = joined ? row.own << 1 | load(at - 8) >> 63 : row.own << 1;
    row.east = joined ? row.own >> 1 | load(at + 8) << 63 : row.own >> 1;
    row.sides_low = row.west ^ row.east;
    row.sides_high = row.west & row.east;
    row.low = row.sides_low ^ row.own;
    row.high = row.sides_high | (row.sides_low & row.own);
    return row;
}

/* Two or three neighbours means exactly one of the four bits of weight two. */
KERNEL_INLINE vector life(struct row above, struct row middle, struct row below) {
    vector outer = above.low ^ below.low;
    vector ones = outer ^ middle.sides_low;
    vector carry = (above.low & below.low) | (outer & middle.sides_low);
    vector odd = above.high ^ below.high ^ middle.sides_high ^ carry;
    return odd & ~((above.high & below.high) | (middle.sides_high & carry)) & (ones | middle.own);
}

/* Works out `count` vectors, of which the first `busy` are filled in. It is a constant in each call, so that
 * the loops are unrolled. */
KERNEL_INLINE void run_gates(const struct circuit *circuit, size_t busy, size_t count,
                             vector places[PLACES][BLOCK_VECTORS], vector values[][BLOCK_VECTORS]) {
    for (size_t i = busy; i < count; i++)
        for (int place = 0; place < PLACES; place++)
            places[place][i] = (vector){0};
    for (int gate = 0; gate < circuit->gate_count; gate++) {
        const vector *place = places[circuit->gates[gate].place];
        const vector *dead = values[circuit->gates[gate].if_dead];
        const vector *alive = values[circuit->gates[gate].if_alive];
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            values[2 + gate][i] = dead[i] ^ ((dead[i] ^ alive[i]) & place[i]);
    }
}

KERNEL_INLINE bool is_empty(vector cells) {
    uint64_t any = 0;
    for (int i = 0; i < KERNEL_WORDS; i++)
        any |= cells[i];
    return !any;
}

KERNEL_INLINE void step_block_by_gates(const struct circuit *circuit, const char *in, char *out,
                                       ptrdiff_t pitch, bool joined) {
    vector places[PLACES][BLOCK_VECTORS];
    vector values[2 + CIRCUIT_MOST_GATES][BLOCK_VECTORS];
    size_t origins[BLOCK_VECTORS];
    size_t busy = 0;
    for (size_t i = 0; i < BLOCK_VECTORS; i++) {
        vector near = {0};
        for (ptrdiff_t y = 0; y < 3; y++) {
            struct row row = load_row(in + i * sizeof(vector) + (y - 1) * pitch, joined);
            places[3 * y][busy] = row.west;
            places[3 * y + 1][busy] = row.own;
            places[3 * y + 2][busy] = row.east;
            near |= joined ? row.west | row.own | row.east : row.own;
        }
        values[0][i] = (vector){0};
        values[1][i] = ~(vector){0};
        origins[busy] = i;
        busy += !circuit->is_quiet || !is_empty(near);
    }
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        store(out + i * sizeof(vector), (vector){0});
    if (busy > BLOCK_VECTORS / 2)
        run_gates(circuit, busy, BLOCK_VECTORS, places, values);
    else if (busy > BLOCK_VECTORS / 4)
        run_gates(circuit, busy, BLOCK_VECTORS / 2, places, values);
    else if (busy)
        run_gates(circuit, busy, BLOCK_VECTORS / 4, places, values);
    for (size_t i = 0; i < busy; i++)
        store(out + origins[i] * sizeof(vector), values[circuit->result][i]);
}

/* Steps BLOCK_WORDS words; the rows above and below are `pitch` bytes away. */
KERNEL_INLINE void step_block(const struct circuit *circuit, const void *in, void *out, ptrdiff_t pitch,
                              bool joined) {
    const char *from = in;
    if (circuit->is_life) {
        for (size_t i = 0; i < BLOCK_VECTORS; i++, from += sizeof(vector))
            store(
                (char *)out + i * sizeof(vector),
                life(load_row(from - pitch, joined), load_row(from, joined), load_row(from + pitch, joined)));
        return;
    }
    step_block_by_gates(circuit, in, out, pitch, joined);
}

KERNEL_TARGET static void step_grid(const struct circuit *circuit, const uint64_t *in, uint64_t *out,
                                    size_t stride, size_t rows) {
    enum { BAND = 24 };
    ptrdiff_t pitch = (ptrdiff_t)(stride * sizeof *in);
    if (!circuit->is_life || stride < 2 * (size_t)KERNEL_WORDS) {
        for (size_t i = 0; i < stride * rows; i += BLOCK_WORDS)
            step_block(circuit, in + i, out + i, pitch, true);
        return;
    }
    /* Going down a column, each row is added up once and used three times. A band stays in the cache. */
    for (size_t top = 0; top < rows; top += BAND)
        for (size_t x = 0; x < stride; x += KERNEL_WORDS) {
            size_t at = top * stride + x;
            size_t end = (top + BAND < rows ? top + BAND : rows) * stride + x;
            struct row above = load_row((const char *)(in + at) - pitch, true);
            struct row middle = load_row((const char *)(in + at), true);
#pragma GCC unroll 3
            for (; at < end; at += stride) {
                struct row below = load_row((const char *)(in + at) + pitch, true);
                store(out + at, life(above, middle, below));
                above = middle;
                middle = below;
            }
        }
}

KERNEL_TARGET static struct tile_change step_tile(const struct circuit *circuit, const struct tile_input *in,
                                                  uint64_t *out) {
    const uint64_t inside = low_bits(TILE_WIDTH) << 1;
    uint64_t rows[TILE_HEIGHT + 2];
    uint64_t next[TILE_HEIGHT];
    rows[0] = in->above;
    rows[TILE_HEIGHT + 1] = in->below;
    for (size_t y = 0; y < TILE_HEIGHT; y += KERNEL_WORDS)
        store(rows + 1 + y,
              load(in->west + y) >> TILE_WIDTH | load(in->own + y) | load(in->east + y) << TILE_WIDTH);
    for (size_t y = 0; y < TILE_HEIGHT; y += BLOCK_WORDS)
        step_block(circuit, rows + 1 + y, next + y, sizeof *rows, false);
    struct tile_change change = {.top_row = (next[0] & inside) ^ out[0],
                                 .bottom_row = (next[TILE_HEIGHT - 1] & inside) ^ out[TILE_HEIGHT - 1]};
    vector differs = {0};
    for (size_t y = 0; y < TILE_HEIGHT; y += KERNEL_WORDS) {
        vector cells = load(next + y) & inside;
        differs |= cells ^ load(out + y);
        store(out + y, cells);
    }
    for (int i = 0; i < KERNEL_WORDS; i++)
        change.any_row |= differs[i];
    if (change.any_row)
        for (size_t y = 0; y < TILE_HEIGHT; y++)
            change.population += KERNEL_COUNT_BITS(out[y]);
    return change;
}

enum { LEAF = 16, SIDE = 2 * LEAF, BORDER = LEAF / 2 };
/* The rows begin a vector in, so that they are aligned, and have an empty row on either side. */
enum { FIRST = 8, SQUARE_ROWS = FIRST + SIDE + FIRST };

/* Rows are 32 bits here, two to a word. What is wrong creeps in from the border a cell a step, short of the
 * middle. */
KERNEL_INLINE void lay_out_square(const uint16_t *const quarters[4], uint32_t rows[2][SQUARE_ROWS]) {
    for (int i = 0; i < 2; i++) {
        rows[i][FIRST - 1] = 0;
        rows[i][FIRST + SIDE] = 0;
    }
    for (size_t y = 0; y < LEAF; y++) {
        rows[0][FIRST + y] = quarters[0][y] | (uint32_t)quarters[1][y] << LEAF;
        rows[0][FIRST + LEAF + y] = quarters[2][y] | (uint32_t)quarters[3][y] << LEAF;
    }
}

KERNEL_TARGET static void step_square(const struct circuit circuits[2], int parity, int count,
                                      const uint16_t *const quarters[4], uint16_t *middle) {
    uint32_t rows[2][SQUARE_ROWS];
    lay_out_square(quarters, rows);
    for (int step = 0; step < count; step++)
        step_block(&circuits[(parity + step) & 1], rows[step & 1] + FIRST, rows[(step + 1) & 1] + FIRST,
                   sizeof **rows, false);
    for (size_t y = 0; y < LEAF; y++)
        middle[y] = (uint16_t)(rows[count & 1][FIRST + BORDER + y] >> BORDER);
}

KERNEL_TARGET static void count_square(const struct circuit *circuit, const uint16_t *const quarters[4],
                                       uint32_t *counts) {
    const uint64_t middle_of_two_rows = (low_bits(LEAF) << SIDE | low_bits(LEAF)) << BORDER;
    uint32_t rows[2][SQUARE_ROWS];
    lay_out_square(quarters, rows);
    for (int step = 0; step < BORDER; step++) {
        uint32_t *next = rows[(step + 1) & 1] + FIRST;
        step_block(circuit, rows[step & 1] + FIRST, next, sizeof **rows, false);
        int count = 0;
        for (size_t y = BORDER; y < BORDER + LEAF; y += 2) {
            uint64_t two_rows;
            memcpy(&two_rows, next + y, sizeof two_rows);
            count += KERNEL_COUNT_BITS(two_rows & middle_of_two_rows);
        }
        counts[step] = (uint32_t)count;
    }
}

const struct kernels KERNEL_NAME = {
    .grid = step_grid, .tile = step_tile, .square = step_square, .count_square = count_square};
