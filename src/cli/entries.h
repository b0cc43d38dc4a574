/* The config's keys and the other flags as one list, the way that the help and the completions show them. */
#ifndef LIFEGIF_CLI_ENTRIES_H
#define LIFEGIF_CLI_ENTRIES_H

#include "config/options.h"

struct entry {
    char name[24], letter;
    const char *placeholder, *section, *help, *fallback;
    const struct option *option; /* NULL for a flag that is no key */
};

/* False past the last. */
bool entry_at(size_t index, struct entry *entry);

#endif
