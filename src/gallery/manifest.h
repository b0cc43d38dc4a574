/* A gallery's memory. manifest.json lists each item with the fingerprints of its inputs and its files. Until
 * it is written, each finished item is a line in a journal, which is how a killed run or a shard hands on its
 * work. */
#ifndef LIFEGIF_GALLERY_MANIFEST_H
#define LIFEGIF_GALLERY_MANIFEST_H

#include "base/file.h"
#include "config/json.h"

#define GALLERY_ITEMS "items/"
#define MANIFEST_NAME "manifest.json"
#define JOURNAL_STEM "lifegif-journal"

/* A manifest without a "page" has the first, whose items lack the files for the close view. */
enum { MANIFEST_FORMAT = 1, MANIFEST_PAGE = 2 };

/* The records that earlier runs left, sorted by id. A zeroed struct is empty. */
struct manifest {
    struct {
        cJSON **items;
        size_t count, capacity;
    } records;
    struct names journals;
    bool was_read; /* there was a sound manifest.json */
};

/* Reads the manifest and all journals, if there are any. A manifest.json that is not ours is an error unless
 * `force`. */
bool manifest_load(struct task *task, const char *folder, bool force, struct manifest *manifest);
/* Takes in the text of a manifest. Errors do not name the file. */
bool manifest_parse(struct task *task, const struct buffer *text, struct manifest *manifest);
void manifest_free(struct manifest *manifest);

/* The index of the first record whose id is not before `id`. */
size_t manifest_find(const struct manifest *manifest, const char *id);
/* A member of a record; "" or 0 if it is absent or of another type. */
const char *record_text(const cJSON *record, const char *name);
int64_t record_number(const cJSON *record, const char *name);
/* The first of a record's files, each an object with "role", "path" and "digest"; NULL if it has none. */
const cJSON *record_files(const cJSON *record);
/* Whether a path names a file directly within the gallery's folder of items. */
bool manifest_owns(const char *path);

/* Whether a listed file is in the folder, with the bytes that it was listed with. */
bool record_file_is_intact(struct task *task, const char *folder, const cJSON *file);
/* Whether a file is an item's older one, which stays listed until a run may remove it. */
bool record_file_is_earlier(const cJSON *file);
/* Whether a record has files, and all but the earlier ones are intact. */
bool record_is_intact(struct task *task, const char *folder, const cJSON *record);

bool manifest_is_journal(const char *name);
/* Whether a folder has a manifest or a journal of lifegif's. `names` is its listing. */
bool manifest_is_in(struct task *task, const char *folder, const struct names *names);

/* Appends one record to the journal at `path`. Threads may call it at once. */
bool manifest_note(struct task *task, const char *path, const struct buffer *record);
/* The text of a manifest with this array of records. */
bool manifest_print(struct task *task, const cJSON *records, struct buffer *text);

#endif
