/* What a LifeViewer script asks for, as far as a picture can show it. */
#ifndef LIFEGIF_CONFIG_SCRIPT_SCRIPT_H
#define LIFEGIF_CONFIG_SCRIPT_SCRIPT_H

#include "base/memory.h"
#include "pattern/pattern.h"

/* The camera at the start, or after a stretch of generations or of seconds. */
struct waypoint {
    int64_t generation;
    double pause;
    double x, y;
    bool has_x, has_y; /* along an axis that is not given, the camera is on the middle of the cells */
    double zoom;       /* pixels to a cell; 0 where none has been given */
    bool fits;         /* it shows the whole pattern instead */
};

enum sketch_kind { SKETCH_LABEL, SKETCH_ARROW, SKETCH_LINE, SKETCH_FILL };
enum { SKETCH_MANNERS = SKETCH_FILL, NO_COLOR = -1 };

/* How the marks of one kind are drawn from here on. Lines and fills share theirs. */
struct manner {
    int32_t color; /* 0xRRGGBB or NO_COLOR */
    double size;   /* 0 for the usual */
    int64_t first, last;
    double dx, dy; /* in a generation */
};

struct sketch {
    enum sketch_kind kind;
    struct manner manner;
    size_t first, count; /* of the script's coordinates, two for each point */
    double zoom;         /* at which it has its size; 0 if it has that at any */
    struct slice text;   /* as it is typed between its quotes */
};

enum script_color { SCRIPT_DEAD, SCRIPT_ALIVE, SCRIPT_ENVELOPE, SCRIPT_GRID, SCRIPT_MAJOR, SCRIPT_COLORS };

/* It points into the text that it was read from. */
struct script {
    int64_t width, height; /* 0 where they are not given, as for the five below */
    int64_t start, loop, stop, step;
    double speed;
    bool aims; /* it moves or zooms the camera */
    double track_x, track_y;
    ARRAY_OF(struct waypoint) waypoints; /* at least one */

    int32_t colors[SCRIPT_COLORS];
    int32_t state_colors[UINT8_MAX + 1];
    bool grid, graph;
    int64_t major_lines;

    struct manner manners[SKETCH_MANNERS];
    ARRAY_OF(struct sketch) sketches;
    ARRAY_OF(double) coordinates;

    size_t honored;         /* commands */
    struct buffer left_out; /* the names of the others, with commas between them */
};

/* Never rejects a text: what it cannot read is left out. Pastes onto `cells`, if that is not NULL, counting
 * from the top left of `corner`. Free the script even after a failure. */
MUST_CHECK bool script_read(struct task *task, struct slice text, struct cells *cells, struct rect corner,
                            struct script *script);
void script_free(struct script *script);

/* What a script's config is made for. */
struct script_scene {
    struct rect extent;        /* of the pattern with what is pasted */
    int64_t left, top;         /* the cell that the script calls (0, 0) */
    double camera_x, camera_y; /* from that cell to the place that the camera's X and Y count from */
    bool is_bounded;           /* the camera stays there unless it is moved */
    double row_height;         /* in cells' widths */
    bool slanted;              /* its rows are those of hexagons */
    int64_t max_frames;
    int states;
};

/* config.c: appends the JSON of a config that shows the same. */
MUST_CHECK bool script_write_config(struct task *task, const struct script *script,
                                    const struct script_scene *scene, struct buffer *json);
/* A speed in cells a generation, as whole cells in a period. */
void script_round_speed(double dx, double dy, int64_t *cells_x, int64_t *cells_y, int64_t *period);

#endif
