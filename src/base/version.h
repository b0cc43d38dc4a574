/* The release. It is part of every gallery item's fingerprint, so a new one redraws galleries. */
#ifndef LIFEGIF_BASE_VERSION_H
#define LIFEGIF_BASE_VERSION_H

#define LIFEGIF_VERSION "1.3.0"

#endif
