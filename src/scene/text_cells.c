#include "scene/text_cells.h"

#include "base/pixel_font.h"
#include "scene/font_file.h"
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
                        "the font has no \"%.*s\" (U+%04X); give the part a \"font\" that has it",
                        SLICE_SHOWN(placed->text), text_next_character(&at));
            return;
        }
        const struct glyph *glyph = typeface_glyph(type.face, placed->index, type.size, 0);
        if (glyph)
            add_glyph(task, glyph, (int64_t)(placed->x * type.size + 0.5),
                      baseline - (int64_t)(placed->y * type.size), cells);
    }
}

/* Replaces the cells, and returns their height. */
static int64_t draw_lines(struct task *task, struct type type, const char *text, struct cells *cells) {
    int64_t baseline = 0;
    cells->count = 0;
    for (struct slice rest = slice_of(text); !slice_empty(rest) && task_continue(task);
         baseline += type_line_height(type))
        add_line(task, type, slice_split(&rest, '\n'), baseline, cells);
    struct rect bounds = cells_bounds(cells);
    cells_move(cells, -bounds.left, -bounds.top);
    return rect_height(bounds);
}

/* At the largest size that keeps within the height. A trial at a large size tells where to begin. */
static void draw_to_height(struct task *task, struct type type, const struct part *part,
                           struct cells *cells) {
    enum { TRIAL_SIZE = 100, LARGEST_SIZE = 2000 };
    type.size = TRIAL_SIZE;
    int64_t tried = max64(draw_lines(task, type, part->text, cells) - 1, 1);
    type.size = (int)min64(ceil_div((part->height + 1) * TRIAL_SIZE, tried), LARGEST_SIZE);
    while (draw_lines(task, type, part->text, cells) > part->height && type.size > 1 && task_ok(task))
        type.size--;
}

static bool draw_in_pixel_font(struct task *task, const struct part *part, struct pattern *pattern) {
    if (!suits_pixel_font(part->text))
        return task_reject(task, "the pixel font lacks some of these characters; choose another \"font\"");
    if (!pattern_from_text(task, part->text, pattern))
        return false;
    int64_t scale = part->height / max64(rect_height(cells_bounds(&pattern->cells)), 1);
    return scale <= 1 || cells_enlarge(task, &pattern->cells, scale);
}

bool text_cells_make(struct task *task, const struct part *part, struct inputs *inputs,
                     struct pattern *pattern) {
    struct setting font = part->font;
    font.task = task;
    bool is_plain = !font.value && !part->height && suits_pixel_font(part->text);
    if (is_plain || font_is_named(font, "pixel"))
        return draw_in_pixel_font(task, part, pattern);
    struct buffer file = {0};
    struct type type = {.size = CELLS_TO_THE_EM};
    if (font_file_read(font, inputs, &file)) {
        struct slice builtin = typeface_builtin(font_is_named(font, "mono") ? FONT_MONO : FONT_SANS_BOLD);
        type.face =
            typeface_open(task, file.size ? (struct slice){file.data, file.data + file.size} : builtin);
    }
    if (type.face && part->height)
        draw_to_height(task, type, part, &pattern->cells);
    else if (type.face)
        draw_lines(task, type, part->text, &pattern->cells);
    if (type.face)
        typeface_close(type.face);
    buffer_free(&file);
    return task_ok(task);
}
