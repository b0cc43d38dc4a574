/* Makes a file small enough. */
#ifndef LIFEGIF_BATCH_MAX_BYTES_H
#define LIFEGIF_BATCH_MAX_BYTES_H

#include "output/write.h"
#include "plan/planning.h"

/* Plans again until the file is within the job's max_bytes, and warns of what that changed. `context` has the
 * plan without reductions. The result is in the arena; NULL on a failure. */
MUST_CHECK const struct plan *max_bytes_fit(const struct film_setup *setup, struct write_context context,
                                            const char *path, struct arena *arena);

#endif
