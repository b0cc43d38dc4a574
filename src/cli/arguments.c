#include "cli/arguments.h"

#include "base/container.h"
#include "base/file.h"
#include "base/pool.h"
#include "config/options.h"
#include "pattern/library.h"

#include <stdio.h>
#include <string.h>

const struct flag_row FLAGS[FLAG_COUNT] = {
    [FLAG_JOBS] = {"jobs", "N", "threads to use (default: the cores that the process may use)", 'j'},
    [FLAG_CHECK] = {"check", "", "write nothing; exit 3 if an output is missing or would look different", 0},
    [FLAG_SHARD] = {"shard", "I/N", "do share I, from 1 to N, of the items", 0},
    [FLAG_FORCE] = {"force", "", "redo a gallery's items even if nothing changed", 0},
    [FLAG_JSON] = {"json", "", "report on standard output, a line of JSON for each item", 0},
    [FLAG_SEARCH] = {"search", "N", "study a pattern for up to N generations", 0},
    [FLAG_NO_SEARCH] = {"no-search", "", "do not study it at all", 0},
    [FLAG_QUIET] = {"quiet", "", "print only errors", 'q'},
    [FLAG_HELP] = {"help", "", "show the help", 'h'},
    [FLAG_VERSION] = {"version", "", "show the version", 0},
    [FLAG_ENGINE] = {"engine", "NAME", "for tests: keep to bits, tiles, bytes or hashlife", 0},
    [FLAG_MANUAL] = {"manual", "", "print the man page", 0},
    [FLAG_COMPLETIONS] = {"completions", "SHELL", "print completions for bash, zsh or fish", 0},
};

const char *const COMMAND_NAMES[COMMAND_COUNT] = {NULL, "info", "gallery", "list", "schema"};

static const struct layer COMMAND_LINE = {NULL, NULL, ""};

static bool read_word(struct setting setting, const char *const *words, const char **chosen) {
    int index;
    if (!value_choice(setting, words, "", &index))
        return false;
    *chosen = words[index];
    return true;
}

static bool read_flag(struct task *task, enum flag flag, const char *text, struct arguments *arguments) {
    cJSON value = {.type = cJSON_String, .valuestring = (char *)text};
    struct setting setting = {task, &COMMAND_LINE, FLAGS[flag].name, &value};
    struct slice shard = slice_of(text ? text : "");
    const char *engines[8] = {"auto"};
    arguments->given[flag] = true;
    switch (flag) {
    case FLAG_JOBS:
        return value_integer(setting, 1, 1024, &arguments->jobs);
    case FLAG_SEARCH:
        return value_integer(setting, 0, NUMBER_LIMIT, &arguments->search);
    case FLAG_NO_SEARCH:
        arguments->search = 0;
        return true;
    case FLAG_SHARD:
        return (slice_take_integer(&shard, &arguments->shard) && slice_take(&shard, "/") &&
                slice_take_integer(&shard, &arguments->shard_count) && slice_empty(shard) &&
                arguments->shard >= 0 && arguments->shard_count >= max64(arguments->shard, 1)) ||
               setting_reject(setting, "I/N with I from 1 to N, as in 2/3", "");
    case FLAG_ENGINE:
        for (size_t i = 0; universe_engine_name(i); i++)
            engines[i + 1] = universe_engine_name(i);
        if (read_word(setting, engines, &arguments->engine) && arguments->engine == engines[0])
            arguments->engine = NULL;
        return task_ok(task);
    case FLAG_COMPLETIONS:
        return read_word(setting, (const char *const[]){"bash", "zsh", "fish", NULL}, &arguments->shell);
    default:
        return true;
    }
}

/* A label or a path may begin with a brace, and pasted RLE with [code]. */
static bool is_json(enum key key, const char *text) {
    if (key == KEY_LABEL || OPTIONS[key].type == OPTION_TEXT)
        return false;
    return *text == '{' || (*text == '[' && (key != KEY_PATTERN || json_begins(text, strlen(text))));
}

/* A repeated flag replaces the earlier one, so that a script can add to a default command. */
static bool set_key(struct task *task, enum key key, const char *text, cJSON *settings) {
    struct buffer copy = {0};
    cJSON *value = !is_json(key, text)             ? json_checked(task, cJSON_CreateString(text))
                   : buffer_add(task, &copy, text) ? json_parse(task, &copy)
                                                   : NULL;
    buffer_free(&copy);
    if (!value)
        return setting_blame((struct setting){task, &COMMAND_LINE, OPTIONS[key].key, settings});
    cJSON_DeleteItemFromObjectCaseSensitive(settings, OPTIONS[key].key);
    return cJSON_AddItemToObjectCS(settings, OPTIONS[key].key, value);
}

struct parser {
    struct task *task;
    struct arguments *arguments;
    char **words;
    int count, next;
};

static bool names_input(const char *word) {
    return file_exists(word) || folder_exists(word) || library_find(word) || pattern_is_apgcode(word) ||
           strcmp(word, "random") == 0 || strcmp(word, "builtin") == 0;
}

/* The word after --label is its text, unless it is an option, or an input that is still wanted. */
static const char *take_optional(struct parser *parser, enum key key) {
    const char *word = parser->next < parser->count ? parser->words[parser->next] : "-";
    bool flag, wanted = !parser->arguments->input_count &&
                        (parser->next + 1 >= parser->count || *parser->words[parser->next + 1] == '-');
    bool taken = key == KEY_LABEL
                     ? *word != '-' && !file_exists(word) && !(wanted && names_input(word))
                     : value_is_boolean(&(cJSON){.type = cJSON_String, .valuestring = (char *)word}, &flag);
    parser->next += taken;
    return taken ? word : "true";
}

static bool reject_unknown(struct task *task, const char *word, struct speller *speller) {
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        speller_offer(speller, FLAGS[flag].name);
    speller_hint(speller, "--");
    key_spell_as_flag(speller->hint);
    return task_reject(task, "unknown option %.60s%s; `lifegif --help` lists them", word, speller->hint);
}

static bool parse_option(struct parser *parser, const char *word) {
    char name[48];
    bool is_long = word[1] == '-';
    const char *start = word + 1 + is_long, *value = is_long ? strchr(word, '=') : word[2] ? word + 1 : NULL;
    snprintf(name, sizeof name, "%.*s", is_long ? (int)strcspn(start, "=") : 1, start);
    value = value ? value + 1 : NULL;
    struct speller speller = {.typed = start};
    int flag = 0;
    while (flag < FLAG_COUNT &&
           !(is_long ? text_same_name(name, FLAGS[flag].name) : FLAGS[flag].letter == *name))
        flag++;
    enum key key = flag < FLAG_COUNT ? KEY_COUNT
                   : is_long         ? option_find(name, &speller)
                   : *name == 'o'    ? KEY_OUTPUT
                                     : KEY_COUNT;
    if (flag == FLAG_COUNT && key == KEY_COUNT) {
        key = strncmp(name, "no-", 3) == 0 ? option_find(name + 3, &(struct speller){0}) : KEY_COUNT;
        if (key < KEY_COUNT && OPTIONS[key].bare && !value)
            return set_key(parser->task, key, "false", parser->arguments->settings);
        if (!is_long && (key = option_find(start, &speller)) < KEY_COUNT)
            speller.best = OPTIONS[key].key;
        return reject_unknown(parser->task, word, &speller);
    }
    const char *placeholder = key < KEY_COUNT ? OPTIONS[key].placeholder : FLAGS[flag].placeholder;
    if (key < KEY_COUNT && OPTIONS[key].bare)
        value = value ? value : take_optional(parser, key);
    else if (!*placeholder && value)
        return task_reject(parser->task, "%.60s: this option takes no value", word);
    else if (*placeholder && !value) {
        if (parser->next == parser->count || strncmp(parser->words[parser->next], "--", 2) == 0)
            return task_reject(parser->task, "%.60s needs a value: %.60s %s", word, word, placeholder);
        value = parser->words[parser->next++];
    }
    return key < KEY_COUNT ? set_key(parser->task, key, value, parser->arguments->settings)
                           : read_flag(parser->task, (enum flag)flag, value, parser->arguments);
}

/* A container ends a process that outgrows its limit without a word. A quarter is left for the libraries, the
 * files' cache and the container's other processes. */
static void fit_container(struct arguments *arguments) {
    struct container container = container_limits("");
    arguments->jobs = min64((int64_t)pool_cores(), container.cores);
    arguments->usual_memory = min64((int64_t)MEMORY_DEFAULT_LIMIT, container.memory / 4 * 3);
}

bool arguments_parse(struct task *task, int count, char **words, struct arguments *arguments) {
    *arguments = (struct arguments){.search = SEARCH_BY_WORK};
    fit_container(arguments);
    if (!(arguments->inputs = memory_alloc(task, (size_t)count + 1, sizeof *arguments->inputs)) ||
        !(arguments->settings = json_checked(task, cJSON_CreateObject())))
        return false;
    struct parser parser = {task, arguments, words, count, 1};
    for (bool options = true; parser.next < count && task_ok(task);) {
        const char *word = words[parser.next++];
        int command = options && !arguments->command && !arguments->input_count ? 1 : COMMAND_COUNT;
        while (command < COMMAND_COUNT && strcmp(word, COMMAND_NAMES[command]) != 0)
            command++;
        if (command < COMMAND_COUNT)
            arguments->command = (enum command)command;
        else if (options && strcmp(word, "--") == 0)
            options = false;
        else if (options && word[0] == '-' && word[1])
            parse_option(&parser, word);
        else if (!*word)
            task_record(task, FAILURE_INPUT, "an input is empty; is a variable in your script not set?");
        else
            arguments->inputs[arguments->input_count++] = word;
    }
    struct job job = {0};
    bool ok = task_ok(task) && job_build(task, &(struct layer){arguments->settings, NULL, ""}, 1, &job);
    job_free(&job);
    return ok;
}

void arguments_free(struct arguments *arguments) {
    memory_free((void *)arguments->inputs);
    cJSON_Delete(arguments->settings);
}
