/* Finds where a large pattern does its work. */
#ifndef LIFEGIF_PLAN_DIRECT_CLOSE_VIEW_H
#define LIFEGIF_PLAN_DIRECT_CLOSE_VIEW_H

#include "source/source.h"

/* Stores a view in which the cells of the generation `start` can be told apart on the usual canvas. */
MUST_CHECK bool close_view_find(struct source *source, int64_t start, struct rect *view);

/* The most of that work lies within this part of the view. */
static inline struct rect rect_middle_half(struct rect rect) {
    int64_t across = rect_width(rect) / 4;
    int64_t down = rect_height(rect) / 4;
    return (struct rect){rect.left + across, rect.top + down, rect.right - across, rect.bottom - down};
}

#endif
