#include "rule/families.h"

#include "base/file.h"
#include "base/speller.h"

#include <string.h>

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
    {"Brian's Brain", "/2/3", "three states, full of spaceships"},
    {"Star Wars", "345/2/4", "four states: walls and shots"},
    {"Frogs", "12/34/3", "three states, chaotic"},
    {"Bloomerang", "234/34678/24", "24 states, blooming"},
    {"Fireworks", "2/13/21", "21 states, bursting"},
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life, with hollow bugs"},
    {"Bugs", "R5,C0,M1,S34..58,B34..45,NM", "the same"},
    {"Majority", "R4,C0,M1,S41..81,B41..81,NM", "Larger than Life: a vote"},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Larger than Life: a growing lattice"},
    {"WireWorld", "WireWorld", "electrons on wires"},
    {"LifeHistory", "LifeHistory", "Life that marks where cells have been"},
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

static bool parse_notation(struct task *task, struct slice text, struct rule *rule) {
    return larger_parse(task, text, rule) || (task_ok(task) && lifelike_parse(task, text, rule));
}

static bool parse_name(struct task *task, const char *name, struct rule *rule) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (text_same_name(name, NAMED[i].name))
            return classic_parse(task, slice_of(NAMED[i].text), rule) ||
                   parse_notation(task, slice_of(NAMED[i].text), rule);
    return false;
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

bool rule_file_defines(struct lines rule_file, const char *text) {
    struct slice rest = slice_of(text);
    struct slice wanted = slice_trim(slice_split(&rest, ':'));
    if (!lines_next(&rule_file) || !slice_take(&rule_file.line, "@RULE") ||
        !slice_same(slice_trim(rule_file.line), wanted))
        return false;
    while (lines_next(&rule_file))
        if (slice_take(&rule_file.line, "@TABLE") || slice_take(&rule_file.line, "@TREE"))
            return true;
    return false;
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

static bool find(struct task *task, const char *name, const struct rule_search *search, struct rule *rule) {
    if (!slice_empty(search->own.rest))
        return rule_file_parse(task, search->own, rule);
    size_t length = strlen(name);
    if (search->path_folder && (strstr(name, ".rule") || strstr(name, ".RULE")) && length > 5) {
        char *path = path_join(task, search->path_folder, name);
        bool ok = path && load_file(task, path, search, rule);
        memory_free(path);
        return ok;
    }
    if (parse_notation(task, slice_of(name), rule))
        return true;
    /* A name such as "2x2" or "B2-Foo" can look like a faulty rule string, which is the error only if it is
     * no name. */
    struct task notation = *task;
    task_recover(task);
    *rule = (struct rule){.range = 1, .has_grid = rule->has_grid, .grid = rule->grid};
    if (load_from_folder(task, search->rules_dir, name, search, rule) ||
        load_from_folder(task, search->pattern_folder, name, search, rule) ||
        (task_ok(task) && parse_name(task, name, rule)) ||
        load_from_folder(task, rule_golly_folder(), name, search, rule))
        return true;
    return task_join(task, &notation) && reject_unknown(task, name, search);
}

/* A two-state rule file runs on the bit engines like any other table. */
static void prefer_table(struct rule *rule) {
    if (rule->family != RULE_FUNCTION || rule->states != 2 || !rule_is_quiet(rule))
        return;
    for (unsigned index = 0; index < RULE_TABLE_SIZE; index++) {
        uint8_t cells[PLACES];
        for (int place = 0; place < PLACES; place++)
            cells[place] = (index & PLACE_BIT(place)) != 0;
        rule->table[0][index] = rule->table[1][index] = rule->next(rule, cells);
    }
    rule->family = RULE_BINARY;
}

struct rule *rule_create(struct task *task, const char *text, const struct rule_search *search) {
    struct rule *rule = memory_alloc(task, 1, sizeof *rule);
    if (!rule)
        return NULL;
    struct slice suffix = slice_of(text), body = slice_trim(slice_split(&suffix, ':'));
    char *name = string_printf(task, "%.*s", (int)slice_size(body), body.at);
    rule->range = 1;
    rule->has_grid = !slice_empty(slice_trim(suffix));
    bool ok =
        name && (!rule->has_grid || grid_parse(task, suffix, &rule->grid)) && find(task, name, search, rule);
    memory_free(name);
    if (!ok) {
        rule_destroy(rule);
        return NULL;
    }
    prefer_table(rule);
    return rule;
}

void rule_destroy(struct rule *rule) {
    if (!rule)
        return;
    memory_free(rule->tree);
    memory_free(rule->matches);
    memory_free(rule->outputs);
    memory_free(rule);
}

bool rule_check_grid(struct task *task, const struct rule *rule, const struct grid *grid) {
    if (rule->family == RULE_LARGER && (grid->topology > TOPOLOGY_PLANE || grid->shift_x || grid->shift_y))
        return task_reject(task,
                           "Larger than Life runs on a plain torus or a plane only; choose one of those");
    if (!grid_is_bounded(grid) && !rule_is_quiet(rule))
        return task_reject(task,
                           "the rule %s brings empty space to life, so it needs a bounded grid; give one, as "
                           "in --grid 100x100",
                           rule->name);
    return true;
}

void rule_begin_odd(struct rule *rule) {
    uint8_t even[RULE_TABLE_SIZE];
    memcpy(even, rule->table[0], sizeof even);
    memcpy(rule->table[0], rule->table[1], sizeof even);
    memcpy(rule->table[1], even, sizeof even);
}

bool rule_is_quiet(const struct rule *rule) {
    static const uint8_t EMPTY[PLACES] = {0};
    if (rule->family == RULE_LARGER)
        return rule->larger.birth[0] > 0;
    return !(rule->family == RULE_FUNCTION ? rule->next(rule, EMPTY) : rule->table[0][0]);
}
