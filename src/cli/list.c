#include "cli/list.h"

#include "analysis/clusters/cycle.h"
#include "base/color.h"
#include "cli/console.h"
#include "config/json.h"
#include "config/style.h"
#include "config/theme.h"
#include "os/file.h"
#include "pattern/library.h"

#include <string.h>

/* Prints the start of an object. */
static void print_members(struct task *task, const char *pairs[][2], size_t count) {
    struct buffer line = {0};
    json_open_object(task, &line, pairs, count);
    fputs(buffer_text(&line), stdout);
    buffer_free(&line);
}

static void print_number(const char *name, bool applies, int value) {
    printf(applies ? ",\"%s\":%d" : ",\"%s\":null", name, value);
}

static void list_patterns(struct task *task, bool json) {
    const struct library_entry *entry;
    for (size_t i = 0; (entry = library_entry(i)); i++) {
        char speed[SPEED_TEXT_SIZE];
        char facts[SPEED_TEXT_SIZE + 24] = "";
        if (json) {
            const char *texts[][2] = {{"name", entry->name},
                                      {"title", entry->title},
                                      {"kind", entry->kind},
                                      {"discoverer", entry->discoverer}};
            print_members(task, texts, COUNT_OF(texts));
            print_number("period", entry->period, entry->period);
            print_number("dx", entry->period, entry->dx);
            print_number("dy", entry->period, entry->dy);
            print_number("lifespan", entry->lifespan, entry->lifespan);
            puts("}");
            continue;
        }
        if (entry->lifespan)
            snprintf(facts, sizeof facts, "lasts %d", entry->lifespan);
        else if (entry->period > 1)
            snprintf(facts, sizeof facts, "p%d %s", entry->period,
                     motion_speed((struct motion){entry->period, entry->dx, entry->dy}, speed));
        printf("%-27s %-11s %-20s %s\n", entry->name, entry->kind, facts,
               entry->discoverer ? entry->discoverer : "");
    }
}

static void print_rule(struct task *task, bool json, struct named_rule rule) {
    if (json) {
        const char *texts[][2] = {
            {"name", rule.name}, {"rule", rule.text}, {"description", rule.description}};
        print_members(task, texts, COUNT_OF(texts));
        puts("}");
        return;
    }
    print_safely(stdout, rule.name);
    printf("%*s %-33s %s\n", (int)max64(19 - (int64_t)strlen(rule.name), 0), "",
           rule.text == rule.name ? "" : rule.text, rule.description);
}

static void list_rules(struct task *task, bool json) {
    struct names files = {0};
    for (size_t i = 0; rule_named(i); i++)
        print_rule(task, json, *rule_named(i));
    if (rule_golly_folder())
        folder_list(task, rule_golly_folder(), &files);
    for (size_t i = 0; i < files.count; i++) {
        char *ending = strstr(files.items[i], ".rule");
        if (!ending)
            continue;
        *ending = '\0';
        size_t named = 0;
        while (rule_named(named) && !text_same_name(rule_named(named)->name, files.items[i]))
            named++;
        if (!rule_named(named))
            print_rule(task, json,
                       (struct named_rule){files.items[i], files.items[i], "a file in Golly's folder"});
    }
    names_free(&files);
    if (!json)
        puts("\nAlso any rule string: B3/S23, 23/3, B2-a/S12, B2/S34H, B1/S1V, MAP..., W30, "
             "345/2/4,\nR5,C0,M1,S34..58,B34..45,NM, R2,C0,S6-9,B7-8,NN, B36/S23History; any .rule "
             "file;\nand a grid after either, as in "
             "Life:T64,48.");
}

static void list_themes(struct task *task, bool json) {
    const struct theme *theme;
    for (size_t i = 0; (theme = theme_at(i)); i++) {
        if (json) {
            const char *texts[][2] = {{"name", theme->name}, {"description", theme->description}};
            print_members(task, texts, COUNT_OF(texts));
            printf(",\"alive\":\"#%06x\",\"dead\":\"#%06x\",\"grid\":\"#%06x\",\"trail\":\"#%06x\"}\n",
                   theme->alive & 0xffffff, theme->dead & 0xffffff, theme->grid & 0xffffff,
                   theme->trail & 0xffffff);
        } else
            printf("%-13s %s\n", theme->name, theme->description);
    }
}

static void list_styles(struct task *task, bool json) {
    for (size_t i = 0; style_at(i); i++) {
        cJSON *config = json_checked(task, cJSON_Parse(style_at(i)->json));
        struct buffer keys = {0};
        const char *description = cJSON_GetStringValue(cJSON_GetObjectItem(config, "description"));
        const char *texts[][2] = {{"name", style_at(i)->name}, {"description", description}};
        if (config && json && json_print(task, &keys, config)) {
            print_members(task, texts, COUNT_OF(texts));
            printf(",\"config\":%s}\n", keys.data);
        } else if (config && !json) {
            printf("%-13s %s\n", style_at(i)->name, description);
        }
        buffer_free(&keys);
        cJSON_Delete(config);
    }
}

bool list_print(struct task *task, const char *what, bool json) {
    static const struct {
        const char *name;
        void (*print)(struct task *task, bool json);
    } LISTS[] = {
        {"patterns", list_patterns}, {"rules", list_rules}, {"themes", list_themes}, {"styles", list_styles}};
    struct speller speller = {.typed = what ? what : ""};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        speller_offer(&speller, LISTS[i].name);
        if (!text_same_name(speller.typed, LISTS[i].name))
            continue;
        LISTS[i].print(task, json);
        return task_ok(task);
    }
    return task_reject(task, "list takes one word: patterns, rules, themes or styles%s",
                       speller_hint(&speller, ""));
}
