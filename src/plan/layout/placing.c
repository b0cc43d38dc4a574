/* Puts panels that have their viewports in a table. A column is as wide as its widest board or text. The
 * boards of a row stand on one line, with their headings above and their captions below. The whole is centred
 * under the title. */
#include "plan/layout/arrangement.h"

#include "plan/layout/captions.h"
#include "plan/layout/insets.h"
#include "plan/layout/legend.h"
#include "plan/layout/plot.h"

#include <inttypes.h>

/* A title or a legend wraps at the width of the panels, unless they are narrower than so many ems. */
enum { SHORTEST_LINE = 30 };

struct table {
    int64_t lefts[PANEL_LIMIT], widths[PANEL_LIMIT]; /* of the columns */
    int64_t width, height;
    int64_t gap;
    bool has_arrows;
};

static int64_t wrap_width(const struct arrangement *arrangement, const struct panel *panel) {
    return max64(panel->sequence.viewport.width, arrangement->text_width);
}

/* Adds a part of that size under all that the panel has so far, at least as wide as its viewport. */
static struct rect hang(struct panel *panel, struct size size) {
    int64_t width = panel->sequence.viewport.width;
    int64_t overhang = ceil_div(max64(size.width - width, 0), 2);
    int64_t top = panel->whole.bottom;
    struct rect part = {-overhang, top, width + overhang, top + size.height};
    panel->whole = rect_union(panel->whole, part);
    return part;
}

static bool hang_caption(const struct arrangement *arrangement, struct source *source, struct panel *panel) {
    struct label_facts facts;
    if (!captions_longest_facts(panel, source, &facts))
        return false;
    struct size size = captions_measure(arrangement->task, panel, &facts, wrap_width(arrangement, panel));
    size.width = min64(size.width + 2 * narrow_space(panel->types.body.size), wrap_width(arrangement, panel));
    panel->caption_box = hang(panel, size);
    panel->caption_box.top += narrow_space(panel->types.body.size);
    captions_warn_of_missing(arrangement->task, panel, &facts);
    return task_ok(arrangement->task);
}

/* Adds the rulers, the caption and the plot. */
static bool surround_panel(const struct arrangement *arrangement, const struct panel_setup *setup,
                           struct panel *panel) {
    const struct viewport *viewport = &panel->sequence.viewport;
    struct size rulers = spacing_rulers(panel);
    panel->whole = (struct rect){-rulers.width, 0, viewport->width, viewport->height + rulers.height};
    if (panel->label.count && !hang_caption(arrangement, setup->findings.source, panel))
        return false;
    struct size plot = plot_measure(&setup->job->plot, panel->types.small);
    plot.width = min64(plot.width, wrap_width(arrangement, panel));
    panel->plot.box = hang(panel, plot);
    return true;
}

/* How many slots a heading stands over: those of its panel's strip in this row. 0 where a slot has none. */
static size_t heading_span(const struct arrangement *arrangement, size_t index) {
    const struct slot *slot = &arrangement->layout->slots.items[index];
    if (slot->frame > 0 || !layout_panel_setup(arrangement->layout, index)->heading)
        return 0;
    int64_t left_in_row = arrangement->columns - (int64_t)index % arrangement->columns;
    return slot->is_still
               ? (size_t)min64(layout_panel(arrangement->layout, index)->sequence.frames, left_in_row)
               : 1;
}

/* A heading over one slot may widen its column. */
static int64_t own_heading_width(const struct arrangement *arrangement, size_t index) {
    const struct layout *layout = arrangement->layout;
    if (heading_span(arrangement, index) != 1)
        return 0;
    int64_t width = wrap_width(arrangement, layout_panel(layout, index));
    return spacing_headline(layout->types.heading, layout_panel_setup(layout, index)->heading, width).width;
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
    const char *text = layout_panel_setup(arrangement->layout, index)->heading;
    return (struct size){width, spacing_headline(arrangement->layout->types.heading, text, width).height};
}

static void find_columns(const struct arrangement *arrangement, struct table *table) {
    const struct layout *layout = arrangement->layout;
    for (int64_t column = 0; column < arrangement->columns; column++) {
        int64_t before = column ? table->gap : 0;
        for (size_t i = (size_t)column; i < layout->slots.count; i += (size_t)arrangement->columns) {
            int64_t width =
                max64(rect_width(layout_panel(layout, i)->whole), own_heading_width(arrangement, i));
            table->widths[column] = max64(table->widths[column], width);
            if (!layout_has_arrow(layout, i))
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
    return ARRAY_PUSH(arrangement->task, &arrangement->layout->signs, sign);
}

static bool add_arrow(const struct arrangement *arrangement, const struct table *table, size_t index) {
    const struct slot *slot = &arrangement->layout->slots.items[index];
    size_t column = index % (size_t)arrangement->columns;
    int64_t from = column ? table->lefts[column - 1] + table->widths[column - 1] : 0;
    struct sign sign = spacing_arrow_sign(arrangement->layout, index);
    int64_t left = (from + table->lefts[column] - sign.box.right) / 2;
    int64_t top = max64(slot->y + layout_panel(arrangement->layout, index)->sequence.viewport.height / 2 -
                            sign.box.bottom,
                        0);
    sign.box = rect_move(sign.box, left, top);
    return add_sign(arrangement, sign);
}

/* Adds a row of slots under those before. */
static bool place_row(const struct arrangement *arrangement, size_t first, size_t end, struct table *table) {
    const struct layout *layout = arrangement->layout;
    int64_t above = 0;
    int64_t below = 0;
    for (size_t i = first; i < end; i++) {
        above = max64(above, heading_size(arrangement, table, i).height +
                                 layout_panel(layout, i)->sequence.viewport.height);
        below = max64(below, layout_panel(layout, i)->whole.bottom -
                                 layout_panel(layout, i)->sequence.viewport.height);
    }
    int64_t line = table->height + (first ? table->gap : 0) + above;
    table->height = line + below;
    /* A short last row is centred, unless arrows lead along it. */
    size_t last = end - first - 1;
    int64_t indent = table->has_arrows ? 0 : (table->width - table->lefts[last] - table->widths[last]) / 2;
    for (size_t i = first; i < end; i++) {
        struct slot *slot = &layout->slots.items[i];
        const struct viewport *viewport = &layout_panel(layout, i)->sequence.viewport;
        int64_t left = indent + table->lefts[i - first];
        int64_t width = table->widths[i - first];
        struct rect whole = layout_panel(layout, i)->whole;
        slot->x = left + (width - rect_width(whole)) / 2 - whole.left;
        slot->y = line - viewport->height;
        struct size size = heading_size(arrangement, table, i);
        struct sign heading = {.box = {left, slot->y - size.height, left + size.width, slot->y},
                               .text = layout_panel_setup(layout, i)->heading,
                               .type = layout->types.heading};
        if (!rect_empty(heading.box) && !add_sign(arrangement, heading))
            return false;
        if (layout_has_arrow(layout, i) && !add_arrow(arrangement, table, i))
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
    struct size given = arrangement->size;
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
    struct layout *layout = arrangement->layout;
    struct type type = layout->types.title;
    int64_t wrap = arrangement->size.width ? arrangement->size.width - 2 * padding
                                           : max64(table->width, SHORTEST_LINE * (int64_t)type.size);
    struct size title = spacing_headline(type, arrangement->setup->job->title, wrap);
    int64_t legend_wrap = arrangement->size.width
                              ? wrap
                              : max64(table->width, SHORTEST_LINE * (int64_t)layout->types.body.size);
    struct legend_room room = {.widest = legend_wrap, .panels = table->width};
    struct size legend = legend_measure(layout, room);
    struct size caption = captions_measure_figure(layout, legend_wrap);
    int64_t width = max64(max64(table->width, title.width), max64(legend.width, caption.width));
    int64_t height = title.height + table->height + legend.height + caption.height;
    struct size needed = {width + 2 * padding, height + 2 * padding};
    if (!check_size(arrangement, needed))
        return false;
    layout->width = arrangement->size.width ? arrangement->size.width : needed.width;
    layout->height = arrangement->size.width && !arrangement->setup->has_free_height
                         ? arrangement->size.height
                         : needed.height;
    int64_t top = (layout->height - needed.height) / 2 + padding;
    move_all(layout, (layout->width - table->width) / 2, top + title.height);
    if (!legend_place(layout, room, (layout->width - max64(table->width, legend.width)) / 2,
                      top + title.height + table->height))
        return false;
    int64_t left = (layout->width - width) / 2;
    int64_t caption_top = top + height - caption.height + 2 * narrow_space(layout->types.body.size);
    layout->caption_box = (struct rect){left, caption_top, left + width, top + height};
    struct panel whole = {.label = arrangement->setup->caption, .types = layout->types};
    captions_warn_of_missing(arrangement->task, &whole, &layout->panels[0].facts);
    if (!arrangement->setup->job->title)
        return true;
    return add_sign(arrangement, (struct sign){.box = {left, top, left + width, top + title.height},
                                               .text = arrangement->setup->job->title,
                                               .type = type});
}

bool arrangement_place(struct arrangement *arrangement) {
    struct layout *layout = arrangement->layout;
    for (size_t i = 0; i < arrangement->setup->count; i++)
        if (!surround_panel(arrangement, &arrangement->setup->panels[i], &layout->panels[i]) ||
            !insets_place(arrangement, i))
            return false;

    int64_t cell_size = viewport_cell_size(&layout->panels[0].sequence.viewport);
    layout->gap = spacing_gap(arrangement, cell_size);
    layout->padding = spacing_padding(arrangement, cell_size);
    struct table table = {.gap = layout->gap};
    find_columns(arrangement, &table);
    size_t columns = (size_t)arrangement->columns;
    for (size_t first = 0; first < layout->slots.count; first += columns)
        if (!place_row(arrangement, first,
                       (size_t)min64((int64_t)(first + columns), (int64_t)layout->slots.count), &table))
            return false;
    return fit_page(arrangement, &table, layout->padding);
}
