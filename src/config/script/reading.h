/* Where the reading of a script stands. Each command takes its own words, and is false if they will not do.
 */
#ifndef LIFEGIF_CONFIG_SCRIPT_READING_H
#define LIFEGIF_CONFIG_SCRIPT_READING_H

#include "config/script/script.h"

/* Far inside lifegif's own limits, and as far as LifeViewer goes. */
#define SCRIPT_FARTHEST 1048576.0

struct stamp {
    struct slice name;
    struct cells cells;
};

enum paste_mode { PASTE_OR, PASTE_COPY, PASTE_XOR, PASTE_OTHER };

struct reading {
    struct task *task;
    struct script *script;
    struct slice rest;

    struct cells *cells;
    struct rect corner;
    ARRAY_OF(struct stamp) stamps;
    enum paste_mode mode;
    bool in_point_of_interest; /* a view that the viewer's buttons jump to, and that no picture shows */
    bool pastes_later;
    int64_t pasted; /* spans handled so far */
};

/* words.c. A quoted text is one word, with its quotes. Empty at the end. */
struct slice reading_peek(const struct reading *reading);
struct slice reading_word(struct reading *reading);
/* Each of these moves on only if it succeeds. A number may be a fraction, as in -1/4. */
bool reading_take(struct reading *reading, const char *word);
bool reading_number(struct reading *reading, double least, double most, double *number);
bool reading_integer(struct reading *reading, double least, double most, int64_t *number);
/* Three numbers, a name or #rrggbb. */
bool reading_color(struct reading *reading, int32_t *color);
/* Without its quotes. */
bool reading_text(struct reading *reading, struct slice *text);

/* `which` is what the table of commands has for one that serves several. */
typedef bool command(struct reading *reading, int which);

command read_theme_command, read_color_command;                             /* colors.c */
command read_sketch, read_sketch_size, read_sketch_time, read_sketch_track; /* sketches.c */
command read_stamp, read_paste, read_paste_mode, read_paste_time;           /* pasting.c */

#endif
