/* The built-in patterns, all in B3/S23. */
#ifndef LIFEGIF_PATTERN_LIBRARY_H
#define LIFEGIF_PATTERN_LIBRARY_H

#include "pattern/pattern.h"

struct library_entry {
    const char *name, *title;
    const char *discoverer; /* NULL where none is recorded */
    const char *kind; /* still life, oscillator, spaceship, gun, puffer, methuselah, or what it is for */
    int period, dx, dy, lifespan;
    const char *rle;
};

/* NULL past the last. */
const struct library_entry *library_entry(size_t index);
/* Finds a pattern by name or title, ignoring case, spaces and hyphens. NULL if there is none. */
const struct library_entry *library_find(const char *name);
/* The best-known pattern that a part of a name stands for, as "gun" and "pi" do. NULL if there is none. */
const struct library_entry *library_find_by_word(const char *word);
bool library_load(struct task *task, const struct library_entry *entry, struct pattern *pattern);

/* Whether it is a still life, an oscillator or a spaceship. */
bool library_entry_recurs(const struct library_entry *entry);

#endif
