#include "draw/drawing.h"

#include "draw/overlays/overlays.h"
#include "draw/pen.h"
#include "source/playback.h"

/* An arrow's line is this part of its text's size. */
#define ARROW_WEIGHT 0.15

struct drawing {
    struct task *task;
    const struct plan *plan;
    struct source *const *sources;
    const struct shot *shot;    /* that is being drawn; NULL before the first */
    struct panel_state *panels; /* one for each of its panels */
};

struct drawing *drawing_create(struct task *task, const struct plan *plan, struct source *const *sources) {
    struct drawing *drawing = memory_alloc(task, 1, sizeof *drawing);
    if (drawing)
        *drawing = (struct drawing){.task = task, .plan = plan, .sources = sources};
    return drawing;
}

static void end_shot(struct drawing *drawing) {
    for (size_t i = 0; drawing->panels && i < drawing->shot->panel_count; i++)
        panel_end(&drawing->panels[i]);
    memory_free(drawing->panels);
}

static bool begin_shot(struct drawing *drawing, const struct shot *shot) {
    end_shot(drawing);
    drawing->shot = shot;
    drawing->panels = memory_alloc(drawing->task, shot->panel_count, sizeof *drawing->panels);
    for (size_t i = 0; drawing->panels && i < shot->panel_count; i++)
        if (!panel_begin(&drawing->panels[i], &shot->panels[i], &shot->palette,
                         drawing->sources[shot->first_source + i]))
            return false;
    return drawing->panels != NULL;
}

/* A smaller square with a thick outline has round corners. */
static void draw_patch(struct rect rect, uint8_t ink, struct surface *surface) {
    int64_t radius = max64(rect_width(rect) / 5, 1);
    struct rect inner = rect_grow(rect, -radius);
    struct shape outline = {.width = 2 * (double)radius, .ink = ink, .clip = RECT_EVERYTHING};
    surface->fill(surface, inner, ink);
    pen_box(surface, outline, (struct point){(double)inner.left, (double)inner.top},
            (struct point){(double)inner.right, (double)inner.bottom}, 0);
}

/* The first column of pixels has the first shade, and the last one the last. */
static void draw_bar(struct rect rect, const struct inks *inks, struct surface *surface) {
    int64_t gaps = max64(rect_width(rect) - 1, 1);
    for (int64_t x = 0; x < rect_width(rect); x++) {
        int64_t shade = (2 * x * (RECORDED_SHADES - 1) + gaps) / (2 * gaps);
        surface->fill(surface, (struct rect){rect.left + x, rect.top, rect.left + x + 1, rect.bottom},
                      inks->states[1 + shade]);
    }
}

static void draw_swatch(const struct shot *shot, struct swatch swatch, struct surface *surface) {
    if (swatch.kind == SWATCH_TICK) {
        surface->fill(surface, swatch.rect, shot->faint_ink);
    } else if (swatch.kind == SWATCH_BAR) {
        draw_bar(swatch.rect, &shot->panels[swatch.panel].inks, surface);
        pen_frame(surface, rect_grow(swatch.rect, 1), shot->faint_ink);
    } else {
        draw_patch(swatch.rect, swatch.rim_ink, surface);
        if (swatch.rim_ink != swatch.ink)
            draw_patch(rect_grow(swatch.rect, -1), swatch.ink, surface);
    }
}

static void draw_sign(const struct shot *shot, struct sign sign, struct surface *surface) {
    char room[SIGN_TEXT_SIZE];
    const char *text = sign_text(&sign, room);
    struct text_line line = {.text = slice_of(text),
                             .type = sign.type,
                             .ink = sign.has_arrow ? shot->faint_ink : shot->text_ink,
                             .clip = RECT_EVERYTHING};
    pen_paragraph(surface, line, sign.box);
    sign.swatch.rect = rect_move(sign.swatch.rect, sign.box.left, sign.box.top);
    if (!rect_empty(sign.swatch.rect))
        draw_swatch(shot, sign.swatch, surface);
    if (!sign.has_arrow)
        return;
    struct shape style = {
        .width = ARROW_WEIGHT * sign.type.size, .ink = shot->text_ink, .clip = RECT_EVERYTHING};
    double y = (double)sign.box.bottom;
    pen_arrow(surface, style, (struct point){(double)sign.box.left, y},
              (struct point){(double)sign.box.right, y});
}

/* The first viewport paints all its own pixels, and is often most of the frame. */
static void draw_page(const struct shot *shot, struct rect frame, struct surface *surface) {
    bool fills_frame = shot->slot_count && shot->panels[0].sequence.viewport.width == rect_width(frame) &&
                       shot->panels[0].sequence.viewport.height == rect_height(frame);
    if (!shot->slot_count || (surface->has_seams && !fills_frame)) {
        surface->fill(surface, frame, shot->page_ink);
        return;
    }
    const struct viewport *viewport = &shot->panels[shot->slots[0].panel].sequence.viewport;
    struct rect own = rect_move((struct rect){0, 0, viewport->width, viewport->height},
                                frame.left + shot->slots[0].x, frame.top + shot->slots[0].y);
    pen_fill_around(surface, frame, own, shot->page_ink);
}

static struct moment moment_of(const struct plan *plan, const struct slot *slot, int64_t frame) {
    struct film_frame shown = plan->timeline[frame];
    const struct shot *shot = &plan->shots[shown.shot];
    double seconds =
        (double)(frame - shot->first_frame) / plan->playback.fps + (frame ? plan->playback.hold.first : 0);
    struct moment moment = {.frame = slot->frame, .milliseconds = (int64_t)(1000 * seconds + ROUNDING_SLACK)};
    int64_t frames = shot->panels[slot->panel].sequence.frames;
    if (slot->is_still)
        return moment;
    moment.frame = min64(shown.frame, frames - 1);
    moment.blend = shown.frame < frames ? shown.blend : 0;
    return moment;
}

bool drawing_draw_frame(struct drawing *drawing, int64_t frame, int64_t x, int64_t y,
                        struct surface *surface) {
    const struct plan *plan = drawing->plan;
    assert(frame >= 0 && frame < plan->frames);
    const struct shot *shot = &plan->shots[plan->timeline[frame].shot];
    if (shot != drawing->shot && !begin_shot(drawing, shot))
        return false;
    struct palette palette = plan_palette(plan, frame);
    surface->begin(surface, &shot->palette, &palette);
    draw_page(shot, (struct rect){x, y, x + plan->width, y + plan->height}, surface);
    for (size_t i = 0; i < shot->slot_count; i++) {
        const struct slot *slot = &shot->slots[i];
        if (!panel_draw(&drawing->panels[slot->panel], moment_of(plan, slot, frame), x + slot->x, y + slot->y,
                        surface) ||
            !task_continue(drawing->task))
            return false;
    }
    for (size_t i = 0; i < shot->sign_count; i++) {
        struct sign sign = shot->signs[i];
        sign.box = rect_move(sign.box, x, y);
        draw_sign(shot, sign, surface);
    }
    if (shot->caption.count)
        caption_draw_label(&drawing->panels[0], shot->caption, &shot->types,
                           rect_move(shot->caption_box, x, y), surface);
    task_progress(drawing->task, "rendering", (double)(frame + 1) / (double)plan->frames);
    return task_ok(drawing->task);
}

void drawing_destroy(struct drawing *drawing) {
    if (drawing)
        end_shot(drawing);
    memory_free(drawing);
}
