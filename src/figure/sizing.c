/* Chooses how many panels go in a row, and how large their cells are.
 *
 * Each number of columns leaves each board some room on the page, and so a scale. The most columns win that
 * give cells of a comfortable size, and failing that the largest cells. What lies around the boards is
 * estimated on the safe side here, since it depends on the result. */
#include "figure/arrangement.h"

#include "figure/caption.h"
#include "figure/plot.h"
#include "figure/rulers.h"

#include <inttypes.h>
#include <math.h>

/* It fits the column of a web page at twice the density, and a laptop's screen. */
static const struct size USUAL_PAGE = {1280, 900};
/* No panel is larger than a picture of its own would be. */
static const struct size LARGEST_BOARD = {640, 480};

enum { COMFORTABLE_CELL = 12, LARGEST_SHARED_CELL = 24 };
/* From this size on, cells are a multiple of 4 pixels, at which the common ships glide evenly. */
enum { SMALLEST_ROUNDED_CELL = 12 };
/* Stands for a population that has not been counted. */
enum { AMPLE_POPULATION = 9999999 };

struct trial {
    int64_t columns;
    struct size room;
    int64_t text_width;
    double scale; /* pixels to a cell */
};

static struct size page_of(const struct page *page) {
    if (page->size.width)
        return page->size;
    return page->within.width ? page->within : USUAL_PAGE;
}

/* The most that any panel takes above and below its stage. */
static int64_t estimate_trimmings(const struct arrangement *arrangement, int64_t columns, int64_t width) {
    const struct layout *layout = arrangement->layout;
    struct buffer text = {0};
    int64_t heading = 0;
    int64_t below = 0;
    for (size_t i = 0; i < layout->slots.count; i++) {
        const struct panel *panel = layout->slots.items[i].panel;
        int64_t spanned = panel->plan.moments ? min64(panel->plan.frames, columns) : 1;
        heading =
            max64(heading, spacing_headline(layout->types.heading, panel->heading, spanned * width).height);
        struct label_facts facts = panel->direction.facts;
        facts.generation = plan_last_generation(&panel->plan);
        facts.population = AMPLE_POPULATION;
        int64_t own = rulers_measure(panel).height + plot_measure(panel).height;
        if (panel->dress.types && panel->look.label &&
            label_fill_in(arrangement->task, panel->look.label, &facts, &text))
            own += caption_measure(panel, text.data, width).height;
        below = max64(below, own);
    }
    buffer_free(&text);
    return heading + below;
}

static int64_t widest_ruler(const struct layout *layout) {
    int64_t widest = 0;
    for (size_t i = 0; i < layout->slots.count; i++)
        widest = max64(widest, rulers_measure(layout->slots.items[i].panel).width);
    return widest;
}

static int64_t estimate_gaps(const struct arrangement *arrangement, int64_t columns) {
    const struct layout *layout = arrangement->layout;
    int64_t total = 0;
    for (int64_t column = 0; column < columns; column++) {
        int64_t widest = column ? spacing_gap(arrangement, CANVAS_LIMIT) : 0;
        for (size_t i = (size_t)column; i < layout->slots.count; i += (size_t)columns)
            if (arrangement_has_arrow(layout, i))
                widest = max64(widest, spacing_arrow(arrangement, i));
        total += widest;
    }
    return total;
}

static struct trial try_columns(const struct arrangement *arrangement, int64_t columns) {
    const struct page *page = arrangement->page;
    const struct layout *layout = arrangement->layout;
    int64_t rows = ceil_div((int64_t)layout->slots.count, columns);
    struct size free = page_of(page);
    free.width -= arrangement->reserve.width;
    free.height -= arrangement->reserve.height;
    free.width -= 2 * spacing_padding(arrangement, CANVAS_LIMIT);
    free.height -= 2 * spacing_padding(arrangement, CANVAS_LIMIT);
    free.height -= spacing_headline(layout->types.title, page->title, max64(free.width, 1)).height;
    free.height -= (rows - 1) * spacing_gap(arrangement, CANVAS_LIMIT);
    struct trial trial = {.columns = columns};
    trial.room.width = (free.width - estimate_gaps(arrangement, columns)) / columns;
    trial.text_width = max64(trial.room.width, 1);
    trial.room.width -= widest_ruler(layout);
    trial.room.height = free.height / rows - estimate_trimmings(arrangement, columns, trial.text_width);
    if (!page->size.width) {
        trial.room.width = min64(trial.room.width, LARGEST_BOARD.width);
        trial.room.height = min64(trial.room.height, LARGEST_BOARD.height);
    }
    trial.scale = arrangement_scale(arrangement, trial.room);
    if (trial.scale > 1)
        trial.scale = floor(trial.scale);
    return trial;
}

/* Rows are as even as they can be, and several strips of one length are not broken. */
static bool is_tidy(const struct layout *layout, int64_t columns) {
    int64_t count = (int64_t)layout->slots.count;
    const struct plan *first = &layout->slots.items[0].panel->plan;
    int64_t group = first->moments && count > first->frames && count % first->frames == 0 ? first->frames : 1;
    int64_t rows = ceil_div(count, columns);
    return columns % group == 0 && ceil_div(count / group, rows) * group == columns;
}

static struct trial choose_columns(const struct arrangement *arrangement) {
    int64_t count = (int64_t)arrangement->layout->slots.count;
    if (arrangement->page->columns)
        return try_columns(arrangement, min64(arrangement->page->columns, count));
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
    if (!arrangement->page->size.width)
        size = min64(size, LARGEST_SHARED_CELL);
    return size >= SMALLEST_ROUNDED_CELL ? size / 4 * 4 : size;
}

bool arrangement_size(struct arrangement *arrangement) {
    const struct page *page = arrangement->page;
    bool lone = arrangement->layout->slots.count == 1;
    struct trial trial = choose_columns(arrangement);
    if (!task_ok(arrangement->task))
        return false;
    arrangement->room = trial.room;
    if (page->size.width && (trial.room.width < 1 || trial.room.height < 1))
        return task_reject(arrangement->task,
                           "a canvas of %" PRId64 "x%" PRId64
                           " leaves the cells no room; raise size, or lower "
                           "font_size, padding or gap",
                           page->size.width, page->size.height);
    arrangement->columns = trial.columns;
    arrangement->text_width =
        page->size.width ? trial.text_width : min64(trial.text_width, LARGEST_BOARD.width);
    /* A page that lifegif chose is only a wish. However many the panels, each stays large enough to see. */
    if (!page->size.width) {
        int64_t least = 4 * (int64_t)arrangement->layout->types.body.size;
        arrangement->room = (struct size){max64(trial.room.width, least), max64(trial.room.height, least)};
        arrangement->text_width = max64(arrangement->text_width, least);
    }
    if (!lone && !arrangement->cell_size)
        arrangement->cell_size =
            shared_cell_size(arrangement, arrangement_scale(arrangement, arrangement->room));
    return true;
}
