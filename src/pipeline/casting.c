#include "pipeline/casting.h"

#include "config/options.h"
#include "pipeline/ancestry.h"

#include <string.h>

/* A plain soup is shown while it is still lively. */
enum { SOUP_GENERATIONS = 50 };

static const char *name_of_rule(const struct rule *rule) {
    for (size_t i = 0; rule_named(i); i++)
        if (strcmp(rule_named(i)->text, rule->name) == 0)
            return rule_named(i)->name;
    return rule->name;
}

static struct direction direction_for(const struct member *member, const struct subject *subject) {
    const struct job *job = member->job;
    struct direction direction = job->direction;
    direction.max_frames_firm = job_has(job, KEY_MAX_FRAMES);
    if (subject->random && !job_has(job, KEY_GENERATIONS))
        direction.length = (struct length){.kind = LENGTH_COUNT, .count = SOUP_GENERATIONS};
    /* A Wolfram rule adds a row a generation, and is done when it has filled the grid. */
    if (subject->random && !job_has(job, KEY_GENERATIONS) && subject->rule->by_rows &&
        subject->world.grid.height)
        direction.length.count = subject->world.grid.height;
    direction.facts = (struct label_facts){.name = subject_name(subject, member->name),
                                           .author = subject->pattern.author.data,
                                           .rule = subject->rule->name,
                                           .rule_name = name_of_rule(subject->rule),
                                           .seed = job->seed};
    return direction;
}

bool casting_is_own(const struct job *whole, const struct job *job, enum key key) {
    return job_asks(job, key) && job->settings[key] != whole->settings[key];
}

/* Triangles, and a style's hexagons, have their true shape unless squares are asked for. */
static enum cell_shape shape_for(const struct job *job, const struct rule *rule) {
    bool style_has_squares = job_has(job, KEY_CELL_SHAPE) && job->look.cell_shape == CELL_SQUARE;
    if (job_asks(job, KEY_CELL_SHAPE) || style_has_squares || !lattice_has_polygons(lattice_of(rule)))
        return job->look.cell_shape;
    return job->style || job->script || rule->neighborhood == NEIGHBORHOOD_TRIANGULAR ? CELL_POLYGON
                                                                                      : CELL_SQUARE;
}

/* A style's colours were chosen for its own theme, so they give way to another. */
static struct colors colors_for(const struct job *job) {
    struct colors colors = job->look.colors;
    if (!job->style || !job_asks(job, KEY_THEME))
        return colors;
    for (size_t use = 0; use < COLOR_USES; use++)
        if (colors.of[use] == job->style->look.colors.of[use])
            colors.of[use] = 0;
    return colors;
}

void casting_fill_panel(const struct job *whole, const struct member *member, const struct subject *subject,
                        struct panel *panel) {
    const struct job *job = member->job;
    panel->direction = direction_for(member, subject);
    panel->look = job->look;
    panel->look.color_by = ancestry_color_by(job);
    panel->look.cell_shape = shape_for(job, subject->rule);
    panel->look.colors = colors_for(job);
    panel->look.styled = job->style != NULL;
    panel->look.framed = job->style && job->style->look.gridlines && job->look.gridlines;
    panel->ancestry = &subject->ancestry;
    panel->notes = (struct notes){.items = subject->tags.notes.items, .count = subject->tags.notes.count};
    panel->plot = job->plot;
    panel->rulers = job->rulers;
    panel->names = job->names;
    panel->arrow = job->arrow;
    panel->heading = casting_is_own(whole, job, KEY_TITLE) ? job->page.title : NULL;
    panel->own_scale = casting_is_own(whole, job, KEY_SIZE) || casting_is_own(whole, job, KEY_CELL_SIZE);
    /* An inherited size is that of the whole figure. */
    if (!casting_is_own(whole, job, KEY_SIZE))
        panel->direction.stage.size = (struct size){0};
    /* That layout chooses the cell size, so the page must not be spaced by another. */
    if (panel->direction.stage.layout == LAYOUT_MATPLOTLIB)
        panel->direction.stage.cell_size = 0;
}

static bool differs(const struct company *company, enum key key) {
    const struct setting *first = company->members[0].job->settings[key];
    for (size_t i = 1; i < company->count; i++) {
        const struct setting *other = company->members[i].job->settings[key];
        if (first != other && (!first || !other || !cJSON_Compare(first->value, other->value, true)))
            return true;
    }
    return false;
}

/* Whether a key's value is a word or a number that the panel does not show already. */
static bool reads_as_label(enum key key, const cJSON *value) {
    if (key == KEY_TITLE || key == KEY_ARROW || key == KEY_LABEL)
        return false;
    return cJSON_IsString(value) || cJSON_IsNumber(value);
}

static void add_difference(struct task *task, const struct job *job, enum key key, struct buffer *label) {
    const cJSON *value = job_has(job, key) ? job->settings[key]->value : NULL;
    if (key != KEY_RULE && !reads_as_label(key, value))
        return;
    if (label->size)
        buffer_add(task, label, ", ");
    if (key == KEY_RULE)
        buffer_add(task, label, "{rule_name}");
    else if (cJSON_IsString(value))
        buffer_printf(task, label, "%s %s", OPTIONS[key].key, cJSON_GetStringValue(value));
    else if (buffer_printf(task, label, "%s ", OPTIONS[key].key))
        json_print(task, label, value);
}

bool casting_tell_apart(struct task *task, const struct company *company, size_t index,
                        struct buffer *label) {
    const struct job *job = company->members[index].job;
    if (differs(company, KEY_PATTERN))
        return !*company->members[index].name || buffer_add(task, label, "{name}\n{nature}");
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (differs(company, key))
            add_difference(task, job, key, label);
    return task_ok(task);
}
