/* A plan as JSON, for --plan. A rect is [x, y, width, height]. */
#include <inttypes.h>

#include "config/json.h"
#include "plan/planning.h"

static void add_rect(struct task *task, struct buffer *json, struct rect rect) {
    buffer_printf(task, json, "[%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "]", rect.left, rect.top,
                  rect_width(rect), rect_height(rect));
}

static const char *comma_after(size_t count) {
    return count ? "," : "";
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void add_generations(struct task *task, const struct sequence *sequence, struct buffer *json) {
    buffer_printf(task, json, "\"loops\":%s,\"generations\":[", truth(sequence->loops));
    for (int64_t frame = 0; frame < sequence->frames; frame++)
        buffer_printf(task, json, "%s%" PRId64, comma_after((size_t)frame),
                      sequence_generation(sequence, frame));
    buffer_add(task, json, "]");
}

static void add_cameras(struct task *task, const struct sequence *sequence, struct buffer *json) {
    buffer_add(task, json, ",\"views\":[");
    for (int64_t frame = 0; frame < sequence->frames; frame++) {
        struct transform transform = sequence_transform(sequence, frame);
        buffer_add(task, json, comma_after((size_t)frame));
        add_rect(task, json, transform_window(&transform));
    }
    buffer_add(task, json, "],\"cell_sizes\":[");
    for (int64_t frame = 0; frame < sequence->frames; frame++) {
        struct transform transform = sequence_transform(sequence, frame);
        buffer_printf(task, json, "%s%.9g", comma_after((size_t)frame), transform_cell_size(&transform));
    }
    buffer_add(task, json, "],\"centers\":[");
    for (int64_t frame = 0; frame < sequence->frames; frame++) {
        struct transform transform = sequence_transform(sequence, frame);
        struct point center = transform_center(&transform);
        buffer_printf(task, json, "%s[%.15g,%.15g]", comma_after((size_t)frame), center.x, center.y);
    }
    buffer_add(task, json, "],\"board\":");
    add_rect(task, json, sequence->viewport.board);
}

static void add_look(struct task *task, const struct panel *panel, struct buffer *json) {
    static const char *const COLORINGS[] = {[COLORING_ENVELOPE] = "envelope",
                                            [COLORING_AGE] = "age",
                                            [COLORING_CHANGE] = "change",
                                            [COLORING_ROLE] = "role",
                                            [COLORING_PART] = "part"};
    buffer_printf(task, json, ",\"dot_spacing\":%" PRId64, panel->dot_spacing);
    buffer_printf(task, json,
                  ",\"gridlines\":%s,\"polygons\":%s,\"trail\":%" PRId64 ",\"marks\":%zu,\"caption\":",
                  truth(panel->smallest_gridded_cell > 0), truth(panel->sequence.viewport.polygons),
                  panel->trail.span.lookback, panel->mark_count);
    json_quote(task, json,
               label_template_at(panel->label, &(struct label_facts){.generation = panel->sequence.first -
                                                                                   panel->sequence.unseen}));
    buffer_add(task, json, ",\"colorings\":[");
    for (size_t i = 0; i < panel->coloring_count; i++)
        buffer_printf(task, json, "%s\"%s\"", comma_after(i), COLORINGS[panel->colorings[i].kind]);
    buffer_add(task, json, "]");
}

static void add_page(struct task *task, const struct shot *shot, struct buffer *json) {
    buffer_add(task, json, ",\"palette\":[");
    for (int i = 0; i < shot->palette.count; i++)
        buffer_printf(task, json, "%s\"#%06" PRIx32 "\"", comma_after((size_t)i), shot->palette.colors[i]);
    buffer_add(task, json, "],\"slots\":[");
    for (size_t i = 0; i < shot->slot_count; i++)
        buffer_printf(task, json, "%s{\"panel\":%zu,\"x\":%" PRId64 ",\"y\":%" PRId64 "}", comma_after(i),
                      shot->slots[i].panel, shot->slots[i].x, shot->slots[i].y);
    buffer_add(task, json, "]");
}

static void add_shot(struct task *task, const struct shot *shot, bool is_picture, struct buffer *json) {
    if (is_picture)
        add_page(task, shot, json);
    buffer_add(task, json, ",\"panels\":[");
    for (size_t i = 0; i < shot->panel_count; i++) {
        const struct panel *panel = &shot->panels[i];
        buffer_printf(task, json, "%s{", comma_after(i));
        add_generations(task, &panel->sequence, json);
        if (is_picture) {
            add_cameras(task, &panel->sequence, json);
            add_look(task, panel, json);
        }
        buffer_add(task, json, "}");
    }
    buffer_add(task, json, "]");
}

/* For each frame of the file: the shot, and its frame. */
static void add_timeline(struct task *task, const struct plan *plan, struct buffer *json) {
    buffer_printf(task, json,
                  ",\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"fps\":%g,\"hold\":[%g,%g],\"timeline\":[",
                  plan->width, plan->height, plan->playback.fps, plan->playback.hold.first,
                  plan->playback.hold.last);
    for (int64_t i = 0; i < plan->frames; i++)
        buffer_printf(task, json, "%s[%d,%" PRId32 "]", comma_after((size_t)i), plan->timeline[i].shot,
                      plan->timeline[i].frame);
    buffer_add(task, json, "]");
}

/* The members of a lone shot stand among the plan's own. */
bool plan_print(struct task *task, const struct plan *plan, struct buffer *json) {
    bool is_picture = plan->format->is_picture;
    buffer_printf(task, json, "{\"format\":\"%s\",\"frames\":%" PRId64, plan->format->name, plan->frames);
    if (is_picture)
        add_timeline(task, plan, json);
    if (plan->shot_count == 1) {
        add_shot(task, plan->shots, is_picture, json);
        return buffer_add(task, json, "}");
    }
    buffer_add(task, json, ",\"shots\":[");
    for (size_t i = 0; i < plan->shot_count; i++) {
        buffer_printf(task, json, "%s{\"frames\":%" PRId64, comma_after(i), plan->shots[i].frames);
        add_shot(task, &plan->shots[i], is_picture, json);
        buffer_add(task, json, "}");
    }
    return buffer_add(task, json, "]}");
}
