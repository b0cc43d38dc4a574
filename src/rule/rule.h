/* A rule, from any of its spellings. Once in use it never changes, so threads may share it. What differs
 * between families of rules is behind family.h; the rest of the program asks only for the properties here. */
#ifndef LIFEGIF_RULE_RULE_H
#define LIFEGIF_RULE_RULE_H

#include "os/inputs.h"
#include "rule/grid.h"

enum neighborhood {
    NEIGHBORHOOD_MOORE,
    NEIGHBORHOOD_VON_NEUMANN,
    NEIGHBORHOOD_HEXAGONAL,
    NEIGHBORHOOD_TRIANGULAR /* a cell points down where x + y is even, and else up */
};

/* A cell and its neighbours in reading order. In an index of `table`, place p is the bit 256 >> p. */
enum place { NORTH_WEST, NORTH, NORTH_EAST, WEST, CENTER, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST, PLACES };
#define PLACE_BIT(place) (256U >> (place))

enum { RULE_NAME_SIZE = 4096, RULE_TABLE_SIZE = 512, RULE_MOST_STATES = 256 };

/* What stepping the rule takes at a byte a cell. engine/cost.h makes its estimates from these. */
struct rule_prices {
    double cell; /* rough nanoseconds, as the stepper does it */
    /* Stepping every cell loses to HashLife beyond this area, plus so much for each live cell. */
    double free_area, area_per_live_cell;
};

struct rule {
    char name[RULE_NAME_SIZE];      /* as Golly spells it, without the grid */
    enum neighborhood neighborhood; /* of a wide rule, it tells only how the cells lie */
    int states, range;
    int barren_rim;   /* of the cells within range of a pattern's bounds, the outermost so many are never born
                       */
    bool bitwise;     /* it has two states and follows `table`, so cells can be bits */
    bool hashable;    /* a cell depends on its 3x3 block alone, as HashLife needs */
    bool ages;        /* the states after 1 are a dead cell's ages */
    bool by_rows;     /* it is one of Wolfram's: each row is born from the one above */
    bool is_stand_in; /* for a recording, which has no rule */
    bool has_exact_colors; /* that is one of shades or colours, and `colors` has those */
    struct rule_prices prices;

    /* Whether state 1 follows, by the parity of the generation being left. The two differ only if the rule
     * `alternates`: a B0 rule, shown as Golly shows it. */
    uint8_t table[2][RULE_TABLE_SIZE];
    bool alternates;

    bool has_grid;
    struct grid grid;

    uint32_t colors[RULE_MOST_STATES]; /* 0xffRRGGBB where the rule suggests one, else 0 */
    const uint32_t *light_colors;      /* likewise for a light ground; may be NULL */
    bool is_unused[RULE_MOST_STATES];  /* a recording has no cell in that state */
    bool marks[RULE_MOST_STATES];      /* a state that is off, and only annotates */
    char arrows[RULE_MOST_STATES];     /* 'E', 'N', 'W' or 'S' for a state that points somewhere, else 0 */

    /* For rule/ alone. */
    const struct rule_family *family;
    bool begins_odd;
    void *definition; /* the family's own: one block of memory, or NULL */
    uint8_t (*next)(const struct rule *rule,
                    const uint8_t cells[PLACES]); /* of a family that steps by a function */
    size_t look_up_length;                        /* words that `next` may search, if it searches at all */
    /* Does what `next` does, for a row of cells whose neighbours above and below are `stride` away. May be
     * NULL. */
    void (*step_row)(const struct rule *rule, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                     int64_t width);
};

/* Where .rule files are looked for, before Golly's own folder. Any member may be NULL. */
struct rule_search {
    const char *rules_dir, *pattern_folder;
    const char *path_folder; /* what a path to a .rule file is relative to; NULL forbids paths */
    struct lines own;        /* if not empty, the .rule text to use, from the pattern's own file */
    struct inputs *inputs;   /* hears of the file that was read */
};

MUST_CHECK struct rule *rule_create(struct task *task, const char *text, const struct rule_search *search);
bool rule_is_life(const struct rule *rule);
/* What a recording has in place of a rule: only states. It has no name, and must never be stepped. */
MUST_CHECK struct rule *rule_create_stand_in(struct task *task, int states);
void rule_destroy(struct rule *rule);

/* Whether the text of a .rule file gives transitions for the rule `text`, which may have a grid after it. */
bool rule_file_defines(struct lines rule_file, const char *text);
/* Readies the rule for a grid, or rejects one that it cannot run on. The rule must not be in use yet. */
MUST_CHECK bool rule_take_grid(struct task *task, struct rule *rule, const struct grid *grid);
/* Makes generation 0 an odd one. The rule must not be in use yet. */
void rule_begin_odd(struct rule *rule);
/* Whether the cell so far from (x, y) is one of its neighbours. No cell is its own. */
bool rule_is_neighbor(const struct rule *rule, int64_t x, int64_t y, int dx, int dy);
/* Whether cells that move so far keep their shapes. Triangles would be turned over by an odd step. */
static inline bool rule_allows_step(const struct rule *rule, int64_t dx, int64_t dy) {
    return rule->neighborhood != NEIGHBORHOOD_TRIANGULAR || ((dx ^ dy) & 1) == 0;
}
/* Whether the rule is History or Super, and cells of that state leave its base rule's work alone. */
bool rule_only_marks(const struct rule *rule, int state);
/* What a state of a History, Super or Investigator rule is to the two-state rule under it. Every state of
 * another rule is STATE_OTHER. */
enum state_use {
    STATE_OTHER,
    STATE_LIVE,
    STATE_MARK,
    STATE_ERASABLE_MARK, /* beside a wall, no cell is born in its place */
    STATE_WALL
};
enum state_use rule_state_use(const struct rule *rule, int state);
/* That two-state rule. `with_walls` adds the state BASE_RULE_WALL, and no marks. */
enum { BASE_RULE_WALL = 3 };
MUST_CHECK struct rule *rule_create_base(struct task *task, const struct rule *rule, bool with_walls);
/* Whether it has two states and range 1, keeps its background, and is the same turned and mirrored. */
bool rule_is_isotropic(const struct rule *rule);
/* Whether cells of that state are on, and no marks or remains. */
static inline bool rule_state_is_on(const struct rule *rule, int state) {
    return state == 1 || (state > 1 && !rule->ages && !rule->marks[state]);
}
/* Whether `table` tells all: which cells are on next, while the others age. */
bool rule_follows_table(const struct rule *rule);
/* Whether empty space stays empty, which an infinite side needs. */
bool rule_is_quiet(const struct rule *rule);

enum { RULE_SPELLING_SIZE = RULE_NAME_SIZE + GRID_SUFFIX_SIZE };
/* The name with the grid after it. Returns `text`. */
const char *rule_spell(const struct rule *rule, const struct grid *grid, char text[RULE_SPELLING_SIZE]);

struct named_rule {
    const char *name, *text, *description;
};

/* The rules known by name; NULL past the last. */
const struct named_rule *rule_named(size_t index);
/* Golly's folder of .rule files, or NULL if it is not installed. */
const char *rule_golly_folder(void);

#endif
