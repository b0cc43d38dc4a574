#include "cells/byte_cells.h"

#include "base/bytes.h"
#include "base/memory.h"

enum { STATES = UINT8_MAX + 1 };

/* The spans of the places in `alive`, from the lowest state up. */
static void visit_each_state(const uint8_t *states, struct span alive, span_visitor *visitor, void *context) {
    uint64_t masks[STATES];
    uint64_t is_used[STATES / 64] = {0};
    for (uint64_t rest = alive.mask; rest; rest &= rest - 1)
        masks[states[__builtin_ctzll(rest)]] = 0;
    for (uint64_t rest = alive.mask; rest; rest &= rest - 1) {
        uint8_t state = states[__builtin_ctzll(rest)];
        is_used[state / 64] |= (uint64_t)1 << state % 64;
        masks[state] |= rest & -rest;
    }
    for (int word = 0; word < STATES / 64; word++) {
        for (uint64_t rest = is_used[word]; rest; rest &= rest - 1) {
            uint8_t state = (uint8_t)(64 * word + __builtin_ctzll(rest));
            visitor(context, &(struct span){alive.x, alive.y, masks[state], state});
        }
    }
}

void byte_cells_visit(struct byte_cells cells, struct rect rect, span_visitor *visitor, void *context) {
    rect = rect_clip(rect, (struct rect){0, 0, cells.size.width, cells.size.height});
    for (int64_t y = rect.top; y < rect.bottom; y++) {
        for (int64_t x = rect.left / 64 * 64; x < rect.right; x += 64) {
            const uint8_t *states = cells.states + y * cells.size.width + x;
            struct span alive = {.x = x, .y = y, .state = 1};
            uint64_t all_bits = 0;
            for (int i = 0; i < 64; i += 8) {
                uint64_t eight = load_little(states + i);
                all_bits |= eight;
                alive.mask |= (uint64_t)gather_low_bits(mark_nonzero_bytes(eight)) << i;
            }
            alive.mask &= span_columns(x, rect);
            if (all_bits & ~LOW_BIT_OF_EACH_BYTE)
                visit_each_state(states, alive, visitor, context);
            else if (alive.mask)
                visitor(context, &alive);
        }
    }
}

struct lister {
    struct task *task;
    struct cells *list;
};

static void add_span(void *context, const struct span *span) {
    const struct lister *lister = context;
    (void)ARRAY_PUSH(lister->task, lister->list, *span);
}

bool byte_cells_list(struct task *task, struct byte_cells cells, struct rect rect, struct cells *list) {
    list->count = 0;
    byte_cells_visit(cells, rect, add_span, &(struct lister){task, list});
    return task_ok(task);
}
