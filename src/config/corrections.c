/* A member is translated into the members that lifegif would take for it, which are then spelled as a
 * config's lines or as flags. Some translations take in the member's neighbours, as `width` does `height`.
 * Each of those gets the same line, so the user can replace them all by it. */
#include "config/corrections.h"

#include "config/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* How a guessed key's value becomes that of the real key. */
enum meaning {
    SAME_VALUE,
    WIDTH,
    HEIGHT,
    MILLISECONDS,
    REPEATS,
    WRAPS,
    DEAD_COLOR,
    LIVE_COLOR,
    LINE_COLOR,
    CLEAR_GROUND
};

struct guess {
    enum key key;
    enum meaning meaning;
    const char *words; /* parted by spaces */
};

static const struct guess GUESSES[] = {
    {KEY_GENERATIONS, SAME_VALUE,
     "frames steps iterations gens ticks num_generations num_frames num_steps max_generations"},
    {KEY_PATTERN, SAME_VALUE, "file input rle cells board patterns initial initial_state initial_pattern"},
    {KEY_OUTPUT, SAME_VALUE, "out outfile output_file output_path filename path"},
    {KEY_RULE, SAME_VALUE, "rules ruleset rulestring"},
    {KEY_SEED, SAME_VALUE, "random_seed"},
    {KEY_DENSITY, SAME_VALUE, "probability fill"},
    {KEY_CELL_SIZE, SAME_VALUE, "scale zoom pixel_size"},
    {KEY_GRIDLINES, SAME_VALUE, "show_grid"},
    {KEY_THEME, SAME_VALUE, "cmap color_scheme palette"},
    {KEY_LABEL, SAME_VALUE, "caption"},
    {KEY_FPS, SAME_VALUE, "speed frame_rate"},
    {KEY_FPS, MILLISECONDS, "delay interval frame_delay frame_duration delay_ms"},
    {KEY_GRID, WIDTH, "width cols grid_width"},
    {KEY_GRID, HEIGHT, "height rows grid_height"},
    {KEY_PLAYS, REPEATS, "loop loops repeat"},
    {KEY_TOPOLOGY, WRAPS, "wrap wrap_around wrap_edges toroidal torus periodic"},
    {KEY_COLORS, DEAD_COLOR, "bg background background_color bg_color dead dead_color"},
    {KEY_COLORS, LIVE_COLOR, "fg foreground foreground_color alive alive_color live_color cell_color color"},
    {KEY_COLORS, LINE_COLOR, "grid_color"},
    {KEY_COLORS, CLEAR_GROUND, "transparent"},
};

/* A longer line is not worth repeating: the user only has to rename its key. */
enum { LONGEST_LINE = 200 };
/* A grid this wide would have cells of one or two pixels, so the number more likely counts pixels. */
enum { LIKELY_PIXELS = 300 };

/* NULL if there is none. */
static const struct guess *find_guess(const char *typed) {
    for (size_t i = 0; i < COUNT_OF(GUESSES); i++)
        for (struct slice rest = slice_of(GUESSES[i].words); !slice_empty(rest);) {
            struct slice next = slice_split(&rest, ' ');
            char word[32];
            snprintf(word, sizeof word, "%.*s", (int)slice_size(next), next.at);
            if (text_same_name(typed, word))
                return &GUESSES[i];
        }
    return NULL;
}

bool correction_knows(const char *word) {
    return find_guess(word) != NULL;
}

/* The member's guess, or else the key that it is or nearly spells. The key is KEY_COUNT if there is none. */
static struct guess interpret(const cJSON *member) {
    const struct guess *guess = find_guess(member->string);
    const char *text = cJSON_GetStringValue(member);
    const struct format *format = text ? format_of_file(text) : NULL;
    if (text_same_name(member->string, "file") && format && !format->why_no_picture)
        return (struct guess){.key = KEY_OUTPUT};
    if (guess)
        return *guess;
    struct speller speller;
    enum key key = option_find(member->string, &speller);
    if (key == KEY_COUNT && speller.best)
        key = option_find(speller.best, &(struct speller){0});
    bool flag;
    if (key != KEY_COUNT && OPTIONS[key].type == OPTION_BOOLEAN && !value_is_boolean(member, &flag))
        key = KEY_COUNT;
    return (struct guess){.key = key};
}

/* The members to write in place of some. */
struct translation {
    struct task *task;
    cJSON *members;
    struct size sides; /* of a grid among them that could also be a canvas; else 0 */
};

/* Takes over the value, which may be NULL after a failure. */
static bool put(struct task *task, cJSON *object, const char *key, cJSON *value) {
    if (!json_checked(task, value))
        return false;
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    return cJSON_AddItemToObjectCS(object, key, value);
}

static bool put_key(const struct translation *translation, enum key key, cJSON *value) {
    return put(translation->task, translation->members, OPTIONS[key].key, value);
}

static bool translate_sides(struct translation *translation, const cJSON *group) {
    struct size size = {0};
    bool counts_cells = false;
    for (const cJSON *member = group->child; member; member = member->next) {
        enum meaning meaning = interpret(member).meaning;
        if (key_matches(member->string, "columns") && !size.width)
            meaning = WIDTH;
        if (meaning != WIDTH && meaning != HEIGHT)
            continue;
        if (!value_is_integer(member, meaning == WIDTH ? &size.width : &size.height))
            return false;
        counts_cells |= !key_matches(member->string, "width") && !key_matches(member->string, "height");
    }
    size.width = size.width ? size.width : size.height;
    size.height = size.height ? size.height : size.width;
    if (!counts_cells && !(group->string && key_matches(group->string, "grid")))
        translation->sides = size;
    char text[2 * DECIMAL_SIZE];
    snprintf(text, sizeof text, "%lldx%lld", (long long)size.width, (long long)size.height);
    bool counts_pixels = max64(translation->sides.width, translation->sides.height) >= LIKELY_PIXELS;
    return put_key(translation, counts_pixels ? KEY_SIZE : KEY_GRID, cJSON_CreateString(text));
}

static void put_color(struct task *task, cJSON *colors, const cJSON *member) {
    bool is_clear;
    switch (interpret(member).meaning) {
    case DEAD_COLOR:
        put(task, colors, "dead", cJSON_Duplicate(member, true));
        break;
    case LIVE_COLOR:
        put(task, colors, "alive", cJSON_Duplicate(member, true));
        break;
    case LINE_COLOR:
        put(task, colors, "grid", cJSON_Duplicate(member, true));
        break;
    case CLEAR_GROUND:
        if (value_is_boolean(member, &is_clear) && is_clear)
            put(task, colors, "dead", cJSON_CreateString("transparent"));
        break;
    default:
        break;
    }
}

static bool translate_colors(const struct translation *translation, const cJSON *group) {
    const cJSON *given = cJSON_GetObjectItem(group, OPTIONS[KEY_COLORS].key);
    cJSON *colors = cJSON_IsObject(given) ? cJSON_Duplicate(given, true) : cJSON_CreateObject();
    if (!put_key(translation, KEY_COLORS, colors))
        return false;
    for (const cJSON *member = group->child; member; member = member->next)
        put_color(translation->task, colors, member);
    return task_ok(translation->task);
}

/* No animation shows a frame for less than 5 ms, so a smaller number counts seconds. */
static bool translate_delay(const struct translation *translation, const cJSON *member) {
    struct task trial = task_fork(translation->task);
    double delay;
    if (!value_real((struct setting){&trial, &(struct layer){0}, member->string, member}, 0.001, 1e5, &delay))
        return false;
    double fps = delay < 5 ? 1 / delay : 1000 / delay;
    return put_key(translation, KEY_FPS, cJSON_CreateNumber(round(fps * 100) / 100));
}

/* False if the member has no evident meaning. */
static bool translate_member(struct translation *translation, const cJSON *group, const cJSON *member) {
    struct guess guess = interpret(member);
    bool flag;
    bool is_boolean = value_is_boolean(member, &flag);
    switch (guess.meaning) {
    case SAME_VALUE:
        return guess.key != KEY_COUNT && put_key(translation, guess.key, cJSON_Duplicate(member, true));
    case WIDTH:
    case HEIGHT:
        return translate_sides(translation, group);
    case MILLISECONDS:
        return translate_delay(translation, member);
    case REPEATS:
        return put_key(translation, KEY_PLAYS,
                       is_boolean ? cJSON_CreateNumber(flag ? 0 : 1) : cJSON_Duplicate(member, true));
    case WRAPS:
        return is_boolean && put_key(translation, KEY_TOPOLOGY, cJSON_CreateString(flag ? "torus" : "plane"));
    default:
        return translate_colors(translation, group);
    }
}

/* People gather keys under headings, such as "simulation", which a config does not have. */
static bool translate_group(struct translation *translation, const cJSON *group) {
    if (!cJSON_IsObject(group) || !group->child)
        return false;
    for (const cJSON *member = group->child; member; member = member->next) {
        bool is_side = key_matches(member->string, "columns") && cJSON_GetObjectItem(group, "rows");
        if (!is_side && !translate_member(translation, group, member))
            return false;
    }
    return true;
}

static void spell_flag(struct task *task, const cJSON *member, struct buffer *line) {
    size_t start = line->size;
    if (buffer_printf(task, line, "--%s", member->string))
        key_spell_as_flag(line->data + start);
    struct buffer value = {0};
    if (cJSON_IsString(member))
        buffer_add(task, &value, member->valuestring);
    else
        json_print(task, &value, member);
    const char *quote = strpbrk(buffer_text(&value), " \"#{[$!*?;&|<>()") ? "'" : "";
    buffer_printf(task, line, " %s%s%s", quote, buffer_text(&value), quote);
    buffer_free(&value);
}

static void spell(const struct translation *translation, const struct layer *layer, struct buffer *line) {
    struct task *task = translation->task;
    for (const cJSON *member = translation->members->child; member; member = member->next) {
        if (line->size)
            buffer_add(task, line, layer->file ? ", " : " ");
        if (!layer->file)
            spell_flag(task, member, line);
        else if (buffer_printf(task, line, "\"%s\": ", member->string))
            json_print(task, line, member);
    }
}

/* Whether the layer already has the one key that the translation sets, and it cannot take more. */
static bool is_given_already(const struct translation *translation, const struct layer *layer,
                             const cJSON *wrong) {
    const cJSON *only = translation->members->child;
    if (only->next || key_matches(only->string, OPTIONS[KEY_COLORS].key))
        return false;
    for (const cJSON *member = layer->object->child; member; member = member->next)
        if (member != wrong && key_matches(member->string, only->string))
            return true;
    return false;
}

static void add_cure(const struct translation *translation, const struct layer *layer, const cJSON *wrong,
                     struct buffer *cure) {
    struct task *task = translation->task;
    const char *key = translation->members->child->string;
    struct buffer line = {0};
    spell(translation, layer, &line);
    if (is_given_already(translation, layer, wrong))
        buffer_printf(task, cure, "leave it out, since \"%s\" sets that", key);
    else if (line.size > LONGEST_LINE && !translation->members->child->next)
        buffer_printf(task, cure, "rename it to \"%s\"", key);
    else
        buffer_printf(task, cure, "write %s in its place", buffer_text(&line));
    if (translation->sides.width)
        buffer_add(task, cure, " (\"grid\" counts cells, and \"size\" pixels)");
    else if (interpret(wrong).meaning == HEIGHT && cJSON_GetObjectItem(layer->object, "columns"))
        buffer_add(task, cure, ", and leave out \"columns\", which counts panels");
    buffer_free(&line);
}

static void reject_with_cure(struct task *task, const struct layer *layer, const cJSON *member,
                             const char *cure) {
    if (layer->file)
        task_record(task, FAILURE_INPUT, "%s: line %d: unknown key \"%.60s\"; %s", layer->file,
                    json_line(member), member->string, cure);
    else
        task_record(task, FAILURE_INPUT, "unknown option --%.60s; %s", member->string, cure);
}

static bool holds_rows(const cJSON *value) {
    return cJSON_IsArray(value) && cJSON_IsArray(value->child) && cJSON_IsNumber(value->child->child);
}

enum key correction_reject_key(struct task *task, const struct layer *layer, const cJSON *member) {
    struct translation translation = {.task = task, .members = json_checked(task, cJSON_CreateObject())};
    struct guess guess = interpret(member);
    struct buffer cure = {0};
    if (!translation.members)
        return KEY_COUNT;
    if (guess.key == KEY_COUNT ? translate_group(&translation, member)
                               : translate_member(&translation, layer->object, member))
        add_cure(&translation, layer, member, &cure);
    else if (guess.key != KEY_COUNT)
        buffer_printf(task, &cure, "use \"%s\", which is %s", OPTIONS[guess.key].key,
                      OPTIONS[guess.key].help);
    else if (holds_rows(member))
        buffer_add(task, &cure, "if its array is the board, rename it to \"pattern\"");
    else
        buffer_add(task, &cure, "leave it out, or find the key in `lifegif --help`");
    reject_with_cure(task, layer, member, buffer_text(&cure));
    buffer_free(&cure);
    cJSON_Delete(translation.members);
    return guess.meaning == SAME_VALUE ? guess.key : KEY_COUNT;
}

/* To many people, the seed is the first board, and the grid is its cells. */
static bool is_meant_as_pattern(enum key key, const cJSON *value) {
    bool is_word = cJSON_IsString(value) && is_letter(*value->valuestring);
    if (key == KEY_SEED)
        return is_word || (cJSON_IsArray(value) && !cJSON_IsNumber(value->child));
    return key == KEY_GRID && holds_rows(value);
}

/* Returns what is wrong with the value, or NULL if it has no evident meaning. */
static const char *translate_value(struct translation *translation, enum key key, const cJSON *value) {
    int64_t percent;
    if (is_meant_as_pattern(key, value) && put_key(translation, KEY_PATTERN, cJSON_Duplicate(value, true)))
        return key == KEY_SEED ? "this is the number from which a random soup is made"
                               : "this is the board's size";
    if (key == KEY_DENSITY && value_is_integer(value, &percent) && percent > 1 && percent <= 100 &&
        put_key(translation, KEY_DENSITY, cJSON_CreateNumber((double)percent / 100)))
        return "this is a share from 0 to 1";
    bool is_heading = key == KEY_GRID || key == KEY_OUTPUT;
    if (is_heading && translate_group(translation, value) &&
        (key == KEY_OUTPUT || translation->members->child->next))
        return "this key holds no others";
    return NULL;
}

void correction_improve_error(enum key key, struct setting setting) {
    struct task trial = task_fork(setting.task);
    struct translation translation = {.task = &trial, .members = cJSON_CreateObject()};
    const char *fault = translation.members ? translate_value(&translation, key, setting.value) : NULL;
    struct buffer cure = {0};
    if (fault)
        add_cure(&translation, setting.layer, setting.value, &cure);
    if (fault && task_ok(&trial) && setting.task->failure == FAILURE_INPUT) {
        task_recover(setting.task);
        setting_refuse(setting, "%s; %s", fault, cure.data);
    }
    buffer_free(&cure);
    cJSON_Delete(translation.members);
}

void correction_warn_of_units(struct task *task, const struct job *job, const struct format *format) {
    /* In pixels, this is an icon. */
    enum { LARGEST_LIKELY_GRID = 100 };
    /* Pillow's duration is a frame's, in milliseconds, and is seldom less. Few pictures last so many seconds.
     */
    enum { SHORTEST_LIKELY_DELAY = 50 };
    bool has_cells_given = job_has(job, KEY_GRID) || job_has(job, KEY_VIEW);
    if (job_asks(job, KEY_SIZE) && !has_cells_given &&
        max64(job->size.width, job->size.height) <= LARGEST_LIKELY_GRID)
        task_warn(task,
                  "size counts pixels; for a board of so many cells, write \"grid\": \"%dx%d\" in its place",
                  (int)job->size.width, (int)job->size.height);
    double duration = job->playback.duration;
    bool is_long_on_purpose = format->is_video || job->shots.count || job_has(job, KEY_FPS);
    if (duration >= SHORTEST_LIKELY_DELAY && format->is_timed && !is_long_on_purpose)
        task_warn(task,
                  "duration is the whole picture's, in seconds; for %g ms a frame, write \"fps\": %.4g in "
                  "its place",
                  duration, 1000 / duration);
}
