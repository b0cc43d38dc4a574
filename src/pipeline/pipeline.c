#include "pipeline/production.h"

#include "analysis/live_cells.h"
#include "config/options.h"

/* Neither file shows before both are whole. */
static bool deliver(struct production *production, struct outcome *outcome) {
    struct task *task = production->task;
    const struct order *order = production->order;
    enum delivery_mode mode = order->check ? DELIVERY_CHECK : DELIVERY_WRITE;
    struct delivery main = {.mode = mode,
                            .path = order->output,
                            .numbered = order->numbered,
                            .checked_by_pixels = order->format->checked_by_pixels,
                            .spared = {&production->subject->inputs, order->inputs}};
    struct delivery poster = {.mode = mode, .path = order->poster, .checked_by_pixels = true};
    delivery_open(task, &main);
    delivery_open(task, &poster);
    bool ok = true;
    if (order->poster)
        ok = production_write_poster(production, &poster);
    ok = ok && production_write(production, &main, &outcome->summary) && delivery_commit(&poster) &&
         delivery_commit(&main);
    if (ok && (main.stale.size || poster.stale.size))
        ok = buffer_printf(task, &outcome->stale, "%s%s", buffer_text(&main.stale),
                           buffer_text(&poster.stale));
    outcome->bytes = main.bytes;
    delivery_free(&main);
    delivery_free(&poster);
    return ok;
}

static const char *why_idle(const struct task *task, const struct format *format, enum key key) {
    if (OPTIONS[key].affects == AFFECTS_PICTURE && format->why_no_picture)
        return format->why_no_picture;
    if (task->usage.reasons[key])
        return task->usage.reasons[key];
    return OPTIONS[key].why_idle ? OPTIONS[key].why_idle : "nothing here goes by it";
}

static bool anyone_asks(const struct job *job, const struct company *company, enum key key) {
    for (size_t i = 0; company && i < company->count; i++)
        if (job_asks(company->members[i].job, key))
            return true;
    return job_asks(job, key);
}

/* Of the keys that shape what is seen, those that were given and that nothing used. */
static void warn_of_idle_keys(const struct task *task, const struct job *job, const struct order *order) {
    for (enum key key = 0; key < KEY_COUNT; key++) {
        bool seen = OPTIONS[key].affects == AFFECTS_CELLS || OPTIONS[key].affects == AFFECTS_PICTURE;
        if (!seen || task->usage.used[key] || !anyone_asks(job, order->company, key))
            continue;
        /* A key that is not drawn may still have set the label in sans. */
        bool may_dress = OPTIONS[key].dresses && !order->format->why_no_picture;
        task_warn(task, "%s %s: %s", OPTIONS[key].key, may_dress ? "is left out" : "has no effect",
                  why_idle(task, order->format, key));
    }
}

bool pipeline_render(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct outcome *outcome) {
    if (order->format->made_elsewhere && (order->check || job->max_bytes))
        return task_reject(task,
                           "%s does not work for %s, whose bytes are ffmpeg's; leave it out, or write a WebP",
                           order->check ? "--check" : "max_bytes", order->format->name);
    struct production production;
    bool ok = production_open(task, job, subject, order, &production);
    if (ok && job->max_bytes)
        ok = production_shrink(&production, job->max_bytes);
    if (ok && deliver(&production, outcome)) {
        if (order->format->lists_generations) {
            task->usage.used[KEY_MAX_FRAMES] = false;
            task_pass_over(task, KEY_MAX_FRAMES,
                           "it thins pictures, and not data; raise step for fewer rows");
        }
        warn_of_idle_keys(task, job, order);
        if (!job_has(job, KEY_SCRIPT) && !order->format->why_no_picture &&
            scripting_would_show(task, &subject->pattern))
            task_warn(task, "the file has a LifeViewer script; add --script to apply it");
        outcome->fate = production.panels[0].director.proved;
    }
    production_close(&production);
    return task_ok(task);
}

struct tally {
    const struct rule *rule;
    uint64_t live;
};

static void add_live(void *context, const struct span *span) {
    struct tally *tally = context;
    if (rule_state_is_on(tally->rule, span->state))
        tally->live += (uint64_t)count_bits(span->mask);
}

static void count_live(struct universe *universe, uint128 population, struct details *details) {
    enum { MOST_VISITED = 1 << 28 };
    struct tally tally = {.rule = universe_world(universe)->rule};
    bool all_are_on = true;
    for (int state = 1; state < tally.rule->states; state++)
        all_are_on = all_are_on && rule_state_is_on(tally.rule, state);
    details->live_is_known = all_are_on || population <= MOST_VISITED;
    if (!all_are_on && details->live_is_known)
        universe_visit(universe, RECT_EVERYTHING, add_live, &tally);
    details->live = all_are_on ? population : tally.live;
}

/* Walls are no objects, so a pattern that has any gets no census. */
static void take_inventory(struct universe *universe, const struct fate *fate, struct inventory *inventory) {
    struct live_copy copy = {0};
    if (fate->ignores_marks)
        universe = live_copy_make(universe, &copy) && !copy.walls ? copy.universe : NULL;
    if (!universe || !inventory_take(universe, fate, inventory))
        inventory->taken = false;
    live_copy_free(&copy);
}

bool pipeline_describe(struct task *task, const struct job *job, struct subject *subject,
                       struct outcome *outcome, struct details *details) {
    struct director director = {.universe = subject_start(task, subject)};
    subject_drop_cells(subject);
    if (director.universe && director_study(&director, job->direction.start, job->direction.search)) {
        struct rect bounds = universe_bounds(director.universe);
        outcome->population = universe_population(director.universe);
        outcome->summary.width = rect_width(bounds);
        outcome->summary.height = rect_height(bounds);
        count_live(director.universe, outcome->population, details);
        take_inventory(director.universe, &director.fate, &details->inventory);
    }
    fate_free(&director.fate);
    outcome->fate = director_reported_fate(&director);
    universe_destroy(director.universe);
    return task_ok(task);
}
