/* A board is a pattern that is written out cell by cell, a row a line: a drawing such as ".O.", a table of
 * numbers, or a printed array. One reader takes them all, in four steps:
 *
 *   board_lines.c     tells rows from remarks, and finds what separates the cells
 *   board_entries.c   cuts the rows into entries; board_brackets.c does that for an array
 *   board_signs.c     decides which sign is alive; for numbers, board_margins.c finds a header and an index
 *   board.c           checks the shape against itself and against a line that gives the size, and makes the
 * cells
 *
 * Whatever has two readings is refused, with the cure. */
#ifndef LIFEGIF_PATTERN_BOARD_BOARD_H
#define LIFEGIF_PATTERN_BOARD_BOARD_H

#include "base/memory.h"
#include "pattern/reader.h"

/* Two signs, a separator and a pair of brackets are five. More than this many are not told apart. */
enum { ALPHABET_SIZE = 8 };

/* The different characters of some text, without its spaces. */
struct alphabet {
    uint32_t characters[ALPHABET_SIZE];
    size_t count; /* ALPHABET_SIZE + 1 stands for any more */
};

enum board_cutting { CUT_CHARACTERS, CUT_WORDS, CUT_AT_SEPARATOR, CUT_BRACKETS };

/* How a board is written. */
struct board_format {
    struct alphabet unmarked; /* of the lines that do not begin like a remark */
    size_t unmarked_length;   /* of the first of those, in bytes */
    bool has_hash_remarks, has_bang_remarks;

    struct alphabet signs; /* of all rows, without the three below */
    char separator;        /* 0 where there is none but spaces */
    char opening, closing; /* what each row begins and ends with, as in "|.O.|" or "0110$"; or 0 */
    enum board_cutting cutting;
    size_t rows;
    size_t indent;          /* the spaces that all rows begin with */
    bool spaces_are_cells;  /* there is only one other sign */
    bool empty_lines_count; /* as rows without live cells; otherwise they separate boards */
};

/* board_lines.c */
struct board_format board_find_format(struct lines lines);
/* Whether the text begins with rows in brackets, such as [[0, 1], [1, 0]]. */
bool board_is_array(struct slice text);
bool board_line_is_row(const struct board_format *format, const struct lines *lines);
/* The current row, without its opening and closing. It keeps the blanks at its start that are cells. */
struct slice board_row_text(const struct board_format *format, const struct lines *lines);
/* Moves past the next character that shows, or that is a space. */
struct slice board_take_character(struct slice *text);
void alphabet_add(struct alphabet *alphabet, struct slice text);
bool alphabet_has(const struct alphabet *alphabet, uint32_t character);

/* An entry is a whole number from 0 on, or one of these. Each different word has a value from ENTRY_WORD
 * downward. */
enum { ENTRY_EMPTY = -1, ENTRY_BAD_NUMBER = -2, ENTRY_WORD = -3 };

/* An entry's text, where it first stands. */
struct board_sign {
    struct slice text;
    int32_t entry;
    const char *line_start;
    int64_t line;
};

struct table_row {
    size_t first, count; /* of the entries */
    int64_t line;
    bool follows_empty_line;
};

/* Enough for every emoji square. A table with more different entries is one of numbers. */
enum { MOST_SIGNS = 24 };

struct table {
    struct board_format format;
    ARRAY_OF(int32_t) entries;
    ARRAY_OF(struct table_row) rows;
    struct board_sign signs[MOST_SIGNS];
    size_t sign_count;
    bool has_empty_entries;
    bool is_frame;       /* of a recording: it has no header, and its edges count */
    int64_t uneven_line; /* the first row whose spaces lie otherwise than in the rows before; or 0 */
};

/* board_table.c. On failure `lines` stands at the fault. Free the table even then. */
MUST_CHECK bool table_read(struct task *task, struct lines *lines, struct table *table);
/* The same for a table that begins with its format, and perhaps with signs. */
MUST_CHECK bool table_read_in_format(struct task *task, struct lines *lines, struct table *table);
void table_free(struct table *table);

/* board_numbers.c */
int32_t table_entry_of(struct slice text);
struct slice board_unquote(struct slice text);

/* board_entries.c */
void table_read_rows(struct task *task, struct lines *lines, struct table *table);
bool table_begin_row(struct task *task, struct table *table, const struct lines *lines);
void table_add_words(struct task *task, struct table *table, const struct lines *lines, struct slice text);
void table_add_characters(struct task *task, struct table *table, const struct lines *lines,
                          struct slice text);

static inline int32_t table_entry_at(const struct table *table, size_t row, size_t column) {
    const struct table_row *own = &table->rows.items[row];
    return column < own->count ? table->entries.items[own->first + column] : ENTRY_EMPTY;
}

/* board_brackets.c */
void board_read_array(struct task *task, struct lines *lines, struct table *table);

/* board_signs.c */
bool sign_is_blank(uint32_t character);
bool sign_is_known(uint32_t character);
/* Whether the entries are signs for dead and alive, and not the numbers of states. */
bool table_holds_signs(const struct table *table, const char *live_chars);
/* Turns each entry into 0 or 1. On failure `line` is that of the fault. */
MUST_CHECK bool table_decide_signs(struct task *task, struct table *table, struct pattern *pattern,
                                   int64_t *line);

/* The rows and columns that come before the cells: titles, a header, an index. */
struct margins {
    size_t top, left;
};

/* board_margins.c. On failure `line` is that of the fault. */
MUST_CHECK bool table_find_margins(struct task *task, const struct table *table, struct margins *margins,
                                   int64_t *line);
bool table_row_is_blank(const struct table *table, size_t row, size_t first_column);

/* board_size.c: a first line such as "40 30". It may give the width first or the height. */
struct stated_size {
    int64_t first, second;
    int64_t line; /* 0 if there is none */
};

/* Reads a size that takes one line or two, and moves past it. False if the text does not begin with one. */
bool board_take_size(struct lines *lines, int line_count, struct stated_size *size);
/* Moves `lines` past the size, if what they begin with is a size and no row. */
MUST_CHECK bool board_find_size(struct task *task, struct lines *lines, struct stated_size *size);
/* Whether it is the size of so many columns and rows. A board may leave out its last dead cells. */
bool board_has_size(const struct board_format *format, struct size found, struct stated_size size);

/* board.c, for recordings. Reads some rows of all frames as one table, which points into the text. False
 * unless they are a sound board without a header. Free the table even then. */
MUST_CHECK bool board_read_sample(struct task *task, struct slice text, const char *live_chars,
                                  struct table *sample);
/* Reads a frame in the sample's format and with its signs. On failure `lines` stands at the fault. */
MUST_CHECK bool board_read_like(struct task *task, struct lines *lines, const struct table *sample,
                                struct pattern *pattern);

/* board_recognition.c */
bool board_recognizes(struct slice text, struct slice first);

#endif
