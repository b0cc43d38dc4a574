#include "draw/focusing.h"

#include "draw/surface.h"

/* Fewer frames do not pay for copying their cells. Each try doubles their number. */
enum { FEWEST_FRAMES = 8, MOST_FRAMES = 128 };
/* In cells. Shading and names look a little beyond the window. */
enum { WINDOW_MARGIN = 64 };

int64_t focus_on_coming_frames(struct source *close_up, const struct sequence *sequence, int64_t frame) {
    struct focus tried = {0};
    struct focus best = {0};
    int64_t best_count = 0;
    for (int64_t count = 1; count <= MOST_FRAMES && frame + count <= sequence->frames; count++) {
        struct transform transform = sequence_transform(sequence, frame + count - 1);
        struct rect window = lattice_cells_in(sequence->lattice, transform_window(&transform));
        tried.rect = rect_union(tried.rect, rect_grow(window, WINDOW_MARGIN));
        tried.until = sequence_generation(sequence, frame + count - 1);
        if (rect_area(tried.rect) > SMALL_WINDOW_CELLS)
            break;
        if (count < max64(2 * best_count, FEWEST_FRAMES))
            continue;
        if (!close_up_would_gain(close_up, tried))
            break;
        best = tried;
        best_count = count;
    }
    if (!best_count)
        return frame + FEWEST_FRAMES;
    bool is_focused = close_up_focus(close_up, best);
    return frame + (is_focused ? best_count : FEWEST_FRAMES);
}
