#include "pipeline/tags.h"

#include "pipeline/heading.h"

/* A label hangs so many cells under its part, clear of most sparks. */
#define CLEARANCE 1.0

static bool add_tag(struct task *task, struct piece *piece, const struct rule *rule, struct spot *place,
                    struct tags *tags) {
    struct rect bounds = cells_bounds(&piece->pattern.cells);
    *place = (struct spot){((double)bounds.left + (double)bounds.right - 1) / 2,
                           (double)bounds.bottom + CLEARANCE};
    struct note note = {.kind = MARK_TEXT,
                        .text = piece->part->label,
                        .hangs = true,
                        .points = place,
                        .count = 1,
                        .color = piece->part->color,
                        .last = NUMBER_LIMIT};
    return heading_find_travel(task, piece, rule, &note.moves) && ARRAY_PUSH(task, &tags->notes, note);
}

bool tags_gather(struct task *task, const struct job *job, struct piece *pieces, size_t count,
                 const struct rule *rule, struct tags *tags) {
    for (size_t i = 0; i < job->notes.count; i++) {
        struct note note = job->notes.items[i];
        note.has_variables = note.text && job_takes_from(job, job->script, KEY_NOTES);
        if (!ARRAY_PUSH(task, &tags->notes, note))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!pieces[i].part->label)
            continue;
        if (!tags->places)
            tags->places = memory_alloc(task, count, sizeof *tags->places);
        if (!tags->places || !add_tag(task, &pieces[i], rule, &tags->places[i], tags))
            return false;
    }
    return true;
}

void tags_free(struct tags *tags) {
    memory_free(tags->notes.items);
    memory_free(tags->places);
}
