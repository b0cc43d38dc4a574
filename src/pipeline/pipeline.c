#include "pipeline/production.h"

#include "render/renderer.h"

bool production_plan(struct production *production) {
    plan_free(&production->plan);
    return director_plan(&production->director, &production->direction, &production->plan);
}

static bool draw_frames(const struct production *production, struct renderer *renderer,
                        struct encoder *encoder, int64_t frames) {
    const struct plan *plan = &production->plan;
    struct label_facts facts = production->direction.facts;
    for (int64_t frame = 0; frame < frames; frame++) {
        struct picture *picture = encoder_picture(encoder);
        struct camera camera = plan_camera(plan, frame);
        int64_t generation = plan_generation(plan, frame);
        facts.generation = generation - plan->unseen;
        if (!picture || !renderer_draw(renderer, generation, &camera, facts, picture))
            return false;
        encoder_submit(encoder);
        task_progress(production->task, "rendering", (double)(frame + 1) / (double)frames);
    }
    return encoder_finish(encoder);
}

static bool encode(struct production *production, enum encoding encoding, int64_t frames,
                   struct delivery *delivery) {
    const struct job *job = production->job;
    const struct plan *plan = &production->plan;
    struct motion motion = plan->motion;
    struct renderer *renderer = renderer_create(
        production->director.universe, &plan->stage, &job->look,
        motion_moves(motion) ? ceil_div(max64(abs64(motion.dx), abs64(motion.dy)), motion.period) : 0);
    if (!renderer)
        return false;
    struct movie movie = {plan->stage.width, plan->stage.height, frames, *renderer_palette(renderer),
                          job->playing};
    if (movie.playing.fps == 0)
        movie.playing.fps = (double)clamp64(frames, 4, 30);
    movie.playing.effort = production->effort;
    production->background = movie.palette.colors[0];
    if (delivery->mode != DELIVERY_COUNT && delivery->path == production->order->output)
        look_warn_if_invisible(production->task, &movie.palette, encoding != ENCODING_Y4M);
    struct encoder *encoder = encoder_validate(production->task, encoding, &movie)
                                  ? encoder_create(production->task, encoding, &movie, &delivery->destination,
                                                   production->order->threads)
                                  : NULL;
    bool ok = encoder && draw_frames(production, renderer, encoder, frames);
    encoder_destroy(encoder);
    renderer_destroy(renderer);
    return ok;
}

bool production_shoot(struct production *production, struct delivery *delivery) {
    static const enum encoding ENCODINGS[] = {[FORMAT_GIF] = ENCODING_GIF,
                                              [FORMAT_APNG] = ENCODING_APNG,
                                              [FORMAT_PNG] = ENCODING_APNG,
                                              [FORMAT_SHEET] = ENCODING_SHEET,
                                              [FORMAT_Y4M] = ENCODING_Y4M};
    const struct plan *plan = &production->plan;
    if (production->order->format != FORMAT_RLE)
        return encode(production,
                      delivery->sequence ? ENCODING_PNG_SEQUENCE : ENCODINGS[production->order->format],
                      plan->frames, delivery);
    struct universe *universe = production->director.universe;
    struct buffer text = {0};
    bool ok = universe_seek(universe, plan_generation(plan, plan->frames - 1)) &&
              subject_write_rle(production->subject, universe, &text) && delivery_put(delivery, &text);
    buffer_free(&text);
    return ok;
}

static bool deliver(struct production *production, struct outcome *outcome) {
    struct task *task = production->task;
    const struct order *order = production->order;
    enum delivery_mode mode = order->check ? DELIVERY_CHECK : DELIVERY_WRITE;
    struct delivery main, poster;
    delivery_init(&main, task, mode, order->output, !order->poster && delivery_is_sequence(order->output),
                  order->format < FORMAT_Y4M);
    delivery_init(&poster, task, mode, order->poster, false, true);
    main.spared[0] = &production->subject->inputs;
    main.spared[1] = order->inputs;
    bool ok = (!order->poster || encode(production, ENCODING_APNG, 1, &poster)) &&
              production_shoot(production, &main) && delivery_commit(&poster) && delivery_commit(&main);
    if (ok && main.stale.size + poster.stale.size)
        ok = buffer_printf(task, &outcome->stale, "%s%s", buffer_text(&main.stale),
                           buffer_text(&poster.stale));
    outcome->bytes = main.bytes;
    outcome->background = production->background;
    delivery_free(&main);
    delivery_free(&poster);
    return ok;
}

static struct direction direction_for(const struct job *job, const struct subject *subject,
                                      const struct order *order) {
    enum { SOUP_GENERATIONS = 50 };
    struct direction direction = job->direction;
    direction.max_frames_firm = job_has(job, KEY_MAX_FRAMES);
    direction.lookback = job->look.trail;
    direction.label = job->look.label;
    if (subject->random && !job_has(job, KEY_GENERATIONS))
        direction.length = (struct length){LENGTH_COUNT, SOUP_GENERATIONS};
    direction.blind = order->format == FORMAT_RLE;
    if (direction.blind) {
        /* A loop begins where its view repeats. For cells alone that is always the usual view. */
        direction.lookback = 0;
        direction.label = NULL;
        direction.view = (struct view){.framing = FRAMING_DEFAULT};
        direction.margin = USUAL_MARGIN;
        direction.stage = (struct stage_request){0};
    }
    direction.facts =
        (struct label_facts){.name = subject_name(subject, order->name), .rule = subject->rule->name};
    return direction;
}

bool pipeline_render(struct task *task, const struct job *job, struct subject *subject,
                     const struct order *order, struct outcome *outcome) {
    struct production production = {.task = task,
                                    .job = job,
                                    .subject = subject,
                                    .order = order,
                                    .director = {.universe = subject_start(task, subject)},
                                    .direction = direction_for(job, subject, order),
                                    .effort = job->playing.effort};
    struct universe *universe = production.director.universe;
    subject_drop_cells(subject);
    bool ok = universe && director_prepare(&production.director, &production.direction, order->curious) &&
              production_plan(&production) && (!job->max_bytes || production_meet_budget(&production));
    if (ok)
        production_warn_idle(&production);
    if (ok && deliver(&production, outcome)) {
        struct rect extent = production.direction.blind ? universe_bounds(universe)
                                                        : (struct rect){0, 0, production.plan.stage.width,
                                                                        production.plan.stage.height};
        outcome->frames = production.direction.blind ? 1 : production.plan.frames;
        outcome->width = rect_width(extent);
        outcome->height = rect_height(extent);
    }
    fate_free(&production.director.fate);
    outcome->fate = production.director.fate;
    plan_free(&production.plan);
    universe_destroy(universe);
    return task_ok(task);
}

bool pipeline_describe(struct task *task, const struct job *job, struct subject *subject,
                       struct outcome *outcome) {
    struct director director = {.universe = subject_start(task, subject)};
    subject_drop_cells(subject);
    struct direction direction = {.start = job->direction.start,
                                  .length = {.kind = LENGTH_COUNT},
                                  .search = job->direction.search,
                                  .blind = true};
    if (director.universe && director_prepare(&director, &direction, direction.search != 0) &&
        universe_seek(director.universe, direction.start)) {
        struct rect bounds = universe_bounds(director.universe);
        outcome->population = universe_population(director.universe);
        outcome->width = rect_width(bounds);
        outcome->height = rect_height(bounds);
    }
    fate_free(&director.fate);
    outcome->fate = director.fate;
    universe_destroy(director.universe);
    return task_ok(task);
}
