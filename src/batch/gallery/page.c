#include "batch/gallery/page.h"

#include "analysis/cycle.h"
#include "batch/gallery/manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

extern const char asset_index_html[], asset_card_html[], asset_style_css[], asset_script_js[];

#define MARKDOWN_COLUMNS "| Animation | Pattern | Author | Rule | Kind |"

struct page {
    struct task *task;
    struct buffer *text;
    const cJSON *records, *record;
    bool markdown;
};

static void add_character(const struct page *page, uint32_t code) {
    if (code == '<')
        buffer_add(page->task, page->text, "&lt;");
    else if (code == '>')
        buffer_add(page->task, page->text, "&gt;");
    else if (code == '&')
        buffer_add(page->task, page->text, "&amp;");
    else if (text_is_control(code))
        buffer_add(page->task, page->text, code == '\n' && !page->markdown ? "\n" : " ");
    else if (!page->markdown && (code == '"' || code == '\''))
        buffer_printf(page->task, page->text, "&#%u;", code);
    else if (page->markdown && code < 0x80 && strchr("\\`*_[]()|!~$#@:{}", (int)code))
        buffer_printf(page->task, page->text, "\\%c", (int)code);
    else
        text_add_character(page->task, page->text, code);
}

static void add_escaped(const struct page *page, const char *at) {
    while (*at)
        add_character(page, text_next_character(&at));
}

/* Markdown's backslashes would break a link. */
static void add_link(struct page page, const char *path) {
    page.markdown = false;
    add_escaped(&page, path);
}

static const char *file_of(const cJSON *record, const char *role) {
    for (const cJSON *file = record_files(record); file; file = file->next)
        if (strcmp(record_text(file, "role"), role) == 0 && manifest_owns(record_text(file, "path")))
            return record_text(file, "path");
    return "";
}

static bool has_failed(const cJSON *record) {
    return *record_text(record, "error");
}

/* The period and speed, or when it ends. */
static void add_facts(const struct page *page) {
    const cJSON *record = page->record;
    struct motion motion = {record_number(record, "period"), record_number(record, "dx"),
                            record_number(record, "dy")};
    char speed[SPEED_TEXT_SIZE];
    char number[DECIMAL_SIZE];
    if (motion.period > 1 || motion_moves(motion))
        buffer_printf(page->task, page->text, "period %s%s%s",
                      number_format((uint128)motion.period, true, number), motion_moves(motion) ? ", " : "",
                      motion_speed(motion, speed));
    else if (record_number(record, "settles_at") > 0)
        buffer_printf(page->task, page->text, "at generation %s",
                      number_format((uint128)record_number(record, "settles_at"), true, number));
}

static void fill(struct page page, const char *template);

static void add_each(struct page page, bool failed, const char *template) {
    for (page.record = page.records->child; page.record; page.record = page.record->next)
        if (has_failed(page.record) == failed)
            fill(page, template);
}

static void add_count(const struct page *page, bool failed) {
    size_t count = 0;
    for (const cJSON *record = page->records->child; record; record = record->next)
        if (has_failed(record) == failed)
            count++;
    buffer_printf(page->task, page->text, "%zu", count);
}

/* Any word that is not one of the few special ones is a member of the record. */
static void add_word(const struct page *page, const char *word) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(page->record, word);
    if (strcmp(word, "style") == 0)
        buffer_add(page->task, page->text, asset_style_css);
    else if (strcmp(word, "script") == 0)
        buffer_add(page->task, page->text, asset_script_js);
    else if (strcmp(word, "cards") == 0)
        add_each(*page, false, asset_card_html);
    else if (strcmp(word, "failures") == 0)
        add_each(*page, true, "<li><b>{{input}}</b>: {{error}}</li>\n");
    else if (strcmp(word, "count") == 0)
        add_count(page, false);
    else if (strcmp(word, "failed") == 0)
        add_count(page, true);
    else if (strcmp(word, "facts") == 0)
        add_facts(page);
    else if (cJSON_IsNumber(member))
        buffer_printf(page->task, page->text, "%" PRId64, record_number(page->record, word));
    else if (member)
        add_escaped(page, record_text(page->record, word));
    else
        add_link(*page, file_of(page->record, word));
}

static void fill(struct page page, const char *template) {
    for (const char *open = strstr(template, "{{"); open; open = strstr(template, "{{")) {
        const char *close = strstr(open, "}}");
        char word[24];
        buffer_append(page.task, page.text, template, (size_t)(open - template));
        snprintf(word, sizeof word, "%.*s", (int)(close - open - 2), open + 2);
        add_word(&page, word);
        template = close + 2;
    }
    buffer_add(page.task, page.text, template);
}

bool page_is_ours(const char *text) {
    return strstr(text, "<footer>Made with lifegif.</footer>") || strstr(text, MARKDOWN_COLUMNS);
}

bool page_html(struct task *task, const cJSON *records, struct buffer *text) {
    fill((struct page){.task = task, .text = text, .records = records}, asset_index_html);
    return task_ok(task);
}

bool page_markdown(struct task *task, const cJSON *records, struct buffer *text) {
    struct page page = {.task = task, .text = text, .records = records, .markdown = true};
    buffer_add(task, text, "# Pattern gallery\n\n" MARKDOWN_COLUMNS "\n|---|---|---|---|---|\n");
    add_each(page, false,
             "| ![{{name}}]({{animation}}) | [{{name}}]({{pattern}}) | {{author}} | {{rule}} | {{kind}} "
             "{{facts}} |\n");
    const cJSON *failure = records->child;
    while (failure && !has_failed(failure))
        failure = failure->next;
    if (failure)
        buffer_add(task, text, "\n## Not rendered\n\n");
    add_each(page, true, "- **{{input}}**: {{error}}\n");
    return task_ok(task);
}
