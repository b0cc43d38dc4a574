/* Makes one shape of a machine's pieces. */
#ifndef LIFEGIF_PLAN_SELECT_JOINING_H
#define LIFEGIF_PLAN_SELECT_JOINING_H

#include "cells/cells.h"

/* Adds the pieces to `shapes`, with the places that join them. Pieces that lie far from each other stay
 * apart. Both are normalized, and in state 1. */
MUST_CHECK bool joining_add(struct task *task, const struct cells *pieces, struct cells *shapes);

#endif
