/* A gallery's index pages, from the array of its manifest's records. Whatever the records hold stays text. */
#ifndef LIFEGIF_GALLERY_PAGE_H
#define LIFEGIF_GALLERY_PAGE_H

#include "config/json.h"

#define PAGE_HTML_NAME "index.html"
#define PAGE_MARKDOWN_NAME "index.md"

/* Whether a file's text is one of these pages, from any release. */
bool page_is_ours(const char *text);
bool page_html(struct task *task, const char *title, const cJSON *records, struct buffer *text);
bool page_markdown(struct task *task, const char *title, const cJSON *records, struct buffer *text);

#endif
