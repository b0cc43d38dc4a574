/* Text and shapes with soft edges. A mark first gathers how much it covers of each pixel, and is then laid on
 * in one go, so that its parts do not darken where they overlap. A pixel that is partly covered takes the
 * palette's colour nearest to the mix; nothing is dithered. Only + - * / and square roots are used, which
 * give the same bits on every machine. */
#include "render/painters.h"

#include "render/palette.h"

#include <math.h>

enum { INKS = 256 };

struct mark {
    struct canvas *canvas;
    struct rect clip;
    struct rect touched;
};

bool brush_prepare_blends(struct canvas *canvas) {
    if (!canvas->blends)
        canvas->blends = memory_alloc(canvas->task, (size_t)INKS * INKS, BLEND_STEPS);
    return canvas->blends != NULL;
}

static bool open_mark(struct canvas *canvas, struct rect clip, struct mark *mark) {
    const struct picture *picture = canvas->picture;
    *mark = (struct mark){.canvas = canvas, .clip = rect_clip(clip, picture_rect(picture))};
    if (!canvas->cover)
        canvas->cover = memory_alloc(canvas->task, (size_t)picture->width, (size_t)picture->height);
    return canvas->cover && brush_prepare_blends(canvas);
}

/* Returns the part of the rect that may be covered. */
static struct rect touch(struct mark *mark, struct rect rect) {
    rect = rect_clip(rect, mark->clip);
    if (rect_empty(rect))
        return (struct rect){0};
    mark->touched = rect_union(mark->touched, rect);
    return rect;
}

static inline void cover(const struct mark *mark, int64_t x, int64_t y, uint8_t amount) {
    uint8_t *pixel = &mark->canvas->cover[y * mark->canvas->picture->width + x];
    if (amount > *pixel)
        *pixel = amount;
}

uint8_t brush_blend(const struct canvas *canvas, uint8_t ink, uint8_t ground, uint8_t amount) {
    int step = (amount * BLEND_STEPS + FULL_COVER / 2) / FULL_COVER;
    if (step == 0 || ink == ground)
        return ground;
    if (step == BLEND_STEPS)
        return ink;
    uint8_t *known = &canvas->blends[(ink * INKS + ground) * BLEND_STEPS + step];
    const uint32_t *colors = canvas->palette->colors;
    if (!*known)
        *known = (uint8_t)(palette_nearest(canvas->palette,
                                           color_mix(colors[ground], colors[ink], step, BLEND_STEPS)) +
                           1);
    return (uint8_t)(*known - 1);
}

static void lay_on(struct mark *mark, uint8_t ink) {
    struct picture *picture = mark->canvas->picture;
    for (int64_t y = mark->touched.top; y < mark->touched.bottom; y++) {
        uint8_t *row = mark->canvas->cover + y * picture->width;
        for (int64_t x = mark->touched.left; x < mark->touched.right; x++) {
            if (!row[x])
                continue;
            picture_set(picture, x, y, brush_blend(mark->canvas, ink, picture_get(picture, x, y), row[x]));
            row[x] = 0;
        }
    }
    mark->touched = (struct rect){0};
}

uint8_t brush_cover_at(double depth) {
    return (uint8_t)(fmin(fmax(depth + 0.5, 0), 1) * FULL_COVER + 0.5);
}

static int64_t pixel_at(double place) {
    return (int64_t)floor(fmin(fmax(place, -1), CANVAS_LIMIT));
}

static struct rect box_around(struct spot a, struct spot b, double reach) {
    return (struct rect){pixel_at(fmin(a.x, b.x) - reach), pixel_at(fmin(a.y, b.y) - reach),
                         pixel_at(fmax(a.x, b.x) + reach) + 1, pixel_at(fmax(a.y, b.y) + reach) + 1};
}

static void cover_segment(struct mark *mark, struct spot from, struct spot to, double radius) {
    double reach = radius + 1;
    struct rect box = touch(mark, box_around(from, to, reach));
    struct spot way = {to.x - from.x, to.y - from.y};
    double squared = way.x * way.x + way.y * way.y;
    for (int64_t y = box.top; y < box.bottom; y++) {
        double down = (double)y + 0.5 - from.y;
        struct rect row = box;
        /* A long slanting line touches only a little of each row. */
        if (fabs(way.y) > 1) {
            struct spot upper = {from.x + way.x * (down - reach) / way.y, 0};
            struct spot lower = {from.x + way.x * (down + reach) / way.y, 0};
            row = rect_clip(box, box_around(upper, lower, reach));
        }
        for (int64_t x = row.left; x < row.right; x++) {
            double across = (double)x + 0.5 - from.x;
            double along = squared > 0 ? fmin(fmax((across * way.x + down * way.y) / squared, 0), 1) : 0;
            struct spot off = {across - along * way.x, down - along * way.y};
            cover(mark, x, y, brush_cover_at(radius - sqrt(off.x * off.x + off.y * off.y)));
        }
    }
}

double brush_depth_in(const struct spot *points, size_t count, struct spot point) {
    double depth = INFINITY;
    for (size_t i = 0; i < count; i++) {
        struct spot from = points[i];
        struct spot to = points[(i + 1) % count];
        struct spot way = {to.x - from.x, to.y - from.y};
        double length = sqrt(way.x * way.x + way.y * way.y);
        if (length > 0)
            depth = fmin(depth, (way.x * (point.y - from.y) - way.y * (point.x - from.x)) / length);
    }
    return depth;
}

static void cover_inside(struct mark *mark, const struct shape *shape) {
    struct rect box = {0};
    for (size_t i = 0; i < shape->count; i++)
        box = rect_union(box, box_around(shape->points[i], shape->points[i], 1));
    box = touch(mark, box);
    for (int64_t y = box.top; y < box.bottom; y++)
        for (int64_t x = box.left; x < box.right; x++)
            cover(mark, x, y,
                  brush_cover_at(brush_depth_in(shape->points, shape->count,
                                                (struct spot){(double)x + 0.5, (double)y + 0.5})));
}

void paint_shape(struct canvas *canvas, const struct shape *shape) {
    struct mark mark;
    if (!open_mark(canvas, shape->clip, &mark))
        return;
    if (shape->width == 0)
        cover_inside(&mark, shape);
    for (size_t i = 1; shape->width > 0 && i < shape->count; i++)
        cover_segment(&mark, shape->points[i - 1], shape->points[i], shape->width / 2);
    lay_on(&mark, shape->ink);
}

static void cover_glyph(struct mark *mark, const struct glyph *glyph, int64_t origin, int64_t baseline) {
    struct rect whole = rect_move((struct rect){0, 0, glyph->width, glyph->height}, origin + glyph->left,
                                  baseline + glyph->top);
    struct rect part = touch(mark, whole);
    for (int64_t y = part.top; y < part.bottom; y++)
        for (int64_t x = part.left; x < part.right; x++)
            cover(mark, x, y, glyph->coverage[(y - whole.top) * glyph->width + x - whole.left]);
}

static void cover_text(struct mark *mark, const struct lettering *lettering, int64_t dx, int64_t dy) {
    struct type type = lettering->type;
    double pen = lettering->x + (double)dx;
    int64_t top = lettering->y + dy;
    for (struct slice rest = lettering->text; rest.at < rest.end && task_continue(mark->canvas->task);) {
        double advance;
        uint32_t character = type_next(type, &rest, &advance);
        int64_t place = (int64_t)floor(pen * GLYPH_PHASES + 0.5);
        int64_t left = floor_div(place, GLYPH_PHASES);
        pen += advance;
        const struct glyph *glyph =
            typeface_glyph(type.face, character, type.size, (int)floor_mod(place, GLYPH_PHASES));
        if (!glyph)
            return;
        cover_glyph(mark, glyph, left, top + type_baseline(type));
    }
}

void paint_lettering(struct canvas *canvas, const struct lettering *lettering) {
    struct mark mark;
    if (!open_mark(canvas, lettering->clip, &mark))
        return;
    if (lettering->has_halo) {
        int64_t far = halo_width(lettering->type);
        int64_t slant = (far * 2 + 1) / 3;
        const int64_t offsets[][2] = {{far, 0},        {-far, 0},        {0, far},
                                      {0, -far},       {slant, slant},   {slant, -slant},
                                      {-slant, slant}, {-slant, -slant}, {0, 0}};
        for (size_t i = 0; i < COUNT_OF(offsets); i++)
            cover_text(&mark, lettering, offsets[i][0], offsets[i][1]);
        lay_on(&mark, lettering->halo);
    }
    cover_text(&mark, lettering, 0, 0);
    lay_on(&mark, lettering->ink);
}

bool disc_init(struct canvas *canvas, struct disc *disc, int64_t side) {
    *disc = (struct disc){.side = side, .cover = memory_alloc(canvas->task, (size_t)side, (size_t)side)};
    for (int64_t y = 0; disc->cover && y < side; y++) {
        for (int64_t x = 0; x < side; x++) {
            struct spot off = {(double)x + 0.5 - (double)side / 2, (double)y + 0.5 - (double)side / 2};
            disc->cover[y * side + x] =
                brush_cover_at(DISC_DIAMETER * (double)side / 2 - sqrt(off.x * off.x + off.y * off.y));
        }
    }
    return disc->cover && brush_prepare_blends(canvas);
}

void disc_stamp(const struct canvas *canvas, const struct disc *disc, int64_t left, int64_t top,
                struct rect clip, uint8_t ink) {
    struct rect part = rect_clip((struct rect){left, top, left + disc->side, top + disc->side}, clip);
    for (int64_t y = part.top; y < part.bottom; y++) {
        for (int64_t x = part.left; x < part.right; x++) {
            uint8_t amount = disc->cover[(y - top) * disc->side + x - left];
            picture_set(canvas->picture, x, y,
                        brush_blend(canvas, ink, picture_get(canvas->picture, x, y), amount));
        }
    }
}
