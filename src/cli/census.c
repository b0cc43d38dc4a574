#include "cli/census.h"

#include <stdio.h>
#include <string.h>

/* So many kinds fit a line or two. */
enum { MOST_KINDS = 12 };

static bool ends_in(const char *text, const char *ending) {
    size_t size = strlen(text);
    return size >= strlen(ending) && strcmp(text + size - strlen(ending), ending) == 0;
}

/* A title keeps its capital if it has a person's name or a code in it. */
static bool is_common_noun(const char *title) {
    return strspn(title + 1, "abcdefghijklmnopqrstuvwxyz -") == strlen(title + 1);
}

static void print_kind(const char *title, int count) {
    bool common = is_common_noun(title);
    char first = (char)(common ? to_lower(*title) : *title);
    if (count == 1)
        printf("%s %c%s", strchr("aeio", to_lower(first)) ? "an" : "a", first, title + 1);
    else if (!common || strstr(title, " on ") || strstr(title, " with ") || strstr(title, " and "))
        printf("%d of %c%s", count, first, title + 1);
    else if (ends_in(title, "oaf"))
        printf("%d %c%.*sves", count, first, (int)strlen(title) - 2, title + 1);
    else
        printf("%d %c%s%s", count, first, title + 1, ends_in(title, "s") ? "" : "s");
}

void census_print(const cJSON *census) {

    int named = 0;
    int others = 0;
    for (const cJSON *entry = cJSON_IsArray(census) ? census->child : NULL; entry; entry = entry->next) {
        const char *title = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name"));
        int count = (int)cJSON_GetNumberValue(cJSON_GetObjectItem(entry, "count"));
        if (!title || named == MOST_KINDS) {
            others += count;
            continue;
        }
        bool last = !entry->next && !others;
        const char *separator = last ? " and " : ", ";
        fputs(named ? separator : "  ", stdout);
        print_kind(title, count);
        named++;
    }
    if (named && others)
        printf(" and %d other%s", others, others == 1 ? "" : "s");
    if (named)
        putchar('\n');
}
