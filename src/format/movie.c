/* A figure's frames in pixels, through an encoder. */
#include "format/writers.h"

#include "encode/sink.h"
#include "render/raster.h"

static bool draw_picture(struct figure *figure, struct tiling tiling, int64_t index, struct raster *raster) {
    const struct layout *layout = figure->layout;
    int64_t tiles = tiling.columns * tiling.rows;
    if (tiles > 1)
        raster->surface.fill(&raster->surface, picture_rect(raster->canvas.picture), 0);
    for (int64_t tile = 0; tile < tiles && index * tiles + tile < layout->frames; tile++) {
        int64_t x = tile % tiling.columns * (layout->width + tiling.gap);
        int64_t y = tile / tiling.columns * (layout->height + tiling.gap);
        if (!figure_draw(figure, index * tiles + tile, x, y, &raster->surface))
            return false;
    }
    return true;
}

static bool draw_pictures(struct figure *figure, struct tiling tiling, struct encoder *encoder) {
    struct raster raster = raster_open(figure->task, &figure->palette);
    for (int64_t index = 0; index < tiling.pictures; index++) {
        raster.canvas.picture = encoder_picture(encoder);
        if (!raster.canvas.picture || !draw_picture(figure, tiling, index, &raster))
            break;
        encoder_submit(encoder);
    }
    raster_close(&raster);
    return task_ok(figure->task);
}

static bool draw_laps(struct figure *figure, struct tiling tiling, int64_t laps, struct encoder *encoder) {
    struct task *task = figure->task;
    const struct layout *layout = figure->layout;
    for (int64_t lap = 1; draw_pictures(figure, tiling, encoder) && lap < laps; lap++) {
        figure_end(figure);
        if (!figure_begin(task, layout, figure))
            break;
    }
    return task_ok(task);
}

static bool encode(const struct take *take, struct figure *figure, struct tiling tiling,
                   const struct sink_type *sink, struct summary *summary) {
    struct movie movie = {.width = tiling_length(tiling.columns, take->layout->width, tiling.gap),
                          .height = tiling_length(tiling.rows, take->layout->height, tiling.gap),
                          .frames = tiling.pictures,
                          .palette = figure->palette,
                          .playing = take->playing};
    movie.playing.fps = take_fps(take, movie.frames);
    int64_t laps = sink->plays_once ? movie_laps(&movie) : 1;
    movie.lap = movie.frames;
    movie.frames *= laps;
    summary->frames *= laps;
    struct encoder *encoder = encoder_create(take->task, sink, &movie, take->destination, take->threads);
    bool ok = encoder && draw_laps(figure, tiling, laps, encoder) && encoder_finish(encoder);
    encoder_destroy(encoder);
    return ok;
}

bool movie_shoot(const struct take *take, struct tiling tiling, const struct sink_type *sink,
                 struct summary *summary) {
    struct figure figure;
    bool ok = take_begin_figure(take, !sink->opaque, &figure, summary) &&
              encode(take, &figure, tiling, sink, summary);
    figure_end(&figure);
    return ok;
}

bool movie_write(const struct format *format, const struct take *take, struct summary *summary) {
    struct tiling tiling = {.pictures = take->layout->frames, .columns = 1, .rows = 1};
    return movie_shoot(take, tiling, take->numbered ? format->numbered_sink : format->sink, summary);
}

bool format_write_poster(const struct take *take) {
    /* The picture itself follows, and gives the warnings. */
    struct listener listener = take->task->listener;
    take->task->listener.warn = NULL;
    struct summary summary;
    bool ok =
        movie_shoot(take, (struct tiling){.pictures = 1, .columns = 1, .rows = 1}, &stills_sink, &summary);
    take->task->listener = listener;
    return ok;
}
