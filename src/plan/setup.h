/* The first half of planning, which is done once for a render: what each panel is asked to show, what its
 * pattern is, and which frames and view suit it. No pixel is placed yet. */
#ifndef LIFEGIF_PLAN_SETUP_H
#define LIFEGIF_PLAN_SETUP_H

#include "analysis/objects/summary.h"
#include "base/arena.h"
#include "model/sequence.h"
#include "plan/direct/findings.h"
#include "plan/direct/fitting.h"
#include "plan/select/selecting.h"
#include "scene/scene.h"
#include "text/label.h"
#include "text/typeface.h"

/* What one panel is made from. */
struct panel_input {
    const struct scene *scene; /* with its job */
    const struct job *job;     /* as it was given, without the script's settings */
    const char *name;          /* for a pattern that has none of its own */
    struct source *source;     /* at generation 0 */
};

struct figure_input {
    const struct job *job;     /* that the panels inherit from */
    const struct buffer *font; /* the file that this job names */
    const struct panel_input *panels;
    size_t count;
    const struct format *format;
    bool is_numbered;   /* each frame goes into a file of its own */
    struct size canvas; /* of the film that it is a shot of; else 0 */
    bool is_card;       /* it is an item of a gallery, which has smaller defaults */
};

/* In pixels. A size in points can come to more on fine paper. */
enum { LARGEST_TYPE_SIZE = 1600 };

/* The faces are NULL for the pixel font, and where there is no text. */
struct fonts {
    struct typeface *regular, *bold;
};

/* What one of the notes asks to see magnified. */
struct inset_request {
    size_t note;
    struct selected_box box; /* at the start */
};

struct panel_setup {
    const struct job *job;
    const struct scene *scene;
    struct findings findings;
    struct frame_request request; /* as lifegif has completed it */
    struct sequence sequence;     /* without a viewport */

    struct viewport_request room;
    bool has_own_scale; /* it does not share the figure's cell size and board size */
    struct look look;
    int64_t lookback; /* generations before a frame that show in it */
    struct label label;
    const char *heading; /* NULL for none */
    struct label_facts facts;
    const struct reaction_summary *summary; /* NULL unless the panel is that of a reaction which ends */
    bool has_names;                         /* they are asked for, and the library knows the rule's objects */
    bool needs_objects;                     /* whatever its look */
    struct cells *ghosts;                   /* for each of the scene's notes that is one */
    const struct inset_request *insets;
    size_t inset_count;
    bool has_own_type; /* it has the job's font and font_size, and not the figure's */
    struct fonts fonts;
};

struct legend_entry {
    uint32_t color;
    const char *text; /* NULL for a colour bar */
    size_t panel;     /* whose shades that shows */
};

struct figure_setup {
    struct task *task;
    const struct job *job;
    const struct format *format;
    bool is_numbered, is_card, is_shot;
    struct size size;        /* the exact canvas, or 0 */
    struct size within;      /* where lifegif chooses, it stays within this; 0 for the usual limits */
    double pixels_per_point; /* on paper; 0 if the figure has no such size */
    bool has_free_height;    /* `size` gives only the most that its height may be */
    int64_t max_frames;
    struct label caption; /* under the panels, where each has a label of its own */
    bool has_words;       /* it has text, other than counts of neighbours */
    struct fonts fonts;
    ARRAY_OF(struct legend_entry) legend;
    struct panel_setup *panels;
    size_t count;
    struct arena arena;
};

/* A plain picture is a film of one shot, whose job is the film's. */
struct film_setup {
    struct task *task;
    const struct job *job;
    struct figure_setup *shots;
    size_t count;
};

/* The size of all shots of a film. `first` is the job of its first shot, whose style may have one. */
struct size film_canvas(const struct job *film, const struct job *first, bool is_card);
/* A job's look, with the colours that count. */
struct look figure_look(const struct job *job);

/* The setup points into the input. Free it even after a failure. */
MUST_CHECK bool figure_setup_init(struct task *task, const struct figure_input *input,
                                  struct figure_setup *setup);
void figure_setup_free(struct figure_setup *setup);

#endif
