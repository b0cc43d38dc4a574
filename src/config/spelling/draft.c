#include "config/spelling/translator.h"

#include <string.h>

void draft_begin(struct draft *draft, struct translator *translator) {
    draft->translator = translator;
    draft->count = 0;
    draft->mistake_count = 0;
}

static bool is_same_field(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The draft's count if there is none. */
static size_t index_of(const struct draft *draft, enum key key, const char *field) {
    size_t index = 0;
    while (index < draft->count &&
           (draft->entries[index].key != key || !is_same_field(draft->entries[index].field, field)))
        index++;
    return index;
}

static bool is_same_value(struct translator *translator, enum key key, const cJSON *a, const cJSON *b) {
    struct size first;
    struct size second;
    if ((key == KEY_GRID || key == KEY_SIZE) && size_of(a, &first) && size_of(b, &second))
        return first.width == second.width && first.height == second.height;
    return strcmp(node_spelled(translator, a), node_spelled(translator, b)) == 0;
}

static bool gives_way(const struct entry *entry) {
    return entry->yields || cJSON_IsNull(entry->value);
}

void draft_put(struct draft *draft, struct entry entry) {
    size_t index = index_of(draft, entry.key, entry.field);
    if (index == draft->count) {
        assert(draft->count < MOST_ENTRIES);
        draft->entries[draft->count++] = entry;
        return;
    }
    struct entry *earlier = &draft->entries[index];
    if (gives_way(&entry) && !cJSON_IsNull(earlier->value))
        return;
    if (gives_way(earlier))
        *earlier = entry;
    else if (!is_same_value(draft->translator, entry.key, earlier->value, entry.value))
        mistake_add_conflict(draft, earlier, &entry);
}

const struct entry *draft_find(const struct draft *draft, enum key key, const char *field) {
    size_t index = index_of(draft, key, field);
    return index < draft->count && !cJSON_IsNull(draft->entries[index].value) ? &draft->entries[index] : NULL;
}

struct entry draft_take(struct draft *draft, enum key key, const char *field) {
    size_t index = index_of(draft, key, field);
    if (index == draft->count)
        return (struct entry){.key = KEY_COUNT};
    struct entry entry = draft->entries[index];
    draft->count--;
    memmove(&draft->entries[index], &draft->entries[index + 1], (draft->count - index) * sizeof entry);
    if (cJSON_IsNull(entry.value))
        entry.value = NULL;
    return entry;
}

void draft_put_whole(struct draft *draft, enum key key, struct entry source, const cJSON *value) {
    draft_put(draft, (struct entry){.key = key, .value = value, .member = source.member});
}

void draft_list_mistakes(const struct draft *draft, struct node_list *object) {
    for (size_t i = 0; i < draft->mistake_count; i++) {
        cJSON mistake = json_mistake(draft->mistakes[i]);
        node_list_add(object, "", &mistake);
    }
}
