/* Temporary files that a killed run left behind. Their names end in ".PID-" and a few more characters. */
#ifndef LIFEGIF_BASE_LEFTOVERS_H
#define LIFEGIF_BASE_LEFTOVERS_H

#include "base/text.h"

/* A temporary file's name keeps so many bytes of its target's, which leaves room for the rest. */
enum { TEMPORARY_STEM_LIMIT = 80 };

struct leftovers {
    const char *folder;
    /* Before the process id, a name has `before`, perhaps a frame's number, and `after`. */
    struct slice before, after;
    bool numbered;
    bool hidden;         /* a dot stands in front of it all */
    bool is_only_writer; /* so a file with this process's id is from an earlier one, as happens in containers
                          */
};

/* Removes those whose process has ended. What cannot be removed stays, and is no error. */
void leftovers_remove(const struct leftovers *leftovers);

#endif
