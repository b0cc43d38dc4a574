/* What to tell a user who has guessed at a key: the line to write in its place. */
#ifndef LIFEGIF_CONFIG_CORRECTIONS_H
#define LIFEGIF_CONFIG_CORRECTIONS_H

#include "config/job.h"

/* Fails for a member of the layer's object that is no key. Returns the key that was meant, if the value can
 * be read as that key's just as it stands, and else KEY_COUNT. */
enum key correction_reject_key(struct task *task, const struct layer *layer, const cJSON *member);
/* Takes the setting of a key that has just failed. If its value has an evident meaning that lifegif spells in
 * another way, the error is replaced by one that says so. */
void correction_improve_error(enum key key, struct setting setting);
/* Warns of a value that is sound, but was more likely meant in another unit. */
void correction_warn_of_units(struct task *task, const struct job *job, const struct format *format);
/* Whether people use the word for something that has a key of another name. */
bool correction_knows(const char *word);

#endif
