/* Frames of colours. Each different colour becomes a state, by a small hash table. */
#include "pattern/recording/meaning.h"

enum { RGBA = 4, SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };

struct color_table {
    uint32_t colors[BYTE_VALUES];
    int count;
    uint16_t slots[SLOTS]; /* one more than a colour's index; 0 for none */
};

/* What a channel's value is multiplied by. */
static double channel_scale(const struct tally *tally) {
    return tally->has_floats && tally->most <= 1 ? UINT8_MAX : 1;
}

bool colors_are_valid(const struct tally *tally) {
    bool is_within = !tally->has_gaps && tally->least >= 0 && tally->most <= UINT8_MAX;
    return is_within && (tally->most <= 1 || !tally->needs_shades);
}

bool colors_are_visible(const struct tally *tally) {
    return tally->most * channel_scale(tally) > 1;
}

/* Returns the number of colours in the batch that begins at the number `first`. */
static size_t read_batch(const struct recording *recording, struct numbers numbers, size_t first,
                         uint32_t colors[BATCH_SIZE]) {
    double values[BATCH_SIZE];
    uint8_t levels[BATCH_SIZE] = {0};
    size_t count = numbers_convert(numbers, first, values);
    double scale = channel_scale(&recording->tally);
    for (size_t i = 0; i < count; i++) {
        double level = values[i] * scale + 0.5;
        level = level > 0 ? level : 0;
        levels[i] = (uint8_t)(int)(level < UINT8_MAX ? level : UINT8_MAX);
    }
    size_t channels = (size_t)recording->channels;
    for (size_t i = 0; i < count / channels; i++) {
        const uint8_t *level = levels + i * channels;
        uint32_t alpha = channels == RGBA ? level[3] : UINT8_MAX;
        colors[i] = alpha ? alpha << 24 | (uint32_t)level[0] << 16 | (uint32_t)level[1] << 8 | level[2] : 0;
    }
    return count / channels;
}

/* Adds a colour that is new. -1 if there is no room for it. */
static int index_of(struct color_table *table, uint32_t color) {
    size_t slot = (size_t)(color * GOLDEN_MULTIPLIER >> (64 - SLOT_BITS));
    for (; table->slots[slot]; slot = (slot + 1) % SLOTS)
        if (table->colors[table->slots[slot] - 1] == color)
            return table->slots[slot] - 1;
    if (table->count == BYTE_VALUES)
        return -1;
    table->colors[table->count++] = color;
    table->slots[slot] = (uint16_t)table->count;
    return table->count - 1;
}

static bool count_colors(struct task *task, const struct recording *recording, struct numbers numbers,
                         struct color_table *table, int64_t counts[BYTE_VALUES]) {
    for (size_t first = 0; first < numbers.count; first += BATCH_SIZE) {
        uint32_t colors[BATCH_SIZE];
        size_t count = read_batch(recording, numbers, first, colors);
        for (size_t i = 0; i < count; i++) {
            int index = index_of(table, colors[i]);
            if (index < 0)
                return task_reject(
                    task,
                    "the array's last axis is read as colours, and it has more than the 256 that a palette "
                    "holds; save the values that they were made from, and give a colormap");
            counts[index]++;
        }
    }
    return task_continue(task);
}

bool colors_gather(struct task *task, const struct recording *recording, struct meaning *meaning) {
    struct color_table table = {0};
    int64_t counts[BYTE_VALUES] = {0};
    struct buffer room = {0};
    struct numbers numbers;
    for (int64_t frame = 0; frame < recording->frames; frame++)
        if (!recording_read(task, recording, frame, &room, &numbers) ||
            !count_colors(task, recording, numbers, &table, counts))
            break;
    buffer_free(&room);
    int ground = 0;
    for (int state = 0; state < table.count; state++) {
        meaning->has_state[state] = true;
        meaning->colors[state] = table.colors[state];
        if (!table.colors[state] || (table.colors[ground] && counts[state] > counts[ground]))
            ground = state;
    }
    meaning->colors[ground] = table.colors[0];
    meaning->colors[0] = table.colors[ground];
    meaning->states = (int)max64(table.count, 2);
    return task_ok(task);
}

void colors_find_states(const struct recording *recording, const struct meaning *meaning,
                        struct numbers numbers, uint8_t *states) {
    struct color_table table = {0};
    for (int state = 0; state < meaning->states && meaning->has_state[state]; state++)
        index_of(&table, meaning->colors[state]);
    for (size_t first = 0; first < numbers.count; first += BATCH_SIZE) {
        uint32_t colors[BATCH_SIZE];
        size_t count = read_batch(recording, numbers, first, colors);
        /* A file that has changed since it was tallied may have other colours. */
        for (size_t i = 0; i < count; i++)
            *states++ = (uint8_t)clamp64(index_of(&table, colors[i]), 0, meaning->states - 1);
    }
}
