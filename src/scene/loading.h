/* Gets the cells of one part of a scene, from wherever they are. */
#ifndef LIFEGIF_SCENE_LOADING_H
#define LIFEGIF_SCENE_LOADING_H

#include "config/job.h"
#include "config/readers/parts.h"
#include "os/inputs.h"
#include "pattern/recording/meaning.h"

/* An input that can be read only once, such as a pipe, and was. */
struct piped_input {
    const char *path;
    struct buffer bytes;
    struct recording *recording; /* in their place, where they were NumPy's arrays */
    int64_t lines_before;        /* where the bytes are one of a file's several patterns */
};

/* A part on its way into the universe. */
struct loaded_part {
    const struct part *part;
    enum part_source source; /* what the part turned out to be; PART_ANY if it is nothing known */
    char *path;              /* of a source that is a file */
    bool piped;              /* that file was read already */
    struct pattern pattern;
    struct recording *recording; /* in place of the pattern's cells; else NULL */
    int quarter_turns;           /* its part's, or those that its heading takes */
};

/* Finds a part and fills in its pattern, unless it is a soup, which must wait for its grid. For a bare string
 * an existing file wins, then one in patterns_dir, "random", a name, an apgcode, inline RLE. Free the part
 * even after a failure. */
MUST_CHECK bool part_open(struct task *task, const struct job *job, const struct part *part,
                          const struct piped_input *piped, struct inputs *inputs, struct loaded_part *loaded);
/* Adds the paths of the files that a part names. A fault is the part's own, and shows when it is loaded. */
void part_list_files(struct task *task, const struct job *job, const struct part *part,
                     const struct piped_input *piped, struct names *paths);
/* Puts the place of the part's part in front of the task's error, and is false. */
bool part_blame(struct task *task, const struct loaded_part *loaded);
void part_free(struct loaded_part *loaded);

#endif
