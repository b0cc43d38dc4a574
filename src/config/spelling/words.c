/* Compares words without their case and their separators. */
#include "config/spelling/translator.h"

#include <string.h>

bool word_add_letters(char letters[WORD_SIZE], const char *word) {
    size_t size = strlen(letters);
    for (const char *at = word; *at; at++) {
        if (is_space(*at) || *at == '-' || *at == '_' || *at == '.')
            continue;
        if (size + sizeof "sec" > WORD_SIZE)
            return false;
        letters[size++] = to_lower(*at);
        /* Only a separator tells the unit from a plural. */
        bool is_seconds = to_lower(*at) == 's' && !at[1] && at > word && strchr("-_", at[-1]);
        if (is_seconds) {
            letters[size++] = 'e';
            letters[size++] = 'c';
        }
    }
    letters[size] = '\0';
    return true;
}

bool word_is_among(const char *word, const char *words) {
    char letters[WORD_SIZE] = "";
    if (!word_add_letters(letters, word))
        return false;
    for (struct slice rest = slice_of(words ? words : ""); !slice_empty(rest);)
        if (slice_is(slice_split(&rest, ' '), letters))
            return true;
    return false;
}

bool is_remark(const char *name) {
    return *name == '_' || *name == '#' || strncmp(name, "//", 2) == 0 ||
           word_is_among(name, "$schema $comment description comment comments author version metadata");
}
