/* Keys whose value people spread over several words. */
#include "config/spelling/translator.h"

#include <string.h>

static void join_colors(struct draft *draft) {
    struct node_list colors = {0};
    struct entry first = {0};
    for (size_t i = 0; i < draft->count;) {
        if (draft->entries[i].key != KEY_COLORS || !draft->entries[i].field) {
            i++;
            continue;
        }
        const char *field = draft->entries[i].field;
        struct entry color = draft_take(draft, KEY_COLORS, field);
        if (!colors.whole) {
            colors = node_list_begin(draft->translator, color.member, cJSON_Object);
            first = color;
        }
        const char *name = strcmp(field, "states") == 0 ? "states" : "color";
        if (color.value)
            node_list_add(&colors, field, respell_value(draft->translator, name, color.value));
    }
    if (colors.whole)
        draft_put_whole(draft, KEY_COLORS, first, colors.whole);
}

static void join_rule(struct draft *draft) {
    struct entry birth = draft_take(draft, KEY_RULE, "birth");
    struct entry survival = draft_take(draft, KEY_RULE, "survival");
    if (birth.value && survival.value)
        draft_put_whole(draft, KEY_RULE, birth,
                        node_text(draft->translator, birth.value, "B%s/S%s", birth.value->valuestring,
                                  survival.value->valuestring));
    else if (birth.value || survival.value)
        mistake_add(
            draft, birth.value ? birth.member : survival.member,
            "a rule needs its counts for birth and for survival; give \"rule\" a string like \"B3/S23\"");
}

/* A frame may be several generations after the last. */
static void count_frames(struct draft *draft) {
    struct entry frames = draft_take(draft, KEY_GENERATIONS, "frames");
    const struct entry *step = draft_find(draft, KEY_STEP, NULL);
    int64_t count;
    int64_t stride;
    if (!value_is_integer(frames.value, &count))
        return;
    if (step && value_is_integer(step->value, &stride) && stride > 0 && count > 0 &&
        count <= NUMBER_LIMIT / stride)
        count *= stride;
    draft_put_whole(draft, KEY_GENERATIONS, frames, node_integer(draft->translator, frames.value, count));
}

static void join_label(struct draft *draft) {
    struct translator *translator = draft->translator;
    struct entry generation = draft_take(draft, KEY_LABEL, "generation");
    struct entry population = draft_take(draft, KEY_LABEL, "population");
    if (population.value)
        draft_put_whole(draft, KEY_LABEL, population,
                        node_text(translator, population.value, "%spopulation {population}",
                                  generation.value ? "generation {generation}, " : ""));
    else if (generation.value)
        draft_put_whole(draft, KEY_LABEL, generation, node_boolean(translator, generation.value, true));
}

static void join_hold(struct draft *draft) {
    struct entry first = draft_take(draft, KEY_HOLD, "first");
    struct entry last = draft_take(draft, KEY_HOLD, "last");
    if (first.value)
        draft_put_whole(draft, KEY_HOLD, first,
                        node_pair(draft->translator, first.value,
                                  last.value ? last.value : node_number(draft->translator, first.value, 0)));
    else if (last.value)
        draft_put_whole(draft, KEY_HOLD, last, last.value);
}

static void join_output(struct draft *draft) {
    struct entry folder = draft_take(draft, KEY_OUTPUT, "folder");
    if (!folder.value)
        return;
    const struct entry *file = draft_find(draft, KEY_OUTPUT, NULL);
    const char *name = "";
    if (file && cJSON_IsString(file->value) && *file->value->valuestring != '/')
        name = draft_take(draft, KEY_OUTPUT, NULL).value->valuestring;
    const char *path = folder.value->valuestring;
    const char *separator = path[strlen(path) - 1] == '/' ? "" : "/";
    draft_put_whole(draft, KEY_OUTPUT, folder,
                    node_text(draft->translator, folder.value, "%s%s%s", path, separator, name));
}

void finish_others(struct draft *draft) {
    join_colors(draft);
    join_rule(draft);
    count_frames(draft);
    join_label(draft);
    join_hold(draft);
    join_output(draft);
}
