/* Why it is fast: a match advances by a whole run at each step, however long that is, and adding a string
 * writes a few bytes. The table's strings are kept in chains. A chain holds the strings that differ only in
 * the length of their last run, indexed by that length; there are no gaps, since every prefix of a string is
 * in the table too.
 *
 * Once the table is full, a row that repeats the one above meets the same matches as soon as one of its own
 * begins in the same column. From there on, their codes are only copied. */
#include "output/encode/lzw_runs.h"

#include "base/number.h"
#include "output/encode/lzw_codes.h"

/* A chain that outgrows its room moves to twice as much, so those take at most four entries for each string.
 */
enum { FIRST_ROOM = 16, ENTRIES = (FIRST_ROOM + 4) * CODES, NO_CHAIN = 0, END_MARK = 256 };

struct entry {
    uint16_t code;
    uint16_t longer; /* the first of the chains that go on from this string with another run */
};

struct chain {
    uint32_t first; /* of its entries */
    uint16_t length, room;
    uint16_t index;   /* of the last run */
    uint16_t sibling; /* the next chain that goes on from the same string */
};

struct cursor {
    const struct run *run;
    uint32_t left; /* of that run */
    size_t done;   /* pixels */
};

/* Chain 1 + i begins with the palette index i. */
struct lzw_runs {
    struct chain chains[CODES];
    struct entry entries[ENTRIES];
    uint32_t chain_count, entry_count;
    /* The latest matches with the full table: where each began, and its code. */
    struct cursor beginnings[CODES + 1];
    uint16_t codes[CODES];
};

static inline void append(struct runs *runs, struct run run) {
    if (runs->count && runs->items[runs->count - 1].index == run.index)
        runs->items[runs->count - 1].length += run.length;
    else
        runs->items[runs->count++] = run;
}

static bool make_room(struct task *task, struct runs *runs, size_t more) {
    return runs->count + more < runs->capacity ||
           memory_reserve(task, &runs->items, &runs->capacity, runs->count + more + 1, sizeof *runs->items);
}

/* A word XOR itself moved on by one symbol has bits only where a run begins. */
bool runs_add_symbols(struct task *task, struct runs *runs, const uint8_t *symbols, size_t count, int bits,
                      uint8_t commonest) {
    if (!make_room(task, runs, count))
        return false;
    int scale = __builtin_ctz((unsigned)bits);
    size_t total = count << scale;
    size_t from = 0;
    uint64_t symbol = load_big(symbols) >> (64 - bits);
    uint64_t before = symbol;
    for (size_t at = 0; at < total; at += 64) {
        uint64_t word = load_big(symbols + at / 8);
        uint64_t edges = word ^ (word >> bits | before << (64 - bits));
        before = word;
        edges &= ~low_bits(max64((int64_t)(at + 64 - total), 0));
        while (edges) {
            int place = __builtin_clzll(edges) & -bits;
            size_t to = at + (size_t)place;
            append(runs, (struct run){(uint32_t)((to - from) >> scale), (uint32_t)symbol ^ commonest});
            from = to;
            symbol = word << place >> (64 - bits);
            edges &= UINT64_MAX >> place >> bits;
        }
    }
    append(runs, (struct run){(uint32_t)((total - from) >> scale), (uint32_t)symbol ^ commonest});
    return true;
}

bool runs_add_all(struct task *task, struct runs *runs, const struct runs *more) {
    if (!make_room(task, runs, more->count))
        return false;
    append(runs, more->items[0]);
    memcpy(runs->items + runs->count, more->items + 1, (more->count - 1) * sizeof *runs->items);
    runs->count += more->count - 1;
    return true;
}

struct lzw_runs *lzw_runs_create(struct task *task) {
    /* Not zeroed, so that only the entries in use take up memory. */
    return memory_resize(task, NULL, 1, sizeof(struct lzw_runs));
}

static inline uint16_t add_chain(struct lzw_runs *lzw, uint32_t index, unsigned code, uint16_t sibling) {
    lzw->chains[lzw->chain_count] = (struct chain){.first = lzw->entry_count,
                                                   .length = 1,
                                                   .room = FIRST_ROOM,
                                                   .index = (uint16_t)index,
                                                   .sibling = sibling};
    lzw->entries[lzw->entry_count] = (struct entry){(uint16_t)code, NO_CHAIN};
    lzw->entry_count += FIRST_ROOM;
    return (uint16_t)lzw->chain_count++;
}

static inline void lengthen(struct lzw_runs *lzw, struct chain *chain, unsigned code) {
    if (chain->length == chain->room) {
        memcpy(lzw->entries + lzw->entry_count, lzw->entries + chain->first,
               chain->room * sizeof(struct entry));
        chain->first = lzw->entry_count;
        chain->room *= 2;
        lzw->entry_count += chain->room;
    }
    lzw->entries[chain->first + chain->length++] = (struct entry){(uint16_t)code, NO_CHAIN};
}

/* Passes over the longest match and returns its code. If it `learns`, it adds the match with the next pixel.
 */
static inline unsigned take_match(struct lzw_runs *lzw, struct cursor *at, bool learns, unsigned next_code) {
    struct chain *chain = &lzw->chains[1 + at->run->index];
    while (at->left <= chain->length) {
        struct entry *entry = &lzw->entries[chain->first + at->left - 1];
        at->done += at->left;
        at->run++;
        at->left = at->run->length;
        unsigned longer = entry->longer;
        while (longer != NO_CHAIN && lzw->chains[longer].index != at->run->index)
            longer = lzw->chains[longer].sibling;
        if (longer == NO_CHAIN) {
            if (learns)
                entry->longer = add_chain(lzw, at->run->index, next_code, entry->longer);
            return entry->code;
        }
        chain = &lzw->chains[longer];
    }
    unsigned code = lzw->entries[chain->first + chain->length - 1].code;
    at->done += chain->length;
    at->left -= chain->length;
    if (learns)
        lengthen(lzw, chain, next_code);
    return code;
}

/* Starts a new table, and compresses until it is full or the pixels end. */
static void learn(struct lzw_runs *lzw, struct cursor *cursor, struct code_stream *stream, int code_size) {
    /* Copies stay in registers, whatever the stream's bytes might alias. */
    struct cursor at = *cursor;
    struct code_stream codes = *stream;
    codes_clear(&codes, code_size);
    lzw->chain_count = 1;
    lzw->entry_count = 0;
    for (unsigned index = 0; index < 1U << code_size; index++)
        add_chain(lzw, index, index, NO_CHAIN);
    while (at.left && codes.next_code < CODES) {
        codes_put_bits(&codes, take_match(lzw, &at, true, codes.next_code), codes.width);
        codes_count_entry(&codes);
    }
    *cursor = at;
    *stream = codes;
}

/* Takes the matches from `first` on, which began a row before the cursor, again. They and the runs that they
 * end in must lie before `limit`. Returns the new number of matches. */
static size_t repeat_matches(struct lzw_runs *lzw, size_t first, size_t count, size_t limit,
                             struct cursor *at) {
    ptrdiff_t runs_between = at->run - lzw->beginnings[first].run;
    size_t width = at->done - lzw->beginnings[first].done;
    lzw->beginnings[count] = *at;
    for (; count < CODES; first++, count++) {
        struct cursor next = lzw->beginnings[first + 1];
        if (next.done + next.left + width >= limit)
            break;
        lzw->codes[count] = lzw->codes[first];
        lzw->beginnings[count + 1] = (struct cursor){next.run + runs_between, next.left, next.done + width};
    }
    *at = lzw->beginnings[count];
    return count;
}

/* Compresses with the full table as far as `end`, or for a table's worth of codes, and returns their number.
 */
static size_t exploit(struct lzw_runs *lzw, const struct runs *runs, struct cursor *cursor,
                      struct code_stream *stream, size_t end) {
    struct cursor at = *cursor;
    size_t width = runs->row_width;
    size_t count = 0;
    size_t above = 0; /* the first match that began no more than a row ago */
    size_t row_end = 0;
    bool may_repeat = false;
    while (at.left && at.done < end && count < CODES) {
        if (width && at.done >= row_end) {
            row_end = (at.done / width + 1) * width;
            may_repeat = runs->row_repeats[at.done / width];
        }
        while (may_repeat && above < count && lzw->beginnings[above].done + width < at.done)
            above++;
        if (may_repeat && above < count && lzw->beginnings[above].done + width == at.done) {
            size_t before = count;
            count = repeat_matches(lzw, above, count, row_end < end ? row_end : end, &at);
            may_repeat = false;
            above += count - before;
            continue;
        }
        lzw->beginnings[count] = at;
        lzw->codes[count++] = (uint16_t)take_match(lzw, &at, false, 0);
    }
    codes_put_full(stream, lzw->codes, count);
    *cursor = at;
    return count;
}

bool lzw_runs_compress(struct task *task, struct lzw_runs *lzw, struct runs *runs, int code_size,
                       struct buffer *out) {
    assert(runs->count > 0 && runs->count < runs->capacity);
    runs->items[runs->count] = (struct run){0, END_MARK};
    struct cursor at = {.run = runs->items, .left = runs->items[0].length};
    size_t pixels = 0;
    for (size_t i = 0; i < runs->count; i++)
        pixels += runs->items[i].length;
    struct code_stream codes;
    if (!codes_begin(task, &codes, code_size, out))
        return false;
    while (at.left) {
        size_t from = at.done;
        if (!codes_make_room(task, &codes, out, CODES))
            return false;
        learn(lzw, &at, &codes, code_size);
        size_t learnt = at.done - from;
        for (bool serves = true; serves && at.left;) {
            from = at.done;
            if (!codes_make_room(task, &codes, out, CODES))
                return false;
            size_t count = exploit(lzw, runs, &at, &codes, from + learnt);
            bool worth_relearning = pixels - at.done > learnt / 2;
            serves = !worth_relearning || codes_table_serves(learnt, at.done - from, count);
        }
    }
    codes_end(&codes, code_size, out);
    return true;
}
