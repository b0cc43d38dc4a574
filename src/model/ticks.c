#include "model/ticks.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

double ticks_power_of_ten(int exponent) {
    double power = 1;
    for (int i = 0; i < abs(exponent); i++)
        power *= 10;
    return exponent < 0 ? 1 / power : power;
}

double ticks_fine_step(double least) {
    int exponent = 0;
    while (exponent > DBL_MIN_10_EXP && ticks_power_of_ten(exponent) > least)
        exponent--;
    while (exponent < DBL_MAX_10_EXP - 1 && 5 * ticks_power_of_ten(exponent) < least)
        exponent++;
    double power = ticks_power_of_ten(exponent);
    if (power >= least)
        return power;
    return 2 * power >= least ? 2 * power : 5 * power;
}

double ticks_step(double least) {
    return ticks_fine_step(fmax(least, 1));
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

struct slice ticks_spell_value(double value, double step, char text[DECIMAL_SIZE]) {
    /* A longer number is written as a power of ten. */
    const double longest_in_full = 1e9;
    /* What is left of a zero after rounding is far less than a step. */
    if (fabs(value) < step / 2)
        value = 0;
    int digits = 1;
    while (digits < DBL_DIG && ticks_power_of_ten(digits) * step < 2 * fabs(value) + step)
        digits++;
    digits++;
    if (fabs(value) >= longest_in_full)
        snprintf(text, DECIMAL_SIZE, "%.*g", digits, value);
    else
        number_format_real(value, digits, true, text);
    return slice_of(text);
}

int ticks_plot_levels(const struct plot *plot) {
    if (plot->logarithmic)
        return 1 + (int)(exact_log2(plot->top / plot->bottom) / exact_log2(plot->level_step) + 0.5);
    return 1 + (int)((plot->top - plot->bottom) / plot->level_step + 0.5);
}

double ticks_plot_level(const struct plot *plot, int index, char text[DECIMAL_SIZE]) {
    double level = plot->bottom + index * plot->level_step;
    if (plot->logarithmic) {
        level = plot->bottom;
        for (int i = 0; i < index; i++)
            level *= plot->level_step;
    }
    ticks_spell_value(level, plot->logarithmic ? level : plot->level_step, text);
    return level;
}

struct point ticks_plot_point(const struct plot *plot, int64_t generation, double population) {
    double across = plot->last > plot->first
                        ? (double)(generation - plot->first) / (double)(plot->last - plot->first)
                        : 0.5;
    population = fmin(fmax(population, plot->bottom), plot->top);
    double up = (population - plot->bottom) / (plot->top - plot->bottom);
    if (plot->logarithmic)
        up = exact_log2(population / plot->bottom) / exact_log2(plot->top / plot->bottom);
    return (struct point){(double)plot->axes.left + 0.5 + across * (double)(rect_width(plot->axes) - 1),
                          (double)plot->axes.bottom - 0.5 - up * (double)(rect_height(plot->axes) - 1)};
}
