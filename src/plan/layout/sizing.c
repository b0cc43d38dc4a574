/* Chooses how many panels go in a row, and how large their cells are.
 *
 * Each number of columns leaves each board some room on the page, and so a scale. The most columns win that
 * give cells of a comfortable size, and failing that the largest cells. What lies around the boards is
 * estimated on the safe side here, since it depends on the result. */
#include "plan/layout/arrangement.h"

#include "plan/layout/captions.h"
#include "plan/layout/insets.h"
#include "plan/layout/legend.h"
#include "plan/layout/plot.h"

#include <inttypes.h>
#include <math.h>

/* It fits the column of a web page at twice the density, and a laptop's screen. */
static const struct size USUAL_PAGE = {1280, 900};

/* Where that would leave no room for a line between cells, a still's page grows up to this size, which has
 * the shape of a sheet of paper. */
static const struct size LARGE_PAGE = {2400, 3400};

struct trial {
    int64_t columns;
    struct size room;
    int64_t text_width;
    double scale; /* pixels to a cell */
};

static struct size page_of(const struct arrangement *arrangement) {
    if (arrangement->size.width)
        return arrangement->size;
    if (arrangement->setup->within.width)
        return arrangement->setup->within;
    return arrangement->has_large_page ? LARGE_PAGE : USUAL_PAGE;
}

/* A view's longer side, or 0 for one that shares nothing. All views that are small beside a caption count as
 * one length. */
static int64_t shared_length(const struct arrangement *arrangement, size_t panel) {
    enum { SHORTEST_LENGTH = 8 };
    if (!panel_shares_scale(&arrangement->setup->panels[panel]))
        return 0;
    struct rect view = arrangement->layout->panels[panel].sequence.view;
    return max64(max64(rect_width(view), rect_height(view)), SHORTEST_LENGTH);
}

/* The longest view is of like size with all that are over half as long. So is the longest of the others, and
 * so on. */
struct size arrangement_board_of(const struct arrangement *arrangement, size_t panel) {
    int64_t own = shared_length(arrangement, panel);
    int64_t longest = INT64_MAX;
    do {
        int64_t below = longest / 2;
        longest = own;
        for (size_t i = 0; i < arrangement->setup->count; i++)
            if (shared_length(arrangement, i) <= below)
                longest = max64(longest, shared_length(arrangement, i));
    } while (own && own <= longest / 2);

    struct size board = {1, 1};
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        int64_t length = shared_length(arrangement, i);
        if (length > longest || length <= longest / 2)
            continue;
        board.width = max64(board.width, rect_width(arrangement->layout->panels[i].sequence.view));
        board.height = max64(board.height, rect_height(arrangement->layout->panels[i].sequence.view));
    }
    return board;
}

/* How many of the widest view the columns add up to. A page of a given size has columns of one width. */
static double count_full_columns(const struct arrangement *arrangement, int64_t columns) {
    const struct layout *layout = arrangement->layout;
    if (arrangement->size.width || arrangement->setup->within.width)
        return (double)columns;
    double total = 0;
    for (int64_t column = 0; column < columns; column++) {
        int64_t widest = 0;
        for (size_t i = (size_t)column; i < layout->slots.count; i += (size_t)columns) {
            bool shares = panel_shares_scale(layout_panel_setup(layout, i));
            widest =
                max64(widest, shares ? arrangement_board_of(arrangement, layout->slots.items[i].panel).width
                                     : arrangement->view.width);
        }
        /* A narrow board's caption needs room too. */
        total += fmax((double)widest / (double)arrangement->view.width, 0.5);
    }
    return total;
}

/* The most that any panel takes above and below its viewport. */
static int64_t estimate_text_height(const struct arrangement *arrangement, int64_t columns, int64_t width) {
    const struct layout *layout = arrangement->layout;
    int64_t heading = 0;
    int64_t below = 0;
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        const struct panel_setup *setup = &arrangement->setup->panels[i];
        const struct panel *panel = &layout->panels[i];
        int64_t spanned = panel->sequence.is_strip ? min64(panel->sequence.frames, columns) : 1;
        heading =
            max64(heading, spacing_headline(layout->types.heading, setup->heading, spanned * width).height);

        struct label_facts facts = captions_ample_facts(panel);
        int64_t own =
            spacing_rulers(panel).height + plot_measure(&setup->job->plot, panel->types.small).height;
        own += captions_measure(arrangement->task, panel, &facts, width).height;
        below = max64(below, own);
    }
    return heading + below;
}

static int64_t widest_ruler(const struct layout *layout) {
    int64_t widest = 0;
    for (size_t i = 0; i < layout->slots.count; i++)
        widest = max64(widest, spacing_rulers(layout_panel(layout, i)).width);
    return widest;
}

static int64_t estimate_gaps(const struct arrangement *arrangement, int64_t columns) {
    const struct layout *layout = arrangement->layout;
    int64_t total = 0;
    for (int64_t column = 0; column < columns; column++) {
        int64_t widest = column ? spacing_gap(arrangement, CANVAS_LIMIT) : 0;
        for (size_t i = (size_t)column; i < layout->slots.count; i += (size_t)columns)
            if (layout_has_arrow(layout, i))
                widest = max64(widest, spacing_arrow(arrangement, i));
        total += widest;
    }
    return total;
}

static struct trial try_columns(const struct arrangement *arrangement, int64_t columns) {
    const struct layout *layout = arrangement->layout;
    int64_t rows = ceil_div((int64_t)layout->slots.count, columns);
    struct size free = page_of(arrangement);
    free.width -= arrangement->reserve.width;
    free.height -= arrangement->reserve.height;
    free.width -= 2 * spacing_padding(arrangement, CANVAS_LIMIT);
    free.height -= 2 * spacing_padding(arrangement, CANVAS_LIMIT);
    free.height -=
        spacing_headline(layout->types.title, arrangement->setup->job->title, max64(free.width, 1)).height;
    free.height -= legend_measure(layout, (struct legend_room){.widest = max64(free.width, 1)}).height;
    free.height -= captions_measure_figure(layout, max64(free.width, 1)).height;
    free.height -= (rows - 1) * spacing_gap(arrangement, CANVAS_LIMIT);
    struct trial trial = {.columns = columns};
    free.width -= estimate_gaps(arrangement, columns);
    trial.room.width = (int64_t)((double)free.width / count_full_columns(arrangement, columns));
    trial.text_width = max64(trial.room.width, 1);
    trial.room.width = insets_leave_room(arrangement->setup, trial.room.width - widest_ruler(layout));
    trial.room.height = free.height / rows - estimate_text_height(arrangement, columns, trial.text_width);
    /* No panel is larger than a picture of its own would be. */
    if (!arrangement->size.width && !arrangement->has_large_page) {
        trial.room.width = min64(trial.room.width, USUAL_CANVAS.width);
        trial.room.height = min64(trial.room.height, USUAL_CANVAS.height);
    }
    trial.scale = arrangement_scale(arrangement, trial.room);
    if (trial.scale > 1)
        trial.scale = floor(trial.scale);
    if (arrangement->has_large_page)
        trial.scale = fmin(trial.scale, LEGIBLE_CELL);
    return trial;
}

/* Rows are as even as they can be, and several strips of one length are not broken. */
static bool is_tidy(const struct layout *layout, int64_t columns) {
    int64_t count = (int64_t)layout->slots.count;
    const struct sequence *first = &layout->panels[0].sequence;
    int64_t group =
        first->is_strip && count > first->frames && count % first->frames == 0 ? first->frames : 1;
    int64_t rows = ceil_div(count, columns);
    return columns % group == 0 && ceil_div(count / group, rows) * group == columns;
}

static struct trial choose_columns(const struct arrangement *arrangement) {
    int64_t count = (int64_t)arrangement->layout->slots.count;
    if (arrangement->setup->job->columns)
        return try_columns(arrangement, min64(arrangement->setup->job->columns, count));
    struct trial best = try_columns(arrangement, count);
    int64_t given = arrangement->cell_size;
    for (int64_t columns = count - 1; columns >= 1; columns--) {
        bool good =
            given ? best.text_width >= given * arrangement->view.width : best.scale >= COMFORTABLE_CELL;
        if (good)
            break;
        if (!is_tidy(arrangement->layout, columns))
            continue;
        struct trial trial = try_columns(arrangement, columns);
        if (given || trial.scale > best.scale)
            best = trial;
    }
    return best;
}

static int64_t shared_cell_size(const struct arrangement *arrangement, double scale) {
    int64_t size = (int64_t)scale;
    if (!arrangement->size.width)
        size = min64(size, arrangement->has_large_page ? LEGIBLE_CELL : LARGEST_AUTOMATIC_CELL);
    /* At a multiple of 4 pixels, the common ships glide evenly. */
    return size >= COMFORTABLE_CELL ? size / 4 * 4 : size;
}

static bool is_still(const struct arrangement *arrangement) {
    for (size_t i = 0; i < arrangement->setup->count; i++) {
        const struct sequence *sequence = &arrangement->layout->panels[i].sequence;
        if (!sequence->is_strip && sequence->frames > 1)
            return false;
    }
    return true;
}

bool arrangement_size(struct arrangement *arrangement) {
    bool lone = arrangement->layout->slots.count == 1;
    arrangement->has_large_page = false;
    struct trial trial = choose_columns(arrangement);
    bool page_may_grow = !lone && !arrangement->size.width && !arrangement->setup->within.width &&
                         !arrangement->cell_size && is_still(arrangement);
    if (page_may_grow && trial.scale < LEGIBLE_CELL) {
        arrangement->has_large_page = true;
        trial = choose_columns(arrangement);
    }
    if (!task_ok(arrangement->task))
        return false;
    arrangement->room = trial.room;
    if (arrangement->size.width && (trial.room.width < 1 || trial.room.height < 1))
        return task_reject(arrangement->task,
                           "a canvas of %" PRId64 "x%" PRId64
                           " leaves the cells no room; raise size, or lower "
                           "font_size, padding or gap",
                           arrangement->size.width, arrangement->size.height);
    arrangement->columns = trial.columns;
    arrangement->text_width =
        arrangement->size.width ? trial.text_width : min64(trial.text_width, USUAL_CANVAS.width);
    /* A page that lifegif chose is only a wish. However many the panels, each stays large enough to see. */
    if (!arrangement->size.width) {
        int64_t least = 4 * (int64_t)arrangement->layout->types.body.size;
        arrangement->room = (struct size){max64(trial.room.width, least), max64(trial.room.height, least)};
        arrangement->text_width = max64(arrangement->text_width, least);
    }
    if (!lone && !arrangement->cell_size)
        arrangement->cell_size =
            shared_cell_size(arrangement, arrangement_scale(arrangement, arrangement->room));
    return true;
}
