/* The cells of tracks in one frame. */
#ifndef LIFEGIF_DRAW_TRACK_CELLS_H
#define LIFEGIF_DRAW_TRACK_CELLS_H

#include "analysis/clusters/form.h"
#include "source/source.h"

/* Adds in that state those of the tracks' cells within the window that live now. A ship counts only while it
 * is whole. `live` is working space. */
MUST_CHECK bool track_cells_add_live(struct source *source, struct track_list tracks, struct rect window,
                                     int state, struct cells *live, struct cells *cells);

#endif
