#include "render/pen.h"

#include <math.h>

/* An arrow's head, in pixels and in widths of its line. */
#define HEAD_PIXELS 5.0
#define HEAD_WIDTHS 3.0
#define HEAD_SLOPE 0.42

int64_t pen_paragraph(struct surface *surface, struct lettering lettering, struct rect box) {
    struct slice rest = lettering.text;
    lettering.y = box.top;
    lettering.type = type_fit_words(lettering.type, rest, rect_width(box));
    while (!slice_empty(rest)) {
        lettering.text = type_take_line(lettering.type, &rest, rect_width(box));
        lettering.x = ((double)(box.left + box.right) - type_width(lettering.type, lettering.text)) / 2;
        surface->text(surface, &lettering);
        lettering.y += type_line_height(lettering.type);
    }
    return lettering.y;
}

void pen_arrow(struct surface *surface, struct shape style, struct spot from, struct spot to) {
    struct spot way = {to.x - from.x, to.y - from.y};
    double length = sqrt(way.x * way.x + way.y * way.y);
    if (length == 0)
        return;
    double head = fmin(HEAD_PIXELS + HEAD_WIDTHS * style.width, length);
    struct spot back = {way.x / length * head, way.y / length * head};
    struct spot base = {to.x - back.x, to.y - back.y};
    struct spot shaft[] = {from, base};
    style.points = shaft;
    style.count = COUNT_OF(shaft);
    surface->shape(surface, &style);
    struct spot corners[] = {to,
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

void pen_word(struct surface *surface, struct lettering lettering, struct spot middle) {
    double width = type_width(lettering.type, lettering.text);
    lettering.x =
        fmax(fmin(middle.x - width / 2, (double)lettering.clip.right - width), (double)lettering.clip.left);
    lettering.y = (int64_t)floor(middle.y + 0.5) - type_middle(lettering.type);
    surface->text(surface, &lettering);
}

void pen_ellipse(struct surface *surface, struct shape style, struct spot center, struct spot radii) {
    /* A point is turned by this much at each step. libm's sine differs between machines. */
    enum { SIDES = 64 };
    const double cosine = 0.9951847266721969;
    const double sine = 0.0980171403295606;
    struct spot points[SIDES + 1];
    struct spot unit = {1, 0};
    for (size_t i = 0; i < SIDES; i++) {
        points[i] = (struct spot){center.x + radii.x * unit.x, center.y + radii.y * unit.y};
        unit = (struct spot){unit.x * cosine - unit.y * sine, unit.x * sine + unit.y * cosine};
    }
    points[SIDES] = points[0];
    style.points = points;
    style.count = COUNT_OF(points);
    surface->shape(surface, &style);
}
