/* What shade.c and coverage.c share. */
#ifndef LIFEGIF_DRAW_RASTER_SHADER_H
#define LIFEGIF_DRAW_RASTER_SHADER_H

#include "draw/raster/painters.h"

struct shader {
    const struct canvas *canvas;
    const struct board *board;
    int change_strength; /* with which what has changed stands out, out of FULL_FADE */
    double weight;       /* of the blocks that are being shared out */
    struct picture *picture;
    struct rect pixels; /* of the board */
    int64_t width, height;
    struct blocks blocks;
    struct edges edges;
    const uint8_t *inks;                 /* of the spans that are being painted, by state */
    double *coverage;                    /* for each pixel, the sum of live cells times square subpixels */
    int64_t changed_top, changed_bottom; /* the rows in which that may differ from the measuring before */
};

/* Its blocks are the largest that fit a pixel, or so many levels above those. Returns the cells that they
 * cover. It has no edges yet. */
struct rect shader_aim(struct source *source, const struct transform *transform, int above,
                       struct shader *shader);
/* Gives the shader its coverage, which lies in `shading`. */
bool shader_measure(struct source *source, const struct transform *transform, bool glides,
                    struct shader *shader, struct rect window, struct shading *shading);

#endif
