#include "plan/layout/paper.h"

#include <inttypes.h>
#include <math.h>

enum { POINTS_PER_INCH = 72 };
/* An SVG or a PDF is laid out at so many pixels to a point. Type then has its exact size, and a grid line is
 * a quarter of a point, which is the finest that printers ask for. */
enum { VECTOR_PIXELS_PER_POINT = 4 };
/* A figure is at most so many times as tall as it is wide, as a page is. */
#define TALLEST_SHAPE 1.4

bool paper_suits(const struct format *format) {
    return format->id == FORMAT_PNG || format->id == FORMAT_SVG || format->id == FORMAT_PDF;
}

bool paper_choose_size(struct figure_setup *figure) {
    const struct job *job = figure->job;
    if (job->print_width == 0 || !paper_suits(figure->format))
        return true;
    if (job_asks(job, KEY_SIZE) || figure->is_shot) {
        figure->pixels_per_point = (double)figure->size.width / job->print_width;
        return true;
    }
    figure->pixels_per_point =
        figure->format->id == FORMAT_PNG ? (double)job->dpi / POINTS_PER_INCH : VECTOR_PIXELS_PER_POINT;
    int64_t width = (int64_t)floor(job->print_width * figure->pixels_per_point + 0.5);
    if (width > CANVAS_LIMIT)
        return task_reject(figure->task,
                           "this print_width takes %" PRId64
                           " pixels, past the limit of 16,384 a side; lower it, or dpi",
                           width);
    figure->size = (struct size){width, min64((int64_t)(TALLEST_SHAPE * (double)width), CANVAS_LIMIT)};
    figure->has_free_height = true;
    return true;
}
