/* Gives the cells of a scene's parts the colours that their offspring inherit. */
#ifndef LIFEGIF_PIPELINE_ANCESTRY_H
#define LIFEGIF_PIPELINE_ANCESTRY_H

#include "pipeline/source.h"

/* What the job's cells are coloured by, given or not. */
enum color_by ancestry_color_by(const struct job *job);
/* Takes the placed pieces. Leaves the ancestry empty where the job has no use for it. */
MUST_CHECK bool ancestry_trace(struct task *task, const struct job *job, struct piece *pieces, size_t count,
                               const struct rule *rule, struct ancestry *ancestry);

#endif
