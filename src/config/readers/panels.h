/* The readers of the keys that make a figure of panels or a film of shots, and of what stands around a board.
 */
#ifndef LIFEGIF_CONFIG_READERS_PANELS_H
#define LIFEGIF_CONFIG_READERS_PANELS_H

#include "config/value.h"

bool read_panels(struct setting setting, void *field);
bool read_shots(struct setting setting, void *field);
bool read_strip(struct setting setting, void *field);
bool read_plot(struct setting setting, void *field);
bool read_arrow(struct setting setting, void *field);
bool read_title(struct setting setting, void *field);

#endif
