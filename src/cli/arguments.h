/* The command line, taken apart. */
#ifndef LIFEGIF_CLI_ARGUMENTS_H
#define LIFEGIF_CLI_ARGUMENTS_H

#include "batch/items.h"

enum command { COMMAND_RENDER, COMMAND_INFO, COMMAND_GALLERY, COMMAND_LIST, COMMAND_SCHEMA, COMMAND_COUNT };

enum flag {
    FLAG_JOBS,
    FLAG_CHECK,
    FLAG_SPLIT,
    FLAG_PLAN,
    FLAG_PRINT_CONFIG,
    FLAG_MANIFEST,
    FLAG_PRUNE,
    FLAG_SHARD,
    FLAG_FORCE,
    FLAG_PAGE_TITLE,
    FLAG_JSON,
    FLAG_OBJECTS,
    FLAG_SEARCH,
    FLAG_NO_SEARCH,
    FLAG_QUIET,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_ENGINE,
    FLAG_MANUAL,
    FLAG_COMPLETIONS,
    FLAG_COUNT
};

/* A flag that is no config key. */
struct flag_row {
    const char *name, *placeholder, *help;
    char letter;
};

extern const struct flag_row FLAGS[FLAG_COUNT];
/* The subcommands' names; the first is NULL. */
extern const char *const COMMAND_NAMES[COMMAND_COUNT];

struct arguments {
    enum command command;
    const char **inputs;
    size_t input_count;
    cJSON *settings; /* the flags that are config keys, as a config in the user's words */
    struct flag_settings flags, flags_beside_grid; /* as in struct items */
    struct arena arena;
    struct names styles_read;
    bool given[FLAG_COUNT];
    int64_t usual_memory; /* the default of max_memory */
    int64_t jobs, search, shard, shard_count;
    const char *engine, *shell, *page_title, *manifest;
    bool wants_whole_help; /* --help, as against -h */
};

/* Checks every value. The struct must stay where it is. Free the arguments even after a failure. */
bool arguments_parse(struct task *task, int count, char **words, struct arguments *arguments);
void arguments_free(struct arguments *arguments);

#endif
