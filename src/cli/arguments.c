#include "cli/arguments.h"

#include "base/problems.h"
#include "config/options.h"
#include "config/spelling/spelling.h"
#include "os/container.h"
#include "os/file.h"
#include "os/pool.h"
#include "pattern/library.h"

#include <stdio.h>
#include <string.h>

const struct flag_row FLAGS[FLAG_COUNT] = {
    [FLAG_JOBS] = {"jobs", "N", "threads to use (default: the cores that the process may use)", 'j'},
    [FLAG_CHECK] = {"check", "", "write nothing; exit 3 if an output is missing or would look different", 0},
    [FLAG_PLAN] = {"plan", "", "print each frame's generation and view as JSON, and write nothing", 0},
    [FLAG_PRINT_CONFIG] = {"print-config", "",
                           "print the config and the flags as one config in these keys, and draw nothing", 0},
    [FLAG_SPLIT] = {"split", "",
                    "make an item of each pattern in an input file, a forum post or a Markdown page", 0},
    [FLAG_MANIFEST] =
        {"manifest", "FILE",
         "keep a record of a batch there, to skip unchanged items and remove those whose input is gone", 0},
    [FLAG_PRUNE] = {"prune", "", "let a manifest also remove the outputs that this run does not make", 0},
    [FLAG_SHARD] = {"shard", "I/N", "do share I, from 1 to N, of the items", 0},
    [FLAG_FORCE] = {"force", "", "redo the items of a gallery or a manifest even if nothing changed", 0},
    [FLAG_PAGE_TITLE] = {"page-title", "TEXT", "the heading of a gallery's pages", 0},
    [FLAG_JSON] = {"json", "", "report on standard output, a line of JSON for each item", 0},
    [FLAG_OBJECTS] = {"objects", "", "make `info` list a pattern's objects and events", 0},
    [FLAG_SEARCH] = {"search", "N", "study a pattern for up to N generations", 0},
    [FLAG_NO_SEARCH] = {"no-search", "", "do not study it at all", 0},
    [FLAG_QUIET] = {"quiet", "", "print only errors", 'q'},
    [FLAG_HELP] = {"help", "", "-h shows the most used options, and --help all", 'h'},
    [FLAG_VERSION] = {"version", "", "show the version", 0},
    [FLAG_ENGINE] = {"engine", "NAME", "for tests: keep to bits, tiles, bytes or hashlife", 0},
    [FLAG_MANUAL] = {"manual", "", "print the man page", 0},
    [FLAG_COMPLETIONS] = {"completions", "SHELL", "print completions for bash, zsh or fish", 0},
};

const char *const COMMAND_NAMES[COMMAND_COUNT] = {NULL, "info", "gallery", "list", "schema"};

static const struct layer COMMAND_LINE = {.folder = ""};

enum { MOST_JOBS = 1024, NAME_SIZE = 48 };

static const char *engine_word(size_t index) {
    return index == 0 ? "auto" : universe_engine_name(index - 1);
}

static bool read_engine(struct setting setting, struct arguments *arguments) {
    size_t index;
    if (!value_row(setting, engine_word, &index))
        return false;
    arguments->engine = index == 0 ? NULL : engine_word(index);
    return true;
}

static bool read_shell(struct setting setting, struct arguments *arguments) {
    static const char *const SHELLS[] = {"bash", "zsh", "fish", NULL};
    int index;
    if (!value_choice(setting, SHELLS, "", &index))
        return false;
    arguments->shell = SHELLS[index];
    return true;
}

static bool read_shard(struct setting setting, struct arguments *arguments) {
    struct slice text = slice_of(setting.value->valuestring);
    bool read = slice_take_integer(&text, &arguments->shard) && slice_take(&text, "/") &&
                slice_take_integer(&text, &arguments->shard_count) && slice_empty(text);
    if (!read || arguments->shard < 0 || arguments->shard_count < max64(arguments->shard, 1))
        return setting_reject(setting, "I/N with I from 1 to N, as in 2/3", "");
    return true;
}

static cJSON string_value(const char *text) {
    return (cJSON){.type = cJSON_String, .valuestring = (char *)text};
}

static bool read_flag(struct task *task, enum flag flag, const char *text, struct arguments *arguments) {
    cJSON value = string_value(text);
    struct setting setting = {task, &COMMAND_LINE, FLAGS[flag].name, &value};
    arguments->given[flag] = true;
    switch (flag) {
    case FLAG_JOBS:
        return value_integer(setting, 1, MOST_JOBS, &arguments->jobs);
    case FLAG_SEARCH:
        return value_integer(setting, 0, NUMBER_LIMIT, &arguments->search);
    case FLAG_NO_SEARCH:
        arguments->search = 0;
        return true;
    case FLAG_SHARD:
        return read_shard(setting, arguments);
    case FLAG_PAGE_TITLE:
        arguments->page_title = text;
        return true;
    case FLAG_MANIFEST:
        return value_text(setting, &arguments->manifest);
    case FLAG_ENGINE:
        return read_engine(setting, arguments);
    case FLAG_COMPLETIONS:
        return read_shell(setting, arguments);
    default:
        return true;
    }
}

/* A label or a path may begin with a brace, pasted RLE with [code], and a board in the brackets of Python or
 * C. */
static bool is_json(enum key key, const char *text) {
    struct slice opening = slice_of(text);
    if (key == KEY_LABEL)
        return slice_take(&opening, "[") && slice_take(&opening, "{") && slice_take(&opening, "\"");
    if (OPTIONS[key].takes_text || OPTIONS[key].type == OPTION_TEXT)
        return false;
    if (*text == '{')
        return key != KEY_PATTERN || !slice_take(&opening, "{") ||
               !(slice_take(&opening, "(") || slice_take(&opening, "{"));
    return *text == '[' && (key != KEY_PATTERN || json_begins(text, strlen(text)));
}

static cJSON *parse_value(struct task *task, enum key key, const char *text) {
    if (!is_json(key, text))
        return json_checked(task, cJSON_CreateString(text));
    struct buffer copy = {0};
    cJSON *value = buffer_add(task, &copy, text) ? json_parse(task, &copy) : NULL;
    buffer_free(&copy);
    return value;
}

struct parser {
    struct task *task;
    struct arguments *arguments;
    char **words;
    int count, next;
};

/* A repeated flag replaces the earlier one, so that a script can add to a default command. `word` is the key,
 * or another word for it. */
static bool set_word(const struct parser *parser, enum key key, const char *word, const char *text) {
    cJSON *settings = parser->arguments->settings;
    cJSON *value = parse_value(parser->task, key, text);
    if (!value)
        return setting_blame((struct setting){parser->task, &COMMAND_LINE, word, settings});
    cJSON_DeleteItemFromObjectCaseSensitive(settings, word);
    if (cJSON_AddItemToObject(settings, word, value))
        return true;
    cJSON_Delete(value);
    return json_checked(parser->task, NULL);
}

static bool set_key(const struct parser *parser, enum key key, const char *text) {
    return set_word(parser, key, OPTIONS[key].key, text);
}

/* A word that is still to come. Past the last they all look like options. */
static const char *peek(const struct parser *parser, int ahead) {
    return parser->next + ahead < parser->count ? parser->words[parser->next + ahead] : "--";
}

static bool names_input(const char *word) {
    return file_exists(word) || folder_exists(word) || library_find(word) || pattern_is_apgcode(word) ||
           strcmp(word, "random") == 0 || strcmp(word, "builtin") == 0;
}

/* The word after --label is its text, unless it is an option, or an input that is still wanted. */
static bool text_follows(const struct parser *parser) {
    const char *word = peek(parser, 0);
    if (*word == '-' || file_exists(word))
        return false;
    bool input_wanted = !parser->arguments->input_count && *peek(parser, 1) == '-';
    return !input_wanted || !names_input(word);
}

static bool boolean_follows(const struct parser *parser) {
    cJSON value = string_value(peek(parser, 0));
    bool flag;
    return value_is_boolean(&value, &flag);
}

/* JSON, or for a strip also a list of generations. */
static bool list_follows(const struct parser *parser, enum key key) {
    const char *word = peek(parser, 0);
    bool generations = (is_digit(*word) || strcmp(word, "end") == 0) && !file_exists(word);
    return *word == '[' || *word == '{' || (key == KEY_STRIP && generations) || boolean_follows(parser);
}

static bool value_follows(const struct parser *parser, enum key key) {
    if (OPTIONS[key].takes_text)
        return text_follows(parser);
    return OPTIONS[key].type == OPTION_BOOLEAN ? boolean_follows(parser) : list_follows(parser, key);
}

static const char *take_optional(struct parser *parser, enum key key) {
    if (!value_follows(parser, key))
        return "true";
    return parser->words[parser->next++];
}

/* A word that begins with a dash, taken apart. */
struct spelled {
    const char *word;
    bool is_long;
    char name[NAME_SIZE];
    const char *value; /* what is joined to it, as in --fps=5 and -j2; else NULL */
};

static struct spelled take_apart(const char *word) {
    struct spelled option = {.word = word, .is_long = word[1] == '-'};
    if (option.is_long) {
        const char *equals = strchr(word, '=');
        snprintf(option.name, sizeof option.name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
        option.value = equals ? equals + 1 : NULL;
    } else {
        option.name[0] = word[1];
        option.value = word[2] ? word + 2 : NULL;
    }
    return option;
}

static enum flag find_flag(const struct spelled *option) {
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (option->is_long ? text_same_name(option->name, FLAGS[flag].name)
                            : FLAGS[flag].letter == *option->name)
            return flag;
    return FLAG_COUNT;
}

static enum key find_key(const struct spelled *option) {
    if (option->is_long)
        return option_named(option->name);
    return *option->name == 'o' ? KEY_OUTPUT : KEY_COUNT;
}

static void add_input(const struct parser *parser, const char *word) {
    struct arguments *arguments = parser->arguments;
    if (*word)
        arguments->inputs[arguments->input_count++] = word;
    else
        task_record(parser->task, FAILURE_INPUT, "an input is empty; is a variable in your script not set?");
}

static bool reject_unknown(const struct parser *parser, const struct spelled *option) {
    struct task *task = parser->task;
    const char *value = option->value ? option->value : peek(parser, 0);
    if (!option->is_long && *option->name == 'n' && is_digit(*value))
        return task_reject(task, "unknown option -n; write --generations %.20s in its place", value);
    if (text_same_name(option->name, "v") || text_same_name(option->name, "verbose"))
        return task_reject(task, "unknown option %.60s; leave it out", option->word);
    if (strncmp(option->name, "list", strlen("list")) == 0)
        return task_reject(task, "unknown option %.60s; run `lifegif list %s`", option->word,
                           option->name[strlen("list")] ? option->name + sizeof "list" : "patterns");
    struct speller speller;
    /* A key with one dash is found here. */
    enum key key = option_find(option->is_long ? option->name : option->word + 1, &speller);
    if (key != KEY_COUNT)
        speller.best = OPTIONS[key].key;
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        speller_offer(&speller, FLAGS[flag].name);
    speller_hint(&speller, "--");
    key_spell_as_flag(speller.hint);
    return task_reject(task, "unknown option %.60s%s; `lifegif --help` lists them", option->word,
                       speller.hint);
}

/* An option that has a placeholder must have a value: its own, or the next word. */
static bool take_value(struct parser *parser, const char *placeholder, struct spelled *option) {
    const char *word = option->word;
    if (!*placeholder && option->value)
        return task_reject(parser->task, "%.60s: this option takes no value", word);
    if (!*placeholder || option->value)
        return true;
    if (strncmp(peek(parser, 0), "--", 2) == 0)
        return task_reject(parser->task, "%.60s needs a value: %.60s %s", word, word, placeholder);
    option->value = parser->words[parser->next++];
    return true;
}

static bool introduces_input(const struct spelled *option) {
    static const char *const WORDS[] = {"config", "config-file", "input", "c", "i"};
    return slice_is_among(slice_of(option->name), WORDS, COUNT_OF(WORDS)) &&
           (option->is_long || !option->value);
}

/* The word after a switch is its value, unless it is an option or an input. */
static const char *take_for_switch(struct parser *parser) {
    const char *word = peek(parser, 0);
    if (*word == '-' || (names_input(word) && !boolean_follows(parser)))
        return "true";
    return parser->words[parser->next++];
}

/* An option that is neither a flag nor a key may be --no-KEY, or another word for a key. */
static bool parse_other_option(struct parser *parser, struct spelled *option) {
    struct task *task = parser->task;
    if (introduces_input(option)) {
        if (take_value(parser, "FILE", option) && option->value)
            add_input(parser, option->value);
        return task_ok(task);
    }
    if (!option->is_long)
        return reject_unknown(parser, option);
    if (!option->value && strncmp(option->name, "no-", strlen("no-")) == 0) {
        const char *word = option->name + strlen("no-");
        enum key key = option_named(word);
        if (key != KEY_COUNT && OPTIONS[key].bare)
            return set_key(parser, key, "false");
        struct word_use use = spelling_look_up(task, word);
        if (!use.is_switch || use.key == KEY_COUNT)
            return reject_unknown(parser, option);
        /* So --no-grid does not replace --grid. */
        return set_word(parser, use.key, key == KEY_GRID ? "show-grid" : word, "false");
    }
    struct word_use use = spelling_look_up(task, option->name);
    if (use.key == KEY_COUNT)
        return reject_unknown(parser, option);
    if (use.is_switch && !option->value)
        option->value = take_for_switch(parser);
    return take_value(parser, "VALUE", option) && option->value &&
           set_word(parser, use.key, option->name, option->value);
}

static bool parse_option(struct parser *parser, const char *word) {
    struct spelled option = take_apart(word);
    enum flag flag = find_flag(&option);
    parser->arguments->wants_whole_help |= flag == FLAG_HELP && option.is_long;
    if (flag != FLAG_COUNT)
        return take_value(parser, FLAGS[flag].placeholder, &option) &&
               read_flag(parser->task, flag, option.value, parser->arguments);
    enum key key = find_key(&option);
    if (key != KEY_COUNT && OPTIONS[key].bare)
        return set_key(parser, key, option.value ? option.value : take_optional(parser, key));
    if (key != KEY_COUNT)
        return take_value(parser, OPTIONS[key].placeholder, &option) && option.value &&
               set_key(parser, key, option.value);
    return parse_other_option(parser, &option);
}

/* A subcommand comes before any input. */
static bool take_command(struct arguments *arguments, const char *word) {
    if (arguments->command != COMMAND_RENDER || arguments->input_count)
        return false;
    if (strcmp(word, "help") == 0) {
        arguments->given[FLAG_HELP] = true;
        return true;
    }
    static const char *const FOR_RENDERING[] = {"render", "run", "animate", "generate"};
    if (slice_is_among(slice_of(word), FOR_RENDERING, COUNT_OF(FOR_RENDERING)) && !file_exists(word))
        return true;
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (COMMAND_NAMES[command] && strcmp(word, COMMAND_NAMES[command]) == 0) {
            arguments->command = command;
            return true;
        }
    return false;
}

/* To take it as the output would be a guess that could replace a file. */
static void refuse_bare_output(struct task *task, const struct arguments *arguments) {
    if (arguments->command != COMMAND_RENDER || arguments->input_count < 2 ||
        cJSON_GetObjectItem(arguments->settings, OPTIONS[KEY_OUTPUT].key))
        return;
    const char *last = arguments->inputs[arguments->input_count - 1];
    const struct format *format = format_of_file(last);
    if (format && format->is_picture)
        task_record(task, FAILURE_INPUT, "%.400s is no input; if it is to be the output, put -o before it",
                    last);
}

static bool read_settings(struct task *task, struct arguments *arguments, bool is_beside_grid,
                          struct flag_settings *flags) {
    flags->layer = (struct layer){.object = arguments->settings,
                                  .folder = "",
                                  .arena = &arguments->arena,
                                  .styles_read = &arguments->styles_read};
    struct spelling_wishes wishes = {.is_beside_grid = is_beside_grid, .note = &flags->note};
    return spelling_translate(task, &flags->layer, wishes) && job_read(task, &flags->layer, &flags->job);
}

/* Only flags that were translated can mean something else beside a grid. */
static bool read_settings_beside_grid(struct task *task, struct arguments *arguments) {
    if (arguments->flags.note.size)
        return read_settings(task, arguments, true, &arguments->flags_beside_grid);
    arguments->flags_beside_grid = arguments->flags;
    arguments->flags_beside_grid.note = (struct buffer){0};
    return true;
}

static bool parse_words(struct parser *parser) {
    struct problems problems = {.task = parser->task};
    while (parser->next < parser->count && problems_keep(&problems)) {
        const char *word = parser->words[parser->next++];
        if (strcmp(word, "--") == 0)
            break;
        if (word[0] == '-' && word[1])
            parse_option(parser, word);
        else if (!take_command(parser->arguments, word))
            add_input(parser, word);
    }
    while (parser->next < parser->count)
        add_input(parser, parser->words[parser->next++]);
    if (problems_keep(&problems))
        refuse_bare_output(parser->task, parser->arguments);
    if (problems_keep(&problems) &&
        read_settings(parser->task, parser->arguments, false, &parser->arguments->flags))
        read_settings_beside_grid(parser->task, parser->arguments);
    return problems_report(&problems);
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
    arguments->inputs = arena_alloc(task, &arguments->arena, (size_t)count + 1, sizeof *arguments->inputs);
    arguments->settings = json_checked(task, cJSON_CreateObject());
    if (!arguments->inputs || !arguments->settings)
        return false;
    struct parser parser = {.task = task, .arguments = arguments, .words = words, .count = count, .next = 1};
    return parse_words(&parser);
}

void arguments_free(struct arguments *arguments) {
    arena_free(&arguments->arena);
    names_free(&arguments->styles_read);
    buffer_free(&arguments->flags.note);
    buffer_free(&arguments->flags_beside_grid.note);
    cJSON_Delete(arguments->settings);
}