/* The limits that a Linux container sets through its control groups, of either version. `root` is where the
 * file system begins: "" but in tests. */
#ifndef LIFEGIF_OS_CONTAINER_H
#define LIFEGIF_OS_CONTAINER_H

#include <stdint.h>

/* INT64_MAX stands for no limit. */
struct container {
    int64_t cores;  /* the quota of processor time, rounded up */
    int64_t memory; /* bytes */
};

struct container container_limits(const char *root);

#endif
