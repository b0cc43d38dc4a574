#include "plan/color/colorings.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/clusters/ships.h"
#include "plan/color/accents.h"

static uint8_t accent_ink(const struct panel_colors *colors, enum color_use use) {
    return palette_ink(colors->draft, accent_color(&colors->setup->look, &colors->scheme, use));
}

/* The generation by which all cells in the region that ever live have done so. */
static int64_t end_of_new_cells(const struct panel_colors *colors, struct rect region) {

    const struct classification *classification = &colors->setup->findings.classification;
    const struct sequence *sequence = &colors->panel->sequence;
    int64_t period = classification->motion.period;
    int64_t end = sequence_generation(sequence, 0) + period;
    if (classification->kind != KIND_GUN || sequence->loops)
        return end;
    int64_t across = min64(max64(rect_width(region), rect_height(region)), LONGEST_MEMORY);
    return max64(end, classification->core_generation + period + SLOW_SHIP_GENERATIONS_PER_CELL * across);
}

/* Of a pattern that repeats in place, the envelope is every cell that ever lives. So a loop has no seam, and
 * its still shows the whole. */
static bool gather_whole_envelope(const struct panel_colors *colors, struct coloring_plan *envelope) {
    struct source *source = colors->setup->findings.source;
    int64_t first = sequence_generation(&colors->panel->sequence, 0);
    int64_t end = min64(end_of_new_cells(colors, envelope->region), first + LONGEST_MEMORY);
    struct cells live = {0};
    for (int64_t generation = first <= LONGEST_MEMORY ? 0 : first;
         generation < end && task_continue(colors->task); generation++)
        if (!source_seek(source, generation) || !source_live_cells(source, envelope->region, &live) ||
            !cells_unite(colors->task, &envelope->cells, &live))
            break;
    cells_free(&live);
    envelope->is_whole = true;
    if (envelope->cells.items &&
        !arena_adopt(colors->task, colors->arena, envelope->cells.items, memory_free))
        return false;
    return task_ok(colors->task);
}

/* How many generations of the region can be read in about ten seconds. */
static int64_t affordable_generations(struct source *source, struct rect region) {
    enum { MOST_SPANS_READ = 50000000 };
    struct cells cells = {0};
    int64_t spans = source_cells(source, region, &cells) ? max64((int64_t)cells.count, 1) : 1;
    cells_free(&cells);
    return min64(MOST_SPANS_READ / spans, LONGEST_MEMORY);
}

/* Where there are too many generations, the envelope is that of as many as can be had before each frame. */
static void limit_envelope(const struct panel_colors *colors, struct coloring_plan *envelope) {
    const struct findings *findings = &colors->setup->findings;
    const struct sequence *sequence = &colors->panel->sequence;
    struct memory_span *span = &envelope->span;
    int64_t most = affordable_generations(findings->source, envelope->region);
    if (span->last - sequence_generation(sequence, 0) > most) {
        span->earliest = findings->earliest;
        span->lookback = most / sequence->frames;
        task_warn(colors->task,
                  "the envelope sees only each frame and the %" PRId64
                  " generations before it, since it cannot go through more than %" PRId64,
                  span->lookback, most);
        return;
    }
    span->lookback = NUMBER_LIMIT;
    span->earliest = max64(span->last - most, findings->earliest);
    if (span->earliest > 0)
        task_warn(colors->task,
                  "the envelope starts at generation %" PRId64 ", since it cannot go through all before",
                  span->earliest);
}

/* These return whether the colouring has anything to show. */
static bool plan_envelope(const struct panel_colors *colors, struct coloring_plan *envelope) {
    const struct classification *classification = &colors->setup->findings.classification;
    const struct sequence *sequence = &colors->panel->sequence;
    /* A ship's loop would have a seam. */
    if (sequence->loops && classification->kind == KIND_SPACESHIP)
        return false;
    envelope->kind = COLORING_ENVELOPE;
    envelope->under_inks[1] = accent_ink(colors, COLOR_ENVELOPE);
    if (colors->setup->summary) {
        envelope->is_whole = true;
        envelope->cells = colors->setup->summary->envelope;
        memset(envelope->under_inks + 1, envelope->under_inks[1], RULE_MOST_STATES - 1);
        return true;
    }
    bool is_still_of_loop = sequence->frames == 1 && kind_is_periodic(classification->kind);
    if ((sequence->loops || is_still_of_loop) && !motion_moves(classification->motion))
        return gather_whole_envelope(colors, envelope);
    limit_envelope(colors, envelope);
    return true;
}

/* Ages stop at OLDEST_AGE, so it is enough to look back that far, and they are right after any jump. */
static bool plan_ages(const struct panel_colors *colors, struct coloring_plan *ages) {
    ages->kind = COLORING_AGE;
    ages->span.lookback = OLDEST_AGE - 1 + colors->panel->trail.span.lookback;
    for (int age_class = 0; age_class < AGE_CLASSES; age_class++) {
        int oldest = (int)min64((int64_t)1 << age_class, OLDEST_AGE);
        ages->over_inks[age_class + 1] =
            palette_ink(colors->draft, accent_of_age(&colors->setup->look, &colors->scheme, oldest));
    }
    return true;
}

static bool plan_changes(const struct panel_colors *colors, struct coloring_plan *changes) {
    changes->kind = COLORING_CHANGE;
    changes->under_inks[1] = accent_ink(colors, COLOR_BORN);
    changes->over_inks[1] = accent_ink(colors, COLOR_DYING);
    return true;
}

static struct track_list tracks_with_role(const struct panel_colors *colors, const struct object_list *list,
                                          enum object_role role) {
    struct tracks tracks = {0};
    for (size_t i = 0; i < list->count; i++)
        if (list->objects[i].role == role && !ARRAY_PUSH(colors->task, &tracks, list->objects[i].track))
            break;
    struct track_list kept = tracks_keep(colors->task, colors->arena, &tracks);
    memory_free(tracks.items);
    return kept;
}

static bool plan_roles(const struct panel_colors *colors, struct coloring_plan *roles) {
    const struct findings *findings = &colors->setup->findings;
    enum kind kind = findings->classification.kind;
    /* Nothing in these has a role, which spares finding their objects. */
    if (kind == KIND_SPACESHIP || kind == KIND_STILL_LIFE || !rule_is_quiet(colors->setup->scene->rule))
        return false;
    const struct object_list *list = findings_objects(findings, roles->span.last);
    if (!list)
        return false;
    roles->kind = COLORING_ROLE;
    roles->inputs = tracks_with_role(colors, list, ROLE_INPUT);
    roles->outputs = tracks_with_role(colors, list, ROLE_OUTPUT);
    if (roles->inputs.count)
        roles->over_inks[ROLE_INPUT] = accent_ink(colors, COLOR_INPUT);
    if (roles->outputs.count)
        roles->over_inks[ROLE_OUTPUT] = accent_ink(colors, COLOR_OUTPUT);
    return roles->inputs.count || roles->outputs.count;
}

static void limit_parts(const struct panel_colors *colors, struct coloring_plan *parts) {
    struct memory_span *span = &parts->span;
    span->lookback = NUMBER_LIMIT;
    if (span->last <= LONGEST_MEMORY)
        return;
    parts->follows_region_only = true;
    span->earliest = sequence_generation(&colors->panel->sequence, 0);
    if (span->last - span->earliest > LONGEST_MEMORY)
        span->lookback = 0;
    task_warn(
        colors->task,
        "colouring by part starts at the first frame%s, since it cannot go through more than %d generations",
        span->lookback ? "" : " and sees only the frames", LONGEST_MEMORY);
}

static bool plan_parts(const struct panel_colors *colors, struct coloring_plan *parts) {
    const struct part_colors *given = &colors->setup->scene->part_colors;
    const struct scheme *scheme = &colors->scheme;
    parts->kind = COLORING_PART;
    parts->cells = given->active_cells;
    parts->still_cells = given->still_cells;
    parts->families = given->families;
    for (int family = 1; family <= given->families; family++) {
        uint32_t color = given->colors[family];
        if (!color)
            continue;
        parts->over_inks[family] = palette_ink(colors->draft, color);
        parts->has_color[family] = true;
        if (!scheme->transparent && color_distance(scheme->dead, color) < LEAST_CONTRAST)
            task_warn(colors->task,
                      "a part in #%06x cannot be seen on a background of #%06x; give it another color",
                      color & COLOR_CHANNELS, scheme->dead & COLOR_CHANNELS);
    }
    limit_parts(colors, parts);
    return true;
}

bool colorings_choose(const struct panel_colors *colors) {
    const struct look *look = &colors->setup->look;
    /* A part's own colour wins over its role. */
    const struct {
        bool is_wanted;
        bool (*plan)(const struct panel_colors *colors, struct coloring_plan *coloring);
    } choices[] = {{look->envelope, plan_envelope},
                   {look->color_by == COLOR_BY_AGE, plan_ages},
                   {look->color_by == COLOR_BY_CHANGE, plan_changes},
                   {look->color_by == COLOR_BY_ROLE, plan_roles},
                   {colors->setup->scene->part_colors.families > 0, plan_parts}};

    struct panel *panel = colors->panel;
    struct coloring_plan *colorings =
        arena_alloc(colors->task, colors->arena, COUNT_OF(choices), sizeof *colorings);
    panel->colorings = colorings;
    struct shown_cells shown = inks_find_shown_cells(&panel->sequence, SMALLEST_COLORED_CELL);
    for (size_t i = 0;
         colorings && i < COUNT_OF(choices) && !rect_empty(shown.region) && task_ok(colors->task); i++) {
        struct coloring_plan coloring = {.span = {.last = shown.last}, .region = shown.region};
        if (!choices[i].is_wanted || !choices[i].plan(colors, &coloring))
            continue;
        /* A trail takes its colours from the generations that it sees. */
        if (coloring.kind == COLORING_ROLE || coloring.kind == COLORING_CHANGE)
            coloring.span.lookback = panel->trail.span.lookback;
        colorings[panel->coloring_count++] = coloring;
    }
    return task_ok(colors->task);
}
