#include "plan/direct/findings.h"

#include "analysis/clusters/ships.h"
#include "analysis/periods/given_period.h"
#include "analysis/periods/late_start.h"
#include "analysis/periods/repetition.h"
#include "plan/direct/fitting.h"

bool classification_is_zoomed_out(const struct classification *classification) {
    struct rect bounds = classification->first_bounds;
    return viewport_usual_reduction(max64(rect_width(bounds), 1), max64(rect_height(bounds), 1)) > 1;
}

bool classification_is_growing(const struct classification *classification) {
    if (classification->kind != KIND_UNKNOWN)
        return kind_grows(classification->kind);
    /* A large machine that spreads has only let a few ships go. */
    if (classification->growth == GROWTH_BOUNDED)
        return classification->spreads && !classification_is_zoomed_out(classification);
    return classification->growth != GROWTH_UNSEEN;
}

static bool frames_need_classification(const struct frame_request *request, const struct world *world,
                                       bool is_picture) {
    if (request->keyframes.count)
        return false;
    enum framing framing = request->view.framing;
    /* A still of the pattern as it was given shows all of it, whatever becomes of it. */
    bool is_one_frame = request->length.kind == LENGTH_COUNT && request->length.count == 1;
    if (is_one_frame && request->start == 0 && framing == FRAMING_AUTO && !strip_is_given(&request->strip))
        return false;
    bool chooses_view =
        is_picture && !grid_is_bounded(&world->grid) && framing != FRAMING_ALL && framing != FRAMING_RECT;
    /* The rows of a Wolfram rule are its whole history, and none of them is to be left out. */
    if (world->rule->by_rows && framing == FRAMING_AUTO)
        chooses_view = false;
    return request->length.kind != LENGTH_COUNT || chooses_view;
}

int64_t findings_first_generation(const struct frame_request *request, bool is_picture) {
    if (request->keyframes.count)
        return request->keyframes.items[0].generation;
    const struct strip *strip = &request->strip;
    bool lists_moments = is_picture && request->view.framing != FRAMING_TOUR && strip->count &&
                         strip->moments[0] != MOMENT_END;
    if (!lists_moments)
        return request->start;
    /* A strip's "end" is still that of the pattern from `start` on. */
    return strip_needs_end(strip) ? min64(request->start, strip->moments[0]) : strip->moments[0];
}

/* Some patterns are shown as if their kind were unknown: as a run or a tour that holds all of them.
 * `--generations loop` still gives the loop. */
static bool suits_usual_picture(const struct classification *classification) {

    /* A camera that followed one end would leave the machine at the other behind. */
    if (classification->two_ended)
        return false;
    struct rect bounds = classification->first_bounds;
    if (kind_grows(classification->kind) && max64(rect_width(bounds), rect_height(bounds)) > LARGEST_ENGINE)
        return false;
    bool settles_late = classification->settles_at - classification->first_generation > LONGEST_MEMORY;
    if (settles_late && classification_is_zoomed_out(classification))
        return false;
    return classification->motion.period <= LONGEST_LOOP;
}

bool findings_gather(struct findings *findings, const struct frame_request *request,
                     struct findings_request needs) {
    struct classification *classification = &findings->classification;
    int64_t start = findings_first_generation(request, needs.is_picture);
    findings->start = start;
    findings->earliest =
        needs.shows_all_past && start <= LONGEST_MEMORY ? 0 : max64(start - needs.lookback, 0);
    if (findings->source->recorded_frames) {
        struct source *source = findings->source;
        if (!source_seek(source, start))
            return false;
        classification->first_bounds =
            source->has_bytes ? grid_rect(&source_world(source)->grid) : source_bounds(source);
        findings->reported = *classification;
        return task_ok(source_task(source));
    }
    struct universe *universe = simulation_universe(findings->source);
    findings->was_classified =
        needs.needs_classification ||
        frames_need_classification(request, universe_world(universe), needs.is_picture);

    if (findings->was_classified)
        source_keep_checkpoints(findings->source, CHECKPOINTS_FOR_REVISITS);
    struct start_request from_start = {.start = start,
                                       .earliest = findings->earliest,
                                       .search = request->search,
                                       .classifies = findings->was_classified,
                                       .goes_back = needs.is_picture || needs.is_drawn_again ||
                                                    findings->was_classified};
    if (!classify_from_start(universe, from_start, classification))
        return false;
    findings->reported = classification_for_report(classification);
    if (!findings->was_classified)
        return true;
    if (request->period)
        return given_period_apply(universe, request->period, classification);

    bool asks_for_kind = request->length.kind == LENGTH_LOOP || request->length.kind == LENGTH_STABLE;
    if (!asks_for_kind && !suits_usual_picture(classification)) {
        classification_free(classification);
        classification->kind = KIND_UNKNOWN;
        classification->motion = (struct motion){0};
    }
    return true;
}

const struct object_list *findings_glance(const struct findings *findings, int64_t last,
                                          struct arena *arena) {
    return objects_glance(simulation_universe(findings->source), &findings->classification, last, arena);
}

bool findings_escaping_ships(struct source *source, struct cycles *fleets) {
    return ships_find_escaping(simulation_universe(source), fleets);
}

bool findings_window_repeats(struct source *source, struct motion motion, struct rect window) {
    return window_repeats(simulation_universe(source), motion, window);
}

void findings_finish(const struct findings *findings) {
    source_keep_checkpoints(findings->source, CHECKPOINTS_NONE);
}

const struct object_list *findings_objects(const struct findings *findings, int64_t last) {
    static const struct object_list OF_RECORDING = {.why_none = "a recording has no rule"};
    if (findings->source->recorded_frames)
        return &OF_RECORDING;
    struct found_objects *found = findings->objects;
    const struct object_list *list = found->list;
    if (list && (last <= max64(list->last, found->asked) || list->is_cut_short || list->why_none))
        return list;
    if (!source_seek(findings->source, findings->start))
        return NULL;
    found->asked = last;
    /* The picture may go by less than is known, and the objects must be those that `info` gives. */
    const struct classification *classification =
        findings->classification.period_is_given ? &findings->classification : &findings->reported;
    found->list = objects_find(simulation_universe(findings->source), classification, last, found->arena);
    return found->list;
}

bool classification_has_settled(const struct classification *classification, int64_t generation) {
    return classification->kind == KIND_SETTLES && classification->settles_at <= generation;
}

bool findings_erase_ships(const struct findings *findings, const struct object_list *list, int64_t generation,
                          struct cells *cells) {
    struct task *task = source_task(findings->source);
    struct cells ships = {0};
    bool ok = cycles_at(task, source_world(findings->source), &findings->classification.escaping_ships,
                        generation, &ships);
    for (size_t i = 0; ok && i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (object_is_ship(&list->objects[i]) && track_is_intact(track, generation, cells))
            ok = cells_add_moved(task, &ships, track_cells(track, generation));
    }
    if (ok && cells_normalize(task, &ships))
        cells_erase(cells, (struct moved_cells){.cells = &ships});
    cells_drop_empty(cells);
    cells_free(&ships);
    return task_ok(task);
}
