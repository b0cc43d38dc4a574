#include "plan/layout/title_card.h"

#include "plan/color/inks.h"

/* The label's line is this part of the canvas's shorter side. The title's is twice that. */
enum { LINES_TO_A_CARD = 22 };

static void choose_inks(const struct look *look, struct palette_draft *draft, struct shot *shot) {
    static const struct rule TWO_STATES = {.states = 2};
    struct scheme scheme = scheme_of(look, &TWO_STATES);
    struct inks inks = {0};
    inks_add_dead_and_first(&scheme, draft, &inks);
    inks_note_given(&look->colors, draft);
    draft->palette.for_mixing = 0;
    shot->page_ink = inks.states[0];
    uint32_t text = look->colors.of[COLOR_TEXT];
    shot->text_ink = palette_ink(draft, text ? text : scheme.alive);
    palette_add_blends(draft, shot->text_ink, shot->page_ink);
}

/* Returns the height that it takes. */
static int64_t set_signs(const struct figure_setup *setup, int64_t size, struct sign *signs, size_t count) {
    int64_t margin = setup->size.width / LINES_TO_A_CARD;
    int64_t top = 0;
    for (size_t i = 0; i < count; i++) {
        signs[i].type = i == 0 ? (struct type){setup->fonts.bold, 2 * (int)size}
                               : (struct type){setup->fonts.regular, (int)size};
        int64_t height =
            type_measure(signs[i].type, slice_of(signs[i].text), setup->size.width - 2 * margin).height;
        signs[i].box = (struct rect){margin, top, setup->size.width - margin, top + height};
        top += height + narrow_space(size);
    }
    return signs[count - 1].box.bottom;
}

bool title_card_plan(const struct figure_setup *setup, const struct job *film, struct arena *arena,
                     struct palette_draft *draft, struct shot *shot) {
    const struct job *job = setup->job;
    struct sign signs[2] = {{.text = job->title}};
    /* A label that all shots inherit is about their cells. */
    if (job_gives_own(job, film, KEY_LABEL))
        signs[1].text = label_template_at(job->label, &(struct label_facts){0});
    size_t count = signs[1].text ? 2 : 1;
    int64_t size = job_gives_own(job, film, KEY_FONT_SIZE)
                       ? job->font_size
                       : max64(min64(setup->size.width, setup->size.height) / LINES_TO_A_CARD, 1);
    while (set_signs(setup, size, signs, count) > setup->size.height && size > 1)
        size--;
    int64_t top = (setup->size.height - signs[count - 1].box.bottom) / 2;
    for (size_t i = 0; i < count; i++) {
        signs[i].box = rect_move(signs[i].box, 0, top);
        type_warn_of_missing(setup->task, signs[i].type, signs[i].text);
    }
    struct look look = figure_look(job);
    choose_inks(&look, draft, shot);
    shot->frames = 1;
    shot->signs = arena_copy(setup->task, arena, signs, sizeof signs);
    shot->sign_count = count;
    return task_ok(setup->task);
}
