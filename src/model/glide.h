/* The generations and the cameras of the frames between two poses. */
#ifndef LIFEGIF_MODEL_GLIDE_H
#define LIFEGIF_MODEL_GLIDE_H

#include "model/sequence.h"

/* Gives each pose the growth of speed on the way to it. */
void glide_set_pace(struct pose *poses, size_t count);
int64_t glide_generation(const struct sequence *sequence, int64_t frame);
struct camera glide_camera(const struct sequence *sequence, int64_t frame);

/* In pixels, of the smallest cells that any frame has and of the largest. */
struct scales {
    double least, most;
};
struct scales glide_scales(const struct sequence *sequence);

#endif
