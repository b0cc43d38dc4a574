/* The ways of writing that the table's rows name, and what writers of pixels share. */
#ifndef LIFEGIF_FORMAT_WRITERS_H
#define LIFEGIF_FORMAT_WRITERS_H

#include "figure/figure.h"
#include "format/format.h"
#include "render/vector.h"

bool movie_write(const struct format *format, const struct take *take, struct summary *summary);
bool sheet_write(const struct format *format, const struct take *take, struct summary *summary);
bool mp4_write(const struct format *format, const struct take *take, struct summary *summary);
bool webm_write(const struct format *format, const struct take *take, struct summary *summary);
bool svg_write(const struct format *format, const struct take *take, struct summary *summary);
bool pdf_write(const struct format *format, const struct take *take, struct summary *summary);
bool csv_write(const struct format *format, const struct take *take, struct summary *summary);
bool cells_write(const struct format *format, const struct take *take, struct summary *summary);

extern const struct sink_type stills_sink;

/* How a figure's frames lie on the pictures that are encoded: so many to a picture, in rows, `gap` apart. */
struct tiling {
    int64_t pictures, columns, rows, gap;
};

static inline int64_t tiling_length(int64_t count, int64_t size, int64_t gap) {
    return count * (size + gap) - gap;
}

/* Begins the take's figure, warns of its look's faults, and sums it up. End the figure even after a failure.
 */
MUST_CHECK bool take_begin_figure(const struct take *take, bool keeps_transparency, struct figure *figure,
                                  struct summary *summary);
typedef bool vector_writer(const struct take *take, struct figure *figure, struct vector *vector,
                           struct output *output);
/* Opens the figure, the surface and the file around `write`. */
MUST_CHECK bool take_write_vectors(const struct take *take, const struct vector_type *type,
                                   struct vector *vector, vector_writer *write, struct summary *summary);
/* The given frames a second, or those that suit so many frames. */
double take_fps(const struct take *take, int64_t frames);

/* Draws the figure in pixels into a sink. */
MUST_CHECK bool movie_shoot(const struct take *take, struct tiling tiling, const struct sink_type *sink,
                            struct summary *summary);

#endif
