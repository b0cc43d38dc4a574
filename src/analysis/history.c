#include "analysis/study.h"

#include "base/memory.h"

/* By Knuth, Morris and Pratt's borders. */
size_t history_rhythm(struct task *task, const struct history *history, size_t size, size_t lag) {
    /* Less than a few lags shows no rhythm. */
    if (size < 4 * lag)
        return 0;
    size_t *borders = memory_alloc(task, size, sizeof *borders);
    if (!borders)
        return 0;
    size_t border = 0;
    for (size_t i = 1; i < size; i++) {
        while (border && history_change(history, lag, i) != history_change(history, lag, border))
            border = borders[border - 1];
        if (history_change(history, lag, i) == history_change(history, lag, border))
            border++;
        borders[i] = border;
    }
    size_t period = size - borders[size - 1];
    period *= lag / (size_t)greatest_common_divisor((int64_t)period, (int64_t)lag);
    memory_free(borders);
    return 2 * period <= size ? period : 0;
}

size_t history_rhythm_start(const struct history *history, size_t rhythm) {
    size_t age = history->count - 1 - rhythm;
    while (age && history->items[age - 1] == history->items[age - 1 + rhythm])
        age--;
    return age;
}

size_t history_growth_start(const struct history *history, size_t rhythm) {
    size_t back = 0;
    while (back + rhythm + 1 < history->count &&
           history_change(history, rhythm, back + 1) == history_change(history, rhythm, 0))
        back++;
    return history->count - 1 - rhythm - back;
}

/* Over the last quarter of the generations before `end`. */
static double mean_before(const struct history *history, size_t end) {
    size_t first = end - end / 4;
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += history->items[i];
    return sum / (double)(end - first);
}

/* Each doubling of the time adds twice as much as the one before to what is linear, and four times to what is
 * quadratic. */
enum growth history_growth(const struct history *history) {
    enum { FEWEST_GENERATIONS = 64 };
    const double unchanged_share = 0.02;
    const double least_linear = 1.6;
    const double most_linear = 2.5;
    const double most_quadratic = 5;
    if (history->count < FEWEST_GENERATIONS)
        return GROWTH_UNSEEN;
    double middle = mean_before(history, history->count / 2);
    double earlier = middle - mean_before(history, history->count / 4);
    double later = mean_before(history, history->count) - middle;
    if (earlier > 0 && later >= least_linear * earlier && later <= most_linear * earlier)
        return GROWTH_LINEAR;
    if (later < unchanged_share * middle && earlier < 2 * unchanged_share * middle)
        return GROWTH_BOUNDED;
    bool faster = earlier > 0 && later > most_linear * earlier;
    return faster && later <= most_quadratic * earlier ? GROWTH_QUADRATIC : GROWTH_IRREGULAR;
}

bool history_starts_slowly(const struct history *history) {

    if (history->count == 0)
        return true;
    uint64_t first = history->items[0];
    uint64_t later =
        history->items[history->count < OPENING_GENERATIONS ? history->count - 1 : OPENING_GENERATIONS - 1];
    /* A handful of seeds may well double, and still be specks. */
    return later <= 2 * first && 2 * later >= first;
}
