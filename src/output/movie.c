/* A plan's frames in pixels, through an encoder. */
#include "draw/raster/raster.h"
#include "output/writers.h"

static bool draw_picture(const struct plan *plan, struct drawing *drawing, struct tiling tiling,
                         int64_t index, struct raster *raster) {
    int64_t tiles = tiling.columns * tiling.rows;
    if (tiles > 1)
        raster->surface.fill(&raster->surface, picture_rect(raster->canvas.picture), 0);
    for (int64_t tile = 0; tile < tiles && index * tiles + tile < plan->frames; tile++) {
        int64_t x = tile % tiling.columns * (plan->width + tiling.gap);
        int64_t y = tile / tiling.columns * (plan->height + tiling.gap);
        if (!drawing_draw_frame(drawing, index * tiles + tile, x, y, &raster->surface))
            return false;
    }
    return true;
}

static bool draw_pictures(const struct write_context *context, struct tiling tiling,
                          struct encoder *encoder) {
    struct drawing *drawing = drawing_create(context->task, context->plan, context->sources);
    struct raster raster = raster_open(context->task);
    for (int64_t index = 0; drawing && index < tiling.pictures; index++) {
        raster.canvas.picture = encoder_picture(encoder);
        if (!raster.canvas.picture || !draw_picture(context->plan, drawing, tiling, index, &raster))
            break;
        encoder_submit(encoder, &raster.shown);
    }
    raster_close(&raster);
    drawing_destroy(drawing);
    return task_ok(context->task);
}

static bool has_one_palette(const struct plan *plan) {
    for (int64_t frame = 0; frame < plan->frames; frame++)
        if (plan->timeline[frame].fade)
            return false;
    for (size_t i = 1; i < plan->shot_count; i++)
        if (!palette_equal(&plan->shots[i].palette, &plan->shots[0].palette))
            return false;
    return true;
}

bool movie_write(const struct write_context *context, const struct sink_type *sink, struct tiling tiling) {
    const struct plan *plan = context->plan;
    struct movie movie = {.width = tiling_length(tiling.columns, plan->width, tiling.gap),
                          .height = tiling_length(tiling.rows, plan->height, tiling.gap),
                          .frames = tiling.pictures,
                          .palette = plan->shots[0].palette,
                          .changes_palette = !has_one_palette(plan),
                          .page = plan->shots[0].palette.colors[plan->shots[0].page_ink],
                          .playback = plan->playback,
                          .points_per_pixel = plan->points_per_pixel};
    struct encoder *encoder =
        encoder_create(context->task, sink, &movie, context->destination, context->threads);
    bool ok = encoder && draw_pictures(context, tiling, encoder) && encoder_finish(encoder);
    encoder_destroy(encoder);
    return ok;
}
