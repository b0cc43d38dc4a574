#include "figure/layers.h"
#include "figure/annotation.h"
#include "figure/caption.h"
#include "figure/coats.h"
#include "figure/counts.h"
#include "figure/names.h"
#include "figure/outside.h"
#include "figure/plot.h"
#include "figure/rulers.h"
#include "render/pen.h"

/* A failure stays in the task. */
typedef void layer(const struct panel *panel, const struct transform *transform, struct surface *surface);

/* All of the stage but the board, which paints its own. */
static void draw_ground(const struct panel *panel, const struct transform *transform,
                        struct surface *surface) {
    const struct stage *stage = transform->stage;
    struct rect board = stage->board;
    struct rect sides[] = {{0, 0, stage->width, board.top},
                           {0, board.bottom, stage->width, stage->height},
                           {0, board.top, board.left, board.bottom},
                           {board.right, board.top, stage->width, board.bottom}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        surface->fill(surface, transform_place(transform, sides[i]), panel->pass->inks.surround);
}

static void draw_board(const struct panel *panel, const struct transform *transform,
                       struct surface *surface) {
    const struct pass *pass = panel->pass;
    if (!coats_gather(panel, transform))
        return;
    struct board board = {.universe = panel->director.universe,
                          .transform = transform,
                          .inks = &pass->inks,
                          .trail = pass->trail.length ? &pass->trail : NULL,
                          .earlier = pass->shows_changes ? &pass->earlier : NULL,
                          .coats = pass->coats.items,
                          .coat_count = pass->coats.count,
                          .ruled = panel_is_ruled(panel, transform),
                          .round = pass->round};
    surface->board(surface, &board);
    if (pass->counted)
        counts_draw(panel, &board, surface);
}

static void draw_frame(const struct panel *panel, const struct transform *transform,
                       struct surface *surface) {
    if (panel->pass->framed)
        pen_frame(surface, transform_place(transform, transform->stage->board), panel->pass->frame_ink);
}

static void draw_caption(const struct panel *panel, const struct transform *transform,
                         struct surface *surface) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    if (!rect_empty(panel->dress.caption) &&
        label_fill_in(task, panel->look.label, &pass->facts, &pass->label))
        caption_draw(panel, pass->label.data, transform_place(transform, panel->dress.caption), surface);
}

static void draw_label(const struct panel *panel, const struct transform *transform,
                       struct surface *surface) {
    struct task *task = universe_task(panel->director.universe);
    struct pass *pass = panel->pass;
    if (rect_empty(transform->stage->strip) ||
        !label_compose(task, panel->look.label, &pass->facts, &pass->label))
        return;
    struct rect strip = transform_place(transform, transform->stage->strip);
    label_draw(surface, strip, transform->stage->label_scale, pass->label.data, pass->inks.text);
}

static layer *const LAYERS[] = {draw_ground,     draw_board, outside_draw, draw_frame,   names_draw,
                                annotation_draw, draw_label, rulers_draw,  draw_caption, plot_draw};

bool layers_draw(const struct panel *panel, const struct transform *transform, struct surface *surface) {
    struct task *task = universe_task(panel->director.universe);
    for (size_t i = 0; i < COUNT_OF(LAYERS) && task_ok(task); i++)
        LAYERS[i](panel, transform, surface);
    return task_ok(task);
}
