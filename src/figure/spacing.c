#include "figure/arrangement.h"

/* The gap is a little more than a cell, so that two grids do not read as one, within limits in ems. */
enum { GAP_OVER_CELL = 4, LEAST_GAP_PERCENT = 90, MOST_GAP_PERCENT = 160 };
/* In hundredths of an em: an arrow's least length, its most, and the space on each side of it. */
enum { SHORTEST_ARROW = 230, LONGEST_ARROW = 800, ARROW_CLEARANCE = 55 };

static int64_t ems(const struct arrangement *arrangement, int64_t percent) {
    return arrangement->layout->types.body.size * percent / 100;
}

static int64_t usual_space(const struct arrangement *arrangement, int64_t cell_size) {
    return clamp64(cell_size + GAP_OVER_CELL, ems(arrangement, LEAST_GAP_PERCENT),
                   ems(arrangement, MOST_GAP_PERCENT));
}

int64_t spacing_gap(const struct arrangement *arrangement, int64_t cell_size) {
    return arrangement->page->gap == SPACING_AUTO ? usual_space(arrangement, cell_size)
                                                  : arrangement->page->gap;
}

int64_t spacing_padding(const struct arrangement *arrangement, int64_t cell_size) {
    const struct layout *layout = arrangement->layout;
    if (arrangement->page->padding != SPACING_AUTO)
        return arrangement->page->padding;
    bool lone_board = layout->slots.count == 1 && !arrangement->page->title;
    return lone_board ? 0 : usual_space(arrangement, cell_size);
}

struct sign spacing_arrow_sign(const struct layout *layout, size_t index) {
    const struct slot *slot = &layout->slots.items[index];
    struct sign sign = {.type = layout->types.small, .arrow = true, .text = slot->panel->arrow};
    if (slot->frame > 0) {
        const struct plan *plan = &slot->panel->plan;
        sign.text = NULL;
        sign.number = plan_generation(plan, slot->frame) - plan_generation(plan, slot->frame - 1);
    }
    char digits[DECIMAL_SIZE];
    const char *text = sign.text ? sign.text : number_format((uint128)sign.number, true, digits);
    int64_t em = layout->types.body.size;
    struct size size = type_measure(sign.type, slice_of(text), em * LONGEST_ARROW / 100);
    sign.box.right = max64(size.width, em * SHORTEST_ARROW / 100);
    sign.box.bottom = size.height + sign.type.size / 2;
    return sign;
}

int64_t spacing_arrow(const struct arrangement *arrangement, size_t index) {
    return rect_width(spacing_arrow_sign(arrangement->layout, index).box) +
           2 * ems(arrangement, ARROW_CLEARANCE);
}

struct size spacing_headline(struct type type, const char *text, int64_t width) {
    if (!text)
        return (struct size){0};
    struct size size = type_measure(type, slice_of(text), width);
    size.height += type.size / 2;
    return size;
}
