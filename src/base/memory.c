#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Older C libraries lack MADV_COLLAPSE. */
#if __has_include(<linux/mman.h>)
#include <linux/mman.h>
#endif

struct header {
    struct budget *budget;
    size_t bytes;
};

/* Such a block holds at least one whole huge page of 2 MiB. */
enum { HUGE_BLOCK = 4 << 20 };
/* So that a small array does not grow by one item at a time. */
enum { LEAST_GROWTH = 16 };

#ifdef MADV_HUGEPAGE
/* For so many bytes from the header on. Advice must begin at the start of a page. */
static void advise(struct header *header, size_t bytes, int advice) {
    size_t into_page = (uintptr_t)header % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)header - into_page, bytes + into_page, advice);
}
#endif

/* Page faults and TLB misses dominate the use of large tables, so ask for huge pages where they exist. */
static void prefer_huge_pages(struct header *header) {
#ifdef MADV_HUGEPAGE
    if (header->bytes < HUGE_BLOCK)
        return;
    advise(header, header->bytes, MADV_HUGEPAGE);
#else
    (void)header;
#endif
}

/* realloc() moves a large block by mapping its pages elsewhere, which breaks the huge ones up. */
static void mend_huge_pages(struct header *header, size_t old_bytes) {
#ifdef MADV_COLLAPSE
    if (old_bytes < HUGE_BLOCK || old_bytes > header->bytes)
        return;
    advise(header, old_bytes, MADV_COLLAPSE);
#else
    (void)header;
    (void)old_bytes;
#endif
}

static void *refuse_over_budget(struct task *task, const struct budget *budget) {
    task_record(task, FAILURE_MEMORY,
                "this needs more memory than max_memory allows (%.4g MiB); raise max_memory, or ask for "
                "a smaller grid, picture or generation",
                (double)budget->limit / (1 << 20));
    return NULL;
}

static void *reallocate(struct task *task, void *block, size_t count, size_t size, bool zeroed) {
    struct header *old = block ? (struct header *)block - 1 : NULL;
    struct budget *budget = old ? old->budget : task->budget;
    size_t old_bytes = old ? old->bytes : 0;
    /* A quarter leaves room for the sums below. */
    if (size && count > SIZE_MAX / 4 / size)
        return refuse_over_budget(task, budget);
    size_t bytes = count * size + sizeof *old;
    /* The bytes are claimed first, so that two threads cannot both take the last of them. */
    size_t used = atomic_fetch_add(&budget->used, bytes) + bytes;
    if (used - old_bytes > budget->limit) {
        atomic_fetch_sub(&budget->used, bytes);
        return refuse_over_budget(task, budget);
    }
    struct header *header = zeroed ? calloc(1, bytes) : realloc(old, bytes);
    if (!header) {
        atomic_fetch_sub(&budget->used, bytes);
        task_record(task, FAILURE_MEMORY,
                    "the machine is out of memory; lower max_memory, or ask for a smaller grid or picture");
        return NULL;
    }
    atomic_fetch_sub(&budget->used, old_bytes);
    *header = (struct header){.budget = budget, .bytes = bytes};
    prefer_huge_pages(header);
    mend_huge_pages(header, old_bytes);
    return header + 1;
}

void *memory_alloc(struct task *task, size_t count, size_t size) {
    return reallocate(task, NULL, count, size, true);
}

void *memory_resize(struct task *task, void *block, size_t count, size_t size) {
    return reallocate(task, block, count, size, false);
}

void memory_free(void *block) {
    if (!block)
        return;
    struct header *header = (struct header *)block - 1;
    atomic_fetch_sub(&header->budget->used, header->bytes);
    free(header);
}

size_t memory_available(const struct task *task) {
    size_t used = atomic_load(&task->budget->used);
    return used < task->budget->limit ? task->budget->limit - used : 0;
}

bool memory_reserve(struct task *task, void *array, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity + *capacity / 2 + LEAST_GROWTH;
    size_t wanted = needed > grown ? needed : grown;
    void *items;
    memcpy(&items, array, sizeof items);
    items = memory_resize(task, items, wanted, size);
    if (!items)
        return false;
    memcpy(array, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * size, bytes + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}
