/* The director first frames each panel by itself. The views are then widened to one size, the page is shared
 * out (sizing.c), and each panel is staged in its share. Their lengths are made one, and last they are put in
 * their places (placing.c). A plain picture takes the same way, with nothing to share and nothing around it.
 * If the director then finds a panel's picture wrong, all is done once more.
 */
#include "figure/arrangement.h"

#include "figure/annotation.h"
#include "figure/caption.h"
#include <inttypes.h>
#include <math.h>

/* The body's size in pixels, which matches the text of a web page. On a given canvas it is at least so many
 * to the height, so that it can be read from afar. */
enum { USUAL_FONT_SIZE = 15, LINES_TO_A_CANVAS = 36, CARD_FONT_SIZE = 12 };
/* In hundredths of the body's size. */
enum { SMALL_TYPE = 82, TITLE_TYPE = 130 };

static struct types choose_types(const struct page *page) {
    int64_t usual = page->within.width ? CARD_FONT_SIZE : USUAL_FONT_SIZE;
    int64_t size = page->font_size ? page->font_size : max64(usual, page->size.height / LINES_TO_A_CANVAS);
    struct type body = {.face = page->regular, .size = (int)size};
    struct type heading = {.face = page->bold, .size = (int)size};
    return (struct types){.body = body,
                          .small = type_scaled(body, SMALL_TYPE),
                          .heading = heading,
                          .title = type_scaled(heading, TITLE_TYPE)};
}

static void dress_panel(const struct page *page, const struct layout *layout, struct panel *panel) {
    panel->dress = (struct dress){.types = page->dressed ? &layout->types : NULL};
    if (!panel->own_type)
        return;
    panel->own_types = choose_types(panel->own_type);
    panel->dress.types = &panel->own_types;
}

static bool add_slots(struct task *task, struct panel *panel, struct layout *layout) {
    bool is_strip = panel->plan.moments != NULL;
    for (int64_t frame = 0; frame < (is_strip ? panel->plan.frames : 1); frame++) {
        if (layout->slots.count == PANEL_LIMIT)
            return task_reject(task, "the figure is past the limit of %d panels; split it into several",
                               PANEL_LIMIT);
        if (!ARRAY_PUSH(task, &layout->slots,
                        (struct slot){.panel = panel, .still = is_strip, .frame = frame}))
            return false;
    }
    return true;
}

static bool shares_view(const struct panel *panel) {
    return !panel->own_scale && !panel->plan.poses;
}

static void find_shared_view(struct arrangement *arrangement, const struct panel *panels, size_t count) {
    arrangement->view = (struct size){1, 1};
    arrangement->cell_size = 0;
    arrangement->row_height = 1;
    for (size_t i = 0; i < count; i++) {
        if (!shares_view(&panels[i]))
            continue;
        arrangement->view.width = max64(arrangement->view.width, rect_width(panels[i].plan.view));
        arrangement->view.height = max64(arrangement->view.height, rect_height(panels[i].plan.view));
        arrangement->cell_size = panels[i].direction.stage.cell_size;
        if (panels[i].direction.polygons)
            arrangement->row_height =
                fmax(arrangement->row_height, lattice_row_height(panels[i].plan.lattice));
    }
}

/* About its middle, along the sides where there is more to see. */
static void widen_view(struct panel *panel, struct size size) {
    const struct grid *grid = &universe_world(panel->director.universe)->grid;
    struct rect *view = &panel->plan.view;
    if (!panel->plan.fitted || max64(size.width, size.height) > NUMBER_LIMIT / 4)
        return;
    if (!grid->width) {
        view->left -= (size.width - rect_width(*view)) / 2;
        view->right = view->left + size.width;
    }
    if (!grid->height) {
        view->top -= (size.height - rect_height(*view)) / 2;
        view->bottom = view->top + size.height;
    }
}

static bool stage_panel(const struct arrangement *arrangement, struct panel *panel) {
    const struct page *page = arrangement->page;
    struct direction direction = panel->direction;
    struct stage_request *request = &direction.stage;
    if (panel->dress.types)
        direction.label = NULL;
    if (arrangement->layout->slots.count == 1) {
        request->within = page->within;
        if (page->size.width && !request->size.width)
            request->size = arrangement->room;
    } else if (!request->size.width) {
        request->within = arrangement->room;
    }
    if (arrangement->layout->slots.count > 1 && shares_view(panel)) {
        request->cell_size = arrangement->cell_size;
        widen_view(panel, arrangement->view);
    }
    return director_stage(&panel->director, &direction, &panel->plan);
}

/* The least common multiple if all panels loop and that is not too long; else the longest. */
static void unite_lengths(const struct task *task, const struct page *page, struct panel *panels,
                          size_t count, struct layout *layout) {
    int64_t common = 1;
    layout->frames = 1;
    layout->loops = true;
    for (size_t i = 0; i < count; i++) {
        int64_t frames = panels[i].plan.moments ? 1 : panels[i].plan.frames;
        layout->frames = max64(layout->frames, frames);
        layout->loops = layout->loops && (panels[i].plan.loops || frames == 1);
        common = min64(common / greatest_common_divisor(common, frames) * frames, FRAME_LIMIT + 1);
    }
    if (layout->loops && common <= page->max_frames)
        layout->frames = common;
    if (layout->loops && common > layout->frames && common <= FRAME_LIMIT)
        task_warn(
            task,
            "some panels jump where the loop starts again; to close them all, raise max_frames to %" PRId64,
            common);
    else if (layout->loops && common > layout->frames)
        task_warn(task, "some panels jump where the loop starts again; to close them all, put fewer periods "
                        "in one figure");
    for (size_t i = 0; i < count; i++)
        if (panels[i].plan.loops && panels[i].plan.frames < layout->frames)
            plan_prolong(&panels[i].plan, layout->frames);
}

/* A note's text takes more cells the smaller they are, and they get smaller as the view grows. So it is given
 * room twice, the second time at the size that the first left. */
static bool size_with_notes(struct arrangement *arrangement, struct panel *panels, size_t count) {
    enum { ROUNDS = 2, LARGEST_CELL = 24 };
    for (int round = 0;; round++) {
        find_shared_view(arrangement, panels, count);
        if (!arrangement_size(arrangement))
            return false;
        if (round == ROUNDS)
            return true;
        double fitting = arrangement_scale(arrangement, arrangement->room);
        bool any = false;
        for (size_t i = 0; i < count; i++) {
            int64_t given = panels[i].direction.stage.cell_size;
            double scale = fitting >= 1 ? fmin(floor(fitting), LARGEST_CELL) : fitting;
            annotation_widen_view(&panels[i], given ? (double)given : scale);
            any = any || panels[i].notes.count;
        }
        if (!any)
            return true;
    }
}

static bool frame_panels(struct task *task, struct panel *panels, size_t count, struct layout *layout) {
    for (size_t i = 0; i < count; i++) {
        struct panel *panel = &panels[i];
        plan_free(&panel->plan);
        caption_learn_fate(panel);
        if (!director_frame(&panel->director, &panel->direction, &panel->plan) ||
            !add_slots(task, panel, layout))
            return false;
    }
    return true;
}

static bool arrange(struct arrangement *arrangement, struct panel *panels, size_t count) {
    struct layout *layout = arrangement->layout;
    layout->types = choose_types(arrangement->page);
    layout->signs.count = 0;
    for (size_t i = 0; i < count; i++) {
        dress_panel(arrangement->page, layout, &panels[i]);
        panels[i].dress.among_others = layout->slots.count > 1;
    }
    if (!size_with_notes(arrangement, panels, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!stage_panel(arrangement, &panels[i]))
            return false;
    unite_lengths(arrangement->task, arrangement->page, panels, count, layout);
    return arrangement_place(arrangement);
}

/* Makes the type and the padding smaller, where they are lifegif's or a style's choice. False if neither can
 * be. */
static bool shrink_trimmings(struct page *page) {
    enum { KEPT_PERCENT = 85, SMALLEST_FONT_SIZE = 6 };
    int64_t font_size = choose_types(page).body.size;
    bool shrinks_font = !page->keeps_font_size && font_size > SMALLEST_FONT_SIZE;
    bool shrinks_padding = !page->keeps_padding && page->padding > 0;
    if (shrinks_font)
        page->font_size = max64(font_size * KEPT_PERCENT / 100, SMALLEST_FONT_SIZE);
    if (shrinks_padding)
        page->padding = page->padding * KEPT_PERCENT / 100;
    return shrinks_font || shrinks_padding;
}

/* A board that is smaller than a few letters is lost among its text. */
static bool is_cramped(const struct arrangement *arrangement) {
    enum { LEAST_ROOM_IN_EMS = 3 };
    int64_t least = LEAST_ROOM_IN_EMS * (int64_t)arrangement->layout->types.body.size;
    bool has_text =
        arrangement->layout->signs.count || arrangement->layout->slots.items[0].panel->dress.types;
    return has_text && min64(arrangement->room.width, arrangement->room.height) < least;
}

static bool has_given_cell_sizes(const struct panel *panels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!panels[i].direction.stage.cell_size)
            return false;
    return true;
}

static void restore_plans(struct panel *panels, const struct plan *framed, size_t count) {
    for (size_t i = 0; i < count; i++)
        panels[i].plan = framed[i];
}

/* What lies around the boards is known exactly only once they are placed. So a figure of a given size is
 * tried in silence until it fits: the boards give up what overflowed, and where that leaves them too little,
 * the type shrinks. Leaves the page and the reserve of the last try. */
static void find_fit(struct task *task, struct page *page, struct panel *panels, const struct plan *framed,
                     size_t count, struct layout *layout, struct size *reserve) {
    enum { TRIES_AT_ONE_TYPE = 4 };
    struct listener listener = task->listener;
    task->listener.warn = NULL;
    for (int tries = 1; task_ok(task); tries++) {
        struct arrangement arrangement = {.task = task, .page = page, .layout = layout, .reserve = *reserve};
        bool fits = arrange(&arrangement, panels, count);
        restore_plans(panels, framed, count);
        if (task->failure == FAILURE_INPUT)
            task_recover(task);
        bool cramped = is_cramped(&arrangement);
        bool overflows = arrangement.overflow.width || arrangement.overflow.height;
        if (!cramped && (fits || !overflows))
            break;
        bool boards_can_give = overflows && tries < TRIES_AT_ONE_TYPE && !has_given_cell_sizes(panels, count);
        if ((cramped || !boards_can_give) && shrink_trimmings(page)) {
            *reserve = (struct size){0};
            tries = 0;
        } else if (boards_can_give) {
            reserve->width += tries * arrangement.overflow.width;
            reserve->height += tries * arrangement.overflow.height;
        } else {
            break;
        }
    }
    task->listener = listener;
}

static bool has_trimmings(const struct page *page, const struct layout *layout) {
    return page->dressed || layout->slots.count > 1;
}

static bool compose(struct task *task, const struct page *page, struct panel *panels, size_t count,
                    struct layout *layout) {
    assert(count >= 1);
    *layout = (struct layout){.types = choose_types(page), .sheet_gap = max64(page->gap, 0)};
    if (!frame_panels(task, panels, count, layout))
        return false;
    task_use(task, KEY_TITLE);
    task_use(task, KEY_PADDING);
    if (layout->slots.count > 1) {
        task_use(task, KEY_COLUMNS);
        task_use(task, KEY_GAP);
    }
    struct page fitted = *page;
    struct arrangement arrangement = {.task = task, .page = &fitted, .layout = layout};
    if (page->size.width && has_trimmings(page, layout)) {
        struct plan *framed = memory_alloc(task, count, sizeof *framed);
        for (size_t i = 0; framed && i < count; i++)
            framed[i] = panels[i].plan;
        find_fit(task, &fitted, panels, framed, count, layout, &arrangement.reserve);
        memory_free(framed);
    }
    return task_ok(task) && arrange(&arrangement, panels, count);
}

bool layout_compose(struct task *task, const struct page *page, struct panel *panels, size_t count,
                    struct layout *layout) {
    if (!compose(task, page, panels, count, layout))
        return false;
    bool any_changed = false;
    for (size_t i = 0; i < count; i++) {
        bool changed;
        if (!director_review(&panels[i].director, &panels[i].direction, &panels[i].plan, &changed))
            return false;
        any_changed |= changed;
    }
    if (!any_changed)
        return true;
    layout_free(layout);
    return compose(task, page, panels, count, layout);
}

void layout_free(struct layout *layout) {
    memory_free(layout->slots.items);
    memory_free(layout->signs.items);
    *layout = (struct layout){0};
}
