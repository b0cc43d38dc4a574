/* The run-length coding that RLE and MCell share: an optional count, and then a state, $ or !. A state above
 * 24 is a prefix letter and a capital. Blanks and line breaks may fall anywhere, even within a count. */
#include "pattern/reader.h"

enum { PREFIX_LETTERS = 10 };

/* A long run is a few bytes of a file and any amount of memory. */
enum { LONG_RUN = 64, MOST_IN_LONG_RUNS = 1 << 28 };

static bool is_state_capital(char letter) {
    return letter >= 'A' && letter < 'A' + RLE_CAPITALS;
}

/* The state that a letter stands for, or -1. */
static int state_of(const struct run_decoder *decoder, char letter) {
    if (decoder->upper_case && (letter == 'B' || letter == 'O'))
        letter = to_lower(letter);
    if (is_state_capital(letter))
        return decoder->prefix * RLE_CAPITALS + letter - 'A' + 1;
    if (letter == 'b' || letter == '.')
        return 0;
    /* LifeWiki's files mark some live cells with x, y or z. */
    bool live = letter == 'o' || letter == '*' || (letter >= 'x' && letter <= 'z');
    return live ? 1 : -1;
}

/* Some prefix letters are states too, so it takes a capital after one, even across a line break. */
static bool is_prefix(const struct run_decoder *decoder, const char *at, const char *end) {
    if (decoder->prefix || *at < decoder->first_prefix || *at >= decoder->first_prefix + PREFIX_LETTERS)
        return false;
    const char *next = at + 1;
    while (next < end && is_space(*next))
        next++;
    return next < end && is_state_capital(*next);
}

static bool passes_limit(int64_t place, int64_t count) {
    return count > NUMBER_LIMIT || place - 1 > NUMBER_LIMIT - count;
}

/* Takes the $ or the state at `at`, with the count and the prefix before it. */
static bool end_run(struct task *task, struct run_decoder *decoder, const char *line_start, const char *at,
                    struct cells *cells) {
    bool ends_row = *at == '$';
    int state = ends_row ? 0 : state_of(decoder, *at);
    int64_t count = max64(decoder->count, 1);
    decoder->count = 0;
    decoder->prefix = 0;
    if (state < 0 || state > UINT8_MAX)
        return reader_reject_character(task, line_start, at, "a count, b, o, $, ! or a state letter");
    if (passes_limit(ends_row ? decoder->y : decoder->x, count))
        return reader_reject_character(task, line_start, at, "a cell within the coordinate limit of 2^62");
    if (ends_row) {
        decoder->x = decoder->left;
        decoder->y += count;
        return true;
    }
    if (state && count > LONG_RUN)
        decoder->in_long_runs += count;
    if (decoder->in_long_runs > MOST_IN_LONG_RUNS)
        return reader_reject_character(task, line_start, at,
                                       "long runs of live cells to stay within the limit of 2^28 in all; "
                                       "check the count, or use a macrocell file");
    int64_t first = decoder->x;
    decoder->x += count;
    return !state || cells_add_run(task, cells, first, decoder->y, count, state);
}

bool run_decoder_feed(struct task *task, struct run_decoder *decoder, const struct lines *lines,
                      struct cells *cells) {
    for (const char *at = lines->line.at; at < lines->line.end && !decoder->ended; at++) {
        if (is_digit(*at)) {
            if (decoder->count > NUMBER_LIMIT / 10)
                return reader_reject_character(task, lines->start, at, "a count within the limit of 2^62");
            decoder->count = decoder->count * 10 + (*at - '0');
        } else if (*at == '!') {
            decoder->ended = true;
            decoder->count = 0;
        } else if (is_prefix(decoder, at, lines->rest.end)) {
            decoder->prefix = *at - decoder->first_prefix + 1;
        } else if (!is_space(*at) && !end_run(task, decoder, lines->start, at, cells)) {
            return false;
        }
    }
    return true;
}
