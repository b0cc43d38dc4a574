#include "pipeline/page.h"

#include "analysis/catalog.h"
#include "config/options.h"

static bool font_is(const struct job *job, const char *name) {
    return job->font && text_same_name(job->font, name);
}

char *page_font_path(struct task *task, const struct job *job) {
    if (!job->font || font_is(job, "sans") || font_is(job, "mono") || font_is(job, "pixel"))
        return NULL;
    return path_join(task, job->settings[KEY_FONT]->layer->folder, job->font);
}

bool page_read_font(struct task *task, const struct job *job, struct inputs *inputs, struct buffer *file) {
    char *path = page_font_path(task, job);
    if (path && !file_exists(path))
        setting_reject(job_setting(task, job, KEY_FONT), "sans, mono, pixel, or the path of a font file", "");
    else if (path && inputs_read(task, inputs, path, file) && !file->size)
        setting_refuse(job_setting(task, job, KEY_FONT), "the font file is empty; choose another");
    memory_free(path);
    return task_ok(task);
}

static bool is_ascii(const char *text) {
    for (; *text; text++)
        if ((uint8_t)*text >= 0x80)
            return false;
    return true;
}

static bool label_needs_dress(struct task *task, const struct panel *panel) {
    if (!panel->look.label)
        return false;
    struct buffer text = {0};
    bool plain = label_is_classic(panel->look.label) &&
                 label_fill_in(task, panel->look.label, &panel->direction.facts, &text) &&
                 is_ascii(text.data);
    buffer_free(&text);
    return !plain;
}

/* A picture that asks for nothing new keeps the label that it has always had. */
static bool is_dressed(struct task *task, const struct job *job, const struct panel *first) {
    bool pixel = font_is(job, "pixel");
    for (enum key key = 0; key < KEY_COUNT; key++)
        if (OPTIONS[key].dresses && job_has(job, key))
            return true;
    bool shows_names = first->names && catalog_suits(universe_world(first->director.universe)->rule);
    if (first->notes.count || shows_names)
        return true;
    bool chooses_type = job_has(job, KEY_FONT_SIZE) || (job_has(job, KEY_FONT) && !pixel);
    if (first->look.label && chooses_type)
        return true;
    if (pixel && first->look.label)
        task_use(task, KEY_FONT);
    return first->look.color_by == COLOR_BY_PART || (!pixel && label_needs_dress(task, first));
}

static bool open_faces(struct task *task, const struct job *job, const struct buffer *file,
                       struct page *page) {
    if (file->size) {
        page->regular = typeface_open(task, (struct slice){file->data, file->data + file->size});
        page->bold = page->regular;
        return page->regular || setting_blame(job_setting(task, job, KEY_FONT));
    }
    bool mono = font_is(job, "mono");
    page->regular = typeface_open(task, typeface_builtin(mono ? FONT_MONO : FONT_SANS));
    page->bold =
        mono || !page->regular ? page->regular : typeface_open(task, typeface_builtin(FONT_SANS_BOLD));
    return page->bold != NULL;
}

bool page_open(struct task *task, const struct job *job, const struct panel *first, const struct buffer *file,
               struct page *page) {
    *page = job->page;
    page->size = job->direction.stage.size;
    page->keeps_font_size = job_asks(job, KEY_FONT_SIZE);
    page->keeps_padding = job_asks(job, KEY_PADDING);
    page->within = first->direction.stage.within;
    page->max_frames = job_has(job, KEY_MAX_FRAMES) ? job->direction.max_frames : first->direction.max_frames;
    page->dressed = is_dressed(task, job, first);
    task_use(task, KEY_STYLE);
    if (!task_ok(task) || !page->dressed || font_is(job, "pixel"))
        return task_ok(task);
    return open_faces(task, job, file, page);
}

void page_close(struct page *page) {
    if (page->bold != page->regular)
        typeface_close(page->bold);
    typeface_close(page->regular);
}
