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

/* Only checks that it is a text. */
bool read_style(struct setting setting, void *field);
/* The layer that such a setting names; a built-in name wins over a file. NULL on failure. */
MUST_CHECK struct layer *style_open(struct setting setting);

#endif
