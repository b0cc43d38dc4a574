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
    surface->shape(surface, &style);
    struct point corners[] = {to,
                              {base.x - back.y * HEAD_SLOPE, base.y + back.x * HEAD_SLOPE},
                              {base.x + back.y * HEAD_SLOPE, base.y - back.x * HEAD_SLOPE}};
    style.points = corners;
    style.count = COUNT_OF(corners);
    style.width = 0;
    surface->shape(surface, &style);
}

void pen_frame(struct surface *surface, struct rect rect, uint8_t ink) {
    surface->fill(surface, (struct rect){rect.left, rect.top, rect.right, rect.top + 1}, ink);
    surface->fill(surface, (struct rect){rect.left, rect.bottom - 1, rect.right, rect.bottom}, ink);
    surface->fill(surface, (struct rect){rect.left, rect.top, rect.left + 1, rect.bottom}, ink);
    surface->fill(surface, (struct rect){rect.right - 1, rect.top, rect.right, rect.bottom}, ink);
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
    surface->shape(surface, &style);
}
