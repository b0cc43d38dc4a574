/* What a job is about: its pattern, in place, under its rule and on its grid. */
#ifndef LIFEGIF_SCENE_SCENE_H
#define LIFEGIF_SCENE_SCENE_H

#include "scene/loading.h"
#include "scene/part_colors.h"
#include "scene/part_labels.h"
#include "scene/script_layer.h"
#include "scene/selected_patterns.h"
#include "source/source.h"

struct scene {
    struct job job; /* as it was given, over what the pattern's script asks for */
    struct script_layer script_layer;
    struct pattern pattern;      /* normalized cells, or a tree; with the name, author and comments */
    struct recording *recording; /* in place of its cells; else NULL */
    struct meaning *meaning;     /* of that */
    struct rule *rule;
    struct world world;
    char *path;                     /* of the pattern's file, if it is just one file */
    bool has_soup, used_live_chars; /* any of its parts */
    size_t part_count;
    bool random; /* it is the plain "random" */
    struct inputs inputs;
    struct part_labels labels;
    struct selected_patterns selected;
    struct buffer font;             /* the file that the job names, if it does */
    struct part_colors part_colors; /* empty unless cells are coloured by their parts */
};

/* `engine` is as in struct world. Free the scene even after a failure. It must stay where it is. */
MUST_CHECK bool scene_load(struct task *task, const struct job *job, const struct piped_input *piped,
                           const char *engine, struct scene *scene);

/* What reading a job's files shows, at a small part of the cost of placing and running its parts. */
struct scene_inputs {
    struct digest digest; /* of the bytes of every file that scene_load() would read */
    bool is_one_file;     /* the pattern is */
};
bool scene_read_inputs(struct task *task, const struct job *job, const struct piped_input *piped,
                       struct scene_inputs *inputs);
void scene_free(struct scene *scene);

/* The pattern's own name, if it has one. */
static inline const char *scene_name(const struct scene *scene, const char *fallback) {
    return scene->pattern.name.size ? scene->pattern.name.data : fallback;
}

/* These two stand at generation 0. A recording has no universe. */
MUST_CHECK struct source *scene_create_source(struct task *task, const struct scene *scene);
MUST_CHECK struct universe *scene_create_universe(struct task *task, const struct scene *scene);
/* Frees the cells, once the last universe has been started from them. */
void scene_drop_cells(struct scene *scene);
/* Whether the pattern's file, read by itself, has the scene's rule and grid. */
bool scene_matches_its_file(struct task *task, const struct job *job, const struct scene *scene);

#endif
