/* Two placings give the same meeting if they differ by whole periods of the ship or of the form. So one of
 * each kind is listed. In their common period the two draw nearer by a fixed step. Across that step the form
 * takes every lane that can touch the ship, along it every place within one step, and in time every phase
 * that the two periods share. */
#include "scene/meeting/encounters.h"

/* Cells two apart share a neighbour, and as many again allow for rounding the middles. */
enum { LANE_ROOM = 4 };
/* The work of looking for a contact at one generation, in rough nanoseconds. */
enum { CONTACT_COST = 50 };

struct encounter encounter_shift(struct encounter encounter, const struct track *ship, int64_t periods) {
    struct motion motion = ship->form->motion;
    encounter.track.x += periods * motion.dx;
    encounter.track.y += periods * motion.dy;
    encounter.track.origin += periods * motion.period;
    encounter.contact += periods * motion.period;
    return encounter;
}

/* Looks so many generations to either side of one. False if they pass each other. */
static bool find_contact(const struct track *ship, int64_t generation, int64_t span,
                         struct encounter *encounter) {
    for (encounter->contact = generation - span; encounter->contact <= generation + span;
         encounter->contact++) {
        if (track_shares_neighbor(ship, &encounter->track, encounter->contact)) {
            int64_t period = ship->form->motion.period;
            *encounter = encounter_shift(*encounter, ship,
                                         floor_div(generation - encounter->contact + period / 2, period));
            return true;
        }
    }
    return false;
}

bool encounters_add(struct task *task, const struct track *ship, const struct form *form, int orientation,
                    int64_t generation, struct work_meter *meter, struct encounters *encounters) {
    struct motion own = ship->form->motion;
    struct motion other = form->motion;
    int64_t shared = greatest_common_divisor(own.period, other.period);
    int64_t step_x = (own.dx * other.period - other.dx * own.period) / shared;
    int64_t step_y = (own.dy * other.period - other.dy * own.period) / shared;
    int64_t step = max64(abs64(step_x), abs64(step_y));
    if (!step)
        return true;
    bool is_upright = abs64(step_y) >= abs64(step_x);
    struct rect target = track_bounds(ship, generation);
    int64_t reach = (rect_width(ship->form->bounds) + rect_height(ship->form->bounds) +
                     rect_width(form->bounds) + rect_height(form->bounds)) /
                        2 +
                    LANE_ROOM;
    int64_t span = (reach + step) * (own.period / shared * other.period) / step;
    struct track middle = {.form = form,
                           .x = (target.left + target.right - form->bounds.left - form->bounds.right) / 2,
                           .y = (target.top + target.bottom - form->bounds.top - form->bounds.bottom) / 2,
                           .until = LASTING};

    int64_t lanes = 2 * (reach + step) + 1;
    for (int64_t i = 0; i < lanes * step * shared && !meter_spent(meter) && task_continue(task); i++) {
        int64_t lane = i % lanes - lanes / 2;
        int64_t along = i / lanes % step;
        struct encounter encounter = {.track = middle, .orientation = orientation};
        encounter.track.x += is_upright ? lane : along;
        encounter.track.y += is_upright ? along : lane;
        encounter.track.origin = generation + i / lanes / step;
        meter->spent += CONTACT_COST * (double)span;
        if (find_contact(ship, generation, span, &encounter))
            (void)ARRAY_PUSH(task, encounters, encounter);
    }
    return task_ok(task);
}
