#include "pipeline/ancestry.h"

static bool has_colored_part(const struct job *job) {
    for (size_t i = 0; job->scene && i < job->scene->count; i++)
        if (job->scene->items[i].color)
            return true;
    return false;
}

enum color_by ancestry_color_by(const struct job *job) {
    /* A style gives way to the parts' colours, unless it can show them too. */
    if (job_asks(job, KEY_COLOR_BY) || job->look.color_by == COLOR_BY_ROLE)
        return job->look.color_by;
    return has_colored_part(job) ? COLOR_BY_PART : job->look.color_by;
}

/* The family of that colour, which is founded if it is new; 0 if there are too many. */
static int family_of(struct ancestry *ancestry, uint32_t color) {
    for (int family = 1; family <= ancestry->families; family++)
        if (ancestry->colors[family] == color)
            return family;
    if (ancestry->families == MOST_FAMILIES)
        return 0;
    ancestry->families++;
    ancestry->colors[ancestry->families] = color;
    return ancestry->families;
}

static bool is_still_life(struct task *task, const struct rule *rule, const struct cells *cells) {
    if (rule->alternates || !rule_is_quiet(rule))
        return false;
    struct universe *universe = universe_create(task, &(struct world){.rule = rule}, cells, 0);
    struct cells next = {0};
    bool still = universe && universe_advance(universe, 1) &&
                 universe_cells(universe, RECT_EVERYTHING, &next) && cells_equal(cells, &next);
    cells_free(&next);
    universe_destroy(universe);
    return still;
}

static bool add_family(struct task *task, const struct cells *cells, int family, struct cells *members) {
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        span.state = (uint8_t)family;
        if (!ARRAY_PUSH(task, members, span))
            return false;
    }
    return true;
}

bool ancestry_trace(struct task *task, const struct job *job, struct piece *pieces, size_t count,
                    const struct rule *rule, struct ancestry *ancestry) {
    enum color_by color_by = ancestry_color_by(job);
    bool given = has_colored_part(job);
    if (color_by != COLOR_BY_PART && !(color_by == COLOR_BY_ROLE && given))
        return true;
    for (size_t i = 0; i < count; i++) {
        struct cells *cells = &pieces[i].pattern.cells;
        int family = family_of(ancestry, given ? pieces[i].part->color : look_distinct_color(i));
        if (!family) {
            task_record(task, FAILURE_INPUT, "the parts have more than %d colours; let some share one",
                        MOST_FAMILIES);
            return piece_blame(task, &pieces[i]);
        }
        if (!cells_normalize(task, cells))
            return false;
        struct cells *members = is_still_life(task, rule, cells) ? &ancestry->fixtures : &ancestry->founders;
        if (!task_ok(task) || !add_family(task, cells, family, members))
            return false;
    }
    return cells_normalize(task, &ancestry->founders) && cells_normalize(task, &ancestry->fixtures);
}
