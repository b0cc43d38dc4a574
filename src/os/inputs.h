/* The files that a job has read. */
#ifndef LIFEGIF_OS_INPUTS_H
#define LIFEGIF_OS_INPUTS_H

#include "base/digest.h"
#include "os/file.h"

/* A zeroed struct is empty. */
struct inputs {
    struct digest digest; /* of their bytes, in order */
    struct names paths;   /* as they were opened */
};

/* Like file_read(), and notes the file. `inputs` may be NULL. */
MUST_CHECK bool inputs_read(struct task *task, struct inputs *inputs, const char *path, struct buffer *bytes);
void inputs_free(struct inputs *inputs);

#endif
