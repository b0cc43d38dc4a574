#include "engine/byte_step.h"

#include "base/memory.h"

#include <string.h>

enum { MEMO_BITS = 14 };
/* A look-up in a table of this many words, 65,536 transitions, takes microseconds: worth a look at the clock.
 */
enum { SLOW_TABLE_WORDS = 1024 };

typedef uint8_t bytes __attribute__((vector_size(16)));

struct memo {
    uint64_t first_eight;
    uint16_t last_plus_one;
    uint8_t next;
};

struct byte_stepper {
    struct task *task;
    const struct rule *rule;
    bool counting; /* a Generations rule that only counts the eight neighbours */
    unsigned
        lives[2]; /* then, for states 0 and 1, a bit for each count of the 3x3 block that gives state 1 */
    struct memo *memo; /* of a rule table, whose look-up is slow */
    uint32_t *sums;
    size_t sums_capacity;
};

struct byte_stepper *byte_stepper_create(struct task *task, const struct rule *rule) {
    struct byte_stepper *stepper =
        memory_alloc(task, 1, sizeof *stepper + (rule->matches ? sizeof(struct memo) << MEMO_BITS : 0));
    if (!stepper)
        return NULL;
    *stepper =
        (struct byte_stepper){.task = task, .rule = rule, .counting = rule->family == RULE_GENERATIONS};
    if (rule->matches)
        stepper->memo = (struct memo *)(stepper + 1);
    for (int checking = 0; checking < 2; checking++)
        for (unsigned index = 0; index < RULE_TABLE_SIZE && stepper->counting; index++) {
            unsigned *lives = &stepper->lives[(index & PLACE_BIT(CENTER)) != 0];
            *lives |= (unsigned)rule->table[0][index] << count_bits(index);
            stepper->counting = (*lives >> count_bits(index) & 1) == rule->table[0][index];
        }
    return stepper;
}

void byte_stepper_destroy(struct byte_stepper *stepper) {
    if (stepper)
        memory_free(stepper->sums);
    memory_free(stepper);
}

uint64_t byte_stepper_cost(const struct byte_stepper *stepper) {
    return stepper->counting ? 5 : stepper->rule->family == RULE_FUNCTION ? 80 : 30;
}

static bytes load(const uint8_t *from) {
    bytes value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Sixteen cells at a time, with comparisons in place of the table. The last stretch overlaps the one before.
 */
static void count_row(const struct byte_stepper *stepper, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                      int64_t width) {
    uint8_t last_state = (uint8_t)(stepper->rule->states - 1);
    bytes wanted[20];
    int wanted_count = 0;
    for (int i = 0; i < 32; i++)
        if (stepper->lives[i / 16] >> i % 16 & 1)
            wanted[wanted_count++] = (bytes){0} + (uint8_t)i;
    for (int64_t next = 0; next < width; next += 16) {
        int64_t x = min64(next, width - 16);
        bytes own = load(in + x), key = (bytes)(own == 1) & 16, lives = {0};
#pragma GCC unroll 9
        for (int place = 0; place < PLACES; place++)
            key -= (bytes)(load(in + x + (place / 3 - 1) * stride + place % 3 - 1) == 1);
        for (int i = 0; i < wanted_count; i++)
            lives |= (bytes)(key == wanted[i]);
        lives &= (bytes)((own & 0xfe) == 0);
        bytes aged = (own + 1) & ~(bytes)((own == 0) | (own == last_state)),
              result = (lives & 1) | (aged & ~lives);
        memcpy(out + x, &result, sizeof result);
    }
}

static void table_row(const struct rule *rule, int parity, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                      int64_t width) {
    unsigned index = 0;
    for (int64_t x = -2; x < width; x++) {
        index = (index << 1 & 0666) | (unsigned)(in[x + 1 - stride] == 1) << 6 |
                (unsigned)(in[x + 1] == 1) << 3 | (in[x + 1 + stride] == 1);
        if (x >= 0)
            out[x] = in[x] < 2 && rule->table[parity][index] ? 1 : rule_aged(rule, in[x]);
    }
}

static void function_row(const struct byte_stepper *stepper, const uint8_t *in, uint8_t *out,
                         ptrdiff_t stride, int64_t width) {
    const struct rule *rule = stepper->rule;
    bool corners = rule->neighborhood != NEIGHBORHOOD_VON_NEUMANN;
    for (int64_t x = 0; x < width; x++) {
        uint8_t cells[PLACES];
        uint64_t key = 0;
#pragma GCC unroll 9
        for (int place = 0; place < PLACES; place++) {
            cells[place] = corners || place % 2 || place == CENTER
                               ? in[x + (place / 3 - 1) * stride + place % 3 - 1]
                               : 0;
            if (place < SOUTH_EAST)
                key = key << 8 | cells[place];
        }
        if (!stepper->memo) {
            out[x] = rule->next(rule, cells);
            continue;
        }
        struct memo *memo =
            &stepper->memo[((key ^ key >> 31) + cells[SOUTH_EAST] * 0x10001001U) * 0x9e3779b97f4a7c15U >>
                           (64 - MEMO_BITS)];
        if (memo->first_eight != key || memo->last_plus_one != cells[SOUTH_EAST] + 1) {
            if (rule->size >= SLOW_TABLE_WORDS && !task_continue(stepper->task))
                return;
            *memo = (struct memo){key, (uint16_t)(cells[SOUTH_EAST] + 1), rule->next(rule, cells)};
        }
        out[x] = memo->next;
    }
}

/* How far the neighbourhood reaches sideways, `down` rows from the middle. */
static int64_t reach(const struct rule *rule, int64_t down) {
    int64_t across = rule->range - abs64(down);
    while (rule->neighborhood == NEIGHBORHOOD_CIRCULAR &&
           (across + 1) * (across + 1) + down * down <= (int64_t)rule->range * (rule->range + 1))
        across++;
    return across;
}

/* With a table of the live cells above and left of each place, any rectangle is counted in four look-ups: the
 * whole neighbourhood if it is square, else each of its rows. */
static bool step_larger(struct byte_stepper *stepper, const uint8_t *in, uint8_t *out, ptrdiff_t stride,
                        int64_t width, int64_t height) {
    const struct rule *rule = stepper->rule;
    int64_t range = rule->range, pitch = width + 2 * range + 1, rows = height + 2 * range + 1;
    bool square = rule->neighborhood == NEIGHBORHOOD_MOORE;
    if (!memory_reserve(stepper->task, &stepper->sums, &stepper->sums_capacity, (size_t)(pitch * (rows + 2)),
                        sizeof *stepper->sums))
        return false;
    uint32_t *sums = stepper->sums, *restrict counts = sums + pitch * rows, *reaches = counts + pitch;
    memset(sums, 0, (size_t)pitch * sizeof *sums);
    for (int64_t y = 1; y < rows; y++) {
        const uint8_t *cells = in + (y - 1 - range) * stride - range;
        uint32_t *row = sums + y * pitch, sum = 0;
        row[0] = 0;
        for (int64_t x = 1; x < pitch; x++)
            row[x] = sum += cells[x - 1] == 1;
        for (int64_t x = 1; square && x < pitch; x++)
            row[x] += row[x - pitch];
    }
    for (int64_t down = -range; !square && down <= range; down++)
        reaches[down + range] = (uint32_t)reach(rule, down);
    for (int64_t y = 0; y < height && (y % 64 || task_continue(stepper->task));
         y++, in += stride, out += stride) {
        const uint32_t *top = sums + y * pitch, *bottom = top + (2 * range + 1) * pitch;
        for (int64_t x = 0; x < width; x++)
            counts[x] = square ? bottom[x + 2 * range + 1] - bottom[x] - top[x + 2 * range + 1] + top[x] : 0;
        for (int64_t down = 0; !square && down <= 2 * range; down++) {
            const uint32_t *row = top + (down + 1) * pitch + range, *left = row - reaches[down],
                           *right = row + reaches[down] + 1;
            for (int64_t x = 0; x < width; x++)
                counts[x] += right[x] - left[x];
        }
        for (int64_t x = 0; x < width; x++) {
            const int64_t *limits = in[x] ? rule->larger.survive : rule->larger.birth;
            int64_t count = (int64_t)counts[x] - (in[x] == 1 && !rule->larger.counts_center);
            bool lives = (in[x] < 2) & (count >= limits[0]) & (count <= limits[1]);
            out[x] = lives ? 1 : rule_aged(rule, in[x]);
        }
    }
    return task_ok(stepper->task);
}

bool byte_stepper_run(struct byte_stepper *stepper, int parity, const uint8_t *in, uint8_t *out,
                      ptrdiff_t stride, int64_t width, int64_t height) {
    if (stepper->rule->family == RULE_LARGER)
        return step_larger(stepper, in, out, stride, width, height);
    for (int64_t y = 0; y < height; y++, in += stride, out += stride) {
        if (stepper->counting && width >= 16)
            count_row(stepper, in, out, stride, width);
        else if (stepper->rule->family == RULE_FUNCTION)
            function_row(stepper, in, out, stride, width);
        else
            table_row(stepper->rule, parity, in, out, stride, width);
        if (y % 256 == 255 && !task_continue(stepper->task))
            return false;
    }
    return task_ok(stepper->task);
}
