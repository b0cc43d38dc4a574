#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool buffer_reserve(struct task *task, struct buffer *buffer, size_t extra) {
    if (!memory_reserve(task, &buffer->data, &buffer->capacity, buffer->size + extra + 1, 1))
        return false;
    buffer->data[buffer->size] = '\0';
    return true;
}

bool buffer_append(struct task *task, struct buffer *buffer, const void *bytes, size_t size) {
    if (!buffer_reserve(task, buffer, size))
        return false;
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer_truncate(buffer, buffer->size + size);
    return true;
}

bool buffer_add(struct task *task, struct buffer *buffer, const char *text) {
    return buffer_append(task, buffer, text, strlen(text));
}

__attribute__((format(printf, 3, 0))) static bool append_format(struct task *task, struct buffer *buffer,
                                                                const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        return task_fail(task, FAILURE_MEMORY, "out of memory while formatting text");
    if (!buffer_reserve(task, buffer, (size_t)length))
        return false;
    vsnprintf(buffer->data + buffer->size, (size_t)length + 1, format, arguments);
    buffer->size += (size_t)length;
    return true;
}

bool buffer_printf(struct task *task, struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool ok = append_format(task, buffer, format, arguments);
    va_end(arguments);
    return ok;
}

char *string_printf(struct task *task, const char *format, ...) {
    struct buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    append_format(task, &buffer, format, arguments);
    va_end(arguments);
    return buffer.data;
}

void buffer_truncate(struct buffer *buffer, size_t size) {
    assert(size == 0 || size < buffer->capacity);
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = '\0';
}

const char *buffer_text(const struct buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

void buffer_free(struct buffer *buffer) {
    memory_free(buffer->data);
    *buffer = (struct buffer){0};
}
