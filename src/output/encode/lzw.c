/* LZW is a search for the longest string in a table that begins the remaining pixels. Why this one is fast:
 *
 * 1. The table is a trie that takes eight bits of packed pixels a step. A string that ends inside a step is
 *    written into every entry that it begins, the way routers expand prefixes, so one look-up also finds
 *    where it ends.
 * 2. A run of background skips to the deepest node of zeros, 64 bits at a time.
 * 3. A full table is kept for as long as it serves (GIF's deferred clear). It no longer changes, so stretches
 *    of pixels can be matched independently: several lanes go through one branch-free loop, and hide each
 *    other's cache misses. Cutting between lanes costs one code, since every prefix of a string is in the
 *    table too. */
#include "output/encode/lzw.h"

#include "base/memory.h"
#include "base/number.h"
#include "output/encode/lzw_codes.h"

/* An entry is a code with the number of bits, 0 to 8, that it takes in this step; or DEEPER and a node. */
enum { CODE_MASK = CODES - 1, DEEPER = 9 << FULL_WIDTH };
/* The number of lanes shapes where the cuts fall, and so the bytes. More would not fit in registers. */
enum { LANES = 6, LANE_BITS = 1 << 16, LANE_CODES = LANE_BITS + 8 };

struct lzw {
    uint16_t nodes[CODES][256];
    uint16_t parents[CODES];    /* the code of a string without its last symbol */
    uint16_t zero_nodes[CODES]; /* the node after so many bytes of zeros */
    uint16_t lanes[LANES][LANE_CODES];
    size_t node_count, zero_depth;

    struct lzw_input input;
    size_t position, end; /* in bits */
    struct code_stream codes;
    struct buffer strips; /* working space */
};

struct match {
    unsigned code;
    size_t end;      /* in bits */
    uint16_t *entry; /* the last one looked at */
};

struct lzw *lzw_create(struct task *task) {
    /* Not zeroed, so that only the nodes in use take up memory. */
    struct lzw *lzw = memory_resize(task, NULL, 1, sizeof *lzw);
    if (lzw)
        lzw->strips = (struct buffer){0};
    return lzw;
}

static inline unsigned byte_at(const uint8_t *symbols, size_t position) {
    return (unsigned)(load_big(symbols + position / 8) << position % 8 >> 56);
}

static inline void fill(uint16_t *entries, unsigned count, unsigned value) {
    typedef uint16_t eight __attribute__((vector_size(16)));
    eight values = (eight){0} + (uint16_t)value;
    if (count >= 8)
        for (unsigned i = 0; i < count; i += 8)
            memcpy(entries + i, &values, sizeof values);
    else
        for (unsigned i = 0; i < count; i++)
            entries[i] = (uint16_t)value;
}

static void clear_table(struct lzw *lzw) {
    unsigned bits = (unsigned)lzw->input.bits;
    codes_clear(&lzw->codes, lzw->input.code_size);
    for (unsigned symbol = 0; symbol < 1U << bits; symbol++)
        fill(lzw->nodes[0] + (symbol << (8 - bits)), 256U >> bits,
             bits << FULL_WIDTH | (symbol ^ lzw->input.commonest));
    lzw->node_count = 1;
    lzw->zero_nodes[0] = 0;
    lzw->zero_depth = 0;
}

/* The longest string from `node` on. It may run past the end of the pixels. */
static inline struct match walk(struct lzw *lzw, size_t node, size_t position) {
    const uint8_t *symbols = lzw->input.symbols;
    for (;; position += 8) {
        uint16_t *entry = &lzw->nodes[node][byte_at(symbols, position)];
        if (*entry < DEEPER)
            return (struct match){*entry & CODE_MASK, position + (*entry >> FULL_WIDTH), entry};
        node = *entry & CODE_MASK;
    }
}

static inline struct match longest_match(struct lzw *lzw, size_t position) {
    const uint8_t *at = lzw->input.symbols + position / 8;
    if (load_big(at) << position % 8)
        return walk(lzw, 0, position);
    size_t zeros = 8;
    while (zeros <= lzw->zero_depth && !load_little(at + zeros))
        zeros += 8;
    size_t depth = zeros - 1 < lzw->zero_depth ? zeros - 1 : lzw->zero_depth;
    return walk(lzw, lzw->zero_nodes[depth], position + 8 * depth);
}

static inline struct match cut_to(const struct lzw *lzw, struct match match, size_t end) {
    for (; match.end > end; match.end -= (size_t)lzw->input.bits)
        match.code = lzw->parents[match.code];
    return match;
}

/* Adds the matched string with the symbol that follows it. */
static inline void add_string(struct lzw *lzw, struct match match) {
    size_t index = (size_t)(match.entry - (uint16_t *)lzw->nodes);
    size_t node = index / 256;
    unsigned byte = index % 256;
    unsigned taken = *match.entry >> FULL_WIDTH;
    /* A string that fills its step goes on in a new node, all of whose entries so far end that string. */
    if (taken == 8) {
        bool all_zeros = !byte && node == lzw->zero_nodes[lzw->zero_depth];
        node = lzw->node_count++;
        if (all_zeros)
            lzw->zero_nodes[++lzw->zero_depth] = (uint16_t)node;
        *match.entry = (uint16_t)(DEEPER | node);
        fill(lzw->nodes[node], 256, match.code);
        byte = byte_at(lzw->input.symbols, match.end);
        taken = 0;
    }
    taken += (unsigned)lzw->input.bits;
    unsigned sharers = 256U >> taken;
    unsigned first_sharer = byte & ~(sharers - 1);
    fill(lzw->nodes[node] + first_sharer, sharers, taken << FULL_WIDTH | lzw->codes.next_code);
    lzw->parents[lzw->codes.next_code] = (uint16_t)match.code;
}

/* A shorter match is better if the next one then reaches further, by more than `percent` of their length.
 * While the table grows it must be much further, since a string that is cut short wastes the code that it
 * adds. */
static struct match looking_ahead(struct lzw *lzw, size_t position, struct match longest, size_t percent) {
    /* Each cut costs a whole search, so a long string gets only its last few tried. */
    enum { MOST_CUTS = 48 };
    if (longest.end == lzw->end)
        return longest;
    size_t bits = (size_t)lzw->input.bits;
    size_t reach = longest_match(lzw, longest.end).end;
    struct match best = longest;
    struct match match = longest;
    reach += (reach - position) * percent / 100;
    for (int cuts = 0; cuts < MOST_CUTS && match.end - bits > position; cuts++) {
        match = cut_to(lzw, match, match.end - bits);
        size_t end = longest_match(lzw, match.end).end;
        if (end > reach) {
            best = match;
            reach = end;
        }
    }
    return best;
}

/* Compresses until the table is full or the pixels end. */
static void learn(struct lzw *lzw) {
    size_t position = lzw->position;
    size_t end = lzw->end;
    while (position < end && lzw->codes.next_code < CODES) {
        struct match match = cut_to(lzw, longest_match(lzw, position), end);
        size_t longest_end = match.end;
        if (lzw->input.look_ahead)
            match = looking_ahead(lzw, position, match, lzw->input.look_ahead);
        codes_put_bits(&lzw->codes, match.code, lzw->codes.width);
        position = match.end;
        if (position < end && position == longest_end)
            add_string(lzw, match);
        codes_count_entry(&lzw->codes);
    }
    lzw->position = position;
}

/* In separate arrays, which the compiler keeps in registers. */
struct lanes {
    size_t positions[LANES], ends[LANES];
    size_t nodes[LANES]; /* each as the index of its first entry */
    uint16_t *outs[LANES];
};

/* A round is as many steps as one load has pixels for, wherever in a byte they begin. */
enum { ROUND_STEPS = 7, ROUND_BITS = 8 * ROUND_STEPS };

/* The rounds that every lane can take, whatever its pixels. A step is left over, so that no lane ends in the
 * middle of a string. */
static inline size_t safe_rounds(const struct lanes *lanes) {
    size_t fewest = SIZE_MAX;
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t rounds = (lanes->ends[lane] - lanes->positions[lane]) / (ROUND_BITS + 8);
        fewest = rounds < fewest ? rounds : fewest;
    }
    return fewest;
}

/* An entry is always written, and kept only if it is a code. DEEPER's count of 9 less 1 is a whole step. */
static inline void run_round(const uint8_t *symbols, const uint16_t *entries, struct lanes *lanes) {
    /* A lane's pixels move up as they are used. So does a bit below them, which thus counts them. */
    uint64_t windows[LANES];
    uint16_t seen[LANES][ROUND_STEPS];
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++)
        windows[lane] = load_big(symbols + lanes->positions[lane] / 8) << lanes->positions[lane] % 8 | 1;
#pragma GCC unroll 8
    for (size_t step = 0; step < ROUND_STEPS; step++)
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t entry = entries[lanes->nodes[lane] + (windows[lane] >> ROUND_BITS)];
            size_t minus_one_if_deeper = -(size_t)(entry >= DEEPER);
            seen[lane][step] = (uint16_t)entry;
            windows[lane] <<= (entry >> FULL_WIDTH) + minus_one_if_deeper;
            lanes->nodes[lane] = (entry & CODE_MASK & minus_one_if_deeper) * 256;
        }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        lanes->positions[lane] += (size_t)__builtin_ctzll(windows[lane]);
        uint16_t *out = lanes->outs[lane];
#pragma GCC unroll 8
        for (size_t step = 0; step < ROUND_STEPS; step++) {
            *out = seen[lane][step];
            out += seen[lane][step] < DEEPER;
        }
        lanes->outs[lane] = out;
    }
}

/* Matches the rest of one lane alone, from the node that it is in. Returns where its codes end. */
static uint16_t *finish_lane(struct lzw *lzw, size_t node, size_t position, size_t end, uint16_t *out) {
    while (position < end) {
        struct match match = node ? walk(lzw, node, position) : longest_match(lzw, position);
        match = cut_to(lzw, match, end);
        *out++ = (uint16_t)match.code;
        position = match.end;
        node = 0;
    }
    return out;
}

/* Compresses up to `end` with the full table, and returns the number of codes. */
static size_t run_lanes(struct lzw *lzw, size_t end) {
    size_t share = (end - lzw->position) / 8 / LANES * 8;
    struct lanes lanes = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        lanes.positions[lane] = lzw->position + lane * share;
        lanes.ends[lane] = lane == LANES - 1 ? end : lanes.positions[lane] + share;
        lanes.outs[lane] = lzw->lanes[lane];
    }
    const uint8_t *symbols = lzw->input.symbols;
    for (size_t rounds = safe_rounds(&lanes); rounds > 0; rounds = safe_rounds(&lanes))
        for (; rounds > 0; rounds--)
            run_round(symbols, (const uint16_t *)lzw->nodes, &lanes);
    size_t total = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        uint16_t *out = finish_lane(lzw, lanes.nodes[lane] / 256, lanes.positions[lane], lanes.ends[lane],
                                    lanes.outs[lane]);
        size_t count = (size_t)(out - lzw->lanes[lane]);
        codes_put_full(&lzw->codes, lzw->lanes[lane], count);
        total += count;
    }
    lzw->position = end;
    return total;
}

/* The same, in one lane that looks ahead. */
static size_t run_looking_ahead(struct lzw *lzw, size_t end) {
    size_t total = 0;
    for (; lzw->position < end; total++) {
        struct match longest = cut_to(lzw, longest_match(lzw, lzw->position), lzw->end);
        struct match match = looking_ahead(lzw, lzw->position, longest, 0);
        codes_put_bits(&lzw->codes, match.code, FULL_WIDTH);
        lzw->position = match.end;
    }
    return total;
}

/* Goes on with the full table while it serves. */
static bool exploit(struct task *task, struct lzw *lzw, struct buffer *out, size_t learnt_bits) {
    size_t stretch = (size_t)min64((int64_t)learnt_bits / 8 * 8, (LANES - 1) * (int64_t)LANE_BITS);
    while (lzw->position < lzw->end) {
        size_t from = lzw->position;
        /* A short remainder joins the last stretch. */
        size_t end = lzw->end - from < stretch + stretch / 8 ? lzw->end : from + stretch;
        if (!codes_make_room(task, &lzw->codes, out, (end - from) / (size_t)lzw->input.bits))
            return false;
        size_t codes = lzw->input.look_ahead ? run_looking_ahead(lzw, end) : run_lanes(lzw, end);
        bool worth_relearning = lzw->end - lzw->position > stretch / 2;
        if (worth_relearning && !codes_table_serves(learnt_bits, lzw->position - from, codes))
            break;
    }
    return true;
}

/* Whether the rest is bytes that would need many more tables, since the last was of little use once full.
 * Short strings show that the pixels are busy; long ones would suffer where a strip's table loses some. */
static bool suits_strips(const struct lzw *lzw, size_t learnt_bits, size_t served_bits) {
    enum { FEWEST_TABLES = 8, LONGEST_MEAN_STRING = 8, MOST_STRETCHES = 3 };
    return lzw->input.bits == 8 && !lzw->input.look_ahead && served_bits <= MOST_STRETCHES * learnt_bits &&
           learnt_bits / 8 < (size_t)LONGEST_MEAN_STRING * CODES &&
           lzw->end - lzw->position > FEWEST_TABLES * learnt_bits;
}

void lzw_destroy(struct lzw *lzw) {
    if (lzw)
        buffer_free(&lzw->strips);
    memory_free(lzw);
}

bool lzw_compress(struct task *task, struct lzw *lzw, const struct lzw_input *input, struct buffer *out) {
    assert(input->code_size >= 2 && input->code_size <= 8 && 8 % input->bits == 0);
    lzw->input = *input;
    lzw->position = 0;
    lzw->end = input->count * (size_t)input->bits;
    if (!codes_begin(task, &lzw->codes, input->code_size, out))
        return false;
    while (lzw->position < lzw->end) {
        size_t from = lzw->position;
        if (!codes_make_room(task, &lzw->codes, out, CODES))
            return false;
        clear_table(lzw);
        learn(lzw);
        size_t learnt = lzw->position - from;
        if (!exploit(task, lzw, out, learnt))
            return false;
        if (suits_strips(lzw, learnt, lzw->position - from)) {
            struct lzw_input rest = *input;
            rest.symbols += lzw->position / 8;
            rest.count -= lzw->position / 8;
            if (!lzw_strips_compress(task, &lzw->strips, &rest, &lzw->codes, out))
                return false;
            break;
        }
    }
    codes_end(&lzw->codes, input->code_size, out);
    return true;
}
