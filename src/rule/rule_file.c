/* Golly's .rule files: the sections, and the small ones among them. */
#include "rule/families.h"

#include <inttypes.h>
#include <stdio.h>

bool rule_section_next(struct lines *lines) {
    for (struct lines ahead = *lines; lines_next(&ahead) && !slice_take(&ahead.line, "@");) {
        ahead.line = slice_trim(slice_split(&ahead.line, '#'));
        *lines = ahead;
        if (!slice_empty(lines->line))
            return true;
    }
    return false;
}

static uint32_t mixed(const int64_t from[3], const int64_t to[3], int64_t part, int64_t whole) {
    uint32_t color = 0xff;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (uint32_t)(from[i] + (to[i] - from[i]) * part / max64(whole, 1));
    return color;
}

/* Four numbers colour one state, and six are a gradient over the live ones. Golly ignores other lines. */
static void parse_colors(struct lines lines, struct rule *rule) {
    while (rule_section_next(&lines)) {
        int64_t numbers[6];
        int count = 0;
        for (; count < 6 && slice_take_integer(&lines.line, &numbers[count]) && numbers[count] >= 0 &&
               numbers[count] < 256;
             count++)
            slice_take(&lines.line, ",");
        if (count == 6)
            for (int state = 1; state < rule->states; state++)
                rule->colors[state] = mixed(numbers, numbers + 3, state - 1, rule->states - 2);
        else if (count >= 4)
            rule->colors[numbers[0]] = mixed(numbers + 1, numbers + 1, 0, 1);
    }
}

bool rule_file_parse(struct task *task, struct lines lines, struct rule *rule) {
    struct lines colors = {0};
    while (lines_next(&lines)) {
        if (!rule->name[0] && slice_take(&lines.line, "@RULE")) {
            struct slice name = slice_trim(lines.line);
            snprintf(rule->name, sizeof rule->name, "%.*s",
                     (int)min64((int64_t)slice_size(name), RULE_NAME_SIZE), name.at);
        } else if (!colors.number && slice_take(&lines.line, "@COLORS")) {
            colors = lines;
        } else if (!rule->next &&
                   (slice_take(&lines.line, "@TABLE")
                        ? !rule_table_parse(task, &lines, rule)
                        : slice_take(&lines.line, "@TREE") && !rule_tree_parse(task, &lines, rule))) {
            return task_blame(task, "line %" PRId64, lines.number);
        }
    }
    if (!rule->name[0] || !rule->next)
        return task_reject(task, "a rule file needs a line \"@RULE name\" and a @TABLE or @TREE section");
    rule->family = RULE_FUNCTION;
    parse_colors(colors, rule);
    return true;
}
