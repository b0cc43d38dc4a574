/* Labels, arrows and polygons. */
#include "config/script/reading.h"

/* Within what a config's notes may be. */
enum { MOST_SKETCHES = 1000, MOST_COORDINATES = 20000, LONGEST_TEXT = 1000, LARGEST_SIZE = 128 };

static struct manner *manner_of(struct reading *reading, int kind) {
    return &reading->script->manners[kind == SKETCH_FILL ? SKETCH_LINE : kind];
}

/* Takes up to `most` numbers, of which the last is the zoom. */
static bool take_points(struct reading *reading, size_t most, struct sketch *sketch) {
    struct script *script = reading->script;
    double number;
    sketch->first = script->coordinates.count;
    while (sketch->count < most && script->coordinates.count < MOST_COORDINATES &&
           reading_number(reading, -SCRIPT_FARTHEST, SCRIPT_FARTHEST, &number) &&
           ARRAY_PUSH(reading->task, &script->coordinates, number))
        sketch->count++;
    if (sketch->count % 2 == 0)
        return false;
    sketch->count--;
    double zoom = script->coordinates.items[sketch->first + sketch->count];
    sketch->zoom = zoom < 0 ? -1 / zoom : zoom;
    return true;
}

bool read_sketch(struct reading *reading, int which) {
    static const size_t LEAST[] = {
        [SKETCH_LABEL] = 2, [SKETCH_ARROW] = 4, [SKETCH_LINE] = 4, [SKETCH_FILL] = 6};
    struct sketch sketch = {.kind = (enum sketch_kind)which, .manner = *manner_of(reading, which)};
    bool is_polygon = which == SKETCH_LINE || which == SKETCH_FILL;
    if (!take_points(reading, is_polygon ? MOST_COORDINATES : LEAST[which] + 1, &sketch) ||
        sketch.count < LEAST[which])
        return false;
    /* That word says that it does not follow the camera's track, which no mark does here. */
    reading_take(reading, "FIXED");
    if (which == SKETCH_LABEL &&
        (!reading_text(reading, &sketch.text) || slice_size(sketch.text) > LONGEST_TEXT))
        return false;
    return reading->script->sketches.count < MOST_SKETCHES &&
           ARRAY_PUSH(reading->task, &reading->script->sketches, sketch);
}

bool read_sketch_size(struct reading *reading, int which) {
    double head;
    if (!reading_number(reading, 1, LARGEST_SIZE, &manner_of(reading, which)->size))
        return false;
    if (which == SKETCH_ARROW)
        reading_number(reading, 0, 1, &head);
    reading_take(reading, "FIXED");
    return true;
}

/* The third number is a fade, which is taken at its full strength. */
bool read_sketch_time(struct reading *reading, int which) {
    struct manner *manner = manner_of(reading, which);
    int64_t first = 0;
    int64_t last = NUMBER_LIMIT;
    int64_t fade;
    if (!reading_take(reading, "ALL") && !(reading_integer(reading, 0, INT32_MAX, &first) &&
                                           reading_integer(reading, (double)first, INT32_MAX, &last)))
        return false;
    reading_integer(reading, 0, INT32_MAX, &fade);
    manner->first = first;
    manner->last = last;
    return true;
}

bool read_sketch_track(struct reading *reading, int which) {
    const double fastest = 500;
    struct manner *manner = manner_of(reading, which);
    manner->dx = 0;
    manner->dy = 0;
    return reading_take(reading, "FIXED") || (reading_number(reading, -fastest, fastest, &manner->dx) &&
                                              reading_number(reading, -fastest, fastest, &manner->dy));
}
