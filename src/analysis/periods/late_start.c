/* Late in its life a gun or puffer is mostly output, and a pattern that has settled no longer shows when it
 * did. So a pattern with a late start is first classified from generation 0. */
#include "analysis/periods/late_start.h"

bool classify_from_start(struct universe *universe, struct start_request request,
                         struct classification *classification) {
    bool starts_late = request.start > 0 && !grid_is_bounded(&universe_world(universe)->grid);
    int64_t earlier_end = 0;
    if (request.classifies && starts_late) {
        if (!universe_mark(universe) || !classify(universe, request.search, classification))
            return false;
        if (kind_ends(classification->kind))
            earlier_end = classification->settles_at;
        if (!kind_grows(classification->kind))
            classification_free(classification);
    }

    if (!universe_seek(universe, request.earliest))
        return false;
    if (request.goes_back && !universe_mark(universe))
        return false;
    if (!universe_seek(universe, request.start))
        return false;
    if (!request.classifies || kind_grows(classification->kind))
        return true;
    if (!classify(universe, request.search, classification))
        return false;
    classification->earlier_end = earlier_end;
    return true;
}

struct classification classification_for_report(const struct classification *classification) {
    struct classification copy = *classification;
    copy.escaping_ships = (struct cycles){0};
    bool ended_before_start =
        kind_ends(copy.kind) && copy.first_generation > 0 && copy.settles_at <= copy.first_generation;
    if (!ended_before_start)
        return copy;
    if (copy.earlier_end && copy.earlier_end <= copy.settles_at)
        copy.settles_at = copy.earlier_end;
    else
        copy.ended_earlier = true;
    return copy;
}
