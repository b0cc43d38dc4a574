/* A rule, from any of its spellings. Once loaded it never changes, so threads may share it. */
#ifndef LIFEGIF_RULE_RULE_H
#define LIFEGIF_RULE_RULE_H

#include "base/inputs.h"
#include "rule/grid.h"

enum rule_family {
    RULE_BINARY,      /* two states, range 1: `table` */
    RULE_GENERATIONS, /* `table` over state 1; a cell that fails it ages through the other states */
    RULE_LARGER,      /* Larger than Life: `larger` */
    RULE_FUNCTION     /* many states, range 1: `next` */
};

enum neighborhood {
    NEIGHBORHOOD_MOORE,
    NEIGHBORHOOD_VON_NEUMANN,
    NEIGHBORHOOD_HEXAGONAL,
    NEIGHBORHOOD_CIRCULAR
};

/* A cell and its neighbours in reading order. In an index of `table`, place p is the bit 256 >> p. */
enum place { NORTH_WEST, NORTH, NORTH_EAST, WEST, CENTER, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST, PLACES };
#define PLACE_BIT(place) (256U >> (place))

enum { RULE_NAME_SIZE = 200, RULE_TABLE_SIZE = 512, RULE_MOST_STATES = 256 };

struct rule {
    char name[RULE_NAME_SIZE]; /* as Golly spells it, without the grid */
    enum rule_family family;
    enum neighborhood neighborhood;
    int states, range;

    /* By the parity of the generation being left. The two differ only in B0 rules, shown as Golly shows them.
     */
    uint8_t table[2][RULE_TABLE_SIZE];
    bool alternates;

    struct {
        bool counts_center;
        int64_t survive[2], birth[2]; /* least and most */
    } larger;

    uint8_t (*next)(const struct rule *rule, const uint8_t cells[PLACES]);
    uint32_t *tree;    /* of a @TREE: `states` entries a node */
    uint64_t *matches; /* of a @TABLE: for each place and state, a bit for each transition that accepts it */
    uint8_t *outputs;  /* of a @TABLE: each transition's result */
    size_t size;       /* a tree's root, or a table's words per place and state */

    bool has_grid;
    struct grid grid;

    uint32_t colors[RULE_MOST_STATES]; /* 0xffRRGGBB where the rule suggests one, else 0 */
    char arrows[RULE_MOST_STATES];     /* 'E', 'N', 'W' or 'S' for a state that points somewhere, else 0 */
};

/* Where .rule files are looked for, before Golly's own folder. Any member may be NULL. */
struct rule_search {
    const char *rules_dir, *pattern_folder;
    const char *path_folder; /* what a path to a .rule file is relative to; NULL forbids paths */
    struct lines own;        /* if not empty, the .rule text to use, from the pattern's own file */
    struct inputs *inputs;   /* hears of the file that was read */
};

MUST_CHECK struct rule *rule_create(struct task *task, const char *text, const struct rule_search *search);
void rule_destroy(struct rule *rule);

/* Whether the text of a .rule file gives transitions for the rule `text`, which may have a grid after it. */
bool rule_file_defines(struct lines rule_file, const char *text);
/* Rejects a grid that the rule cannot run on. */
MUST_CHECK bool rule_check_grid(struct task *task, const struct rule *rule, const struct grid *grid);
/* Makes generation 0 an odd one. The rule must not be in use yet. */
void rule_begin_odd(struct rule *rule);

/* Whether empty space stays empty, which an infinite side needs. */
bool rule_is_quiet(const struct rule *rule);

/* The state after `state` for a cell that does not stay in state 1. */
static inline uint8_t rule_aged(const struct rule *rule, uint8_t state) {
    return (uint8_t)(state && state + 1 < rule->states ? state + 1 : 0);
}

struct named_rule {
    const char *name, *text, *description;
};

/* The rules known by name; NULL past the last. */
const struct named_rule *rule_named(size_t index);
/* Golly's folder of .rule files, or NULL if it is not installed. */
const char *rule_golly_folder(void);

#endif
