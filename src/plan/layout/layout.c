/* The panels come with their frames and views. Laying them out takes five steps:
 *
 *   1. The page is shared out, which gives each panel its room (sizing.c).
 *   2. Views of like size are widened to the same, and each is fitted into its room.
 *   3. A loop is moved to where all that its viewport shows repeats.
 *   4. The panels' lengths are made one.
 *   5. Captions are measured, and everything gets its place (placing.c).
 *
 * A plain picture takes the same steps, with nothing to share and nothing around it. */
#include <inttypes.h>
#include <string.h>

#include "plan/direct/frames.h"
#include "plan/layout/arrangement.h"

#include "plan/direct/timing.h"
#include "plan/layout/layout.h"
#include "plan/select/notes.h"

/* The body's size in pixels, which matches the text of a web page. On a given canvas it is at least so many
 * to the height, so that it can be read from afar. */
enum { USUAL_FONT_SIZE = 15, LINES_TO_A_CANVAS = 36, CARD_FONT_SIZE = 12 };
/* On paper it is that of a book's captions. */
enum { USUAL_POINTS = 9 };
/* In hundredths of the body's size. */
enum { SMALL_TYPE = 82, TITLE_TYPE = 130 };

static int64_t font_size_of(const struct figure_setup *setup, const struct job *job) {
    if (setup->pixels_per_point > 0) {
        double points = job_asks(job, KEY_FONT_SIZE) ? (double)job->font_size : USUAL_POINTS;
        return clamp64((int64_t)(points * setup->pixels_per_point + 0.5), 1, LARGEST_TYPE_SIZE);
    }
    if (job->font_size)
        return job->font_size;
    int64_t height = setup->is_shot ? setup->size.height : job->size.height;
    return max64(setup->is_card ? CARD_FONT_SIZE : USUAL_FONT_SIZE, height / LINES_TO_A_CANVAS);
}

static struct types types_of(struct fonts fonts, int64_t size) {
    struct type body = {.face = fonts.regular, .size = (int)size};
    struct type heading = {.face = fonts.bold, .size = (int)size};
    return (struct types){.body = body,
                          .small = type_scaled(body, SMALL_TYPE),
                          .heading = heading,
                          .title = type_scaled(heading, TITLE_TYPE)};
}

static bool add_slots(struct layout *layout, size_t panel) {
    struct task *task = layout->setup->task;
    const struct sequence *sequence = &layout->panels[panel].sequence;
    bool is_strip = sequence->is_strip;
    for (int64_t frame = 0; frame < (is_strip ? sequence->frames : 1); frame++) {
        if (layout->slots.count == PANEL_LIMIT)
            return task_reject(task, "the figure is past the limit of %d panels; split it into several",
                               PANEL_LIMIT);
        if (!ARRAY_PUSH(task, &layout->slots,
                        (struct slot){.panel = panel, .is_still = is_strip, .frame = frame}))
            return false;
    }
    return true;
}

static void find_shared_view(struct arrangement *arrangement) {
    arrangement->view = (struct size){1, 1};
    arrangement->cell_size = 0;
    arrangement->row_height = 1;
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        const struct panel_setup *setup = &arrangement->setup->panels[i];
        const struct sequence *sequence = &arrangement->layout->panels[i].sequence;
        if (!panel_shares_scale(setup))
            continue;
        arrangement->view.width = max64(arrangement->view.width, rect_width(sequence->view));
        arrangement->view.height = max64(arrangement->view.height, rect_height(sequence->view));
        arrangement->cell_size = arrangement->cell_sizes[i];
        if (setup->look.cell_shape == CELL_POLYGON)
            arrangement->row_height = fmax(arrangement->row_height, lattice_row_height(sequence->lattice));
    }
}

/* Returns whether any panel has notes. */
static bool make_room_for_notes(const struct arrangement *arrangement) {
    double fitting = arrangement_scale(arrangement, arrangement->room);
    double scale = fitting >= 1 ? fmin(floor(fitting), LARGEST_AUTOMATIC_CELL) : fitting;
    bool any = false;
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        const struct panel_setup *setup = &arrangement->setup->panels[i];
        int64_t given = arrangement->cell_sizes[i];
        notes_widen_view(arrangement->setup, setup, given ? (double)given : scale,
                         &arrangement->layout->panels[i]);
        any |= setup->scene->labels.notes.count > 0;
    }
    return any;
}

/* A note's text takes more cells the smaller they are, and they get smaller as the view grows. So it is given
 * room twice, the second time at the size that the first left. */
static bool share_out_page(struct arrangement *arrangement) {
    enum { ROUNDS = 2 };
    for (int round = 0;; round++) {
        find_shared_view(arrangement);
        if (!arrangement_size(arrangement))
            return false;
        if (round == ROUNDS || !make_room_for_notes(arrangement))
            return true;
    }
}

/* About its middle, along the sides where there is more to see. */
static void widen_view(const struct grid *grid, struct size size, struct sequence *sequence) {
    struct rect *view = &sequence->view;
    if (!sequence->fitted || max64(size.width, size.height) > NUMBER_LIMIT / 4)
        return;
    if (!grid->width) {
        view->left -= (size.width - rect_width(*view)) / 2;
        view->right = view->left + size.width;
    }
    if (!grid->height) {
        view->top -= (size.height - rect_height(*view)) / 2;
        view->bottom = view->top + size.height;
    }
}

/* The height of a board that fills the room's width. A glide has the usual canvas's shape. */
static int64_t height_at_width(const struct arrangement *arrangement, const struct sequence *sequence,
                               struct viewport_request room) {
    if (sequence->poses || room.layout == LAYOUT_MATPLOTLIB)
        return max64(room.size.width * USUAL_CANVAS.height / USUAL_CANVAS.width, 1);
    double scale = room.cell_size ? (double)room.cell_size : arrangement_scale(arrangement, room.size);
    double row_pixels = scale >= 1 ? ceil(floor(scale) * arrangement->row_height) : scale;
    return (int64_t)fmin(ceil(row_pixels * (double)rect_height(sequence->view)), CANVAS_LIMIT);
}

static bool fit_panel(const struct arrangement *arrangement, size_t index, struct size board) {
    const struct panel_setup *setup = &arrangement->setup->panels[index];
    struct sequence *sequence = &arrangement->layout->panels[index].sequence;
    bool is_alone = arrangement->layout->slots.count == 1;
    struct viewport_request room = setup->room;
    room.cell_size = arrangement->cell_sizes[index];
    room.within = is_alone ? arrangement->setup->within : arrangement->room;
    if (is_alone && arrangement->size.width && !room.size.width)
        room.size = arrangement->room;
    if (is_alone && arrangement->setup->has_free_height && !setup->room.size.width)
        room.size.height = min64(room.size.height, height_at_width(arrangement, sequence, room));
    if (!is_alone && panel_shares_scale(setup)) {
        room.cell_size = arrangement->cell_size;
        widen_view(&setup->scene->world.grid, board, sequence);
    }
    if (!frames_fit(&setup->findings, &setup->request, room, setup->look.cell_shape == CELL_POLYGON,
                    sequence))
        return false;
    if (!sequence->loops)
        return true;
    struct transform first = sequence_transform(sequence, 0);
    /* A trail that cannot be seen needs no time to grow. */
    int64_t lookback = setup->look.color_by == COLOR_BY_AGE ? OLDEST_AGE - 1 : 0;
    if (transform_cell_size(&first) >= SMALLEST_TRAILING_CELL)
        lookback = setup->lookback;
    return timing_close_loop(&setup->findings, setup->request.view.framing, lookback,
                             transform_window(&first), sequence);
}

/* The least common multiple if all panels loop and that is not too long; else the longest. */
static void unite_lengths(const struct arrangement *arrangement) {
    struct layout *layout = arrangement->layout;
    int64_t common = 1;
    layout->frames = 1;
    layout->loops = true;
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        const struct sequence *sequence = &layout->panels[i].sequence;
        int64_t frames = sequence->is_strip ? 1 : sequence->frames;
        layout->frames = max64(layout->frames, frames);
        layout->loops = layout->loops && (sequence->loops || frames == 1);
        common = min64(common / greatest_common_divisor(common, frames) * frames, FRAME_LIMIT + 1);
    }
    if (layout->loops && common <= arrangement->max_frames)
        layout->frames = common;
    if (layout->loops && common > layout->frames && common <= FRAME_LIMIT)
        task_warn(
            arrangement->task,
            "some panels jump where the loop starts again; to close them all, raise max_frames to %" PRId64,
            common);
    else if (layout->loops && common > layout->frames)
        task_warn(arrangement->task, "some panels jump where the loop starts again; to close them all, put "
                                     "fewer periods in one figure");

    for (size_t i = 0; i < arrangement->setup->count; i++) {
        struct sequence *sequence = &layout->panels[i].sequence;
        if (sequence->loops && sequence->frames < layout->frames)
            timing_prolong(arrangement->task, arrangement->layout->arena, sequence, layout->frames);
    }
}

static void set_types(const struct arrangement *arrangement) {
    const struct figure_setup *figure = arrangement->setup;
    struct layout *layout = arrangement->layout;
    layout->types = types_of(figure->fonts, arrangement->font_size);
    for (size_t i = 0; i < figure->count; i++) {
        const struct panel_setup *setup = &figure->panels[i];
        struct panel *panel = &layout->panels[i];
        panel->types =
            setup->has_own_type ? types_of(setup->fonts, font_size_of(figure, setup->job)) : layout->types;
        panel->label = setup->label;
        panel->facts = setup->facts;
        panel->has_rulers = setup->job->rulers;
    }
}

static bool arrange(struct arrangement *arrangement) {
    const struct figure_setup *figure = arrangement->setup;
    arrangement->layout->signs.count = 0;
    set_types(arrangement);
    if (!share_out_page(arrangement))
        return false;
    /* A large page is seen at about half its size. */
    if (arrangement->has_large_page && !job_has(figure->job, KEY_FONT_SIZE)) {
        arrangement->font_size *= 2;
        set_types(arrangement);
        if (!share_out_page(arrangement))
            return false;
    }
    struct size boards[PANEL_LIMIT];
    for (size_t i = 0; i < figure->count; i++)
        boards[i] = arrangement_board_of(arrangement, i);
    for (size_t i = 0; i < figure->count; i++)
        if (!fit_panel(arrangement, i, boards[i]))
            return false;
    unite_lengths(arrangement);
    return arrangement_place(arrangement);
}

/* Makes the type and the padding smaller, unless the user gave them. False if neither can be. */
static bool shrink_type_and_padding(struct arrangement *arrangement) {
    enum { KEPT_PERCENT = 85, SMALLEST_FONT_SIZE = 6 };
    const struct job *job = arrangement->setup->job;
    bool shrinks_font = !job_asks(job, KEY_FONT_SIZE) && arrangement->font_size > SMALLEST_FONT_SIZE;
    bool shrinks_padding = !job_asks(job, KEY_PADDING) && arrangement->padding > 0;
    if (shrinks_font)
        arrangement->font_size = max64(arrangement->font_size * KEPT_PERCENT / 100, SMALLEST_FONT_SIZE);
    if (shrinks_padding)
        arrangement->padding = arrangement->padding * KEPT_PERCENT / 100;
    return shrinks_font || shrinks_padding;
}

/* A board that is smaller than a few letters is lost among its text. */
static bool is_cramped(const struct arrangement *arrangement) {
    enum { LEAST_ROOM_IN_EMS = 3 };
    return min64(arrangement->room.width, arrangement->room.height) <
           LEAST_ROOM_IN_EMS * arrangement->font_size;
}

static bool has_given_cell_sizes(const struct arrangement *arrangement) {
    for (size_t i = 0; i < arrangement->setup->count; i++)
        if (!arrangement->cell_sizes[i])
            return false;
    return true;
}

/* What lies around the boards is known exactly only once they are placed. So a figure of a given size is
 * tried in silence, on copies of its panels, until it fits. The boards give up what overflowed. Where that
 * leaves them too little, the type shrinks. */
static bool find_fit(struct arrangement *arrangement) {
    enum { TRIES_AT_ONE_TYPE = 4 };
    struct task *task = arrangement->task;
    struct layout *layout = arrangement->layout;
    struct panel *panels = layout->panels;
    layout->panels = memory_alloc(task, arrangement->setup->count, sizeof *panels);
    struct listener listener = task->listener;
    task->listener.warn = NULL;
    for (int tries = 1; layout->panels && task_ok(task); tries++) {
        memcpy(layout->panels, panels, arrangement->setup->count * sizeof *panels);
        struct arrangement trial = *arrangement;
        bool fits = arrange(&trial);
        if (task->failure == FAILURE_INPUT)
            task_recover(task);
        bool cramped = is_cramped(&trial);
        bool overflows = trial.overflow.width || trial.overflow.height;
        if (!cramped && (fits || !overflows))
            break;
        bool boards_can_give = overflows && tries < TRIES_AT_ONE_TYPE && !has_given_cell_sizes(arrangement);
        if ((cramped || !boards_can_give) && shrink_type_and_padding(arrangement)) {
            arrangement->reserve = (struct size){0};
            tries = 0;
        } else if (boards_can_give) {
            arrangement->reserve.width += tries * trial.overflow.width;
            arrangement->reserve.height += tries * trial.overflow.height;
        } else {
            break;
        }
    }
    task->listener = listener;
    memory_free(layout->panels);
    layout->panels = panels;
    return task_ok(task);
}

bool layout_compose(struct layout *layout, const int64_t *cell_sizes, int64_t max_frames) {
    const struct figure_setup *setup = layout->setup;
    for (size_t i = 0; i < setup->count; i++) {
        layout->insets[i] =
            arena_alloc(setup->task, layout->arena, setup->panels[i].inset_count, sizeof(struct inset));
        if (!layout->insets[i] || !add_slots(layout, i))
            return false;
    }

    struct arrangement arrangement = {.task = setup->task,
                                      .setup = setup,
                                      .layout = layout,
                                      .cell_sizes = cell_sizes,
                                      .max_frames = max_frames,
                                      .size = setup->size,
                                      .font_size = font_size_of(setup, setup->job),
                                      .padding = setup->job->padding};
    /* matplotlib's figure has its size whatever it holds. */
    const struct panel_setup *first = &setup->panels[0];
    if (layout->slots.count == 1 && first->room.layout == LAYOUT_MATPLOTLIB && !first->sequence.poses &&
        !setup->size.width && !first->room.size.width)
        arrangement.size = setup->is_card ? setup->within : USUAL_CANVAS;

    bool has_surroundings = setup->has_words || arrangement.padding > 0;
    if (arrangement.size.width && has_surroundings && !find_fit(&arrangement))
        return false;
    return arrange(&arrangement);
}
