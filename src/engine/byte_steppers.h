/* Steps blocks of byte cells, on several threads where they are large. */
#ifndef LIFEGIF_ENGINE_BYTE_STEPPERS_H
#define LIFEGIF_ENGINE_BYTE_STEPPERS_H

#include "rule/stepper.h"

struct byte_steppers;

MUST_CHECK struct byte_steppers *byte_steppers_create(struct task *task, const struct rule *rule);
/* Takes NULL. */
void byte_steppers_destroy(struct byte_steppers *steppers);
/* The blocks' outputs must not overlap. `parity` is that of the generation being left. */
MUST_CHECK bool byte_steppers_run(struct byte_steppers *steppers, int parity, const struct block *blocks,
                                  size_t count);

#endif
