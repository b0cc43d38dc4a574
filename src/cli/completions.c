#include "cli/completions.h"

#include "cli/arguments.h"
#include "cli/entries.h"
#include "pattern/library.h"

#include <stdio.h>
#include <string.h>

extern const char asset_completions_bash[];

static void print_choices(const struct entry *entry) {
    for (size_t i = 0; entry->option && option_choice(entry->option, i); i++)
        printf("%s%s", i ? " " : "", option_choice(entry->option, i));
}

static void print_inputs(void) {
    for (int command = 1; command < COMMAND_COUNT; command++)
        printf("%s ", COMMAND_NAMES[command]);
    for (size_t i = 0; library_entry(i); i++)
        printf("%s ", library_entry(i)->name);
    printf("random");
}

static bool has_negative(const struct entry *entry) {
    return entry->option && entry->option->bare;
}

static bool takes_value(const struct entry *entry) {
    return *entry->placeholder && !has_negative(entry);
}

static bool takes_path(const struct entry *entry) {
    return entry->option && entry->option->takes_path;
}

/* The help, without the characters that a shell's quoting gives a meaning to. */
static void print_summary(const struct entry *entry) {
    for (const char *at = entry->help; *at && *at != ';'; at++)
        if (!strchr("'\"`[]\\:", *at))
            putchar(*at);
}

/* Prints the words, and then completions.bash, which works with them. */
static void print_bash(void) {
    struct entry entry;
    printf("_lifegif_values() {\n    case $1 in\n    list) echo patterns rules themes styles ;;\n");
    for (size_t i = 0; entry_at(i, &entry); i++) {
        if (!takes_value(&entry))
            continue;
        printf("    --%s", entry.name);
        if (entry.letter)
            printf("|-%c", entry.letter);
        printf(") echo ");
        print_choices(&entry);
        printf(" ;;\n");
    }
    printf("    *) return 1 ;;\n    esac\n}\n\n_lifegif_options() {\n    echo");
    for (size_t i = 0; entry_at(i, &entry); i++) {
        printf(" --%s", entry.name);
        if (has_negative(&entry))
            printf(" --no-%s", entry.name);
    }
    printf("\n}\n\n_lifegif_inputs() {\n    echo ");
    print_inputs();
    printf("\n}\n\n%s", asset_completions_bash);
}

static void print_zsh(void) {
    struct entry entry;
    printf("#compdef lifegif\n_arguments -s \\\n");
    for (size_t i = 0; entry_at(i, &entry); i++) {
        /* After "=", the value may be in the same word or in the next. */
        const char *joint = takes_value(&entry) ? "=" : "";
        if (entry.letter)
            printf("  {--%s%s,-%c}'[", entry.name, joint, entry.letter);
        else
            printf("  --%s%s'[", entry.name, joint);
        print_summary(&entry);
        if (!takes_value(&entry)) {
            printf("]' \\\n");
        } else if (takes_path(&entry)) {
            printf("]:path:_files' \\\n");
        } else {
            printf("]:%s:(", entry.placeholder);
            print_choices(&entry);
            printf(")' \\\n");
        }
    }
    printf("  '*:input:_alternative \"files:file:_files\" \"names:name:(");
    print_inputs();
    printf(")\"'\n");
}

static void print_fish(void) {
    struct entry entry;
    for (size_t i = 0; entry_at(i, &entry); i++) {
        printf("complete -c lifegif -l %s", entry.name);
        if (entry.letter)
            printf(" -s %c", entry.letter);
        if (takes_value(&entry))
            printf(takes_path(&entry) ? " -r" : " -x");
        printf(" -a '");
        print_choices(&entry);
        printf("' -d '");
        print_summary(&entry);
        printf("'\n");
    }
    printf(
        "complete -c lifegif -n '__fish_seen_subcommand_from list' -x -a 'patterns rules themes styles'\n");
    printf("complete -c lifegif -a '");
    print_inputs();
    printf("'\n");
}

void completions_print(const char *shell) {
    if (strcmp(shell, "bash") == 0)
        print_bash();
    else if (strcmp(shell, "zsh") == 0)
        print_zsh();
    else
        print_fish();
}
