/* Makes one GIF frame as small as the effort allows. */
#ifndef LIFEGIF_OUTPUT_ENCODE_GIF_FRAME_H
#define LIFEGIF_OUTPUT_ENCODE_GIF_FRAME_H

#include "output/encode/sink.h"

/* The index after the palette's last means "as it was", where there is room for it. */
static inline bool gif_can_see_through(const struct movie *movie) {
    return movie->frames > 1 && !movie->palette.transparent && movie->palette.count < 256;
}

/* The bits of an index in the colour table. */
static inline int gif_table_bits(const struct movie *movie) {
    int bits = 1;
    while (1 << bits < movie->palette.count + gif_can_see_through(movie))
        bits++;
    return bits;
}

bool gif_frame_compress(struct task *task, const struct movie *movie, void **scratch,
                        const struct picture *previous, const struct picture *picture, struct packet *packet);
void gif_frame_release(void *scratch);

#endif
