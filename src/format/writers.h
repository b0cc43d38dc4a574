/* The ways of writing that the table's rows name, and what writers of pixels share. */
#ifndef LIFEGIF_FORMAT_WRITERS_H
#define LIFEGIF_FORMAT_WRITERS_H

#include "figure/figure.h"
#include "format/format.h"

bool movie_write(const struct format *format, const struct take *take, struct summary *summary);
bool sheet_write(const struct format *format, const struct take *take, struct summary *summary);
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

/* Warns of the look's faults, draws the figure in pixels into a sink, and sums it up. */
MUST_CHECK bool movie_shoot(const struct take *take, struct tiling tiling, const struct sink_type *sink,
                            struct summary *summary);

#endif
