/* Puts a script into the keys of a config. Only numbers that were read within their limits, and quoted text,
 * come from the script, so it can set no other key. Each member ends in a comma, which a config may. */
#include "config/script/script.h"

#include <inttypes.h>
#include <math.h>

/* LifeViewer's window, and the most that it zooms in by itself. */
enum { USUAL_SIDE = 560, LARGEST_FITTED_ZOOM = 32 };
/* The part of the window that a fitted pattern takes. */
#define FITTED_SHARE 0.9
/* At this, the widest window still has coordinates to spare. */
#define SMALLEST_ZOOM 1e-12
/* A GIF plays no faster. */
enum { FASTEST_FPS = 50, USUAL_FPS = 30 };
/* What a track is followed for where nothing ends it. */
enum { TRACKED_GENERATIONS = 200 };
/* In pixels. DejaVu is wider than LifeViewer's type, and is set this much smaller. */
enum { USUAL_LABEL = 18, USUAL_LINE = 2, SMALLEST_LABEL = 8, LARGEST_LABEL = 100, WIDEST_LINE = 20 };
#define LABEL_SCALE 0.85

/* In cells, as measured on LifeViewer's pictures. */
#define HEXAGON_CAMERA_SHIFT 0.75
enum { MOST_FILLED_CELLS = 200000, MOST_FILLING_WORK = 1 << 24 };

struct writer {
    struct task *task;
    const struct script *script;
    const struct script_scene *scene;
    struct buffer *json;
    double width, height; /* of the window */
    int64_t filled, filling_work;
};

#define WRITE(writer, ...) buffer_printf((writer)->task, (writer)->json, __VA_ARGS__)

static int64_t nearest(double value) {
    return (int64_t)floor(value + 0.5);
}

void script_round_speed(double dx, double dy, int64_t *cells_x, int64_t *cells_y, int64_t *period) {
    enum { LONGEST_PERIOD = 10000 };
    const double close_enough = 1e-6;
    for (*period = 1;; ++*period) {
        double across = dx * (double)*period;
        double down = dy * (double)*period;
        *cells_x = nearest(across);
        *cells_y = nearest(down);
        if (fabs(across - (double)*cells_x) + fabs(down - (double)*cells_y) < close_enough ||
            *period == LONGEST_PERIOD)
            return;
    }
}

static double zoom_at(const struct writer *writer, const struct waypoint *waypoint) {
    if (waypoint->zoom > 0)
        return waypoint->zoom;
    struct rect extent = writer->scene->extent;
    double across = writer->width / fmax((double)rect_width(extent), 1);
    double down = writer->height / fmax((double)rect_height(extent), 1) / writer->scene->row_height;
    double fitted = fmin(FITTED_SHARE * fmin(across, down), LARGEST_FITTED_ZOOM);
    return fitted >= 1 ? floor(fitted) : fmax(fitted, SMALLEST_ZOOM);
}

/* The place in the middle of the window, in the cells' coordinates. */
static struct point camera_of(const struct script_scene *scene, const struct waypoint *waypoint,
                              bool slanted) {
    struct rect extent = scene->extent;
    struct point given = {(double)scene->left + scene->camera_x + waypoint->x,
                          (double)scene->top + scene->camera_y + waypoint->y};
    struct point middle = {(double)(extent.left + extent.right) / 2,
                           (double)(extent.top + extent.bottom) / 2};
    struct point camera = {waypoint->has_x || scene->is_bounded ? given.x : middle.x,
                           waypoint->has_y || scene->is_bounded ? given.y : middle.y};
    /* On hexagons each row lies half a cell left of the one above, and LifeViewer's Y goes straight down.  */
    if (slanted && waypoint->has_x)
        camera.x += (camera.y - (double)scene->top - floor(scene->camera_y)) / 2 + HEXAGON_CAMERA_SHIFT;
    else if (slanted)
        camera.x += (camera.y - middle.y) / 2 + HEXAGON_CAMERA_SHIFT;
    return camera;
}

/* `slanted` tells whether the view will be widened to hold its slanting rows. */
static void write_view(const struct writer *writer, const struct waypoint *waypoint, bool slanted) {
    double zoom = zoom_at(writer, waypoint);
    double row_pixels = zoom >= 1 ? floor(zoom * writer->scene->row_height + 0.5) : zoom;
    int64_t rows = max64((int64_t)(writer->height / row_pixels), 1);
    int64_t columns = max64((int64_t)(writer->width / zoom) - (slanted ? (rows + 1) / 2 : 0), 1);
    struct point camera = camera_of(writer->scene, waypoint, slanted);
    /* Halves round down, as they do in LifeViewer. */
    int64_t top = -nearest((double)rows / 2 - camera.y);
    /* A view's slanting rows are shifted by whole cells, which the camera makes up for. */
    if (slanted)
        camera.x += (double)(floor_div(top, 2) + floor_div(top + rows, 2)) / 2 - camera.y / 2;
    int64_t left = -nearest((double)columns / 2 - camera.x);
    WRITE(writer, "{\"x\":%" PRId64 ",\"y\":%" PRId64 ",\"width\":%" PRId64 ",\"height\":%" PRId64 "}", left,
          top, columns, rows);
}

/* The generation after the last that is shown; 0 where the script does not say. */
static int64_t end_of(const struct script *script) {
    int64_t end = script->stop ? script->stop + 1 : script->loop;
    if (script->loop && script->loop < end)
        end = script->loop;
    if (end <= script->start && (script->track_x != 0 || script->track_y != 0))
        return script->start + TRACKED_GENERATIONS;
    return end > script->start ? end : 0;
}

static double fps_of(const struct script *script) {
    return script->speed > 0 ? fmin(script->speed, FASTEST_FPS) : USUAL_FPS;
}

static bool camera_travels(const struct script *script) {
    const struct waypoint *first = &script->waypoints.items[0];
    for (size_t i = 1; i < script->waypoints.count; i++) {
        const struct waypoint *other = &script->waypoints.items[i];
        if (other->has_x != first->has_x || other->has_y != first->has_y || other->x != first->x ||
            other->y != first->y || other->zoom != first->zoom || other->fits != first->fits)
            return true;
    }
    return false;
}

static double frames_to(const struct script *script, const struct waypoint *waypoint, int64_t before) {
    return waypoint->pause * fps_of(script) +
           (double)(waypoint->generation - before) / (double)max64(script->step, 1);
}

static void write_keyframes(const struct writer *writer) {
    const struct script *script = writer->script;
    const struct waypoint *waypoints = script->waypoints.items;
    struct waypoint last = waypoints[script->waypoints.count - 1];
    struct waypoint end = last;
    end.pause = 0;
    end.generation = max64(end_of(script) - 1, last.generation);
    double total = frames_to(script, &end, last.generation);
    for (size_t i = 1; i < script->waypoints.count; i++)
        total += frames_to(script, &waypoints[i], waypoints[i - 1].generation);
    double share = fmin((double)(writer->scene->max_frames - 1) / fmax(total, 1), 1);
    WRITE(writer, "\"fps\":%g,\"keyframes\":[", fps_of(script));
    int64_t frame = 0;
    for (size_t i = 0; i < script->waypoints.count + (end.generation > last.generation); i++) {
        const struct waypoint *waypoint = i < script->waypoints.count ? &waypoints[i] : &end;
        if (i)
            frame += max64((int64_t)(share * frames_to(script, waypoint, waypoints[i - 1].generation)), 1);
        WRITE(writer, "{\"frame\":%" PRId64 ",\"generation\":%" PRId64 ",\"view\":", frame,
              waypoint->generation);
        if (waypoint->fits)
            WRITE(writer, "\"all\"");
        else
            write_view(writer, waypoint, false);
        WRITE(writer, "},");
    }
    WRITE(writer, "],");
}

static void write_steady_camera(const struct writer *writer) {
    const struct script *script = writer->script;
    const struct waypoint *first = &script->waypoints.items[0];
    int64_t end = end_of(script);
    bool tracks = script->track_x != 0 || script->track_y != 0;
    if ((script->aims || tracks) && !first->fits) {
        WRITE(writer, "\"view\":");
        write_view(writer, first, writer->scene->slanted);
        WRITE(writer, ",");
    }
    if (script->start)
        WRITE(writer, "\"start\":%" PRId64 ",", script->start);
    if (end)
        WRITE(writer, "\"generations\":%" PRId64 ",", end - script->start);
    if (script->step > 1)
        WRITE(writer, "\"step\":%" PRId64 ",", script->step);
    if (script->speed > 0)
        WRITE(writer, "\"fps\":%g,", fps_of(script));
    double opening = script->waypoints.count > 1 ? script->waypoints.items[1].pause : 0;
    bool stops = script->stop && end == script->stop + 1;
    if (opening > 0 || stops)
        WRITE(writer, "\"hold\":[%g,%d],", opening, stops ? 2 : 0);
}

static void write_color(const struct writer *writer, const char *key, int32_t color) {
    if (color != NO_COLOR)
        WRITE(writer, "\"%s\":\"#%06" PRIx32 "\",", key, (uint32_t)color);
}

static void write_look(const struct writer *writer) {
    const struct script *script = writer->script;
    const int32_t *colors = script->colors;
    const int32_t *states = script->state_colors;
    bool two_states = writer->scene->states == 2;
    WRITE(writer, "\"cell_shape\":\"polygon\",\"colors\":{");
    write_color(writer, "dead", states[0] != NO_COLOR ? states[0] : colors[SCRIPT_DEAD]);
    write_color(writer, "alive", states[1] != NO_COLOR ? states[1] : colors[SCRIPT_ALIVE]);
    write_color(writer, "grid", colors[SCRIPT_GRID]);
    write_color(writer, "envelope", colors[SCRIPT_ENVELOPE]);
    WRITE(writer, "},");
    if (two_states && colors[SCRIPT_ENVELOPE] != NO_COLOR && colors[SCRIPT_ENVELOPE] != colors[SCRIPT_DEAD])
        WRITE(writer, "\"envelope\":true,");
    if (script->grid)
        WRITE(writer, "\"gridlines\":true,");
    if (script->graph)
        WRITE(writer, "\"plot\":true,");
}

static void write_text(const struct writer *writer, struct slice text) {
    WRITE(writer, "\"text\":\"");
    for (const char *at = text.at; at < text.end; at++) {
        bool escaped = *at == '\\' && at + 1 < text.end;
        at += escaped;
        if (escaped && *at == 'n')
            WRITE(writer, "\\n");
        else if (*at == '"' || *at == '\\')
            WRITE(writer, "\\%c", *at);
        else
            WRITE(writer, "%c", (uint8_t)*at < ' ' ? ' ' : *at);
    }
    WRITE(writer, "\",");
}

static void write_points(const struct writer *writer, const struct sketch *sketch) {
    const double *points = writer->script->coordinates.items + sketch->first;
    /* A note moves from generation 0 on, and a sketch from its first. */
    double x = (double)writer->scene->left - sketch->manner.dx * (double)sketch->manner.first;
    double y = (double)writer->scene->top - sketch->manner.dy * (double)sketch->manner.first;
    for (size_t i = 0; i < sketch->count; i += 2)
        WRITE(writer, "[%.3f,%.3f],", x + points[i], y + points[i + 1]);
}

/* By the parity of the sides that a ray to the right crosses. */
static bool is_inside(const double *points, size_t count, double x, double y) {
    bool inside = false;
    for (size_t i = 0, before = count - 2; i < count; before = i, i += 2) {
        const double *a = points + i;
        const double *b = points + before;
        if ((a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
            inside = !inside;
    }
    return inside;
}

/* A fill tints the cells whose centres it holds. False if it holds none, or too many. */
static bool write_fill(struct writer *writer, const struct sketch *sketch) {
    const double *points = writer->script->coordinates.items + sketch->first;
    struct rect box = {0};
    for (size_t i = 0; i < sketch->count; i += 2)
        box =
            rect_union(box, rect_move((struct rect){0, 0, 1, 1}, nearest(points[i]), nearest(points[i + 1])));
    int64_t area = rect_width(box) * rect_height(box);
    if (writer->filled + area > MOST_FILLED_CELLS ||
        writer->filling_work + area * (int64_t)sketch->count > MOST_FILLING_WORK)
        return false;
    writer->filled += area;
    writer->filling_work += area * (int64_t)sketch->count;
    size_t before = writer->json->size;
    for (int64_t y = box.top; y < box.bottom; y++)
        for (int64_t x = box.left; x < box.right; x++)
            if (is_inside(points, sketch->count, (double)x, (double)y))
                WRITE(writer, "%s[%" PRId64 ",%" PRId64 "],",
                      writer->json->size == before ? "\"cells\":[" : "", writer->scene->left + x,
                      writer->scene->top + y);
    return writer->json->size > before && WRITE(writer, "],");
}

static double size_of(const struct writer *writer, const struct sketch *sketch) {
    double zoom = zoom_at(writer, &writer->script->waypoints.items[0]);
    double scale = sketch->zoom > 0 && !camera_travels(writer->script) ? zoom / sketch->zoom : 1;
    double size = sketch->manner.size;
    if (sketch->kind == SKETCH_LABEL)
        return fmin(fmax((size > 0 ? size : USUAL_LABEL) * scale * LABEL_SCALE, SMALLEST_LABEL),
                    LARGEST_LABEL);
    return fmin(fmax((size > 0 ? size : USUAL_LINE) * scale, 1), WIDEST_LINE);
}

static void write_note(struct writer *writer, const struct sketch *sketch) {
    const struct manner *manner = &sketch->manner;
    WRITE(writer, "{");
    if (sketch->kind == SKETCH_LABEL) {
        write_text(writer, sketch->text);
        WRITE(writer, "\"at\":");
        write_points(writer, sketch);
    } else if (sketch->kind != SKETCH_FILL || !write_fill(writer, sketch)) {
        WRITE(writer, "\"%s\":[", sketch->kind == SKETCH_ARROW ? "arrow" : "line");
        write_points(writer, sketch);
        WRITE(writer, "],");
    }
    write_color(writer, "color", manner->color);
    int64_t moves[3];
    script_round_speed(manner->dx, manner->dy, &moves[0], &moves[1], &moves[2]);
    WRITE(writer,
          "\"size\":%.2f,\"during\":[%" PRId64 ",%" PRId64 "],\"moves\":[%" PRId64 ",%" PRId64 ",%" PRId64
          "]},",
          size_of(writer, sketch), manner->first, manner->last, moves[0], moves[1], moves[2]);
}

bool script_write_config(struct task *task, const struct script *script, const struct script_scene *scene,
                         struct buffer *json) {
    struct writer writer = {.task = task,
                            .script = script,
                            .scene = scene,
                            .json = json,
                            .width = script->width ? (double)script->width : USUAL_SIDE,
                            .height = script->height ? (double)script->height : USUAL_SIDE};
    WRITE(&writer, "{");
    if (script->width || script->height || script->aims)
        WRITE(&writer, "\"size\":[%g,%g],", writer.width, writer.height);
    if (camera_travels(script))
        write_keyframes(&writer);
    else
        write_steady_camera(&writer);
    write_look(&writer);
    for (size_t i = 0; i < script->sketches.count; i++) {
        WRITE(&writer, "%s", i ? "" : "\"notes\":[");
        write_note(&writer, &script->sketches.items[i]);
    }
    return WRITE(&writer, "%s}", script->sketches.count ? "]" : "");
}
