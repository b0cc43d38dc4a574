#include "figure/caption.h"

#include "render/pen.h"

#include <inttypes.h>
#include <stdio.h>

static void describe_nature(const struct fate *fate, struct fate_words *words) {
    char *text = words->nature;
    size_t size = sizeof words->nature;
    char generations[DECIMAL_SIZE];
    number_format((uint128)fate->settles_at, true, generations);
    if (fate->kind == KIND_STILL_LIFE)
        snprintf(text, size, "still life");
    else if (fate->kind == KIND_OSCILLATOR)
        snprintf(text, size, "period %s", words->period);
    else if (fate->kind == KIND_SPACESHIP)
        snprintf(text, size, "%s", words->speed);
    else if (kind_grows(fate->kind))
        snprintf(text, size, "period %s %s", words->period, kind_name(fate->kind));
    else if (fate->kind == KIND_SETTLES && fate->motion.period > LONGEST_ASH_PERIOD)
        snprintf(text, size, "period %" PRId64 " %s %s", fate->motion.period,
                 fate->ended_earlier ? "by" : "from", generations);
    else if (kind_ends(fate->kind))
        snprintf(text, size, "%s %s %s", kind_name(fate->kind), fate->ended_earlier ? "by" : "at",
                 generations);
}

void caption_learn_fate(struct panel *panel) {
    const struct director *director = &panel->director;
    const struct fate *fate = director->fate.told ? &director->fate : &director->proved;
    struct fate_words *words = &panel->fate_words;
    *words = (struct fate_words){0};
    if (kind_is_periodic(fate->kind)) {
        number_format((uint128)fate->motion.period, true, words->period);
        motion_speed(fate->motion, words->speed);
    }
    describe_nature(fate, words);
    struct label_facts *facts = &panel->direction.facts;
    facts->kind = kind_name(fate->kind);
    facts->period = words->period;
    facts->speed = words->speed;
    facts->nature = words->nature;
}

static int64_t space_above(const struct types *types) {
    return types->body.size * 2 / 5;
}

/* Leaves in `text` what is set small, and returns the rest. */
static struct slice take_main_part(const struct panel *panel, struct slice *text) {
    if (panel->look.styled)
        return slice_split(text, '\n');
    struct slice all = *text;
    text->at = text->end;
    return all;
}

struct size caption_measure(const struct panel *panel, const char *text, int64_t width) {
    const struct types *types = panel->dress.types;
    struct slice rest = slice_of(text);
    struct size main = type_measure(types->body, take_main_part(panel, &rest), width);
    struct size further = type_measure(types->small, rest, width);
    return (struct size){max64(main.width, further.width), space_above(types) + main.height + further.height};
}

void caption_draw(const struct panel *panel, const char *text, struct rect box, struct surface *surface) {
    const struct types *types = panel->dress.types;
    struct slice rest = slice_of(text);
    struct lettering main = {.type = types->body, .ink = panel->pass->text_ink, .clip = RECT_EVERYTHING};
    main.text = take_main_part(panel, &rest);
    box.top += space_above(types);
    box.top = pen_paragraph(surface, main, box);
    struct lettering further = {
        .text = rest, .type = types->small, .ink = panel->pass->faint_ink, .clip = RECT_EVERYTHING};
    pen_paragraph(surface, further, box);
}
