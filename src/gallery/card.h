/* One item of a gallery: its files and its record. */
#ifndef LIFEGIF_GALLERY_CARD_H
#define LIFEGIF_GALLERY_CARD_H

#include "batch/batch.h"
#include "gallery/claims.h"

/* What the cards of one run share. None of it changes while they are made. */
struct gallery {
    const char *folder, *title;
    char *journal;
    struct manifest manifest;
    struct claims claims;
};

/* An item's id is its files' name without the extension. For memory_free(). */
MUST_CHECK char *card_id(struct task *task, const struct item *item);
/* Refuses an item whose pictures would replace someone else's files. */
MUST_CHECK bool card_has_room(struct task *task, const struct gallery *gallery, const struct item *item);
/* A batch's work, with the gallery as its context. Leaves the record in the item. */
bool card_make(const struct item_work *work);

#endif
