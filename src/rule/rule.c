#include "rule/rule_file.h"

#include "base/speller.h"
#include "os/file.h"

#include <stdio.h>
#include <string.h>

extern const struct rule_family larger_family, lifelike_family, classic_family, wolfram_family;

/* Its base is a rule of any other family, so it is parsed here. */
static bool parse_annotated(struct task *task, struct slice text, struct rule *rule);
static const struct rule_family annotated_family = {
    .parse = parse_annotated, .by_name = true, .stepping = &function_stepping};

/* In the order in which they are asked. */
static const struct rule_family *const FAMILIES[] = {&classic_family, &annotated_family, &larger_family,
                                                     &wolfram_family, &lifelike_family};

static const struct named_rule NAMED[] = {
    {"Life", "B3/S23", "Conway's Game of Life"},
    {"Conway", "B3/S23", "the same"},
    {"HighLife", "B36/S23", "like Life, with a small replicator"},
    {"Day & Night", "B3678/S34678", "live and dead cells behave alike"},
    {"Day and Night", "B3678/S34678", "the same"},
    {"Seeds", "B2/S", "nothing survives, yet most patterns explode"},
    {"Life without Death", "B3/S012345678", "grows ladders"},
    {"Maze", "B3/S12345", "grows corridors"},
    {"Mazectric", "B3/S1234", "grows longer corridors"},
    {"2x2", "B36/S125", "blocks of four stay blocks of four"},
    {"34 Life", "B34/S34", "many small oscillators"},
    {"Morley", "B368/S245", "slow, with natural spaceships"},
    {"Move", "B368/S245", "the same"},
    {"Diamoeba", "B35678/S5678", "large wobbling diamonds"},
    {"Amoeba", "B357/S1358", "churning blobs"},
    {"Anneal", "B4678/S35678", "borders smooth out"},
    {"Coral", "B3/S45678", "slow, solid growth"},
    {"Replicator", "B1357/S1357", "every pattern copies itself"},
    {"Fredkin", "B1357/S02468", "every pattern copies itself"},
    {"Gnarl", "B1/S1", "a fractal from one cell"},
    {"Serviettes", "B234/S", "rugs from a block"},
    {"Long Life", "B345/S5", "oscillators of very long period"},
    {"DryLife", "B37/S23", "Life with birth on seven"},
    {"Pedestrian Life", "B38/S23", "Life with birth on eight"},
    {"AntiLife", "B0123478/S01234678", "Life's negative"},
    {"tlife", "B3/S2-i34q", "the T-tetromino is a spaceship"},
    {"Just Friends", "B2-a/S12", "birth from two cells that do not touch"},
    {"LeapLife", "B2n3/S23-q", "like Life, with a small knightship"},
    {"HoneyLife", "B38/S238", "Life with birth and survival on eight"},
    {"EightLife", "B3/S238", "Life with survival on eight"},
    {"DotLife", "B3/S023", "Life in which lone cells survive"},
    {"LowDeath", "B368/S238", "HighLife's replicator, with more life"},
    {"Flock", "B3/S12", "settles fast, into dominoes"},
    {"Pseudo Life", "B357/S238", "looks like Life, with other objects"},
    {"Live Free or Die", "B2/S0", "only lone cells survive"},
    {"Assimilation", "B345/S4567", "diamonds that never die"},
    {"Coagulations", "B378/S235678", "grows clots"},
    {"Stains", "B3678/S235678", "settles into blots"},
    {"Walled Cities", "B45678/S2345", "churns within still walls"},
    {"Vote", "B5678/S45678", "each cell follows the majority"},
    {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "rich in guns and conduits"},
    {"Salad", "B2i34c/S2-i3", "many natural spaceships"},
    {"Brian's Brain", "/2/3", "three states, full of spaceships"},
    {"Star Wars", "345/2/4", "four states: walls and shots"},
    {"Frogs", "12/34/3", "three states, chaotic"},
    {"Bloomerang", "234/34678/24", "24 states, blooming"},
    {"Fireworks", "2/13/21", "21 states, bursting"},
    {"Banners", "2367/3457/5", "five states: waving flags"},
    {"BelZhab", "23/23/8", "eight states: chemical waves"},
    {"Bombers", "345/24/25", "25 states: ships with long exhausts"},
    {"Faders", "2/2/25", "25 states: fading fronts"},
    {"Lava", "12345/45678/8", "eight states: glowing flows"},
    {"RainZha", "2/23/8", "eight states: spirals"},
    {"Spirals", "2/234/5", "five states: tight spirals"},
    {"Sticks", "3456/2/6", "six states: walls and shots"},
    {"Swirl", "23/34/8", "eight states: swirls"},
    {"Worms", "3467/25/6", "six states: crawling lines"},
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life, with hollow bugs"},
    {"Bugs", "R5,C0,M1,S34..58,B34..45,NM", "the same"},
    {"Majority", "R4,C0,M1,S41..81,B41..81,NM", "Larger than Life: a vote"},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Larger than Life: a growing lattice"},
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "the same as Bosco"},
    {"Globe", "R8,C0,M0,S163..223,B74..252,NM", "Larger than Life: a growing ball"},
    {"Immigration", "Immigration", "Life in two colours"},
    {"QuadLife", "QuadLife", "Life in four colours"},
    {"LifeSuper", "LifeSuper", "Life with 26 states for trails and labels"},
    {"LifeInvestigator", "LifeInvestigator", "Life with cells that kill, breed or never change"},
    {"WireWorld", "WireWorld", "electrons on wires"},
    {"LifeHistory", "LifeHistory", "Life that marks where cells have been"},
    {"History", "LifeHistory", "the same"},
    {"JvN29", "JvN29", "von Neumann's 29 states"},
};

const struct named_rule *rule_named(size_t index) {
    return index < COUNT_OF(NAMED) ? &NAMED[index] : NULL;
}

const char *rule_golly_folder(void) {
    static const char *const FOLDERS[] = {"/usr/share/golly/Rules", "/usr/local/share/golly/Rules",
                                          "/opt/homebrew/share/golly/Rules"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        if (folder_exists(FOLDERS[i]))
            return FOLDERS[i];
    return NULL;
}

static void start_afresh(struct rule *rule) {
    memory_free(rule->definition);
    *rule = (struct rule){.range = 1, .has_grid = rule->has_grid, .grid = rule->grid};
}

static bool ask_families(struct task *task, struct slice text, bool names_too, struct rule *rule) {
    for (size_t i = 0; i < COUNT_OF(FAMILIES) && task_ok(task); i++) {
        if (FAMILIES[i]->by_name && !names_too)
            continue;
        rule->family = FAMILIES[i];
        if (FAMILIES[i]->parse(task, text, rule))
            return true;
        start_afresh(rule);
    }
    return false;
}

static bool parse_text(struct task *task, const char *text, bool names_too, struct rule *rule) {
    struct buffer golly = {0};
    rule_respell(task, slice_of(text), &golly);
    bool found = ask_families(task, slice_of(golly.size ? golly.data : text), names_too, rule);
    buffer_free(&golly);
    return found;
}

static bool parse_name(struct task *task, const char *name, struct rule *rule) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (text_same_name(name, NAMED[i].name))
            return parse_text(task, NAMED[i].text, true, rule);
    return false;
}

static bool parse_annotated(struct task *task, struct slice text, struct rule *rule) {
    const struct annotation *annotation = annotation_take(&text);
    char *base = annotation ? string_printf(task, "%.*s", (int)slice_size(text), text.at) : NULL;
    bool found = base && (parse_name(task, base, rule) || parse_text(task, base, false, rule));
    memory_free(base);
    rule->family = &annotated_family;
    return found && annotation_apply(task, annotation, rule);
}

/* A name that the table lacks may still be a rule with a suffix. */
static bool parse_suffixed(struct task *task, const char *name, struct rule *rule) {
    rule->family = &annotated_family;
    return task_ok(task) && annotated_family.parse(task, slice_of(name), rule);
}

static bool load_file(struct task *task, const char *path, const struct rule_search *search,
                      struct rule *rule) {
    struct buffer text = {0};
    if (inputs_read(task, search->inputs, path, &text)) {
        if (text_decode(task, &text)) {
            text_plain_spaces(&text);
            rule_file_parse(task, (struct lines){.rest = slice_of(text.data)}, rule);
        }
        if (!task_ok(task))
            task_prefix(task, "%s", path);
    }
    buffer_free(&text);
    return task_ok(task);
}

/* A name that came with a pattern may not lead out of the folder. */
static bool load_from_folder(struct task *task, const char *folder, const char *name,
                             const struct rule_search *search, struct rule *rule) {
    if (!folder || !task_ok(task) || strchr(name, '/'))
        return false;
    char *path = string_printf(task, "%s/%s.rule", *folder ? folder : ".", name);
    bool ok = path && file_exists(path) && load_file(task, path, search, rule);
    memory_free(path);
    return ok;
}

static bool reject_unknown(struct task *task, const char *name, const struct rule_search *search) {
    struct speller speller = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        speller_offer(&speller, NAMED[i].name);
    const char *folders[] = {search->rules_dir, search->pattern_folder, rule_golly_folder()};
    struct buffer places = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (folders[i])
            buffer_printf(task, &places, "%s%s", places.size ? ", " : "",
                          *folders[i] ? folders[i] : "the working directory");
    task_record(task, FAILURE_INPUT,
                "unknown rule \"%.80s\"%s: it is no rule string like B3/S23, is not in `lifegif list rules`, "
                "and there is no %.80s.rule in %s; give its folder as rules_dir",
                name, speller_hint(&speller, ""), name, places.size ? places.data : "any known folder");
    buffer_free(&places);
    return false;
}

static bool load_path(struct task *task, const char *name, const struct rule_search *search,
                      struct rule *rule) {
    char *path = path_join(task, search->path_folder, name);
    bool ok = path && load_file(task, path, search, rule);
    memory_free(path);
    return ok;
}

static bool look_up_name(struct task *task, const char *name, const struct rule_search *search,
                         struct rule *rule) {
    return load_from_folder(task, search->rules_dir, name, search, rule) ||
           load_from_folder(task, search->pattern_folder, name, search, rule) ||
           parse_name(task, name, rule) || load_from_folder(task, rule_golly_folder(), name, search, rule) ||
           parse_suffixed(task, name, rule);
}

static bool find(struct task *task, const char *name, const struct rule_search *search, struct rule *rule) {
    if (!slice_empty(search->own.rest))
        return rule_file_parse(task, search->own, rule);
    bool is_path = (strstr(name, ".rule") || strstr(name, ".RULE")) && strlen(name) > strlen(".rule");
    if (search->path_folder && is_path)
        return load_path(task, name, search, rule);
    /* A name such as "2x2" or "B2-Foo" can look like a faulty rule string, which is the error only if it is
     * no name. */
    struct task notation = task_fork(task);
    if (parse_text(&notation, name, false, rule))
        return true;
    if (notation.failure != FAILURE_MEMORY && look_up_name(task, name, search, rule))
        return true;
    return task_ok(task) && rule_check_family(task, name) && task_join(task, &notation) &&
           reject_unknown(task, name, search);
}

struct rule *rule_create(struct task *task, const char *text, const struct rule_search *search) {
    struct rule *rule = memory_alloc(task, 1, sizeof *rule);
    if (!rule)
        return NULL;
    struct slice suffix = slice_of(text);
    struct slice body = slice_trim(slice_split(&suffix, ':'));
    char *name = string_printf(task, "%.*s", (int)slice_size(body), body.at);
    rule->range = 1;
    rule->has_grid = !slice_empty(slice_trim(suffix));
    bool ok =
        name && (!rule->has_grid || grid_parse(task, suffix, &rule->grid)) && find(task, name, search, rule);
    memory_free(name);
    if (ok)
        return rule;
    rule_destroy(rule);
    return NULL;
}

struct rule *rule_create_stand_in(struct task *task, int states) {
    struct rule *rule = memory_alloc(task, 1, sizeof *rule);
    if (rule) {
        rule->states = states;
        rule->is_stand_in = true;
    }
    return rule;
}

void rule_destroy(struct rule *rule) {
    if (rule)
        memory_free(rule->definition);
    memory_free(rule);
}

bool rule_follows_table(const struct rule *rule) {
    return rule->bitwise || (rule->family->stepping == &table_stepping && rule->ages);
}

bool rule_is_quiet(const struct rule *rule) {
    return rule->family->stepping->is_quiet(rule);
}

bool rule_is_isotropic(const struct rule *rule) {
    if (!rule->bitwise || rule->alternates)
        return false;
    /* A mirror image and a transposition give all eight. */
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        unsigned mirrored = 0;
        unsigned transposed = 0;
        for (int place = 0; place < PLACES; place++) {
            int row = place / 3;
            int column = place % 3;
            if (!(index & PLACE_BIT(place)))
                continue;
            mirrored |= PLACE_BIT(3 * row + 2 - column);
            transposed |= PLACE_BIT(3 * column + row);
        }
        if (rule->table[0][mirrored] != rule->table[0][index] ||
            rule->table[0][transposed] != rule->table[0][index])
            return false;
    }
    return true;
}

bool rule_take_grid(struct task *task, struct rule *rule, const struct grid *grid) {
    if (rule->family->take_grid && !rule->family->take_grid(task, rule, grid))
        return false;
    if (!grid_is_bounded(grid) && !rule_is_quiet(rule))
        return task_reject(task,
                           "the rule %s brings empty space to life, so it needs a bounded grid; give one, as "
                           "in --grid 100x100",
                           rule->name);
    return true;
}

const char *rule_spell(const struct rule *rule, const struct grid *grid, char text[RULE_SPELLING_SIZE]) {
    char suffix[GRID_SUFFIX_SIZE];
    snprintf(text, RULE_SPELLING_SIZE, "%s%s", rule->name, grid_suffix(grid, suffix));
    return text;
}

void rule_begin_odd(struct rule *rule) {
    rule->begins_odd = true;
    uint8_t even[RULE_TABLE_SIZE];
    memcpy(even, rule->table[0], sizeof even);
    memcpy(rule->table[0], rule->table[1], sizeof even);
    memcpy(rule->table[1], even, sizeof even);
}

struct rule *rule_create_base(struct task *task, const struct rule *rule, bool with_walls) {
    assert(rule_state_use(rule, 1) == STATE_LIVE);
    struct slice text = slice_of(rule->name);
    annotation_take(&text);
    /* Investigator's state 3 kills as a wall does, and its live cells leave no marks. */
    char *name =
        string_printf(task, "%.*s%s", (int)slice_size(text), text.at, with_walls ? "Investigator" : "");
    struct rule *base = name ? rule_create(task, name, &(struct rule_search){0}) : NULL;
    memory_free(name);
    return base;
}

bool rule_is_life(const struct rule *rule) {
    return strcmp(rule->name, "B3/S23") == 0;
}
