/* The memory of a gallery, or of a batch that is given --manifest. A manifest has a record for each item,
 * with the fingerprints of its inputs and of its files. Until it is written, each finished item is a line in
 * a journal, which is how a killed run or a gallery's shard hands on its work. */
#ifndef LIFEGIF_MANIFEST_MANIFEST_H
#define LIFEGIF_MANIFEST_MANIFEST_H

#include "batch/batch.h"

#define GALLERY_ITEMS "items/"
#define MANIFEST_NAME "manifest.json"
#define JOURNAL_STEM "lifegif-journal"

/* A gallery's manifest without a "page" has the first, whose items lack the files for the close view. */
enum { MANIFEST_FORMAT = 1, MANIFEST_PAGE = 2 };

/* The records that earlier runs left, sorted by id. */
struct manifest {
    /* The caller gives these, and leaves the rest zero. */
    const char *folder;      /* that it lies in, from which its paths count */
    const char *real_folder; /* of a batch's: the same, without links */
    bool is_of_batch;        /* its files may lie anywhere; a gallery's lie in its folder of items */

    struct {
        cJSON **items;
        size_t count, capacity;
    } records;
    struct names journals;
    bool was_read; /* there was a sound manifest */
};

/* Reads a gallery's manifest and all its journals, if there are any. A manifest.json that is not ours is an
 * error unless `force`. */
bool manifest_load_gallery(struct task *task, bool force, struct manifest *manifest);
/* Reads a batch's manifest and its journal, where they exist. */
bool manifest_load_batch(struct task *task, const char *path, const char *journal, struct manifest *manifest);
/* Takes in the text of a manifest. Errors do not name the file. */
bool manifest_parse(struct task *task, const struct buffer *text, struct manifest *manifest);
void manifest_free(struct manifest *manifest);

/* The index of the first record whose id is not before `id`. */
size_t manifest_find(const struct manifest *manifest, const char *id);
/* The record of an earlier run that had the same inputs, and whose files are as it left them; else NULL. */
const cJSON *manifest_find_intact(struct task *task, const struct manifest *manifest, const char *id,
                                  const char *fingerprint);
/* A path as a batch's manifest lists it: without links, and from its folder. For memory_free(). */
MUST_CHECK char *manifest_listed_path(struct task *task, const struct manifest *manifest, const char *path);
/* Whether a path names a file directly within a gallery's folder of items. */
bool manifest_is_gallery_item(const char *path);

/* A member of a record; "" or 0 if it is absent or of another type. */
const char *record_text(const cJSON *record, const char *name);
int64_t record_number(const cJSON *record, const char *name);
/* The first of a record's files, each an object with "role", "path" and "digest"; NULL if it has none. */
const cJSON *record_files(const cJSON *record);
/* Whether a listed file is there, with the bytes that it was listed with. Only such a file may be removed. */
bool record_file_is_intact(struct task *task, const struct manifest *manifest, const cJSON *file);
/* Whether a file is an item's older one, which stays listed until a run may remove it. */
bool record_file_is_earlier(const cJSON *file);
/* Whether a record has files, and all but the earlier ones are intact. */
bool record_is_intact(struct task *task, const struct manifest *manifest, const cJSON *record);

/* Appends the members that record_reuse() reads, each with a comma in front. */
void record_add_outcome(struct task *task, const struct outcome *outcome, const char *fingerprint,
                        struct buffer *record);
/* Appends an entry of "files". `path` leads to the file; NULL leaves its digest empty. */
void record_add_file(struct task *task, const char *role, const char *listed, const char *path,
                     struct buffer *record);
/* Marks the item as unchanged, with an earlier run's record and outcome. */
void record_reuse(const struct item_work *work, const cJSON *record);

bool manifest_is_journal(const char *name);
/* Whether a folder has a gallery's manifest or journal. `names` is its listing. */
bool manifest_is_in(struct task *task, const char *folder, const struct names *names);

/* Appends one record to the journal at `path`. Threads may call it at once. */
bool manifest_note(struct task *task, const char *path, const struct buffer *record);
/* The text of a manifest with this array of records. */
bool manifest_print(struct task *task, bool is_of_batch, const cJSON *records, struct buffer *text);

#endif
