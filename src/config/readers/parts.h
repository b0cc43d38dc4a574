/* The `pattern` key: one or more parts, each with its source and its place. No file is touched here. */
#ifndef LIFEGIF_CONFIG_READERS_PARTS_H
#define LIFEGIF_CONFIG_READERS_PARTS_H

#include "config/value.h"
#include "pattern/pattern.h"

/* PART_ANY is a bare string, which may be a file, a name, an apgcode or RLE. */
enum part_source {
    PART_NAME,
    PART_FILE,
    PART_RLE,
    PART_ROWS,
    PART_CELLS,
    PART_RANDOM,
    PART_TEXT,
    PART_IMAGE,
    PART_ANY,
    PART_RECORDING /* its setting has one file, several, or the frames themselves */
};

/* Clockwise from the north. The words end in NULL. */
enum { HEADINGS = 8 };
extern const char *const HEADING_WORDS[];

/* How a part is to meet an earlier one. */
struct meeting_request {
    struct setting setting;
    size_t other; /* the earlier part's index */
    int64_t distance;
    struct setting leaves; /* its value is a pattern's name, or NULL */
    bool is_turned;        /* the part's orientation is given */
};

struct part {
    struct setting setting;
    enum part_source source;
    const char *text;
    struct size soup;    /* 0 to fill the grid */
    struct cells cells;  /* of `rows` and `cells` */
    struct rect frame;   /* that `rows` span */
    int states_as_board; /* these three are as in struct pattern */
    bool keeps_places, may_be_pairs;
    bool placed, flip_x, flip_y;
    int quarter_turns;
    int heading; /* an index of HEADING_WORDS, if `headed` */
    bool headed;
    bool toggles; /* its cells take away those of earlier parts that they fall on */
    int64_t x, y, advance;
    const struct meeting_request *meeting; /* NULL unless lifegif is to place it */
    int64_t scale;                         /* 0 if none is given */
    struct setting font;                   /* of a text; its value is NULL if none is given */
    int64_t height;                        /* of a text, in cells; 0 if none is given */
    struct image_reading image;
    const char *label; /* NULL for none */
    uint32_t color;    /* 0 if none is given */
};

/* The part that a string stands for. */
static inline struct part part_named_by(struct setting setting) {
    return (struct part){.setting = setting, .source = PART_ANY, .text = setting.value->valuestring};
}

struct part_list {
    struct part *items;
    size_t count, capacity;
};

/* The scene belongs to the arena of the setting's layer. NULL on failure. */
MUST_CHECK const struct part_list *parts_read(struct setting setting);
/* The same for the `recording` key, which gives one part. */
MUST_CHECK const struct part_list *parts_read_recording(struct setting setting);

/* What the rows of a drawing are made of, as in [".O.", "..O"]. */
#define DRAWING_SIGNS ". _-Oo*Xx#@01"
/* Whether an array is one board, or its frames, and no scene. */
bool parts_is_board(const cJSON *array);

/* Those of a part's object, in a list that ends in NULL. Exactly one of them is the source of its cells. */
extern const char *const PART_MEMBERS[];
bool part_member_is_source(const char *member);

#endif
