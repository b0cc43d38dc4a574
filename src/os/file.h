/* Reading files, and working with paths. */
#ifndef LIFEGIF_OS_FILE_H
#define LIFEGIF_OS_FILE_H

#include "base/buffer.h"
#include "base/memory.h"
#include "os/byte_stream.h"

#define FILE_SIZE_LIMIT ((size_t)1 << 30)

/* Reads a whole file, or standard input for "-", into an empty buffer, which the caller frees even on
 * failure. Gzipped content is unpacked. Errors name the file. */
MUST_CHECK bool file_read(struct task *task, const char *path, struct buffer *bytes);
/* The same for the rest of a stream, whose errors do not name it. */
MUST_CHECK bool file_read_stream(struct byte_stream *stream, struct buffer *bytes);
/* Unpacks the buffer in place if it is gzipped. */
MUST_CHECK bool file_gunzip(struct task *task, struct buffer *bytes);

/* Stores the beginning of a file, and a zero after it, in `size` bytes. Returns its length: 0 if it is
 * unreadable. */
size_t file_peek(const char *path, char *start, size_t size);

/* The folder of temporary files. */
const char *folder_of_temporaries(void);

bool file_exists(const char *path);     /* and is no folder */
bool file_is_special(const char *path); /* a device, a pipe or a socket */
bool folder_exists(const char *path);
/* Makes a folder with those that lead to it, where they are missing. "" is the working folder. */
MUST_CHECK bool folder_make(struct task *task, const char *folder);
/* Makes the folders that lead to `path`. */
MUST_CHECK bool folder_make_parents(struct task *task, const char *path);

struct names {
    char **items;
    size_t count, capacity;
};

/* Adds a copy. */
bool names_add(struct task *task, struct names *names, const char *name);
void names_free(struct names *names);
void names_sort(struct names *names);
/* Whether a sorted list has the name. */
bool names_contain(const struct names *names, const char *name);
/* The names in a folder, but for hidden ones, in byte order. */
bool folder_list(struct task *task, const char *path, struct names *names);

/* These return new strings, for memory_free(). An absolute `name`, or an empty `folder`, gives `name`. */
MUST_CHECK char *path_join(struct task *task, const char *folder, const char *name);
MUST_CHECK char *path_folder(struct task *task, const char *path);
/* An absolute path without links, "." or "..", whether or not the file exists: equal files give equal paths.
 */
MUST_CHECK char *path_resolve(struct task *task, const char *path);

/* The way from one such path, of a folder, to another. */
MUST_CHECK char *path_from_folder(struct task *task, const char *real_folder, const char *real_path);

const char *path_name(const char *path);
/* The name without its extension, and without ".gz". */
struct slice path_stem(const char *path);
/* Adds text to a path as one harmless name: separators, control characters and a leading dot become "_". */
bool path_add_name(struct task *task, struct buffer *path, struct slice text);

#endif
