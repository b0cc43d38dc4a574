#include "figure/figure.h"

#include "render/pen.h"

/* An arrow's line is this part of its text's size. */
#define ARROW_WEIGHT 0.15

bool figure_begin(struct task *task, const struct layout *layout, struct figure *figure) {
    *figure = (struct figure){.task = task, .layout = layout};
    for (size_t i = 0; i < layout->slots.count; i++) {
        struct panel *panel = layout->slots.items[i].panel;
        if (!panel->pass && !panel_begin(panel, &figure->palette))
            return false;
    }
    return true;
}

/* Signs take the inks of the first panel, as the page does. */
static void draw_sign(const struct pass *pass, struct sign sign, struct surface *surface) {
    char digits[DECIMAL_SIZE];
    const char *text = sign.text ? sign.text : number_format((uint128)sign.number, true, digits);
    struct lettering lettering = {.text = slice_of(text),
                                  .type = sign.type,
                                  .ink = sign.arrow ? pass->faint_ink : pass->text_ink,
                                  .clip = RECT_EVERYTHING};
    pen_paragraph(surface, lettering, sign.box);
    if (!sign.arrow)
        return;
    struct shape style = {
        .width = ARROW_WEIGHT * sign.type.size, .ink = pass->text_ink, .clip = RECT_EVERYTHING};
    double y = (double)sign.box.bottom;
    pen_arrow(surface, style, (struct spot){(double)sign.box.left, y},
              (struct spot){(double)sign.box.right, y});
}

static bool is_all_stage(const struct layout *layout) {
    const struct stage *stage = &layout->slots.items[0].panel->plan.stage;
    return stage->width == layout->width && stage->height == layout->height;
}

bool figure_draw(struct figure *figure, int64_t frame, int64_t x, int64_t y, struct surface *surface) {
    const struct layout *layout = figure->layout;
    assert(frame >= 0 && frame < layout->frames);
    if (!is_all_stage(layout))
        surface->fill(surface, (struct rect){x, y, x + layout->width, y + layout->height}, 0);
    for (size_t i = 0; i < layout->slots.count; i++) {
        const struct slot *slot = &layout->slots.items[i];
        int64_t shown = slot->still ? slot->frame : min64(frame, slot->panel->plan.frames - 1);
        if (!panel_draw(slot->panel, shown, x + slot->x, y + slot->y, surface) ||
            !task_continue(figure->task))
            return false;
    }
    for (size_t i = 0; i < layout->signs.count; i++) {
        struct sign sign = layout->signs.items[i];
        sign.box = rect_move(sign.box, x, y);
        draw_sign(layout->slots.items[0].panel->pass, sign, surface);
    }
    task_progress(figure->task, "rendering", (double)(frame + 1) / (double)layout->frames);
    return task_ok(figure->task);
}

void figure_end(struct figure *figure) {
    for (size_t i = 0; i < figure->layout->slots.count; i++)
        panel_end(figure->layout->slots.items[i].panel);
}
