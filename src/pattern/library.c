#include "pattern/library.h"
#include <string.h>

/* scripts/library.sh makes these from data/library.tsv. */
extern const struct library_entry library_entries[];
extern const size_t library_size;

static const struct {
    const char *alias, *name;
} ALIASES[] = {{"r-pentamino", "r-pentomino"},  {"pentomino", "r-pentomino"},
               {"pentamino", "r-pentomino"},    {"pi-heptamino", "pi-heptomino"},
               {"heptomino", "pi-heptomino"},   {"heptamino", "pi-heptomino"},
               {"b-heptamino", "b-heptomino"},  {"glider-gun", "gosper-gun"},
               {"galaxy", "koks-galaxy"},       {"cordership", "2-engine-cordership"},
               {"spacefiller", "max"},          {"fishhook", "eater"},
               {"breeder-1", "breeder"},        {"integral", "integral-sign"},
               {"carrier", "aircraft-carrier"}, {"gosper", "gosper-gun"}};

const struct library_entry *library_entry(size_t index) {
    return index < library_size ? &library_entries[index] : NULL;
}

const struct library_entry *library_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (text_same_name(name, ALIASES[i].alias))
            name = ALIASES[i].name;
    for (size_t i = 0; i < library_size; i++)
        if (text_same_name(name, library_entries[i].name) || text_same_name(name, library_entries[i].title))
            return &library_entries[i];
    return NULL;
}

bool library_load(struct task *task, const struct library_entry *entry, struct pattern *pattern) {
    return pattern_from_rle(task, entry->rle, pattern) && buffer_add(task, &pattern->name, entry->title) &&
           (!entry->discoverer || buffer_add(task, &pattern->author, entry->discoverer));
}

bool library_entry_recurs(const struct library_entry *entry) {
    return strcmp(entry->kind, "still life") == 0 || strcmp(entry->kind, "oscillator") == 0 ||
           strcmp(entry->kind, "spaceship") == 0;
}

/* The library lists the best-known patterns of each kind first. */
const struct library_entry *library_find_by_word(const char *word) {
    const struct library_entry *shortest = NULL;
    const struct library_entry *first_by_ending = NULL;
    const struct library_entry *entry;
    for (size_t i = 0; (entry = library_entry(i)); i++) {
        if (text_same_name(word, entry->kind))
            return entry;
        struct slice rest = slice_of(entry->name);
        bool begins = slice_take(&rest, word) && slice_take(&rest, "-");
        if (begins && (!shortest || strlen(entry->name) < strlen(shortest->name)))
            shortest = entry;
        const char *ending = strchr(entry->title, ' ');
        if (!first_by_ending && ending && text_same_name(ending, word))
            first_by_ending = entry;
    }
    return shortest ? shortest : first_by_ending;
}
