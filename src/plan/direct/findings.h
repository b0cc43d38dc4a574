/* What planning knows of a panel's pattern. */
#ifndef LIFEGIF_PLAN_DIRECT_FINDINGS_H
#define LIFEGIF_PLAN_DIRECT_FINDINGS_H

#include "analysis/objects/objects.h"
#include "analysis/periods/classification.h"
#include "config/frame_request.h"
#include "model/measures.h"
#include "source/simulation.h"

/* The most generations that are stepped through one by one for the sake of colours. That is a few seconds'
 * worth for a small pattern, and past the end of the well-known methuselahs. */
enum { LONGEST_MEMORY = 50000 };

/* The frames of a longer loop would be unrelated moments. A gun or puffer of more cells across is no engine
 * with its escorts, but a whole works, beside which its ships are too small to see. */
enum { LONGEST_LOOP = 10000, LARGEST_ENGINE = 4096 };

/* The objects are found when they are first needed, and again if a later generation is. */
struct found_objects {
    const struct object_list *list;
    int64_t asked; /* the last generation that the list was to reach */
    struct arena *arena;
};

struct findings {
    struct source *source;
    struct classification classification; /* that the picture goes by; of unknown kind if none was needed */
    struct classification reported;       /* that the user is told */
    bool was_classified;
    int64_t start; /* the generation from which the pattern is shown */
    struct found_objects *objects;
    int64_t earliest; /* the first generation that the source can go back to */
};

/* What a panel needs of its pattern, beyond what its frames do. */
struct findings_request {
    bool is_picture;
    bool needs_classification; /* for a caption, a colouring or a gallery's card */
    bool is_drawn_again;
    int64_t lookback;    /* generations before the first frame that show in it */
    bool shows_all_past; /* all from generation 0 on do, unless those are more than LONGEST_MEMORY */
};

/* The pattern's objects, followed at least to the generation `last`. NULL on a failure. */
MUST_CHECK const struct object_list *findings_objects(const struct findings *findings, int64_t last);
/* Takes the ships that are on their way in or out from the cells of a generation. */
MUST_CHECK bool findings_erase_ships(const struct findings *findings, const struct object_list *list,
                                     int64_t generation, struct cells *cells);
/* Takes findings that have only their source, at generation 0, and room for their objects. Free the
 * classification even after a failure.
 */
MUST_CHECK bool findings_gather(struct findings *findings, const struct frame_request *request,
                                struct findings_request needs);

/* These ask the analysis about a simulation's present generation, as objects_glance(),
 * ships_find_escaping() and window_repeats() do. No other file of planning hands it a universe. */
MUST_CHECK const struct object_list *findings_glance(const struct findings *findings, int64_t last,
                                                     struct arena *arena);
MUST_CHECK bool findings_escaping_ships(struct source *source, struct cycles *fleets);
bool findings_window_repeats(struct source *source, struct motion motion, struct rect window);

/* Ends the keeping of checkpoints, so that memory does not grow with the frames that are drawn. */
void findings_finish(const struct findings *findings);

/* Whether a picture of the whole pattern has more than a cell to a pixel. */
bool classification_is_zoomed_out(const struct classification *classification);
/* Whether it is only ash and ships that fly off, from that generation on. */
bool classification_has_settled(const struct classification *classification, int64_t generation);
/* Whether the pattern was proved or seen to keep growing. */
bool classification_is_growing(const struct classification *classification);

/* What becomes the findings' `start`. */
int64_t findings_first_generation(const struct frame_request *request, bool is_picture);

#endif
