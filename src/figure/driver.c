#include "figure/driver.h"

bool driver_add(struct driver *driver, struct observer observer) {
    assert(driver->untold == 0 && observer.lookback >= 0);
    return ARRAY_PUSH(universe_task(driver->universe), &driver->observers, observer);
}

static int64_t first_needed(const struct observer *observer, int64_t generation) {
    if (observer->retires && generation >= observer->retires)
        return INT64_MAX;
    return max64(generation - observer->lookback, observer->earliest);
}

static void tell(const struct driver *driver, int64_t past, int64_t generation,
                 const struct transform *transform) {
    for (size_t i = 0; i < driver->observers.count; i++) {
        const struct observer *observer = &driver->observers.items[i];
        if (past >= first_needed(observer, generation))
            observer->observe(observer->context, driver->universe, transform);
    }
}

bool driver_reach(struct driver *driver, int64_t generation, const struct transform *transform) {
    assert(generation >= driver->untold - 1);
    int64_t first = generation;
    for (size_t i = 0; i < driver->observers.count; i++)
        first = min64(first, first_needed(&driver->observers.items[i], generation));
    for (int64_t past = max64(first, driver->untold); past <= generation; past++) {
        if (!universe_seek(driver->universe, past) || !task_continue(universe_task(driver->universe)))
            return false;
        tell(driver, past, generation, transform);
    }
    driver->untold = generation + 1;
    return task_ok(universe_task(driver->universe));
}

void driver_free(struct driver *driver) {
    memory_free(driver->observers.items);
    *driver = (struct driver){0};
}
