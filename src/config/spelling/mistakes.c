/* What the user is told of a member that cannot be translated. */
#include "config/spelling/translator.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *spelled_key(struct translator *translator, const char *word) {
    if (translator->layer->file)
        return node_text(translator, &(cJSON){0}, "\"%.60s\"", word)->valuestring;
    char flag[WORD_SIZE];
    snprintf(flag, sizeof flag, "%s", word);
    key_spell_as_flag(flag);
    return node_text(translator, &(cJSON){0}, "--%s", flag)->valuestring;
}

const char *spelled_setting(struct translator *translator, const char *key, const cJSON *value) {
    bool is_flag = !translator->layer->file;
    const char *spelled =
        is_flag && cJSON_IsString(value) ? value->valuestring : node_spelled(translator, value);
    const char *quote = is_flag && strpbrk(spelled, " \"#{[$!*?;&|<>()") ? "'" : "";
    return node_text(translator, value, "%s%s %s%s%s", spelled_key(translator, key), is_flag ? "" : ":",
                     quote, spelled, quote)
        ->valuestring;
}

void mistake_add(struct draft *draft, const cJSON *member, const char *format, ...) {
    if (draft->mistake_count == MOST_MISTAKES)
        return;
    char message[MESSAGE_SIZE / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    draft->mistakes[draft->mistake_count++] = node_text(draft->translator, member, "%s", message);
}

void mistake_add_conflict(struct draft *draft, const struct entry *earlier, const struct entry *later) {
    struct translator *translator = draft->translator;
    mistake_add(draft, later->member, "%s and %s give %s different values; keep one",
                spelled_key(translator, earlier->member->string),
                spelled_key(translator, later->member->string),
                spelled_key(translator, OPTIONS[later->key].key));
}

void mistake_add_unfit(struct draft *draft, const cJSON *member, enum key key) {
    struct translator *translator = draft->translator;
    mistake_add(draft, member, "%.100s has no plain meaning; use %s, which is %s",
                spelled_setting(translator, member->string, member),
                spelled_key(translator, OPTIONS[key].key), OPTIONS[key].help);
}

void mistake_add_unknown_among(struct draft *draft, const cJSON *member, const char *key,
                               const char *const *names) {
    struct speller speller = {.typed = member->string};
    char phrase[PHRASE_SIZE];
    for (const char *const *name = names; *name; name++)
        speller_offer(&speller, *name);
    value_list_names(names, "", phrase);
    if (speller.best && !speller.is_cut_short)
        mistake_add(draft, member, "unknown key \"%.60s\" in \"%s\"; rename it to \"%s\"", member->string,
                    key, speller.best);
    else
        mistake_add(draft, member, "unknown key \"%.60s\" in \"%s\"; expected %s", member->string, key,
                    phrase);
}
