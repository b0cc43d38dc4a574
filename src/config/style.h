/* A style is a config whose keys serve as defaults. */
#ifndef LIFEGIF_CONFIG_STYLE_H
#define LIFEGIF_CONFIG_STYLE_H

#include "config/value.h"

struct builtin_style {
    const char *name, *json;
};

/* NULL past the last. */
const struct builtin_style *style_at(size_t index);
const char *style_word(size_t index);

/* Fills in a job's `style`. A built-in name wins over a file. */
bool read_style(struct setting setting, void *field);

#endif
