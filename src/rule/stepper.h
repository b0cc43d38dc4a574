/* One generation of any rule over cells of a byte each. The byte engine and HashLife's many-state leaves use
 * it. */
#ifndef LIFEGIF_RULE_STEPPER_H
#define LIFEGIF_RULE_STEPPER_H

#include "rule/rule.h"

/* `width` by `height` cells, whose rows are `stride` apart. `in` can be read for the rule's range beyond
 * them. */
struct block {
    const uint8_t *in;
    uint8_t *out;
    ptrdiff_t stride;
    int64_t width, height;
    bool odd_corner; /* the coordinates of its first cell add up to an odd number, which turns a triangle */
};

/* One thread uses a stepper at a time. */
struct stepper;

MUST_CHECK struct stepper *stepper_create(struct task *task, const struct rule *rule);
void stepper_destroy(struct stepper *stepper);
/* `parity` is that of the generation being left. A failure also stays in the task. */
bool stepper_run(struct stepper *stepper, int parity, const struct block *block);

#endif
