/* The source that plays a recording. A frame's number is its generation. */
#ifndef LIFEGIF_SOURCE_PLAYBACK_H
#define LIFEGIF_SOURCE_PLAYBACK_H

#include "pattern/recording/meaning.h"
#include "source/source.h"

/* All three must outlive it. No frame is read before its cells are asked for. */
MUST_CHECK struct source *playback_create(struct task *task, const struct recording *recording,
                                          const struct meaning *meaning, const struct world *world);

#endif
