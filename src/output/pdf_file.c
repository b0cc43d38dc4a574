#include "output/pdf_file.h"

#include <inttypes.h>

static void put_text(struct pdf_file *file, struct buffer *text) {
    output_write(file->output, text->data, text->size);
    buffer_free(text);
}

size_t pdf_reserve(struct pdf_file *file) {
    return ARRAY_PUSH(file->task, &file->offsets, 0) ? file->offsets.count : 0;
}

void pdf_put(struct pdf_file *file, size_t number, const char *entries, const struct buffer *stream) {
    if (!task_ok(file->task))
        return;
    struct buffer text = {0};
    /* The second line tells programs that the file is binary. */
    if (output_size(file->output) == 0)
        buffer_add(file->task, &text, "%PDF-1.5\n%\xe2\xe3\xcf\xd3\n");
    file->offsets.items[number - 1] = output_size(file->output) + (int64_t)text.size;
    buffer_printf(file->task, &text, "%zu 0 obj\n<<%s", number, entries);
    if (stream) {
        buffer_printf(file->task, &text, "/Length %zu>>\nstream\n", stream->size);
        buffer_append(file->task, &text, buffer_text(stream), stream->size);
    }
    buffer_add(file->task, &text, stream ? "\nendstream\nendobj\n" : ">>\nendobj\n");
    put_text(file, &text);
}

void pdf_finish(struct pdf_file *file, size_t catalog) {
    struct buffer text = {0};
    size_t size = file->offsets.count + 1;
    buffer_printf(file->task, &text, "xref\n0 %zu\n0000000000 65535 f \n", size);
    for (size_t i = 0; i < file->offsets.count; i++)
        buffer_printf(file->task, &text, "%010" PRId64 " 00000 n \n", file->offsets.items[i]);
    buffer_printf(file->task, &text, "trailer\n<</Size %zu/Root %zu 0 R>>\nstartxref\n%" PRId64 "\n%%%%EOF\n",
                  size, catalog, output_size(file->output));
    put_text(file, &text);
}

void pdf_free(struct pdf_file *file) {
    memory_free(file->offsets.items);
    for (size_t i = 0; i < file->fonts.count; i++)
        memory_free(file->fonts.items[i].glyphs.items);
    memory_free(file->fonts.items);
}
