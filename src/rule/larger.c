/* The notations of wide neighbourhoods: MCell's Larger than Life (R5,C0,M1,S34..58,B34..45,NM), Kellie
 * Evans's (5,34,45,34,58), and the higher-range outer-totalistic one (R5,C0,S33-57,B34-45), which never
 * counts the middle and may list any counts. */
#include "rule/larger.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

/* More than any sum, and far from overflow. */
enum { LARGEST_COUNT = 1 << 27 };

/* What a rule's text says. */
struct notation {
    bool lists; /* it is the third */
    int64_t range, states, counts_center;
    struct condition birth, survival;
    struct reach reach;
    struct slice state_weights;
};

static bool take_field(struct slice *text, const char *mark, int64_t *value) {
    return slice_take(text, ",") && slice_take(text, mark) && slice_take_integer(text, value) && *value >= 0;
}

static bool add_limits(struct condition *condition, int64_t least, int64_t most) {
    if (condition->count == LARGER_MOST_LIMITS || most < 0 || max64(least, most) > LARGEST_COUNT)
        return false;
    condition->items[condition->count++] = (struct limits){(int32_t)least, (int32_t)most};
    return true;
}

static bool take_limits(struct slice *text, const char *mark, struct condition *condition) {
    int64_t least;
    int64_t most;
    return take_field(text, mark, &least) && (slice_take(text, "..") || slice_take(text, "-")) &&
           slice_take_integer(text, &most) && add_limits(condition, least, most);
}

static bool take_pair(struct slice *text, struct condition *condition) {
    int64_t least;
    int64_t most;
    return take_field(text, "", &least) && take_field(text, "", &most) && add_limits(condition, least, most);
}

static bool digit_follows(struct slice text) {
    text = slice_trim(text);
    return !slice_empty(text) && is_digit(*text.at);
}

/* Such as ",S2,4-6", or just ",S". */
static bool take_list(struct slice *text, const char *mark, struct condition *condition) {
    if (!slice_take(text, ",") || !slice_take(text, mark))
        return false;
    for (struct slice rest = *text; digit_follows(rest);) {
        int64_t least;
        if (!slice_take_integer(&rest, &least))
            return false;
        int64_t most = least;
        bool spans = slice_take(&rest, "-") || slice_take(&rest, "..");
        if (spans && !slice_take_integer(&rest, &most))
            return false;
        if (most < least || !add_limits(condition, least, most))
            return false;
        *text = rest;
        if (!slice_take(&rest, ","))
            break;
    }
    return true;
}

static bool take_marked_fields(struct slice *text, struct notation *notation) {
    if (!take_field(text, "c", &notation->states))
        return false;
    struct slice rest = *text;
    notation->lists = !take_field(&rest, "m", &notation->counts_center);
    if (notation->lists) {
        notation->counts_center = 0;
        return take_list(text, "s", &notation->survival) && take_list(text, "b", &notation->birth);
    }
    *text = rest;
    return take_limits(text, "s", &notation->survival) && take_limits(text, "b", &notation->birth);
}

static char to_upper(char letter) {
    return (char)(is_letter(letter) ? to_lower(letter) - 'a' + 'A' : letter);
}

static struct slice take_digits(struct slice *text) {
    struct slice digits = {text->at, text->at};
    while (digits.end < text->end && hex_value(*digits.end) >= 0)
        digits.end++;
    text->at = digits.end;
    return digits;
}

/* Reads the end of the text, where the neighbourhood may stand. */
static bool take_reach(struct slice text, struct notation *notation) {
    struct reach *reach = &notation->reach;
    *reach = (struct reach){.letter = 'M', .range = (int)clamp64(notation->range, 0, INT32_MAX)};
    slice_take(&text, ",");
    if (!slice_take(&text, "n") || slice_empty(text))
        return slice_empty(text);
    reach->letter = to_upper(*text.at++);
    if (reach->letter != '@' && reach->letter != 'W')
        return slice_empty(text);
    reach->digits = take_digits(&text);
    if (reach->letter == 'W' && slice_take(&text, ","))
        notation->state_weights = take_digits(&text);
    if (slice_take(&text, "h"))
        reach->tiling = 'H';
    else if (slice_take(&text, "l"))
        reach->tiling = 'L';
    return slice_empty(text);
}

static int compare_limits(const void *first, const void *second) {
    return compare64(((const struct limits *)first)->least, ((const struct limits *)second)->least);
}

/* Sorts the limits, and joins those that touch. */
static void tidy(struct condition *condition) {
    memory_sort(condition->items, condition->count, sizeof *condition->items, compare_limits);
    size_t kept = 0;
    for (size_t i = 0; i < condition->count; i++) {
        struct limits *last = kept ? &condition->items[kept - 1] : NULL;
        if (last && condition->items[i].least <= last->most + 1)
            last->most = (int32_t)max64(last->most, condition->items[i].most);
        else
            condition->items[kept++] = condition->items[i];
    }
    condition->count = kept;
}

static void spell_condition(struct task *task, const struct notation *notation, char mark,
                            const struct condition *condition, struct buffer *name) {
    buffer_printf(task, name, ",%c", mark);
    for (size_t i = 0; i < condition->count; i++) {
        struct limits limits = condition->items[i];
        buffer_printf(task, name, "%s%d", i ? "," : "", limits.least);
        if (!notation->lists || limits.most != limits.least)
            buffer_printf(task, name, "%s%d", notation->lists ? "-" : "..", limits.most);
    }
}

static void spell_digits(struct task *task, struct slice digits, struct buffer *name) {
    for (; !slice_empty(digits); digits.at++)
        buffer_printf(task, name, "%c", to_upper(*digits.at));
}

static bool give_name(struct task *task, const struct notation *notation, struct rule *rule) {
    const struct reach *reach = &notation->reach;
    struct buffer name = {0};
    buffer_printf(task, &name, "R%d,C%d", reach->range, rule->states > 2 ? rule->states : 0);
    if (!notation->lists)
        buffer_printf(task, &name, ",M%d", (int)notation->counts_center);
    spell_condition(task, notation, 'S', &notation->survival, &name);
    spell_condition(task, notation, 'B', &notation->birth, &name);
    if (!notation->lists || reach->letter != 'M')
        buffer_printf(task, &name, ",N%c", reach->letter);
    spell_digits(task, reach->digits, &name);
    if (!slice_empty(notation->state_weights))
        buffer_add(task, &name, ",");
    spell_digits(task, notation->state_weights, &name);
    if (reach->tiling)
        buffer_printf(task, &name, "%c", reach->tiling);
    if (name.size >= sizeof rule->name)
        task_record(task, FAILURE_INPUT, "it is past the limit of 4,095 characters; use a smaller range");
    snprintf(rule->name, sizeof rule->name, "%s", buffer_text(&name));
    buffer_free(&name);
    return task_ok(task);
}

static bool holds(const struct condition *condition, int32_t sum) {
    for (size_t i = 0; i < condition->count; i++)
        if (sum >= condition->items[i].least && sum <= condition->items[i].most)
            return true;
    return false;
}

static void hide_background(struct rule *rule) {
    struct larger *larger = rule->definition;
    if (rule->states > 2 || !holds(&larger->birth, 0))
        return;
    rule->alternates = !holds(&larger->survival, larger->total);
    larger->negative = rule->alternates ? NEGATIVE_BY_TURNS : NEGATIVE_ALWAYS;
}

static bool weigh_states(struct task *task, struct slice digits, const struct rule *rule,
                         struct larger *larger) {
    larger->state_weights[1] = 1;
    larger->weighs_states = !slice_empty(digits);
    if (larger->weighs_states && slice_size(digits) != (size_t)rule->states)
        return task_reject(task, "it needs a weight for each of its %d states, and has %zu", rule->states,
                           slice_size(digits));
    for (size_t state = 0; state < slice_size(digits); state++)
        larger->state_weights[state] = (uint8_t)hex_value(digits.at[state]);
    return true;
}

/* A birth needs so many live cells that it must see several columns or rows of the pattern. */
static int find_barren_rim(const struct larger *larger, int range) {
    if (!larger->square || larger->weighs_states)
        return 0;
    int64_t least = larger->total;
    for (size_t i = 0; i < larger->birth.count; i++)
        least = min64(least, larger->birth.items[i].least);
    return (int)clamp64(ceil_div(max64(least, 0), 2 * (int64_t)range + 1) - 1, 0, range);
}

static struct larger *create(struct task *task, const struct notation *notation) {
    const struct reach *reach = &notation->reach;
    size_t count = reach_stretches(reach, NULL);
    struct larger *larger = memory_alloc(task, 1, sizeof *larger + count * sizeof *larger->stretches);
    if (!larger)
        return NULL;
    larger->birth = notation->birth;
    larger->survival = notation->survival;
    larger->square = reach->letter == 'M';
    larger->shows_background = !notation->lists && strchr("MNC", reach->letter);
    larger->stretch_count = reach_stretches(reach, larger->stretches);
    for (size_t i = 0; i < count; i++)
        larger->total +=
            (larger->stretches[i].right - larger->stretches[i].left) * larger->stretches[i].weight;
    bool leaves_out_center = !notation->counts_center && reach->letter != 'W';
    for (size_t i = 0; leaves_out_center && i < larger->survival.count; i++) {
        larger->survival.items[i].least++;
        larger->survival.items[i].most++;
    }
    return larger;
}

static bool define(struct task *task, struct notation *notation, struct rule *rule) {
    if (!reach_validate(task, &notation->reach))
        return false;
    if (notation->states > RULE_MOST_STATES || notation->counts_center > 1)
        return task_reject(task, "C goes up to 256, and M is 0 or 1");
    tidy(&notation->birth);
    tidy(&notation->survival);
    struct larger *larger = create(task, notation);
    rule->definition = larger;
    rule->neighborhood = reach_tiling(&notation->reach);
    rule->range = reach_extent(&notation->reach);
    rule->states = (int)max64(notation->states, 2);
    rule->ages = true;
    if (!larger || !weigh_states(task, notation->state_weights, rule, larger))
        return false;
    rule->barren_rim = find_barren_rim(larger, rule->range);
    size_t pairs = larger->square ? 0 : larger->stretch_count / 2;
    rule->prices = (struct rule_prices){.cell = 1.9 + (double)pairs / 2};
    /* Golly widens a grid that is narrower than twice the range. */
    if (rule->has_grid) {
        rule->grid.width = max64(rule->grid.width, 2 * (int64_t)rule->range);
        rule->grid.height = max64(rule->grid.height, 2 * (int64_t)rule->range);
    }
    if (!larger->shows_background)
        hide_background(rule);
    return give_name(task, notation, rule);
}

static bool parse(struct task *task, struct slice text, struct rule *rule) {
    struct notation notation = {.states = 2, .counts_center = 1};
    struct slice rest = text;
    bool marked = slice_take(&rest, "r");
    if (!slice_take_integer(&rest, &notation.range) || !slice_take(&(struct slice){rest.at, rest.end}, ","))
        return false;
    if (!marked && !(take_pair(&rest, &notation.birth) && take_pair(&rest, &notation.survival)))
        return false;
    bool has_fields = !marked || take_marked_fields(&rest, &notation);
    if (has_fields && take_reach(rest, &notation))
        define(task, &notation, rule);
    else
        task_record(task, FAILURE_INPUT,
                    "write it as R5,C0,M1,S34..58,B34..45,NM or as R2,C0,S6-9,B7-8,11,NN");
    return task_ok(task) ||
           task_blame(task, "cannot read the Larger than Life rule \"%.*s\"", SLICE_SHOWN(text));
}

static bool take_grid(struct task *task, struct rule *rule, const struct grid *grid) {
    if (!grid_is_bounded(grid))
        hide_background(rule);
    return grid_is_plain(grid) ||
           task_reject(task, "Larger than Life runs on a plain torus or a plane only; choose one of those");
}

/* The stretches are in reading order. */
static bool is_neighbor(const struct rule *rule, int dx, int dy) {
    const struct larger *larger = rule->definition;
    size_t low = 0;
    size_t high = larger->stretch_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct stretch *stretch = &larger->stretches[middle];
        if (stretch->down == dy && dx >= stretch->left && dx < stretch->right)
            return true;
        bool lies_before = stretch->down == dy ? stretch->right <= dx : stretch->down < dy;
        if (lies_before)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

const struct rule_family larger_family = {
    .parse = parse, .stepping = &larger_stepping, .take_grid = take_grid, .is_neighbor = is_neighbor};
