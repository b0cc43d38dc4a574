/* What sinks ask of a movie's timing. */
#include "output/encode/sink.h"

#include <math.h>

/* More than the rounding error of a continued fraction's rest, and less than any true one. */
#define ROUNDING_SLACK 1e-9

double movie_hold(const struct movie *movie, int64_t frame) {
    double seconds = 0;
    if (frame == 0)
        seconds += movie->playback.hold.first;
    if (frame == movie->frames - 1)
        seconds += movie->playback.hold.last;
    return seconds;
}

void movie_warn_if_too_fast(struct task *task, const struct movie *movie, const char *format) {
    if (movie->frames > 1 && movie->playback.fps > FASTEST_BROWSER_FPS)
        task_warn(task,
                  "browsers may play %s of more than %d frames a second at 10; lower fps, and raise "
                  "step for the same pace",
                  format, FASTEST_BROWSER_FPS);
}

struct fraction {
    double above, below;
};

/* The last convergent of the continued fraction that fits. */
void movie_fraction(double value, uint32_t *numerator, uint32_t *denominator) {
    struct fraction before = {0, 1};
    struct fraction best = {1, 0};
    double rest = value;
    while (true) {
        double whole = floor(rest + ROUNDING_SLACK);
        struct fraction next = {whole * best.above + before.above, whole * best.below + before.below};
        if (next.above > UINT16_MAX || next.below > UINT16_MAX)
            break;
        before = best;
        best = next;
        if (rest - whole < ROUNDING_SLACK)
            break;
        rest = 1 / (rest - whole);
    }
    *numerator = (uint32_t)best.above;
    *denominator = (uint32_t)best.below;
}
