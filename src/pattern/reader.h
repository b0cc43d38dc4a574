/* The interface of a pattern format. readers.c holds the table of them. */
#ifndef LIFEGIF_PATTERN_READER_H
#define LIFEGIF_PATTERN_READER_H

#include "pattern/pattern.h"

struct reader {
    /* Whether the decoded text is in this format. `first` is its first line that is not blank or a comment.
     */
    bool (*recognizes)(struct slice text, struct slice first);
    /* Reads from the top. On failure `lines` stands at the fault. */
    bool (*read)(struct task *task, struct lines *lines, struct pattern *pattern);
};

extern const struct reader macrocell_reader, mcell_reader, coordinates_reader, pairs_reader, life_105_reader,
    apgcode_reader, dblife_reader, rle_reader, board_reader;

/* board_recognition.c: whether a text is rows of at most two signs. Such a text is a board, whatever else it
 * could be. */
bool board_has_two_signs(struct slice text);
/* Whether a line that begins like a remark would be a row of the board. */
bool board_has_marked_rows(struct slice text);
/* Whether an empty line in a board's text would begin another board. */
bool board_may_be_several(struct slice text);
/* Moves from the beginning of one board to that of the next. False if there is none. */
bool board_find_next(struct lines *lines);

/* readers.c: that of a decoded text; NULL if there is none. */
const struct reader *reader_for(struct slice text);
/* rle.c: whether a line is cells in RLE that need no header. */
bool rle_is_bare(struct slice line);
/* Whether any line begins like "x = 3, y". */
bool rle_has_size_line(struct slice text);

/* reader.c: the first line that is neither blank nor a comment; empty if there is none. */
struct slice reader_first_content(struct lines lines);
bool rle_is_header(struct slice line);
/* Replaces a field of the pattern by trimmed text. */
bool reader_set(struct task *task, struct buffer *field, struct slice text);
/* Sets the rule from a line of its own, where words may follow it. */
bool reader_set_rule(struct task *task, struct pattern *pattern, struct slice line);
/* Notes whether the generation that a file states, in digits of any length, is odd. */
void reader_note_generation(struct pattern *pattern, struct slice digits);
/* Keeps a comment without its marker; "Name:" and "Author:" fill those fields. */
bool reader_comment(struct task *task, struct pattern *pattern, struct slice text);
/* Keeps a line like "#N name", "#O author" or "#C remark", given without its "#". */
bool reader_hash_line(struct task *task, struct pattern *pattern, struct slice line);
/* Keeps a line like "!Name: Glider" or "!Rule: 23/3", given without its "!". */
bool reader_bang_line(struct task *task, struct pattern *pattern, struct slice line);
/* Rejects the character at `at`, giving its column from `line_start`. */
bool reader_reject_character(struct task *task, const char *line_start, const char *at, const char *expected);

/* The run-length coding that RLE and MCell share. It may be fed a line at a time. */
struct run_decoder {
    int64_t left, x, y;
    int64_t in_long_runs; /* live cells so far in runs of more than a span */
    int64_t count;        /* the digits so far, or 0 */
    int prefix;           /* the first letter of a two-letter state, from 1, or 0 */
    char first_prefix;    /* 'p' in RLE, 'a' in MCell */
    bool upper_case;      /* B and O stand for b and o */
    bool ended;
};

bool run_decoder_feed(struct task *task, struct run_decoder *decoder, const struct lines *lines,
                      struct cells *cells);

#endif
