#include "rule/family.h"

#include "base/memory.h"

struct stepper *stepper_create(struct task *task, const struct rule *rule) {
    struct stepper *stepper = memory_alloc(task, 1, sizeof *stepper);
    if (stepper)
        *stepper = (struct stepper){.task = task, .rule = rule};
    return stepper;
}

void stepper_destroy(struct stepper *stepper) {
    if (stepper)
        memory_free(stepper->scratch);
    memory_free(stepper);
}

bool stepper_reserve(struct stepper *stepper, size_t size) {
    if (size <= stepper->scratch_size)
        return true;
    /* A growing pattern asks for a little more in each generation. */
    size_t roomy = stepper->scratch ? size + size / 2 : size;
    memory_free(stepper->scratch);
    stepper->scratch = memory_alloc(stepper->task, roomy, 1);
    stepper->scratch_size = stepper->scratch ? roomy : 0;
    return stepper->scratch != NULL;
}

bool stepper_run(struct stepper *stepper, int parity, const struct block *block) {
    assert(block->width > 0 && block->height > 0 && block->stride >= block->width);
    return stepper->rule->family->stepping->step(stepper, parity, block);
}
