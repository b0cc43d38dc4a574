/* What a gallery's close view needs of a pattern: its RLE and its colours, and either its cells and its
 * rule's table, or the reason why the page cannot run it. It is a script that calls the page's
 * lifegifCells(); page/close_view.js has the members. */
#ifndef LIFEGIF_GALLERY_LIVE_H
#define LIFEGIF_GALLERY_LIVE_H

#include "scene/scene.h"

/* Appends the script. Tells whether the page can draw the cells from it. */
MUST_CHECK bool live_script(struct task *task, const struct scene *scene, const char *id, bool *shows_cells,
                            struct buffer *script);

/* Whether the file is the script that lifegif wrote for that item. */
bool live_script_is_for(const char *path, const char *id);

/* That of a figure of several panels, which is shown as its picture. */
MUST_CHECK bool live_script_of_figure(struct task *task, const char *id, struct buffer *script);

#endif
