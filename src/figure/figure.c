#include "figure/figure.h"

bool figure_add(struct figure *figure, struct slot slot) {
    const struct plan *plan = &slot.panel->plan;
    if (!ARRAY_PUSH(figure->task, &figure->slots, slot))
        return false;
    figure->width = max64(figure->width, slot.x + plan->stage.width);
    figure->height = max64(figure->height, slot.y + plan->stage.height);
    figure->frames = max64(figure->frames, slot.still ? 1 : plan->frames);
    figure->covered += plan->stage.width * plan->stage.height;
    if (slot.panel->pass)
        return true;
    return panel_begin(slot.panel, &figure->palette);
}

bool figure_draw(struct figure *figure, int64_t frame, struct surface *surface) {
    assert(frame >= 0 && frame < figure->frames);
    if (figure->covered < figure->width * figure->height)
        surface->fill(surface, (struct rect){0, 0, figure->width, figure->height}, 0);
    for (size_t i = 0; i < figure->slots.count; i++) {
        const struct slot *slot = &figure->slots.items[i];
        int64_t shown = slot->still ? slot->frame : min64(frame, slot->panel->plan.frames - 1);
        if (!panel_draw(slot->panel, shown, slot->x, slot->y, surface) || !task_continue(figure->task))
            return false;
        double frames_done = (double)frame + (double)(i + 1) / (double)figure->slots.count;
        task_progress(figure->task, "rendering", frames_done / (double)figure->frames);
    }
    return true;
}

void figure_free(struct figure *figure) {
    for (size_t i = 0; i < figure->slots.count; i++)
        panel_end(figure->slots.items[i].panel);
    memory_free(figure->slots.items);
}
