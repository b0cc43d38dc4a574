/* The source that plays a recording. A frame's number is its generation. */
#ifndef LIFEGIF_SOURCE_PLAYBACK_H
#define LIFEGIF_SOURCE_PLAYBACK_H

#include "pattern/recording/recording.h"
#include "source/source.h"

/* The recording and the world must outlive it. Where cells are shades, the population is their sum, with the
 * highest shade as 1. */
MUST_CHECK struct source *playback_create(struct task *task, const struct recording *recording,
                                          struct shade_scale scale, const struct world *world);

#endif
