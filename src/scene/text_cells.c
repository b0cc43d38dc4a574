#include "scene/text_cells.h"

#include "base/pixel_font.h"
#include "text/type.h"

/* The smallest size at which each stem of the bold face is a whole cell wide, and accents stay apart. */
enum { CELLS_TO_THE_EM = 14 };
enum { HALF_COVERED = 128 };

static bool suits_pixel_font(const char *text) {
    while (*text)
        if (!pixel_font_has(text_next_character(&text)))
            return false;
    return true;
}

static void add_glyph(struct task *task, const struct glyph *glyph, int64_t origin, int64_t baseline,
                      struct cells *cells) {
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++)
            if (glyph->coverage[y * glyph->width + x] >= HALF_COVERED)
                cells_add_run(task, cells, origin + glyph->left + x, baseline + glyph->top + y, 1, 1);
}

static void add_line(struct task *task, struct type type, struct slice line, int64_t baseline,
                     struct cells *cells) {
    struct shaped_line shaped = typeface_shape(type.face, line);
    for (size_t i = 0; i < shaped.count && task_ok(task); i++) {
        const struct placed_glyph *placed = &shaped.glyphs[i];
        if (placed->index == 0 && !slice_empty(placed->text)) {
            const char *at = placed->text.at;
            task_record(task, FAILURE_INPUT,
                        "the font has no \"%.*s\" (U+%04X); draw the text as an \"image\"",
                        SLICE_SHOWN(placed->text), text_next_character(&at));
            return;
        }
        const struct glyph *glyph = typeface_glyph(type.face, placed->index, type.size, 0);
        if (glyph)
            add_glyph(task, glyph, (int64_t)(placed->x * type.size + 0.5),
                      baseline - (int64_t)(placed->y * type.size), cells);
    }
}

bool text_cells_make(struct task *task, const char *text, struct pattern *pattern) {
    if (suits_pixel_font(text))
        return pattern_from_text(task, text, pattern);
    struct type type = {.face = typeface_open(task, typeface_builtin(FONT_SANS_BOLD)),
                        .size = CELLS_TO_THE_EM};
    if (!type.face)
        return false;
    int64_t baseline = 0;
    for (struct slice rest = slice_of(text); !slice_empty(rest) && task_continue(task);
         baseline += type_line_height(type))
        add_line(task, type, slice_split(&rest, '\n'), baseline, &pattern->cells);
    typeface_close(type.face);
    struct rect bounds = cells_bounds(&pattern->cells);
    cells_move(&pattern->cells, -bounds.left, -bounds.top);
    return task_ok(task);
}
