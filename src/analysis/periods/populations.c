#include "analysis/periods/proofs.h"

#include "base/memory.h"

/* By Knuth, Morris and Pratt's borders. */
size_t populations_period(struct task *task, const struct populations *populations, size_t size, size_t lag) {
    /* Less than a few lags shows no population period. */
    if (size < 4 * lag)
        return 0;
    size_t *borders = memory_alloc(task, size, sizeof *borders);
    if (!borders)
        return 0;
    size_t border = 0;
    for (size_t i = 1; i < size; i++) {
        while (border &&
               populations_change(populations, lag, i) != populations_change(populations, lag, border))
            border = borders[border - 1];
        if (populations_change(populations, lag, i) == populations_change(populations, lag, border))
            border++;
        borders[i] = border;
    }
    size_t period = size - borders[size - 1];
    period *= lag / (size_t)greatest_common_divisor((int64_t)period, (int64_t)lag);
    memory_free(borders);
    return 2 * period <= size ? period : 0;
}

size_t populations_period_start(const struct populations *populations, size_t population_period) {
    size_t age = populations->count - 1 - population_period;
    while (age && populations->items[age - 1] == populations->items[age - 1 + population_period])
        age--;
    return age;
}

size_t populations_growth_start(const struct populations *populations, size_t population_period) {
    size_t back = 0;
    while (back + population_period + 1 < populations->count &&
           populations_change(populations, population_period, back + 1) ==
               populations_change(populations, population_period, 0))
        back++;
    return populations->count - 1 - population_period - back;
}

/* Over the last quarter of the generations before `end`. */
static double mean_before(const struct populations *populations, size_t end) {
    size_t first = end - end / 4;
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += populations->items[i];
    return sum / (double)(end - first);
}

/* Each doubling of the time adds twice as much as the one before to what is linear, and four times to what is
 * quadratic. */
enum growth populations_growth(const struct populations *populations) {
    enum { FEWEST_GENERATIONS = 64 };
    const double unchanged_share = 0.02;
    const double least_linear = 1.6;
    const double most_linear = 2.5;
    const double most_quadratic = 5;
    if (populations->count < FEWEST_GENERATIONS)
        return GROWTH_UNSEEN;
    double middle = mean_before(populations, populations->count / 2);
    double earlier = middle - mean_before(populations, populations->count / 4);
    double later = mean_before(populations, populations->count) - middle;
    if (earlier > 0 && later >= least_linear * earlier && later <= most_linear * earlier)
        return GROWTH_LINEAR;
    if (later < unchanged_share * middle && earlier < 2 * unchanged_share * middle)
        return GROWTH_BOUNDED;
    bool faster = earlier > 0 && later > most_linear * earlier;
    return faster && later <= most_quadratic * earlier ? GROWTH_QUADRATIC : GROWTH_IRREGULAR;
}

bool populations_starts_slowly(const struct populations *populations) {

    if (populations->count == 0)
        return true;
    uint64_t first = populations->items[0];
    uint64_t later = populations->items[populations->count < OPENING_GENERATIONS ? populations->count - 1
                                                                                 : OPENING_GENERATIONS - 1];
    /* A handful of seeds may well double, and still be specks. */
    return later <= 2 * first && 2 * later >= first;
}
