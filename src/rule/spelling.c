/* Rules as other programs spell them. Those that lifegif runs are put into Golly's notation, and the others
 * are refused by their family's name. */
#include "rule/larger.h"

#include <inttypes.h>
#include <string.h>

static bool take_number(struct slice *text, const char *mark, int64_t *value) {
    return slice_take(text, mark) && slice_take_integer(text, value) && *value >= 0;
}

/* Catagolue's Larger than Life, after its range: b34t45s34t58. */
static bool respell_limits(struct task *task, struct slice text, struct buffer *golly) {
    int64_t birth[2];
    int64_t survival[2];
    bool whole = take_number(&text, "b", &birth[0]) && take_number(&text, "t", &birth[1]) &&
                 take_number(&text, "s", &survival[0]) && take_number(&text, "t", &survival[1]) &&
                 slice_empty(text);
    return whole && buffer_printf(task, golly, ",M1,S%" PRId64 "..%" PRId64 ",B%" PRId64 "..%" PRId64 ",NM",
                                  survival[0], survival[1], birth[0], birth[1]);
}

/* The lowest bit of the last digit stands for one neighbour. */
static void list_bits(struct task *task, struct slice digits, const char *separator, struct buffer *golly) {
    for (size_t bit = 0; bit < 4 * slice_size(digits); bit++) {
        if (!(hex_value(*(digits.end - 1 - bit / 4)) >> bit % 4 & 1))
            continue;
        buffer_printf(task, golly, "%s%zu", separator, bit + 1);
        separator = ",";
    }
}

/* Catagolue's higher-range rules, after their range: b, hexadecimal digits, s, as many, and z for survival on
 * 0.
 */
static bool respell_bits(struct task *task, struct slice text, int64_t range, struct buffer *golly) {
    static const char DIGITS[] = "0123456789abcdefABCDEF";
    size_t count = (size_t)(range * (range + 1));
    if (!slice_take(&text, "b") || slice_size(text) < 2 * count + 1)
        return false;
    struct slice birth = {text.at, text.at + count};
    struct slice survival = {birth.end + 1, birth.end + 1 + count};
    struct slice rest = {survival.end, text.end};
    bool on_zero = slice_take(&rest, "z");
    if (to_lower(*birth.end) != 's' || !slice_only(birth, DIGITS) || !slice_only(survival, DIGITS) ||
        !slice_empty(rest))
        return false;
    buffer_add(task, golly, on_zero ? ",S0" : ",S");
    list_bits(task, survival, on_zero ? "," : "", golly);
    buffer_add(task, golly, ",B");
    list_bits(task, birth, "", golly);
    return true;
}

static bool respell_catagolue(struct task *task, struct slice text, struct buffer *golly) {
    int64_t states = 0;
    int64_t range;
    if (!slice_empty(text) && to_lower(*text.at) == 'g' && !take_number(&text, "g", &states))
        return false;
    if (!take_number(&text, "r", &range) || range > LARGER_LONGEST_RANGE)
        return false;
    buffer_printf(task, golly, "R%" PRId64 ",C%" PRId64, range, states);
    return respell_limits(task, text, golly) || respell_bits(task, text, range, golly);
}

/* X, Y and Z stand for 10, 11 and 12. */
static void list_triangular_counts(struct task *task, struct slice counts, struct buffer *golly) {
    for (const char *at = counts.at; at < counts.end; at++)
        buffer_printf(task, golly, "%s%d", at > counts.at ? "," : "",
                      is_digit(*at) ? *at - '0' : to_lower(*at) - 'x' + 10);
}

static struct slice take_triangular_counts(struct slice *text) {
    struct slice counts = {text->at, text->at};
    while (counts.end < text->end && strchr("0123456789xyz", to_lower(*counts.end)))
        counts.end++;
    text->at = counts.end;
    return counts;
}

/* LifeViewer's triangular rules, as in B456/S34L: with all twelve neighbours, those across the edges, or
 * those at the vertices alone. */
static bool respell_triangular(struct task *task, struct slice text, struct buffer *golly) {
    static const struct {
        const char *suffix, *range, *neighborhood;
    } KINDS[] = {{"L", "1", "L"}, {"LE", "1", "@58L"}, {"LV", "2", "@06E5C0L"}};
    if (!slice_take(&text, "b"))
        return false;
    struct slice birth = take_triangular_counts(&text);
    slice_take(&text, "/");
    if (!slice_take(&text, "s"))
        return false;
    struct slice survival = take_triangular_counts(&text);
    int64_t states = 0;
    if (slice_take(&text, "/") && !take_number(&text, "", &states))
        return false;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (!slice_is(text, KINDS[i].suffix))
            continue;
        buffer_printf(task, golly, "R%s,C%" PRId64 ",S", KINDS[i].range, states);
        list_triangular_counts(task, survival, golly);
        buffer_add(task, golly, ",B");
        list_triangular_counts(task, birth, golly);
        return buffer_printf(task, golly, ",N%s", KINDS[i].neighborhood);
    }
    return false;
}

void rule_respell(struct task *task, struct slice text, struct buffer *golly) {
    if (respell_catagolue(task, text, golly))
        return;
    buffer_truncate(golly, 0);
    respell_triangular(task, text, golly);
}

static bool is_margolus(struct slice text) {
    if (slice_take(&text, "ms,d"))
        return true;
    return slice_take(&text, "m") && memchr(text.at, ',', slice_size(text)) &&
           slice_only(text, "0123456789,; ");
}

/* As in R1,D0,S2-3,B3,NM, or B3/S23/D. */
static bool is_deficient(struct slice text) {
    int64_t range;
    struct slice rest = text;
    if (slice_take(&rest, "r") && slice_take_integer(&rest, &range) && slice_take(&rest, ",d"))
        return true;
    slice_split(&text, '/');
    slice_split(&text, '/');
    return slice_take(&text, "d") && slice_only(text, "01");
}

bool rule_check_family(struct task *task, const char *text) {
    struct slice rest = slice_of(text);
    const char *family = NULL;
    if (strchr(text, '|'))
        family = "an alternating rule";
    else if (is_margolus(rest))
        family = "a Margolus rule";
    else if (is_deficient(rest))
        family = "a deficient rule";
    else if (slice_take(&rest, "2pca4") || slice_take(&rest, "pca_"))
        family = "a partitioned (PCA) rule";
    else if (slice_is(rest, "Nobili32") || slice_is(rest, "Hutton32"))
        family = "one of the 32-state extensions of von Neumann's rule";
    return !family ||
           task_reject(task,
                       "\"%.80s\" is %s, which lifegif does not have built in; give a .rule file for it as "
                       "--rule",
                       text, family);
}
