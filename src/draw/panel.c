/* A frame is drawn in two steps. First the source is taken to the frame's generation (past.c). Then the
 * layers are drawn, from the back to the front. */
#include "draw/panel.h"

#include "draw/blending.h"
#include "draw/focusing.h"
#include "draw/overlays/overlays.h"
#include "draw/pen.h"

bool panel_begin(struct panel_state *state, const struct panel *panel, const struct palette *palette,
                 struct source *source) {
    struct task *task = source_task(source);
    *state = (struct panel_state){.task = task,
                                  .panel = panel,
                                  .palette = palette,
                                  .source = close_up_create(source),
                                  .facts = panel->facts};
    state->marks = memory_alloc(task, panel->mark_count, sizeof *state->marks);
    state->curve = memory_alloc(task, panel->plot.count + 1, sizeof *state->curve);
    return task_ok(task) && past_keeper_begin(&state->past, panel, state->source);
}

void panel_end(struct panel_state *state) {
    past_keeper_end(&state->past);
    source_destroy(state->source);
    for (size_t i = 0; state->marks && i < state->panel->mark_count; i++)
        cells_free(&state->marks[i].moved);
    memory_free(state->marks);
    memory_free(state->curve);
    memory_free(state->overlays.items);
    memory_free(state->earlier.items);
    cell_inks_free(&state->fading);
    buffer_free(&state->text);
    cells_free(&state->live);
    *state = (struct panel_state){0};
}

/* Where changes show, measures the frame before through this frame's camera. */
static bool remember_frame_before(struct panel_state *state, int64_t frame,
                                  const struct transform *transform) {
    if (frame == state->past.now.next_frame - 1)
        return true;
    double cell_size = transform_cell_size(transform);
    const struct sequence *sequence = &state->panel->sequence;
    bool follows_a_frame =
        frame > 0 && sequence_generation(sequence, frame) > sequence_generation(sequence, frame - 1);
    /* A colouring has its own use for colour. */
    bool is_colored = false;
    for (size_t i = 0; i < state->panel->coloring_count; i++)
        is_colored |=
            state->panel->colorings[i].kind != COLORING_ENVELOPE && cell_size >= SMALLEST_COLORED_CELL;
    state->has_earlier = state->panel->shows_changes && cell_size < 1 && follows_a_frame && !is_colored;
    if (state->has_earlier && past_keeper_go_to(&state->past, frame - 1))
        shading_measure(state->source, transform, sequence->poses != NULL, &state->earlier);
    return task_ok(state->task);
}

/* All of the viewport but the board, which paints its own. */
static void draw_surround(struct panel_state *state, const struct transform *transform,
                          struct surface *surface) {
    const struct viewport *viewport = transform->viewport;
    pen_fill_around(surface,
                    transform_place(transform, (struct rect){0, 0, viewport->width, viewport->height}),
                    transform_place(transform, viewport->board), state->panel->inks.surround);
}

static bool add_colorings(struct panel_state *state, const struct transform *transform, bool envelope) {
    for (size_t i = 0;
         i < state->panel->coloring_count && transform_cell_size(transform) >= SMALLEST_COLORED_CELL; i++) {
        const struct coloring *coloring = &state->past.now.colorings[i];
        const struct coloring_plan *plan = coloring->plan;
        if ((plan->kind == COLORING_ENVELOPE) != envelope)
            continue;
        struct cell_overlay under = {.cells = plan->is_whole ? &plan->cells : &coloring->under,
                                     .inks = plan->under_inks};
        struct cell_overlay over = {.cells = &coloring->over, .inks = plan->over_inks, .over = true};
        if (!ARRAY_PUSH(state->task, &state->overlays, under) ||
            !ARRAY_PUSH(state->task, &state->overlays, over))
            return false;
    }
    return true;
}

/* The board points into the state, and lasts until the next call. */
static bool gather_board(struct panel_state *state, const struct transform *transform, struct board *board) {
    const struct panel *panel = state->panel;
    /* Tints lie over the envelope, and under the other colourings. Paint lies over all. */
    state->overlays.count = 0;
    if (!add_colorings(state, transform, true) || !tints_add(state, transform, MARK_TINT) ||
        !add_colorings(state, transform, false) || !tints_add(state, transform, MARK_PAINT))
        return false;
    const struct trail *trail = &state->past.now.trail;
    bool has_trail = trail->stamps && trail->recorded == source_generation(state->source) &&
                     transform_cell_size(transform) >= SMALLEST_TRAILING_CELL;
    *board = (struct board){.source = state->source,
                            .transform = transform,
                            .inks = &panel->inks,
                            .trail = has_trail ? trail : NULL,
                            .earlier = state->has_earlier ? &state->earlier : NULL,
                            .overlays = state->overlays.items,
                            .overlay_count = state->overlays.count,
                            .fading = state->blend ? &state->fading : NULL,
                            .blend = state->blend,
                            .smallest_gridded_cell = panel->smallest_gridded_cell,
                            .dot_spacing = panel->dot_spacing,
                            .round = panel->has_round_cells,
                            .glides = panel->sequence.poses != NULL};
    return true;
}

static void draw_board(struct panel_state *state, const struct transform *transform,
                       struct surface *surface) {
    struct board board;
    if (!gather_board(state, transform, &board))
        return;
    surface->board(surface, &board);
    if (state->panel->has_counts && board_strength(&board, SMALLEST_NUMBERED_CELL))
        counts_draw(state, &board, surface);
    board.dot_spacing = 0;
    insets_draw_boards(state, board, surface);
}

static void gather_facts(struct panel_state *state, int64_t frame) {
    const struct panel *panel = state->panel;
    state->facts.generation = sequence_generation(&panel->sequence, frame) - panel->sequence.unseen;
    if (panel->needs_population)
        state->facts.population = source_amount(state->source);
    if (panel->plot.count && panel->plot.curves[0].state)
        source_count_states(state->source, state->state_counts);
}

static bool go_to_frame(struct panel_state *state, int64_t frame, const struct transform *transform) {
    if (frame > 0 && frame == state->past.now.next_frame && frame >= state->next_focusing)
        state->next_focusing = focus_on_coming_frames(state->source, &state->panel->sequence, frame);
    if (!remember_frame_before(state, frame, transform) || !past_keeper_go_to(&state->past, frame))
        return false;
    gather_facts(state, frame);
    state->fading_frame = 0;
    return true;
}

/* Keeps the inks and the facts of the generation that fades out, and takes the source on to the next. */
static bool go_between_frames(struct panel_state *state, struct blending blending) {
    const struct sequence *sequence = &state->panel->sequence;
    if (state->fading_frame == blending.from + 1)
        return true;
    struct transform transform = sequence_transform(sequence, blending.from);
    struct board board;
    if (!go_to_frame(state, blending.from, &transform) || !gather_board(state, &transform, &board) ||
        !cell_inks_find(&board, blending_window(sequence, blending), &state->fading))
        return false;
    state->fading.window = blending_carry(sequence, blending, state->fading.window);
    state->fading_frame = blending.from + 1;
    return past_keeper_go_to(&state->past, blending.to);
}

static void draw_frame(struct panel_state *state, const struct transform *transform,
                       struct surface *surface) {
    if (!rect_empty(state->panel->frame))
        pen_frame(surface, transform_place(transform, state->panel->frame), state->panel->inks.frame);
}

bool panel_draw(struct panel_state *state, struct moment moment, int64_t x, int64_t y,
                struct surface *surface) {
    static overlay_drawer *const LAYERS[] = {draw_surround,     draw_board,   outside_draw, draw_frame,
                                             insets_draw_lines, ids_draw,     marks_draw,   names_draw,
                                             rulers_draw,       caption_draw, plot_draw};
    const struct sequence *sequence = &state->panel->sequence;
    struct blending blending =
        state->panel->blends ? blending_at(sequence, moment.frame, moment.blend) : (struct blending){0};
    struct transform transform =
        blending.share ? blending.transform : sequence_transform(sequence, moment.frame);
    transform.x = x;
    transform.y = y;
    state->blend = blending.share;
    state->facts.milliseconds = moment.milliseconds;
    if (!(blending.share ? go_between_frames(state, blending) : go_to_frame(state, moment.frame, &transform)))
        return false;
    for (size_t i = 0; i < COUNT_OF(LAYERS) && task_ok(state->task); i++)
        LAYERS[i](state, &transform, surface);
    return task_ok(state->task);
}
