#include "plan/direct/frames.h"

#include "model/glide.h"
#include "plan/direct/framing.h"
#include "plan/direct/timing.h"

/* The view of a keyframe. `view` comes as that of the one before. */
static bool find_keyframe_view(struct source *source, const struct frame_request *request, size_t index,
                               struct rect *view) {
    const struct keyframe *keyframe = &request->keyframes.items[index];
    const struct grid *grid = &source_world(source)->grid;
    bool given = keyframe->view.framing != FRAMING_DEFAULT;
    if (!given && index > 0)
        return true;
    if (!given && grid_is_bounded(grid)) {
        *view = grid_rect(grid);
        return true;
    }
    if (keyframe->view.framing == FRAMING_RECT) {
        *view = keyframe->view.rect;
        return true;
    }
    if (!source_seek(source, keyframe->generation))
        return false;
    *view = framing_fit(source_bounds(source), request->margin);
    return true;
}

/* Returns the poses, which have no views yet. NULL on a failure. */
static struct pose *time_keyframes(struct task *task, struct keyframes keyframes, struct arena *arena,
                                   struct sequence *sequence) {
    struct pose *poses = arena_alloc(task, arena, keyframes.count, sizeof *poses);
    if (!poses)
        return NULL;
    for (size_t i = 0; i < keyframes.count; i++)
        poses[i] =
            (struct pose){.frame = keyframes.items[i].frame, .generation = keyframes.items[i].generation};
    glide_set_pace(poses, keyframes.count);
    sequence->poses = poses;
    sequence->pose_count = keyframes.count;
    sequence->frames = poses[keyframes.count - 1].frame + 1;
    int64_t *ages = arena_alloc(task, arena, (size_t)sequence->frames, sizeof *ages);
    for (int64_t frame = 0; ages && frame < sequence->frames; frame++)
        ages[frame] = glide_generation(sequence, frame);
    sequence->ages = ages;
    return ages ? poses : NULL;
}

static bool follow_keyframes(struct source *source, const struct frame_request *request, struct arena *arena,
                             struct sequence *sequence) {
    struct pose *poses = time_keyframes(source_task(source), request->keyframes, arena, sequence);
    if (!poses)
        return false;
    source_expect(source, sequence_last_generation(sequence));
    struct rect view = {0};
    for (size_t i = 0; i < sequence->pose_count; i++) {
        if (!find_keyframe_view(source, request, i, &view))
            return false;
        poses[i].view = view;
    }
    return true;
}

bool frames_choose(const struct findings *findings, const struct frame_request *request, struct arena *arena,
                   struct sequence *sequence) {
    struct source *source = findings->source;
    const struct world *world = source_world(source);
    *sequence = (struct sequence){.lattice = lattice_square()};
    if (request->keyframes.count)
        return follow_keyframes(source, request, arena, sequence);

    bool timed = strip_is_given(&request->strip) ? timing_choose_strip(findings, request, arena, sequence)
                                                 : timing_choose(findings, request, arena, sequence);
    if (!timed)
        return false;
    source_expect(source, sequence_last_generation(sequence));
    if (request->view.framing == FRAMING_FOLLOW && grid_is_bounded(&world->grid))
        task_warn(source_task(source),
                  "the camera does not follow on a bounded grid, so the view is \"all\"");
    sequence->lattice = lattice_of(world->rule);
    return framing_choose(findings, request, sequence);
}

bool frames_thin(const struct findings *findings, const struct frame_request *request, struct arena *arena,
                 struct sequence *sequence) {
    struct sequence thinned = {0};
    if (!timing_choose(findings, request, arena, &thinned))
        return false;
    bool view_holds = sequence->step == 1 && sequence->holds_all_cells && thinned.first == sequence->first &&
                      sequence_last_generation(&thinned) <= sequence_last_generation(sequence);
    if (!view_holds || motion_moves(sequence->motion))
        return frames_choose(findings, request, arena, sequence);
    thinned.lattice = sequence->lattice;
    thinned.view = sequence->view;
    thinned.fitted = sequence->fitted;
    thinned.holds_all_cells = true;
    *sequence = thinned;
    return true;
}

/* The cell size at which the camera moves the same whole number of pixels in every frame. */
static int64_t smooth_cell_size(const struct sequence *sequence) {
    struct motion motion = sequence->motion;
    if (!motion_moves(motion))
        return 1;
    int64_t frames = motion.period / greatest_common_divisor(motion.period, sequence->step);
    int64_t cells = greatest_common_divisor(motion.dx, motion.dy);
    return frames / greatest_common_divisor(frames, cells);
}

static bool fit_view(struct source *source, const struct frame_request *request,
                     const struct viewport_request *room, struct sequence *sequence) {
    bool is_exact = request->view.framing == FRAMING_RECT && !request->view_is_window;
    bool fills = grid_is_infinite(&source_world(source)->grid) && !is_exact;
    return viewport_fit(source_task(source), room, rect_width(sequence->view), rect_height(sequence->view),
                        fills, smooth_cell_size(sequence), &sequence->viewport);
}

bool frames_fit(const struct findings *findings, const struct frame_request *request,
                struct viewport_request room, bool true_shapes, struct sequence *sequence) {
    if (sequence->poses) {
        sequence->viewport = viewport_for_glides(&room);
        sequence->lattice = lattice_of(source_world(findings->source)->rule);
        sequence->viewport.polygons = true_shapes && lattice_has_polygons(sequence->lattice);
        /* Cells that are smaller than pixels are shaded as squares, and one glide has one lattice. */
        if (glide_scales(sequence).least < 1) {
            sequence->lattice = lattice_square();
            sequence->viewport.polygons = false;
        }
        return true;
    }
    if (true_shapes && lattice_has_polygons(sequence->lattice))
        room.polygon_height = lattice_row_height(sequence->lattice);
    if (!fit_view(findings->source, request, &room, sequence))
        return false;
    if (!sequence->viewport.shaded || sequence->lattice == lattice_square())
        return true;

    /* A rule's own lattice needs whole cells, so a view that is too large for those is framed on squares. */
    sequence->lattice = lattice_square();
    room.polygon_height = 0;
    return framing_choose(findings, request, sequence) &&
           fit_view(findings->source, request, &room, sequence);
}

/* A loop begins where its view repeats. For RLE and CSV that is the view of a picture with no keys, so that
 * their generations are those of that picture. */
static bool close_usual_loop(const struct findings *findings, struct sequence *sequence) {
    const struct world *world = source_world(findings->source);
    struct frame_request usual = {
        .view = {.framing = grid_is_bounded(&world->grid) ? FRAMING_DEFAULT : FRAMING_AUTO},
        .margin = USUAL_MARGIN};
    sequence->lattice = lattice_of(world->rule);
    if (!framing_choose(findings, &usual, sequence))
        return false;
    bool has_whole_cells =
        viewport_usual_reduction(rect_width(sequence->view), rect_height(sequence->view)) == 1;
    if (!has_whole_cells && sequence->lattice != lattice_square()) {
        sequence->lattice = lattice_square();
        if (!framing_choose(findings, &usual, sequence))
            return false;
    }
    struct rect window = sequence->view;
    int64_t reduction = viewport_usual_reduction(rect_width(window), rect_height(window));
    window.right += floor_mod(-rect_width(window), reduction);
    window.bottom += floor_mod(-rect_height(window), reduction);
    return timing_close_loop(findings, usual.view.framing, 0,
                             lattice_with_overhang(sequence->lattice, window), sequence);
}

bool frames_choose_generations(const struct findings *findings, const struct frame_request *request,
                               struct arena *arena, struct sequence *sequence) {
    *sequence = (struct sequence){0};
    if (request->keyframes.count)
        return time_keyframes(source_task(findings->source), request->keyframes, arena, sequence) != NULL;
    if (!timing_choose(findings, request, arena, sequence))
        return false;
    return !sequence->loops || close_usual_loop(findings, sequence);
}
