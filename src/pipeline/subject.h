/* What a job is about: its pattern, in place, under its rule and on its grid. */
#ifndef LIFEGIF_PIPELINE_SUBJECT_H
#define LIFEGIF_PIPELINE_SUBJECT_H

#include "pipeline/scripting.h"
#include "pipeline/source.h"
#include "pipeline/tags.h"

struct subject {
    struct job job; /* as it was given, over what the pattern's script asks for */
    struct scripting scripting;
    struct pattern pattern; /* normalized cells, or a tree; with the name, author and comments */
    struct rule *rule;
    struct world world;
    char *path;  /* of the pattern's file, if it is just one file */
    bool random; /* it is the plain "random" */
    struct inputs inputs;
    struct tags tags;
    struct buffer font;       /* the file that the job names, if it does */
    struct ancestry ancestry; /* empty unless cells are coloured by their parts */
};

/* `engine` is as in struct world. Free the subject even after a failure. It must stay where it is. */
MUST_CHECK bool subject_load(struct task *task, const struct job *job, const struct piped *piped,
                             const char *engine, struct subject *subject);
void subject_free(struct subject *subject);

/* The pattern's own name, if it has one. */
static inline const char *subject_name(const struct subject *subject, const char *fallback) {
    return subject->pattern.name.size ? subject->pattern.name.data : fallback;
}

/* A universe at generation 0. */
MUST_CHECK struct universe *subject_start(struct task *task, const struct subject *subject);
/* Frees the cells, once the last universe has been started from them. */
void subject_drop_cells(struct subject *subject);
/* Whether the pattern's file, read by itself, has the subject's rule and grid. */
bool subject_is_as_filed(struct task *task, const struct job *job, const struct subject *subject);

#endif
