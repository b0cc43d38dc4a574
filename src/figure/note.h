/* A mark on a board, in the coordinates of its cells. */
#ifndef LIFEGIF_FIGURE_NOTE_H
#define LIFEGIF_FIGURE_NOTE_H

#include "analysis/cycle.h"
#include "render/transform.h"

enum mark_kind { MARK_TEXT, MARK_ARROW, MARK_LINE, MARK_BOX, MARK_CIRCLE, MARK_CELLS, MARK_KINDS };

struct note {
    enum mark_kind kind;
    const char *text;
    bool has_variables; /* it is a script's, in which #G stands for the generation, and so on */
    bool hangs;         /* the text lies under its place, and is not centred on it */
    /* Of an arrow or a line. A text has its place, and then the end of its leader if it has one. */
    const struct spot *points;
    size_t count;
    struct rect rect;    /* of a box or a circle */
    struct cells tint;   /* normalized; if it has any, they are all that is drawn */
    uint32_t color;      /* 0 to choose */
    double size;         /* of the type or the line, in pixels; 0 to choose */
    int64_t first, last; /* the generations in which it shows */
    struct motion moves;
};

struct notes {
    const struct note *items;
    size_t count;
};

#endif
