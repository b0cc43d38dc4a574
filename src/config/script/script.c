/* Reads a script a command at a time. One that is not known, or whose words will not do, is noted as left
 * out, and reading goes on at the next command. */
#include "config/script/reading.h"

#include <string.h>

enum {
    SMALLEST_SIDE = 240,
    LARGEST_SIDE = 4096,
    LARGEST_ZOOM = 128,
    FASTEST_SPEED = 60,
    LARGEST_STEP = 1024
};
enum { MOST_WAYPOINTS = 1000, LONGEST_PAUSE = 60, WIDEST_MAJOR = 16, LONGEST_LIST = 200 };
enum { AXIS_X, AXIS_Y };
enum { TIME_START, TIME_LOOP, TIME_STOP };

static struct waypoint *last_waypoint(const struct reading *reading) {
    return &reading->script->waypoints.items[reading->script->waypoints.count - 1];
}

static bool read_side(struct reading *reading, int which) {
    struct script *script = reading->script;
    return reading_integer(reading, SMALLEST_SIDE, LARGEST_SIDE,
                           which == AXIS_X ? &script->width : &script->height);
}

static bool aim(struct reading *reading) {
    last_waypoint(reading)->fits = false;
    reading->script->aims = true;
    return true;
}

static bool read_place(struct reading *reading, int which) {
    struct waypoint *waypoint = last_waypoint(reading);
    if (!reading_number(reading, -SCRIPT_FARTHEST, SCRIPT_FARTHEST,
                        which == AXIS_X ? &waypoint->x : &waypoint->y))
        return false;
    waypoint->has_x |= which == AXIS_X;
    waypoint->has_y |= which == AXIS_Y;
    return aim(reading);
}

/* Below 0 it counts cells to a pixel. */
static bool read_zoom(struct reading *reading, int which) {
    (void)which;
    double zoom;
    if (!reading_number(reading, -LARGEST_ZOOM, LARGEST_ZOOM, &zoom))
        return false;
    zoom = zoom <= -1 ? -1 / zoom : zoom;
    if (zoom < 1.0 / LARGEST_ZOOM)
        return false;
    last_waypoint(reading)->zoom = zoom;
    return aim(reading);
}

static bool read_fit(struct reading *reading, int which) {
    (void)which;
    last_waypoint(reading)->fits = !reading_take(reading, "OFF");
    return true;
}

/* `which` tells whether a period comes first. */
static bool read_track(struct reading *reading, int which) {
    const double fastest = 16;
    struct script *script = reading->script;
    if (which && !reading_integer(reading, 1, SCRIPT_FARTHEST, &script->loop))
        return false;
    return reading_number(reading, -fastest, fastest, &script->track_x) &&
           reading_number(reading, -fastest, fastest, &script->track_y);
}

/* `which` tells whether it counts seconds, and not generations. */
static bool read_waypoint(struct reading *reading, int which) {
    struct waypoint next = *last_waypoint(reading);
    next.pause = 0;
    bool ok = which ? reading_number(reading, 0, LONGEST_PAUSE, &next.pause)
                    : reading_integer(reading, (double)next.generation, SCRIPT_FARTHEST, &next.generation);
    if (!ok || reading->script->waypoints.count == MOST_WAYPOINTS)
        return false;
    reading->in_point_of_interest = false;
    bool goes_on = next.pause > 0 || next.generation > last_waypoint(reading)->generation;
    return !goes_on || ARRAY_PUSH(reading->task, &reading->script->waypoints, next);
}

static bool read_time(struct reading *reading, int which) {
    struct script *script = reading->script;
    int64_t *times[] = {
        [TIME_START] = &script->start, [TIME_LOOP] = &script->loop, [TIME_STOP] = &script->stop};
    return reading_take(reading, "OFF") || reading_integer(reading, 1, SCRIPT_FARTHEST, times[which]);
}

static bool read_speed(struct reading *reading, int which) {
    (void)which;
    return reading_number(reading, 1, FASTEST_SPEED, &reading->script->speed);
}

static bool read_step(struct reading *reading, int which) {
    (void)which;
    return reading_integer(reading, 1, LARGEST_STEP, &reading->script->step);
}

static bool read_grid(struct reading *reading, int which) {
    (void)which;
    reading->script->grid = !reading_take(reading, "OFF");
    return true;
}

static bool read_major_lines(struct reading *reading, int which) {
    (void)which;
    return reading_integer(reading, 0, WIDEST_MAJOR, &reading->script->major_lines);
}

static bool read_graph(struct reading *reading, int which) {
    (void)which;
    reading->script->graph = true;
    return true;
}

static const struct {
    const char *name;
    command *read;
    int which;
} COMMANDS[] = {{"WIDTH", read_side, AXIS_X},
                {"HEIGHT", read_side, AXIS_Y},
                {"X", read_place, AXIS_X},
                {"Y", read_place, AXIS_Y},
                {"ZOOM", read_zoom, 0},
                {"Z", read_zoom, 0},
                {"AUTOFIT", read_fit, 0},
                {"TRACK", read_track, false},
                {"TRACKLOOP", read_track, true},
                {"T", read_waypoint, false},
                {"PAUSE", read_waypoint, true},
                {"STARTFROM", read_time, TIME_START},
                {"LOOP", read_time, TIME_LOOP},
                {"STOP", read_time, TIME_STOP},
                {"GPS", read_speed, 0},
                {"STEP", read_step, 0},
                {"THEME", read_theme_command, 0},
                {"COLOR", read_color_command, 0},
                {"COLOUR", read_color_command, 0},
                {"GRID", read_grid, 0},
                {"GRIDMAJOR", read_major_lines, 0},
                {"GRAPH", read_graph, 0},
                {"LABEL", read_sketch, SKETCH_LABEL},
                {"ARROW", read_sketch, SKETCH_ARROW},
                {"POLYLINE", read_sketch, SKETCH_LINE},
                {"POLYFILL", read_sketch, SKETCH_FILL},
                {"LABELSIZE", read_sketch_size, SKETCH_LABEL},
                {"ARROWSIZE", read_sketch_size, SKETCH_ARROW},
                {"POLYSIZE", read_sketch_size, SKETCH_LINE},
                {"LABELT", read_sketch_time, SKETCH_LABEL},
                {"ARROWT", read_sketch_time, SKETCH_ARROW},
                {"POLYT", read_sketch_time, SKETCH_LINE},
                {"LABELTRACK", read_sketch_track, SKETCH_LABEL},
                {"ARROWTRACK", read_sketch_track, SKETCH_ARROW},
                {"POLYTRACK", read_sketch_track, SKETCH_LINE},
                {"RLE", read_stamp, 0},
                {"PASTE", read_paste, 0},
                {"PASTEMODE", read_paste_mode, 0},
                {"PASTET", read_paste_time, 0}};

/* They steer only the viewer's own window and buttons. The first few are the beginnings of several. */
static bool is_silent(struct slice word) {
    enum { BEGINNINGS = 4 };
    static const char *const SILENT[] = {"THUMB",
                                         "POPUP",
                                         "NO",
                                         "SHOW",
                                         "AUTOSTART",
                                         "TITLE",
                                         "SUPPRESS",
                                         "EXTENDEDTIMING",
                                         "MAXGRIDSIZE",
                                         "HARDRESET",
                                         "STRICT",
                                         "VIEWONLY",
                                         "AUTOHIDE",
                                         "HIDEGUI",
                                         "EXCLUSIVEPLAY",
                                         "IGNOREEXCLUSIVE",
                                         "QUALITY",
                                         "DELETERANGE",
                                         "PLAYTIME",
                                         "AUTOIDENTIFY",
                                         "ICONS"};
    for (size_t i = 0; i < COUNT_OF(SILENT); i++) {
        struct slice rest = word;
        if (slice_take(&rest, SILENT[i]) && (i < BEGINNINGS || slice_empty(rest)))
            return true;
    }
    return false;
}

static void note_left_out(struct reading *reading, struct slice word) {
    enum { LONGEST_WORD = 24 };
    struct buffer *list = &reading->script->left_out;
    if (*word.at == '"')
        word = slice_of("messages");
    word.end = word.at + min64((int64_t)slice_size(word), LONGEST_WORD);
    for (struct slice rest = slice_of(buffer_text(list)); !slice_empty(rest);)
        if (slice_same(slice_trim(slice_split(&rest, ',')), word))
            return;
    if (list->size < LONGEST_LIST)
        buffer_printf(reading->task, list, "%s%.*s", list->size ? ", " : "", (int)slice_size(word), word.at);
}

static bool is_command(struct slice word, size_t *index) {
    for (*index = 0; *index < COUNT_OF(COMMANDS); ++*index)
        if (slice_is(word, COMMANDS[*index].name))
            return true;
    return false;
}

/* Passes over the words of a command that was not read: all but those in capitals, which begin the next. */
static void skip_arguments(struct reading *reading, struct slice command_name) {
    static const char *const ARGUMENTS[] = {"OFF", "FIXED", "ALL", "EVERY", "LEFT", "RIGHT", "CENTER"};
    /* These two are followed by an axis, which is a command too. */
    if (slice_is(command_name, "LINEAR") || slice_is(command_name, "BEZIER"))
        reading_word(reading);
    for (struct slice word = reading_peek(reading); !slice_empty(word); word = reading_peek(reading)) {
        size_t index;
        bool is_argument = !is_command(word, &index) && !slice_only(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        for (size_t i = 0; i < COUNT_OF(ARGUMENTS); i++)
            is_argument |= slice_is(word, ARGUMENTS[i]);
        if (!is_argument)
            return;
        reading_word(reading);
    }
}

static bool belongs_to_point_of_interest(const struct reading *reading, struct slice word) {
    static const char *const OWN[] = {"X", "Y", "ZOOM", "Z", "AUTOFIT", "GPS", "STEP", "THEME", "GRID"};
    return reading->in_point_of_interest && slice_is_among(word, OWN, COUNT_OF(OWN));
}

static void read_command(struct reading *reading) {
    struct slice word = reading_word(reading);
    size_t index;
    reading->in_point_of_interest |= slice_is(word, "POI");
    if (belongs_to_point_of_interest(reading, word)) {
        skip_arguments(reading, word);
        return;
    }
    if (is_command(word, &index) && COMMANDS[index].read(reading, COMMANDS[index].which)) {
        reading->script->honored++;
        return;
    }
    if (!is_silent(word))
        note_left_out(reading, word);
    skip_arguments(reading, word);
}

bool script_read(struct task *task, struct slice text, struct cells *cells, struct rect corner,
                 struct script *script) {
    *script = (struct script){0};
    for (size_t i = 0; i < SCRIPT_COLORS; i++)
        script->colors[i] = NO_COLOR;
    for (size_t i = 0; i < COUNT_OF(script->state_colors); i++)
        script->state_colors[i] = NO_COLOR;
    for (size_t i = 0; i < SKETCH_MANNERS; i++)
        script->manners[i] = (struct manner){.color = NO_COLOR, .last = NUMBER_LIMIT};
    struct reading reading = {.task = task, .script = script, .rest = text, .cells = cells, .corner = corner};
    if (!ARRAY_PUSH(task, &script->waypoints, (struct waypoint){0}))
        return false;
    while (!slice_empty(reading_peek(&reading)) && task_continue(task))
        read_command(&reading);
    for (size_t i = 0; i < reading.stamps.count; i++)
        cells_free(&reading.stamps.items[i].cells);
    memory_free(reading.stamps.items);
    return task_ok(task);
}

void script_free(struct script *script) {
    memory_free(script->waypoints.items);
    memory_free(script->sketches.items);
    memory_free(script->coordinates.items);
    buffer_free(&script->left_out);
}
