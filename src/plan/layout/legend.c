#include "plan/layout/legend.h"

/* Where the entries have got to. */
struct flow {
    int64_t width;
    int64_t x, row_top;
    struct size size;
};

/* The next entry's sign, from the legend's corner. */
static struct sign next_sign(const struct layout *layout, struct legend_entry entry, struct flow *flow) {
    struct type type = layout->types.body;
    int64_t side = type.size;
    int64_t indent = side + narrow_space(type.size);
    struct size text = type_measure(type, slice_of(entry.text), max64(flow->width - indent, 1));
    if (!flow->size.height || flow->x + indent + text.width > flow->width) {
        flow->x = 0;
        flow->row_top = flow->size.height + narrow_space(type.size);
    }
    struct sign sign = {
        .box = rect_move((struct rect){0, 0, text.width, text.height}, flow->x + indent, flow->row_top),
        .text = entry.text,
        .type = type,
        .swatch = rect_move((struct rect){0, 0, side, side}, -indent, type_middle(type) - side / 2),
        .swatch_color = entry.color};
    flow->x = sign.box.right + wide_space(type.size);
    flow->size =
        (struct size){max64(flow->size.width, sign.box.right), max64(flow->size.height, sign.box.bottom)};
    return sign;
}

struct size legend_measure(const struct layout *layout, int64_t width) {
    struct flow flow = {.width = width};
    for (size_t i = 0; i < layout->setup->legend.count; i++)
        next_sign(layout, layout->setup->legend.items[i], &flow);
    return flow.size;
}

bool legend_place(struct layout *layout, int64_t width, int64_t x, int64_t y) {
    struct flow flow = {.width = width};
    for (size_t i = 0; i < layout->setup->legend.count; i++) {
        struct sign sign = next_sign(layout, layout->setup->legend.items[i], &flow);
        sign.box = rect_move(sign.box, x, y);
        type_warn_of_missing(layout->setup->task, sign.type, sign.text);
        if (!ARRAY_PUSH(layout->setup->task, &layout->signs, sign))
            return false;
    }
    return true;
}
