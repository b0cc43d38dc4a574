/* A mark on a board, in the coordinates of its cells. */
#ifndef LIFEGIF_CONFIG_NOTE_REQUEST_H
#define LIFEGIF_CONFIG_NOTE_REQUEST_H

#include "analysis/clusters/cycle.h"
#include "config/readers/selection.h"
#include "text/label.h"

enum note_kind {
    NOTE_TEXT,
    NOTE_ARROW,
    NOTE_LINE,
    NOTE_BOX,
    NOTE_CIRCLE,
    NOTE_CELLS,
    NOTE_HIGHLIGHT,
    NOTE_PAINT,
    NOTE_GHOST,
    NOTE_INSET,
    NOTE_BADGE,
    NOTE_KINDS
};

struct note_request {
    enum note_kind kind;
    const char *text;
    bool has_variables; /* it is a script's, in which #G stands for the generation, and so on */
    bool hangs;         /* the text lies under its place, and is not centred on it */
    /* Of an arrow or a line. A text has its place, and then the end of its leader if it has one. */
    const struct point *points;
    size_t count;
    struct rect rect;  /* of a box or a circle */
    struct cells tint; /* normalized; if it has any, they are all that is drawn */
    uint32_t color;    /* 0 to choose */
    double size;       /* of the type or the line, in pixels; 0 to choose */
    struct during during;
    struct anchor anchor; /* of a text that keeps its place on the screen */
    struct motion moves;
    struct selection of; /* what it points at, in place of a rect, a leader's end or a badge's place */
    int64_t generation;  /* of a ghost */
    const char *label;   /* for the legend; NULL for none */
    bool is_filled, is_dashed;
    bool has_strength;
    uint8_t strength; /* of its colour, out of 255 */
};

struct note_requests {
    const struct note_request *items;
    size_t count;
};

#endif
