#include "config/style.h"

#include "base/memory.h"
#include "os/file.h"

extern const char asset_book_json[], asset_wiki_json[], asset_readme_light_json[], asset_readme_dark_json[],
    asset_slides_json[];

static const struct builtin_style STYLES[] = {{"book", asset_book_json},
                                              {"wiki", asset_wiki_json},
                                              {"readme-light", asset_readme_light_json},
                                              {"readme-dark", asset_readme_dark_json},
                                              {"slides", asset_slides_json}};

/* A longer chain is a circle. */
enum { DEEPEST_STYLE = 16 };

const struct builtin_style *style_at(size_t index) {
    return index < COUNT_OF(STYLES) ? &STYLES[index] : NULL;
}

const char *style_word(size_t index) {
    return style_at(index) ? style_at(index)->name : NULL;
}

static void release_tree(void *tree) {
    cJSON_Delete(tree);
}

/* Gives the layer its file and folder. */
static bool find_text(struct setting setting, const char *name, struct layer *layer, struct buffer *text) {
    struct task *task = setting.task;
    struct speller speller = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        speller_offer(&speller, STYLES[i].name);
        if (!text_same_name(name, STYLES[i].name))
            continue;
        layer->file = STYLES[i].name;
        layer->folder = "";
        return buffer_add(task, text, STYLES[i].json);
    }
    layer->file = arena_adopt(task, layer->arena, path_join(task, setting.layer->folder, name), memory_free);
    if (!layer->file)
        return false;
    if (!file_exists(layer->file))
        return setting_reject(setting, "a name from `lifegif list styles`, or the path of a config",
                              speller_hint(&speller, ""));
    layer->folder = arena_adopt(task, layer->arena, path_folder(task, layer->file), memory_free);
    if (layer->styles_read)
        names_add(task, layer->styles_read, layer->file);
    return task_ok(task) && file_read(task, layer->file, text);
}

struct layer *style_open(struct setting setting) {
    struct task *task = setting.task;
    const char *name = setting.value->valuestring;
    if (setting.layer->depth == DEEPEST_STYLE) {
        setting_refuse(setting, "these styles name each other in a circle; take one \"style\" out");
        return NULL;
    }
    struct layer layer = {.arena = setting.layer->arena,
                          .styles_read = setting.layer->styles_read,
                          .depth = setting.layer->depth + 1};
    struct buffer text = {0};
    if (find_text(setting, name, &layer, &text)) {
        layer.object = arena_adopt(task, layer.arena, json_parse(task, &text), release_tree);
        if (!layer.object)
            task_prefix(task, "%s", layer.file);
    }
    buffer_free(&text);
    return layer.object ? arena_copy(task, layer.arena, &layer, sizeof layer) : NULL;
}

bool read_style(struct setting setting, void *field) {
    const char *name;
    (void)field;
    return value_text(setting, &name);
}
