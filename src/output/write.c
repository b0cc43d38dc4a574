#include "output/writers.h"

/* A format has either a sink, which encodes pixels, or a writer of its own. */
static const struct {
    const struct sink_type *sink;
    format_writer *write;
} WRITERS[FORMAT_COUNT] = {[FORMAT_GIF] = {.sink = &gif_sink},  [FORMAT_APNG] = {.sink = &apng_sink},
                           [FORMAT_PNG] = {.sink = &apng_sink}, [FORMAT_SHEET] = {.sink = &stills_sink},
                           [FORMAT_Y4M] = {.sink = &y4m_sink},  [FORMAT_WEBP] = {.sink = &webp_sink},
                           [FORMAT_RLE] = {.write = rle_write}, [FORMAT_SVG] = {.write = svg_write},
                           [FORMAT_PDF] = {.write = pdf_write}, [FORMAT_CSV] = {.write = csv_write},
                           [FORMAT_MP4] = {.write = mp4_write}, [FORMAT_WEBM] = {.write = webm_write}};

bool write_plan(const struct write_context *context, struct summary *summary) {
    const struct plan *plan = context->plan;
    enum format_id id = plan->format->id;
    *summary = (struct summary){.frames = plan->frames,
                                .width = plan->width,
                                .height = plan->height,
                                .background = plan->shots[0].palette.colors[plan->shots[0].page_ink]};
    if (WRITERS[id].write)
        return WRITERS[id].write(context, summary);
    return movie_write(context, plan->is_numbered ? &stills_sink : WRITERS[id].sink, plan->tiling);
}

bool write_poster(const struct write_context *context) {
    /* The picture itself follows, and gives the warnings. */
    struct listener listener = context->task->listener;
    context->task->listener.warn = NULL;
    bool ok = movie_write(context, &stills_sink, (struct tiling){.pictures = 1, .columns = 1, .rows = 1});
    context->task->listener = listener;
    return ok;
}
