/* A plan says all that a file will show: each frame's generation and view, where everything lies, and in
 * which ink. It is complete before the first frame is drawn, and drawing only reads it.
 *
 * A panel's places count in pixels from the corner of its viewport. */
#ifndef LIFEGIF_MODEL_PLAN_H
#define LIFEGIF_MODEL_PLAN_H

#include "analysis/clusters/cycle.h"
#include "analysis/objects/objects.h"
#include "base/format.h"
#include "model/measures.h"
#include "model/palette.h"
#include "model/sequence.h"
#include "text/label.h"
#include "text/type.h"

enum { TRAIL_LEVELS = 8, SHADE_LEVELS = 14 };
/* A glide also has these, which are too close for a step between them to be seen. */
enum { FINE_SHADE_LEVELS = 9 * SHADE_LEVELS };
/* In pixels, the least cells that show each look in full. Under a zoom it fades out over the next smaller
 * size. A line takes a pixel, and a cell that is left with less than two is more line than cell. A hairline
 * would take more than a quarter of a smaller cell, a smaller disc is a square, and a smaller cell cannot
 * hold a digit. */
enum {
    SMALLEST_GRIDDED_CELL = 3,
    SMALLEST_PARTED_CELL = 4,
    SMALLEST_ROUND_CELL = 5,
    SMALLEST_NUMBERED_CELL = 12
};
/* In pixels. A style's grid lines are paler between smaller cells. */
enum { GRID_WHOLE_AT = 10 };

/* The inks of a panel. */
struct inks {
    uint8_t states[RULE_MOST_STATES];
    uint8_t trails[PALETTE_SIZE][TRAIL_LEVELS]; /* by the ink of the cell that died, from the freshest */
    uint8_t shades[SHADE_LEVELS + 1];           /* from dead to alive */
    uint8_t fine_shades[FINE_SHADE_LEVELS + 1];
    uint8_t changing[SHADE_LEVELS + 1]; /* in their place, for a pixel that differs from the frame before */
    uint8_t grids[GRID_WHOLE_AT + 1];   /* by the cell's size */
    uint8_t major, dot, frame, surround, outside;
    uint8_t text, faint_text, reverse_text;
    int64_t major_lines; /* every so many grid lines, one is major; 0 for none */
    int trail_levels;
    bool has_outside; /* the places beyond a bounded grid have an ink of their own */
};

static inline bool inks_line_is_major(const struct inks *inks, int64_t cell) {
    return inks->major_lines && cell % inks->major_lines == 0;
}

struct types {
    struct type body;
    struct type small; /* for a caption's further lines, and for numbers */
    struct type heading, title;
};

/* Which generations something must see before a frame can be drawn. */
struct memory_span {
    int64_t lookback; /* so many before the frame's own */
    int64_t earliest; /* but none before this */
    int64_t last;     /* the generation of the last frame that shows it */
};

/* In pixels. A trail of smaller cells would hide the shades. Under the second size a colouring would be a
 * solid blot, and would cost every cell of a huge pattern. */
#define SMALLEST_TRAILING_CELL 1.0
#define SMALLEST_COLORED_CELL (1.0 / 16)

/* Dead cells fade for `span.lookback` generations. There is no trail if that is 0. */
struct trail_plan {
    struct memory_span span;
    struct rect region; /* all that the frames show, in the view's coordinates */
    struct size window; /* the most that one frame shows */
    int64_t reach;      /* cells are remembered so far around that, for a camera that moves */
    bool has_colors;    /* its inks depend on those of the cells that died */
    bool fades_out;     /* the camera zooms out to where it cannot be seen */
};

enum coloring_kind { COLORING_ENVELOPE, COLORING_AGE, COLORING_CHANGE, COLORING_ROLE, COLORING_PART };
/* Ages are shown in classes: 1, 2, 3 to 4, 5 to 8, and so on up to the oldest. */
enum { OLDEST_AGE = 33, AGE_CLASSES = 7 };

/* Colours that tell of a cell's past or future. A colouring sorts cells into numbered classes, which lie
 * under or over the live cells. */
struct coloring_plan {
    enum coloring_kind kind;
    struct memory_span span;
    struct rect region; /* all that the frames show, in the source's coordinates */
    uint8_t under_inks[RULE_MOST_STATES], over_inks[RULE_MOST_STATES]; /* by class */

    bool is_whole;            /* of an envelope: it is known in advance, and is `cells` */
    struct cells cells;       /* that; or the parts that can change, at generation 0 and by their families */
    struct cells still_cells; /* the parts that are still lifes */
    int families;
    bool has_color[RULE_MOST_STATES];  /* a family without one leaves its cells as they are */
    bool follows_region_only;          /* the generations are too many to follow every cell */
    struct track_list inputs, outputs; /* for roles */
};

enum mark_kind { MARK_TEXT, MARK_ARROW, MARK_LINE, MARK_BOX, MARK_CIRCLE, MARK_BADGE, MARK_TINT, MARK_PAINT };

/* Something that is drawn on a board, in the coordinates of its cells. */
struct mark {
    enum mark_kind kind;
    const char *text;
    bool has_variables; /* it is a script's, in which #G stands for the generation, and so on */
    bool hangs;         /* the text lies under its place, and is not centred on it */
    /* Of an arrow or a line. A text has its place, and then the end of its leader if it has one. */
    const struct point *points;
    size_t count;
    struct rect rect;  /* of a box or a circle */
    struct cells tint; /* normalized, in state 1 */
    struct type type;
    double line_width;
    uint8_t ink;
    uint8_t halo_ink;
    struct during during;
    struct anchor anchor; /* of a text, in place of its points */
    struct motion moves;
    /* What it points at. A tint lies around each as well, paint on each, a box or a circle around each, and a
     * badge at each one's corner. A text leads to one, and lies beside it if it has no place of its own. */
    struct track_list of;
    bool is_filled, is_round; /* a tint is a box or a circle around each */
    bool is_dashed;
    bool covers_cells; /* a tint lies over the live cells too */
};

/* A magnified copy of a part of the board, beside it. */
struct inset {
    struct rect view; /* at the panel's first generation, in the view's coordinates */
    struct motion motion;
    struct viewport viewport;
    int64_t x, y; /* of its viewport */
    struct inks inks;
    bool has_gridlines, is_dashed;
    uint8_t ink; /* of its outlines and of the lines that join them */
    double line_width;
};

/* More curves could not be told apart. */
enum { MOST_CURVES = 16 };

struct curve {
    int state; /* that it counts; 0 for the whole population */
    uint8_t ink, future_ink;
    struct point *points;
};

/* The population under a board. */
struct plot {
    struct rect box; /* empty if there is none */
    struct rect axes;
    bool logarithmic;
    int64_t first, last; /* generations, as captions count them */
    double bottom, top;  /* the populations at the lowest level and at the highest */
    double level_step;   /* from one level to the next: a difference, or a factor */
    uint8_t level_ink;
    const struct curve *curves;
    size_t curve_count;
    size_t count; /* of each one's points */
};

/* A board with what lies on and around it. */
struct panel {
    struct sequence sequence;
    struct rect whole; /* holds the viewport, the rulers, the caption and the plot */
    struct types types;
    struct inks inks;

    double smallest_gridded_cell; /* a frame has grid lines from this cell size on; 0 for none */
    int64_t dot_spacing;          /* in cells, between the dots that a moving camera passes; 0 for none */
    bool has_round_cells;
    bool blends;        /* cells fade from one generation to the next */
    bool shows_changes; /* zoomed out, what differs from the frame before stands out */
    bool has_counts, has_names, has_ids, has_rulers;
    uint8_t id_ink;
    const struct object_list *objects; /* for names and ids */
    const struct inset *insets;
    size_t inset_count;
    struct rect frame; /* its outermost pixels are a line; empty for none */
    struct trail_plan trail;
    const struct coloring_plan *colorings; /* from the back to the front */
    size_t coloring_count;
    const struct mark *marks;
    size_t mark_count;

    struct label label;
    struct rect caption_box;
    struct label_facts facts; /* but for the generation and the population */
    bool needs_population;
    struct plot plot;
};

/* A place where a panel is drawn. A strip has its panel in several. */
struct slot {
    size_t panel;
    int64_t x, y; /* of its viewport */
    bool is_still;
    int64_t frame; /* of the panel, if it is still */
};

enum swatch_kind {
    SWATCH_COLOR,
    SWATCH_TICK, /* a colour bar's, in the ink of text */
    SWATCH_BAR   /* the shades of a panel, from left to right */
};

/* A patch of colour in the legend. */
struct swatch {
    enum swatch_kind kind;
    struct rect rect; /* in pixels from the corner of its sign's box; empty for none */
    uint32_t color;
    uint8_t ink, rim_ink;
    size_t panel;
};

/* A text or an arrow that belongs to no board. An arrow crosses the bottom of its box, under its text. */
struct sign {
    struct rect box;
    const char *text;
    int64_t gap; /* in generations; it stands in place of a text that is NULL */
    struct type type;
    bool has_arrow;
    struct swatch swatch;
};

enum { SIGN_TEXT_SIZE = DECIMAL_SIZE + 1 };

/* A gap has a plus sign, so that it is not read as a generation. */
static inline const char *sign_text(const struct sign *sign, char room[SIGN_TEXT_SIZE]) {
    if (sign->text)
        return sign->text;
    room[0] = '+';
    number_format((uint128)sign->gap, true, room + 1);
    return room;
}

/* Panels that play together. A plain picture is one shot, and a title card is a shot without panels. */
struct shot {
    int64_t frames; /* its own, each once and forward; a shorter panel keeps its last */
    struct palette palette;
    uint8_t page_ink;            /* of what lies around the panels */
    uint8_t text_ink, faint_ink; /* of the signs */
    int64_t first_frame;         /* of the file, in which it shows */
    size_t first_source;         /* the sources of all shots' panels are one list */
    const struct panel *panels;
    const struct slot *slots;
    const struct sign *signs;
    size_t panel_count, slot_count, sign_count;
    /* Of the whole figure. The first panel's facts fill it in. */
    struct label caption;
    struct rect caption_box;
    struct types types;
};

/* What one frame of the file shows. In a fade, its colours lie `fade` of FULL_FADE parts of the way to the
 * page of the shot `fades_to`. */
struct film_frame {
    int32_t frame; /* of the shot */
    uint8_t shot, fades_to, fade;
    uint8_t blend; /* so many of FULL_FADE parts of the way to the shot's next frame */
};
enum { FULL_FADE = UINT8_MAX };

/* How frames lie on the pictures of a file: so many to a picture, in rows, `gap` apart. */
struct tiling {
    int64_t pictures, columns, rows, gap;
};

static inline int64_t tiling_length(int64_t count, int64_t size, int64_t gap) {
    return count * (size + gap) - gap;
}

/* For RLE and CSV there is one panel, which has only the generations of its sequence. */
struct plan {
    const struct format *format;
    bool is_numbered;      /* each frame goes into a file of its own */
    int64_t width, height; /* of a frame */
    const struct shot *shots;
    size_t shot_count;
    int64_t frames;
    const struct film_frame *timeline; /* one for each of those */
    struct tiling tiling;
    struct playback playback;
    double points_per_pixel; /* on paper; 0 if it has no such size */
};

/* The colours that the inks have in one frame. */
static inline struct palette plan_palette(const struct plan *plan, int64_t frame) {
    struct film_frame shown = plan->timeline[frame];
    struct palette palette = plan->shots[shown.shot].palette;
    const struct shot *target = &plan->shots[shown.fades_to];
    for (int ink = 0; shown.fade && ink < palette.count; ink++)
        palette.colors[ink] =
            COLOR_CHANNELS &
            color_mix(palette.colors[ink], target->palette.colors[target->page_ink], shown.fade, FULL_FADE);
    return palette;
}

#endif
