/* A figure's frames in pixels, through an encoder. */
#include "format/writers.h"

#include "encode/sink.h"
#include "render/raster.h"

/* By default a movie lasts a second, within what can be followed and what looks smooth. */
enum { SLOWEST_USUAL_FPS = 4, FASTEST_USUAL_FPS = 30 };

static bool draw_frames(struct figure *figure, struct encoder *encoder) {
    struct raster raster = raster_open(figure->task);
    for (int64_t frame = 0; frame < figure->frames; frame++) {
        raster.canvas.picture = encoder_picture(encoder);
        if (!raster.canvas.picture || !figure_draw(figure, frame, &raster.surface))
            break;
        encoder_submit(encoder);
    }
    raster_close(&raster);
    return task_ok(figure->task);
}

static bool encode(const struct take *take, struct figure *figure, const struct sink_type *sink) {
    struct movie movie = {.width = figure->width,
                          .height = figure->height,
                          .frames = figure->frames,
                          .palette = figure->palette,
                          .playing = take->playing};
    if (movie.playing.fps == 0)
        movie.playing.fps = (double)clamp64(movie.frames, SLOWEST_USUAL_FPS, FASTEST_USUAL_FPS);
    struct encoder *encoder = encoder_create(take->task, sink, &movie, take->destination, take->threads);
    bool ok = encoder && draw_frames(figure, encoder) && encoder_finish(encoder);
    encoder_destroy(encoder);
    return ok;
}

bool movie_shoot(const struct take *take, struct figure *figure, const struct sink_type *sink,
                 struct summary *summary) {
    const struct panel *panel = take->panel;
    look_warn_of_idle_colors(take->task, &panel->look, universe_world(panel->director.universe)->rule);
    look_warn_if_invisible(take->task, &figure->palette, &panel->pass->inks, !sink->opaque);
    *summary = (struct summary){.frames = panel->plan.frames,
                                .width = panel->plan.stage.width,
                                .height = panel->plan.stage.height,
                                .background = figure->palette.colors[0]};
    return encode(take, figure, sink);
}

bool movie_write(const struct format *format, const struct take *take, struct summary *summary) {
    const struct sink_type *sink = take->numbered ? format->numbered_sink : format->sink;
    struct figure figure = {.task = take->task};
    bool ok =
        figure_add(&figure, (struct slot){.panel = take->panel}) && movie_shoot(take, &figure, sink, summary);
    figure_free(&figure);
    return ok;
}

bool format_write_poster(const struct take *take) {
    struct figure figure = {.task = take->task};
    bool ok = figure_add(&figure, (struct slot){.panel = take->panel, .still = true, .frame = 0}) &&
              encode(take, &figure, &stills_sink);
    figure_free(&figure);
    return ok;
}
