/* Reading typed values out of JSON. An error says where the value stands, what was expected and what was
 * found. */
#ifndef LIFEGIF_CONFIG_VALUE_H
#define LIFEGIF_CONFIG_VALUE_H

#include "base/arena.h"
#include "base/number.h"
#include "base/speller.h"
#include "config/json.h"
#include "os/file.h"
#include "text/label.h"

/* One source of settings. */
struct layer {
    const cJSON *object;
    const char *file;          /* NULL for the command line */
    const char *folder;        /* what its paths are relative to; "" for the working directory */
    struct arena *arena;       /* holds what is read from it */
    struct names *styles_read; /* gets the path of each style's file; may be NULL */
    int depth;                 /* how many styles lie between it and a config */
};

/* A value, and how to name it in a message. */
struct setting {
    struct task *task;
    const struct layer *layer;
    const char *key; /* the option that it is, or is inside */
    const cJSON *value;
};

static inline struct setting setting_with(struct setting setting, const cJSON *value) {
    setting.value = value;
    return setting;
}

/* Puts the setting's place in front of the task's error, and is false. */
bool setting_blame(struct setting setting);
/* Fails with "expected ..., not" and the value, at the setting's place. */
bool setting_reject(struct setting setting, const char *expected, const char *hint);
/* Fails with any other message, at the setting's place. */
#define setting_refuse(setting, ...)                                                                         \
    (task_record((setting).task, FAILURE_INPUT, __VA_ARGS__), setting_blame(setting))

/* Fails with the text of a json_mistake(), at its place. */
bool layer_report_mistake(struct task *task, const struct layer *layer, const cJSON *mistake);

/* Respells keys as flags, in place. */
void key_spell_as_flag(char *text);

/* Takes 50, 50.0, "50", "1,000", "1e9" and "2^30", exactly. False, with no error, if it is no whole number.
 */
MUST_CHECK bool value_is_integer(const cJSON *value, int64_t *number);
/* Both ends are included. */
struct whole_range {
    int64_t first, last;
};
/* Takes "0..199". False, with no error, if it is no range that rises. */
MUST_CHECK bool value_is_range(const cJSON *value, struct whole_range *range);
MUST_CHECK bool value_integer(struct setting setting, int64_t least, int64_t most, int64_t *number);
/* Also takes a fraction, "30000/1001". */
MUST_CHECK bool value_real(struct setting setting, double least, double most, double *number);
MUST_CHECK bool value_is_boolean(const cJSON *value, bool *flag);
MUST_CHECK bool value_text(struct setting setting, const char **text);
/* "500kB", "1.5 MiB" or a number. */
MUST_CHECK bool value_bytes(struct setting setting, int64_t least, int64_t *bytes);
enum { PHRASE_SIZE = 400 };
/* As in: "a", "b" or something else. */
void value_list_names(const char *const *names, const char *others, char phrase[PHRASE_SIZE]);
/* Finds the value among `names`, a list that ends in NULL. `others` tells what else would have done, or is
 * "". */
MUST_CHECK bool value_choice(struct setting setting, const char *const *names, const char *others,
                             int *index);
/* Finds the value among the names of a table's rows; `name` gives NULL past the last. */
MUST_CHECK bool value_row(struct setting setting, const char *(*name)(size_t index), size_t *index);
/* Whether it is an array of two values. */
bool value_is_pair(const cJSON *value);
/* Takes two numbers in one string, with any of the usual marks between them. False, with no error, if it is
 * none. */
MUST_CHECK bool value_is_joined_pair(const cJSON *value, int64_t *first, int64_t *second);
/* "64x48", [64, 48], 64 or {"width": 64, "height": 48}. */
MUST_CHECK bool value_size(struct setting setting, int64_t most, const char *others, struct size *size);
/* {"x", "y", "width", "height"}, of which the first two may be left out. */
MUST_CHECK bool value_rect(struct setting setting, struct rect *rect);
/* [x, y]. */
MUST_CHECK bool value_point(struct setting setting, int64_t *x, int64_t *y);
/* [x, y], which need not be whole, within so far of the origin. */
MUST_CHECK bool value_place(struct setting setting, double farthest, struct point *place);
/* [a, b], each within so far of 0. `expected` is for the error. */
MUST_CHECK bool value_two_reals(struct setting setting, double farthest, const char *expected, double *first,
                                double *second);
/* [first, last], two generations that do not fall. */
MUST_CHECK bool value_during(struct setting setting, struct during *during);
/* A width on paper, such as "12cm", in points. */
MUST_CHECK bool value_paper_length(struct setting setting, double *points);
/* A text to show; NULL if it is empty or false. `for_true` is what true stands for; NULL if it is no value.
 */
MUST_CHECK bool value_caption(struct setting setting, const char *for_true, const char **text);
/* As color_parse() reads it. */
MUST_CHECK bool value_color(struct setting setting, bool may_be_clear, uint32_t *color);
/* Sorts an object's members by `names`, a list that ends in NULL. Absent ones are NULL in `found`. */
MUST_CHECK bool value_fields(struct setting setting, const char *const *names, const cJSON **found);

#endif
