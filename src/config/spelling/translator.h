/* What the files of the translation share. Read translation.c first. */
#ifndef LIFEGIF_CONFIG_SPELLING_TRANSLATOR_H
#define LIFEGIF_CONFIG_SPELLING_TRANSLATOR_H

#include "config/options.h"
#include "config/spelling/spelling.h"

enum {
    WORD_SIZE = 64,
    /* The note says "and more" for the rest. */
    MOST_NOTED = 16,
    /* More than one error can list. */
    MOST_MISTAKES = 40,
    /* More than there are keys, and fields of keys in the table. */
    MOST_ENTRIES = 160
};

/* As in `delay_ms`. */
enum unit { UNIT_NONE, UNIT_MILLISECONDS, UNIT_SECONDS, UNIT_PIXELS, UNIT_PERCENT };

/* A word in lower case without separators, and one of its meanings. */
struct known_word {
    char letters[WORD_SIZE];
    size_t row; /* in MEANINGS */
};

struct noted_change {
    char typed[WORD_SIZE], read_as[WORD_SIZE];
};

struct translator {
    struct task *task;
    const struct layer *layer;
    struct spelling_wishes wishes;
    ARRAY_OF(struct known_word) words; /* sorted; made when the first word that is no key is met */
    struct noted_change changes[MOST_NOTED];
    size_t change_count;
    bool has_more_changes;
    size_t suggestion_count;
    cJSON *spare_nodes;
    size_t spare_node_count;
    cJSON stand_in; /* for a node that could not be made, once the task has failed */
};

/* nodes.c: new nodes of JSON. Each is on the line of `place`, and none is ever NULL. */

const cJSON *node_null(struct translator *translator, const cJSON *place);
const cJSON *node_boolean(struct translator *translator, const cJSON *place, bool flag);
const cJSON *node_number(struct translator *translator, const cJSON *place, double number);
/* A string of digits, where a double would round it. */
const cJSON *node_integer(struct translator *translator, const cJSON *place, int64_t number);
const cJSON *node_text(struct translator *translator, const cJSON *place, const char *format, ...)
    PRINTF_LIKE(3);
const cJSON *node_pair(struct translator *translator, const cJSON *first, const cJSON *second);
/* A value as it would be written. */
const char *node_spelled(struct translator *translator, const cJSON *value);

/* An array or an object that is being filled. */
struct node_list {
    struct translator *translator;
    cJSON *whole, *last;
};
struct node_list node_list_begin(struct translator *translator, const cJSON *place, int type);
/* `name` is NULL in an array. */
void node_list_add(struct node_list *list, const char *name, const cJSON *value);

/* Gives a value in lifegif's spelling, or the value itself if it has no other. */
typedef const cJSON *respeller(struct translator *translator, const cJSON *value);
/* Respells each entry of an array. It gives the array itself if none changes, and likewise any other value.
 */
const cJSON *node_map(struct translator *translator, const cJSON *array, respeller *respell);

/* note.c */

void note_add(struct translator *translator, const char *typed, const char *read_as);
void note_write(const struct translator *translator, struct buffer *note);

/* words.c */

/* Appends a word's letters. False if they are more than any known word has. */
bool word_add_letters(char letters[WORD_SIZE], const char *word);
bool word_is_among(const char *word, const char *words);
/* Whether a member is only a remark, such as "comment". */
bool is_remark(const char *name);

/* basic_values.c */

/* The word that a value stands for among those of a key or a member; NULL if it is none of them. */
const char *choice_of(const char *name, const cJSON *value);
/* These two are NULL for anything else. */
const cJSON *color_of(struct translator *translator, const cJSON *value);
const cJSON *pair_of(struct translator *translator, const cJSON *value);
bool size_of(const cJSON *value, struct size *size);
respeller respell_number, respell_numbers, respell_pair, respell_size, respell_color;

/* boards.c */

/* Any way of writing a board, as an array that `pattern` takes; else NULL. */
const cJSON *board_of(struct translator *translator, const cJSON *value);
/* Any way of listing cells, as [[x, y], ...]; else NULL. */
const cJSON *places_of(struct translator *translator, const cJSON *value);
respeller respell_rows;

/* values.c: `name` is that of a key other than `pattern`, or of a member within a key's value. */

const cJSON *respell_value(struct translator *translator, const char *name, const cJSON *value);

/* meanings.c and conversions.c: the table. */

struct given {
    struct translator *translator;
    const cJSON *value;
    enum unit unit;
};

/* Gives the value that a word's key then has. That is JSON's null if it says nothing, and NULL if the word
 * cannot have this meaning with this value. */
typedef const cJSON *conversion(struct given given);

conversion take_any, take_count, take_number, take_switch, take_text, take_size, take_color, take_colors,
    take_none, take_board, take_places, take_named_places, take_pattern, take_known_pattern, take_soup_switch,
    take_picture_path, take_folder, take_delay, take_short_delay, take_speed, take_seconds, take_share,
    take_repeats, take_wrapping, take_walls, take_topology, take_infinity, take_transparency, take_theme,
    take_light_map, take_darkness, take_age_switch, take_trail_switch, take_hairline, take_moore, take_place,
    take_centering, take_flip_x, take_flip_y, take_neighbor_counts, take_style_as_theme, take_label_switch,
    take_pause, take_infinite_word, take_pixels, take_length;

/* One thing that some words can mean. Lists of words are parted by spaces. The members are in the order in
 * which a row of the table reads. */
struct meaning {       /* NOLINT(clang-analyzer-optin.performance.Padding) */
    enum key key;      /* KEY_COUNT where they say nothing */
    const char *field; /* where they give only a part of the key's value; else NULL */
    conversion *take;
    const char *words;
    /* Each subject before each noun is such a word too: `grid_width`, or `width` in `grid`.
     */
    const char *subjects, *nouns;
    bool is_reversible; /* and each noun before each subject, as in `color_alive` */
    const char *keys;   /* real keys that mean this, with a value that they do not take */
    bool is_bar;        /* no other meaning of these words is tried */
    bool yields;        /* to any other word that sets the same */
};
extern const struct meaning MEANINGS[];
extern const size_t MEANING_COUNT;
/* Words that change nothing before or after another, and those that name sections. */
extern const char FILLERS[], SECTIONS[];

/* lookup.c */

/* What a member says. */
struct entry {
    enum key key;
    const char *field;
    const cJSON *value; /* NULL if no meaning fits it; `key` is then the first of its word's, or KEY_COUNT */
    bool yields;
    bool is_barred;   /* the table says that it has no meaning, though its last word may have one */
    bool is_as_typed; /* its word is that key or field */
    const cJSON *member;
};

/* Looks up the member's name, or with `section` the two as one word. */
struct entry look_up(struct translator *translator, const char *section, const cJSON *member);
MUST_CHECK bool words_make(struct translator *translator);

/* draft.c: the entries of one config, or of one part of a scene, at most one for each key and field. */

struct draft {
    struct translator *translator;
    struct entry entries[MOST_ENTRIES];
    size_t count;
    const cJSON *mistakes[MOST_MISTAKES];
    size_t mistake_count;
};

void draft_begin(struct draft *draft, struct translator *translator);
/* A second, different value is a mistake. */
void draft_put(struct draft *draft, struct entry entry);
/* NULL if there is none, or its value is null. */
const struct entry *draft_find(const struct draft *draft, enum key key, const char *field);
/* Removes an entry. Its value is NULL if there was none. */
struct entry draft_take(struct draft *draft, enum key key, const char *field);
/* Puts a key's whole value, which was made from another entry. */
void draft_put_whole(struct draft *draft, enum key key, struct entry source, const cJSON *value);

void draft_list_mistakes(const struct draft *draft, struct node_list *object);

/* mistakes.c */

void mistake_add(struct draft *draft, const cJSON *member, const char *format, ...) PRINTF_LIKE(3);
/* For a member of a key's value, which has one of these names, in a list that ends in NULL. */
void mistake_add_unknown_among(struct draft *draft, const cJSON *member, const char *key,
                               const char *const *names);
void mistake_add_unfit(struct draft *draft, const cJSON *member, enum key key);
void mistake_add_conflict(struct draft *draft, const struct entry *earlier, const struct entry *later);
/* How the user would write a key, or a key with its value: as a member or as a flag. */
const char *spelled_key(struct translator *translator, const char *word);
const char *spelled_setting(struct translator *translator, const char *key, const cJSON *value);

/* Each of these turns the fields of some keys into whole values. */

void finish_sizes(struct draft *draft);   /* sizes.c */
void finish_pattern(struct draft *draft); /* part.c */
void finish_others(struct draft *draft);  /* joined_keys.c */

/* part.c: puts what a member says of a part. False if it is none of a part's. */
bool gather_part_member(struct draft *draft, const cJSON *part, const cJSON *member);
/* Whether it is an object in lifegif's own words. */
bool part_is_plain(struct translator *translator, const cJSON *part);
/* The value of any key. The configs in `renders`, `panels` and `shots` stay as they are. */
const cJSON *respell_key(struct translator *translator, enum key key, const cJSON *value);

/* advice.c */

void mistake_add_unknown(struct draft *draft, const cJSON *member);
/* Whether a word that has no meaning is one slip from a key. */
bool is_misspelt_key(const char *word);

/* sweep.c: each value goes through `translate_config`, as a config of one member. */

const cJSON *translate_sweep(struct translator *translator, const cJSON *each, respeller *translate_config);

#endif
