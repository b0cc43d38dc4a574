/* A panel is a universe with its plan and its look. It draws its frames on a stage, anywhere on a surface. */
#ifndef LIFEGIF_FIGURE_PANEL_H
#define LIFEGIF_FIGURE_PANEL_H

#include "analysis/catalog.h"
#include "figure/coloring.h"
#include "figure/dress.h"
#include "figure/note.h"

/* An envelope, a trail under keyframes, roles and parts. */
enum { MOST_COLORINGS = 4 };

/* What a panel holds for one pass through its frames. */
struct pass {
    struct driver driver;
    struct inks inks;
    struct palette *palette;
    uint8_t text_ink, faint_ink, frame_ink; /* of a dressed panel */
    uint8_t reverse_ink;                    /* of a count on a live cell */
    bool ruled, framed, round, counted;
    bool has_warned_of_names;
    struct inked_note *notes;
    struct plot *plot;
    struct catalog *catalog;     /* NULL unless objects are named */
    ARRAY_OF(struct coat) coats; /* of the frame that is being drawn */
    /* What the observers have seen. */
    struct trail trail;
    struct shading earlier;
    bool shows_changes;                         /* that is of the frame before this one */
    struct coloring *colorings[MOST_COLORINGS]; /* from the back to the front */
    size_t coloring_count;
    struct label_facts facts;
    struct buffer label;
};

/* What the study found, for labels. */
struct fate_words {
    char period[DECIMAL_SIZE], speed[SPEED_TEXT_SIZE], nature[2 * DECIMAL_SIZE + SPEED_TEXT_SIZE];
};

struct panel {
    struct director director; /* with the universe, which the panel owns */
    struct direction direction;
    struct look look;
    const struct ancestry *ancestry; /* NULL only if cells are not coloured by part or role */
    struct notes notes;
    struct plot_request plot;
    bool rulers, names;
    const char *heading;         /* a text above it, or NULL */
    const char *arrow;           /* NULL for none from the panel before; "" for one without a text */
    bool own_scale;              /* it does not share the figure's cell size and board size */
    const struct page *own_type; /* whose font and size it has in place of the figure's; may be NULL */
    struct types own_types;
    struct fate_words fate_words;
    struct plan plan;
    struct dress dress;
    struct pass *pass; /* from panel_begin() to panel_end() */
};

/* Adds to the direction what the look needs of the director. */
void panel_ask_for_look(struct panel *panel);

/* Begins a pass, and adds the panel's colours to the palette. End it even after a failure. */
MUST_CHECK bool panel_begin(struct panel *panel, struct palette *palette);
/* Draws all of the stage, with its corner at (x, y). Going back to an earlier frame begins a new pass. */
MUST_CHECK bool panel_draw(struct panel *panel, int64_t frame, int64_t x, int64_t y, struct surface *surface);
void panel_end(struct panel *panel);

/* A line takes a pixel, and a cell that is left with less than two is more line than cell. */
enum { SMALLEST_RULED_CELL = 3 };
/* Smaller cells look better whole, so a style leaves its lines out. */
enum { SMALLEST_STYLED_RULED_CELL = 6 };

static inline int64_t panel_smallest_ruled_cell(const struct panel *panel) {
    return panel->look.styled || panel->plan.poses ? SMALLEST_STYLED_RULED_CELL : SMALLEST_RULED_CELL;
}

/* Whether a frame of the pass has grid lines. */
static inline bool panel_is_ruled(const struct panel *panel, const struct transform *transform) {
    return panel->pass->ruled && transform_cell_size(transform) >= (double)panel_smallest_ruled_cell(panel);
}

/* Frees the universe, the fate and the plan. */
void panel_free(struct panel *panel);

#endif
