#include "scene/part_colors.h"
#include "base/color.h"

static bool has_colored_part(const struct job *job) {
    for (size_t i = 0; job->pattern && i < job->pattern->count; i++)
        if (job->pattern->items[i].color)
            return true;
    return false;
}

enum color_by part_colors_color_by(const struct job *job) {
    /* A style gives way to the parts' colours, unless it can show them too. */
    if (job_asks(job, KEY_COLOR_BY) || job->look.color_by == COLOR_BY_ROLE)
        return job->look.color_by;
    return has_colored_part(job) ? COLOR_BY_PART : job->look.color_by;
}

/* The family of that colour, which is founded if it is new; 0 if there are too many. */
static int family_of(struct part_colors *part_colors, uint32_t color) {
    for (int family = 1; family <= part_colors->families; family++)
        if (part_colors->colors[family] == color)
            return family;
    if (part_colors->families == MOST_FAMILIES)
        return 0;
    part_colors->families++;
    part_colors->colors[part_colors->families] = color;
    return part_colors->families;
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

bool part_colors_trace(struct task *task, const struct job *job, struct loaded_part *parts, size_t count,
                       const struct rule *rule, struct part_colors *part_colors) {
    enum color_by color_by = part_colors_color_by(job);
    bool given = has_colored_part(job);
    part_colors->are_given = given;
    if (color_by != COLOR_BY_PART && !(color_by == COLOR_BY_ROLE && given))
        return true;
    for (size_t i = 0; i < count; i++) {
        struct cells *cells = &parts[i].pattern.cells;
        int family = family_of(part_colors, given ? parts[i].part->color : color_distinct(i));
        if (!family) {
            task_record(task, FAILURE_INPUT, "the parts have more than %d colours; let some share one",
                        MOST_FAMILIES);
            return part_blame(task, &parts[i]);
        }
        if (!cells_normalize(task, cells))
            return false;
        struct cells *members =
            is_still_life(task, rule, cells) ? &part_colors->still_cells : &part_colors->active_cells;
        if (!task_ok(task) || !cells_add_in_state(task, members, cells, family))
            return false;
    }
    return cells_normalize(task, &part_colors->active_cells) &&
           cells_normalize(task, &part_colors->still_cells);
}

void part_colors_free(struct part_colors *part_colors) {
    cells_free(&part_colors->active_cells);
    cells_free(&part_colors->still_cells);
}
