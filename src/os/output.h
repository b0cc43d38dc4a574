/* Files that appear whole or not at all. Bytes go to a temporary file beside the target, which takes the
 * target's name only on commit. A device, a pipe or "-" is written directly; a symbolic link is followed. */
#ifndef LIFEGIF_OS_OUTPUT_H
#define LIFEGIF_OS_OUTPUT_H

#include "base/buffer.h"
#include "base/digest.h"
#include "base/text.h"
#include "os/temporary.h"

struct output;

/* Makes missing folders. Errors name the path. */
MUST_CHECK struct output *output_create(struct task *task, const char *path);

/* Files that are closed while they wait for their commit, since they may be more than can stay open. A zeroed
 * struct has not begun. */
struct output_series {
    struct temporary owner;
    int64_t next_number;
};

/* The folder holds the files, or the folders that do. End the series once its outputs are destroyed. */
MUST_CHECK bool output_series_begin(struct task *task, const char *folder, struct output_series *series);
MUST_CHECK struct output *output_create_in_series(struct task *task, const char *path,
                                                  struct output_series *series);
void output_series_end(struct output_series *series);

/* Takes over an open descriptor, which need not block, even on failure. Errors call it `name`. */
MUST_CHECK struct output *output_adopt(struct task *task, int descriptor, const char *name);
/* An output that touches no file. It keeps the bytes in `copy` and their fingerprint in `digest`, where those
 * are not NULL. */
MUST_CHECK struct output *output_create_dry(struct task *task, struct buffer *copy, struct digest *digest);

bool output_write(struct output *output, const void *bytes, size_t size);
int64_t output_size(const struct output *output);
/* Finishes writing and frees the descriptor, so that many outputs can wait to be committed together. */
MUST_CHECK bool output_close(struct output *output);
MUST_CHECK bool output_commit(struct output *output);
/* Removes whatever was not committed. Takes NULL. */
void output_destroy(struct output *output);

/* Writes a file in one go, unless it already holds just these bytes. It is for what cannot be made again, so
 * it syncs before it replaces. Other outputs do not: that would add a tenth or more to a render's time. */
MUST_CHECK bool output_save(struct task *task, const char *path, const struct buffer *bytes);
/* The fingerprint of a file's bytes as they are stored; false if it cannot be read. */
MUST_CHECK bool output_fingerprint(const char *path, struct digest *digest);

#endif
