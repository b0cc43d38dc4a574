/* The length and the view that suit a one-time reaction, such as a synthesis or a signal's way through a
 * circuit. */
#ifndef LIFEGIF_PLAN_DIRECT_STORYLINE_H
#define LIFEGIF_PLAN_DIRECT_STORYLINE_H

#include "plan/direct/findings.h"

struct storyline {
    bool exists;
    int64_t end;
    struct rect view;    /* at the start, without a margin */
    struct motion track; /* of the view; zeroed for none */
    struct lulls lulls;
};

/* A soup, a methuselah and a pattern in which nothing meets have no storyline. A gun or puffer has one only
 * if it uses up some of what was given. The view stands still unless it `may_travel`. */
MUST_CHECK bool storyline_find(const struct findings *findings, bool may_travel, struct arena *arena,
                               struct storyline *storyline);

#endif
