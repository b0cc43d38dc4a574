/* The population and the bounds of each frame, as a table. */
#include "output/writers.h"

#include <inttypes.h>

static bool write_rows(const struct write_context *context, struct output *output) {
    struct task *task = context->task;
    struct source *source = context->sources[0];
    const struct sequence *sequence = &context->plan->shots[0].panels[0].sequence;
    struct buffer row = {0};
    buffer_add(task, &row, "generation,population,x,y,width,height\n");
    for (int64_t frame = 0;
         frame < sequence->frames && source_seek(source, sequence_generation(sequence, frame)); frame++) {
        struct rect bounds = source_bounds(source);
        char population[DECIMAL_SIZE];
        buffer_printf(task, &row, "%" PRId64 ",%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "\n",
                      source_generation(source), amount_format(source_amount(source), false, population),
                      bounds.left, bounds.top, rect_width(bounds), rect_height(bounds));
        if (!output_write(output, row.data, row.size) || !task_continue(task))
            break;
        buffer_truncate(&row, 0);
        task_progress(task, "counting", (double)(frame + 1) / (double)sequence->frames);
    }
    buffer_free(&row);
    return task_ok(task);
}

bool csv_write(const struct write_context *context, struct summary *summary) {

    const struct destination *destination = context->destination;
    struct output *output = destination->open(destination->context, 0);
    if (!output || !write_rows(context, output)) {
        output_destroy(output);
        return false;
    }
    struct rect bounds = source_bounds(context->sources[0]);
    *summary = (struct summary){.frames = context->plan->shots[0].panels[0].sequence.frames,
                                .width = rect_width(bounds),
                                .height = rect_height(bounds)};
    return destination->close(destination->context, output);
}
