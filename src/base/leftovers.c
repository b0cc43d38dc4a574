#include "base/leftovers.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"

/* Finds the process id in "STEM.PID-N.tmp" or "STEM.PID-XXXXXX", and leaves the stem. */
static bool take_process(struct slice *name, int64_t *process) {
    const char *dash = strrchr(name->at, '-');
    if (!dash)
        return false;
    struct slice ending = {dash + 1, name->end};
    int64_t attempt;
    bool is_from_mkstemp = slice_size(ending) == strlen("XXXXXX") && !slice_count(ending, '.');
    if (!is_from_mkstemp && !(slice_take_integer(&ending, &attempt) && slice_is(ending, ".tmp")))
        return false;
    struct slice digits = {dash, dash};
    while (digits.at > name->at && is_digit(digits.at[-1]))
        digits.at--;
    if (digits.at == name->at || digits.at[-1] != '.')
        return false;
    name->end = digits.at - 1;
    return slice_take_integer(&digits, process) && *process > 0 && *process <= INT32_MAX;
}

/* A stem of the greatest length may end anywhere. */
static bool take_part(struct slice *stem, struct slice part, bool is_cut) {
    size_t size = is_cut && slice_size(*stem) < slice_size(part) ? slice_size(*stem) : slice_size(part);
    if (slice_size(*stem) < size || memcmp(stem->at, part.at, size) != 0)
        return false;
    stem->at += size;
    return true;
}

static bool is_own_stem(const struct leftovers *leftovers, struct slice stem) {
    if (leftovers->hidden && !take_part(&stem, slice_of("."), false))
        return false;
    bool is_cut = slice_size(stem) == TEMPORARY_STEM_LIMIT;
    if (!take_part(&stem, leftovers->before, is_cut))
        return false;
    /* The number may run into digits that follow it, so what comes after it is matched at the end. */
    while (leftovers->numbered && !slice_empty(stem) && is_digit(*stem.at) &&
           (is_cut || slice_size(stem) > slice_size(leftovers->after)))
        stem.at++;
    return take_part(&stem, leftovers->after, is_cut) && slice_empty(stem);
}

static bool has_ended(const struct leftovers *leftovers, pid_t process) {
    if (process == getpid())
        return leftovers->is_only_writer;
    return kill(process, 0) != 0 && errno == ESRCH;
}

void leftovers_remove(const struct leftovers *leftovers) {
    DIR *folder = opendir(*leftovers->folder ? leftovers->folder : ".");
    if (!folder)
        return;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        struct slice stem = slice_of(entry->d_name);
        int64_t process;
        if (take_process(&stem, &process) && is_own_stem(leftovers, stem) &&
            has_ended(leftovers, (pid_t)process))
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}
