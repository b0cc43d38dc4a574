/* Text as people save it: encodings, lines, numbers, near spellings. Nothing here depends on the locale. */
#ifndef LIFEGIF_BASE_TEXT_H
#define LIFEGIF_BASE_TEXT_H

#include "base/buffer.h"

/* Rewrites a file's bytes as UTF-8 with \n line ends. What is not UTF-8 is read as Latin-1. Rejects binary
 * data. */
bool text_decode(struct task *task, struct buffer *bytes);
/* Replaces no-break and other typographic spaces by plain ones, and drops invisible characters. */
void text_plain_spaces(struct buffer *text);

/* Reads one character and moves past it. A byte that is not UTF-8 is read as U+FFFD. */
uint32_t text_next_character(const char **at);
bool text_add_character(struct task *task, struct buffer *text, uint32_t character);
/* True for characters that steer a terminal or reorder text instead of showing. */
bool text_is_control(uint32_t character);

/* A stretch of some longer text. */
struct slice {
    const char *at, *end;
};

/* For printf's "%.*s"; cut short, so that a huge line cannot push the cure out of a message. */
#define SLICE_SHOWN(slice) (int)(slice_size(slice) < 60 ? slice_size(slice) : 60), (slice).at

static inline size_t slice_size(struct slice slice) {
    return (size_t)(slice.end - slice.at);
}
static inline bool slice_empty(struct slice slice) {
    return slice.at == slice.end;
}
static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + 32 : c);
}
static inline bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

struct slice slice_of(const char *text);
struct slice slice_trim(struct slice slice);
/* Returns the text before the first `separator`, or all of it, and moves `slice` past both. */
struct slice slice_split(struct slice *slice, char separator);
/* Moves past spaces and `word`, in any letter case, if they come next. */
bool slice_take(struct slice *slice, const char *word);
/* Moves past spaces and a whole number with an optional sign, if one of at most 2^62 comes next. */
bool slice_take_integer(struct slice *slice, int64_t *value);
/* Whether the slice is just `word`, in any letter case. */
bool slice_is(struct slice slice, const char *word);
/* Whether two slices are the same but for letter case. */
bool slice_same(struct slice a, struct slice b);
/* Whether every character is one of `characters`. */
bool slice_only(struct slice slice, const char *characters);

/* How often a byte occurs. */
size_t slice_count(struct slice slice, char byte);
/* Whether the slice is one of `count` words, in any letter case. */
bool slice_is_among(struct slice slice, const char *const *words, size_t count);

/* Walks a text line by line. */
struct lines {
    struct slice rest;
    struct slice line; /* the current line, trimmed */
    const char *start; /* where it began before trimming */
    int64_t number;    /* from 1 */
};

bool lines_next(struct lines *lines);

/* Whether two names are the same but for letter case, spaces and punctuation. */
bool text_same_name(const char *a, const char *b);
/* An order in which such names are equal, as strcmp() gives it. */
int text_compare_names(const char *a, const char *b);

#endif
