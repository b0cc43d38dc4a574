#include "draw/pen.h"

#include <math.h>

/* An arrow's head, in pixels and in widths of its line. */
#define HEAD_PIXELS 5.0
#define HEAD_WIDTHS 3.0
#define HEAD_SLOPE 0.42

int64_t pen_paragraph(struct surface *surface, struct text_line line, struct rect box) {
    struct slice rest = line.text;
    line.y = box.top;
    line.type = type_fit_words(line.type, rest, rect_width(box));
    while (!slice_empty(rest)) {
        line.text = type_take_line(line.type, &rest, rect_width(box));
        line.x = ((double)(box.left + box.right) - type_width(line.type, line.text)) / 2;
        surface->text(surface, &line);
        line.y += type_line_height(line.type);
    }
    return line.y;
}

/* Narrows the stretch from `begin` to `end` of a line to where it lies between two edges. */
static void clip_stretch(double from, double way, double low, double high, double *begin, double *end) {
    if (way == 0)
        return;
    *begin = fmax(*begin, ((way > 0 ? low : high) - from) / way);
    *end = fmin(*end, ((way > 0 ? high : low) - from) / way);
}

/* `gone` is the length of the line before this segment, so that the dashes go on evenly. Returns the
 * segment's. */
static double draw_dashes(struct surface *surface, struct shape dash, struct point from, struct point to,
                          double gone) {
    /* In widths of the line, whose round ends take one from each gap. */
    enum { DASH_LENGTH = 2, DASH_PERIOD = 5 };
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    if (length == 0)
        return 0;
    struct point way = {(to.x - from.x) / length, (to.y - from.y) / length};
    double unit = fmax(dash.width, 1.5);
    double begin = 0;
    double end = length;
    clip_stretch(from.x, way.x, fmax((double)dash.clip.left, 0), fmin((double)dash.clip.right, CANVAS_LIMIT),
                 &begin, &end);
    clip_stretch(from.y, way.y, fmax((double)dash.clip.top, 0), fmin((double)dash.clip.bottom, CANVAS_LIMIT),
                 &begin, &end);
    double period = DASH_PERIOD * unit;
    for (int64_t index = (int64_t)floor((gone + begin) / period);
         begin < end && (double)index * period - gone < end; index++) {
        double near = fmax((double)index * period - gone, 0);
        double far = fmin((double)index * period - gone + DASH_LENGTH * unit, length);
        struct point ends[] = {{from.x + way.x * near, from.y + way.y * near},
                               {from.x + way.x * far, from.y + way.y * far}};
        dash.points = ends;
        dash.count = COUNT_OF(ends);
        if (near < far)
            surface->shape(surface, &dash);
    }
    return length;
}

void pen_stroke(struct surface *surface, const struct shape *shape) {
    if (!shape->is_dashed) {
        surface->shape(surface, shape);
        return;
    }
    double gone = 0;
    for (size_t i = 1; i < shape->count; i++)
        gone += draw_dashes(surface, *shape, shape->points[i - 1], shape->points[i], gone);
}

void pen_box(struct surface *surface, struct shape style, struct point near, struct point far, double cut) {
    struct point square[] = {near, {far.x, near.y}, far, {near.x, far.y}, near};
    struct point rounded[] = {{near.x + cut, near.y}, {far.x - cut, near.y},  {far.x, near.y + cut},
                              {far.x, far.y - cut},   {far.x - cut, far.y},   {near.x + cut, far.y},
                              {near.x, far.y - cut},  {near.x, near.y + cut}, {near.x + cut, near.y}};
    style.points = cut > 0 ? rounded : square;
    style.count = cut > 0 ? COUNT_OF(rounded) : COUNT_OF(square);
    pen_stroke(surface, &style);
}

void pen_arrow(struct surface *surface, struct shape style, struct point from, struct point to) {
    struct point way = {to.x - from.x, to.y - from.y};
    double length = sqrt(way.x * way.x + way.y * way.y);
    if (length == 0)
        return;
    double head = fmin(HEAD_PIXELS + HEAD_WIDTHS * style.width, length);
    struct point back = {way.x / length * head, way.y / length * head};
    struct point base = {to.x - back.x, to.y - back.y};
    struct point shaft[] = {from, base};
    style.points = shaft;
    style.count = COUNT_OF(shaft);
    pen_stroke(surface, &style);
    struct point corners[] = {to,
                              {base.x - back.y * HEAD_SLOPE, base.y + back.x * HEAD_SLOPE},
                              {base.x + back.y * HEAD_SLOPE, base.y - back.x * HEAD_SLOPE}};
    style.points = corners;
    style.count = COUNT_OF(corners);
    style.width = 0;
    surface->shape(surface, &style);
}

void pen_fill_around(struct surface *surface, struct rect outer, struct rect inner, uint8_t ink) {
    struct rect sides[] = {{outer.left, outer.top, outer.right, inner.top},
                           {outer.left, inner.bottom, outer.right, outer.bottom},
                           {outer.left, inner.top, inner.left, inner.bottom},
                           {inner.right, inner.top, outer.right, inner.bottom}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        surface->fill(surface, sides[i], ink);
}

void pen_frame(struct surface *surface, struct rect rect, uint8_t ink) {
    pen_fill_around(surface, rect, rect_grow(rect, -1), ink);
}

void pen_word(struct surface *surface, struct text_line line, struct point middle) {
    double width = type_width(line.type, line.text);
    line.x = fmax(fmin(middle.x - width / 2, (double)line.clip.right - width), (double)line.clip.left);
    line.y = (int64_t)floor(middle.y + 0.5) - type_middle(line.type);
    surface->text(surface, &line);
}

void pen_ellipse(struct surface *surface, struct shape style, struct point center, struct point radii) {
    /* A point is turned by this much at each step. libm's sine differs between machines. */
    enum { SIDES = 64 };
    const double cosine = 0.9951847266721969;
    const double sine = 0.0980171403295606;
    struct point points[SIDES + 1];
    struct point unit = {1, 0};
    for (size_t i = 0; i < SIDES; i++) {
        points[i] = (struct point){center.x + radii.x * unit.x, center.y + radii.y * unit.y};
        unit = (struct point){unit.x * cosine - unit.y * sine, unit.x * sine + unit.y * cosine};
    }
    points[SIDES] = points[0];
    style.points = points;
    style.count = COUNT_OF(points);
    pen_stroke(surface, &style);
}

double pen_badge_radius(struct type type, struct slice text) {
    /* In ems: the least radius, and the room on each side of a wider text. */
    const double least = 0.75;
    const double room = 0.2;
    return fmax(least * type.size, type_width(type, text) / 2 + room * type.size);
}

void pen_badge(struct surface *surface, struct text_line line, uint8_t ink, struct point middle) {
    double radius = pen_badge_radius(line.type, line.text);
    pen_ellipse(surface, (struct shape){.ink = ink, .clip = line.clip}, middle,
                (struct point){radius, radius});
    pen_word(surface, line, middle);
}
