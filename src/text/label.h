/* The templates of captions, such as "generation {generation}", and the facts that fill them in. */
#ifndef LIFEGIF_TEXT_LABEL_H
#define LIFEGIF_TEXT_LABEL_H

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

/* A text that is NULL is left out. */
struct label_facts {
    const char *name, *author, *rule, *rule_name;
    const char *kind, *period, *speed, *nature;
    int64_t seed, generation;
    int64_t milliseconds; /* into the shot */
    struct amount population;
};

/* When something shows: in the generations from the first to the last, or else in those milliseconds. */
struct during {
    int64_t first, last;
    bool is_in_time;
};

#define ALWAYS ((struct during){.last = NUMBER_LIMIT})

static inline bool during_holds(struct during during, const struct label_facts *facts) {
    int64_t now = during.is_in_time ? facts->milliseconds : facts->generation;
    return now >= during.first && now <= during.last;
}

/* A place on the screen. Each side is -1 for the left or the top, 0 for the middle, or 1. */
struct anchor {
    bool is_given;
    int x, y;
};

/* A template, and when it shows. */
struct caption {
    const char *text;
    struct during during;
};

/* The captions that take turns in one place. A zeroed struct is no label. */
struct label {
    const struct caption *captions;
    size_t count;
};

/* The template of a frame. Of several, the one that shows for the shortest wins. NULL for none. */
const char *label_template_at(struct label label, const struct label_facts *facts);
bool label_needs_population(struct label label);
bool label_needs_classification(struct label label);
bool label_needs_rule(struct label label);

/* Rejects a {word} that is not known. */
bool label_validate(struct task *task, const char *template);
/* Replaces `text` by the filled-in template. */
bool label_fill_in(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text);
/* The same for the text of a LifeViewer script, in which a variable is # and a letter. */
bool label_fill_in_variables(struct task *task, const char *template, const struct label_facts *facts,
                             struct buffer *text);
/* The letters of the variables that it knows. */
#define LABEL_VARIABLES "GHIJPNORAS#"
#endif
