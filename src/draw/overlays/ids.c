/* An outline around each object, with its id in a disc at the first corner that no other disc has taken. */
#include "draw/overlays/overlays.h"

#include <math.h>

#include "draw/pen.h"

/* More discs than this would hide the board. */
enum { MOST_IDS = 300 };
/* In ems of the small type: an outline's width, and its distance from the cells. */
#define OUTLINE_WEIGHT 0.1
#define OUTLINE_ROOM 0.25

struct disc_place {
    struct point middle;
    double radius;
};

static bool is_free(const struct disc_place *taken, size_t count, struct disc_place disc) {
    for (size_t i = 0; i < count; i++) {
        struct point apart = {taken[i].middle.x - disc.middle.x, taken[i].middle.y - disc.middle.y};
        double least = taken[i].radius + disc.radius;
        if (apart.x * apart.x + apart.y * apart.y < least * least)
            return false;
    }
    return true;
}

/* It lies mostly outside its box, so that it hides no cell of a small object. */
static struct disc_place place_disc(const struct disc_place *taken, size_t count, struct pixel_box box,
                                    double radius, struct rect board) {
    double out = radius / 2;
    const struct point corners[] = {{box.near.x - out, box.near.y - out},
                                    {box.near.x - out, box.far.y + out},
                                    {box.far.x + out, box.near.y - out},
                                    {box.far.x + out, box.far.y + out},
                                    {box.near.x - out, box.near.y - out}};
    struct disc_place disc = {.radius = radius};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        disc.middle.x = fmax(fmin(corners[i].x, (double)board.right - radius), (double)board.left + radius);
        disc.middle.y = fmax(fmin(corners[i].y, (double)board.bottom - radius), (double)board.top + radius);
        if (is_free(taken, count, disc))
            break;
    }
    return disc;
}

static struct pixel_box outline_of(const struct panel_state *state, const struct transform *transform,
                                   const struct track *track) {
    double room = OUTLINE_ROOM * state->panel->types.small.size;
    struct pixel_box box =
        marks_box_of(state->panel, transform, track_box(track, source_generation(state->source)));
    return (struct pixel_box){{box.near.x - room, box.near.y - room}, {box.far.x + room, box.far.y + room}};
}

void ids_draw(struct panel_state *state, const struct transform *transform, struct surface *surface) {
    const struct panel *panel = state->panel;
    if (!panel->has_ids)
        return;
    struct rect board = transform_place(transform, transform->viewport->board);
    struct type type = {.face = panel->types.heading.face, .size = panel->types.small.size};
    struct shape style = {.width = fmax(OUTLINE_WEIGHT * type.size, 1), .ink = panel->id_ink, .clip = board};
    size_t shown[MOST_IDS];
    size_t count = 0;
    for (size_t i = 0; i < panel->objects->count; i++) {
        if (!marks_sees(state, transform, &panel->objects->objects[i].track))
            continue;
        if (count == MOST_IDS) {
            if (!state->has_warned_of_ids)
                task_warn(state->task,
                          "only the first %d objects in view get their ids; choose a closer view", MOST_IDS);
            state->has_warned_of_ids = true;
            break;
        }
        shown[count++] = i;
        struct pixel_box box = outline_of(state, transform, &panel->objects->objects[i].track);
        pen_box(surface, style, box.near, box.far, OUTLINE_ROOM * type.size / 2);
    }
    struct disc_place discs[MOST_IDS];
    for (size_t i = 0; i < count; i++) {
        char digits[DECIMAL_SIZE];
        struct text_line line = {.text = slice_of(number_format(shown[i] + 1, false, digits)),
                                 .type = type,
                                 .ink = panel->inks.reverse_text,
                                 .clip = board};
        discs[i] =
            place_disc(discs, i, outline_of(state, transform, &panel->objects->objects[shown[i]].track),
                       pen_badge_radius(type, line.text), board);
        pen_badge(surface, line, panel->id_ink, discs[i].middle);
    }
}
