/* What a job asks its cells to look like. */
#ifndef LIFEGIF_CONFIG_LOOK_H
#define LIFEGIF_CONFIG_LOOK_H

#include "config/theme.h"

enum { LONGEST_TRAIL = 1000 };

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
enum canvas_layout { LAYOUT_TIGHT, LAYOUT_MATPLOTLIB };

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
    bool gridlines, hairlines;
    int64_t major_lines;  /* every so many grid lines, one is stronger; 0 for none */
    uint32_t major_color; /* 0 to choose */
    int64_t trail;
};

struct state_names {
    const char *const *items;
    int count;
};

struct plot_request {
    bool wanted, logarithmic;
    int64_t height; /* of its curve, in pixels; 0 to choose */
};

#endif
