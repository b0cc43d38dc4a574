/* The line of text under the picture. */
#ifndef LIFEGIF_RENDER_LABEL_H
#define LIFEGIF_RENDER_LABEL_H

#include "base/buffer.h"
#include "render/surface.h"

/* A text that is NULL is left out. */
struct label_facts {
    const char *name, *author, *rule, *rule_name;
    const char *kind, *period, *speed, *nature;
    int64_t seed, generation;
    uint128 population;
};

/* Rejects a {word} that is not known. */
bool label_validate(struct task *task, const char *template);
bool label_needs_population(const char *template);
bool label_needs_study(const char *template);
/* Whether it has only the words that came with the pixel font. */
bool label_is_classic(const char *template);
/* Replaces `text` by the filled-in template. */
bool label_fill_in(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text);
/* The same for the text of a LifeViewer script, in which a variable is # and a letter. */
bool label_fill_in_variables(struct task *task, const char *template, const struct label_facts *facts,
                             struct buffer *text);
/* The letters of the variables that it knows. */
#define LABEL_VARIABLES "GHIJPNORAS#"
/* The same, in the pixel font's characters, for the functions below. */
bool label_compose(struct task *task, const char *template, const struct label_facts *facts,
                   struct buffer *text);

/* The width below which a canvas is better widened than the text wrapped. */
int64_t label_least_width(const char *text);
/* The height of a strip that holds this text, and any shorter one, under a picture of this size. */
int64_t label_measure(const char *text, int64_t width, int64_t height, int *scale);
void label_draw(struct surface *surface, struct rect strip, int scale, const char *text, uint8_t ink);

#endif
