/* The sections of a .rule file, and the small ones among them. */
#include "rule/rule_file.h"

#include <inttypes.h>
#include <stdio.h>

enum { CHANNELS = 3 };

static const struct rule_family FILE_FAMILY = {.stepping = &function_stepping};

static uint32_t mixed(const int64_t from[CHANNELS], const int64_t to[CHANNELS], int64_t part, int64_t whole) {
    uint32_t color = 0xff;
    for (int i = 0; i < CHANNELS; i++)
        color = color << 8 | (uint32_t)(from[i] + (to[i] - from[i]) * part / max64(whole, 1));
    return color;
}

/* Returns how many numbers from 0 to 255 the line begins with. */
static int take_bytes(struct slice line, int64_t *numbers, int most) {
    int count = 0;
    while (count < most && slice_take_integer(&line, &numbers[count]) && numbers[count] >= 0 &&
           numbers[count] <= UINT8_MAX) {
        slice_take(&line, ",");
        count++;
    }
    return count;
}

/* Four numbers colour one state, and six are a gradient over the live ones. Golly ignores other lines. */
static void parse_colors(struct lines lines, struct rule *rule) {
    while (rule_section_next(&lines)) {
        int64_t numbers[2 * CHANNELS];
        int count = take_bytes(lines.line, numbers, 2 * CHANNELS);
        if (count == 2 * CHANNELS) {
            for (int state = 1; state < rule->states; state++)
                rule->colors[state] = mixed(numbers, numbers + CHANNELS, state - 1, rule->states - 2);
        } else if (count > CHANNELS) {
            rule->colors[numbers[0]] = mixed(numbers + 1, numbers + 1, 0, 1);
        }
    }
}

/* Of several sections of one kind, the first counts. */
bool rule_file_parse(struct task *task, struct lines lines, struct rule *rule) {
    struct lines colors = {0};
    while (task_ok(task) && lines_next(&lines)) {
        if (!rule->name[0] && slice_take(&lines.line, "@RULE")) {
            struct slice name = slice_trim(lines.line);
            snprintf(rule->name, sizeof rule->name, "%.*s",
                     (int)min64((int64_t)slice_size(name), RULE_NAME_SIZE), name.at);
        } else if (!colors.number && slice_take(&lines.line, "@COLORS")) {
            colors = lines;
        } else if (!rule->next && slice_take(&lines.line, "@TABLE")) {
            rule_table_parse(task, &lines, rule);
        } else if (!rule->next && slice_take(&lines.line, "@TREE")) {
            rule_tree_parse(task, &lines, rule);
        }
    }
    if (!task_ok(task))
        return task_blame(task, "line %" PRId64, lines.number);
    if (!rule->name[0] || !rule->next)
        return task_reject(task, "a rule file needs a line \"@RULE name\" and a @TABLE or @TREE section");
    rule->family = &FILE_FAMILY;
    function_stepping_adopt(rule);
    parse_colors(colors, rule);
    return true;
}

bool rule_file_defines(struct lines rule_file, const char *text) {
    struct slice rest = slice_of(text);
    struct slice wanted = slice_trim(slice_split(&rest, ':'));
    if (!lines_next(&rule_file) || !slice_take(&rule_file.line, "@RULE") ||
        !slice_same(slice_trim(rule_file.line), wanted))
        return false;
    while (lines_next(&rule_file))
        if (slice_take(&rule_file.line, "@TABLE") || slice_take(&rule_file.line, "@TREE"))
            return true;
    return false;
}
