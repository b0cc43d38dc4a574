/* The reader of the `notes` key. */
#ifndef LIFEGIF_CONFIG_READERS_NOTES_H
#define LIFEGIF_CONFIG_READERS_NOTES_H

#include "config/value.h"

bool read_notes(struct setting setting, void *field);

#endif
