#include "cli/help.h"

#include "base/version.h"
#include "cli/entries.h"

#include <stdio.h>
#include <string.h>

extern const char asset_usage_txt[], asset_short_help_txt[], asset_examples_txt[], asset_manual_1[];

static const struct {
    const char *introduction;
    const char *options; /* each between spaces */
} COMMAND_HELP[COMMAND_COUNT] = {
    [COMMAND_INFO] =
        {"Usage: lifegif info INPUT... [options]\n\nSays what a pattern is and what it becomes.\n",
         " pattern patterns-dir live-chars script rule rules-dir grid topology seed density start period "
         "max-memory timeout each jobs split json objects search no-search quiet "},
    [COMMAND_GALLERY] = {"Usage: lifegif gallery INPUT... -o DIR [options]\n\n"
                         "Renders a collection, with a page to explore it. INPUT may also be a folder, or\n"
                         "\"builtin\". The picture options of `lifegif --help` apply to every card.\n",
                         " timeout jobs check split shard force page-title json quiet "},
    [COMMAND_LIST] =
        {"Usage: lifegif list patterns|rules|themes|styles [--json]\n\nShows what is built in.\n", " json "},
    [COMMAND_SCHEMA] =
        {"Usage: lifegif schema\n\nPrints the config's JSON Schema, for an editor or a validator.\n", ""},
};

enum { TEXT_SIZE = 400 };

static const char *describe(const struct entry *entry, char text[TEXT_SIZE]) {
    int size = snprintf(text, TEXT_SIZE, "%s", entry->help);
    bool lists_choices = entry->option && entry->option->type == OPTION_CHOICE;
    for (size_t i = 0; lists_choices && option_choice(entry->option, i); i++)
        size += snprintf(text + size, TEXT_SIZE - (size_t)size, "%s%s", i ? ", " : ": ",
                         option_choice(entry->option, i));
    if (entry->fallback)
        snprintf(text + size, TEXT_SIZE - (size_t)size, " (default: %s)", entry->fallback);
    return text;
}

static void print_wrapped(const char *text, int column) {
    enum { INDENT = 26, WIDTH = 80 };
    for (struct slice rest = slice_of(text); !slice_empty(rest);) {
        struct slice word = slice_split(&rest, ' ');
        int size = (int)slice_size(word);
        if (column + 1 + size >= WIDTH) {
            printf("\n");
            column = 0;
        }
        int blanks = column < INDENT ? INDENT - column : 1;
        printf("%*s%.*s", blanks, "", size, word.at);
        column += blanks + size;
    }
    printf("\n");
}

void help_print_usage(void) {
    fprintf(stderr, "%s\nTry `lifegif glider`, or `lifegif -h` for the most used options.\n",
            asset_usage_txt);
}

static void print_entry(const struct entry *entry) {
    char text[TEXT_SIZE];
    int column = entry->letter ? printf("  -%c, ", entry->letter) : printf("  ");
    column += printf("--%s %s", entry->name, entry->placeholder);
    print_wrapped(describe(entry, text), column);
}

static void print_command_help(enum command command) {
    printf("%s%s", COMMAND_HELP[command].introduction, *COMMAND_HELP[command].options ? "\n" : "");
    struct entry entry;
    for (size_t i = 0; entry_at(i, &entry); i++) {
        char word[sizeof entry.name + 2];
        snprintf(word, sizeof word, " %s ", entry.name);
        if (strstr(COMMAND_HELP[command].options, word))
            print_entry(&entry);
    }
}

static void print_whole_help(void) {
    printf("%s\n%s", asset_usage_txt, asset_examples_txt);
    struct entry entry;
    for (size_t i = 0; entry_at(i, &entry); i++) {
        if (entry.section)
            printf("\n%s:\n", entry.section);
        print_entry(&entry);
    }
}

void help_print(enum command command, bool is_whole) {
    if (command != COMMAND_RENDER)
        print_command_help(command);
    else if (is_whole)
        print_whole_help();
    else
        fputs(asset_short_help_txt, stdout);
}

static void print_roff(const char *text) {
    for (; *text; text++) {
        if (*text == '-')
            putchar('\\');
        putchar(*text);
    }
}

void help_print_manual(void) {
    static const char MARK[] = ".\\\" OPTIONS\n";
    const char *options = strstr(asset_manual_1, MARK);
    printf(".TH LIFEGIF 1 \"\" \"lifegif " LIFEGIF_VERSION "\" \"User Commands\"\n%.*s",
           (int)(options - asset_manual_1), asset_manual_1);
    struct entry entry;
    char text[TEXT_SIZE];
    for (size_t i = 0; entry_at(i, &entry); i++) {
        if (entry.section)
            printf(".SS %s\n", entry.section);
        printf(".TP\n");
        if (entry.letter)
            printf("\\fB\\-%c\\fR, ", entry.letter);
        printf("\\fB\\-\\-");
        print_roff(entry.name);
        printf("\\fR \\fI%s\\fR\n", entry.placeholder);
        print_roff(describe(&entry, text));
        printf("\n");
    }
    printf("%s", options + strlen(MARK));
}
