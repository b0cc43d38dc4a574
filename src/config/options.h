/* The one table of config keys. The config reader, the flags, --help, the schema, the manual and the shell
 * completions are all made from it. */
#ifndef LIFEGIF_CONFIG_OPTIONS_H
#define LIFEGIF_CONFIG_OPTIONS_H

#include "config/job.h"
#include "config/key.h"

enum option_type {
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_BOOLEAN,
    OPTION_TEXT,
    OPTION_BYTES,
    OPTION_CHOICE,
    OPTION_SPECIAL
};

/* What can change when a key does. */
enum affects {
    AFFECTS_PICTURE, /* how cells are shown or played; nothing in a format that has no pictures */
    AFFECTS_CELLS,   /* what lives, or when */
    AFFECTS_FILE,    /* how it is stored */
    AFFECTS_RUN,     /* where things lie, and what the work may take; never what a file holds */
    AFFECTS_BATCH    /* which items there are */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered as a row reads best. */
struct option {
    const char *key, *placeholder;
    const char *section; /* the heading that begins at this row, if any */
    const char *help, *fallback;
    enum affects affects;
    enum option_type type;
    size_t offset, size; /* of the job's field */
    double least, most;
    const char *const *choices; /* ends in NULL; for a special option, only the words among its values */
    const char *(*choice)(size_t index); /* in place of `choices`, where another table has the words */
    bool (*read)(struct setting setting, void *field); /* of a special option, or a choice among rows */
    void (*merge)(void *field, const void *higher); /* NULL where a higher layer's value replaces it whole */
    const char *schema;                             /* of a special option */
    bool bare;                                      /* as a flag it needs no value, and has a --no- form */
    bool takes_path;
    bool takes_text; /* to show, so a flag's value is never JSON */
};
extern const struct option OPTIONS[KEY_COUNT];

/* The key of that name, in any letter case and with any separators; KEY_COUNT if there is none. */
enum key option_named(const char *typed);
/* Likewise; where there is none, the speller holds the nearest key. */
enum key option_find(const char *typed, struct speller *speller);
/* The words that an option takes, one by one; NULL past the last. */
const char *option_choice(const struct option *option, size_t index);

/* Whether the key belongs to one item, so that `each` can sweep it and a path can name it. */
static inline bool option_is_per_item(enum key key) {
    return key != KEY_COUNT && OPTIONS[key].affects != AFFECTS_BATCH;
}

static inline bool option_shapes_what_is_seen(enum key key) {
    return OPTIONS[key].affects == AFFECTS_CELLS || OPTIONS[key].affects == AFFECTS_PICTURE;
}

/* nesting.c: whether a key belongs to the whole figure, or to the whole film. */
bool key_is_beyond_a_panel(enum key key);
bool key_is_beyond_a_shot(enum key key);

/* The config's JSON Schema. */
bool options_schema(struct task *task, struct buffer *text);

#endif
