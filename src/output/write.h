/* Writes a plan in its format. */
#ifndef LIFEGIF_OUTPUT_WRITE_H
#define LIFEGIF_OUTPUT_WRITE_H

#include "model/plan.h"
#include "output/encode/encoder.h"
#include "pattern/pattern.h"

/* What a file holds, for the report. */
struct summary {
    int64_t frames;
    int64_t width, height; /* of a frame in pixels, or of the cells where there is no picture */
    uint32_t background;   /* 0xRRGGBB */
};

struct write_context {
    struct task *task;
    const struct plan *plan;
    struct source *const *sources; /* one for each panel of each shot */
    const struct pattern *about;   /* for an RLE's name, author and comments */
    const struct destination *destination;
    size_t threads;
};

MUST_CHECK bool write_plan(const struct write_context *context, struct summary *summary);
/* The plan's first frame alone, as a PNG. */
MUST_CHECK bool write_poster(const struct write_context *context);
/* Appends the source's present cells, as RLE that Golly reads to the same place. */
MUST_CHECK bool write_rle_text(const struct pattern *about, struct source *source, struct buffer *text);

#endif
