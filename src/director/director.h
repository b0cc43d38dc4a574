/* Turns a direction into a plan, studying the pattern where that takes knowing its fate. */
#ifndef LIFEGIF_DIRECTOR_DIRECTOR_H
#define LIFEGIF_DIRECTOR_DIRECTOR_H

#include "analysis/fate.h"
#include "director/direction.h"
#include "director/plan.h"

enum { TOUR_KEYFRAMES = 4 };

/* It begins with a universe at generation 0, and all else zero. Free the fate, and any plan, even after a
 * failure. Each of the three ways below can be taken once. */
struct director {
    struct universe *universe;
    struct fate fate;   /* what the picture goes by; unknown if there was no study */
    struct fate proved; /* what the study found, but for the escapees */
    int64_t true_end;   /* when the pattern settles or dies, as a study from generation 0 found it */
    bool knows_true_end;
    int64_t earliest; /* the first generation that pictures can go back to */
    struct keyframe tour[TOUR_KEYFRAMES];
};

/* For pictures. Marks the universe where the first of them begins. */
MUST_CHECK bool director_prepare(struct director *director, const struct direction *direction);
/* story.c: changes the direction where the usual picture would miss what the pattern is about, and turns a
 * tour into keyframes. The direction may then point into the director. */
MUST_CHECK bool director_choose_story(struct director *director, struct direction *direction);
/* These follow it in their order, and may be called again with another step or stage. The first chooses the
 * frames and the view. The view may then be widened. The second lays out the stage, and finds where a loop
 * has no seam. */
MUST_CHECK bool director_frame(struct director *director, const struct direction *direction,
                               struct plan *plan);
MUST_CHECK bool director_stage(struct director *director, const struct direction *direction,
                               struct plan *plan);
/* review.c: if the staged plan's picture is blank, frozen or a sliver, changes the direction and says so. */
MUST_CHECK bool director_review(struct director *director, struct direction *direction,
                                const struct plan *plan, bool *changed);
/* The facts of the frame whose label is longest. Counts the population only if the template needs it. */
MUST_CHECK bool director_longest_facts(struct universe *universe, const struct plan *plan,
                                       const char *template, struct label_facts *facts);

/* Likewise for cells alone: the frames' generations, and no stage. The universe can reach them in their
 * order. */
MUST_CHECK bool director_prepare_generations(struct director *director, const struct direction *direction);
MUST_CHECK bool director_plan_generations(struct director *director, const struct direction *direction,
                                          struct plan *plan);

/* The fate as it is told to the user, without its escapees. A study that begins after the end knows only a
 * bound. */
struct fate director_reported_fate(const struct director *director);

/* For the fate alone, from `start` on. A `search` of 0 studies nothing. Leaves the universe at `start`. */
MUST_CHECK bool director_study(struct director *director, int64_t start, int64_t search);

#endif
