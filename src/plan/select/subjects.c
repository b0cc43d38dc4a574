#include "plan/select/subjects.h"

#include "analysis/clusters/catalog.h"
#include "plan/direct/framing.h"
#include "plan/direct/storyline.h"
#include "plan/direct/timing.h"
#include <inttypes.h>

/* A History rule and its like have the objects of the rule under them. */
static bool is_life(struct task *task, const struct rule *rule) {
    if (rule_state_use(rule, 1) != STATE_LIVE)
        return catalog_suits(rule);
    struct rule *base = rule_create_base(task, rule, false);
    bool suits = base && catalog_suits(base);
    rule_destroy(base);
    return suits;
}

static bool points_at_objects(const struct job *job) {
    bool is_needed = job->ids || job->summary || job->frames.view.of.count;
    for (size_t i = 0; i < job->notes.count; i++)
        is_needed |= job->notes.items[i].of.count > 0;
    for (size_t i = 0; i < job->frames.keyframes.count; i++)
        is_needed |= job->frames.keyframes.items[i].view.of.count > 0;
    return is_needed;
}

struct selecting subjects_selecting(const struct panel_setup *panel, struct arena *arena) {
    return (struct selecting){.findings = &panel->findings,
                              .scene = panel->scene,
                              .arena = arena,
                              .shown = panel->findings.classification.first_bounds};
}

static bool has_highlight(const struct job *job) {
    for (size_t i = 0; i < job->notes.count; i++)
        if (job->notes.items[i].kind == NOTE_HIGHLIGHT)
            return true;
    return false;
}

void subjects_prepare(struct panel_setup *panel) {
    const struct job *job = panel->job;
    panel->has_names = job->names && is_life(source_task(panel->findings.source), panel->scene->rule);
    panel->needs_objects = panel->has_names || points_at_objects(job);
    /* Among highlights, a style's envelope would look like one more. */
    if (!job_asks(job, KEY_ENVELOPE))
        panel->look.envelope = job->summary || (panel->look.envelope && !has_highlight(job));
    if (!job->summary)
        return;
    if (!job_asks(job, KEY_COLOR_BY))
        panel->look.color_by = COLOR_BY_ROLE;
    panel->request.length = (struct length){.kind = LENGTH_COUNT, .count = 1};
    panel->request.keyframes = (struct keyframes){0};
    panel->request.strip = (struct strip){0};
    if (panel->request.view.framing == FRAMING_TOUR)
        panel->request.view.framing = FRAMING_AUTO;
}

static bool find_keyframe_views(struct panel_setup *panel, struct arena *arena) {
    struct keyframes *keyframes = &panel->request.keyframes;
    struct keyframe *items = arena_copy(source_task(panel->findings.source), arena, keyframes->items,
                                        keyframes->count * sizeof *items);
    if (!items)
        return false;
    keyframes->items = items;
    struct selecting selecting = subjects_selecting(panel, arena);
    for (size_t i = 0; i < keyframes->count; i++)
        if (items[i].view.framing == FRAMING_OF)
            selecting.last = items[i].generation;
    for (size_t i = 0; i < keyframes->count; i++) {
        struct selected_box box;
        if (items[i].view.framing != FRAMING_OF)
            continue;
        if (!selecting_box(&selecting, items[i].view.of, items[i].generation, false, &box))
            return false;
        items[i].view =
            (struct view){.framing = FRAMING_RECT, .rect = framing_fit(box.bounds, panel->request.margin)};
    }
    return true;
}

/* Where all of a summary would be specks, its view leaves out the far end of the salvo. */
static bool frame_summary(struct panel_setup *panel, const struct object_list *list, struct arena *arena) {
    struct view *view = &panel->request.view;
    struct rect bounds = panel->summary->bounds;
    bool is_sparse = rect_area(bounds) > SPECK_PLACES * (double)cells_population(&list->course.cells);
    struct storyline storyline = {0};
    if (view->framing == FRAMING_AUTO && is_sparse &&
        !storyline_find(&panel->findings, false, arena, &storyline))
        return false;
    if (storyline.exists)
        bounds = rect_union(rect_clip(storyline.view, bounds), cells_bounds(&panel->summary->outputs));
    if (view->framing == FRAMING_AUTO || view->framing == FRAMING_ALL)
        *view = (struct view){.framing = FRAMING_OF, .rect = bounds};
    return true;
}

/* What stays behind later than a conduit's delivery is the wreck of a signal that lifegif does not know. */
static int64_t end_before_wreck(const struct object_list *list) {
    int64_t delivery = course_last_delivery(&list->course);
    for (size_t i = 0; delivery >= 0 && i < list->count; i++) {
        const struct track *track = &list->objects[i].track;
        if (track->from > delivery && track->until == LASTING && form_stays(track->form))
            return delivery;
    }
    return list->last;
}

/* The still of a pattern that repeats from the start has its whole envelope already. */
static bool summarize(struct panel_setup *panel, struct arena *arena) {
    struct task *task = source_task(panel->findings.source);
    const struct classification *classification = &panel->findings.classification;
    bool is_yet_to_form =
        classification->kind == KIND_PUFFER && classification->grows_from > panel->findings.start;
    if (kind_is_periodic(classification->kind) && !is_yet_to_form)
        return true;
    const struct object_list *list = findings_objects(&panel->findings, 0);
    if (!list)
        return false;
    if (list->why_none) {
        task_warn(task, "the summary shows only the start, since %s", list->why_none);
        return true;
    }
    bool is_unknown = classification->kind == KIND_UNKNOWN;
    int64_t last = end_before_wreck(list);
    /* The envelope of endless growth would dwarf the pattern. */
    if (is_unknown && classification_is_growing(classification)) {
        struct rect given = classification->first_bounds;
        int64_t side = min64(max64(rect_width(given), rect_height(given)), UNKNOWN_LENGTH);
        last = min64(last, list->course.first + min64(SLOW_SHIP_GENERATIONS_PER_CELL * side, UNKNOWN_LENGTH));
    }
    if (list->is_cut_short || is_unknown)
        task_warn(task,
                  "the summary leaves out what happens after generation %" PRId64
                  ", since the pattern is not followed to an end",
                  last);
    struct reaction_summary *summary = arena_alloc(task, arena, 1, sizeof *summary);
    if (!summary || !summary_make(task, list, last, arena, summary))
        return false;
    panel->summary = summary;
    return frame_summary(panel, list, arena);
}

bool subjects_find(struct panel_setup *panel, struct arena *arena) {
    struct frame_request *request = &panel->request;
    if (request->keyframes.count)
        return find_keyframe_views(panel, arena);
    if (request->view.framing == FRAMING_OF) {
        struct selecting selecting = subjects_selecting(panel, arena);
        struct selected_box box;
        if (!selecting_box(&selecting, request->view.of, panel->findings.start, false, &box))
            return false;
        request->view.rect = box.bounds;
        request->track = box.motion;
    }
    return !panel->job->summary || summarize(panel, arena);
}
