/* A config is translated in three steps.
 *
 * 1. Gather. Each member is looked up in the table, and what it says goes into a draft: a key's value, or one
 *    field of it, such as a grid's width. An object that no key takes is a section, and its members are
 *    gathered in turn. Each is first looked up together with the section's word, so `size` in `grid` is
 *    `grid_size`, and then alone.
 * 2. Finish. The fields of each key are joined into its value. Only now is it known whether `width` counts
 *    cells or pixels.
 * 3. Write. The draft becomes an object in the real keys, followed by any mistakes. */
#include "config/spelling/translator.h"

#include "config/readers/special.h"
#include "pattern/library.h"

#include <stdio.h>
#include <string.h>

struct gathering {
    struct draft draft;
    const cJSON *unknown[MOST_MISTAKES]; /* advice on these depends on what else is given */
    size_t unknown_count;
};

/* An entry of `renders`, `panels` or `shots` is a config too. */
static respeller translate_config;
static void gather_object(struct gathering *gathering, const char *section, const cJSON *object);
static void gather_member(struct gathering *gathering, const char *section, const cJSON *member);

static bool can_go_on(const struct gathering *gathering) {
    return gathering->draft.mistake_count + gathering->unknown_count < MOST_MISTAKES &&
           task_continue(gathering->draft.translator->task);
}

static void add_unknown(struct gathering *gathering, const cJSON *member) {
    if (gathering->unknown_count < MOST_MISTAKES)
        gathering->unknown[gathering->unknown_count++] = member;
}

static void note_entry(struct translator *translator, const char *section, const struct entry *entry) {
    char typed[WORD_SIZE];
    if (entry->key == KEY_COUNT || (entry->is_as_typed && !section))
        return;
    bool needs_section = section && (entry->is_as_typed || option_named(entry->member->string) != KEY_COUNT);
    snprintf(typed, sizeof typed, "%.30s%s%.30s", needs_section ? section : "", needs_section ? "." : "",
             entry->member->string);
    note_add(translator, typed, OPTIONS[entry->key].key);
}

static void gather_colors(struct gathering *gathering, const cJSON *colors) {
    struct draft *draft = &gathering->draft;
    for (const cJSON *member = colors->child; member && can_go_on(gathering); member = member->next) {
        struct entry entry = {.key = KEY_COLORS, .value = member, .member = member};
        for (const char *const *name = COLOR_MEMBERS; *name; name++)
            if (text_same_name(member->string, *name))
                entry.field = *name;
        if (entry.field) {
            draft_put(draft, entry);
            continue;
        }
        entry = look_up(draft->translator, "colors", member);
        if (is_remark(member->string))
            continue;
        if (!entry.value || entry.key == KEY_COUNT || (entry.key == KEY_COLORS && !entry.field)) {
            mistake_add_unknown_among(draft, member, "colors", COLOR_MEMBERS);
            continue;
        }
        note_add(draft->translator, member->string, entry.field ? entry.field : OPTIONS[entry.key].key);
        draft_put(draft, entry);
    }
}

/* The members that a lone part does not take are the config's. */
static void gather_part(struct gathering *gathering, const cJSON *part) {
    for (const cJSON *member = part->child; member && can_go_on(gathering); member = member->next) {
        if (gather_part_member(&gathering->draft, part, member))
            continue;
        struct entry entry = look_up(gathering->draft.translator, NULL, member);
        if (entry.key == KEY_COUNT && !cJSON_IsObject(member) && !is_misspelt_key(member->string))
            mistake_add_unknown_among(&gathering->draft, member, "pattern", PART_MEMBERS);
        else
            gather_member(gathering, part->string, member);
    }
}

/* Whether an object is the value of its key, and no section. */
static bool takes_object(struct translator *translator, enum key key, const cJSON *object) {
    struct size size;
    if (!object->child)
        return true;
    if (key == KEY_GRID || key == KEY_SIZE)
        return size_of(object, &size);
    if (key == KEY_PATTERN)
        return part_is_plain(translator, object);
    return key == KEY_VIEW || key == KEY_PLOT || key == KEY_EACH || key == KEY_NOTES ||
           key == KEY_KEYFRAMES || key == KEY_PANELS || key == KEY_SHOTS || key == KEY_RENDERS;
}

static void gather_entry(struct gathering *gathering, const char *section, struct entry entry) {
    struct translator *translator = gathering->draft.translator;
    const cJSON *value = entry.value;
    if (entry.key == KEY_COUNT)
        return;
    if (!entry.field && cJSON_IsObject(value) && !takes_object(translator, entry.key, value)) {
        if (entry.key == KEY_PATTERN || entry.key == KEY_COLORS)
            note_entry(translator, section, &entry);
        if (entry.key == KEY_PATTERN)
            gather_part(gathering, value);
        else if (entry.key == KEY_COLORS)
            gather_colors(gathering, value);
        else
            gather_object(gathering, entry.member->string, value);
        return;
    }
    note_entry(translator, section, &entry);
    if (entry.key == KEY_EACH)
        entry.value = translate_sweep(translator, value, translate_config);
    else if (!entry.field)
        entry.value = respell_key(translator, entry.key, value);
    if (entry.key == KEY_RENDERS || entry.key == KEY_PANELS || entry.key == KEY_SHOTS)
        entry.value = node_map(translator, entry.value, translate_config);
    /* What says nothing must not undo a key of a lower layer, as null does. */
    if (!cJSON_IsNull(entry.value) || (entry.is_as_typed && cJSON_IsNull(entry.member)))
        draft_put(&gathering->draft, entry);
}

/* A key keeps its meaning in a section. But a measure is that of what the section is about. */
static bool depends_on_section(const cJSON *member) {
    return option_named(member->string) == KEY_COUNT ||
           word_is_among(member->string, "size columns padding gap margin duration");
}

static void gather_member(struct gathering *gathering, const char *section, const cJSON *member) {
    struct translator *translator = gathering->draft.translator;
    struct entry entry = {.key = KEY_COUNT};
    if (is_remark(member->string))
        return;
    if (section && depends_on_section(member))
        entry = look_up(translator, section, member);
    if (!entry.value && text_same_name(member->string, "name"))
        return;
    if (!entry.value && !entry.is_barred)
        entry = look_up(translator, NULL, member);
    if (entry.value)
        gather_entry(gathering, section, entry);
    else if (cJSON_IsObject(member) && (entry.key != KEY_COUNT || !is_misspelt_key(member->string)))
        gather_object(gathering, member->string, member);
    else if (entry.key != KEY_COUNT && !entry.is_barred)
        mistake_add_unfit(&gathering->draft, member, entry.key);
    else
        add_unknown(gathering, member);
}

static void gather_object(struct gathering *gathering, const char *section, const cJSON *object) {
    const cJSON *given[KEY_COUNT] = {NULL};
    for (const cJSON *member = object->child; member && can_go_on(gathering); member = member->next) {
        enum key key = cJSON_IsNull(member) ? KEY_COUNT : option_named(member->string);
        if (key != KEY_COUNT && given[key]) {
            mistake_add(&gathering->draft, member, "the key \"%s\" is repeated from line %d; keep one",
                        OPTIONS[key].key, json_line(given[key]));
            continue;
        }
        if (key != KEY_COUNT)
            given[key] = member;
        gather_member(gathering, section, member);
    }
}

static void write_entry(const struct entry *entry, struct node_list *config) {
    cJSON value = entry->is_as_typed ? json_respelled(entry->value, entry->member) : *entry->value;
    node_list_add(config, OPTIONS[entry->key].key, &value);
}

static const cJSON *translate_config(struct translator *translator, const cJSON *config) {
    if (!cJSON_IsObject(config))
        return config;
    struct gathering *gathering = memory_alloc(translator->task, 1, sizeof *gathering);
    if (!gathering)
        return config;
    struct draft *draft = &gathering->draft;
    draft_begin(draft, translator);
    gather_object(gathering, NULL, config);

    finish_pattern(draft);
    finish_sizes(draft);
    finish_others(draft);
    for (size_t i = 0; i < gathering->unknown_count; i++)
        mistake_add_unknown(draft, gathering->unknown[i]);

    struct node_list translated = node_list_begin(translator, config, cJSON_Object);
    for (enum key key = 0; key < KEY_COUNT; key++)
        for (size_t i = 0; i < draft->count; i++)
            if (draft->entries[i].key == key && !draft->entries[i].field)
                write_entry(&draft->entries[i], &translated);
    draft_list_mistakes(draft, &translated);
    memory_free(gathering);
    return translated.whole;
}

/* A file may hold just a board. */
static const cJSON *as_config(struct translator *translator, const cJSON *root) {
    if (!cJSON_IsArray(root) || (!board_of(translator, root) && !places_of(translator, root)))
        return root;
    struct node_list config = node_list_begin(translator, root, cJSON_Object);
    node_list_add(&config, "pattern", root);
    return config.whole;
}

static void warn_of_name(struct task *task, const struct layer *layer, const cJSON *typed) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(typed, "name"));
    if (name && library_find(name) && !cJSON_GetObjectItem(layer->object, "pattern"))
        task_warn(task, "%s: \"name\" is only a remark; to draw that pattern, write \"pattern\": \"%s\"",
                  layer->file, library_find(name)->name);
}

bool spelling_translate(struct task *task, struct layer *layer, struct spelling_wishes wishes) {
    struct translator translator = {.task = task, .layer = layer, .wishes = wishes};
    const cJSON *typed = layer->object;
    const cJSON *translated = translate_config(&translator, as_config(&translator, typed));
    memory_free(translator.words.items);
    if (!task_ok(task))
        return false;
    layer->object = translated;
    struct buffer note = {0};
    note_write(&translator, wishes.note ? wishes.note : &note);
    if (note.size)
        task_note(task, note.data);
    buffer_free(&note);
    if (layer->file && !wishes.note)
        warn_of_name(task, layer, typed);
    return task_ok(task);
}

struct word_use spelling_look_up(struct task *task, const char *word) {
    struct arena arena = {0};
    struct translator translator = {.task = task, .layer = &(struct layer){.folder = "", .arena = &arena}};
    cJSON member = {.type = cJSON_NULL, .string = (char *)word};
    struct word_use use = {.key = look_up(&translator, NULL, &member).key};
    member.type = cJSON_True;
    struct entry entry = look_up(&translator, NULL, &member);
    /* A key, and a word that is merely another name of one, hand on any value. */
    use.is_switch = entry.value && (entry.value != &member || entry.field || OPTIONS[entry.key].bare);
    memory_free(translator.words.items);
    arena_free(&arena);
    return use;
}
