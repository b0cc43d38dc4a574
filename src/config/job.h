/* Everything that one render is asked to do, checked.
 *
 * Settings come in layers: a config, one of its `renders`, the values of a sweep, the flags. Each layer is
 * read once, into a job that has only the keys which it sets. A whole job is the defaults with such parts
 * laid over them. Jobs are plain values; what they point to belongs to the layers' arenas. */
#ifndef LIFEGIF_CONFIG_JOB_H
#define LIFEGIF_CONFIG_JOB_H

#include "base/key.h"
#include "config/scene.h"
#include "format/format.h"

/* The entries of `panels`, each a part. Without any, `joins` tells whether the run's items become panels. */
struct panel_parts {
    const struct job *items;
    size_t count;
    bool joins;
};

/* Each key is one field here. */
struct job {
    const struct setting *settings[KEY_COUNT]; /* where each key was last set; NULL where it never was */
    uint8_t ranks[KEY_COUNT];                  /* how many parts had been laid down by then */
    uint8_t parts;

    const struct scene *scene; /* NULL for the default soup */
    const char *rule, *rules_dir, *patterns_dir, *live_chars, *output;
    bool honors_script;
    const struct job *script; /* a part, once the pattern's script has been laid under all others */
    struct size grid;         /* 0 for infinite */
    enum topology topology;
    int64_t seed;
    double density;
    struct direction direction;
    const struct job *style; /* a part, with those of the styles that it names laid under it */
    struct look look;
    struct notes notes;
    struct plot_request plot;
    bool rulers, names;
    struct panel_parts panels;
    struct page page; /* only what keys set of it */
    const char *arrow, *font;
    const struct format *format;
    struct playing playing;
    int64_t max_bytes, max_memory;
    double timeout;
};

/* A whole job in which no key is set. */
struct job job_defaults(void);
/* Reads the keys of a layer's object into a part. */
MUST_CHECK bool job_read(struct task *task, const struct layer *layer, struct job *part);
/* Reads one key as a part. */
MUST_CHECK bool job_read_key(enum key key, struct setting setting, struct job *part);
/* For those two. These leave a style and the entries of `panels` unread, and the second adds to the part. */
MUST_CHECK bool job_read_own_keys(struct task *task, const struct layer *layer, struct job *part);
MUST_CHECK bool job_read_own_key(enum key key, struct setting setting, struct job *part);
/* Gives the job every key that the part sets. */
void job_overlay(struct job *job, const struct job *part);

/* Gives the job those keys of the part that it lacks. */
void job_underlay(struct job *job, const struct job *part);

/* Lays the parts over a whole job in their order, and the style that they name under them all. */
struct job job_compose(struct job job, const struct job *const *parts, size_t count);

static inline bool job_has(const struct job *job, enum key key) {
    return job->settings[key] != NULL;
}

/* Whether the key has the value that a part, which may be NULL, gives it. */
static inline bool job_takes_from(const struct job *job, const struct job *part, enum key key) {
    return part && job_has(job, key) && part->settings[key] == job->settings[key];
}

/* Whether the key was given, and not by a style or a script. */
static inline bool job_asks(const struct job *job, enum key key) {
    return job_has(job, key) && !job_takes_from(job, job->style, key) &&
           !job_takes_from(job, job->script, key);
}

/* Whether one key was set in a higher layer than another. */
static inline bool job_outranks(const struct job *job, enum key key, enum key other) {
    return job->ranks[key] > job->ranks[other];
}

/* The setting of a key that the job has, for blaming a later error on. */
static inline struct setting job_setting(struct task *task, const struct job *job, enum key key) {
    struct setting setting = *job->settings[key];
    setting.task = task;
    return setting;
}

#endif
