#include "plan/layout/captions.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "config/json.h"
#include "config/options.h"

static bool panels_differ_in(const struct figure_input *figure, enum key key) {
    const struct setting *first = figure->panels[0].job->settings[key];
    for (size_t i = 1; i < figure->count; i++) {
        const struct setting *other = figure->panels[i].job->settings[key];
        if (first != other && (!first || !other || !cJSON_Compare(first->value, other->value, true)))
            return true;
    }
    return false;
}

/* Whether a key's value is a word or a number that the panel does not show already. */
static bool reads_as_caption(enum key key, const cJSON *value) {
    if (key == KEY_TITLE || key == KEY_ARROW || key == KEY_LABEL)
        return false;
    return cJSON_IsString(value) || cJSON_IsNumber(value);
}

static void add_difference(struct task *task, const struct job *job, enum key key, struct buffer *text) {
    const cJSON *value = job_has(job, key) ? job->settings[key]->value : NULL;
    if (key != KEY_RULE && !reads_as_caption(key, value))
        return;
    if (text->size)
        buffer_add(task, text, ", ");
    if (key == KEY_RULE)
        buffer_add(task, text, "{rule_name}");
    else if (cJSON_IsString(value))
        buffer_printf(task, text, "%s %s", OPTIONS[key].key, cJSON_GetStringValue(value));
    else if (buffer_printf(task, text, "%s ", OPTIONS[key].key))
        json_print(task, text, value);
}

struct label captions_choose(struct task *task, const struct figure_input *figure, size_t index,
                             struct arena *arena) {
    const struct panel_input *panel = &figure->panels[index];
    const struct job *job = &panel->scene->job;
    bool is_strip = strip_is_given(&job->frames.strip) && !job->frames.keyframes.count && !job->summary &&
                    job->frames.view.framing != FRAMING_TOUR;
    if (job_has(panel->job, KEY_LABEL) || (figure->count == 1 && job->label.count))
        return job->label;
    struct buffer text = {0};
    bool differs_in_pattern =
        figure->count > 1 && (panels_differ_in(figure, KEY_PATTERN) ||
                              panels_differ_in(figure, KEY_RECORDING) || panel->job->group);
    if (differs_in_pattern && *panel->name)
        buffer_add(task, &text, is_strip || panel->scene->recording ? "{name}" : "{name}\n{nature}");
    for (enum key key = 0; key < KEY_COUNT && !differs_in_pattern; key++)
        if (panels_differ_in(figure, key))
            add_difference(task, panel->job, key, &text);
    if (is_strip)
        buffer_printf(task, &text, "%sgeneration {generation}", text.size ? "\n" : "");
    struct caption caption = {.text = arena_adopt(task, arena, text.data, memory_free), .during = ALWAYS};
    const struct caption *kept = caption.text ? arena_copy(task, arena, &caption, sizeof caption) : NULL;
    return (struct label){.captions = kept, .count = kept ? 1 : 0};
}

struct label captions_of_figure(const struct figure_input *figure) {
    if (!figure->count || !job_asks(figure->job, KEY_LABEL))
        return (struct label){0};
    for (size_t i = 0; i < figure->count; i++)
        if (figure->panels[i].job->settings[KEY_LABEL] == figure->job->settings[KEY_LABEL])
            return (struct label){0};
    return figure->job->label;
}

struct classification_words {
    char period[DECIMAL_SIZE], speed[SPEED_TEXT_SIZE], nature[2 * DECIMAL_SIZE + SPEED_TEXT_SIZE];
};

static void describe_nature(const struct classification *classification, struct classification_words *words) {
    enum kind kind = classification->kind;
    char *text = words->nature;
    size_t size = sizeof words->nature;
    char generation[DECIMAL_SIZE];
    number_format((uint128)classification->settles_at, true, generation);
    if (kind == KIND_STILL_LIFE)
        snprintf(text, size, "still life");
    else if (kind == KIND_OSCILLATOR)
        snprintf(text, size, "period %s", words->period);
    else if (kind == KIND_SPACESHIP)
        snprintf(text, size, "%s", words->speed);
    else if (kind_grows(kind))
        snprintf(text, size, "period %s %s", words->period, kind_name(kind));
    else if (kind == KIND_SETTLES && classification->motion.period > LONGEST_ASH_PERIOD)
        snprintf(text, size, "period %" PRId64 " %s %s", classification->motion.period,
                 classification->ended_earlier ? "by" : "from", generation);
    else if (kind_ends(kind))
        snprintf(text, size, "%s %s %s", kind_name(kind), classification->ended_earlier ? "by" : "at",
                 generation);
}

static const char *name_of_rule(const struct rule *rule) {
    for (size_t i = 0; rule_named(i); i++)
        if (strcmp(rule_named(i)->text, rule->name) == 0)
            return rule_named(i)->name;
    return rule->name;
}

bool captions_gather_facts(const struct panel_input *panel, const struct findings *findings,
                           struct arena *arena, struct label_facts *facts) {
    struct classification_words *words = arena_alloc(source_task(panel->source), arena, 1, sizeof *words);
    if (!words)
        return false;
    const struct classification *classification =
        findings->classification.period_is_given ? &findings->classification : &findings->reported;
    if (kind_is_periodic(classification->kind)) {
        number_format((uint128)classification->motion.period, true, words->period);
        motion_speed(classification->motion, words->speed);
    }
    describe_nature(classification, words);
    const struct scene *scene = panel->scene;
    *facts = (struct label_facts){.name = scene_name(scene, panel->name),
                                  .author = scene->pattern.author.data,
                                  .rule = scene->rule->name,
                                  .rule_name = name_of_rule(scene->rule),
                                  .seed = scene->job.seed,
                                  .kind = kind_name(classification->kind),
                                  .period = words->period,
                                  .speed = words->speed,
                                  .nature = words->nature};
    return true;
}

bool captions_longest_facts(const struct panel *panel, struct source *source, struct label_facts *facts) {
    const struct sequence *sequence = &panel->sequence;
    *facts = panel->facts;
    facts->generation = sequence_last_generation(sequence) - sequence->unseen;
    size_t longest = 0;
    int64_t counted_frames = label_needs_population(panel->label) ? sequence->frames : 0;
    for (int64_t frame = 0; frame < counted_frames; frame++) {
        if (!source_seek(source, sequence_generation(sequence, frame)))
            return false;
        struct amount population = source_amount(source);
        char text[DECIMAL_SIZE];
        size_t length = strlen(amount_format(population, true, text));
        if (length > longest || (length == longest && population.count > facts->population.count)) {
            longest = length;
            facts->population = population;
        }
    }
    return true;
}

struct size captions_measure(struct task *task, const struct panel *panel, const struct label_facts *facts,
                             int64_t width) {
    struct size room = {0};
    struct buffer text = {0};
    for (size_t i = 0;
         i < panel->label.count && label_fill_in(task, panel->label.captions[i].text, facts, &text); i++) {
        struct slice rest = slice_of(buffer_text(&text));
        struct size first = type_measure(panel->types.body, slice_split(&rest, '\n'), width);
        struct size further = type_measure(panel->types.small, rest, width);
        room.width = max64(room.width, max64(first.width, further.width));
        room.height =
            max64(room.height, narrow_space(panel->types.body.size) + first.height + further.height);
    }
    buffer_free(&text);
    return room;
}

struct label_facts captions_ample_facts(const struct panel *panel) {
    /* Stands for a population that has not been counted. */
    enum { AMPLE_POPULATION = 9999999 };
    struct label_facts facts = panel->facts;
    facts.generation = sequence_last_generation(&panel->sequence);
    facts.population.count = AMPLE_POPULATION;
    return facts;
}

struct size captions_measure_figure(const struct layout *layout, int64_t width) {
    struct panel whole = {.label = layout->setup->caption, .types = layout->types};
    struct label_facts facts = captions_ample_facts(&layout->panels[0]);
    struct size size = captions_measure(layout->setup->task, &whole, &facts, width);
    /* It stands further off than a panel's own, so that it is not read as one. */
    if (size.height)
        size.height += narrow_space(layout->types.body.size);
    return size;
}

void captions_warn_of_missing(struct task *task, const struct panel *panel, const struct label_facts *facts) {
    struct buffer text = {0};
    for (size_t i = 0;
         i < panel->label.count && label_fill_in(task, panel->label.captions[i].text, facts, &text); i++)
        type_warn_of_missing(task, panel->types.body, buffer_text(&text));
    buffer_free(&text);
}
