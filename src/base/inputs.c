#include "base/inputs.h"

#include <sys/stat.h>

bool inputs_read(struct task *task, struct inputs *inputs, const char *path, struct buffer *bytes) {
    if (!file_read(task, path, bytes))
        return false;
    if (!inputs)
        return true;
    digest_add_number(&inputs->digest, (int64_t)bytes->size);
    digest_add(&inputs->digest, bytes->data, bytes->size);
    return names_add(task, &inputs->paths, path);
}

bool inputs_include(const struct inputs *inputs, const char *path) {
    struct stat asked;
    if (!inputs->paths.count || stat(path, &asked) != 0 || !S_ISREG(asked.st_mode))
        return false;
    for (size_t i = 0; i < inputs->paths.count; i++) {
        struct stat input;
        if (stat(inputs->paths.items[i], &input) == 0 && input.st_dev == asked.st_dev &&
            input.st_ino == asked.st_ino)
            return true;
    }
    return false;
}

void inputs_free(struct inputs *inputs) {
    names_free(&inputs->paths);
}
