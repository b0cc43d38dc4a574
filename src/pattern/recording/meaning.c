#include "pattern/recording/meaning.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void meaning_set_range(struct meaning *meaning, double low, double high) {
    meaning->low = low;
    meaning->high = high;
    /* As in imshow, a constant has the first shade. The colour bar then goes on beyond it. */
    if (high <= low)
        meaning->high = low + fmax(fabs(low) / 2, 1);
}

static void take_as_shades(const struct tally *tally, struct meaning *meaning) {
    meaning->kind = MEANING_SHADES;
    meaning->states = 1 + RECORDED_SHADES;
    for (int state = 0; state < meaning->states; state++)
        meaning->has_state[state] = true;
    bool has_numbers = tally->least <= tally->most;
    meaning_set_range(meaning, has_numbers ? tally->least : 0, has_numbers ? tally->most : 0);
}

/* Whether values from 0 to 255 are the states of those numbers, and not the states from 0 on. */
static bool keeps_numbers(size_t count, int highest, int listed_colors) {
    if (listed_colors > highest)
        return true;
    bool has_a_color_each = (int)count == listed_colors && listed_colors < highest;
    return count != 2 && !has_a_color_each;
}

static void take_as_states_or_shades(const struct tally *tally, struct meaning_wishes wishes,
                                     struct meaning *meaning) {
    double values[BYTE_VALUES + MOST_PLAIN_STATES];
    size_t count = tally_list(tally, values);
    bool are_bytes = !tally->other_count;
    bool are_few = count <= MOST_PLAIN_STATES || (are_bytes && wishes.listed_colors);
    if (wishes.wants_shades || !count || !are_few) {
        take_as_shades(tally, meaning);
        return;
    }
    bool is_by_number = are_bytes && keeps_numbers(count, (int)tally->most, wishes.listed_colors);
    meaning->kind = MEANING_STATES;
    for (size_t i = 0; i < count; i++) {
        int state = is_by_number ? (int)values[i] : (int)i;
        meaning->has_state[state] = true;
        meaning->values[state] = values[i];
        meaning->states = (int)max64(state + 1, 2);
    }
}

static bool take_as_colors(struct task *task, const struct recording *recording, struct meaning_wishes wishes,
                           struct meaning *meaning) {
    if (wishes.wants_shades)
        return task_reject(
            task, "the array's last axis holds colours, so colormap and range have nothing to work on; "
                  "leave them out, or save one channel, as in array[..., 0]");
    if (!colors_are_valid(&recording->tally))
        return task_reject(
            task, "the array's last axis holds colours, which are floats from 0 to 1 or whole numbers from 0 "
                  "to 255, and it has other values; scale them, or save one channel, as in array[..., 0]");
    meaning->kind = MEANING_COLORS;
    meaning->size.width /= recording->channels;
    if (recording->may_be_narrow && recording->frames == 1) {
        char message[MESSAGE_SIZE];
        snprintf(message, sizeof message,
                 "the array is read as (row, column, colour); if it is %" PRId64
                 " frames that are %d cells wide, save array[..., None]",
                 meaning->size.height, recording->channels);
        task_note(task, message);
    }
    return colors_gather(task, recording, meaning);
}

static bool is_narrow(const struct recording *recording, struct meaning_wishes wishes) {
    bool is_told = wishes.wants_shades || wishes.listed_colors;
    bool may_be_colors = colors_are_valid(&recording->tally) && colors_are_visible(&recording->tally);
    return recording->may_be_narrow && (is_told || !may_be_colors);
}

/* A large array of that shape was hardly meant as frames. */
static void note_narrow_frames(struct task *task, const struct recording *recording,
                               const struct meaning *meaning) {
    enum { SHORTEST_PICTURE = 8 };
    if (min64(recording->size.height, meaning->size.height) >= SHORTEST_PICTURE)
        task_note(
            task,
            "the array is read as (time, row, column), so its frames are only 3 or 4 cells wide; if its last "
            "axis holds colours, make them floats from 0 to 1 or whole numbers from 0 to 255, and give no "
            "colormap or colors.states; if it is time, save np.moveaxis(array, -1, 0)");
}

bool meaning_decide(struct task *task, const struct recording *recording, struct meaning_wishes wishes,
                    struct meaning *meaning) {
    *meaning = (struct meaning){.frames = recording->frames, .size = recording->size};
    if (recording->has_places) {
        *meaning = (struct meaning){
            .frames = recording->frames, .states = 2, .has_state = {true, true}, .values = {0, 1}};
        return true;
    }
    if (is_narrow(recording, wishes)) {
        meaning->frames *= recording->size.height;
        meaning->size = (struct size){recording->channels, recording->size.width / recording->channels};
        note_narrow_frames(task, recording, meaning);
    } else if (recording->channels) {
        return take_as_colors(task, recording, wishes, meaning);
    }
    take_as_states_or_shades(&recording->tally, wishes, meaning);
    return true;
}
