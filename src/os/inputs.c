#include "os/inputs.h"

bool inputs_read(struct task *task, struct inputs *inputs, const char *path, struct buffer *bytes) {
    if (!file_read(task, path, bytes))
        return false;
    if (!inputs)
        return true;
    digest_add_number(&inputs->digest, (int64_t)bytes->size);
    digest_add(&inputs->digest, bytes->data, bytes->size);
    return names_add(task, &inputs->paths, path);
}

void inputs_free(struct inputs *inputs) {
    names_free(&inputs->paths);
}
