/* A shot plays in laps. A lap shows each frame at the shot's pace, in its direction, and rests on its ends
 * for the holds. Without a duration there is one lap. With one, a loop keeps its pace and repeats, and
 * anything else has its pace fitted.
 *
 * A file has one frame rate, which its format can play. So each of its frames shows what the shots show at
 * the middle of its time, and a slow shot has its frames repeated. A plain picture that plays once needs none
 * of that: its frames are the file's, and the encoder makes the holds.
 *
 * With `blend`, the file's rate is a multiple of the pace, and the frames between show cells on their way.
 *
 * A fade goes through the page of the coming shot. It changes only the palette, so it never needs more
 * colours than a shot has. It takes its time from the two shots, so that the film is no longer for it. */
#include "plan/timeline.h"

#include <math.h>

/* By default an animation lasts a second, within what can be followed and what looks smooth. */
enum { SLOWEST_USUAL_FPS = 4 };
/* Of a fade's way out, and of its way in. */
#define FADE_SECONDS 0.3

struct schedule {
    int64_t frames; /* the shot's own */
    int64_t shown;  /* in a lap */
    double pace;    /* frames a second */
    struct hold hold;
    double seconds; /* of the whole shot */
    enum direction direction;
    bool blends, loops;
};

static struct hold hold_of(const struct job *job, bool loops, bool ends_a_story) {
    struct hold hold = job->playback.hold;
    /* A style's pause is for the two ends of a run, and a loop has none. */
    if (loops && !job_asks(job, KEY_HOLD))
        hold = (struct hold){0};
    /* A reaction rests a second on its outcome, which may be there for only one frame. */
    if (ends_a_story && !job_has(job, KEY_HOLD) && hold.last == 0)
        hold.last = 1;
    return hold;
}

/* Holds that would take more than half of a lap give way. */
static struct hold fit_hold(struct hold hold, double lap) {
    double held = hold.first + hold.last;
    double share = held > lap / 2 ? lap / 2 / held : 1;
    return (struct hold){hold.first * share, hold.last * share};
}

int64_t timeline_most_frames(const struct job *job, bool ends_a_story) {
    double duration = job->playback.duration;
    if (duration == 0 || job->playback.fps > 0)
        return 0;
    struct hold hold = fit_hold(hold_of(job, false, ends_a_story), duration);
    int64_t frames = (int64_t)((duration - hold.first - hold.last) * FASTEST_USUAL_FPS + ROUNDING_SLACK);
    return max64(job->direction == DIRECTION_BOUNCE ? frames / 2 + 1 : frames, 1);
}

static double lap_seconds(const struct schedule *schedule) {
    return (double)schedule->shown / schedule->pace + schedule->hold.first + schedule->hold.last;
}

static double whole_laps_covering(const struct schedule *schedule, double seconds) {
    return fmax(ceil(seconds / lap_seconds(schedule) - ROUNDING_SLACK), 1) * lap_seconds(schedule);
}

static void fit_pace(struct schedule *schedule, bool repeats) {
    double laps = repeats ? fmax(floor(schedule->seconds / lap_seconds(schedule) + ROUNDING_SLACK), 1) : 1;
    double lap = schedule->seconds / laps;
    schedule->hold = fit_hold(schedule->hold, lap);
    schedule->pace = (double)schedule->shown / (lap - schedule->hold.first - schedule->hold.last);
}

static struct schedule schedule_of(struct shot_timing timing, bool is_in_film) {
    const struct job *job = timing.job;
    double duration = job->playback.duration;
    bool bounces = job->direction == DIRECTION_BOUNCE;
    struct schedule schedule = {.direction = job->direction,
                                .frames = timing.frames,
                                .shown = bounces ? max64(2 * timing.frames - 2, 1) : timing.frames,
                                .pace = job->playback.fps,
                                .hold = hold_of(job, timing.loops, timing.ends_a_story),
                                .seconds = duration,
                                .blends = timing.blends,
                                .loops = timing.loops};
    if (schedule.pace == 0)
        schedule.pace = (double)clamp64(timing.frames, SLOWEST_USUAL_FPS, FASTEST_USUAL_FPS);
    bool repeats = timing.loops || timing.frames == 1 || bounces;
    bool is_loop_that_fits =
        timing.loops && timing.frames > 1 && lap_seconds(&schedule) <= duration + ROUNDING_SLACK;
    bool keeps_pace = job->playback.fps > 0 || is_loop_that_fits;
    if (duration == 0)
        schedule.seconds = whole_laps_covering(&schedule, is_in_film && repeats ? READING_SECONDS : 0);
    else if (!keeps_pace)
        fit_pace(&schedule, repeats);
    else if (!is_in_film)
        schedule.seconds = whole_laps_covering(&schedule, duration);
    return schedule;
}

/* The frame that a lap shows in that place. */
static int32_t frame_in_place(const struct schedule *schedule, int64_t place) {
    if (schedule->direction == DIRECTION_REVERSE)
        return (int32_t)(schedule->frames - 1 - place);
    return (int32_t)(place < schedule->frames ? place : schedule->shown - place);
}

/* What shows `part` of the way from one place to the next, out of `parts`. */
static struct film_frame frame_between(const struct schedule *schedule, int64_t place, int64_t part,
                                       int64_t parts) {
    struct film_frame shown = {.frame = frame_in_place(schedule, place)};
    bool begins_again = schedule->loops || schedule->direction == DIRECTION_BOUNCE;
    if (!part || (place + 1 == schedule->shown && !begins_again))
        return shown;
    bool goes_back = schedule->direction == DIRECTION_REVERSE ||
                     (schedule->direction == DIRECTION_BOUNCE && place + 1 >= schedule->frames);
    if (goes_back)
        shown.frame = (int32_t)floor_mod(shown.frame - 1, schedule->frames);
    shown.blend = (uint8_t)((goes_back ? parts - part : part) * FULL_FADE / parts);
    return shown;
}

/* How many of the file's frames each of the shot's becomes. */
static int64_t parts_of(const struct schedule *schedule, double fps) {
    return schedule->blends ? clamp64((int64_t)(fps / schedule->pace + 0.5), 1, FULL_FADE) : 1;
}

/* The last hold is at the place where a bounce turns. */
static struct film_frame frame_at_time(const struct schedule *schedule, double seconds, double fps) {
    double moving = fmod(seconds, lap_seconds(schedule)) - schedule->hold.first;
    double turn = (double)(schedule->frames - 1) / schedule->pace;
    if (moving > turn)
        moving = fmax(moving - schedule->hold.last, turn);
    int64_t parts = parts_of(schedule, fps);
    int64_t step = clamp64((int64_t)(moving * schedule->pace * (double)parts + ROUNDING_SLACK), 0,
                           schedule->shown * parts - 1);
    return frame_between(schedule, step / parts, step % parts, parts);
}

static double rate_of_film(const struct film_setup *film) {
    double rate = film->job->playback.fps > 0 ? film->job->playback.fps : FASTEST_USUAL_FPS;
    for (size_t i = 0; i < film->count; i++) {
        double given = film->shots[i].job->playback.fps;
        rate = fmax(rate, given > 0 ? given : FASTEST_USUAL_FPS);
    }
    return rate;
}

/* A fitted pace may be very slow, and players take a multiple of it better. */
static double rate_of_picture(const struct job *job, double pace) {
    if (job->playback.fps > 0)
        return pace;
    return fmin(pace * ceil(SLOWEST_USUAL_FPS / pace - ROUNDING_SLACK), FASTEST_GIF_FPS);
}

/* `first` has each shot's first frame in the file, and then the end. */
static void add_fade(size_t shot, const int64_t *first, double fps, struct film_frame *timeline) {
    int64_t shorter = min64(first[shot] - first[shot - 1], first[shot + 1] - first[shot]);
    int64_t frames = min64((int64_t)(FADE_SECONDS * fps + 0.5), shorter / 2);
    for (int64_t i = 0; i < frames; i++) {
        struct film_frame *sides[] = {&timeline[first[shot] - 1 - i], &timeline[first[shot] + i]};
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            sides[side]->fades_to = (uint8_t)shot;
            sides[side]->fade = (uint8_t)(FULL_FADE * (2 * (frames - i) - 1) / (2 * frames));
        }
    }
}

bool timeline_make(const struct film_setup *film, const struct shot_timing *timings, struct arena *arena,
                   struct plan *plan) {
    const struct job *job = film->job;
    bool is_film = job->shots.count > 0;
    bool keeps_time = plan->format->is_timed && (is_film || job->playback.duration > 0 ||
                                                 job->direction == DIRECTION_BOUNCE || timings[0].blends);
    struct schedule schedules[PANEL_LIMIT] = {0};
    for (size_t i = 0; i < film->count; i++)
        schedules[i] = schedule_of(timings[i], is_film);
    double fps = is_film ? rate_of_film(film) : rate_of_picture(job, schedules[0].pace);
    if (!is_film)
        fps *= (double)parts_of(&(struct schedule){.blends = schedules[0].blends, .pace = fps},
                                FASTEST_USUAL_FPS);
    if (keeps_time && plan->format->fastest_fps && !plan->is_numbered)
        fps = fmin(fps, plan->format->fastest_fps);

    /* Rounding the time so far, and not each shot's, keeps the whole length right. */
    int64_t first[PANEL_LIMIT + 1] = {0};
    double seconds = 0;
    for (size_t i = 0; i < film->count; i++) {
        seconds += schedules[i].seconds;
        first[i + 1] =
            keeps_time ? max64((int64_t)(seconds * fps + 0.5), first[i] + 1) : first[i] + schedules[i].shown;
    }
    plan->frames = first[film->count];
    if (plan->frames > FRAME_LIMIT)
        return task_reject(film->task,
                           "this is past the limit of 1,000,000 frames; lower duration, fps or generations");
    struct film_frame *timeline = arena_alloc(film->task, arena, (size_t)plan->frames, sizeof *timeline);
    if (!timeline)
        return false;
    for (size_t i = 0; i < film->count; i++) {
        for (int64_t place = 0; place < first[i + 1] - first[i]; place++) {
            struct film_frame *shown = &timeline[first[i] + place];
            *shown = keeps_time ? frame_at_time(&schedules[i], ((double)place + 0.5) / fps, fps)
                                : (struct film_frame){.frame = frame_in_place(&schedules[i], place)};
            shown->shot = (uint8_t)i;
        }
        if (i > 0 && keeps_time && timings[i].job->transition == TRANSITION_FADE)
            add_fade(i, first, fps, timeline);
    }
    plan->timeline = timeline;
    plan->playback = (struct playback){.fps = fps,
                                       .hold = keeps_time ? (struct hold){0} : schedules[0].hold,
                                       .plays = job->playback.plays,
                                       .duration = keeps_time ? seconds : 0,
                                       .effort = job->playback.effort};
    return true;
}
