/* Runs a meeting to see what it leaves: first by itself, which is quick, and then in the whole scene. */
#ifndef LIFEGIF_SCENE_MEETING_TRIALS_H
#define LIFEGIF_SCENE_MEETING_TRIALS_H

#include "analysis/clusters/recognizer.h"
#include "scene/meeting/encounters.h"
#include "scene/meeting/stream.h"

/* What is to be left, besides the machines. */
struct meeting_goal {
    const struct form *leaves; /* NULL for no debris */
    bool needs_ship;           /* as from a reflector */
    bool keeps_angle; /* a reflector's ship must turn as its own does, and not bounce off one of its sparks */
    int angle;
    int heading; /* of that ship, as an index of HEADING_WORDS; -1 for any */
};

struct meeting_trials {
    struct task *task;
    struct recognizer recognizer;
    const struct cells *scene; /* the earlier parts, at generation 0 */
    struct stream stream;
    struct meeting_goal goal;
    /* What the last trial left, without the part if that stayed as it was. */
    struct cells left;
    struct tracks left_objects;
    bool part_survives;
};

/* Whether the meeting comes to an end, with the part unharmed if `needs_part`. False too if the two miss each
 * other. A failure stays in the task. */
bool trial_settles(struct meeting_trials *trials, const struct encounter *encounter, bool needs_part);
/* The first generation at which the encounter changes the stream's ship. */
int64_t trial_find_impact(struct meeting_trials *trials, const struct encounter *encounter);
/* Between the headings of two motions, in eighths of a turn from 0 to 4. */
int trial_angle_between(struct motion one, struct motion other);
/* For a meeting that has just settled. */
bool trial_meets_goal(struct meeting_trials *trials);
/* Whether the encounter goes the same way in the scene, where `part` is the track of the whole new part. */
bool trial_works_in_scene(struct meeting_trials *trials, const struct encounter *encounter,
                          const struct track *part);

#endif
