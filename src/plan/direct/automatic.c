/* The usual picture is one loop, or a run to the end, or 200 generations. Where a job gives no length, these
 * patterns get another:
 *
 * - A one-time reaction follows its storyline. So does a gun or puffer that ships build or disturb, whose
 * loop would show only the result.
 * - A machine that is filling up settles before it has shown its work, so it loops.
 * - What is slow shows nothing in 200 generations, so it gets a tour, unless a view is given.
 * - What soon becomes a spaceship runs until that has been seen to fly.
 *
 * The frames are then sampled, also where their length is given. If they are blank, the view takes in all
 * cells. If the board is a sliver, the view widens. If they are zoomed out so far that nothing seems to
 * change, they become a tour. If they would make too large a file, the step grows. */
#include "plan/direct/automatic.h"
#include "plan/direct/close_view.h"
#include "plan/direct/file_size.h"
#include "plan/direct/review.h"
#include "plan/direct/storyline.h"
#include "plan/direct/tour.h"

/* A ship that has formed within so many generations, which play in a second at most, is then shown flying for
 * so many cells: a few times its own length. */
enum { LONGEST_FORMING = 30, SHOWN_FLIGHT = 14 };

/* In pixels: a side under the first is a sliver, and grows to the second. */
enum { THINNEST_SIDE = 32, WIDENED_SIDE = 96 };

static bool has_cells(struct source *source, const struct cells *cells) {
    struct cells present = {0};
    struct cells missing = {0};
    bool ok = source_cells(source, cells_bounds(cells), &present) &&
              cells_subtract(source_task(source), cells, &present, &missing);
    bool has_all = missing.count == 0;
    cells_free(&present);
    cells_free(&missing);
    return ok && has_all;
}

static bool follow_storyline(const struct findings *findings, struct arena *arena,
                             struct frame_request *request) {
    struct storyline storyline;
    bool may_travel = request->view.framing == FRAMING_AUTO && !strip_is_given(&request->strip);
    if (!storyline_find(findings, may_travel, arena, &storyline))
        return false;
    if (!storyline.exists)
        return true;
    request->length = (struct length){.kind = LENGTH_COUNT,
                                      .count = storyline.end - request->start + 1,
                                      .is_thinned = true,
                                      .ends_on_last = true,
                                      .is_story = true,
                                      .lulls = storyline.lulls};
    if (request->view.framing == FRAMING_AUTO) {
        request->view = (struct view){.framing = FRAMING_OF, .rect = storyline.view};
        request->track = storyline.track;
    }
    return true;
}

/* A machine that is filling up still has all that was given, after whole periods, and more besides. */
static bool loop_if_filling_up(const struct findings *findings, struct frame_request *request) {
    struct source *source = findings->source;
    const struct classification *classification = &findings->classification;
    int64_t period = classification->motion.period;
    if (period <= LONGEST_ASH_PERIOD || classification->escaping_ships.count ||
        motion_moves(classification->motion))
        return true;
    struct cells given = {0};
    int64_t filled = request->start + ceil_div(classification->settles_at - request->start, period) * period;
    if (source_seek(source, request->start) && source_cells(source, RECT_EVERYTHING, &given) &&
        source_seek(source, filled) && has_cells(source, &given))
        request->length.kind = LENGTH_LOOP;
    cells_free(&given);
    return task_ok(source_task(source));
}

/* A machine or a far-flung seed is mostly empty space, and takes long to show what it does. A soup shows that
 * at once. */
static bool is_slow(const struct findings *findings) {
    const struct classification *classification = &findings->classification;
    bool grows = classification_is_growing(classification);
    if (classification->starts_slowly)
        return grows || classification_is_zoomed_out(classification);
    if (!grows || !source_seek(findings->source, findings->start))
        return false;
    return rect_area(classification->first_bounds) >
           SOUP_PLACES * (double)source_population(findings->source);
}

static bool leaves_choices(const struct findings *findings, const struct frame_request *request) {
    bool lists_all_moments = strip_is_given(&request->strip) && !strip_needs_end(&request->strip);
    return grid_is_infinite(&source_world(findings->source)->grid) && findings->was_classified &&
           !request->keyframes.count && !lists_all_moments && !request->view_is_window &&
           request->start == findings->start;
}

static bool may_tour(const struct frame_request *request, struct viewport_request room) {
    return request->search == SEARCH_BY_WORK && !room.cell_size && room.layout == LAYOUT_TIGHT;
}

static bool ask_for_tour(const struct findings *findings, struct arena *arena,
                         struct frame_request *request) {
    request->view.framing = FRAMING_TOUR;
    return tour_choose(findings, request, arena, &request->keyframes);
}

/* Returns whether it has made the picture longer. */
static bool let_new_ship_fly(const struct findings *findings, struct frame_request *request) {
    const struct classification *classification = &findings->classification;
    struct motion motion = classification->motion;
    int64_t forming = classification->settles_at - request->start;
    if (classification->kind != KIND_SETTLES || !motion_moves(motion) || forming <= 0 ||
        forming > LONGEST_FORMING)
        return false;
    int64_t count = forming + ceil_div(SHOWN_FLIGHT, motion_stride(motion)) * motion.period + 1;
    if (request->length.kind == LENGTH_COUNT && request->length.count >= count)
        return false;
    request->length = (struct length){.kind = LENGTH_COUNT, .count = count, .is_thinned = true};
    return true;
}

static bool choose_by_kind(const struct findings *findings, struct arena *arena,
                           struct frame_request *request) {
    enum kind kind = findings->classification.kind;
    if (kind == KIND_SETTLES && !loop_if_filling_up(findings, request))
        return false;
    bool may_be_story = kind_ends(kind) && findings->classification.settles_at > request->start;
    if (kind_grows(kind))
        may_be_story = findings->classification.grows_from > request->start;
    /* A pattern of unknown kind may be a long salvo. One that is known to repeat, and is only too large for a
     * loop, is not. */
    if (kind == KIND_UNKNOWN)
        may_be_story = request->search == SEARCH_BY_WORK && !kind_is_periodic(findings->reported.kind) &&
                       !classification_is_growing(&findings->classification);
    struct view given = request->view;
    if (may_be_story && request->length.kind == LENGTH_AUTO && !follow_storyline(findings, arena, request))
        return false;
    if (let_new_ship_fly(findings, request))
        request->view = given.framing == FRAMING_AUTO ? (struct view){.framing = FRAMING_ALL} : given;
    return task_ok(source_task(findings->source));
}

enum flaw { FLAW_NONE, FLAW_BLANK, FLAW_SLIVER, FLAW_TOO_FAR };

/* On a canvas of a given size the board is large, but a pattern that is zoomed out may still be a line on it.
 */
static bool is_sliver(const struct sequence *sample) {
    const struct viewport *viewport = &sample->viewport;
    int64_t pixels = min64(rect_width(viewport->board), rect_height(viewport->board));
    int64_t cells = min64(rect_width(sample->view), rect_height(sample->view));
    if (viewport->shaded)
        pixels = multiply_divide(cells, viewport->x.pixels, viewport->x.cells);
    return pixels < THINNEST_SIDE;
}

static enum flaw find_flaw(const struct findings *findings, const struct sequence *sample,
                           bool may_come_closer) {
    const struct viewport *viewport = &sample->viewport;
    if (may_come_closer && viewport->shaded && sample->frames > 1) {
        if (is_sliver(sample) ||
            (!motion_moves(sample->motion) && review_is_frozen(findings->source, sample)))
            return FLAW_TOO_FAR;
    }
    if (!viewport->shaded && review_is_blank(findings, sample))
        return FLAW_BLANK;
    return is_sliver(sample) ? FLAW_SLIVER : FLAW_NONE;
}

static struct size widened_view(const struct viewport *viewport) {
    int64_t cells = ceil_div(WIDENED_SIDE * viewport->x.cells, viewport->x.pixels);
    return (struct size){cells, cells};
}

static bool has_counted_frames(const struct frame_request *request) {
    return request->length.kind == LENGTH_COUNT && !request->length.is_thinned;
}

/* Changes a request so that its frames lose their flaw. `given` is the request as the user made it. */
static bool mend(const struct findings *findings, enum flaw flaw, const struct sequence *sample,
                 const struct frame_request *given, struct arena *arena, struct frame_request *request) {
    if (flaw != FLAW_TOO_FAR) {
        if (flaw == FLAW_BLANK)
            request->view.framing = FRAMING_ALL;
        request->least_view = widened_view(&sample->viewport);
        return true;
    }
    *request = *given;
    if (!has_counted_frames(given))
        return ask_for_tour(findings, arena, request);
    /* Frames that the user has counted cannot be those of a tour. */
    request->view.framing = FRAMING_OF;
    return close_view_find(findings->source, request->start, &request->view.rect);
}

/* Chooses the frames again if a look at them shows a flaw. */
static bool review(const struct findings *findings, struct viewport_request room,
                   const struct frame_request *given, struct arena *arena, struct frame_request *request,
                   struct sequence *sequence) {
    struct sequence sample = *sequence;
    if (!frames_fit(findings, request, room, false, &sample))
        return false;
    bool may_come_closer = may_tour(request, room) && (!has_counted_frames(given) || is_sliver(&sample));
    enum flaw flaw = find_flaw(findings, &sample, may_come_closer);
    if (flaw == FLAW_NONE)
        return task_ok(source_task(findings->source));
    return mend(findings, flaw, &sample, given, arena, request) &&
           frames_choose(findings, request, arena, sequence);
}

/* Fills in what can be decided without seeing a frame. `needs_review` tells whether the view is still open to
 * change. */
static bool complete_request(const struct findings *findings, struct viewport_request room,
                             struct arena *arena, struct frame_request *request, bool *needs_review) {
    *needs_review = false;
    if (request->view.framing == FRAMING_TOUR && !request->keyframes.count)
        return ask_for_tour(findings, arena, request);
    bool has_open_length = request->length.kind == LENGTH_AUTO;
    bool is_run = request->length.kind == LENGTH_COUNT && request->length.count > 1;
    if (!leaves_choices(findings, request) || !(has_open_length || is_run))
        return true;
    const struct frame_request given = *request;
    if (has_open_length && !choose_by_kind(findings, arena, request))
        return false;
    bool has_own_pace = has_open_length && given.step;
    if (given.view.framing != FRAMING_AUTO || has_own_pace || strip_is_given(&given.strip))
        return true;
    bool is_unknown = findings->classification.kind == KIND_UNKNOWN && !request->length.is_story;
    if (!has_counted_frames(&given) && may_tour(request, room) && is_unknown && is_slow(findings))
        return ask_for_tour(findings, arena, request);
    *needs_review = !room.cell_size;
    return true;
}

/* The size is that on the usual canvas, so that the frames are the same in every size and format. */
static bool thin_if_large(const struct findings *findings, struct arena *arena, struct frame_request *request,
                          struct sequence *sequence) {
    struct sequence sample = *sequence;
    if (!frames_fit(findings, request, (struct viewport_request){0}, false, &sample))
        return false;
    int64_t most = file_size_most_frames(findings->source, &sample);
    if (sequence->frames <= most)
        return task_ok(source_task(findings->source));
    /* One frame in 3, 5 or 7 is kept, so that the pace stays even and blinkers blink. */
    int64_t kept_one_in = ceil_div(sequence->frames, max64(most, 1)) | 1;
    request->max_frames = ceil_div(sequence->frames, kept_one_in) + 1;
    return frames_thin(findings, request, arena, sequence);
}

bool automatic_choose_frames(const struct findings *findings, struct viewport_request room,
                             struct arena *arena, struct frame_request *request, struct sequence *sequence) {
    bool may_thin = request->length.kind == LENGTH_AUTO && !request->step && !request->max_frames_is_given;
    const struct frame_request given = *request;
    bool needs_review;
    if (!complete_request(findings, room, arena, request, &needs_review) ||
        !frames_choose(findings, request, arena, sequence))
        return false;
    if (needs_review && !review(findings, room, &given, arena, request, sequence))
        return false;
    if (!may_thin || sequence->poses || sequence->is_strip)
        return true;
    return thin_if_large(findings, arena, request, sequence);
}
