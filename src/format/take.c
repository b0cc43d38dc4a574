/* What the writers of pictures share. */
#include "format/writers.h"

/* By default a movie lasts a second, within what can be followed and what looks smooth. */
enum { SLOWEST_USUAL_FPS = 4, FASTEST_USUAL_FPS = 30 };

double take_fps(const struct take *take, int64_t frames) {
    return take->playing.fps > 0 ? take->playing.fps
                                 : (double)clamp64(frames, SLOWEST_USUAL_FPS, FASTEST_USUAL_FPS);
}

bool take_begin_figure(const struct take *take, bool keeps_transparency, struct figure *figure,
                       struct summary *summary) {
    const struct layout *layout = take->layout;
    const struct panel *panel = take->panel;
    if (!figure_begin(take->task, layout, figure))
        return false;
    /* A colour that one panel has no use for may serve another. */
    if (!take->quiet_colors && layout->slots.items[layout->slots.count - 1].panel == panel)
        look_warn_of_idle_colors(take->task, &panel->look, universe_world(panel->director.universe)->rule,
                                 panel->dress.types != NULL);
    look_warn_if_invisible(take->task, &figure->palette, &panel->pass->inks, keeps_transparency);
    *summary = (struct summary){.frames = layout->frames,
                                .width = layout->width,
                                .height = layout->height,
                                .background = figure->palette.colors[0]};
    return true;
}

bool take_write_vectors(const struct take *take, const struct vector_type *type, struct vector *vector,
                        vector_writer *write, struct summary *summary) {
    const struct destination *destination = take->destination;
    struct figure figure;
    bool begun = take_begin_figure(take, true, &figure, summary);
    struct output *output = begun ? destination->open(destination->context, 0) : NULL;
    vector_open(vector, type, take->task, &figure.palette);
    bool written = output && write(take, &figure, vector, output);
    vector_close(vector);
    figure_end(&figure);
    if (written)
        return destination->close(destination->context, output);
    output_destroy(output);
    return false;
}
