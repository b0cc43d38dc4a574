/* What to write in place of an unknown word. A line is offered only if the reader would take it. */
#include "config/spelling/translator.h"

#include <string.h>

/* A longer value is not worth repeating. */
enum { LONGEST_REPEATED = 200 };

bool is_misspelt_key(const char *word) {
    struct speller speller;
    option_find(word, &speller);
    return speller.best && !speller.is_cut_short && !word_is_among(word, SECTIONS);
}

static bool is_taken_by(struct translator *translator, enum key key, const cJSON *value) {
    if (cJSON_IsObject(value))
        return true;
    struct translator rehearsal = *translator;
    struct task trial = task_fork(translator->task);
    rehearsal.task = &trial;
    rehearsal.spare_node_count = 0;
    rehearsal.words.count = 0;
    rehearsal.words.capacity = 0;
    rehearsal.words.items = NULL;
    const cJSON *respelled = respell_key(&rehearsal, key, value);
    struct setting setting = {&trial, translator->layer, OPTIONS[key].key, respelled};
    bool is_taken = task_ok(&trial) && job_read_own_key(key, setting, &(struct job){0});
    memory_free(rehearsal.words.items);
    if (trial.failure != FAILURE_INPUT)
        task_join(translator->task, &trial);
    return is_taken;
}

/* The key or the table's word that the member's name is one slip from, if that takes its value. */
static const char *intended_word(struct translator *translator, const cJSON *member, enum key *key) {
    struct speller speller;
    option_find(member->string, &speller);
    if (speller.best && !speller.is_cut_short) {
        *key = option_named(speller.best);
        return is_taken_by(translator, *key, member) ? speller.best : NULL;
    }
    speller = (struct speller){.typed = member->string};
    for (size_t i = 0; words_make(translator) && i < translator->words.count; i++)
        speller_offer(&speller, translator->words.items[i].letters);
    /* One slip turns a very short word into any other. */
    enum { SHORTEST_TELLING = 5 };
    if (!speller.best || !speller.distance || speller.is_cut_short ||
        strlen(member->string) < SHORTEST_TELLING)
        return NULL;
    cJSON renamed = *member;
    renamed.string = (char *)speller.best;
    struct entry entry = look_up(translator, NULL, &renamed);
    *key = entry.field ? KEY_COUNT : entry.key;
    return entry.value ? speller.best : NULL;
}

static const char *with_key(struct translator *translator, const char *advice, const char *key) {
    return node_text(translator, &(cJSON){0}, "%s %s", advice, spelled_key(translator, key))->valuestring;
}

static const char *cure_for(struct draft *draft, const cJSON *member) {
    struct translator *translator = draft->translator;
    enum key key = KEY_COUNT;
    const char *word = NULL;
    if (translator->suggestion_count < MOST_MISTAKES) {
        translator->suggestion_count++;
        word = intended_word(translator, member, &key);
    }
    if (!word && cJSON_IsArray(member) && parts_is_board(member) && !draft_find(draft, KEY_PATTERN, NULL))
        return "if its array is the board, rename it to \"pattern\"";
    if (!word)
        return "leave it out, or find the key in `lifegif --help`";
    if (key != KEY_COUNT && draft_find(draft, key, NULL))
        return with_key(translator, "leave it out, or give its value to", OPTIONS[key].key);
    const char *line = spelled_setting(translator, word, member);
    if (strlen(line) > LONGEST_REPEATED)
        return with_key(translator, "rename it to", word);
    return node_text(translator, member, "write %s in its place", line)->valuestring;
}

void mistake_add_unknown(struct draft *draft, const cJSON *member) {
    struct translator *translator = draft->translator;
    mistake_add(draft, member, "unknown %s %s; %s", translator->layer->file ? "key" : "option",
                spelled_key(translator, member->string), cure_for(draft, member));
}
