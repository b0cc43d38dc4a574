#include "pipeline/production.h"
#include "pipeline/casting.h"
#include "pipeline/page.h"

#include <string.h>

/* The first subject answers for the files of all, so that no output replaces one. */
static bool load_subject(struct production *production, size_t index) {
    struct task *task = production->task;
    const struct member *member = &production->order->company->members[index];
    struct subject *subject = &production->backings[index].subject;
    if (!subject_load(task, member->job, member->piped, production->subject->world.engine, subject))
        return false;
    for (size_t i = 0; i < subject->inputs.paths.count; i++)
        names_add(task, &production->subject->inputs.paths, subject->inputs.paths.items[i]);
    return task_ok(task);
}

static bool open_own_type(struct production *production, const struct job *job, const struct subject *subject,
                          size_t index) {
    struct panel *panel = &production->panels[index];
    struct page *page = &production->backings[index].page;
    if (!casting_is_own(production->job, job, KEY_FONT) &&
        !casting_is_own(production->job, job, KEY_FONT_SIZE))
        return true;
    panel->own_type = page;
    return page_open(production->task, job, panel, &subject->font, page);
}

static bool open_panel(struct production *production, size_t index, struct member own) {
    const struct member *member = &own;
    struct task *task = production->task;
    const struct order *order = production->order;
    struct panel *panel = &production->panels[index];
    struct backing *backing = &production->backings[index];
    struct subject *subject = index ? &backing->subject : production->subject;
    if (index && !load_subject(production, index))
        return false;
    own.job = &subject->job;
    casting_fill_panel(production->job, member, subject, panel);
    panel->direction.replays = production->job->max_bytes && !order->format->last_frame_only;
    if (order->company && panel->look.styled && !job_has(member->job, KEY_LABEL)) {
        if (!casting_tell_apart(task, order->company, index, &backing->label))
            return false;
        panel->look.label = backing->label.size ? backing->label.data : NULL;
    }
    panel->director.universe = subject_start(task, subject);
    subject_drop_cells(subject);
    if (!panel->director.universe)
        return false;
    if (order->format->lists_generations) {
        panel->direction.max_frames = FRAME_LIMIT;
        panel->direction.max_frames_firm = false;
    }
    if (order->format->why_no_picture)
        return director_prepare_generations(&panel->director, &panel->direction);
    panel_ask_for_look(panel);
    return open_own_type(production, member->job, subject, index) &&
           director_prepare(&panel->director, &panel->direction) &&
           director_choose_story(&panel->director, &panel->direction);
}

static bool open_panels(struct production *production, const struct job *first) {
    const struct company *company = production->order->company;
    if (!open_panel(production, 0,
                    (struct member){.job = first,
                                    .name = company ? company->members[0].name : production->order->name}))
        return company && task_blame(production->task, "panel 1");
    for (size_t i = 1; company && i < company->count; i++) {
        if (!open_panel(production, i, company->members[i]))
            return task_blame(production->task, "panel %zu", i + 1);
        /* What a gallery's card sets for the first holds for all. */
        if (!job_has(company->members[i].job, KEY_MAX_FRAMES) && !job_has(first, KEY_MAX_FRAMES))
            production->panels[i].direction.max_frames = first->direction.max_frames;
    }
    return true;
}

/* The first subject has read the figure's font, unless its panel has another. */
static bool open_page(struct production *production, const struct job *first) {
    struct task *task = production->task;
    const struct buffer *font = &production->subject->font;
    if (casting_is_own(production->job, first, KEY_FONT)) {
        if (!page_read_font(task, production->job, &production->subject->inputs, &production->font))
            return false;
        font = &production->font;
    }
    return page_open(task, production->job, &production->panels[0], font, &production->page);
}

bool production_open(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct production *production) {
    const struct job *whole = order->company ? order->company->job : job;
    size_t count = order->company ? order->company->count : 1;
    *production = (struct production){
        .task = task, .job = whole, .subject = subject, .order = order, .playing = whole->playing};
    task_use(task, KEY_PANELS);
    if (count > 1 && order->format->why_no_picture)
        return task_reject(task, "%s, so it cannot hold panels; write a picture, or leave out panels",
                           order->format->why_no_picture);
    production->panels = memory_alloc(task, count, sizeof *production->panels);
    production->backings = memory_alloc(task, count, sizeof *production->backings);
    if (!production->panels || !production->backings)
        return false;
    production->count = count;
    if (!open_panels(production, job))
        return false;
    if (!order->format->why_no_picture && !open_page(production, job))
        return false;
    return production_plan(production);
}

void production_close(struct production *production) {
    layout_free(&production->layout);
    page_close(&production->page);
    buffer_free(&production->font);
    for (size_t i = 0; i < production->count; i++) {
        panel_free(&production->panels[i]);
        page_close(&production->backings[i].page);
        subject_free(&production->backings[i].subject);
        buffer_free(&production->backings[i].label);
    }
    memory_free(production->panels);
    memory_free(production->backings);
}

bool production_plan(struct production *production) {
    struct panel *first = &production->panels[0];
    if (production->order->format->why_no_picture) {
        plan_free(&first->plan);
        return director_plan_generations(&first->director, &first->direction, &first->plan);
    }
    layout_free(&production->layout);
    return layout_compose(production->task, &production->page, production->panels, production->count,
                          &production->layout);
}

static struct take take_for(struct production *production, const struct delivery *delivery) {
    struct take take = {.task = production->task,
                        .layout = &production->layout,
                        .panel = &production->panels[0],
                        .quiet_colors = production->job->style || production->job->script,
                        .about = &production->subject->pattern,
                        .playing = production->playing,
                        .destination = &delivery->destination,
                        .numbered = delivery->numbered,
                        .threads = production->order->threads};
    /* A style's pause is for the ends of a story, and a loop has none. */
    if (production->layout.loops && !job_asks(production->job, KEY_HOLD))
        take.playing.hold = (struct hold){0};
    return take;
}

bool production_write(struct production *production, struct delivery *delivery, struct summary *summary) {
    const struct format *format = production->order->format;
    struct take take = take_for(production, delivery);
    return format->write(format, &take, summary);
}

bool production_write_poster(struct production *production, struct delivery *delivery) {
    struct take take = take_for(production, delivery);
    return format_write_poster(&take);
}
