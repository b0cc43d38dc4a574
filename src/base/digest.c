#include "base/digest.h"

#include "base/bytes.h"
#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Each round is a bijection of the state, so a change to one word can never go unnoticed. */
static void absorb(struct digest *digest, uint64_t word) {
    uint64_t low = (digest->low ^ word) * GOLDEN_MULTIPLIER + 1;
    uint64_t high = (digest->high + (low ^ low >> 32)) * MIXING_MULTIPLIER;
    digest->low = high ^ high >> 29;
    digest->high = low;
}

void digest_add(struct digest *digest, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    for (size_t i = 0; i < size;) {
        if (digest->size % 8 == 0 && size - i >= 8) {
            absorb(digest, load_little(at + i));
            digest->size += 8;
            i += 8;
            continue;
        }
        digest->pending |= (uint64_t)at[i] << (digest->size % 8 * 8);
        digest->size++;
        i++;
        if (digest->size % 8 == 0) {
            absorb(digest, digest->pending);
            digest->pending = 0;
        }
    }
}

void digest_add_text(struct digest *digest, const char *text) {
    digest_add(digest, text, strlen(text) + 1);
}

void digest_add_number(struct digest *digest, int64_t number) {
    uint8_t bytes[8];
    store_little(bytes, (uint64_t)number);
    digest_add(digest, bytes, sizeof bytes);
}

static struct digest finished(struct digest digest) {
    absorb(&digest, digest.pending);
    /* These rounds spread the last word over both halves. */
    for (int round = 0; round < 3; round++)
        absorb(&digest, digest.size);
    return digest;
}

uint64_t digest_number(struct digest digest) {
    return finished(digest).low;
}

char *digest_format(struct digest digest, char text[DIGEST_TEXT_SIZE]) {
    digest = finished(digest);
    snprintf(text, DIGEST_TEXT_SIZE, "%016" PRIx64 "%016" PRIx64, digest.low, digest.high);
    return text;
}
