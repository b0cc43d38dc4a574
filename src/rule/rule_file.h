/* Golly's .rule files. */
#ifndef LIFEGIF_RULE_RULE_FILE_H
#define LIFEGIF_RULE_RULE_FILE_H

#include "rule/family.h"

/* Fills in a zeroed rule from a whole file, decoded. Errors begin with the line. */
bool rule_file_parse(struct task *task, struct lines lines, struct rule *rule);

/* The sections that give the transitions. `lines` stands at the heading, and after a failure at the fault. */
bool rule_table_parse(struct task *task, struct lines *lines, struct rule *rule);
bool rule_tree_parse(struct task *task, struct lines *lines, struct rule *rule);

/* Moves to the section's next line with something on it, and strips its comment. False at the section's end.
 */
static inline bool rule_section_next(struct lines *lines) {
    for (struct lines ahead = *lines; lines_next(&ahead) && !slice_take(&ahead.line, "@");) {
        ahead.line = slice_trim(slice_split(&ahead.line, '#'));
        *lines = ahead;
        if (!slice_empty(lines->line))
            return true;
    }
    return false;
}

#endif
