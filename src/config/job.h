/* Everything that one render is asked to do, checked.
 *
 * Settings come in layers: a config, one of its `renders`, the values of a sweep, the flags. Each layer is
 * read once, into a job that has only the keys which it sets. A whole job is the defaults with such partial
 * jobs laid over them. Jobs are plain values; what they point to belongs to the layers' arenas. */
#ifndef LIFEGIF_CONFIG_JOB_H
#define LIFEGIF_CONFIG_JOB_H

#include "base/format.h"
#include "config/frame_request.h"
#include "config/key.h"
#include "config/look.h"
#include "config/note_request.h"
#include "config/readers/colormap.h"
#include "config/readers/parts.h"
#include "text/label.h"

enum { PANEL_LIMIT = 256, SPACING_AUTO = -1, USUAL_MAX_FRAMES = 1200, USUAL_DPI = 300 };

/* The entries of `panels`, each a partial job. Without any, `joins` tells whether the run's items become
 * panels. */
struct panel_parts {
    const struct job *items;
    size_t count;
    bool joins;
};

/* The entries of `shots`, likewise. */
struct shot_parts {
    const struct job *items;
    size_t count;
};

enum transition { TRANSITION_CUT, TRANSITION_FADE };
enum direction { DIRECTION_FORWARD, DIRECTION_REVERSE, DIRECTION_BOUNCE };

/* The share of a pattern that one item shows. */
struct object_group {
    struct cells cells; /* normalized */
    const char *name;
    const struct scene *whole; /* that it is a part of; all groups share it */
};

/* Each key is one field here. */
struct job {
    const struct setting *settings[KEY_COUNT]; /* where each key was last set; NULL where it never was */
    uint8_t ranks[KEY_COUNT];                  /* how many partial jobs had been laid down by then */
    uint8_t layer_count;
    bool is_null[KEY_COUNT]; /* in a partial job: the key is as if no layer below had set it */

    const struct part_list *pattern; /* NULL for the default soup. The key `recording` sets it too. */
    struct colormap colormap;
    struct shade_range range;
    const char *rule, *rules_dir, *patterns_dir, *live_chars, *output;
    bool honors_script, each_object;
    const struct object_group *group; /* of an item that each_object made; else NULL */
    const struct job *script; /* a partial job, once the pattern's script has been laid under all others */
    struct size grid;         /* 0 for infinite */
    enum topology topology;
    int64_t seed;
    double density;
    struct frame_request frames;
    int64_t cell_size; /* 0 to choose */
    struct size size;  /* of the canvas; 0 to choose */
    enum canvas_layout layout;
    const struct job *style; /* a partial job, with those of the styles that it names laid under it */
    struct look look;
    struct note_requests notes;
    struct plot_request plot;
    struct state_names state_names;
    bool rulers, names, ids, legend, summary;
    double print_width; /* in points; 0 for none */
    int64_t dpi;
    struct panel_parts panels;
    int64_t columns, font_size; /* 0 to choose */
    int64_t gap, padding;       /* or SPACING_AUTO */
    struct shot_parts shots;
    enum transition transition;
    enum direction direction;
    bool blend;
    struct label label;
    const char *title, *arrow, *font; /* NULL for none */
    const struct format *format;
    struct playback playback;
    int64_t max_bytes, max_memory;
    double timeout;
};

/* A whole job in which no key is set. */
struct job job_defaults(void);
/* Reads the keys of a layer's object, which is in lifegif's own words (spelling/spelling.h), into a partial
 * job. An error lists every mistake, and leaves the sound keys in the partial job. */
MUST_CHECK bool job_read(struct task *task, const struct layer *layer, struct job *partial);
/* Reads one key as a partial job. */
MUST_CHECK bool job_read_key(enum key key, struct setting setting, struct job *partial);
/* For those two. These leave a style and the entries of `panels` unread, and the second adds to the partial
 * job. */
bool job_read_own_keys(struct task *task, const struct layer *layer, struct job *partial);
bool job_read_own_key(enum key key, struct setting setting, struct job *partial);
/* Gives the job every key that the partial job sets. */
void job_overlay(struct job *job, const struct job *partial);

/* Gives a key its default again. */
void job_reset(struct job *job, enum key key);
/* Gives the job those keys of the partial job that it lacks. */
void job_underlay(struct job *job, const struct job *partial);

/* Lays the partial jobs over a whole job in their order, and the style that they name under them all. */
struct job job_compose(struct job job, const struct job *const *partials, size_t count);

static inline bool job_has(const struct job *job, enum key key) {
    return job->settings[key] != NULL;
}

/* Whether the key has the value that a partial job, which may be NULL, gives it. */
static inline bool job_takes_from(const struct job *job, const struct job *partial, enum key key) {
    return partial && job_has(job, key) && partial->settings[key] == job->settings[key];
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

/* The key that gave the job its `pattern`. */
static inline enum key job_pattern_key(const struct job *job) {
    bool has_both = job_has(job, KEY_RECORDING) && job_has(job, KEY_PATTERN);
    bool is_recording =
        has_both ? job_outranks(job, KEY_RECORDING, KEY_PATTERN) : job_has(job, KEY_RECORDING);
    return is_recording ? KEY_RECORDING : KEY_PATTERN;
}

/* The setting of a key that the job has, for blaming a later error on. */
static inline struct setting job_setting(struct task *task, const struct job *job, enum key key) {
    struct setting setting = *job->settings[key];
    setting.task = task;
    return setting;
}

/* Whether a panel's job gives the key itself, and does not inherit it from the figure's. */
static inline bool job_gives_own(const struct job *panel, const struct job *figure, enum key key) {
    return job_asks(panel, key) && panel->settings[key] != figure->settings[key];
}

/* Names of states are for a legend, so they bring one unless it is declined. */
static inline bool job_wants_legend(const struct job *job) {
    return job->legend || (job->state_names.count && !job_asks(job, KEY_LEGEND));
}

#endif
