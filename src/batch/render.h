/* Takes one job from its scene to its file. */
#ifndef LIFEGIF_BATCH_RENDER_H
#define LIFEGIF_BATCH_RENDER_H

#include "analysis/objects/inventory.h"
#include "os/file_set.h"
#include "output/write.h"
#include "scene/scene.h"

/* What one panel of a figure shows. */
struct panel_job {
    const struct job *job;
    const char *name; /* for a pattern that has none of its own */
    const struct piped_input *piped;
};

/* One shot of a film. */
struct shot_job {
    const struct job *job;
    size_t first, count; /* of the film's panels; a title card has none */
};

/* The panels of a figure that has several, or of all shots of a film, and the job that they inherit from.
 * There is at least one, though a film of title cards does not show it. */
struct panel_jobs {
    const struct job *job;
    const struct panel_job *items;
    size_t count;
    const struct shot_job *shots; /* as many as the job has; NULL if it is no film */
};

struct output_request {
    const struct panel_jobs *panels; /* NULL for one panel. Its first is the scene that is rendered. */
    const char *name;                /* for a pattern that has none of its own */
    const char *output;
    const struct format *format;
    bool numbered;                 /* the output's path holds a frame number */
    const char *poster;            /* for a gallery's card: where the first frame goes as a PNG; else NULL */
    const struct file_set *inputs; /* of the whole run, which no frame may replace; may be NULL */
    const struct file_set *earlier_frames; /* as in struct delivery */
    size_t threads;
    bool check;          /* compare, and write nothing */
    struct buffer *plan; /* if this is not NULL, the plan is appended to it as JSON, and nothing is written */
};

/* What a run did and found. */
struct outcome {
    struct summary summary;
    int64_t bytes;
    struct buffer stale;                  /* as in struct delivery */
    uint128 population;                   /* at the start; only `info` counts it */
    struct classification classification; /* without its escaping ships */
};

/* Drops the scene's cells once they run. */
bool render_scene(struct task *task, struct scene *scene, const struct output_request *request,
                  struct outcome *outcome);

#endif
