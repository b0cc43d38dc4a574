/* What the sinks of PNG and APNG share: libdeflate compresses the rows, and libpng writes the chunks. */
#ifndef LIFEGIF_OUTPUT_ENCODE_PNG_FILE_H
#define LIFEGIF_OUTPUT_ENCODE_PNG_FILE_H

#include "output/encode/sink.h"

/* Compresses a rect of the picture into PNG image data. `scratch` is as in sink.h. */
bool png_compress(struct task *task, const struct movie *movie, void **scratch, const struct picture *picture,
                  struct rect rect, struct buffer *out);
void png_release_scratch(void *scratch);

/* A chunk holds 32-bit numbers and then bytes. It may have none of either. */
struct chunk {
    const char *name;
    const uint32_t *numbers;
    size_t count;
    const void *bytes;
    size_t size;
};

bool png_put_chunk(struct sink *sink, const struct chunk *chunk);
/* The signature, the header and the palette. */
bool png_put_header(struct sink *sink);
bool png_put_end(struct sink *sink);
/* A whole still picture. */
bool png_put_still(struct sink *sink, const struct buffer *data);

#endif
