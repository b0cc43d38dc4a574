/* Gives the cells of a scene's parts the colours that their offspring inherit. */
#ifndef LIFEGIF_SCENE_PART_COLORS_H
#define LIFEGIF_SCENE_PART_COLORS_H

#include "scene/loading.h"

/* So many colours fit a palette beside all else. */
enum { MOST_FAMILIES = 200 };

/* A scene's parts at generation 0. Those of one colour are a family. Families are numbered from 1 in the
 * order of the parts, and a cell's state here is its family. */
struct part_colors {
    struct cells active_cells;
    struct cells still_cells;           /* of the parts that are still lifes */
    uint32_t colors[MOST_FAMILIES + 1]; /* 0 for the plain one */
    bool are_given;                     /* the colours are the parts' own, and not lifegif's choice */
    int families;
};

void part_colors_free(struct part_colors *part_colors);

/* What the job's cells are coloured by, given or not. */
enum color_by part_colors_color_by(const struct job *job);
/* Takes the placed parts. Leaves the ancestry empty where the job has no use for it. */
MUST_CHECK bool part_colors_trace(struct task *task, const struct job *job, struct loaded_part *parts,
                                  size_t count, const struct rule *rule, struct part_colors *part_colors);

#endif
