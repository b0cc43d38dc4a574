/* How many frames a picture can have before its file is too large to share. */
#ifndef LIFEGIF_PLAN_DIRECT_FILE_SIZE_H
#define LIFEGIF_PLAN_DIRECT_FILE_SIZE_H

#include "model/sequence.h"
#include "source/source.h"

/* Takes a sequence without keyframes that has its viewport. A failure stays in the task. */
int64_t file_size_most_frames(struct source *source, const struct sequence *sequence);
/* Takes a source at a tour's last generation, and the tour's widest view. */
int64_t file_size_most_tour_frames(struct source *source, struct rect whole);

#endif
