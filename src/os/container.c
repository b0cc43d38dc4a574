/* /proc/self/cgroup has a line "id:controllers:path" for each hierarchy; version 2 has one, without
 * controllers. A limit may be set on the process's group or on any above it, so each folder up to the top is
 * asked. That also covers a container in which the path is the host's, and only the top exists. */
#include "os/container.h"

#include "base/number.h"
#include "os/file.h"

#include <limits.h>
#include <stdio.h>

enum { LISTING_SIZE = 4096, SETTING_SIZE = 64 };

struct group {
    const char *root;
    const char *hierarchy; /* its folder under /sys/fs/cgroup */
    struct slice path;
};

/* The file's numbers. A word such as "max", or a file that is not there, leaves them at 0. */
static void read_numbers(const struct group *group, const char *name, int64_t numbers[2]) {
    char path[PATH_MAX];
    char text[SETTING_SIZE];
    snprintf(path, sizeof path, "%s/sys/fs/cgroup/%s%.*s/%s", group->root, group->hierarchy,
             (int)slice_size(group->path), group->path.at, name);
    file_peek(path, text, sizeof text);
    struct slice rest = slice_of(text);
    numbers[0] = 0;
    numbers[1] = 0;
    if (slice_take_integer(&rest, &numbers[0]))
        slice_take_integer(&rest, &numbers[1]);
}

static void lower_cores(struct container *limits, int64_t quota, int64_t period) {
    if (quota > 0 && period > 0)
        limits->cores = min64(limits->cores, ceil_div(quota, period));
}

static void lower_memory(struct container *limits, const struct group *group, const char *name) {
    int64_t bytes[2];
    read_numbers(group, name, bytes);
    if (bytes[0] > 0)
        limits->memory = min64(limits->memory, bytes[0]);
}

static void ask_version_2(const struct group *group, struct container *limits) {
    int64_t quota_and_period[2];
    read_numbers(group, "cpu.max", quota_and_period);
    lower_cores(limits, quota_and_period[0], quota_and_period[1]);
    lower_memory(limits, group, "memory.max");
}

static void ask_cpu(const struct group *group, struct container *limits) {
    int64_t quota[2];
    int64_t period[2];
    read_numbers(group, "cpu.cfs_quota_us", quota);
    if (quota[0] <= 0)
        return;
    read_numbers(group, "cpu.cfs_period_us", period);
    lower_cores(limits, quota[0], period[0]);
}

static void ask_memory(const struct group *group, struct container *limits) {
    lower_memory(limits, group, "memory.limit_in_bytes");
}

static void ask_upward(struct group group, void (*ask)(const struct group *group, struct container *limits),
                       struct container *limits) {
    if (slice_is(group.path, "/"))
        group.path.end = group.path.at;
    ask(&group, limits);
    while (!slice_empty(group.path)) {
        group.path.end--;
        if (*group.path.end == '/')
            ask(&group, limits);
    }
}

struct container container_limits(const char *root) {
    struct container limits = {.cores = INT64_MAX, .memory = INT64_MAX};
    char path[PATH_MAX];
    char listing[LISTING_SIZE];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    file_peek(path, listing, sizeof listing);
    for (struct lines lines = {.rest = slice_of(listing)}; lines_next(&lines);) {
        slice_split(&lines.line, ':');
        struct slice controllers = slice_split(&lines.line, ':');
        if (slice_empty(controllers))
            ask_upward((struct group){root, ".", lines.line}, ask_version_2, &limits);
        while (!slice_empty(controllers)) {
            struct slice controller = slice_split(&controllers, ',');
            if (slice_is(controller, "cpu"))
                ask_upward((struct group){root, "cpu", lines.line}, ask_cpu, &limits);
            if (slice_is(controller, "memory"))
                ask_upward((struct group){root, "memory", lines.line}, ask_memory, &limits);
        }
    }
    return limits;
}
