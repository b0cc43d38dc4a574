#include "model/ticks.h"
#include "plan/layout/arrangement.h"

/* The gap is a little more than a cell, so that two grids do not read as one, within limits that go by the
 * type. */
enum { GAP_OVER_CELL = 4 };
/* In hundredths of an em. An arrow is as long as its text, between these limits. */
enum { SHORTEST_ARROW = 230, LONGEST_ARROW = 800 };

static int64_t usual_space(const struct arrangement *arrangement, int64_t cell_size) {
    int64_t em = arrangement->layout->types.body.size;
    return clamp64(cell_size + GAP_OVER_CELL, em, wide_space(em));
}

int64_t spacing_gap(const struct arrangement *arrangement, int64_t cell_size) {
    return arrangement->setup->job->gap == SPACING_AUTO ? usual_space(arrangement, cell_size)
                                                        : arrangement->setup->job->gap;
}

int64_t spacing_padding(const struct arrangement *arrangement, int64_t cell_size) {
    const struct layout *layout = arrangement->layout;
    if (arrangement->padding != SPACING_AUTO)
        return arrangement->padding;
    bool lone_board = layout->slots.count == 1 && !arrangement->setup->job->title &&
                      !arrangement->setup->legend.count && !arrangement->setup->panels[0].inset_count;
    return lone_board ? 0 : usual_space(arrangement, cell_size);
}

struct sign spacing_arrow_sign(const struct layout *layout, size_t index) {
    const struct slot *slot = &layout->slots.items[index];
    struct sign sign = {.type = layout->types.small,
                        .has_arrow = true,
                        .text = layout_panel_setup(layout, index)->job->arrow};
    if (slot->frame > 0) {
        const struct sequence *sequence = &layout_panel(layout, index)->sequence;
        sign.text = NULL;
        sign.gap =
            sequence_generation(sequence, slot->frame) - sequence_generation(sequence, slot->frame - 1);
    }
    char room[SIGN_TEXT_SIZE];
    const char *text = sign_text(&sign, room);
    int64_t em = layout->types.body.size;
    struct size size = type_measure(sign.type, slice_of(text), em * LONGEST_ARROW / 100);
    sign.box.right = max64(size.width, em * SHORTEST_ARROW / 100);
    sign.box.bottom = size.height + sign.type.size / 2;
    return sign;
}

int64_t spacing_arrow(const struct arrangement *arrangement, size_t index) {
    return rect_width(spacing_arrow_sign(arrangement->layout, index).box) +
           2 * narrow_space(arrangement->layout->types.body.size);
}

struct size spacing_headline(struct type type, const char *text, int64_t width) {
    if (!text)
        return (struct size){0};
    struct size size = type_measure(type, slice_of(text), width);
    size.height += type.size / 2;
    return size;
}

struct size spacing_rulers(const struct panel *panel) {
    if (!panel->has_rulers)
        return (struct size){0};
    const struct sequence *sequence = &panel->sequence;
    int64_t generations = sequence_last_generation(sequence) - sequence->first;
    struct rect seen =
        rect_union(sequence->view, motion_carry(sequence->motion, sequence->view, generations));
    for (size_t i = 0; i < sequence->pose_count; i++)
        seen = rect_union(seen, sequence->poses[i].view);
    struct type type = panel->types.small;
    /* A board may show more than its view, so there is room for one more digit. */
    double width = ticks_widest_number(type, seen) + type_width(type, slice_of("0"));
    return (struct size){(int64_t)ceil(width) + TICK_LENGTH + TICK_CLEARANCE,
                         type_line_height(type) + TICK_LENGTH};
}
