/* Turns a frame's numbers into states. Bytes go through a table, and other numbers through vector loops. */
#include "pattern/recording/meaning.h"

#include "base/bytes.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool meaning_read(struct task *task, const struct recording *recording, const struct meaning *meaning,
                  int64_t frame, struct buffer *room, struct numbers *numbers) {
    /* Narrow frames are the rows of the recording's own. */
    int64_t parts = meaning->frames / recording->frames;
    if (!recording_read(task, recording, frame / parts, room, numbers))
        return false;
    numbers->count /= (size_t)parts;
    numbers->bytes = room->data + (size_t)(frame % parts) * numbers->count * number_size(numbers->type);
    return true;
}

static void find_shades(const struct meaning *meaning, bool has_gaps, const double *restrict values,
                        size_t count, uint8_t *restrict states) {
    /* The difference of two halves cannot overflow. */
    double half_low = meaning->low / 2;
    double factor = fmin((RECORDED_SHADES - 1) / (meaning->high / 2 - half_low), DBL_MAX);
    /* Truncating then gives the nearest shade, counted from 1. */
    const double first = 1.5;
    const double last = RECORDED_SHADES;
    double shades[BATCH_SIZE];
    for (size_t i = 0; i < count; i++) {
        double shade = (values[i] / 2 - half_low) * factor + first;
        shade = shade > first ? shade : first;
        shades[i] = shade < last ? shade : last;
    }
    for (size_t i = 0; i < count; i++)
        states[i] = (uint8_t)(int)shades[i];
    for (size_t i = 0; has_gaps && i < count; i++)
        if (!isfinite(values[i]))
            states[i] = 0;
}

static void find_listed_states(const struct meaning *meaning, const double *restrict values, size_t count,
                               uint8_t *restrict states) {
    memset(states, 0, count);
    for (int state = 1; state < meaning->states; state++) {
        double value = meaning->values[state];
        for (size_t i = 0; meaning->has_state[state] && i < count; i++)
            states[i] = values[i] == value ? (uint8_t)state : states[i];
    }
}

static void find_batch(const struct recording *recording, const struct meaning *meaning, const double *values,
                       size_t count, uint8_t *states) {
    if (meaning->kind == MEANING_SHADES)
        find_shades(meaning, recording->tally.has_gaps, values, count, states);
    else
        find_listed_states(meaning, values, count, states);
}

static void find_states_of_bytes(const struct recording *recording, const struct meaning *meaning,
                                 const uint8_t *restrict bytes, size_t count, uint8_t *restrict states) {
    double values[BYTE_VALUES];
    uint8_t table[BYTE_VALUES];
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        values[byte] = byte;
    find_batch(recording, meaning, values, BYTE_VALUES, table);
    bool are_states = !recording->tally.needs_shades;
    for (int byte = 0; byte < BYTE_VALUES; byte++)
        are_states &= !recording->tally.has_byte[byte] || table[byte] == byte;
    if (!are_states) {
        for (size_t i = 0; i < count; i++)
            states[i] = table[bytes[i]];
        return;
    }
    /* A file that has changed since it was tallied must not bring other states. */
    uint8_t highest = (uint8_t)(meaning->states - 1);
    for (size_t i = 0; i < count; i++)
        states[i] = bytes[i] < highest ? bytes[i] : highest;
}

void meaning_find_states(const struct recording *recording, const struct meaning *meaning,
                         struct numbers numbers, uint8_t *states) {
    if (meaning->kind == MEANING_COLORS) {
        colors_find_states(recording, meaning, numbers, states);
        return;
    }
    if (numbers.type == NUMBER_BYTE) {
        find_states_of_bytes(recording, meaning, numbers.bytes, numbers.count, states);
        return;
    }
    for (size_t first = 0; first < numbers.count; first += BATCH_SIZE) {
        double values[BATCH_SIZE];
        size_t count = numbers_convert(numbers, first, values);
        find_batch(recording, meaning, values, count, states + first);
    }
}

bool meaning_find_cells(struct task *task, struct numbers places, struct cells *cells) {
    const uint8_t *bytes = places.bytes;
    cells->count = 0;
    for (size_t i = 0; i < places.count; i += 2) {
        int64_t x = (int64_t)load_little(bytes + i * sizeof x);
        int64_t y = (int64_t)load_little(bytes + (i + 1) * sizeof y);
        if (!cells_add_run(task, cells, x, y, 1, 1))
            return false;
    }
    return cells_normalize(task, cells);
}
