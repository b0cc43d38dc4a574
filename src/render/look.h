/* What the user asked the picture to look like, and the palette that comes of it. */
#ifndef LIFEGIF_RENDER_LOOK_H
#define LIFEGIF_RENDER_LOOK_H

#include "encode/encoder.h"
#include "render/color.h"
#include "render/stage.h"
#include "rule/rule.h"

enum { LONGEST_TRAIL = 1000, TRAIL_LEVELS = 8, SHADE_LEVELS = 14 };

enum color_use {
    COLOR_DEAD,
    COLOR_ALIVE,
    COLOR_GRID,
    COLOR_TRAIL,
    COLOR_TEXT,
    COLOR_ENVELOPE,
    COLOR_BORN,
    COLOR_DYING,
    COLOR_INPUT,
    COLOR_OUTPUT,
    COLOR_USES
};

enum cell_shape { CELL_SQUARE, CELL_ROUND, CELL_POLYGON };

enum color_by { COLOR_BY_STATE, COLOR_BY_AGE, COLOR_BY_CHANGE, COLOR_BY_PART, COLOR_BY_ROLE };

struct colors {
    uint32_t of[COLOR_USES]; /* 0 for the theme's */
    const uint32_t *states;  /* NULL if no list is given */
    int state_count;
};

struct look {
    const struct theme *theme; /* NULL for the default, over which a rule file's colours win */
    struct colors colors;
    enum color_by color_by;
    enum cell_shape cell_shape;
    bool envelope;
    bool neighbors;
    bool gridlines;
    bool styled; /* a style is in force, so lines fade as cells get small, and a ruled board has a frame */
    bool vivid;  /* zoomed out, cells are bright, states keep their colours, and what changes stands out */
    bool framed; /* it has that frame even where the style's own lines are gone */
    int64_t major_lines;  /* every so many grid lines, one is stronger; 0 for none */
    uint32_t major_color; /* 0 to choose */
    int64_t trail;
    const char *label; /* NULL for none */
};

/* In a style, and under a zoom, grid lines are gone at the first of these cell sizes and whole at the second.
 */
enum { GRID_GONE_AT = 2, GRID_WHOLE_AT = 10 };

/* The palette index of everything that a panel draws. */
struct inks {
    uint8_t states[RULE_MOST_STATES];
    uint8_t trail[TRAIL_LEVELS];      /* from the freshest */
    uint8_t shades[SHADE_LEVELS + 1]; /* from dead to alive */
    uint8_t grids[GRID_WHOLE_AT + 1]; /* on a shaded stage, by the cell's size */
    uint8_t grid, major, text, surround;
    int64_t major_lines; /* as in the look */
    bool has_outside;    /* the places beyond a bounded grid have an ink of their own */
    uint8_t outside;
    int trail_levels;
    bool shaded, vivid;
    uint8_t changing[SHADE_LEVELS +
                     1]; /* in place of the shades, for a vivid pixel that differs from the frame before */
};

/* That of the line before a row or column. */
static inline uint8_t inks_line(const struct inks *inks, int64_t cell) {
    return inks->major_lines && cell % inks->major_lines == 0 ? inks->major : inks->grid;
}

/* Finds a panel's inks in the palette that a figure's panels share, and adds those that are new. The first
 * panel, which finds it empty, gets index 0 for dead cells and 1 for state 1. Only colours in use are added,
 * since every doubling of their number makes a GIF larger and slower. */
void inks_mix(const struct look *look, const struct rule *rule, const struct stage *stage,
              struct palette *palette, struct inks *inks);

/* The colours from which a panel's others are mixed. */
struct scheme {
    const struct theme *theme;
    bool transparent;
    uint32_t dead;     /* on a clear ground, what shows where a format has no transparency */
    uint32_t first;    /* of state 1 */
    uint32_t alive;    /* of what stands for all live states */
    uint32_t fades_to; /* the dead colour, unless that is unseen */
    uint32_t grid, trail;
};

struct scheme look_scheme(const struct look *look, const struct rule *rule);
/* The colour of each of the rule's states. */
void look_state_colors(const struct look *look, const struct rule *rule, uint32_t colors[RULE_MOST_STATES]);
/* Colours that stay apart under the common kinds of colour blindness, for as long as they last. */
uint32_t look_distinct_color(size_t index);

/* Warns of colours that were given for what is not drawn. */
void look_warn_of_idle_colors(const struct task *task, const struct look *look, const struct rule *rule,
                              bool has_text);
/* Warns if live cells have the colour of the background. A format that has no transparency shows that colour.
 */
void look_warn_if_invisible(const struct task *task, const struct palette *palette, const struct inks *inks,
                            bool keeps_transparency);

/* The same for the colour of a scene's part. */
void look_warn_if_like_ground(const struct task *task, const struct scheme *scheme, uint32_t color);

#endif
