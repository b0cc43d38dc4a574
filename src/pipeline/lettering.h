/* The cells of a `text` part. */
#ifndef LIFEGIF_PIPELINE_LETTERING_H
#define LIFEGIF_PIPELINE_LETTERING_H

#include "pattern/pattern.h"

/* In the pixel font if that has all its characters, and else in DejaVu Sans. Refuses one that neither has. */
MUST_CHECK bool lettering_make_cells(struct task *task, const char *text, struct pattern *pattern);

#endif
