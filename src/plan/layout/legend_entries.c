#include "plan/layout/legend_entries.h"

#include <float.h>
#include <string.h>

#include "plan/color/accents.h"
#include "plan/color/note_colors.h"
#include "scene/recorded.h"

/* An entry that another panel has given already is left out. */
static bool add_entry(struct figure_setup *figure, uint32_t color, const char *text) {
    for (size_t i = 0; text && i < figure->legend.count; i++)
        if (figure->legend.items[i].text && figure->legend.items[i].color == color &&
            strcmp(figure->legend.items[i].text, text) == 0)
            return true;
    return text &&
           ARRAY_PUSH(figure->task, &figure->legend, (struct legend_entry){.color = color, .text = text});
}

static const char *words_for_outputs(struct figure_setup *figure, const struct panel_setup *setup) {
    struct task *task = figure->task;
    if (!setup->summary || !setup->summary->generations || figure->count > 1)
        return "output";
    char number[DECIMAL_SIZE];
    int64_t generations = setup->summary->generations;
    char *text =
        string_printf(task, "output, %s generation%s on", number_format((uint128)generations, true, number),
                      generations == 1 ? "" : "s");
    return arena_adopt(task, &figure->arena, text, memory_free);
}

static void add_roles(struct figure_setup *figure, const struct panel_setup *setup,
                      const struct scheme *scheme) {
    int64_t last = sequence_last_generation(&setup->sequence);
    const struct object_list *list = findings_objects(&setup->findings, last);
    bool has_role[OBJECT_ROLES] = {false};
    for (size_t i = 0; list && i < list->count; i++)
        if (list->objects[i].track.from <= last || setup->sequence.loops || setup->summary)
            has_role[list->objects[i].role] = true;
    if (has_role[ROLE_INPUT])
        add_entry(figure, accent_color(&setup->look, scheme, COLOR_INPUT), "input");
    if (has_role[ROLE_OUTPUT])
        add_entry(figure, accent_color(&setup->look, scheme, COLOR_OUTPUT), words_for_outputs(figure, setup));
}

static void add_colorings(struct figure_setup *figure, const struct panel_setup *setup,
                          const struct scheme *scheme) {
    static const struct {
        int age;
        const char *text;
    } AGES[] = {{1, "age 1"},
                {2, "2"},
                {3, "3-4"},
                {5, "5-8"},
                {9, "9-16"},
                {17, "17-32"},
                {OLDEST_AGE, "33 or more"}};
    const struct look *look = &setup->look;
    if (look->color_by == COLOR_BY_ROLE)
        add_roles(figure, setup, scheme);
    for (size_t i = 0; look->color_by == COLOR_BY_AGE && i < COUNT_OF(AGES); i++)
        add_entry(figure, accent_of_age(look, scheme, AGES[i].age), AGES[i].text);
    if (look->color_by == COLOR_BY_CHANGE) {
        add_entry(figure, accent_color(look, scheme, COLOR_BORN), "will be born");
        add_entry(figure, scheme->first, "will survive");
        add_entry(figure, accent_color(look, scheme, COLOR_DYING), "will die");
    }
    bool is_ships_loop = setup->sequence.loops && setup->findings.classification.kind == KIND_SPACESHIP;
    if (look->envelope && !is_ships_loop)
        add_entry(figure, accent_color(look, scheme, COLOR_ENVELOPE),
                  setup->job->summary || setup->sequence.loops ? "cells that take part"
                                                               : "cells that have lived");
}

static void add_parts(struct figure_setup *figure, const struct panel_setup *setup) {
    const struct part_list *parts = setup->job->pattern;
    const struct part_colors *part_colors = &setup->scene->part_colors;
    for (size_t i = 0; parts && part_colors->families && i < parts->count; i++) {
        uint32_t color = part_colors->are_given ? parts->items[i].color : color_distinct(i);
        if (color && parts->items[i].label)
            add_entry(figure, color, parts->items[i].label);
    }
}

static bool have_one_bar(const struct scene *a, const struct scene *b) {
    return a->meaning->low == b->meaning->low && a->meaning->high == b->meaning->high &&
           recorded_scenes_have_one_map(a, b);
}

static void add_bar(struct figure_setup *figure, size_t panel) {
    for (size_t i = 0; i < figure->legend.count; i++) {
        const struct legend_entry *entry = &figure->legend.items[i];
        if (!entry->text && have_one_bar(figure->panels[entry->panel].scene, figure->panels[panel].scene))
            return;
    }
    (void)ARRAY_PUSH(figure->task, &figure->legend, (struct legend_entry){.panel = panel});
}

/* A state without a name goes by its value. */
static const char *name_of_state(struct figure_setup *figure, const struct panel_setup *setup, int state,
                                 int index) {
    struct state_names names = setup->job->state_names;
    if (index < names.count)
        return names.items[index];
    char number[DECIMAL_SIZE];
    number_format_real(setup->scene->recording ? setup->scene->meaning->values[state] : state, DBL_DIG, true,
                       number);
    return arena_copy(figure->task, &figure->arena, number, strlen(number) + 1);
}

static void add_states(struct figure_setup *figure, const struct panel_setup *setup,
                       const struct scheme *scheme) {
    /* Of more states than von Neumann's rule has, only every so many get a swatch, and those with a name. */
    enum { MOST_SWATCHES = 32 };
    const struct rule *rule = setup->scene->rule;
    int names = setup->job->state_names.count;
    bool are_plain = rule->states == 2 && !setup->scene->recording;
    if (!names &&
        (are_plain || setup->look.color_by == COLOR_BY_AGE || setup->look.color_by == COLOR_BY_CHANGE))
        return;
    int used = 0;
    for (int state = 0; state < rule->states; state++)
        used += !rule->is_unused[state];
    for (int state = 0, place = 0; state < rule->states; state++) {
        if (rule->is_unused[state])
            continue;
        /* Names that are as many as the states in use are theirs. */
        int index = names == used ? place : state;
        uint32_t color =
            state ? scheme_state_color(&setup->look, rule, state, scheme->fades_to) : scheme->fades_to;
        if (index < names || place % ceil_div(used, MOST_SWATCHES) == 0)
            add_entry(figure, color, name_of_state(figure, setup, state, index));
        place++;
    }
}

bool legend_entries_gather(struct figure_setup *figure) {
    for (size_t index = 0; index < figure->count && task_ok(figure->task); index++) {
        const struct panel_setup *setup = &figure->panels[index];
        const struct note_requests *notes = &setup->job->notes;
        if (!job_wants_legend(setup->job))
            continue;
        struct scheme scheme = scheme_of(&setup->look, setup->scene->rule);
        if (setup->findings.source->has_sums && setup->job->legend)
            add_bar(figure, index);
        else if (!setup->scene->rule->has_exact_colors)
            add_states(figure, setup, &scheme);
        for (size_t i = 0; i < notes->count; i++) {
            uint32_t color = note_color(&scheme, notes->items, i);
            if (notes->items[i].label)
                add_entry(figure, color ? color : scheme.alive, notes->items[i].label);
        }
        add_parts(figure, setup);
        add_colorings(figure, setup, &scheme);
    }
    return task_ok(figure->task);
}
