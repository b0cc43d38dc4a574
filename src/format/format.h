/* The table of what lifegif can write. Nothing outside this folder names a format. */
#ifndef LIFEGIF_FORMAT_FORMAT_H
#define LIFEGIF_FORMAT_FORMAT_H

#include "figure/layout.h"

/* What a file holds, for the report. */
struct summary {
    int64_t frames;
    int64_t width, height; /* of a frame in pixels, or of the cells where there is no picture */
    uint32_t background;   /* 0xRRGGBB */
};

/* One writing of a planned figure. */
struct take {
    struct task *task;
    const struct layout *layout; /* for a format of pictures */
    struct panel *panel;         /* the first */
    bool quiet_colors;           /* they come from a style, which is not warned of */
    const struct pattern *about; /* for its name, author and comments */
    struct playing playing;
    const struct destination *destination;
    bool numbered; /* each frame goes into a file of its own */
    size_t threads;
};

struct format {
    const char *name;
    const char *medium;         /* a file of this format may bear any ending of the same medium */
    const char *ending;         /* of a path that asks for this format; NULL if none does */
    const char *folder_ending;  /* where lifegif names the file */
    const char *gallery_ending; /* NULL if a gallery cannot show it */
    bool checked_by_pixels;     /* --check compares what movie_fingerprint() sees, and not the bytes */
    bool last_frame_only;       /* so fewer frames make it no smaller */
    bool lists_generations;     /* as data, which max_frames does not thin */
    bool made_elsewhere;        /* by another program, so it can be neither checked nor fitted to a size */
    const char *smaller;        /* the ending of a format that holds the same in fewer bytes; may be NULL */
    /* NULL for a format of pictures. Otherwise no stage is laid out, and this is why their keys are idle. */
    const char *why_no_picture;
    bool (*write)(const struct format *format, const struct take *take, struct summary *summary);
    const struct sink_type *sink;          /* for a format that is encoded from pixels */
    const struct sink_type *numbered_sink; /* in its place, for numbered files; NULL if it has none */
};

/* The first is the default. NULL past the last. */
const struct format *format_at(size_t index);
/* NULL if the ending of the file's name asks for none. */
const struct format *format_of_file(const char *name);
/* Append, for a sentence, the endings that ask for a format, and the names of those that suit a gallery. */
bool format_list_endings(struct task *task, struct buffer *text);
bool format_list_for_galleries(struct task *task, struct buffer *text);

/* The panel's first frame, as a PNG. */
MUST_CHECK bool format_write_poster(const struct take *take);
/* Appends the universe as it is now, as RLE that Golly reads to the same place. */
MUST_CHECK bool format_append_rle(const struct pattern *about, struct universe *universe,
                                  struct buffer *text);

#endif
