/* What surfaces of vectors share: a board becomes a few lists of rects and discs, or else an image. */
#ifndef LIFEGIF_DRAW_VECTOR_H
#define LIFEGIF_DRAW_VECTOR_H

#include "draw/raster/raster.h"

struct vector;

/* What each format draws in its own way. */
struct vector_type {
    /* Keeps what follows within the rect, until it is called with NULL. */
    void (*clip)(struct vector *vector, const struct rect *rect);
    /* Fills the rects, or the discs within them. */
    void (*paint)(struct vector *vector, const struct rect *rects, size_t count, bool discs, uint8_t ink);
    /* The picture has a byte a pixel. */
    void (*image)(struct vector *vector, const struct picture *picture, struct rect where);
    /* It begins anew after each `piece` of its points. */
    void (*shape)(struct vector *vector, const struct shape *shape, size_t piece);
    /* Only in a typeface. */
    void (*text)(struct vector *vector, const struct text_line *line);
};

struct inked_rect {
    struct rect rect;
    uint8_t ink;
};

/* The first member of each format's own struct. */
struct vector {
    struct surface surface;
    const struct vector_type *type;
    struct task *task;
    const struct palette *palette; /* as the frame shows it */
    struct buffer text;            /* for the format: the frame so far */

    struct raster raster;
    struct picture picture;
    ARRAY_OF(struct inked_rect) found;
    ARRAY_OF(struct rect) rects;
    ARRAY_OF(struct point) corners;
};

void vector_open(struct vector *vector, const struct vector_type *type, struct task *task);
void vector_close(struct vector *vector);

/* Adds the format to the text, with the next of the numbers for each #. They are written to a hundredth. */
void vector_print(struct vector *vector, const char *format, const double *numbers);
#define VECTOR_PRINT(vector, format, ...) vector_print(vector, format, (const double[]){__VA_ARGS__})

#endif
