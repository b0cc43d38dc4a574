/* What a gallery's close view needs of a pattern: its RLE, and if the page can run it, its cells and its
 * rule's table. It is a script that calls the page's lifegifCells(); page/stepper.js has the members. */
#ifndef LIFEGIF_BATCH_GALLERY_LIVE_H
#define LIFEGIF_BATCH_GALLERY_LIVE_H

#include "pipeline/subject.h"

/* Appends the script. `runs` tells whether the pattern may run in the page, and is cleared if it cannot. */
MUST_CHECK bool live_script(struct task *task, const struct subject *subject, const char *id, bool *runs,
                            struct buffer *script);

#endif
