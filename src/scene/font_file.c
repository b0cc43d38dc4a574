#include "scene/font_file.h"

#include "os/file.h"

struct setting font_of_job(struct task *task, const struct job *job) {
    return job_has(job, KEY_FONT) ? job_setting(task, job, KEY_FONT) : (struct setting){.task = task};
}

bool font_is_named(struct setting font, const char *name) {
    return font.value && text_same_name(font.value->valuestring, name);
}

char *font_file_path(struct setting font) {
    if (!font.value || font_is_named(font, "sans") || font_is_named(font, "mono") ||
        font_is_named(font, "pixel"))
        return NULL;
    return path_join(font.task, font.layer->folder, font.value->valuestring);
}

bool font_file_read(struct setting font, struct inputs *inputs, struct buffer *file) {
    char *path = font_file_path(font);
    if (path && !file_exists(path))
        setting_reject(font, "sans, mono, pixel, or the path of a font file", "");
    else if (path && inputs_read(font.task, inputs, path, file) && !file->size)
        setting_refuse(font, "the font file is empty; choose another");
    memory_free(path);
    return task_ok(font.task);
}
