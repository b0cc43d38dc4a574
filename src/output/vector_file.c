/* What the writers of SVG and PDF share. */
#include "output/writers.h"

bool vector_file_write(const struct write_context *context, const struct vector_type *type,
                       struct vector *vector, vector_writer *write) {
    const struct destination *destination = context->destination;
    struct drawing *drawing = drawing_create(context->task, context->plan, context->sources);
    struct output *output = drawing ? destination->open(destination->context, 0) : NULL;
    vector_open(vector, type, context->task);
    bool written = output && write(context, drawing, vector, output);
    vector_close(vector);
    drawing_destroy(drawing);
    if (written)
        return destination->close(destination->context, output);
    output_destroy(output);
    return false;
}
