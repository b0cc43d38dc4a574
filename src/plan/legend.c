#include "plan/legend.h"

#include <inttypes.h>
#include <string.h>

#include "plan/accents.h"
#include "plan/note_colors.h"

/* In hundredths of an em: a swatch's side, the space after it, that after an entry, and that above each row.
 */
enum { SWATCH_SIDE = 95, SWATCH_SPACE = 40, ENTRY_SPACE = 150, ROW_SPACE = 30, FIRST_ROW_SPACE = 65 };

/* An entry that another panel has given already is left out. */
static bool add_entry(struct layout *layout, uint32_t color, const char *text) {
    for (size_t i = 0; text && i < layout->legend.count; i++)
        if (layout->legend.items[i].color == color && strcmp(layout->legend.items[i].text, text) == 0)
            return true;
    return text && ARRAY_PUSH(layout->setup->task, &layout->legend, (struct legend_entry){color, text});
}

static const char *words_for_outputs(const struct layout *layout, const struct panel_setup *setup) {
    struct task *task = layout->setup->task;
    if (!setup->summary || !setup->summary->generations || layout->setup->count > 1)
        return "output";
    char number[DECIMAL_SIZE];
    int64_t generations = setup->summary->generations;
    char *text =
        string_printf(task, "output, %s generation%s on", number_format((uint128)generations, true, number),
                      generations == 1 ? "" : "s");
    return arena_adopt(task, layout->arena, text, memory_free);
}

static void add_roles(struct layout *layout, const struct panel_setup *setup, const struct scheme *scheme) {
    int64_t last = sequence_last_generation(&setup->sequence);
    const struct object_list *list = findings_objects(&setup->findings, last);
    bool has_role[OBJECT_ROLES] = {false};
    for (size_t i = 0; list && i < list->count; i++)
        if (list->objects[i].track.from <= last || setup->sequence.loops || setup->summary)
            has_role[list->objects[i].role] = true;
    if (has_role[ROLE_INPUT])
        add_entry(layout, accent_color(&setup->look, scheme, COLOR_INPUT), "input");
    if (has_role[ROLE_OUTPUT])
        add_entry(layout, accent_color(&setup->look, scheme, COLOR_OUTPUT), words_for_outputs(layout, setup));
}

static void add_colorings(struct layout *layout, const struct panel_setup *setup,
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
        add_roles(layout, setup, scheme);
    for (size_t i = 0; look->color_by == COLOR_BY_AGE && i < COUNT_OF(AGES); i++)
        add_entry(layout, accent_of_age(look, scheme, AGES[i].age), AGES[i].text);
    if (look->color_by == COLOR_BY_CHANGE) {
        add_entry(layout, accent_color(look, scheme, COLOR_BORN), "will be born");
        add_entry(layout, scheme->first, "will survive");
        add_entry(layout, accent_color(look, scheme, COLOR_DYING), "will die");
    }
    bool is_ships_loop = setup->sequence.loops && setup->findings.classification.kind == KIND_SPACESHIP;
    if (look->envelope && !is_ships_loop)
        add_entry(layout, accent_color(look, scheme, COLOR_ENVELOPE),
                  setup->job->summary || setup->sequence.loops ? "cells that take part"
                                                               : "cells that have lived");
}

static void add_parts(struct layout *layout, const struct panel_setup *setup) {
    const struct part_list *parts = setup->job->pattern;
    const struct part_colors *part_colors = &setup->scene->part_colors;
    for (size_t i = 0; parts && part_colors->families && i < parts->count; i++) {
        uint32_t color = part_colors->are_given ? parts->items[i].color : color_distinct(i);
        if (color && parts->items[i].label)
            add_entry(layout, color, parts->items[i].label);
    }
}

bool legend_gather(struct layout *layout) {
    for (size_t index = 0; index < layout->setup->count && task_ok(layout->setup->task); index++) {
        const struct panel_setup *setup = &layout->setup->panels[index];
        const struct note_requests *notes = &setup->job->notes;
        if (!setup->job->legend)
            continue;
        struct scheme scheme = scheme_of(&setup->look, setup->scene->rule);
        for (size_t i = 0; i < notes->count; i++) {
            uint32_t color = note_color(&scheme, notes->items, i);
            if (notes->items[i].label)
                add_entry(layout, color ? color : scheme.alive, notes->items[i].label);
        }
        add_parts(layout, setup);
        add_colorings(layout, setup, &scheme);
    }
    return task_ok(layout->setup->task);
}

/* Where the entries have got to. */
struct flow {
    int64_t width;
    int64_t x, row_top;
    struct size size;
};

/* The next entry's sign, from the legend's corner. */
static struct sign next_sign(const struct layout *layout, struct legend_entry entry, struct flow *flow) {
    struct type type = layout->types.body;
    int64_t side = type.size * SWATCH_SIDE / 100;
    int64_t indent = side + type.size * SWATCH_SPACE / 100;
    struct size text = type_measure(type, slice_of(entry.text), max64(flow->width - indent, 1));
    if (!flow->size.height || flow->x + indent + text.width > flow->width) {
        flow->x = 0;
        flow->row_top =
            flow->size.height + type.size * (flow->size.height ? ROW_SPACE : FIRST_ROW_SPACE) / 100;
    }
    struct sign sign = {
        .box = rect_move((struct rect){0, 0, text.width, text.height}, flow->x + indent, flow->row_top),
        .text = entry.text,
        .type = type,
        .swatch = rect_move((struct rect){0, 0, side, side}, -indent, type_middle(type) - side / 2),
        .swatch_color = entry.color};
    flow->x = sign.box.right + type.size * ENTRY_SPACE / 100;
    flow->size =
        (struct size){max64(flow->size.width, sign.box.right), max64(flow->size.height, sign.box.bottom)};
    return sign;
}

struct size legend_measure(const struct layout *layout, int64_t width) {
    struct flow flow = {.width = width};
    for (size_t i = 0; i < layout->legend.count; i++)
        next_sign(layout, layout->legend.items[i], &flow);
    return flow.size;
}

bool legend_place(struct layout *layout, int64_t width, int64_t x, int64_t y) {
    struct flow flow = {.width = width};
    for (size_t i = 0; i < layout->legend.count; i++) {
        struct sign sign = next_sign(layout, layout->legend.items[i], &flow);
        sign.box = rect_move(sign.box, x, y);
        type_warn_of_missing(layout->setup->task, sign.type, sign.text);
        if (!ARRAY_PUSH(layout->setup->task, &layout->signs, sign))
            return false;
    }
    return true;
}
