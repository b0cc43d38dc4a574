/* The text under a board. The lines after its first are smaller and fainter. */
#include "draw/overlays/overlays.h"
#include "draw/pen.h"

void caption_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    const char *template = label_template_at(panel->label, state->facts.generation);
    if (!template || !label_fill_in(state->task, template, &state->facts, &state->text))
        return;
    struct rect box = transform_place(transform, panel->caption_box);
    struct slice rest = slice_of(buffer_text(&state->text));
    struct text_line first = {.text = slice_split(&rest, '\n'),
                              .type = panel->types.body,
                              .ink = panel->inks.text,
                              .clip = RECT_EVERYTHING};
    box.top = pen_paragraph(surface, first, box);
    struct text_line further = {
        .text = rest, .type = panel->types.small, .ink = panel->inks.faint_text, .clip = RECT_EVERYTHING};
    pen_paragraph(surface, further, box);
}
