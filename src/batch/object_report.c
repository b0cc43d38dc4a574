#include "batch/object_report.h"

#include <inttypes.h>

#include "analysis/clusters/apgcode.h"
#include "config/json.h"
#include "config/readers/parts.h"
#include "scene/heading.h"

static void add_apgcode(struct task *task, const struct object_list *list, const struct form *form,
                        struct buffer *json) {
    struct world world = {.rule = list->course.world.rule};
    struct buffer code = {0};
    struct cycle cycle = {.cells = form->phases[0].cells, .motion = form->motion};
    bool has_code = form->motion.period && form->kind != FORM_GUN && rule_is_isotropic(world.rule);
    json_quote(task, json, has_code && apgcode_of(task, &world, &cycle, &code) ? code.data : NULL);
    buffer_free(&code);
}

static void add_object(struct task *task, const struct object_list *list, size_t index, struct buffer *json) {
    const struct object *object = &list->objects[index];
    const struct track *track = &object->track;
    const struct form *form = track->form;
    struct rect bounds = track_bounds(track, track->from);
    buffer_printf(task, json, "{\"id\":%zu,\"name\":", index + 1);
    json_quote(task, json, form->title);
    buffer_add(task, json, ",\"apgcode\":");
    add_apgcode(task, list, form, json);
    buffer_printf(task, json,
                  ",\"kind\":\"%s\",\"x\":%" PRId64 ",\"y\":%" PRId64 ",\"width\":%" PRId64
                  ",\"height\":%" PRId64 ",\"heading\":",
                  form_kind_name(form->kind), bounds.left, bounds.top, rect_width(bounds),
                  rect_height(bounds));
    json_quote(task, json, motion_moves(form->motion) ? HEADING_WORDS[heading_of(form->motion)] : NULL);
    buffer_add(task, json, ",\"role\":");
    json_quote(task, json, role_name(object->role));
    buffer_printf(task, json, ",\"from\":%" PRId64, track->from);
    if (track->until == LASTING)
        buffer_add(task, json, ",\"until\":null}");
    else
        buffer_printf(task, json, ",\"until\":%" PRId64 "}", track->until);
}

static void add_event(struct task *task, const struct event *event, struct buffer *json) {
    static const char *const KINDS[] = {
        [EVENT_MEETS] = "meets", [EVENT_APPEARS] = "appears", [EVENT_RESTORED] = "restored"};
    buffer_printf(task, json, "{\"generation\":%" PRId64 ",\"event\":\"%s\",\"objects\":[", event->generation,
                  KINDS[event->kind]);
    for (size_t i = 0; i < event->count; i++)
        buffer_printf(task, json, "%s%zu", i ? "," : "", event->objects[i] + 1);
    buffer_add(task, json, "]}");
}

bool object_report_add(struct task *task, const struct object_list *list, struct buffer *json) {
    if (list->why_none)
        return buffer_add(task, json, ",\"objects\":null,\"events\":null");
    buffer_add(task, json, ",\"objects\":[");
    for (size_t i = 0; i < list->count && task_continue(task); i++) {
        buffer_add(task, json, i ? "," : "");
        add_object(task, list, i, json);
    }
    buffer_add(task, json, "],\"events\":[");
    for (size_t i = 0; i < list->event_count; i++) {
        buffer_add(task, json, i ? "," : "");
        add_event(task, &list->events[i], json);
    }
    return buffer_add(task, json, "]") && task_ok(task);
}
