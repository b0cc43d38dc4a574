/* A canvas on which a file's frames are played, for movie_fingerprint(). Its functions return false for a
 * damaged file, and fail the task only when memory or time runs out. */
#ifndef LIFEGIF_OUTPUT_ENCODE_SCREEN_H
#define LIFEGIF_OUTPUT_ENCODE_SCREEN_H

#include "output/encode/encoder.h"

/* On the canvas, a pixel that cannot be seen is all zeros. */
struct rgba {
    uint8_t red, green, blue, alpha;
};

/* It begins with its task and digest, and all else zero. */
struct screen {
    struct task *task;
    struct digest *digest;
    int64_t width, height;
    struct rgba *patch; /* where a player decodes the next frame, with no gaps between its rows */
    int64_t looping;    /* as the format counts it */

    struct rgba *canvas, *saved;
    int64_t stills;
    struct digest still; /* of the picture that is showing */
    double seconds;      /* for which it has been */
};

/* In the order of APNG's numbers. */
enum disposal { DISPOSAL_KEEP, DISPOSAL_WIPE, DISPOSAL_RESTORE };

struct showing {
    struct rect rect;
    enum disposal disposal;
    bool over; /* transparent pixels leave what is under them */
    double seconds;
};

bool screen_open(struct screen *screen, int64_t width, int64_t height);
bool screen_fits(const struct screen *screen, struct rect rect);
/* Draws the patch, looks at the canvas, and disposes of the patch. */
bool screen_show(struct screen *screen, struct showing showing);
/* Completes the digest, and frees the canvas. Tells whether anything was shown. */
bool screen_close(struct screen *screen);

bool gif_play(struct screen *screen, const struct buffer *file);
bool webp_play(struct screen *screen, const struct buffer *file);
bool png_play(struct screen *screen, const struct buffer *file);

#endif
