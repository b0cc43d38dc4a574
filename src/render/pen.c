#include "render/pen.h"

#include <math.h>

/* An arrow's head, in pixels and in widths of its line. */
#define HEAD_PIXELS 5.0
#define HEAD_WIDTHS 3.0
#define HEAD_SLOPE 0.42

int64_t pen_paragraph(struct surface *surface, struct lettering lettering, struct rect box) {
    struct slice rest = lettering.text;
    lettering.y = box.top;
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
