/* Which cells are a cell's neighbours. */
#include "rule/family.h"

bool rule_is_neighbor(const struct rule *rule, int64_t x, int64_t y, int dx, int dy) {
    if ((dx == 0 && dy == 0) || abs64(dx) > rule->range || abs64(dy) > rule->range)
        return false;
    if (rule->family->is_neighbor)
        return rule->family->is_neighbor(rule, dx, rule_allows_step(rule, x, y) ? dy : -dy);
    if (rule->neighborhood == NEIGHBORHOOD_VON_NEUMANN)
        return dx == 0 || dy == 0;
    return rule->neighborhood != NEIGHBORHOOD_HEXAGONAL || dx != -dy;
}
