#include "figure/driver.h"

bool driver_add(struct driver *driver, struct observer observer) {
    assert(driver->untold == 0 && observer.lookback >= 0);
    return ARRAY_PUSH(universe_task(driver->universe), &driver->observers, observer);
}

static int64_t longest_lookback(const struct driver *driver) {
    int64_t longest = 0;
    for (size_t i = 0; i < driver->observers.count; i++)
        longest = max64(longest, driver->observers.items[i].lookback);
    return longest;
}

static void tell(const struct driver *driver, int64_t before_frame, const struct transform *transform) {
    for (size_t i = 0; i < driver->observers.count; i++) {
        const struct observer *observer = &driver->observers.items[i];
        if (observer->lookback >= before_frame)
            observer->observe(observer->context, driver->universe, transform);
    }
}

bool driver_reach(struct driver *driver, int64_t generation, const struct transform *transform) {
    assert(generation >= driver->untold - 1);
    int64_t first = max64(generation - longest_lookback(driver), driver->untold);
    for (int64_t past = first; past <= generation; past++) {
        if (!universe_seek(driver->universe, past))
            return false;
        tell(driver, generation - past, transform);
    }
    driver->untold = generation + 1;
    return task_ok(universe_task(driver->universe));
}

void driver_free(struct driver *driver) {
    memory_free(driver->observers.items);
    *driver = (struct driver){0};
}
