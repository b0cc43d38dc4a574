#include "pipeline/lettering.h"

#include "base/font.h"
#include "render/type.h"

/* The smallest size at which each stem of the bold face is a whole cell wide, and accents stay apart. */
enum { CELLS_TO_THE_EM = 14 };
enum { HALF_COVERED = 128 };

static bool suits_pixel_font(const char *text) {
    while (*text)
        if (!font_has(text_next_character(&text)))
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

static bool add_line(struct task *task, struct type type, struct slice line, int64_t baseline,
                     struct cells *cells) {
    for (int64_t origin = 0; !slice_empty(line) && task_ok(task);) {
        const char *first = line.at;
        double advance;
        uint32_t character = type_next(type, &line, &advance);
        if (!typeface_has(type.face, character))
            return task_reject(task, "the font has no \"%.*s\" (U+%04X); draw the text as an \"image\"",
                               (int)(line.at - first), first, character);
        const struct glyph *glyph = typeface_glyph(type.face, character, type.size, 0);
        if (glyph)
            add_glyph(task, glyph, origin, baseline, cells);
        origin += (int64_t)(advance + 0.5);
    }
    return task_ok(task);
}

bool lettering_make_cells(struct task *task, const char *text, struct pattern *pattern) {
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
