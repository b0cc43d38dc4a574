#include "model/ticks.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

double ticks_step(double least) {
    double power = 1;
    while (5 * power < least)
        power *= 10;
    if (power >= least)
        return power;
    return 2 * power >= least ? 2 * power : 5 * power;
}

struct slice ticks_spell_coordinate(int64_t number, char text[DECIMAL_SIZE]) {
    snprintf(text, DECIMAL_SIZE, "%" PRId64, number);
    return slice_of(text);
}

double ticks_widest_number(struct type type, struct rect cells) {
    int64_t farthest =
        max64(max64(abs64(cells.left), abs64(cells.right)), max64(abs64(cells.top), abs64(cells.bottom)));
    char text[DECIMAL_SIZE];
    return type_width(type, ticks_spell_coordinate(-farthest, text));
}

struct slice ticks_spell_population(double population, char text[DECIMAL_SIZE]) {
    if (population < 1e9)
        number_format((uint128)population, true, text);
    else
        snprintf(text, DECIMAL_SIZE, "%.2g", population);
    return slice_of(text);
}

struct point ticks_plot_point(const struct plot *plot, int64_t generation, double population) {
    double across = plot->last > plot->first
                        ? (double)(generation - plot->first) / (double)(plot->last - plot->first)
                        : 0.5;
    double up = population / plot->top;
    if (plot->logarithmic)
        up = exact_log2(fmax(population, 1)) / exact_log2(plot->top);
    return (struct point){(double)plot->axes.left + 0.5 + across * (double)(rect_width(plot->axes) - 1),
                          (double)plot->axes.bottom - 0.5 - up * (double)(rect_height(plot->axes) - 1)};
}
