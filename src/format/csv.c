/* The population and the bounds of each frame, as a table. */
#include "format/writers.h"

#include <inttypes.h>

static bool write_rows(const struct take *take, struct output *output) {
    struct task *task = take->task;
    struct universe *universe = take->panel->director.universe;
    const struct plan *plan = &take->panel->plan;
    struct buffer row = {0};
    buffer_add(task, &row, "generation,population,x,y,width,height\n");
    for (int64_t frame = 0; frame < plan->frames && universe_seek(universe, plan_generation(plan, frame));
         frame++) {
        struct rect bounds = universe_bounds(universe);
        char population[DECIMAL_SIZE];
        buffer_printf(task, &row, "%" PRId64 ",%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "\n",
                      universe_generation(universe),
                      number_format(universe_population(universe), false, population), bounds.left,
                      bounds.top, rect_width(bounds), rect_height(bounds));
        if (!output_write(output, row.data, row.size) || !task_continue(task))
            break;
        buffer_truncate(&row, 0);
        task_progress(task, "counting", (double)(frame + 1) / (double)plan->frames);
    }
    buffer_free(&row);
    return task_ok(task);
}

bool csv_write(const struct format *format, const struct take *take, struct summary *summary) {
    (void)format;
    const struct destination *destination = take->destination;
    struct output *output = destination->open(destination->context, 0);
    if (!output || !write_rows(take, output)) {
        output_destroy(output);
        return false;
    }
    struct rect bounds = universe_bounds(take->panel->director.universe);
    *summary = (struct summary){
        .frames = take->panel->plan.frames, .width = rect_width(bounds), .height = rect_height(bounds)};
    return destination->close(destination->context, output);
}
