#include "gallery/page.h"

#include "gallery/wording.h"
#include "manifest/manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

extern const char asset_index_html[], asset_card_html[], asset_style_css[];
extern const char asset_elements_js[], asset_address_js[], asset_search_js[], asset_listing_js[],
    asset_stepper_js[], asset_board_js[], asset_work_js[], asset_player_js[], asset_gestures_js[],
    asset_close_view_js[], asset_rle_js[], asset_downloads_js[], asset_main_js[];

/* The page's one script. Each part needs only those before it. */
static const char *const SCRIPTS[] = {
    asset_elements_js,  asset_address_js,    asset_search_js, asset_listing_js,  asset_stepper_js,
    asset_board_js,     asset_work_js,       asset_player_js, asset_gestures_js, asset_rle_js,
    asset_downloads_js, asset_close_view_js, asset_main_js};

#define MARKDOWN_COLUMNS "| Animation | Pattern | Author | Rule | Kind |"

struct page {
    struct task *task;
    struct buffer *text;
    const char *title;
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
        if (strcmp(record_text(file, "role"), role) == 0 &&
            manifest_is_gallery_item(record_text(file, "path")))
            return record_text(file, "path");
    return "";
}

static bool has_failed(const cJSON *record) {
    return *record_text(record, "error");
}

static void add_wording(const struct page *page, const struct wording *wording) {
    struct buffer plain = {0};
    wording->add(page->task, page->record, &plain);
    /* lifegif's own words read better in Markdown without backslashes. */
    struct page writer = *page;
    writer.markdown = page->markdown && wording->quotes_user;
    add_escaped(&writer, buffer_text(&plain));
    buffer_free(&plain);
}

static void add_scripts(const struct page *page) {
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++)
        buffer_add(page->task, page->text, SCRIPTS[i]);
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

/* A figure of several panels has no pattern to download. */
static void add_download(const struct page *page) {
    if (*file_of(page->record, "pattern"))
        fill(*page, " <a href=\"{{pattern}}\" download aria-label=\"Download {{title}}\">Download</a>");
}

/* Any word that is not one of the few special ones is a member of the record. */
static void add_word(const struct page *page, const char *word) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(page->record, word);
    if (strcmp(word, "style") == 0)
        buffer_add(page->task, page->text, asset_style_css);
    else if (strcmp(word, "script") == 0)
        add_scripts(page);
    else if (strcmp(word, "page_title") == 0)
        add_escaped(page, page->title);
    else if (strcmp(word, "cards") == 0)
        add_each(*page, false, asset_card_html);
    else if (strcmp(word, "failures") == 0)
        add_each(*page, true, "<li><b>{{input}}</b>: {{error}}</li>\n");
    else if (strcmp(word, "download") == 0)
        add_download(page);
    else if (strcmp(word, "linked_title") == 0)
        fill(*page, *file_of(page->record, "pattern") ? "[{{title}}]({{pattern}})" : "{{title}}");
    else if (strcmp(word, "count") == 0)
        add_count(page, false);
    else if (strcmp(word, "failed") == 0)
        add_count(page, true);
    else if (wording_find(word))
        add_wording(page, wording_find(word));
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

bool page_html(struct task *task, const char *title, const cJSON *records, struct buffer *text) {
    fill((struct page){.task = task, .text = text, .title = title, .records = records}, asset_index_html);
    return task_ok(task);
}

bool page_markdown(struct task *task, const char *title, const cJSON *records, struct buffer *text) {
    struct page page = {.task = task, .text = text, .title = title, .records = records, .markdown = true};
    fill(page, "# {{page_title}}\n\n" MARKDOWN_COLUMNS "\n|---|---|---|---|---|\n");
    add_each(page, false,
             "| ![{{title}}]({{animation}}) | {{linked_title}} | {{author}} | {{whole_rule}} | {{kind}} "
             "{{facts}} |\n");
    const cJSON *failure = records->child;
    while (failure && !has_failed(failure))
        failure = failure->next;
    if (failure)
        buffer_add(task, text, "\n## Not rendered\n\n");
    add_each(page, true, "- **{{input}}**: {{error}}\n");
    return task_ok(task);
}
