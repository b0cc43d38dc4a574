/* HashLife can give the populations of many generations from one jump. It is allowed as much work as the
 * direct engine would have spent on them, plus a starting allowance, its `credit`. When it has used more, the
 * direct engine takes over for a while, and that while doubles each time. */
#include "engine/forecast.h"

#include "engine/universe_state.h"

/* In work. Most patterns are known before the first is spent. The second lets HashLife learn. */
enum { WORTH_A_FORECAST = 2000000, FIRST_CREDIT = 10000000 };
/* Learning takes so many generations, at this multiple of the direct engine's cost. */
enum { LEARNING_TIME = 256, LEARNING_FACTOR = 2, FIRST_PAUSE = 512, MOST_DOUBLINGS = 40 };
/* Who asks for forecasts goes on for about so long. */
enum { TRUSTED_GENERATIONS = 16384 };
/* A forecast holds 32 bits of a population, which must not outgrow them on the way. */
enum { LARGEST_FORECAST = 1 << 24 };
/* A budget with less left has no room for HashLife and its series, beside the direct engine. */
enum { LEAST_MEMORY = 64 << 20, MEMORY_PER_CELL = 1500 };

static bool suits_forecast(struct universe *universe) {
    const struct rule *rule = universe->world.rule;
    return universe->hashlife_type && rule->bitwise && !rule->alternates &&
           universe->generation >= universe->outlook.paused_until &&
           universe->generation < NUMBER_LIMIT - FORECAST_LENGTH &&
           memory_available(universe->task) > LEAST_MEMORY / 2 &&
           universe_population(universe) < LARGEST_FORECAST;
}

static bool has_room(struct universe *universe) {
    return memory_available(universe->task) > LEAST_MEMORY + MEMORY_PER_CELL * universe_population(universe);
}

/* A return to the mark then meets the squares that the forecasts have worked out. */
static bool begin_leaping(struct universe *universe) {
    double learning = universe->pace.direct_rate * LEARNING_TIME * LEARNING_FACTOR;
    universe->outlook.credit = FIRST_CREDIT + learning;
    return universe_begin_trial(universe, TRUSTED_GENERATIONS) && universe_move_mark_to_hashlife(universe);
}

static void pause_forecasts(struct universe *universe) {
    struct outlook *outlook = &universe->outlook;
    int64_t pause = (int64_t)FIRST_PAUSE << min64(outlook->setbacks++, MOST_DOUBLINGS);
    outlook->paused_until = universe->generation + min64(pause, NUMBER_LIMIT - universe->generation);
}

static bool reach(struct universe *universe, int64_t generation) {
    struct outlook *outlook = &universe->outlook;
    if (universe->direct || !outlook->is_marked || generation != outlook->marked_generation + FORECAST_LENGTH)
        return universe_seek(universe, generation);
    universe->hashlife_type->jumping->rewind(universe->hashlife, BOOKMARK_FORECAST);
    universe->generation = generation;
    return universe->hashlife_type->advance(universe->hashlife, 0, FORECAST_LENGTH);
}

bool universe_forecast(struct universe *universe, int64_t generation, uint32_t populations[FORECAST_LENGTH]) {
    struct outlook *outlook = &universe->outlook;
    struct pace *pace = &universe->pace;
    if (!reach(universe, generation) || !suits_forecast(universe))
        return false;
    if (universe->direct &&
        (pace->direct_spent < WORTH_A_FORECAST || !has_room(universe) || !begin_leaping(universe)))
        return false;
    struct engine *hashlife = universe->hashlife;
    uint64_t before = hashlife->work;
    if (!hashlife->type->jumping->forecast(hashlife, populations)) {
        pause_forecasts(universe);
        return false;
    }
    hashlife->type->jumping->mark(hashlife, BOOKMARK_FORECAST);
    outlook->is_marked = true;
    outlook->marked_generation = generation;
    double work = (double)(hashlife->work - before);
    pace->jumping_rate = work / FORECAST_LENGTH;
    pace->short_steps = 0;
    outlook->credit += universe_direct_rate(universe) * FORECAST_LENGTH - work;
    if (outlook->credit >= 0 || pace->direct_rate == 0)
        return true;
    pause_forecasts(universe);
    return !universe_suits_direct(universe) || universe_change_over(universe, false);
}
