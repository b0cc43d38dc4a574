/* The formats that lifegif writes, and what each can hold. output/write.c has the function that writes each.
 */
#ifndef LIFEGIF_BASE_FORMAT_H
#define LIFEGIF_BASE_FORMAT_H

#include "base/buffer.h"

/* The most pixels along a side of any picture. */
enum { CANVAS_LIMIT = 16384 };

enum format_id {
    FORMAT_GIF,
    FORMAT_APNG,
    FORMAT_PNG,
    FORMAT_SHEET,
    FORMAT_Y4M,
    FORMAT_RLE,
    FORMAT_SVG,
    FORMAT_PDF,
    FORMAT_CSV,
    FORMAT_WEBP,
    FORMAT_MP4,
    FORMAT_WEBM,
    FORMAT_COUNT
};

/* Browsers play a frame of 10 ms or less for 100 ms. A GIF counts in hundredths of a second, and Chromium
 * counts the others in whole milliseconds. */
enum { FASTEST_GIF_FPS = 50, FASTEST_BROWSER_FPS = 90 };

enum effort { EFFORT_FAST, EFFORT_NORMAL, EFFORT_MAX };

/* The seconds by which the first and the last frame outlast the others. */
struct hold {
    double first, last;
};

/* How frames are played and stored. */
/* At the most coarsening, the encoders have no lower quality. */
enum { COARSENING_STEPS = 6, MOST_COARSENING = 37 };

struct playback {
    double fps; /* in a job, 0 to choose */
    struct hold hold;
    int64_t plays;   /* 0 for ever */
    double duration; /* in seconds; 0 if it does not matter */
    enum effort effort;
    int coarsening; /* of a video, in halvings of its bytes, times COARSENING_STEPS; 0 for the usual quality
                     */
};

struct format {
    const char *name;
    const char *medium;         /* a file of this format may bear any ending of the same medium */
    const char *ending;         /* of a path that asks for this format; NULL if none does */
    const char *folder_ending;  /* where lifegif names the file */
    const char *gallery_ending; /* NULL if a gallery cannot show it */
    const char *smaller;        /* the ending of a format that holds the same in fewer bytes; may be NULL */
    const char *instead_of_picture; /* says what it holds, if it is no picture */
    enum format_id id;
    int fastest_fps; /* that browsers play it at; 0 for any */

    bool is_picture;
    bool is_timed;          /* it stores `fps` and `hold` */
    bool is_video;          /* it has no transparency, and does not store `plays` */
    bool has_effort;        /* more time gives a smaller file */
    bool can_be_numbered;   /* each frame may go into a file of its own */
    bool checked_by_pixels; /* --check compares what is seen, and not the bytes */
    bool last_frame_only;   /* so fewer frames make it no smaller */
    bool lists_generations; /* as data, which max_frames does not thin */
    bool made_elsewhere;    /* by another program, so it cannot be checked, and has a quality to lower */
};

/* The first is the default. NULL past the last. */
const struct format *format_at(size_t index);
/* NULL if the ending of the file's name asks for none. */
const struct format *format_of_file(const char *name);
/* Append, for a sentence, the endings that ask for a format, and the names of those that suit a gallery. */
bool format_list_endings(struct task *task, struct buffer *text);
bool format_list_for_galleries(struct task *task, struct buffer *text);

#endif
