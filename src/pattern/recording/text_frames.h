/* A recording's frames in text. What holds for all of them is decided once: which sign is alive, how cells
 * are set apart, and how large a frame is. So the texts are gone through twice, first for a survey and then
 * for the frames.
 */
#ifndef LIFEGIF_PATTERN_RECORDING_TEXT_FRAMES_H
#define LIFEGIF_PATTERN_RECORDING_TEXT_FRAMES_H

#include "pattern/board/board.h"
#include "pattern/recording/recording.h"

/* The caller gives the first two, and leaves the rest zero. */
struct text_frames {
    const char *live_chars; /* the key of that name, or NULL */
    bool share_a_text;      /* empty lines part them; otherwise each text is one frame */

    /* The frames that each brought a new character, read as one board. */
    struct buffer sample_text;
    struct alphabet characters;
    bool has_spaces;
    struct table sample;
    bool has_ended_survey, has_sample;
    /* In characters, of the largest frame. Some ways of writing leave out the dead cells at the ends. */
    size_t most_rows, longest_row, longest_row_with_spaces;
};

/* Whether a file's bytes are an array that is nested three deep. */
bool text_frames_is_array(const struct buffer *bytes);

/* Both of these decode the bytes in place. A text may be such an array, or frames in any pattern format. */
MUST_CHECK bool text_frames_survey(struct task *task, struct buffer *bytes, struct text_frames *frames);
/* After all texts have been surveyed. */
MUST_CHECK bool text_frames_add(struct task *task, struct buffer *bytes, struct text_frames *frames,
                                struct recording *recording);
/* Whether the texts that are still to come cannot change the survey. */
bool text_frames_are_surveyed(const struct text_frames *frames);
void text_frames_free(struct text_frames *frames);

/* number_frames.c: adds the frames of an array that is nested three deep, or one frame of rows of numbers. */
MUST_CHECK bool number_frames_add_array(struct task *task, struct slice text, struct recording *recording);
MUST_CHECK bool number_frames_add_rows(struct task *task, struct lines lines, struct recording *recording);

#endif
