/* Plays a file from any encoder, by the player that its first bytes call for. */
#include "output/encode/screen.h"

#include <string.h>

static const struct player {
    const char *signature;
    bool (*play)(struct screen *screen, const struct buffer *file);
} PLAYERS[] = {{"GIF8", gif_play}, {"\x89PNG\r\n\x1a\n", png_play}, {"RIFF", webp_play}};

bool movie_fingerprint(struct task *task, const struct buffer *file, struct digest *digest) {
    for (size_t i = 0; i < COUNT_OF(PLAYERS); i++) {
        size_t size = strlen(PLAYERS[i].signature);
        if (file->size < size || memcmp(file->data, PLAYERS[i].signature, size) != 0)
            continue;
        struct screen screen = {.task = task, .digest = digest};
        digest_add_text(digest, PLAYERS[i].signature);
        bool played = PLAYERS[i].play(&screen, file);
        return screen_close(&screen) && played;
    }
    return false;
}
