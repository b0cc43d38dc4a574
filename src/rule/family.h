/* The interface of a family of rules: how its members are spelled, and how they step. rule.c holds the table
 * of them. */
#ifndef LIFEGIF_RULE_FAMILY_H
#define LIFEGIF_RULE_FAMILY_H

#include "rule/stepper.h"

/* Families may share a way of stepping, such as by a table or by a function. */
struct stepping {
    /* Steps a block by one generation. */
    bool (*step)(struct stepper *stepper, int parity, const struct block *block);
    bool (*is_quiet)(const struct rule *rule);
};

struct rule_family {
    /* Fills in a rule that is zeroed but for its range, family and grid, and returns true. False with no
     * error in the task means that the text is not in this family's notation. NULL for a family that comes
     * from files. */
    bool (*parse)(struct task *task, struct slice text, struct rule *rule);
    bool by_name; /* its texts are names, which a .rule file of the same name wins over */
    const struct stepping *stepping;
    /* As rule_take_grid(). May be NULL. */
    bool (*take_grid)(struct task *task, struct rule *rule, const struct grid *grid);
    /* For a family with neighbourhoods of its own, of a cell whose coordinates add up to an even number. */
    bool (*is_neighbor)(const struct rule *rule, int dx, int dy);
};

/* annotated.c: cuts a suffix such as History off a rule's text; NULL if it has none. The second function puts
 * it on the base rule. */
const struct annotation *annotation_take(struct slice *text);
MUST_CHECK bool annotation_apply(struct task *task, const struct annotation *annotation, struct rule *rule);
/* spelling.c: Golly's spelling of a rule that another program writes in its own way. Leaves `golly` empty for
 * any other text. */
void rule_respell(struct task *task, struct slice text, struct buffer *golly);
/* Rejects a rule of a family that lifegif does not have. */
MUST_CHECK bool rule_check_family(struct task *task, const char *text);

struct stepper {
    struct task *task;
    const struct rule *rule;
    void *scratch; /* the stepping's own: one block of memory, or NULL */
    size_t scratch_size;
};

/* Grows the scratch to at least `size` bytes. It is zeroed when it grows. */
MUST_CHECK bool stepper_reserve(struct stepper *stepper, size_t size);

/* For rules of range 1 that have filled in `table`. The second function sets the properties that follow from
 * it. */
extern const struct stepping table_stepping;
MUST_CHECK bool table_stepping_adopt(struct task *task, struct rule *rule);

/* Likewise for rules of range 1 that have set `next`. */
extern const struct stepping function_stepping;
void function_stepping_adopt(struct rule *rule);

/* The state after `state` for a cell that does not stay in state 1. */
static inline uint8_t rule_aged(const struct rule *rule, uint8_t state) {
    return (uint8_t)(state && state + 1 < rule->states ? state + 1 : 0);
}

#endif
