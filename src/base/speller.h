/* Finds the word that a mistyped one was meant to be, where one is near. */
#ifndef LIFEGIF_BASE_SPELLER_H
#define LIFEGIF_BASE_SPELLER_H

#include <stdbool.h>

/* Zero the struct but for `typed`, offer every candidate, then ask for the hint. */
struct speller {
    const char *typed, *best;
    int distance;
    bool is_cut_short; /* what was typed is no slip, but only the beginning of `best` */
    char hint[96];
};

void speller_offer(struct speller *speller, const char *candidate);
/* ` (did you mean "prefix + best"?)`, or an empty string when nothing came close. */
const char *speller_hint(struct speller *speller, const char *prefix);

#endif
