/* Gets the cells of one part of a scene, from wherever they are. */
#ifndef LIFEGIF_PIPELINE_SOURCE_H
#define LIFEGIF_PIPELINE_SOURCE_H

#include "base/inputs.h"
#include "config/job.h"
#include "config/scene.h"

/* An input that can be read only once, such as a pipe, and was. */
struct piped {
    const char *path;
    struct buffer bytes;
    int64_t lines_before; /* where the bytes are one of a file's several patterns */
};

/* A part on its way into the universe. */
struct piece {
    const struct part *part;
    enum source source; /* what the part turned out to be; SOURCE_ANY if it is nothing known */
    char *path;         /* of a source that is a file */
    bool piped;         /* that file was read already */
    struct pattern pattern;
    int quarter_turns; /* its part's, or those that its heading takes */
};

/* Begins a piece. For a bare string an existing file wins, then one in patterns_dir, "random", a name, an
 * apgcode, inline RLE. Free the piece even after a failure. */
MUST_CHECK bool piece_identify(struct task *task, const struct job *job, const struct part *part,
                               const struct piped *piped, struct piece *piece);
/* Fills in the pattern, unless it is a soup, which must wait for its grid. */
MUST_CHECK bool piece_load(struct task *task, struct piece *piece, const struct piped *piped,
                           struct inputs *inputs);
/* Puts the place of the piece's part in front of the task's error, and is false. */
bool piece_blame(struct task *task, const struct piece *piece);
void piece_free(struct piece *piece);

#endif
