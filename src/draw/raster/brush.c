/* Text and shapes with soft edges. A stroke first gathers how much it covers of each pixel, and is then laid
 * on in one go, so that its parts do not darken where they overlap. A pixel that is partly covered takes the
 * palette's colour nearest to the mix; nothing is dithered. Only + - * / and square roots are used, which
 * give the same bits on every machine. */
#include "draw/raster/painters.h"

#include "model/palette.h"

#include <math.h>
#include <string.h>

struct stroke {
    struct canvas *canvas;
    struct rect clip;
    struct rect touched;
    uint8_t faded;
};

bool canvas_prepare_tables(struct canvas *canvas) {
    if (canvas->blends)
        return true;
    /* Only the pages that are used take up memory. */
    size_t pairs = (size_t)canvas->palette->count * PALETTE_SIZE;
    canvas->blends = memory_alloc(canvas->task, pairs, BLEND_STEPS + MIX_STEPS);
    if (canvas->blends)
        canvas->mixes = canvas->blends + pairs * BLEND_STEPS;
    return canvas->blends != NULL;
}

uint8_t canvas_find_nearest(const struct canvas *canvas, uint8_t ink, uint8_t ground, int step, int steps) {
    const struct palette *palette = canvas->palette;
    int count = palette->count;
    bool is_mixed_already = max64(ink, ground) >= count - palette->for_mixing;
    if (steps == BLEND_STEPS && !is_mixed_already)
        count -= palette->for_mixing;
    return palette_nearest_of(palette, count,
                              color_mix(palette->colors[ground], palette->colors[ink], step, steps));
}

static bool open_stroke(struct canvas *canvas, struct rect clip, struct stroke *stroke) {
    const struct picture *picture = canvas->picture;
    *stroke = (struct stroke){.canvas = canvas, .clip = rect_clip(clip, picture_rect(picture))};
    if (!canvas->cover)
        canvas->cover = memory_alloc(canvas->task, (size_t)(picture->width * picture->height) + 8, 1);
    return canvas->cover && canvas_prepare_tables(canvas);
}

/* Returns the part of the rect that may be covered. */
static struct rect touch(struct stroke *stroke, struct rect rect) {
    rect = rect_clip(rect, stroke->clip);
    if (rect_empty(rect))
        return (struct rect){0};
    stroke->touched = rect_union(stroke->touched, rect);
    return rect;
}

static inline void cover(const struct stroke *stroke, int64_t x, int64_t y, uint8_t amount) {
    uint8_t *pixel = &stroke->canvas->cover[y * stroke->canvas->picture->width + x];
    if (amount > *pixel)
        *pixel = amount;
}

static void lay_on(struct stroke *stroke, uint8_t ink) {
    /* Copies, which the compiler need not read again after each pixel that is stored. */
    struct picture picture = *stroke->canvas->picture;
    const struct rect touched = stroke->touched;
    const int strength = FULL_FADE - stroke->faded;
    for (int64_t y = touched.top; y < touched.bottom; y++) {
        uint8_t *row = stroke->canvas->cover + y * picture.width;
        /* Most of the box around a line is not covered, and is passed eight pixels at a time. */
        for (int64_t first = touched.left; first < touched.right; first += 8) {
            if (!load_little(row + first))
                continue;
            for (int64_t x = first; x < min64(first + 8, touched.right); x++) {
                if (row[x])
                    picture_set(&picture, x, y,
                                canvas_blend(stroke->canvas, ink, picture_get(&picture, x, y),
                                             row[x] * strength / FULL_FADE));
                row[x] = 0;
            }
        }
    }
    stroke->touched = (struct rect){0};
}

static int64_t pixel_at(double place) {
    return (int64_t)floor(clamp_real(place, -1, CANVAS_LIMIT));
}

static struct rect box_around(struct point a, struct point b, double reach) {
    return (struct rect){pixel_at(fmin(a.x, b.x) - reach), pixel_at(fmin(a.y, b.y) - reach),
                         pixel_at(fmax(a.x, b.x) + reach) + 1, pixel_at(fmax(a.y, b.y) + reach) + 1};
}

static void cover_segment(struct stroke *stroke, struct point from, struct point to, double radius) {
    double reach = radius + 1;
    struct rect box = touch(stroke, box_around(from, to, reach));
    struct point way = {to.x - from.x, to.y - from.y};
    double squared = way.x * way.x + way.y * way.y;
    for (int64_t y = box.top; y < box.bottom; y++) {
        double down = (double)y + 0.5 - from.y;
        struct rect row = box;
        /* A long slanting line touches only a little of each row. */
        if (fabs(way.y) > 1) {
            struct point upper = {from.x + way.x * (down - reach) / way.y, 0};
            struct point lower = {from.x + way.x * (down + reach) / way.y, 0};
            row = rect_clip(box, box_around(upper, lower, reach));
        }
        for (int64_t x = row.left; x < row.right; x++) {
            double across = (double)x + 0.5 - from.x;
            double along = squared > 0 ? clamp_real((across * way.x + down * way.y) / squared, 0, 1) : 0;
            struct point off = {across - along * way.x, down - along * way.y};
            cover(stroke, x, y, brush_cover_at(radius - sqrt(off.x * off.x + off.y * off.y)));
        }
    }
}

double brush_depth_in(const struct point *points, size_t count, struct point point) {
    double depth = INFINITY;
    for (size_t i = 0; i < count; i++) {
        struct point from = points[i];
        struct point to = points[(i + 1) % count];
        struct point way = {to.x - from.x, to.y - from.y};
        double length = sqrt(way.x * way.x + way.y * way.y);
        if (length > 0)
            depth = fmin(depth, (way.x * (point.y - from.y) - way.y * (point.x - from.x)) / length);
    }
    return depth;
}

static void cover_inside(struct stroke *stroke, const struct shape *shape) {
    struct rect box = {0};
    for (size_t i = 0; i < shape->count; i++)
        box = rect_union(box, box_around(shape->points[i], shape->points[i], 1));
    box = touch(stroke, box);
    for (int64_t y = box.top; y < box.bottom; y++)
        for (int64_t x = box.left; x < box.right; x++)
            cover(stroke, x, y,
                  brush_cover_at(brush_depth_in(shape->points, shape->count,
                                                (struct point){(double)x + 0.5, (double)y + 0.5})));
}

void paint_shape(struct canvas *canvas, const struct shape *shape) {
    struct stroke stroke;
    if (!open_stroke(canvas, shape->clip, &stroke))
        return;
    if (shape->width == 0)
        cover_inside(&stroke, shape);
    for (size_t i = 1; shape->width > 0 && i < shape->count; i++)
        cover_segment(&stroke, shape->points[i - 1], shape->points[i], shape->width / 2);
    lay_on(&stroke, shape->ink);
}

static void cover_glyph(struct stroke *stroke, const struct glyph *glyph, int64_t origin, int64_t baseline) {
    struct rect whole = rect_move((struct rect){0, 0, glyph->width, glyph->height}, origin + glyph->left,
                                  baseline + glyph->top);
    struct rect part = touch(stroke, whole);
    for (int64_t y = part.top; y < part.bottom; y++) {
        const uint8_t *from = glyph->coverage + (y - whole.top) * glyph->width + part.left - whole.left;
        uint8_t *to = stroke->canvas->cover + y * stroke->canvas->picture->width + part.left;
        for (int64_t x = 0; x < rect_width(part); x++)
            to[x] = from[x] > to[x] ? from[x] : to[x];
    }
}

static void cover_text(struct stroke *stroke, const struct text_line *line, struct shaped_line shaped,
                       int64_t dx, int64_t dy) {
    struct type type = line->type;
    for (size_t i = 0; i < shaped.count && task_continue(stroke->canvas->task); i++) {
        const struct placed_glyph *placed = &shaped.glyphs[i];
        int64_t place = (int64_t)floor((line->x + (double)dx + placed->x * type.size) * GLYPH_PHASES + 0.5);
        int64_t baseline = line->y + dy + type_baseline(type) - (int64_t)floor(placed->y * type.size + 0.5);
        const struct glyph *glyph =
            typeface_glyph(type.face, placed->index, type.size, (int)floor_mod(place, GLYPH_PHASES));
        if (!glyph)
            return;
        cover_glyph(stroke, glyph, floor_div(place, GLYPH_PHASES), baseline);
    }
}

void paint_text(struct canvas *canvas, const struct text_line *line) {
    struct stroke stroke;
    if (!open_stroke(canvas, line->clip, &stroke))
        return;
    stroke.faded = line->faded;
    struct shaped_line shaped = typeface_shape(line->type.face, line->text);
    if (line->has_halo) {
        int64_t far = halo_width(line->type);
        int64_t slant = (far * 2 + 1) / 3;
        const int64_t offsets[][2] = {{far, 0},        {-far, 0},        {0, far},
                                      {0, -far},       {slant, slant},   {slant, -slant},
                                      {-slant, slant}, {-slant, -slant}, {0, 0}};
        for (size_t i = 0; i < COUNT_OF(offsets); i++)
            cover_text(&stroke, line, shaped, offsets[i][0], offsets[i][1]);
        lay_on(&stroke, line->halo);
    }
    cover_text(&stroke, line, shaped, 0, 0);
    lay_on(&stroke, line->ink);
}
