#include "gallery/wording.h"

#include "analysis/clusters/cycle.h"
#include "analysis/periods/classification.h"
#include "manifest/manifest.h"

#include <string.h>

/* The period and speed, when it ends, or why neither is known. */
static void add_facts(struct task *task, const cJSON *record, struct buffer *text) {
    struct motion motion = {record_number(record, "period"), record_number(record, "dx"),
                            record_number(record, "dy")};
    int64_t settles_at = record_number(record, "settles_at");
    int64_t settled_by = record_number(record, "settled_by");
    int64_t final_period = record_number(record, "final_period");
    int64_t searched = record_number(record, "searched");
    bool unknown = strcmp(record_text(record, "kind"), "unknown") == 0;
    char speed[SPEED_TEXT_SIZE];
    char number[DECIMAL_SIZE];
    if (motion.period > 1 || motion_moves(motion))
        buffer_printf(task, text, "period %s%s%s", number_format((uint128)motion.period, true, number),
                      motion_moves(motion) ? ", " : "", motion_speed(motion, speed));
    else if (settles_at > 0)
        buffer_printf(task, text, "at generation %s", number_format((uint128)settles_at, true, number));
    else if (settled_by > 0)
        buffer_printf(task, text, "by generation %s", number_format((uint128)settled_by, true, number));
    else if (unknown && searched > 0)
        buffer_printf(task, text, "no period or end found in %s generations",
                      number_format((uint128)searched, true, number));
    else if (unknown)
        buffer_add(task, text, "its period or end was not looked for");
    if (final_period > LONGEST_ASH_PERIOD)
        buffer_printf(task, text, "%sinto period %s", text->size ? " " : "",
                      number_format((uint128)final_period, true, number));
}

/* Many files give their own file name as the pattern's. */
static void add_title(struct task *task, const cJSON *record, struct buffer *text) {
    static const char *const ENDINGS[] = {".rle", ".cells", ".lif", ".life", ".mc", ".txt"};
    const char *name = record_text(record, "name");
    const char *dot = strrchr(name, '.');
    size_t size = strlen(name);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (dot && dot > name && slice_is(slice_of(dot), ENDINGS[i]))
            size = (size_t)(dot - name);
    buffer_append(task, text, name, size);
    if (*record_text(record, "variant"))
        buffer_printf(task, text, " (%s)", record_text(record, "variant"));
}

/* For those who cannot see the picture. */
static void add_description(struct task *task, const cJSON *record, struct buffer *text) {
    struct buffer facts = {0};
    add_title(task, record, text);
    add_facts(task, record, &facts);
    if (*record_text(record, "rule"))
        buffer_printf(task, text, " evolving in the rule %s%s", record_text(record, "rule"),
                      record_text(record, "grid"));
    buffer_printf(task, text, ": %s %s", record_text(record, "kind"), buffer_text(&facts));
    buffer_free(&facts);
}

static void add_whole_rule(struct task *task, const cJSON *record, struct buffer *text) {
    buffer_printf(task, text, "%s%s", record_text(record, "rule"), record_text(record, "grid"));
}

/* Parted by bars. Life's second name is left out, so that it finds the man and not nearly every card. */
static void add_rule_names(struct task *task, const cJSON *record, struct buffer *text) {
    const char *separator = "";
    for (size_t i = 0; rule_named(i); i++) {
        const struct named_rule *rule = rule_named(i);
        if (strcmp(rule->text, record_text(record, "rule")) != 0 || strcmp(rule->name, "Conway") == 0)
            continue;
        buffer_printf(task, text, "%s%s", separator, rule->name);
        separator = "|";
    }
}

/* The length of the longest start of `at` that ends in a slash and names a folder, but for the root. */
static size_t folder_length(struct task *task, const char *at) {
    size_t length = 0;
    for (const char *slash = strchr(at + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *path = string_printf(task, "%.*s", (int)(slash - at), at);
        bool exists = path && folder_exists(path);
        memory_free(path);
        if (!exists)
            break;
        length = (size_t)(slash + 1 - at);
    }
    return length;
}

static bool leads_outside(const char *path) {
    while (strncmp(path, "./", strlen("./")) == 0)
        path += strlen("./");
    return *path == '/' || strncmp(path, "../", strlen("../")) == 0;
}

const char *wording_public_input(const char *input) {
    return leads_outside(input) ? path_name(input) : input;
}

void wording_hide_folders(struct task *task, const char *message, const char *input, struct buffer *text) {
    /* The input's own folders need not exist. */
    size_t own_folders = (size_t)(wording_public_input(input) - input);
    for (const char *at = message; *at;) {
        bool begins_path = leads_outside(at) && (at == message || strchr(" \"'`(", at[-1]));
        size_t hidden = begins_path ? folder_length(task, at) : 0;
        if (begins_path && own_folders > hidden && strncmp(at, input, own_folders) == 0)
            hidden = own_folders;
        if (!hidden)
            buffer_append(task, text, at, 1);
        at += hidden ? hidden : 1;
    }
}

const struct wording *wording_find(const char *word) {
    static const struct wording WORDINGS[] = {{"facts", add_facts, .quotes_user = false},
                                              {"title", add_title, .quotes_user = true},
                                              {"description", add_description, .quotes_user = true},
                                              {"whole_rule", add_whole_rule, .quotes_user = true},
                                              {"rule_names", add_rule_names, .quotes_user = true}};
    for (size_t i = 0; i < COUNT_OF(WORDINGS); i++)
        if (strcmp(word, WORDINGS[i].word) == 0)
            return &WORDINGS[i];
    return NULL;
}
