/* A file or a pipe that is read from its start to its end, a piece at a time. Its errors do not name it. */
#ifndef LIFEGIF_OS_BYTE_STREAM_H
#define LIFEGIF_OS_BYTE_STREAM_H

#include "base/text.h"

/* Without a descriptor, it is a stream of the bytes that are ahead. */
struct byte_stream {
    struct task *task;
    struct slice ahead; /* bytes that are in memory already, and come next */
    int descriptor;
    bool has_descriptor;
    char first_bytes[8];
};

/* "-" is standard input. The first few bytes are then `ahead`, to tell the format by. The stream must stay
 * where it is. Close it even after a failure. */
MUST_CHECK bool byte_stream_open(struct task *task, const char *path, struct byte_stream *stream);
/* Returns fewer bytes than were asked for only at the end, or on a failure. */
size_t byte_stream_read(struct byte_stream *stream, void *bytes, size_t size);
void byte_stream_close(struct byte_stream *stream);

/* What a message calls the stream of that path. */
const char *byte_stream_name(const char *path);

#endif
