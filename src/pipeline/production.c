#include "pipeline/production.h"
#include "pipeline/ancestry.h"

/* A plain soup is shown while it is still lively. */
enum { SOUP_GENERATIONS = 50 };

static struct direction direction_for(const struct job *job, const struct subject *subject,
                                      const struct order *order) {
    struct direction direction = job->direction;
    direction.max_frames_firm = job_has(job, KEY_MAX_FRAMES);
    if (subject->random && !job_has(job, KEY_GENERATIONS))
        direction.length = (struct length){.kind = LENGTH_COUNT, .count = SOUP_GENERATIONS};
    direction.replays = job->max_bytes && !order->format->last_frame_only;
    direction.facts =
        (struct label_facts){.name = subject_name(subject, order->name), .rule = subject->rule->name};
    return direction;
}

bool production_open(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct production *production) {
    *production =
        (struct production){.task = task, .subject = subject, .order = order, .playing = job->playing};
    struct panel *panel = &production->panel;
    panel->direction = direction_for(job, subject, order);
    panel->look = job->look;
    panel->look.color_by = ancestry_color_by(job);
    panel->ancestry = &subject->ancestry;
    if (!order->format->why_no_picture)
        panel_ask_for_look(panel);
    panel->director.universe = subject_start(task, subject);
    subject_drop_cells(subject);
    if (!panel->director.universe)
        return false;
    bool prepared = order->format->why_no_picture
                        ? director_prepare_generations(&panel->director, &panel->direction)
                        : director_prepare(&panel->director, &panel->direction);
    return prepared && production_plan(production);
}

bool production_plan(struct production *production) {
    struct panel *panel = &production->panel;
    plan_free(&panel->plan);
    if (production->order->format->why_no_picture)
        return director_plan_generations(&panel->director, &panel->direction, &panel->plan);
    return director_plan(&panel->director, &panel->direction, &panel->plan);
}

static struct take take_for(struct production *production, const struct delivery *delivery) {
    return (struct take){.task = production->task,
                         .panel = &production->panel,
                         .about = &production->subject->pattern,
                         .playing = production->playing,
                         .destination = &delivery->destination,
                         .numbered = delivery->numbered,
                         .threads = production->order->threads};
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
