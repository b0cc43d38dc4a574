/* A growable run of bytes, always followed by a zero so that it doubles as a string. A zeroed struct is
 * empty. A failure stays in the task, so a writer may append many pieces and ask task_ok() once. */
#ifndef LIFEGIF_BASE_BUFFER_H
#define LIFEGIF_BASE_BUFFER_H

#include "base/task.h"

struct buffer {
    char *data;
    size_t size, capacity;
};

/* Makes room for `extra` more bytes. */
MUST_CHECK bool buffer_reserve(struct task *task, struct buffer *buffer, size_t extra);
bool buffer_append(struct task *task, struct buffer *buffer, const void *bytes, size_t size);
bool buffer_add(struct task *task, struct buffer *buffer, const char *text);
bool buffer_printf(struct task *task, struct buffer *buffer, const char *format, ...) PRINTF_LIKE(3);
void buffer_truncate(struct buffer *buffer, size_t size);
/* The contents as a string; never NULL. */
const char *buffer_text(const struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* A new string, for memory_free(); NULL on failure. */
MUST_CHECK char *string_printf(struct task *task, const char *format, ...) PRINTF_LIKE(2);

#endif
