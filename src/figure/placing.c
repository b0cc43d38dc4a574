/* Puts staged panels in a table. A column is as wide as its widest board or text. The boards of a row stand
 * on one line, with their headings above and their captions below. The whole is centred under the title. */
#include "figure/arrangement.h"

#include "figure/caption.h"
#include "figure/plot.h"
#include "figure/rulers.h"

#include <inttypes.h>

/* Text keeps this part of an em from the edge of a page that has no padding. */
enum { TEXT_MARGIN_DIVISOR = 3 };
/* A title wraps at the width of the panels, unless they are narrower than so many ems. */
enum { TITLE_EMS = 36 };

struct table {
    int64_t lefts[PANEL_LIMIT], widths[PANEL_LIMIT]; /* of the columns */
    int64_t width, height;
    int64_t gap;
    bool has_arrows;
};

static int64_t wrap_width(const struct arrangement *arrangement, const struct panel *panel) {
    return max64(panel->plan.stage.width, arrangement->text_width);
}

/* Adds a part of that size under all that the panel has so far, at least as wide as its stage. */
static struct rect hang(struct panel *panel, struct size size) {
    int64_t width = panel->plan.stage.width;
    int64_t overhang = ceil_div(max64(size.width - width, 0), 2);
    int64_t top = panel->dress.whole.bottom;
    struct rect part = {-overhang, top, width + overhang, top + size.height};
    panel->dress.whole = rect_union(panel->dress.whole, part);
    return part;
}

static bool hang_caption(const struct arrangement *arrangement, struct panel *panel) {
    struct task *task = arrangement->task;
    struct label_facts facts = panel->direction.facts;
    struct buffer text = {0};
    if (director_longest_facts(panel->director.universe, &panel->plan, panel->look.label, &facts) &&
        label_fill_in(task, panel->look.label, &facts, &text)) {
        struct size size = caption_measure(panel, text.data, wrap_width(arrangement, panel));
        int64_t margin = panel->dress.types->body.size / TEXT_MARGIN_DIVISOR;
        size.width = min64(size.width + 2 * margin, wrap_width(arrangement, panel));
        panel->dress.caption = hang(panel, size);
        type_warn_of_missing(task, panel->dress.types->body, text.data);
    }
    buffer_free(&text);
    return task_ok(task);
}

static bool dress_panel(const struct arrangement *arrangement, struct panel *panel) {
    struct dress *dress = &panel->dress;
    dress->whole = (struct rect){0, 0, panel->plan.stage.width, panel->plan.stage.height};
    if (!dress->types)
        return true;
    struct size rulers = rulers_measure(panel);
    dress->whole.left -= rulers.width;
    dress->whole.bottom += rulers.height;
    if (panel->look.label && !hang_caption(arrangement, panel))
        return false;
    struct size plot = plot_measure(panel);
    plot.width = min64(plot.width, wrap_width(arrangement, panel));
    dress->plot = hang(panel, plot);
    if (dress->whole.bottom > panel->plan.stage.height) {
        task_use(arrangement->task, KEY_FONT);
        task_use(arrangement->task, KEY_FONT_SIZE);
    }
    return true;
}

/* How many slots a heading stands over: those of its panel's strip in this row. 0 where a slot has none. */
static size_t heading_span(const struct arrangement *arrangement, size_t index) {
    const struct slot *slot = &arrangement->layout->slots.items[index];
    if (slot->frame > 0 || !slot->panel->heading)
        return 0;
    int64_t left_in_row = arrangement->columns - (int64_t)index % arrangement->columns;
    return slot->still ? (size_t)min64(slot->panel->plan.frames, left_in_row) : 1;
}

/* A heading over one slot may widen its column. */
static int64_t own_heading_width(const struct arrangement *arrangement, size_t index) {
    const struct panel *panel = arrangement->layout->slots.items[index].panel;
    if (heading_span(arrangement, index) != 1)
        return 0;
    return spacing_headline(arrangement->layout->types.heading, panel->heading,
                            wrap_width(arrangement, panel))
        .width;
}

/* Once the columns are known. */
static struct size heading_size(const struct arrangement *arrangement, const struct table *table,
                                size_t index) {
    size_t span = heading_span(arrangement, index);
    if (span == 0)
        return (struct size){0};
    size_t first = index % (size_t)arrangement->columns;
    size_t last = first + span - 1;
    int64_t width = table->lefts[last] + table->widths[last] - table->lefts[first];
    const char *text = arrangement->layout->slots.items[index].panel->heading;
    return (struct size){width, spacing_headline(arrangement->layout->types.heading, text, width).height};
}

static void find_columns(const struct arrangement *arrangement, struct table *table) {
    const struct layout *layout = arrangement->layout;
    for (int64_t column = 0; column < arrangement->columns; column++) {
        int64_t before = column ? table->gap : 0;
        for (size_t i = (size_t)column; i < layout->slots.count; i += (size_t)arrangement->columns) {
            const struct slot *slot = &layout->slots.items[i];
            int64_t width = max64(rect_width(slot->panel->dress.whole), own_heading_width(arrangement, i));
            table->widths[column] = max64(table->widths[column], width);
            if (!arrangement_has_arrow(layout, i))
                continue;
            before = max64(before, spacing_arrow(arrangement, i));
            table->has_arrows = true;
        }
        table->lefts[column] = table->width + before;
        table->width = table->lefts[column] + table->widths[column];
    }
}

static bool add_sign(const struct arrangement *arrangement, struct sign sign) {
    if (sign.text)
        type_warn_of_missing(arrangement->task, sign.type, sign.text);
    task_use(arrangement->task, KEY_FONT);
    task_use(arrangement->task, KEY_FONT_SIZE);
    return ARRAY_PUSH(arrangement->task, &arrangement->layout->signs, sign);
}

static bool add_arrow(const struct arrangement *arrangement, const struct table *table, size_t index) {
    const struct slot *slot = &arrangement->layout->slots.items[index];
    size_t column = index % (size_t)arrangement->columns;
    int64_t from = column ? table->lefts[column - 1] + table->widths[column - 1] : 0;
    struct sign sign = spacing_arrow_sign(arrangement->layout, index);
    int64_t left = (from + table->lefts[column] - sign.box.right) / 2;
    int64_t top = max64(slot->y + slot->panel->plan.stage.height / 2 - sign.box.bottom, 0);
    sign.box = rect_move(sign.box, left, top);
    if (slot->frame == 0)
        task_use(arrangement->task, KEY_ARROW);
    return add_sign(arrangement, sign);
}

/* Adds a row of slots under those before. */
static bool place_row(const struct arrangement *arrangement, size_t first, size_t end, struct table *table) {
    const struct layout *layout = arrangement->layout;
    int64_t above = 0;
    int64_t below = 0;
    for (size_t i = first; i < end; i++) {
        const struct slot *slot = &layout->slots.items[i];
        above = max64(above, heading_size(arrangement, table, i).height + slot->panel->plan.stage.height);
        below = max64(below, slot->panel->dress.whole.bottom - slot->panel->plan.stage.height);
    }
    int64_t line = table->height + (first ? table->gap : 0) + above;
    table->height = line + below;
    /* A short last row is centred, unless arrows lead along it. */
    size_t last = end - first - 1;
    int64_t indent = table->has_arrows ? 0 : (table->width - table->lefts[last] - table->widths[last]) / 2;
    for (size_t i = first; i < end; i++) {
        struct slot *slot = &layout->slots.items[i];
        const struct stage *stage = &slot->panel->plan.stage;
        int64_t left = indent + table->lefts[i - first];
        int64_t width = table->widths[i - first];
        struct rect whole = slot->panel->dress.whole;
        slot->x = left + (width - rect_width(whole)) / 2 - whole.left;
        slot->y = line - stage->height;
        struct size size = heading_size(arrangement, table, i);
        struct sign heading = {.box = {left, slot->y - size.height, left + size.width, slot->y},
                               .text = slot->panel->heading,
                               .type = layout->types.heading};
        if (!rect_empty(heading.box) && !add_sign(arrangement, heading))
            return false;
        if (arrangement_has_arrow(layout, i) && !add_arrow(arrangement, table, i))
            return false;
    }
    return true;
}

static void move_all(struct layout *layout, int64_t dx, int64_t dy) {
    for (size_t i = 0; i < layout->slots.count; i++) {
        layout->slots.items[i].x += dx;
        layout->slots.items[i].y += dy;
    }
    for (size_t i = 0; i < layout->signs.count; i++)
        layout->signs.items[i].box = rect_move(layout->signs.items[i].box, dx, dy);
}

static bool check_size(struct arrangement *arrangement, struct size needed) {
    struct size given = arrangement->page->size;
    if (given.width)
        arrangement->overflow =
            (struct size){max64(needed.width - given.width, 0), max64(needed.height - given.height, 0)};
    if (given.width && (needed.width > given.width || needed.height > given.height))
        return task_reject(arrangement->task,
                           "the figure takes %" PRId64 "x%" PRId64 " pixels, and size leaves %" PRId64
                           "x%" PRId64 "; raise size, or lower cell_size or font_size",
                           needed.width, needed.height, given.width, given.height);
    if (max64(needed.width, needed.height) > CANVAS_LIMIT)
        return task_reject(arrangement->task,
                           "a figure of %" PRId64 "x%" PRId64
                           " is past the limit of 16,384 pixels a side; lower "
                           "cell_size, or change columns",
                           needed.width, needed.height);
    return true;
}

static bool fit_page(struct arrangement *arrangement, const struct table *table, int64_t padding) {
    const struct page *page = arrangement->page;
    struct layout *layout = arrangement->layout;
    struct type type = layout->types.title;
    int64_t wrap = page->size.width ? page->size.width - 2 * padding
                                    : max64(table->width, TITLE_EMS * (int64_t)type.size);
    struct size title = spacing_headline(type, page->title, wrap);
    int64_t width = max64(table->width, title.width);
    struct size needed = {width + 2 * padding, title.height + table->height + 2 * padding};
    if (!check_size(arrangement, needed))
        return false;
    layout->width = page->size.width ? page->size.width : needed.width;
    layout->height = page->size.width ? page->size.height : needed.height;
    int64_t top = (layout->height - needed.height) / 2 + padding;
    move_all(layout, (layout->width - table->width) / 2, top + title.height);
    if (!page->title)
        return true;
    int64_t left = (layout->width - width) / 2;
    return add_sign(arrangement, (struct sign){.box = {left, top, left + width, top + title.height},
                                               .text = page->title,
                                               .type = type});
}

bool arrangement_place(struct arrangement *arrangement) {
    struct layout *layout = arrangement->layout;
    for (size_t i = 0; i < layout->slots.count; i++)
        if (layout->slots.items[i].frame == 0 && !dress_panel(arrangement, layout->slots.items[i].panel))
            return false;
    int64_t cell_size = stage_cell_size(&layout->slots.items[0].panel->plan.stage);
    struct table table = {.gap = spacing_gap(arrangement, cell_size)};
    find_columns(arrangement, &table);
    size_t columns = (size_t)arrangement->columns;
    for (size_t first = 0; first < layout->slots.count; first += columns)
        if (!place_row(arrangement, first,
                       (size_t)min64((int64_t)(first + columns), (int64_t)layout->slots.count), &table))
            return false;
    return fit_page(arrangement, &table, spacing_padding(arrangement, cell_size));
}
