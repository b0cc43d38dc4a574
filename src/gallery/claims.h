/* Which files in a gallery's folder lifegif made, and may therefore replace. */
#ifndef LIFEGIF_GALLERY_CLAIMS_H
#define LIFEGIF_GALLERY_CLAIMS_H

#include "manifest/manifest.h"

struct claims {
    const char *folder;
    struct names names; /* of files in items/, sorted */
};

/* Collects what the manifest and the journals list. With `with_pages`, refuses index pages that are someone
 * else's. Free the claims even after a failure. */
MUST_CHECK bool claims_gather(struct task *task, const char *folder, const struct manifest *manifest,
                              bool with_pages, struct claims *claims);
/* Refuses a path in items/ where there is a file that is not claimed. Threads may call it at once. */
MUST_CHECK bool claims_allow(struct task *task, const struct claims *claims, const char *path);
/* Refuses inputs, given by their real paths, that lie where the gallery writes. */
MUST_CHECK bool claims_spare_inputs(struct task *task, const char *folder, const struct names *inputs);
void claims_free(struct claims *claims);

#endif
