#include "config/units.h"

#include <string.h>

bool units_has_cells_given(const struct job *job) {
    bool has_grid_in_rule = job->rule && strchr(job->rule, ':');
    return has_grid_in_rule || job_has(job, KEY_GRID) || job_has(job, KEY_VIEW) ||
           job_has(job, KEY_KEYFRAMES) || job_has(job, KEY_RECORDING);
}

bool units_check_size(struct task *task, const struct job *job) {
    if (!job_asks(job, KEY_SIZE) || units_has_cells_given(job) ||
        max64(job->size.width, job->size.height) > LARGEST_DOUBTFUL_SIZE)
        return true;
    struct setting setting = job_setting(task, job, KEY_SIZE);
    int width = (int)job->size.width;
    int height = (int)job->size.height;
    if (!setting.layer->file)
        return setting_refuse(
            setting,
            "this counts pixels; for a board of so many cells, write --grid %dx%d in its place, "
            "and for an icon add --grid infinite",
            width, height);
    return setting_refuse(
        setting,
        "this counts pixels; for a board of so many cells, write \"grid\": \"%dx%d\" in its "
        "place, and for an icon add \"grid\": \"infinite\"",
        width, height);
}

void units_warn_of_duration(struct task *task, const struct job *job, const struct format *format) {
    /* Pillow's duration is a frame's, in milliseconds, and is seldom less. Few pictures last so many seconds.
     */
    enum { SHORTEST_LIKELY_DELAY = 50 };
    double duration = job->playback.duration;
    bool is_long_on_purpose = format->is_video || job->shots.count || job_has(job, KEY_FPS);
    if (duration >= SHORTEST_LIKELY_DELAY && format->is_timed && !is_long_on_purpose)
        task_warn(task,
                  "duration is the whole picture's, in seconds; for %g ms a frame, write \"fps\": %.4g in "
                  "its place",
                  duration, 1000 / duration);
}
