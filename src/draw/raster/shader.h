/* What the painters of a zoomed-out board share. Read shade.c first. */
#ifndef LIFEGIF_DRAW_RASTER_SHADER_H
#define LIFEGIF_DRAW_RASTER_SHADER_H

#include "draw/raster/painters.h"

struct shader {
    const struct board *board;
    double weight; /* of the blocks that are being shared out */
    struct picture *picture;
    struct rect pixels; /* of the board */
    int64_t width, height;
    struct blocks blocks;
    struct edges edges;
    const uint8_t *inks;                 /* of the spans that are being painted, by state */
    double *coverage;                    /* for each pixel, the sum of live cells times square subpixels */
    int64_t changed_top, changed_bottom; /* the rows in which that may differ from the measuring before */
};

/* coverage.c */

/* Its blocks are the largest that fit a pixel, or so many levels above those. Returns the cells that they
 * cover. It has no edges yet. */
struct rect shader_aim(struct source *source, const struct transform *transform, int above,
                       struct shader *shader);
/* Gives the shader its coverage, which lies in `shading`. */
bool shader_measure(struct source *source, const struct transform *transform, bool glides,
                    struct shader *shader, struct rect window, struct shading *shading);
/* Gives the canvas's `shades` the board's size. */
MUST_CHECK bool shader_prepare_shades(struct canvas *canvas, const struct shader *shader);

/* solid_cells.c */

/* Paints the overlays on that side: the marks, or else the colourings. Unless it glides, all count as marks.
 */
void shader_paint_overlays(struct shader shader, struct rect window, bool over, bool marks);
/* Whether the rule has many states, and few enough cells to give each pixel the colour of one. */
bool shader_can_tell_states(struct source *source, struct rect window);
void shader_paint_states(const struct shader *shader, struct rect window, double scale);

/* glide_shade.c: the colourings under the cells; and the cells with those over them, once they are measured.
 */
void glide_paint_colorings(struct canvas *canvas, const struct shader *shader, struct rect window);
void glide_paint_coverage(struct canvas *canvas, const struct shader *shader, struct rect window);

#endif
