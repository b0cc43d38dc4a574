/* Optimisers merge equal frames, so the fingerprint is of stills: each picture that differs from the one
 * before, and how long it stays. A file of one still has no timing to speak of. */
#include "output/encode/screen.h"

#include "base/memory.h"

#include <string.h>

static size_t canvas_bytes(const struct screen *screen) {
    return (size_t)(screen->width * screen->height) * sizeof(struct rgba);
}

bool screen_fits(const struct screen *screen, struct rect rect) {
    return !rect_empty(rect) && rect_holds((struct rect){0, 0, screen->width, screen->height}, rect);
}

bool screen_open(struct screen *screen, int64_t width, int64_t height) {
    if (width < 1 || height < 1 || width > CANVAS_LIMIT || height > CANVAS_LIMIT)
        return false;
    size_t area = (size_t)(width * height);
    screen->canvas = memory_alloc(screen->task, 3 * area, sizeof(struct rgba));
    if (!screen->canvas)
        return false;
    screen->saved = screen->canvas + area;
    screen->patch = screen->saved + area;
    screen->width = width;
    screen->height = height;
    digest_add_number(screen->digest, width);
    return true;
}

/* In whole microseconds, so that a sum of thirds equals its total. */
static void end_still(struct screen *screen) {
    digest_add_number(screen->digest, (int64_t)(screen->seconds * 1e6 + 0.5));
    screen->seconds = 0;
}

static void look(struct screen *screen, double seconds) {
    struct digest picture = {0};
    digest_add(&picture, screen->canvas, canvas_bytes(screen));
    if (!screen->stills || memcmp(&picture, &screen->still, sizeof picture) != 0) {
        end_still(screen);
        digest_add(screen->digest, &picture, sizeof picture);
        screen->still = picture;
        screen->stills++;
    }
    screen->seconds += seconds;
}

static void draw_patch(struct screen *screen, struct rect rect, bool over) {
    const struct rgba *patch = screen->patch;
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        struct rgba *row = screen->canvas + y * screen->width;
        for (int64_t x = rect.left; x < rect.right; x++) {
            struct rgba pixel = *patch++;
            if (pixel.alpha)
                row[x] = pixel;
            else if (!over)
                row[x] = (struct rgba){0};
        }
    }
}

static void wipe(struct screen *screen, struct rect rect) {
    for (int64_t y = rect.top; y < rect.bottom; y++)
        memset(screen->canvas + y * screen->width + rect.left, 0,
               (size_t)rect_width(rect) * sizeof(struct rgba));
}

bool screen_show(struct screen *screen, struct showing showing) {
    assert(screen_fits(screen, showing.rect));
    if (showing.disposal == DISPOSAL_RESTORE)
        memcpy(screen->saved, screen->canvas, canvas_bytes(screen));
    draw_patch(screen, showing.rect, showing.over);
    look(screen, showing.seconds);
    if (showing.disposal == DISPOSAL_RESTORE)
        memcpy(screen->canvas, screen->saved, canvas_bytes(screen));
    else if (showing.disposal == DISPOSAL_WIPE)
        wipe(screen, showing.rect);
    return task_continue(screen->task);
}

bool screen_close(struct screen *screen) {
    memory_free(screen->canvas);
    if (screen->stills > 1) {
        end_still(screen);
        digest_add_number(screen->digest, screen->looping);
    }
    return screen->stills > 0;
}
