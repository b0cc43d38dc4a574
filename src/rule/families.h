/* The parsers behind rule_create(), one for each family. Each fills a zeroed rule and returns true. False
 * with no error in the task means that the text is not in that family's notation. */
#ifndef LIFEGIF_RULE_FAMILIES_H
#define LIFEGIF_RULE_FAMILIES_H

#include "rule/rule.h"

/* Birth and survival counts, Hensel's letters, MAP and Wolfram rules, and their Generations forms. */
bool lifelike_parse(struct task *task, struct slice text, struct rule *rule);
bool larger_parse(struct task *task, struct slice text, struct rule *rule);
/* WireWorld, LifeHistory and JvN29. */
bool classic_parse(struct task *task, struct slice text, struct rule *rule);

/* A whole .rule file, decoded. Errors begin with the line. */
bool rule_file_parse(struct task *task, struct lines lines, struct rule *rule);
/* The sections of one: `lines` stands at the section's heading. */
bool rule_table_parse(struct task *task, struct lines *lines, struct rule *rule);
bool rule_tree_parse(struct task *task, struct lines *lines, struct rule *rule);
/* Moves to the section's next line with something on it, and strips its comment. False at the section's end.
 */
bool rule_section_next(struct lines *lines);

#endif
