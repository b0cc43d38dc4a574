/* What shade.c and coverage.c share. */
#ifndef LIFEGIF_DRAW_RASTER_SHADER_H
#define LIFEGIF_DRAW_RASTER_SHADER_H

#include "draw/raster/painters.h"

struct shader {
    const struct board *board;
    struct picture *picture;
    struct rect pixels; /* of the board */
    int64_t width, height;
    struct blocks blocks;
    struct edges edges;
    const uint8_t *inks;                 /* of the spans that are being painted, by state */
    double *coverage;                    /* for each pixel, the sum of live cells times square subpixels */
    int64_t changed_top, changed_bottom; /* the rows in which that may differ from the measuring before */
};

/* Returns the cells that its blocks cover. It has no edges yet. */
struct rect shader_aim(struct source *source, const struct transform *transform, struct shader *shader);
/* Gives the shader its coverage, which lies in `shading`. */
bool shader_measure(struct source *source, struct shader *shader, struct rect window,
                    struct shading *shading);

#endif
