#include "cli/help.h"

#include "base/version.h"
#include "cli/entries.h"

#include <stdio.h>
#include <string.h>

extern const char asset_usage_txt[], asset_examples_txt[], asset_manual_1[];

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
    fprintf(stderr, "%s\nTry `lifegif glider`, or `lifegif --help` for all options.\n", asset_usage_txt);
}

void help_print(void) {
    printf("%s\n%s", asset_usage_txt, asset_examples_txt);
    struct entry entry;
    char text[TEXT_SIZE];
    for (size_t i = 0; entry_at(i, &entry); i++) {
        if (entry.section)
            printf("\n%s:\n", entry.section);
        int column = entry.letter ? printf("  -%c, ", entry.letter) : printf("  ");
        column += printf("--%s %s", entry.name, entry.placeholder);
        print_wrapped(describe(&entry, text), column);
    }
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
