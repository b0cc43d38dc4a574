/* Lays a pattern's LifeViewer script under its job, as the lowest layer of settings. */
#ifndef LIFEGIF_SCENE_SCRIPT_LAYER_H
#define LIFEGIF_SCENE_SCRIPT_LAYER_H

#include "config/script/script.h"
#include "scene/loading.h"

/* A zeroed struct has no script. */
struct script_layer {
    struct script script;
    bool present;
    struct rect extent,
        live;          /* the pattern's frame with all its cells, and those alone, before it is placed */
    int64_t left, top; /* the cell that the script calls (0, 0) */
    struct size size;  /* of the pattern without what is pasted */
    bool is_bounded;   /* by its own rule */
    struct arena arena;
};

/* Reads the script of a part that is still as it was loaded, and does its pasting. */
MUST_CHECK bool script_layer_read(struct task *task, struct loaded_part *loaded,
                                  struct script_layer *script_layer);
/* Once the part is in its place. The job then points into `scripting`. */
MUST_CHECK bool script_layer_apply(struct task *task, struct script_layer *script_layer,
                                   const struct loaded_part *loaded, struct rule *rule, struct job *job);
void script_layer_free(struct script_layer *script_layer);
/* Whether a picture would show anything of the pattern's script. */
bool script_layer_would_show(const struct task *task, const struct pattern *pattern);

#endif
