#include "scene/font_file.h"

#include "base/file.h"

bool font_is_named(const struct job *job, const char *name) {
    return job->font && text_same_name(job->font, name);
}

char *font_file_path(struct task *task, const struct job *job) {
    if (!job->font || font_is_named(job, "sans") || font_is_named(job, "mono") || font_is_named(job, "pixel"))
        return NULL;
    return path_join(task, job->settings[KEY_FONT]->layer->folder, job->font);
}

bool font_file_read(struct task *task, const struct job *job, struct inputs *inputs, struct buffer *file) {
    char *path = font_file_path(task, job);
    if (path && !file_exists(path))
        setting_reject(job_setting(task, job, KEY_FONT), "sans, mono, pixel, or the path of a font file", "");
    else if (path && inputs_read(task, inputs, path, file) && !file->size)
        setting_refuse(job_setting(task, job, KEY_FONT), "the font file is empty; choose another");
    memory_free(path);
    return task_ok(task);
}
