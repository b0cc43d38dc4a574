/* A word is looked up without its case and its separators. If it has no meaning that fits its value, a filler
 * or a unit is taken off one of its ends, and it is looked up again. The fewest such cuts win, so
 * `initial_delay` can mean something other than `delay`.
 *
 * A config in lifegif's own words never needs the table's words, so they are listed only on demand. */
#include "config/spelling/translator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in `max_number_of_steps`. */
enum { MOST_CUTS = 3 };
/* What a cut must leave. With less, a slip such as `outputw` would have a meaning. */
enum { SHORTEST_REST = 2 };

static const char *const UNIT_WORDS[] = {[UNIT_MILLISECONDS] = "ms inms msec millis milliseconds",
                                         [UNIT_SECONDS] = "sec secs seconds inseconds",
                                         [UNIT_PIXELS] = "px pixels inpixels",
                                         [UNIT_PERCENT] = "percent percentage pct"};

static struct slice next_word(struct slice *words) {
    return slice_split(words, ' ');
}

static struct slice list_of(const char *words) {
    return slice_of(words ? words : "");
}

static void add_word(struct translator *translator, struct slice first, struct slice second, size_t row) {
    struct known_word word = {.row = row};
    assert(slice_size(first) + slice_size(second) < WORD_SIZE);
    memcpy(word.letters, first.at, slice_size(first));
    memcpy(word.letters + slice_size(first), second.at, slice_size(second));
    (void)ARRAY_PUSH(translator->task, &translator->words, word);
}

static void add_words_of(struct translator *translator, size_t row) {
    const struct meaning *meaning = &MEANINGS[row];
    for (struct slice words = list_of(meaning->words); !slice_empty(words);)
        add_word(translator, next_word(&words), slice_of(""), row);
    for (struct slice subjects = list_of(meaning->subjects); !slice_empty(subjects);) {
        struct slice subject = next_word(&subjects);
        for (struct slice nouns = list_of(meaning->nouns); !slice_empty(nouns);) {
            struct slice noun = next_word(&nouns);
            add_word(translator, subject, noun, row);
            if (meaning->is_reversible)
                add_word(translator, noun, subject, row);
        }
    }
}

static int compare_words(const void *first, const void *second) {
    const struct known_word *a = first;
    const struct known_word *b = second;
    int order = strcmp(a->letters, b->letters);
    return order ? order : compare64((int64_t)a->row, (int64_t)b->row);
}

bool words_make(struct translator *translator) {
    if (translator->words.count)
        return task_ok(translator->task);
    for (size_t row = 0; row < MEANING_COUNT; row++)
        add_words_of(translator, row);
    if (!task_ok(translator->task))
        return false;
    memory_sort(translator->words.items, translator->words.count, sizeof *translator->words.items,
                compare_words);
    return true;
}

/* The first word that does not come before these letters. */
static size_t place_of(const struct translator *translator, const char *letters) {
    size_t low = 0;
    size_t high = translator->words.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(translator->words.items[middle].letters, letters) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct search {
    struct translator *translator;
    struct entry found;
    bool is_over;
};

static bool unit_suits(enum unit unit, enum key key) {
    switch (unit) {
    case UNIT_MILLISECONDS:
    case UNIT_SECONDS:
        return key == KEY_FPS || key == KEY_DURATION || key == KEY_HOLD || key == KEY_TIMEOUT;
    case UNIT_PIXELS:
        return key == KEY_CELL_SIZE || key == KEY_SIZE || key == KEY_GAP || key == KEY_PADDING ||
               key == KEY_FONT_SIZE;
    case UNIT_PERCENT:
        return key == KEY_DENSITY;
    case UNIT_NONE:
        break;
    }
    return true;
}

static void try_meaning(struct search *search, const struct meaning *meaning, enum unit unit) {
    if (search->is_over || !unit_suits(unit, meaning->key))
        return;
    const cJSON *member = search->found.member;
    const cJSON *value = member;
    if (!cJSON_IsNull(member))
        value = meaning->take((struct given){search->translator, member, unit});
    if (search->found.key == KEY_COUNT)
        search->found.key = meaning->key;
    search->is_over = value || meaning->is_bar;
    if (value)
        search->found = (struct entry){.key = meaning->key,
                                       .field = meaning->field,
                                       .value = value,
                                       .yields = meaning->yields,
                                       .member = member};
    else
        search->found.is_barred = search->is_over;
}

static void try_key(struct search *search, enum key key, enum unit unit) {
    const cJSON *member = search->found.member;
    for (size_t row = 0; row < MEANING_COUNT && !cJSON_IsNull(member); row++)
        if (MEANINGS[row].keys && word_is_among(OPTIONS[key].key, MEANINGS[row].keys))
            try_meaning(search, &MEANINGS[row], unit);
    /* A key's own reader has the best words for a value that it cannot take. */
    bool needs_no_conversion = unit == UNIT_NONE || (unit == UNIT_PIXELS && unit_suits(unit, key));
    if (search->is_over || !needs_no_conversion)
        return;
    search->found = (struct entry){.key = key, .value = member, .member = member};
    search->is_over = true;
}

static void try_word(struct search *search, struct slice word, enum unit unit) {
    struct translator *translator = search->translator;
    char letters[WORD_SIZE];
    snprintf(letters, sizeof letters, "%.*s", (int)slice_size(word), word.at);
    enum key key = option_named(letters);
    if (key != KEY_COUNT)
        try_key(search, key, unit);
    if (search->is_over || !words_make(translator))
        return;
    for (size_t i = place_of(translator, letters); i < translator->words.count; i++) {
        if (strcmp(translator->words.items[i].letters, letters) != 0)
            break;
        try_meaning(search, &MEANINGS[translator->words.items[i].row], unit);
    }
}

static bool begins_with(struct slice word, struct slice part) {
    return slice_size(part) + SHORTEST_REST <= slice_size(word) &&
           memcmp(word.at, part.at, slice_size(part)) == 0;
}

static bool ends_with(struct slice word, struct slice part) {
    return slice_size(part) + SHORTEST_REST <= slice_size(word) &&
           memcmp(word.end - slice_size(part), part.at, slice_size(part)) == 0;
}

/* Tries what is left of a word after exactly so many cuts. */
static void try_cuts(struct search *search, struct slice word, int cuts, enum unit unit) {
    if (cuts == 0) {
        try_word(search, word, unit);
        return;
    }
    for (enum unit each = UNIT_MILLISECONDS; unit == UNIT_NONE && each < COUNT_OF(UNIT_WORDS); each++)
        for (struct slice rest = slice_of(UNIT_WORDS[each]); !slice_empty(rest) && !search->is_over;) {
            struct slice ending = next_word(&rest);
            if (ends_with(word, ending))
                try_cuts(search, (struct slice){word.at, word.end - slice_size(ending)}, cuts - 1, each);
        }
    for (struct slice rest = slice_of(FILLERS); !slice_empty(rest) && !search->is_over;) {
        struct slice filler = next_word(&rest);
        if (ends_with(word, filler))
            try_cuts(search, (struct slice){word.at, word.end - slice_size(filler)}, cuts - 1, unit);
        if (begins_with(word, filler) && !search->is_over)
            try_cuts(search, (struct slice){word.at + slice_size(filler), word.end}, cuts - 1, unit);
    }
}

struct entry look_up(struct translator *translator, const char *section, const cJSON *member) {
    struct search search = {.translator = translator, .found = {.key = KEY_COUNT, .member = member}};
    char letters[WORD_SIZE] = "";
    enum key key = section ? KEY_COUNT : option_named(member->string);
    if (key != KEY_COUNT) {
        try_key(&search, key, UNIT_NONE);
        search.found.is_as_typed = search.found.key == key && !search.found.field;
        return search.found;
    }
    if (!word_add_letters(letters, section ? section : "") || !word_add_letters(letters, member->string))
        return search.found;
    for (int cuts = 0; cuts <= MOST_CUTS && !search.is_over; cuts++)
        try_cuts(&search, slice_of(letters), cuts, UNIT_NONE);
    return search.found;
}
