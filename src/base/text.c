#include "base/text.h"

#include "base/number.h"

#include <string.h>

struct slice slice_of(const char *text) {
    return (struct slice){text, text + strlen(text)};
}

struct slice slice_trim(struct slice slice) {
    while (slice.at < slice.end && is_space(*slice.at))
        slice.at++;
    while (slice.at < slice.end && is_space(slice.end[-1]))
        slice.end--;
    return slice;
}

struct slice slice_split(struct slice *slice, char separator) {
    const char *found = slice_empty(*slice) ? NULL : memchr(slice->at, separator, slice_size(*slice));
    struct slice before = {slice->at, found ? found : slice->end};
    slice->at = found ? found + 1 : slice->end;
    return before;
}

bool slice_take(struct slice *slice, const char *word) {
    const char *at = slice->at;
    while (at < slice->end && is_space(*at))
        at++;
    for (; *word; word++, at++)
        if (at == slice->end || to_lower(*at) != to_lower(*word))
            return false;
    slice->at = at;
    return true;
}

bool slice_take_integer(struct slice *slice, int64_t *value) {
    struct slice rest = *slice;
    bool negative = slice_take(&rest, "-");
    if (!negative && !slice_take(&rest, "+"))
        slice_take(&rest, "");
    const char *first = rest.at;
    int64_t size = 0;
    for (; rest.at < rest.end && is_digit(*rest.at); rest.at++) {
        if (size > NUMBER_LIMIT / 10)
            return false;
        size = size * 10 + (*rest.at - '0');
    }
    if (rest.at == first || size > NUMBER_LIMIT)
        return false;
    *value = negative ? -size : size;
    *slice = rest;
    return true;
}

bool slice_is(struct slice slice, const char *word) {
    return slice_take(&slice, word) && slice_empty(slice_trim(slice));
}

bool slice_same(struct slice a, struct slice b) {
    if (slice_size(a) != slice_size(b))
        return false;
    for (size_t i = 0; i < slice_size(a); i++)
        if (to_lower(a.at[i]) != to_lower(b.at[i]))
            return false;
    return true;
}

bool slice_only(struct slice slice, const char *characters) {
    for (; slice.at < slice.end; slice.at++)
        if (!strchr(characters, *slice.at))
            return false;
    return true;
}

size_t slice_count(struct slice slice, char byte) {
    size_t count = 0;
    for (; slice.at < slice.end; slice.at++)
        if (*slice.at == byte)
            count++;
    return count;
}

bool slice_is_among(struct slice slice, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (slice_is(slice, words[i]))
            return true;
    return false;
}

bool lines_next(struct lines *lines) {
    if (slice_empty(lines->rest))
        return false;
    lines->start = lines->rest.at;
    lines->line = slice_trim(slice_split(&lines->rest, '\n'));
    lines->number++;
    return true;
}

static const char *skip_punctuation(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '-' || *at == '_' || *at == '\'' || *at == '&')
        at++;
    return at;
}

int text_compare_names(const char *a, const char *b) {
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (to_lower(*a) != to_lower(*b) || !*a)
            return (uint8_t)to_lower(*a) - (uint8_t)to_lower(*b);
    }
}

bool text_same_name(const char *a, const char *b) {
    return text_compare_names(a, b) == 0;
}
