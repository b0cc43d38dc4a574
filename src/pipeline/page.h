/* From a job to what is asked of its figure as a whole, with its fonts. */
#ifndef LIFEGIF_PIPELINE_PAGE_H
#define LIFEGIF_PIPELINE_PAGE_H

#include "base/inputs.h"
#include "config/job.h"

/* The path of the job's font file, for memory_free(); NULL if it names none. */
char *page_font_path(struct task *task, const struct job *job);
/* Reads nothing if it names none. */
MUST_CHECK bool page_read_font(struct task *task, const struct job *job, struct inputs *inputs,
                               struct buffer *file);

/* `file` is what page_read_font() gave, and must outlive the page. Close that even after a failure. */
MUST_CHECK bool page_open(struct task *task, const struct job *job, const struct panel *first,
                          const struct buffer *file, struct page *page);
void page_close(struct page *page);

#endif
