#include "batch/batch.h"

#include "base/memory.h"
#include "os/memo.h"
#include "os/pool.h"

#include <string.h>

struct runner {
    struct task *task;
    struct items *items;
    const struct batch *batch;
    struct memo *memo; /* NULL for a lone item */
    size_t workers, threads_each;
    bool alone; /* there is one item, which may speak for itself */
};

struct warning_collector {
    struct task *run_task;
    struct buffer *warnings;
};

static void keep_warning(void *context, const char *message) {
    struct warning_collector *collector = context;
    buffer_printf(collector->run_task, collector->warnings, "%s\n", message);
}

static void run_item(const struct runner *runner, struct item *item, size_t sharers, size_t threads) {
    struct job job = *item->job;
    struct task run_task = task_fork(runner->task);
    struct warning_collector collector = {&run_task, &item->warnings};
    struct budget budget = {.limit = (size_t)job.max_memory / sharers, .whole_limit = (size_t)job.max_memory};
    struct task task = task_fork(runner->task);
    task.budget = &budget;
    task.memo = runner->memo;
    task.threads = threads;
    task.listener = runner->task->listener;
    if (!runner->alone)
        task.listener = (struct listener){.warn = keep_warning, .context = &collector};
    task_set_timeout(&task, job.timeout);
    buffer_truncate(&item->warnings, 0);
    item->status = STATUS_DONE;
    struct item_work work = {.batch = runner->batch,
                             .task = &task,
                             .run_task = &run_task,
                             .items = runner->items,
                             .item = item,
                             .job = &job,
                             .threads = threads};
    if (task_continue(&task))
        runner->batch->work(&work);
    if (task_join(&task, &run_task))
        return;
    task_recover(&run_task);
    item->status = STATUS_FAILED;
    item->failure = task.failure;
    item_fail(&run_task, item, &task);
}

static void work_on(void *context, size_t piece, size_t worker) {
    const struct runner *runner = context;
    (void)worker;
    if (runner->items->items[piece].status == STATUS_PENDING)
        run_item(runner, &runner->items->items[piece], runner->workers, runner->threads_each);
}

static bool lacked_memory(const struct item *item) {
    return item->status == STATUS_FAILED && item->failure == FAILURE_MEMORY && item->job;
}

/* What has gone into a pipe cannot be taken back. */
static bool writes_to_pipe(const struct item *item) {
    return item->output && (strcmp(item->output, "-") == 0 || file_is_special(item->output));
}

/* An item that ran out of memory is run again once the others are done, as it would be with one thread. */
static bool wants_more(const struct runner *runner, const struct item *item) {
    return runner->batch->jobs > 1 && lacked_memory(item) && !writes_to_pipe(item);
}

static void report(const struct runner *runner, const struct item *item) {
    if (item->status != STATUS_SKIPPED && item->failure != FAILURE_INTERRUPT)
        runner->batch->report(runner->batch->listener, item);
}

/* Reports the items in their order as they end, up to the first that must be run again. Returns how many. */
static size_t run_together(struct runner *runner) {
    struct task *task = runner->task;
    const struct items *items = runner->items;
    struct pool *pool = pool_create(task, runner->workers, items->count + 1, work_on, runner);
    if (!pool)
        return 0;
    for (size_t i = 0; i < items->count; i++)
        pool_submit(pool);
    size_t reported = 0;
    for (size_t i = 0; i < items->count && task_continue(task); i++) {
        pool_await(pool);
        if (reported == i && !wants_more(runner, &items->items[i])) {
            report(runner, &items->items[i]);
            reported++;
        }
        if (!runner->alone)
            task_progress(task, "items", (double)(i + 1) / (double)items->count);
    }
    pool_destroy(pool);
    return reported;
}

static void run_again(const struct runner *runner, struct item *item, size_t threads) {
    item->failure = FAILURE_NONE;
    memory_free(item->error);
    item->error = NULL;
    run_item(runner, item, 1, threads);
}

/* First it gets all of the memory. Threads take some of that too, so they are the last thing to go. */
static void run_again_alone(const struct runner *runner, struct item *item) {
    if (runner->workers > 1)
        run_again(runner, item, runner->batch->jobs);
    if (lacked_memory(item))
        run_again(runner, item, 1);
}

bool batch_run(struct task *task, struct items *items, const struct batch *batch) {
    assert(batch->jobs >= 1 && batch->work && batch->report);
    int64_t pending = 0;
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].status == STATUS_PENDING)
            pending++;
    size_t workers = (size_t)clamp64(pending, 1, (int64_t)batch->jobs);
    struct runner runner = {.task = task,
                            .items = items,
                            .batch = batch,
                            .workers = workers,
                            .threads_each = batch->jobs / workers,
                            .alone = items->count == 1};
    if (pending > 1)
        runner.memo = memo_create(task);
    for (size_t i = run_together(&runner); i < items->count && task_continue(task); i++) {
        if (wants_more(&runner, &items->items[i]))
            run_again_alone(&runner, &items->items[i]);
        report(&runner, &items->items[i]);
    }
    memo_destroy(runner.memo);
    /* A signal that comes when all is done interrupts nothing. */
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i].failure == FAILURE_INTERRUPT)
            return task_continue(task);
    return task_ok(task);
}

bool batch_load(const struct item_work *work, struct scene *scene) {
    return scene_load(work->task, work->job, work->item->piped, work->batch->engine, scene);
}

bool batch_deliver(const struct item_work *work, struct scene *scene, const char *poster) {
    struct item *item = work->item;
    struct output_request request = {.panels = item->panels,
                                     .name = item->name,
                                     .output = item->output,
                                     .format = item->format,
                                     .numbered = item->numbered,
                                     .poster = poster,
                                     .earlier_frames = work->earlier_frames,
                                     .threads = work->threads,
                                     .check = work->batch->check};
    /* The path of a single file was compared with the inputs before any work began. */
    if (item->numbered)
        request.inputs = &work->items->input_files;
    struct outcome outcome = {0};
    struct buffer plan = {0};
    if (work->batch->prints_plans)
        request.plan = &plan;
    bool ok = render_scene(work->task, scene, &request, &outcome);
    if (plan.size)
        buffer_add(work->run_task, &item->record, plan.data);
    buffer_free(&plan);
    struct buffer stale = outcome.stale;
    outcome.stale = item->outcome.stale;
    item->outcome = outcome;
    if (stale.size)
        buffer_add(work->run_task, &item->outcome.stale, stale.data);
    if (request.check)
        item->status = item->outcome.stale.size ? STATUS_STALE : STATUS_UNCHANGED;
    buffer_free(&stale);
    return ok;
}

bool batch_render(const struct item_work *work) {
    if (work->batch->check && work->item->format->made_elsewhere && work->items->count > 1) {
        work->item->status = STATUS_UNCHECKED;
        return true;
    }
    struct scene scene;
    bool ok = batch_load(work, &scene) && batch_deliver(work, &scene, NULL);
    scene_free(&scene);
    return ok;
}
