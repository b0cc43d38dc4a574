/* The surface of pixels. */
#ifndef LIFEGIF_DRAW_RASTER_RASTER_H
#define LIFEGIF_DRAW_RASTER_RASTER_H

#include "draw/raster/painters.h"

struct raster {
    struct surface surface;
    struct canvas canvas; /* set its picture before each frame */
    struct palette shown; /* the colours of the last frame */
};

struct raster raster_open(struct task *task);
void raster_close(struct raster *raster);

#endif
