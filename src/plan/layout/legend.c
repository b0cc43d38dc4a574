#include "plan/layout/legend.h"

#include "model/ticks.h"

#include <math.h>
#include <string.h>

/* In ems. A shorter colour bar has no room for its numbers, and a longer one is no easier to read. */
enum { SHORTEST_BAR = 14, LONGEST_BAR = 36 };

/* Where the entries have got to. */
struct flow {
    const struct layout *layout;
    struct layout *target; /* that gets the signs; NULL while they are only measured */
    struct legend_room room;
    int64_t left, top; /* of the legend on the page */
    int64_t x, row_top;
    struct size size;
};

/* Takes a sign whose place counts from the legend's corner. A failure stays in the task. */
static void add_sign(struct flow *flow, struct sign sign) {
    struct task *task = flow->layout->setup->task;
    flow->size =
        (struct size){max64(flow->size.width, sign.box.right), max64(flow->size.height, sign.box.bottom)};
    if (!flow->target)
        return;
    sign.box = rect_move(sign.box, flow->left, flow->top);
    type_warn_of_missing(task, sign.type, sign.text);
    (void)ARRAY_PUSH(task, &flow->target->signs, sign);
}

static void add_swatch(struct flow *flow, struct legend_entry entry) {
    struct type type = flow->layout->types.body;
    int64_t side = type.size;
    int64_t indent = side + narrow_space(type.size);
    struct size text = type_measure(type, slice_of(entry.text), max64(flow->room.widest - indent, 1));
    if (!flow->size.height || flow->x + indent + text.width > flow->room.widest) {
        flow->x = 0;
        flow->row_top = flow->size.height + narrow_space(type.size);
    }
    struct sign sign = {
        .box = rect_move((struct rect){0, 0, text.width, text.height}, flow->x + indent, flow->row_top),
        .text = entry.text,
        .type = type,
        .swatch = {.rect = rect_move((struct rect){0, 0, side, side}, -indent, type_middle(type) - side / 2),
                   .color = entry.color}};
    flow->x = sign.box.right + wide_space(type.size);
    add_sign(flow, sign);
}

/* The least step at which the numbers of a bar stand clear of each other. */
static double bar_step(const struct meaning *meaning, struct type type, int64_t width) {
    enum { MOST_GAPS = 6, CLEAR_EMS = 2 };
    /* The difference of two halves cannot overflow. */
    double half_length = meaning->high / 2 - meaning->low / 2;
    double step = ticks_fine_step(half_length / MOST_GAPS * 2);
    char low[DECIMAL_SIZE];
    char high[DECIMAL_SIZE];
    double widest =
        fmax(type_width(type, ticks_spell_value(ceil(meaning->low / step) * step, step, low)),
             type_width(type, ticks_spell_value(floor(meaning->high / step - 1) * step, step, high)));
    double share = fmin((widest + CLEAR_EMS * type.size) / (double)width, 0.5);
    return fmax(step, ticks_fine_step(half_length * share * 2));
}

/* The number is centred under its tick, unless it would then overhang the bar's end. */
static void add_tick(struct flow *flow, struct rect bar, int64_t x, const char *number) {
    const struct layout *layout = flow->layout;
    struct type type = layout->types.small;
    int64_t width = (int64_t)ceil(type_width(type, slice_of(number))) + 1;
    int64_t left = max64(min64(x - width / 2, bar.right + 1 - width), 0);
    struct sign sign = {
        .box =
            rect_move((struct rect){0, 0, width, type_line_height(type)}, left, bar.bottom + TICK_LENGTH + 1),
        .text = arena_copy(layout->setup->task, layout->arena, number, strlen(number) + 1),
        .type = type,
        .swatch = {.kind = SWATCH_TICK, .rect = {x - left, -TICK_LENGTH - 1, x - left + 1, -1}}};
    if (sign.text)
        add_sign(flow, sign);
}

/* It has a row of its own, and a frame of a pixel around it. */
static void add_bar(struct flow *flow, size_t panel) {
    const struct meaning *meaning = flow->layout->setup->panels[panel].scene->meaning;
    struct type type = flow->layout->types.small;
    int64_t em = flow->layout->types.body.size;
    int64_t width =
        max64(min64(clamp64(flow->room.panels, SHORTEST_BAR * em, LONGEST_BAR * em), flow->room.widest), 4);
    int64_t left = max64(min64(flow->room.panels, flow->room.widest) - width, 0) / 2;
    int64_t top = flow->size.height + wide_space(em);
    struct rect bar = {left + 1, top, left + width - 1, top + em};
    add_sign(
        flow,
        (struct sign){.box = {left, top, left + width, bar.bottom + TICK_LENGTH + 1 + type_line_height(type)},
                      .text = "",
                      .type = type,
                      .swatch = {.kind = SWATCH_BAR, .rect = rect_move(bar, -left, -top), .panel = panel}});
    flow->x = flow->room.widest;
    if (!flow->target)
        return;
    double step = bar_step(meaning, type, width);
    double first = ceil(meaning->low / step - ROUNDING_SLACK);
    double count = floor(meaning->high / step + ROUNDING_SLACK) - first + 1;
    for (int index = 0; index < count && index < width; index++) {
        double value = (first + index) * step;
        double share = (value / 2 - meaning->low / 2) / (meaning->high / 2 - meaning->low / 2);
        char number[DECIMAL_SIZE];
        ticks_spell_value(value, step, number);
        add_tick(flow, bar,
                 bar.left + (int64_t)(fmin(fmax(share, 0), 1) * (double)(rect_width(bar) - 1) + 0.5), number);
    }
}

static struct size run_flow(struct flow flow) {
    for (size_t i = 0; i < flow.layout->setup->legend.count; i++) {
        struct legend_entry entry = flow.layout->setup->legend.items[i];
        if (entry.text)
            add_swatch(&flow, entry);
        else
            add_bar(&flow, entry.panel);
    }
    return flow.size;
}

struct size legend_measure(const struct layout *layout, struct legend_room room) {
    return run_flow((struct flow){.layout = layout, .room = room});
}

bool legend_place(struct layout *layout, struct legend_room room, int64_t x, int64_t y) {
    run_flow((struct flow){.layout = layout, .target = layout, .room = room, .left = x, .top = y});
    return task_ok(layout->setup->task);
}
