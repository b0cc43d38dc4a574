/* A pattern as its source gives it: cells, the rule's text, and what the file says about itself. */
#ifndef LIFEGIF_PATTERN_PATTERN_H
#define LIFEGIF_PATTERN_PATTERN_H

#include "base/text.h"
#include "cells/cells.h"

/* A square of 2^level cells a side in a macrocell file. */
struct macro_node {
    int level;
    bool leaf;
    union {
        /* North-west, north-east, south-west, south-east: 0 is empty, else 1 + an index. */
        uint32_t children[4];
        uint8_t rows[8];   /* of a leaf at level 3, with bit i for column i */
        uint8_t states[4]; /* of a leaf at level 1 */
    };
};

enum { MACRO_PICTURE_LEVEL = 3, MACRO_PICTURE_SIDE = 1 << MACRO_PICTURE_LEVEL };

/* Whether a node is a leaf that has `rows`. */
static inline bool macro_node_is_picture(const struct macro_node *node) {
    return node->leaf && node->level == MACRO_PICTURE_LEVEL;
}

/* Where the cells go on a grid that the file's own rule suffix gives. */
enum placement {
    PLACEMENT_CENTERED, /* in the middle */
    PLACEMENT_FRAMED,   /* the rectangle `frame`, from an RLE header, is in the middle */
    PLACEMENT_CORNER,   /* in the top left corner, for an RLE header that gives no size */
    PLACEMENT_ABSOLUTE  /* as they are, in Golly's coordinates, where (0, 0) is the middle */
};

/* A zeroed struct is an empty pattern. */
struct pattern {
    const char *live_chars; /* the key of that name, or NULL; it is set before a file is read */
    bool is_frame; /* likewise: it is one of a recording, so a board keeps its edges and is no list */
    bool used_live_chars;
    /* Of pairs that could also be the rows of a board: the states that a rule needs for that. Else 0. */
    int states_as_board;
    int higher_of_two; /* of an array with two values: it means alive, unless the rule has that state; else 0
                        */
    bool may_be_pairs; /* it was read as a board two cells wide, since a pair came twice */
    bool keeps_places; /* on a bounded grid its cells lie where they say, and are not centred */

    struct cells cells;
    /* In place of `cells`, a tree whose last node is the root, with its centre at (tree_x, tree_y). */
    struct {
        struct macro_node *items;
        size_t count, capacity;
    } tree;
    int64_t tree_x, tree_y;

    enum placement placement;
    struct rect frame; /* the rectangle that the source spans, live or not; may be empty */
    struct buffer name, author, comments, rule;
    struct buffer foreign_family; /* of rules that lifegif does not run, if the file names one */
    struct buffer rule_file;      /* a @RULE that follows the cells in their file */
    struct buffer script;         /* LifeViewer's: what stands between each [[ and its ]] */
    size_t others;                /* further patterns in its file, which were not read */
    int64_t rule_file_line;       /* the lines that come before it */
    bool colored;                 /* states that the rule lacks are only colours of live cells, as in MCell */
    bool odd;                     /* it was saved at an odd generation, which matters under B0 */
};

void pattern_free(struct pattern *pattern);
int pattern_highest_state(const struct pattern *pattern);

/* Reads a file's bytes, in any format and encoding; they are decoded in place. Errors begin with the line,
 * which counts from `lines_before` where the bytes are a part of a file. */
MUST_CHECK bool pattern_read(struct task *task, struct buffer *bytes, int64_t lines_before,
                             struct pattern *pattern);
/* Whether a file that begins so is an array of rows, or a table in quotes, and so no config. */
bool pattern_is_array(const char *bytes, size_t size);
/* Reads an array of rows of numbers, or of pairs, from a string. */
MUST_CHECK bool pattern_from_table(struct task *task, const char *text, struct pattern *pattern);
/* Turns the tree, if there is one, into cells. */
MUST_CHECK bool pattern_flatten(struct task *task, struct pattern *pattern);

bool pattern_is_apgcode(const char *text);
MUST_CHECK bool pattern_from_apgcode(struct task *task, const char *code, struct pattern *pattern);
/* Whether a string is RLE by itself, as "bo$2bo$3o!" is, and so no name or path. */
bool pattern_is_inline_rle(const char *text);
MUST_CHECK bool pattern_from_rle(struct task *task, const char *text, struct pattern *pattern);
/* Adds one row of a drawing like ".O.". Spaces are dead cells, unless the drawing `has_dots`: then they only
 * set the cells apart. Errors begin with the column. */
MUST_CHECK bool pattern_add_row(struct task *task, struct slice row, bool has_dots, int64_t x, int64_t y,
                                struct cells *cells);
/* NumPy's soup for this seed, cell for cell. */
MUST_CHECK bool pattern_from_soup(struct task *task, int64_t width, int64_t height, uint32_t seed,
                                  double density, struct pattern *pattern);
/* Draws UTF-8 text in the built-in font. */
MUST_CHECK bool pattern_from_text(struct task *task, const char *text, struct pattern *pattern);
/* How a picture becomes cells. */
struct image_reading {
    int64_t width;    /* in cells; 0 for a cell to a pixel */
    double threshold; /* a cell lives where the picture is darker than this, with black as 0 and white as 1 */
    bool inverts;     /* it lives everywhere else */
};
#define USUAL_IMAGE_READING ((struct image_reading){.threshold = 0.5})

/* Where a PNG has transparency, what is opaque counts as dark. */
MUST_CHECK bool pattern_from_image(struct task *task, const struct buffer *png, struct image_reading reading,
                                   struct pattern *pattern);

/* RLE writes the states 1 to 24 as A to X, and further ones with a prefix letter for each round of them. */
enum { RLE_CAPITALS = 24 };

/* What an RLE file says besides its cells. */
struct rle_header {
    const struct pattern *about; /* for the name, author, comments and rule file */
    const char *rule;
    int states;
    int64_t origin_x, origin_y; /* the cell that becomes (0, 0) in the file */
    int64_t generation;         /* written unless it is 0 */
};

/* Appends normalized cells as RLE. */
bool pattern_write_rle(struct task *task, const struct cells *cells, const struct rle_header *header,
                       struct buffer *text);

/* Reads the rows of a pattern that `may_be_pairs` as the places of cells after all. */
MUST_CHECK bool pattern_reread_as_pairs(struct task *task, struct pattern *pattern);

#endif
