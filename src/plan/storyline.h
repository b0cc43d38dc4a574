/* The length and the view that suit a one-time reaction, such as a synthesis or a signal's way through a
 * circuit. */
#ifndef LIFEGIF_PLAN_STORYLINE_H
#define LIFEGIF_PLAN_STORYLINE_H

#include "plan/findings.h"

/* With more places than this for each live cell, a picture is a few specks. */
enum { SPECK_PLACES = 250 };

struct storyline {
    bool exists;
    int64_t end;
    struct rect view;    /* at the start, without a margin */
    struct motion track; /* of the view; zeroed for none */
    struct lulls lulls;
};

/* Takes findings whose pattern ends, is of unknown kind, or is the synthesis of one that grows. A soup, a
 * methuselah and a pattern in which nothing meets have no storyline. The view stands still unless it
 * `may_travel`. */
MUST_CHECK bool storyline_find(const struct findings *findings, bool may_travel, struct arena *arena,
                               struct storyline *storyline);

#endif
