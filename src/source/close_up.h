/* A source that gives the same cells as another, and is quicker where only a small part of a large pattern is
 * looked at. */
#ifndef LIFEGIF_SOURCE_CLOSE_UP_H
#define LIFEGIF_SOURCE_CLOSE_UP_H

#include "source/source.h"

/* `whole` must outlive it. */
MUST_CHECK struct source *close_up_create(struct source *whole);

/* A promise to look only within a rect, from the present generation up to another. Breaking it costs only
 * time. */
struct focus {
    struct rect rect;
    int64_t until;
};

/* Whether that promise would save much work. To count the cells, it may end the present focus. */
bool close_up_would_gain(struct source *close_up, struct focus focus);
MUST_CHECK bool close_up_focus(struct source *close_up, struct focus focus);

#endif
