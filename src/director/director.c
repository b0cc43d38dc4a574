#include "director/parts.h"

/* How a universe gets from generation 0 to where the plan begins. */
struct opening {
    int64_t start;
    int64_t lookback;
    int64_t search;
    bool studies;
    bool returns; /* later steps go back in time; keeping a copy for that costs memory */
};

/* Late in its life a gun or puffer is mostly output, and far easier to understand from its beginning. */
static bool look_for_growth(struct director *director, int64_t search) {
    if (!universe_mark(director->universe) || !fate_study(director->universe, search, &director->fate))
        return false;
    director->knows_true_end = kind_ends(director->fate.kind);
    director->true_end = director->fate.settles_at;
    if (!kind_grows(director->fate.kind))
        fate_free(&director->fate);
    return true;
}

static bool open_universe(struct director *director, struct opening opening) {
    struct universe *universe = director->universe;
    bool begins_late = opening.start > 0 && !grid_is_bounded(&universe_world(universe)->grid);
    if (opening.studies && begins_late && !look_for_growth(director, opening.search))
        return false;
    if (!universe_seek(universe, max64(opening.start - opening.lookback, 0)))
        return false;
    if (opening.returns && !universe_mark(universe))
        return false;
    if (!universe_seek(universe, opening.start))
        return false;
    if (!opening.studies || kind_grows(director->fate.kind))
        return true;
    return fate_study(universe, opening.search, &director->fate);
}

static int64_t first_generation(const struct direction *direction) {
    return direction->keyframes.count ? direction->keyframes.items[0].generation : direction->start;
}

static bool length_needs_fate(const struct direction *direction) {
    return !direction->keyframes.count && direction->length.kind != LENGTH_COUNT;
}

static bool view_needs_fate(const struct direction *direction, const struct grid *grid) {
    enum framing framing = direction->view.framing;
    return !direction->keyframes.count && !grid_is_bounded(grid) && framing != FRAMING_ALL &&
           framing != FRAMING_RECT;
}

/* Whether the usual picture of the pattern's kind would show it worse than that of an unknown one. */
static bool outgrows_its_kind(const struct fate *fate) {
    /* A loop of a longer period could show only unrelated moments, and one of a larger gun no ship. */
    enum { LONGEST_LOOP = 10000, LARGEST_LOOPED_GUN = 4096 };
    if (!fate->found_far)
        return false;
    if (fate->two_ended || fate->motion.period > LONGEST_LOOP)
        return true;
    if (kind_grows(fate->kind))
        return max64(rect_width(fate->first_bounds), rect_height(fate->first_bounds)) > LARGEST_LOOPED_GUN;
    return fate_is_zoomed_out(fate);
}

struct fate director_reported_fate(const struct director *director) {
    struct fate fate = director->fate;
    fate.escapees = (struct cycles){0};
    if (!kind_ends(fate.kind) || fate.first_generation == 0 || fate.settles_at > fate.first_generation)
        return fate;
    if (director->knows_true_end && director->true_end <= fate.settles_at)
        fate.settles_at = director->true_end;
    else
        fate.ended_earlier = true;
    return fate;
}

/* Settles which fate the picture goes by. */
static bool adopt_fate(struct director *director, const struct direction *direction) {
    struct fate *fate = &director->fate;
    director->proved = director_reported_fate(director);
    bool asks_for_it =
        direction->period || direction->length.kind == LENGTH_LOOP || direction->length.kind == LENGTH_STABLE;
    if (!asks_for_it && outgrows_its_kind(fate)) {
        fate_free(fate);
        fate->kind = KIND_UNKNOWN;
        fate->motion = (struct motion){0};
    }
    return told_period_adopt(director, direction);
}

bool director_prepare(struct director *director, const struct direction *direction) {
    const struct grid *grid = &universe_world(director->universe)->grid;
    bool studies =
        direction->always_study || length_needs_fate(direction) || view_needs_fate(direction, grid);
    int64_t start = first_generation(direction);
    const struct strip *strip = &direction->strip;
    bool has_own_times = direction->keyframes.count || direction->view.framing == FRAMING_TOUR;
    bool listed = !has_own_times && strip->count && strip->moments[0] != MOMENT_END;
    /* Its end is still that of the pattern from `start` on. */
    if (listed)
        start = strip_needs_end(strip) ? min64(start, strip->moments[0]) : strip->moments[0];
    int64_t lookback = direction->remembers && start <= LONGEST_MEMORY ? start : direction->lookback;
    if (direction->has_envelope)
        lookback = max64(lookback, FAR_ENVELOPE_GENERATIONS);
    director->earliest = max64(start - lookback, 0);
    return open_universe(director, (struct opening){.start = start,
                                                    .lookback = lookback,
                                                    .search = direction->search,
                                                    .studies = studies,
                                                    .returns = true}) &&
           (!studies || adopt_fate(director, direction));
}

bool director_study(struct director *director, int64_t start, int64_t search) {
    bool studies = search != 0;
    struct opening opening = {.start = start, .search = search, .studies = studies, .returns = studies};
    return open_universe(director, opening) && universe_seek(director->universe, start);
}

bool director_longest_facts(struct universe *universe, const struct plan *plan, const char *template,
                            struct label_facts *facts) {
    facts->generation = plan_last_generation(plan) - plan->unseen;
    facts->population = 0;
    int64_t counted_frames = label_needs_population(template) ? plan->frames : 0;
    for (int64_t frame = 0; frame < counted_frames; frame++) {
        if (!universe_seek(universe, plan_generation(plan, frame)))
            return false;
        uint128 population = universe_population(universe);
        if (population > facts->population)
            facts->population = population;
    }
    return true;
}

static bool measure_label(struct universe *universe, const struct direction *direction,
                          const struct plan *plan, struct buffer *text) {
    struct label_facts facts = direction->facts;
    return director_longest_facts(universe, plan, direction->label, &facts) &&
           label_compose(universe_task(universe), direction->label, &facts, text);
}

/* The cell size at which the camera moves the same whole number of pixels in every frame. */
static int64_t smooth_cell(const struct plan *plan) {
    struct motion motion = plan->motion;
    if (!motion_moves(motion))
        return 1;
    int64_t frames = motion.period / greatest_common_divisor(motion.period, plan->step);
    int64_t cells = greatest_common_divisor(motion.dx, motion.dy);
    return frames / greatest_common_divisor(frames, cells);
}

static bool lay_out(struct universe *universe, const struct direction *direction, struct plan *plan) {
    struct task *task = universe_task(universe);
    struct buffer label = {0};
    bool ok = !direction->label || measure_label(universe, direction, plan, &label);
    struct stage_request request = direction->stage;
    request.label = label.data;
    if (direction->polygons && lattice_has_polygons(plan->lattice))
        request.polygon_height = lattice_row_height(plan->lattice);
    bool is_exact = direction->view.framing == FRAMING_RECT && !direction->scripted;
    bool fills = grid_is_infinite(&universe_world(universe)->grid) && !is_exact;
    if (ok && plan->poses)
        ok = stage_lay_out_free(task, &request, &plan->stage);
    else if (ok)
        ok = stage_lay_out(task, &request, rect_width(plan->view), rect_height(plan->view), fills,
                           smooth_cell(plan), &plan->stage);
    buffer_free(&label);
    return ok;
}

static bool choose_frames(const struct director *director, const struct direction *direction,
                          struct plan *plan) {
    if (direction->keyframes.count)
        return keyframes_time(universe_task(director->universe), direction, plan);
    if (strip_is_given(&direction->strip))
        return strip_time(director, direction, plan);
    return timing_choose(director, direction, plan, &plan->loops);
}

bool director_frame(struct director *director, const struct direction *direction, struct plan *plan) {
    const struct world *world = universe_world(director->universe);
    struct task *task = universe_task(director->universe);
    *plan = (struct plan){.lattice = lattice_square()};
    if (!choose_frames(director, direction, plan))
        return false;
    universe_expect(director->universe, plan_last_generation(plan));
    if (direction->keyframes.count)
        return true;
    if (direction->view.framing == FRAMING_FOLLOW && grid_is_bounded(&world->grid))
        task_warn(task, "the camera does not follow on a bounded grid, so the view is \"all\"");
    plan->lattice = lattice_of(world->rule);
    return framing_choose(director, direction, plan->loops, plan);
}

/* A rule's own lattice needs whole cells, so a view that turns out too large for that is framed again. */
static bool stage_view(struct director *director, const struct direction *direction, struct plan *plan) {
    if (!lay_out(director->universe, direction, plan))
        return false;
    if (!plan->stage.shaded || plan->lattice == lattice_square())
        return true;
    plan->lattice = lattice_square();
    return framing_choose(director, direction, plan->loops, plan) &&
           lay_out(director->universe, direction, plan);
}

bool director_stage(struct director *director, const struct direction *direction, struct plan *plan) {
    struct universe *universe = director->universe;
    if (plan->poses)
        return lay_out(universe, direction, plan) && keyframes_frame(universe, direction, plan);
    if (!stage_view(director, direction, plan))
        return false;
    if (!plan->loops)
        return true;
    struct transform first = plan_transform(plan, 0);
    if (!timing_find_seamless(director, direction, transform_window(&first), plan))
        return false;
    /* A later loop has a longer label. That can only leave less of the board to repeat, or the same. */
    return !direction->label || lay_out(universe, direction, plan);
}

/* A loop begins where its view repeats. For cells alone that is what a picture with no keys would show, so
 * that they are those of the picture. */
static bool find_usual_loop(const struct director *director, struct plan *plan) {
    const struct direction usual = {.view = {.framing = FRAMING_DEFAULT}, .margin = USUAL_MARGIN};
    plan->lattice = lattice_of(universe_world(director->universe)->rule);
    if (!framing_choose(director, &usual, true, plan))
        return false;
    bool whole_cells = stage_usual_reduction(rect_width(plan->view), rect_height(plan->view)) == 1;
    if (!whole_cells && plan->lattice != lattice_square()) {
        plan->lattice = lattice_square();
        if (!framing_choose(director, &usual, true, plan))
            return false;
    }
    struct rect window = plan->view;
    int64_t reduction = stage_usual_reduction(rect_width(window), rect_height(window));
    window.right += floor_mod(-rect_width(window), reduction);
    window.bottom += floor_mod(-rect_height(window), reduction);
    return timing_find_seamless(director, &usual, lattice_with_overhang(plan->lattice, window), plan);
}

bool director_prepare_generations(struct director *director, const struct direction *direction) {
    bool studies = direction->always_study || length_needs_fate(direction);
    return open_universe(director, (struct opening){.start = first_generation(direction),
                                                    .search = direction->search,
                                                    .studies = studies,
                                                    .returns = studies || direction->replays}) &&
           (!studies || adopt_fate(director, direction));
}

bool director_plan_generations(struct director *director, const struct direction *direction,
                               struct plan *plan) {
    struct task *task = universe_task(director->universe);
    *plan = (struct plan){0};
    if (direction->keyframes.count)
        return keyframes_time(task, direction, plan);
    bool loops;
    if (!timing_choose(director, direction, plan, &loops))
        return false;
    if (!loops)
        return true;
    /* That view is not the user's, so finding it uses none of their keys. */
    struct usage usage = task->usage;
    bool ok = find_usual_loop(director, plan);
    task->usage = usage;
    plan->lattice = NULL;
    return ok;
}
