/* Lays a pattern's LifeViewer script under its job, as the lowest layer of settings. */
#ifndef LIFEGIF_PIPELINE_SCRIPTING_H
#define LIFEGIF_PIPELINE_SCRIPTING_H

#include "pipeline/source.h"
#include "script/script.h"

/* A zeroed struct has no script. */
struct scripting {
    struct script script;
    bool present;
    struct rect extent,
        live;          /* the pattern's frame with all its cells, and those alone, before it is placed */
    int64_t left, top; /* the cell that the script calls (0, 0) */
    struct size size;  /* of the pattern without what is pasted */
    bool is_bounded;   /* by its own rule */
    struct arena arena;
};

/* Reads the script of a piece that is still as it was loaded, and does its pasting. */
MUST_CHECK bool scripting_read(struct task *task, struct piece *piece, struct scripting *scripting);
/* Once the piece is in its place. The job then points into `scripting`. */
MUST_CHECK bool scripting_apply(struct task *task, struct scripting *scripting, const struct piece *piece,
                                struct rule *rule, struct job *job);
void scripting_free(struct scripting *scripting);
/* Whether a picture would show anything of the pattern's script. */
bool scripting_would_show(const struct task *task, const struct pattern *pattern);

#endif
