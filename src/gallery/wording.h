/* What a gallery's pages say of a record, beyond its members as they are. Each appends plain text. */
#ifndef LIFEGIF_GALLERY_WORDING_H
#define LIFEGIF_GALLERY_WORDING_H

#include "config/json.h"

struct wording {
    const char *word;
    void (*add)(struct task *task, const cJSON *record, struct buffer *text);
    bool quotes_user;
};

/* NULL if a template's word is none of these. */
const struct wording *wording_find(const char *word);
/* An input as it may be published. A path that leads outside the working folder is cut to its file's name. */
const char *wording_public_input(const char *input);
/* Appends a message about an input, without the folders of such paths. */
void wording_hide_folders(struct task *task, const char *message, const char *input, struct buffer *text);

#endif
