/* Turns a config in the user's own words into one in lifegif's, before anything reads it.
 *
 * One pass does this, driven by the table in meanings.c. It leaves the tree that it is given as it is, and
 * makes what it must in the layer's arena. A member that it cannot translate becomes a json_mistake(), which
 * the reader then lists with the config's other errors. */
#ifndef LIFEGIF_CONFIG_SPELLING_SPELLING_H
#define LIFEGIF_CONFIG_SPELLING_SPELLING_H

#include "config/key.h"
#include "config/value.h"

/* A zeroed struct does for a config. */
struct spelling_wishes {
    /* For flags: the config has a grid, so a large width and height count pixels. */
    bool is_beside_grid;
    /* Gets the note on what was translated, which otherwise goes to the task's listener. */
    struct buffer *note;
};

/* Replaces the layer's object. Fails only for lack of memory. */
MUST_CHECK bool spelling_translate(struct task *task, struct layer *layer, struct spelling_wishes wishes);

/* What a word is, whatever its value. */
struct word_use {
    enum key key;   /* that it most often stands for; KEY_COUNT if it has no meaning */
    bool is_switch; /* it may be true or false */
};
struct word_use spelling_look_up(struct task *task, const char *word);

/* Appends one config that means what the two translated layers do together. Its paths count from the working
 * directory. */
MUST_CHECK bool spelling_print(struct task *task, const struct layer *config, const struct layer *flags,
                               struct buffer *text);

#endif
