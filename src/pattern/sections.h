/* The patterns of a file that may hold several: RLEs or boards one after another, a forum's code blocks, a
 * page's fences. */
#ifndef LIFEGIF_PATTERN_SECTIONS_H
#define LIFEGIF_PATTERN_SECTIONS_H

#include "base/memory.h"
#include "base/text.h"

struct section {
    struct lines lines;    /* with the numbers of the whole text */
    struct slice name;     /* from its #N line, else the word after its fence's language; may be empty */
    const char *block_end; /* of the fence or the file that it shares with others */
};

struct sections {
    struct section *items;
    size_t count, capacity;
};

/* Finds them in decoded text. Free the items with memory_free(), even after a failure. */
MUST_CHECK bool sections_find(struct task *task, struct lines text, struct sections *sections);

#endif
