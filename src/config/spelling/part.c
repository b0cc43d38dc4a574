/* A part of a scene. Its members become fields of `pattern` in a draft, which are then joined into one
 * object. A lone part shares the config's draft, so that `position` may stand beside `pattern` as well as in
 * it. */
#include "config/spelling/translator.h"

#include "pattern/library.h"

#include <string.h>

/* NULL if the reader has no such member. */
static const char *field_named(const char *word) {
    const char *const *field = PART_MEMBERS;
    while (*field && !text_same_name(word, *field))
        field++;
    return *field;
}

/* Likewise if it does not take such a value for it, or not in such a part. */
static const char *own_field(const cJSON *part, const cJSON *member) {
    const char *field = field_named(member->string);
    if (!field)
        return NULL;
    bool is_on;
    if (strcmp(field, "width") == 0 || strcmp(field, "height") == 0)
        return cJSON_GetObjectItem(part, "image") || cJSON_GetObjectItem(part, "text") ? field : NULL;
    if (strcmp(field, "random") == 0 || strcmp(field, "flip") == 0)
        return value_is_boolean(member, &is_on) ? NULL : field;
    if (strcmp(field, "rows") == 0)
        return cJSON_IsNumber(member) ? NULL : field;
    if (strcmp(field, "mode") == 0)
        return cJSON_IsString(member) && text_same_name(member->valuestring, "random") ? NULL : field;
    if (strcmp(field, "at") == 0)
        return cJSON_IsString(member) && is_letter(*member->valuestring) ? NULL : field;
    return field;
}

/* A part's label is only ever a text. */
static const cJSON *respell_field(struct translator *translator, const char *field, const cJSON *value) {
    return strcmp(field, "label") == 0 ? value : respell_value(translator, field, value);
}

/* Some people call a whole board its cells. */
static bool is_board_as_cells(struct translator *translator, const char *field, const cJSON *value) {
    return strcmp(field, "cells") == 0 && !places_of(translator, value) && board_of(translator, value);
}

bool part_is_plain(struct translator *translator, const cJSON *part) {
    size_t sources = 0;
    for (const cJSON *member = part->child; member; member = member->next) {
        const char *field = own_field(part, member);
        if (!field || strcmp(field, member->string) != 0 || cJSON_IsNull(member) ||
            is_board_as_cells(translator, field, member) ||
            respell_field(translator, field, member) != member)
            return false;
        sources += part_member_is_source(field);
    }
    return sources <= 1;
}

static bool says_no_flip(const cJSON *member) {
    bool is_on;
    if (!word_is_among(member->string, "flip mirror reflect"))
        return false;
    return value_is_boolean(member, &is_on)
               ? !is_on
               : cJSON_IsString(member) && text_same_name(member->valuestring, "none");
}

static const char *part_member_for(const char *field) {
    if (strcmp(field, "x") == 0 || strcmp(field, "y") == 0)
        return "at";
    return strncmp(field, "flip", strlen("flip")) == 0 ? "flip" : field;
}

static bool describes_part(const struct entry *entry) {
    if (!entry->value || entry->key != KEY_PATTERN)
        return false;
    return entry->field || cJSON_IsString(entry->value) || cJSON_IsArray(entry->value) ||
           cJSON_IsNull(entry->value);
}

bool gather_part_member(struct draft *draft, const cJSON *part, const cJSON *member) {
    struct translator *translator = draft->translator;
    const char *field = own_field(part, member);
    if (is_remark(member->string) || says_no_flip(member))
        return true;
    if (field && is_board_as_cells(translator, field, member)) {
        field = "rows";
        note_add(translator, member->string, field);
    }
    if (field) {
        draft_put(draft,
                  (struct entry){.key = KEY_PATTERN, .field = field, .value = member, .member = member});
        return true;
    }
    struct entry entry = look_up(translator, "pattern", member);
    if (!describes_part(&entry))
        entry = look_up(translator, NULL, member);
    if (!describes_part(&entry))
        return false;
    bool is_source = !entry.field || word_is_among(entry.field, "type places");
    note_add(translator, member->string, is_source ? "pattern" : part_member_for(entry.field));
    draft_put(draft, entry);
    return true;
}

static void put_field(struct draft *draft, const char *field, struct entry source, const cJSON *value) {
    draft_put(draft,
              (struct entry){.key = KEY_PATTERN, .field = field, .value = value, .member = source.member});
}

static void join_place(struct draft *draft) {
    struct translator *translator = draft->translator;
    struct entry x = draft_take(draft, KEY_PATTERN, "x");
    struct entry y = draft_take(draft, KEY_PATTERN, "y");
    if (!x.value && !y.value)
        return;
    const cJSON *zero = node_number(translator, x.value ? x.value : y.value, 0);
    const cJSON *place = node_pair(translator, x.value ? x.value : zero, y.value ? y.value : zero);
    put_field(draft, "at", x.value ? x : y, respell_value(translator, "at", place));
}

static void join_flips(struct draft *draft) {
    struct entry x = draft_take(draft, KEY_PATTERN, "flip x");
    struct entry y = draft_take(draft, KEY_PATTERN, "flip y");
    struct entry first = x.value ? x : y;
    if (first.value)
        put_field(draft, "flip", first,
                  node_text(draft->translator, first.value, "%s%s", x.value ? "x" : "", y.value ? "y" : ""));
}

/* Far enough within the limit that two such numbers can be added. */
static bool read_near_pair(const cJSON *pair, int64_t *x, int64_t *y) {
    return value_is_pair(pair) && value_is_integer(pair->child, x) &&
           value_is_integer(pair->child->next, y) && max64(abs64(*x), abs64(*y)) < NUMBER_LIMIT / 2;
}

/* Listed cells keep their places, moved by any offset, whereas `at` is the corner of what `cells` holds. */
static void place_cells(struct draft *draft) {
    struct translator *translator = draft->translator;
    struct entry places = draft_take(draft, KEY_PATTERN, "places");
    if (!places.value)
        return;
    put_field(draft, "cells", places, places.value);
    int64_t left = INT64_MAX;
    int64_t top = INT64_MAX;
    int64_t x = 0;
    int64_t y = 0;
    for (const cJSON *cell = places.value->child; cell; cell = cell->next) {
        if (!read_near_pair(cell, &x, &y))
            return;
        left = min64(left, x);
        top = min64(top, y);
    }
    const struct entry *offset = draft_find(draft, KEY_PATTERN, "at");
    x = 0;
    y = 0;
    /* Cells that lie around the origin are centred on a grid. */
    if (!places.value->child || (offset ? !read_near_pair(offset->value, &x, &y) : min64(left, top) < 0))
        return;
    draft_take(draft, KEY_PATTERN, "at");
    put_field(draft, "at", places,
              node_pair(translator, node_integer(translator, places.value, left + x),
                        node_integer(translator, places.value, top + y)));
}

static size_t count_fields(const struct draft *draft, bool counts_only_sources) {
    size_t count = 0;
    for (size_t i = 0; i < draft->count; i++) {
        const struct entry *entry = &draft->entries[i];
        if (entry->key == KEY_PATTERN && entry->field && !cJSON_IsNull(entry->value))
            count += !counts_only_sources || part_member_is_source(entry->field);
    }
    return count;
}

/* The member of a part that can hold what `pattern` holds; NULL for a scene. */
static const char *source_member_for(const cJSON *value) {
    const char *text = cJSON_GetStringValue(value);
    if (!text)
        return cJSON_IsArray(value) && parts_is_board(value) ? "rows" : NULL;
    if (pattern_is_inline_rle(text))
        return "rle";
    return strpbrk(text, "./") && !library_find(text) ? "file" : "name";
}

static void put_as_field(struct draft *draft, struct entry whole) {
    const char *field = source_member_for(whole.value);
    if (field && places_of(draft->translator, whole.value)) {
        put_field(draft, "places", whole, whole.value);
    } else if (field) {
        put_field(draft, field, whole, whole.value);
    } else if (cJSON_IsObject(whole.value)) {
        for (const cJSON *member = whole.value->child; member; member = member->next)
            gather_part_member(draft, whole.value, member);
    } else {
        mistake_add(draft, whole.member,
                    "%s is a scene, so each of its parts takes its own place; move the "
                    "position into them",
                    spelled_key(draft->translator, whole.member->string));
    }
}

/* Beside the cells themselves, a name is only what they are called. */
static void drop_idle_name(struct draft *draft) {
    const struct entry *name = draft_find(draft, KEY_PATTERN, "name");
    if (!name || count_fields(draft, true) < 2 || !cJSON_IsString(name->value))
        return;
    bool has_cells = draft_find(draft, KEY_PATTERN, "rows") || draft_find(draft, KEY_PATTERN, "cells");
    if (has_cells || !library_find(name->value->valuestring))
        draft_take(draft, KEY_PATTERN, "name");
}

static const cJSON *join_fields(struct draft *draft, const cJSON *place) {
    struct node_list part = node_list_begin(draft->translator, place, cJSON_Object);
    for (const char *const *field = PART_MEMBERS; *field; field++) {
        struct entry entry = draft_take(draft, KEY_PATTERN, *field);
        if (entry.value)
            node_list_add(&part, *field, respell_field(draft->translator, *field, entry.value));
    }
    return part.whole;
}

static const struct entry *first_field(const struct draft *draft) {
    for (size_t i = 0; i < draft->count; i++)
        if (draft->entries[i].key == KEY_PATTERN && draft->entries[i].field &&
            !cJSON_IsNull(draft->entries[i].value))
            return &draft->entries[i];
    return NULL;
}

static bool is_placeholder(const struct entry *whole) {
    return whole && cJSON_IsString(whole->value) && word_is_among(whole->value->valuestring, "custom manual");
}

void finish_pattern(struct draft *draft) {
    /* A type names the pattern only if nothing else does, as it may also be "preset" or "spaceship". */
    struct entry type = draft_take(draft, KEY_PATTERN, "type");
    bool has_source = count_fields(draft, true) || draft_find(draft, KEY_PATTERN, "places");
    if (has_source && is_placeholder(draft_find(draft, KEY_PATTERN, NULL)))
        draft_take(draft, KEY_PATTERN, NULL);
    if (type.value && !has_source && !draft_find(draft, KEY_PATTERN, NULL))
        draft_put_whole(draft, KEY_PATTERN, type, type.value);
    if (!first_field(draft))
        return;
    struct entry first = *first_field(draft);
    struct entry whole = draft_take(draft, KEY_PATTERN, NULL);
    if (!whole.value && !has_source) {
        mistake_add(draft, first.member,
                    "%s is for a pattern, and there is none; give one as \"name\" in a part, "
                    "or as \"pattern\" beside it",
                    spelled_key(draft->translator, first.member->string));
        return;
    }
    if (whole.value)
        put_as_field(draft, whole);
    join_place(draft);
    join_flips(draft);
    place_cells(draft);
    drop_idle_name(draft);
    if (count_fields(draft, true))
        draft_put_whole(draft, KEY_PATTERN, first, join_fields(draft, first.member));
}

static const cJSON *respell_part(struct translator *translator, const cJSON *part) {
    if (!cJSON_IsObject(part) || part_is_plain(translator, part))
        return part;
    struct draft draft;
    draft_begin(&draft, translator);
    for (const cJSON *member = part->child; member && draft.mistake_count < MOST_MISTAKES;
         member = member->next) {
        if (gather_part_member(&draft, part, member))
            continue;
        /* The reader knows why a part cannot have one of its members. */
        if (field_named(member->string))
            put_field(&draft, field_named(member->string), (struct entry){.member = member}, member);
        else
            mistake_add_unknown_among(&draft, member, "pattern", PART_MEMBERS);
    }
    const struct entry *whole = draft_find(&draft, KEY_PATTERN, NULL);
    if (whole && !cJSON_IsString(whole->value))
        put_as_field(&draft, draft_take(&draft, KEY_PATTERN, NULL));
    finish_pattern(&draft);
    whole = draft_find(&draft, KEY_PATTERN, NULL);
    if (!draft.mistake_count)
        return whole ? whole->value : part;
    struct node_list mistakes = node_list_begin(translator, part, cJSON_Object);
    draft_list_mistakes(&draft, &mistakes);
    return mistakes.whole;
}

static const cJSON *respell_scene(struct translator *translator, const cJSON *value) {
    const cJSON *board = board_of(translator, value);
    if (board)
        return board;
    return cJSON_IsArray(value) ? node_map(translator, value, respell_part) : respell_part(translator, value);
}

const cJSON *respell_key(struct translator *translator, enum key key, const cJSON *value) {
    if (key == KEY_PATTERN)
        return respell_scene(translator, value);
    return respell_value(translator, OPTIONS[key].key, value);
}
