#include "format/writers.h"

#include <string.h>

extern const struct sink_type gif_sink, apng_sink, webp_sink, y4m_sink;

static const struct format FORMATS[] = {
    {.name = "gif",
     .medium = "image/gif",
     .ending = ".gif",
     .folder_ending = ".gif",
     .gallery_ending = ".gif",
     .smaller = ".webp",
     .checked_by_pixels = true,
     .write = movie_write,
     .sink = &gif_sink},
    {.name = "apng",
     .medium = "image/png",
     .ending = ".apng",
     .folder_ending = ".png",
     .gallery_ending = ".apng",
     .checked_by_pixels = true,
     .write = movie_write,
     .sink = &apng_sink},
    {.name = "png",
     .medium = "image/png",
     .ending = ".png",
     .folder_ending = ".png",
     .gallery_ending = ".apng",
     .checked_by_pixels = true,
     .write = movie_write,
     .sink = &apng_sink,
     .numbered_sink = &stills_sink},
    {.name = "sheet",
     .medium = "image/png",
     .folder_ending = ".png",
     .checked_by_pixels = true,
     .write = sheet_write,
     .sink = &stills_sink},
    {.name = "y4m",
     .medium = "video/x-yuv4mpeg",
     .ending = ".y4m",
     .folder_ending = ".y4m",
     .write = movie_write,
     .sink = &y4m_sink},
    {.name = "rle",
     .medium = "text/x-life-rle",
     .ending = ".rle",
     .folder_ending = ".rle",
     .why_no_picture = "RLE is cells, not a picture",
     .last_frame_only = true,
     .write = cells_write},
    {.name = "svg", .medium = "image/svg+xml", .ending = ".svg", .folder_ending = ".svg", .write = svg_write},
    {.name = "pdf",
     .medium = "application/pdf",
     .ending = ".pdf",
     .folder_ending = ".pdf",
     .write = pdf_write},
    {.name = "csv",
     .medium = "text/csv",
     .ending = ".csv",
     .folder_ending = ".csv",
     .why_no_picture = "CSV is numbers, not a picture",
     .lists_generations = true,
     .write = csv_write},
    {.name = "webp",
     .medium = "image/webp",
     .ending = ".webp",
     .folder_ending = ".webp",
     .gallery_ending = ".webp",
     .checked_by_pixels = true,
     .write = movie_write,
     .sink = &webp_sink},
    {.name = "mp4",
     .medium = "video/mp4",
     .ending = ".mp4",
     .folder_ending = ".mp4",
     .made_elsewhere = true,
     .write = mp4_write,
     .sink = &y4m_sink},
    {.name = "webm",
     .medium = "video/webm",
     .ending = ".webm",
     .folder_ending = ".webm",
     .made_elsewhere = true,
     .write = webm_write,
     .sink = &y4m_sink},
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
