#include "base/speller.h"

#include "base/number.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WORD = 48,
    /* Two slips turn a short word into a different one, as "state" into "start". So each letter count of this
     * much allows one more. */
    LETTERS_PER_SLIP = 8,
    SHORTEST_BEGINNING = 3
};

/* A word in lower case, without the marks that people put between its parts. */
struct word {
    char letters[LONGEST_WORD + 1];
    int size;
};

static struct word plain_word(const char *text) {
    struct word word = {.size = 0};
    for (; *text && word.size < LONGEST_WORD; text++)
        if (!strchr(" -_", *text))
            word.letters[word.size++] = to_lower(*text);
    return word;
}

/* Edits that turn one word into the other; swapping two neighbours counts as one. */
static int edit_distance(const struct word *from, const struct word *to) {
    const char *a = from->letters;
    const char *b = to->letters;
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= from->size; i++)
        for (int j = 0; j <= to->size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int64_t best = min64(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = min64(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min64(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (int)best;
        }
    return cost[from->size][to->size];
}

void speller_offer(struct speller *speller, const char *candidate) {
    struct word typed = plain_word(speller->typed);
    struct word offered = plain_word(candidate);
    if (typed.size == 0)
        return;
    int allowed = 1 + typed.size / LETTERS_PER_SLIP;
    int distance = abs(typed.size - offered.size);
    if (distance <= allowed)
        distance = edit_distance(&typed, &offered);
    if (distance > allowed) {
        bool cut_short = typed.size >= SHORTEST_BEGINNING &&
                         strncmp(offered.letters, typed.letters, (size_t)typed.size) == 0;
        if (!cut_short)
            return;
        distance = allowed + 1;
    }
    if (!speller->best || distance < speller->distance) {
        speller->best = candidate;
        speller->distance = distance;
        speller->is_cut_short = distance > allowed;
    }
}

const char *speller_hint(struct speller *speller, const char *prefix) {
    if (speller->best)
        snprintf(speller->hint, sizeof speller->hint, " (did you mean \"%s%s\"?)", prefix, speller->best);
    return speller->hint;
}
