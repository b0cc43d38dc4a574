/* One picture through libwebp, within the task's time. */
#ifndef LIFEGIF_OUTPUT_ENCODE_WEBP_JOB_H
#define LIFEGIF_OUTPUT_ENCODE_WEBP_JOB_H

#include <stdint.h>

#include "base/buffer.h"

struct webp_request {
    uint32_t *pixels; /* 0xAARRGGBB; they may be changed */
    int width, height;
    int method; /* libwebp's, as is the quality */
    float quality;
};

/* Appends a whole lossless WebP file. */
MUST_CHECK bool webp_compress(struct task *task, struct webp_request request, struct buffer *bytes);

#endif
