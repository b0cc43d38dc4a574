#include "scene/heading.h"

#include "analysis/clusters/ships.h"
#include "analysis/periods/classification.h"

/* A gun runs for so many periods past its proof, and as long again as a glider takes to cross it. Its first
 * ships are then clear of it. */
enum { FIRING_PERIODS = 4 };

static const struct motion COMPASS[HEADINGS] = {{1, 0, -1}, {1, 1, -1}, {1, 1, 0},  {1, 1, 1},
                                                {1, 0, 1},  {1, -1, 1}, {1, -1, 0}, {1, -1, -1}};

/* That of the fleet with the most cells. */
static bool find_stream(struct universe *universe, const struct classification *classification,
                        struct motion *motion) {
    int64_t size = max64(rect_width(classification->core), rect_height(classification->core));
    int64_t later = classification->core_generation + FIRING_PERIODS * classification->motion.period +
                    GLIDER_GENERATIONS_PER_CELL * size;
    struct cycles fleets = {0};
    bool ok = universe_seek(universe, later) && ships_find_escaping(universe, &fleets);
    int64_t most = 0;
    for (size_t i = 0; i < fleets.count; i++) {
        int64_t population = cells_population(&fleets.items[i].cells);
        if (population > most) {
            most = population;
            *motion = fleets.items[i].motion;
        }
    }
    cycles_free(&fleets);
    return ok;
}

static bool find_motion(struct task *task, struct pattern *pattern, const struct rule *rule, bool of_stream,
                        struct motion *motion) {
    if (!rule_is_quiet(rule))
        return true;
    if (!cells_normalize(task, &pattern->cells))
        return false;
    int64_t first = rule->alternates && pattern->odd;
    struct universe *universe = universe_create(task, &(struct world){.rule = rule}, &pattern->cells, first);
    struct classification classification = {0};
    if (universe && universe_mark(universe) && classify(universe, SEARCH_BY_WORK, &classification)) {
        *motion = classification.motion;
        if (classification.kind == KIND_GUN && of_stream)
            find_stream(universe, &classification, motion);
    }
    classification_free(&classification);
    universe_destroy(universe);
    return task_ok(task);
}

static int64_t sign_of(int64_t number) {
    return compare64(number, 0);
}

int heading_of(struct motion motion) {
    /* tan(22.5 degrees) is about 5/12. */
    int64_t dx = 12 * abs64(motion.dx) < 5 * abs64(motion.dy) ? 0 : sign_of(motion.dx);
    int64_t dy = 12 * abs64(motion.dy) < 5 * abs64(motion.dx) ? 0 : sign_of(motion.dy);
    int heading = 0;
    while (COMPASS[heading].dx != dx || COMPASS[heading].dy != dy)
        heading++;
    return heading;
}

bool heading_turn(struct task *task, struct loaded_part *loaded, const struct rule *rule) {
    const struct part *part = loaded->part;
    loaded->quarter_turns = part->quarter_turns;
    if (!part->headed)
        return true;
    struct motion motion = {0};
    if (!find_motion(task, &loaded->pattern, rule, true, &motion))
        return false;
    if (!motion_moves(motion))
        return task_reject(
            task, "\"heading\" needs a spaceship, a gun or a puffer, and this part is not seen to be "
                  "one; turn it with \"rotate\"");
    if (part->flip_x)
        motion.dx = -motion.dx;
    if (part->flip_y)
        motion.dy = -motion.dy;
    int eighths = (part->heading - heading_of(motion) + HEADINGS) % HEADINGS;
    if (eighths % 2)
        return task_reject(task, "this part cannot head %s; it can head \"%s\" or \"%s\"",
                           HEADING_WORDS[part->heading],
                           HEADING_WORDS[(part->heading + HEADINGS - 1) % HEADINGS],
                           HEADING_WORDS[(part->heading + 1) % HEADINGS]);
    loaded->quarter_turns = eighths / 2;
    return true;
}

bool heading_find_travel(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                         struct motion *motion) {
    *motion = (struct motion){0};
    return find_motion(task, &loaded->pattern, rule, false, motion);
}
