/* The patterns of a file that may hold several: RLEs one after another, a forum's code blocks, a page's
 * fences. */
#ifndef LIFEGIF_PATTERN_SECTIONS_H
#define LIFEGIF_PATTERN_SECTIONS_H

#include "base/memory.h"
#include "base/text.h"

struct section {
    struct lines lines; /* with the numbers of the whole text */
    struct slice name;  /* from its #N line, else the word after its fence's language; may be empty */
};

struct sections {
    struct section *items;
    size_t count, capacity;
};

/* Finds them in decoded text. Free the items with memory_free(), even after a failure. */
MUST_CHECK bool sections_find(struct task *task, struct slice text, struct sections *sections);
/* The first block of code that holds a pattern; failing that the first block, or the whole text. */
struct lines sections_unwrap(struct slice text);

#endif
