/* The text under a board. The lines after its first are smaller and fainter. */
#include "draw/overlays/overlays.h"
#include "draw/pen.h"

void caption_draw_label(struct panel_state *state, struct label label, const struct types *types,
                        struct rect box, struct surface *surface) {
    const struct inks *inks = &state->panel->inks;
    const char *template = label_template_at(label, &state->facts);
    if (!template || !label_fill_in(state->task, template, &state->facts, &state->text))
        return;
    struct slice rest = slice_of(buffer_text(&state->text));
    struct text_line first = {
        .text = slice_split(&rest, '\n'), .type = types->body, .ink = inks->text, .clip = RECT_EVERYTHING};
    box.top = pen_paragraph(surface, first, box);
    struct text_line further = {
        .text = rest, .type = types->small, .ink = inks->faint_text, .clip = RECT_EVERYTHING};
    pen_paragraph(surface, further, box);
}

void caption_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    caption_draw_label(state, panel->label, &panel->types, transform_place(transform, panel->caption_box),
                       surface);
}
