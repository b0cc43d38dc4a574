/* What a note or a view points at. No pattern is loaded or looked for here. */
#ifndef LIFEGIF_CONFIG_READERS_SELECTION_H
#define LIFEGIF_CONFIG_READERS_SELECTION_H

#include "analysis/objects/objects.h"
#include "config/value.h"

enum selector_kind { SELECT_PATTERN, SELECT_ROLE, SELECT_ID, SELECT_AT, SELECT_REGION };

struct selector {
    enum selector_kind kind;
    bool is_lane;           /* it stands for the whole path of what it selects */
    struct setting setting; /* for an error; the text of a pattern is its value */
    enum object_role role;
    int64_t id;
    int64_t x, y;
    struct cells region; /* normalized */
};

/* All that any of the selectors selects. It has none where no selection was given. */
struct selection {
    const struct selector *items;
    size_t count;
};

/* The selection belongs to the arena of the setting's layer. */
MUST_CHECK bool selection_read(struct setting setting, struct selection *selection);
/* Whether a value is a rect, and no other selection. */
bool selection_is_rect(const cJSON *value);

#endif
