/* Values that their keys take, but that were more likely meant in another unit. */
#ifndef LIFEGIF_CONFIG_UNITS_H
#define LIFEGIF_CONFIG_UNITS_H

#include "config/job.h"

/* In pixels this is an icon, and in cells an ordinary board. */
enum { LARGEST_DOUBTFUL_SIZE = 128 };

/* Whether a key says how many cells the job shows. */
bool units_has_cells_given(const struct job *job);
/* Refuses a small `size` where none does. */
bool units_check_size(struct task *task, const struct job *job);
/* Warns of a `duration` that looks like a frame's milliseconds. */
void units_warn_of_duration(struct task *task, const struct job *job, const struct format *format);

#endif
