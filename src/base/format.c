#include "base/format.h"

#include <string.h>

#include "base/text.h"

static const struct format FORMATS[FORMAT_COUNT] = {
    {.id = FORMAT_GIF,
     .is_picture = true,
     .fastest_fps = FASTEST_GIF_FPS,
     .name = "gif",
     .medium = "image/gif",
     .ending = ".gif",
     .folder_ending = ".gif",
     .gallery_ending = ".gif",
     .smaller = ".webp",
     .is_timed = true,
     .has_effort = true,
     .checked_by_pixels = true},
    {.id = FORMAT_APNG,
     .is_picture = true,
     .fastest_fps = FASTEST_BROWSER_FPS,
     .name = "apng",
     .medium = "image/png",
     .ending = ".apng",
     .folder_ending = ".png",
     .gallery_ending = ".apng",
     .is_timed = true,
     .has_effort = true,
     .checked_by_pixels = true},
    {.id = FORMAT_PNG,
     .is_picture = true,
     .fastest_fps = FASTEST_BROWSER_FPS,
     .name = "png",
     .medium = "image/png",
     .ending = ".png",
     .folder_ending = ".png",
     .gallery_ending = ".apng",
     .is_timed = true,
     .has_effort = true,
     .can_be_numbered = true,
     .checked_by_pixels = true},
    {.id = FORMAT_SHEET,
     .is_picture = true,
     .name = "sheet",
     .medium = "image/png",
     .folder_ending = ".png",
     .has_effort = true,
     .checked_by_pixels = true},
    {.id = FORMAT_Y4M,
     .is_picture = true,
     .name = "y4m",
     .medium = "video/x-yuv4mpeg",
     .ending = ".y4m",
     .folder_ending = ".y4m",
     .is_timed = true,
     .is_video = true},
    {.id = FORMAT_RLE,
     .name = "rle",
     .medium = "text/x-life-rle",
     .ending = ".rle",
     .folder_ending = ".rle",
     .instead_of_picture = "RLE is cells, not a picture",
     .last_frame_only = true},
    {.id = FORMAT_SVG,
     .is_picture = true,
     .name = "svg",
     .medium = "image/svg+xml",
     .ending = ".svg",
     .folder_ending = ".svg",
     .is_timed = true},
    {.id = FORMAT_PDF,
     .is_picture = true,
     .name = "pdf",
     .medium = "application/pdf",
     .ending = ".pdf",
     .folder_ending = ".pdf"},
    {.id = FORMAT_CSV,
     .name = "csv",
     .medium = "text/csv",
     .ending = ".csv",
     .folder_ending = ".csv",
     .instead_of_picture = "CSV is numbers, not a picture",
     .lists_generations = true},
    {.id = FORMAT_WEBP,
     .is_picture = true,
     .fastest_fps = FASTEST_BROWSER_FPS,
     .name = "webp",
     .medium = "image/webp",
     .ending = ".webp",
     .folder_ending = ".webp",
     .gallery_ending = ".webp",
     .is_timed = true,
     .has_effort = true,
     .checked_by_pixels = true},
    {.id = FORMAT_MP4,
     .is_picture = true,
     .name = "mp4",
     .medium = "video/mp4",
     .ending = ".mp4",
     .folder_ending = ".mp4",
     .is_timed = true,
     .is_video = true,
     .has_effort = true,
     .made_elsewhere = true},
    {.id = FORMAT_WEBM,
     .is_picture = true,
     .name = "webm",
     .medium = "video/webm",
     .ending = ".webm",
     .folder_ending = ".webm",
     .is_timed = true,
     .is_video = true,
     .has_effort = true,
     .made_elsewhere = true},
};

const struct format *format_at(size_t index) {
    return index < COUNT_OF(FORMATS) ? &FORMATS[index] : NULL;
}

const struct format *format_of_file(const char *name) {
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].ending && slice_is(slice_of(ending), FORMATS[i].ending))
            return &FORMATS[i];
    return NULL;
}

static bool list_words(struct task *task, const char *const *words, size_t count, struct buffer *text) {
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buffer_add(task, text, i + 1 < count ? ", " : " or ");
        buffer_add(task, text, words[i]);
    }
    return task_ok(task);
}

bool format_list_endings(struct task *task, struct buffer *text) {
    const char *endings[COUNT_OF(FORMATS)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].ending)
            endings[count++] = FORMATS[i].ending;
    return list_words(task, endings, count, text);
}

bool format_list_for_galleries(struct task *task, struct buffer *text) {
    const char *names[COUNT_OF(FORMATS)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].gallery_ending)
            names[count++] = FORMATS[i].name;
    return list_words(task, names, count, text);
}
