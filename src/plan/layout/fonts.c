#include "plan/layout/fonts.h"

#include "scene/font_file.h"

static void close_face(void *face) {
    typeface_close(face);
}

static struct typeface *open_face(struct task *task, struct slice file, struct arena *arena) {
    return arena_adopt(task, arena, typeface_open(task, file), close_face);
}

bool fonts_open(struct task *task, const struct job *job, const struct buffer *file, struct arena *arena,
                struct fonts *fonts) {
    if (font_is_named(font_of_job(task, job), "pixel"))
        return true;
    if (file->size) {
        fonts->regular = open_face(task, (struct slice){file->data, file->data + file->size}, arena);
        fonts->bold = fonts->regular;
        return fonts->regular || setting_blame(job_setting(task, job, KEY_FONT));
    }
    bool is_mono = font_is_named(font_of_job(task, job), "mono");
    fonts->regular = open_face(task, typeface_builtin(is_mono ? FONT_MONO : FONT_SANS), arena);
    fonts->bold = is_mono ? fonts->regular : open_face(task, typeface_builtin(FONT_SANS_BOLD), arena);
    return task_ok(task);
}
