/* The length and the view that suit a one-time reaction, such as a synthesis or a signal's way through a
 * circuit. */
#ifndef LIFEGIF_PLAN_DIRECT_STORYLINE_H
#define LIFEGIF_PLAN_DIRECT_STORYLINE_H

#include "plan/direct/findings.h"

struct storyline {
    bool exists;
    int64_t end;
    struct rect view; /* without a margin */
    struct lulls lulls;
};

/* A soup, a methuselah and a pattern in which nothing meets have no storyline. A gun or puffer has one only
 * if it uses up some of what was given. */
MUST_CHECK bool storyline_find(const struct findings *findings, struct arena *arena,
                               struct storyline *storyline);

#endif
