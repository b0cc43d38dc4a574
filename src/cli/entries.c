#include "cli/entries.h"

#include "cli/arguments.h"

#include <stdio.h>

static struct entry option_entry(const struct option *option) {
    struct entry entry = {.letter = option == &OPTIONS[KEY_OUTPUT] ? 'o' : 0,
                          .placeholder = option->placeholder,
                          .section = option->section,
                          .help = option->help,
                          .fallback = option->fallback,
                          .option = option};
    snprintf(entry.name, sizeof entry.name, "%s", option->key);
    key_spell_as_flag(entry.name);
    return entry;
}

static struct entry flag_entry(const struct flag_row *flag) {
    struct entry entry = {.letter = flag->letter,
                          .placeholder = flag->placeholder,
                          .section = flag == FLAGS ? "Flags only" : NULL,
                          .help = flag->help};
    snprintf(entry.name, sizeof entry.name, "%s", flag->name);
    return entry;
}

bool entry_at(size_t index, struct entry *entry) {
    if (index >= (size_t)KEY_COUNT + FLAG_COUNT)
        return false;
    *entry = index < KEY_COUNT ? option_entry(&OPTIONS[index]) : flag_entry(&FLAGS[index - KEY_COUNT]);
    return true;
}
