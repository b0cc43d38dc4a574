/* Everything that one render is asked to do, checked. Its strings point into the layers that it was built
 * from. */
#ifndef LIFEGIF_CONFIG_JOB_H
#define LIFEGIF_CONFIG_JOB_H

#include "config/value.h"
#include "director/director.h"
#include "render/look.h"

/* The rows of the option table, in its order. */
enum key {
    KEY_PATTERN,
    KEY_RULE,
    KEY_RULES_DIR,
    KEY_GRID,
    KEY_TOPOLOGY,
    KEY_SEED,
    KEY_DENSITY,
    KEY_START,
    KEY_GENERATIONS,
    KEY_STEP,
    KEY_MAX_FRAMES,
    KEY_VIEW,
    KEY_KEYFRAMES,
    KEY_MARGIN,
    KEY_CELL_SIZE,
    KEY_SIZE,
    KEY_LAYOUT,
    KEY_THEME,
    KEY_COLORS,
    KEY_GRIDLINES,
    KEY_TRAIL,
    KEY_LABEL,
    KEY_FPS,
    KEY_PLAYS,
    KEY_HOLD,
    KEY_OUTPUT,
    KEY_FORMAT,
    KEY_EFFORT,
    KEY_MAX_BYTES,
    KEY_MAX_MEMORY,
    KEY_TIMEOUT,
    KEY_RENDERS,
    KEY_EACH,
    KEY_COUNT
};

enum format { FORMAT_GIF, FORMAT_APNG, FORMAT_PNG, FORMAT_SHEET, FORMAT_Y4M, FORMAT_RLE };

struct job {
    /* Where each key was last set; `value` is NULL where it never was. Later layers have higher addresses. */
    struct setting settings[KEY_COUNT];

    const char *rule, *rules_dir, *output;
    int64_t grid_width, grid_height; /* 0 for infinite */
    int topology, layout, format, effort;
    int64_t seed;
    double density;
    struct direction direction;
    struct keyframe *keyframes; /* owned */
    struct look look;
    double fps, hold_first, hold_last, timeout;
    int64_t plays, max_bytes, max_memory;
};

/* Applies an array of layers over the defaults, the last one winning. Free the job even after a failure. */
MUST_CHECK bool job_build(struct task *task, const struct layer *layers, size_t count, struct job *job);
void job_free(struct job *job);

static inline bool job_has(const struct job *job, enum key key) {
    return job->settings[key].value != NULL;
}

/* The setting as it now stands, for blaming a later error on. */
static inline struct setting job_setting(struct task *task, const struct job *job, enum key key) {
    struct setting setting = job->settings[key];
    setting.task = task;
    return setting;
}

#endif
