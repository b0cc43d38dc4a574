/* Finds the ink of each cell in view. The layers go on from the back to the front: the ground, the overlays
 * under the cells, the trail, the cells by their states, and the overlays over them. */
#include "draw/raster/painters.h"

/* With fewer cells a span is quicker to write cell by cell than eight at a time. */
enum { FEWEST_FOR_WORDS = 12 };

struct inker {
    struct picture *picture;
    struct rect window;
    const uint8_t *inks;        /* by state */
    const struct picture *from; /* in their place, to copy each cell's from */
};

static void ink_span(void *context, const struct span *span) {
    const struct inker *inker = context;
    int64_t x = span->x - inker->window.left;
    uint64_t mask = span->mask;
    /* A span may begin before the window, though its cells do not. */
    if (x < 0) {
        mask >>= -x;
        x = 0;
    }
    uint8_t *cells = picture_row(inker->picture, span->y - inker->window.top) + x;
    uint8_t ink = inker->inks[span->state];
    if (count_bits(mask) < FEWEST_FOR_WORDS) {
        for (; mask; mask &= mask - 1)
            cells[__builtin_ctzll(mask)] = ink;
        return;
    }
    for (uint64_t eight = ink * LOW_BIT_OF_EACH_BYTE; mask; mask >>= 8, cells += 8) {
        uint64_t chosen = spread_to_low_bits((uint8_t)mask) * UINT8_MAX;
        store_little(cells, (load_little(cells) & ~chosen) | (eight & chosen));
    }
}

static void copy_span(void *context, const struct span *span) {
    const struct inker *inker = context;
    int64_t row = span->y - inker->window.top;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        int64_t column = span->x + __builtin_ctzll(mask) - inker->window.left;
        picture_row(inker->picture, row)[column] = picture_row(inker->from, row)[column];
    }
}

static void ink_overlays(const struct board *board, struct inker inker, bool over) {
    for (size_t i = 0; i < board->overlay_count && task_continue(source_task(board->source)); i++) {
        inker.inks = board->overlays[i].inks;
        if (board->overlays[i].over == over)
            lattice_visit_cells(board->transform->lattice, board->overlays[i].cells, inker.window, ink_span,
                                &inker);
    }
}

/* A recording's rows are taken as they are. Its dead cells show only where nothing lies under them. */
static void ink_bytes(const struct board *board, struct inker inker) {
    struct byte_cells cells = source_bytes(board->source);
    struct rect shown = rect_clip(inker.window, (struct rect){0, 0, cells.size.width, cells.size.height});
    bool is_bare = !board->trail && !board->overlay_count;
    bool inks_are_states = true;
    for (int state = 0; state < source_world(board->source)->rule->states; state++)
        inks_are_states &= inker.inks[state] == state;
    int64_t width = rect_width(shown);
    for (int64_t y = shown.top; y < shown.bottom && width > 0; y++) {
        const uint8_t *restrict states = cells.states + y * cells.size.width + shown.left;
        uint8_t *restrict inks =
            picture_row(inker.picture, y - inker.window.top) + (shown.left - inker.window.left);
        const uint8_t *restrict table = inker.inks;
        if (is_bare && inks_are_states) {
            memcpy(inks, states, (size_t)width);
            continue;
        }
        for (int64_t x = 0; is_bare && x < width; x++)
            inks[x] = table[states[x]];
        for (int64_t x = 0; !is_bare && x < width; x++)
            inks[x] = states[x] ? table[states[x]] : inks[x];
    }
}

static void ink_outside(const struct board *board, struct inker inker) {
    struct rect grid = grid_rect(&source_world(board->source)->grid);
    struct rect window = inker.window;
    int64_t width = rect_width(window);
    for (int64_t y = window.top; y < window.bottom; y++) {
        int64_t first = window.left - lattice_column(board->transform->lattice, 0, y);
        struct rect inside = rect_clip(grid, (struct rect){first, y, first + width, y + 1});
        if (rect_empty(inside))
            inside = (struct rect){.left = first, .right = first};
        picture_fill_row(inker.picture, y - window.top, 0, inside.left - first, board->inks->outside);
        picture_fill_row(inker.picture, y - window.top, inside.right - first, width, board->inks->outside);
    }
}

static bool resize(struct task *task, struct picture *picture, struct rect window) {
    if (picture->pixels && picture->width == rect_width(window) && picture->height == rect_height(window))
        return true;
    picture_free(picture);
    return picture_init(task, picture, rect_width(window), rect_height(window), 8);
}

static void ink_trail(const struct board *board, struct cell_inks *inks) {
    trail_paint(board->trail, board->inks, inks->window, inks->front.pixels, inks->front.stride);
    struct inker restorer = {.picture = &inks->front, .window = inks->window, .from = &inks->ground};
    for (size_t i = 0; i < board->overlay_count; i++)
        if (board->overlays[i].is_mark)
            lattice_visit_cells(board->transform->lattice, board->overlays[i].cells, inks->window, copy_span,
                                &restorer);
}

/* All but the cells themselves, and what lies over them. */
static bool find_background(const struct board *board, struct rect window, struct cell_inks *inks) {
    struct task *task = source_task(board->source);
    inks->window = window;
    inks->has_ground =
        board->round || (board->trail && (board->overlay_count || board->trail->plan->fades_out));
    if (!resize(task, &inks->front, window) || (inks->has_ground && !resize(task, &inks->ground, window)))
        return false;
    picture_fill(&inks->front, picture_rect(&inks->front), board->inks->states[0]);
    ink_overlays(board, (struct inker){.picture = &inks->front, .window = window}, false);
    if (inks->has_ground)
        memcpy(inks->ground.pixels, inks->front.pixels, (size_t)inks->front.height * inks->front.stride);
    if (board->trail)
        ink_trail(board, inks);
    return true;
}

static bool find_foreground(const struct board *board, struct cell_inks *inks) {
    struct inker inker = {.picture = &inks->front, .window = inks->window, .inks = board->inks->states};
    if (board->source->has_bytes)
        ink_bytes(board, inker);
    else
        lattice_visit(board->transform->lattice, board->source, inks->window, ink_span, &inker);
    ink_overlays(board, inker, true);
    if (board->inks->has_outside && board->transform->viewport->polygons)
        ink_outside(board, inker);
    return task_ok(source_task(board->source));
}

bool cell_inks_find(const struct board *board, struct rect window, struct cell_inks *inks) {
    return find_background(board, window, inks) && find_foreground(board, inks);
}

/* Leaves so much of each cell's ink, over that of the other picture, whose window begins at another cell. */
static void fade(const struct canvas *canvas, struct picture *picture, struct rect window,
                 const struct picture *other, struct rect other_window, int amount) {
    struct rect both = rect_clip(window, other_window);
    for (int64_t y = both.top; y < both.bottom && !rect_empty(both); y++) {
        uint8_t *inks = picture_row(picture, y - window.top) + (both.left - window.left);
        const uint8_t *others = picture_row(other, y - other_window.top) + (both.left - other_window.left);
        for (int64_t x = 0; x < both.right - both.left; x++)
            if (inks[x] != others[x])
                inks[x] = canvas_mix(canvas, inks[x], others[x], amount);
    }
}

bool cell_inks_prepare(struct canvas *canvas, const struct board *board) {
    struct cell_inks *inks = &canvas->cell_inks;
    struct rect window = transform_window(board->transform);
    if (!canvas_prepare_tables(canvas) || !find_background(board, window, inks))
        return false;
    /* A trail is gone by the size at which cells are shaded. */
    int trail_strength = board_strength(board, SMALLEST_TRAILING_CELL + 1);
    if (board->trail && board->trail->plan->fades_out && board->glides && trail_strength < FULL_FADE)
        fade(canvas, &inks->front, window, &inks->ground, window, trail_strength);
    if (!find_foreground(board, inks))
        return false;
    const struct cell_inks *before = board->fading;
    if (before)
        fade(canvas, &inks->front, window, &before->front, before->window, board->blend);
    if (before && before->has_ground && inks->has_ground)
        fade(canvas, &inks->ground, window, &before->ground, before->window, board->blend);
    return true;
}

void cell_inks_free(struct cell_inks *inks) {
    picture_free(&inks->front);
    picture_free(&inks->ground);
}
