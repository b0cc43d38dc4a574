#include "scene/selected_patterns.h"

#include "scene/loading.h"

static bool load_pattern(struct task *task, const struct job *job, const struct selector *selector,
                         struct inputs *inputs, struct selected_patterns *patterns) {
    struct setting setting = selector->setting;
    setting.task = task;
    struct part part = part_named_by(setting);
    struct loaded_part loaded;
    bool ok = part_open(task, job, &part, NULL, inputs, &loaded) && pattern_flatten(task, &loaded.pattern) &&
              cells_normalize(task, &loaded.pattern.cells);
    if (ok && !loaded.pattern.cells.count)
        ok = task_reject(task, "\"%.60s\" has no cells to look for; name a pattern that has some", part.text);
    struct selected_pattern pattern = {.selector = selector,
                                       .entry = loaded.source == PART_NAME ? library_find(part.text) : NULL,
                                       .cells = loaded.pattern.cells};
    if (ok && ARRAY_PUSH(task, patterns, pattern))
        loaded.pattern.cells = (struct cells){0};
    part_free(&loaded);
    return task_ok(task) || setting_blame(setting);
}

static bool load_selection(struct task *task, const struct job *job, struct selection selection,
                           struct inputs *inputs, struct selected_patterns *patterns) {
    for (size_t i = 0; i < selection.count; i++)
        if (selection.items[i].kind == SELECT_PATTERN &&
            !(task_continue(task) && load_pattern(task, job, &selection.items[i], inputs, patterns)))
            return false;
    return true;
}

bool selected_patterns_load(struct task *task, const struct job *job, struct inputs *inputs,
                            struct selected_patterns *patterns) {
    bool ok = load_selection(task, job, job->frames.view.of, inputs, patterns);
    for (size_t i = 0; ok && i < job->frames.keyframes.count; i++)
        ok = load_selection(task, job, job->frames.keyframes.items[i].view.of, inputs, patterns);
    for (size_t i = 0; ok && i < job->notes.count; i++)
        ok = load_selection(task, job, job->notes.items[i].of, inputs, patterns);
    return ok;
}

const struct selected_pattern *selected_patterns_find(const struct selected_patterns *patterns,
                                                      const struct selector *selector) {
    size_t index = 0;
    while (patterns->items[index].selector != selector)
        index++;
    return &patterns->items[index];
}

void selected_patterns_free(struct selected_patterns *patterns) {
    for (size_t i = 0; i < patterns->count; i++)
        cells_free(&patterns->items[i].cells);
    memory_free(patterns->items);
}
