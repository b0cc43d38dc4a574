#include "scene/part_labels.h"

#include "scene/heading.h"

/* A label hangs so many cells under its part, clear of most sparks. */
#define CLEARANCE 1.0

static bool add_label(struct task *task, struct loaded_part *loaded, const struct rule *rule,
                      struct point *place, struct part_labels *labels) {
    struct rect bounds = cells_bounds(&loaded->pattern.cells);
    *place = (struct point){((double)bounds.left + (double)bounds.right - 1) / 2,
                            (double)bounds.bottom + CLEARANCE};
    struct note_request note = {.kind = NOTE_TEXT,
                                .text = loaded->part->label,
                                .hangs = true,
                                .points = place,
                                .count = 1,
                                .color = loaded->part->color,
                                .during = ALWAYS};
    return heading_find_travel(task, loaded, rule, &note.moves) && ARRAY_PUSH(task, &labels->notes, note);
}

bool part_labels_gather(struct task *task, const struct job *job, struct loaded_part *parts, size_t count,
                        const struct rule *rule, struct part_labels *labels) {
    for (size_t i = 0; i < job->notes.count; i++) {
        struct note_request note = job->notes.items[i];
        note.has_variables = note.text && job_takes_from(job, job->script, KEY_NOTES);
        if (!ARRAY_PUSH(task, &labels->notes, note))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!parts[i].part->label)
            continue;
        if (!labels->places)
            labels->places = memory_alloc(task, count, sizeof *labels->places);
        if (!labels->places || !add_label(task, &parts[i], rule, &labels->places[i], labels))
            return false;
    }
    return true;
}

void part_labels_free(struct part_labels *labels) {
    memory_free(labels->notes.items);
    memory_free(labels->places);
}
