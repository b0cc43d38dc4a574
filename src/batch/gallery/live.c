#include "batch/gallery/live.h"

#include "config/json.h"

#include <inttypes.h>
#include <string.h>

/* The page steps so many cells some ten times a second, and its keys hold twice that reach. */
enum { MOST_LIVE_CELLS = 50000, LIVE_REACH = 1 << 24 };
/* The RLE of more is several megabytes, which nobody pastes. */
enum { MOST_RLE_CELLS = 1000000 };

/* The byte order mark says UTF-8, whatever a server claims. */
#define SCRIPT_OPENING "\xef\xbb\xbflifegifCells("

static bool can_run(struct universe *universe) {
    const struct world *world = universe_world(universe);
    const struct rule *rule = world->rule;
    struct rect reach = {-LIVE_REACH, -LIVE_REACH, LIVE_REACH, LIVE_REACH};
    return rule_follows_table(rule) && rule_is_quiet(rule) && grid_is_plain(&world->grid) &&
           universe_population(universe) <= MOST_LIVE_CELLS && rect_holds(reach, universe_bounds(universe));
}

static void add_tables(struct task *task, const struct rule *rule, struct buffer *script) {
    for (int parity = 0; parity < 2; parity++) {
        buffer_add(task, script, parity ? "\",\"" : "\"tables\":[\"");
        for (int block = 0; block < RULE_TABLE_SIZE; block++)
            buffer_add(task, script, rule->table[parity][block] ? "1" : "0");
    }
    buffer_add(task, script, "\"]");
}

static void add_colors(struct task *task, const struct subject *subject, struct buffer *script) {
    uint32_t colors[RULE_MOST_STATES];
    look_state_colors(&subject->job.look, subject->rule, colors);
    for (int state = 0; state < subject->rule->states; state++)
        buffer_printf(task, script, "%s\"#%06" PRIx32 "\"", state ? "," : ",\"colors\":[",
                      colors[state] & 0xffffff);
    buffer_add(task, script, "]");
}

static void add_cells(struct task *task, const struct cells *cells, struct buffer *script) {
    const char *separator = "";
    buffer_add(task, script, ",\"cells\":[");
    for (size_t i = 0; i < cells->count; i++) {
        struct span span = cells->items[i];
        for (int bit = 0; bit < 64; bit++) {
            if (!(span.mask >> bit & 1))
                continue;
            buffer_printf(task, script, "%s%" PRId64 ",%" PRId64 ",%d", separator, span.x + bit, span.y,
                          span.state);
            separator = ",";
        }
    }
    buffer_add(task, script, "]");
}

static void add_live(const struct subject *subject, struct universe *universe, struct buffer *script) {
    struct task *task = universe_task(universe);
    const struct rule *rule = subject->rule;
    const struct grid *grid = &subject->world.grid;
    buffer_printf(
        task, script,
        "{\"states\":%d,\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"wraps\":%s,\"hexagonal\":%s,",
        rule->states, grid->width, grid->height, grid->topology == TOPOLOGY_TORUS ? "true" : "false",
        rule->neighborhood == NEIGHBORHOOD_HEXAGONAL ? "true" : "false");
    add_tables(task, rule, script);
    add_colors(task, subject, script);
    struct cells cells = {0};
    if (universe_cells(universe, RECT_EVERYTHING, &cells))
        add_cells(task, &cells, script);
    cells_free(&cells);
    buffer_add(task, script, "}");
}

bool live_script(struct task *task, const struct subject *subject, const char *id, bool *runs,
                 struct buffer *script) {
    struct universe *universe = subject_start(task, subject);
    if (!universe)
        return false;
    struct buffer rle = {0};
    if (universe_population(universe) > MOST_RLE_CELLS ||
        format_append_rle(&subject->pattern, universe, &rle)) {
        const char *texts[][2] = {{"id", id}, {"rle", rle.data}};
        buffer_add(task, script, SCRIPT_OPENING);
        json_open_object(task, script, texts, COUNT_OF(texts));
        *runs = can_run(universe);
        buffer_add(task, script, *runs ? ",\"live\":" : ",\"live\":null");
        if (*runs)
            add_live(subject, universe, script);
        buffer_add(task, script, "});\n");
    }
    buffer_free(&rle);
    universe_destroy(universe);
    return task_ok(task);
}

bool live_script_is_for(const char *path, const char *id) {
    static const char OPENING[] = SCRIPT_OPENING "{\"id\":\"";
    /* Longer than the opening and any id. */
    char start[512];
    file_peek(path, start, sizeof start);
    if (strncmp(start, OPENING, strlen(OPENING)) != 0)
        return false;
    struct slice rest = slice_of(start + strlen(OPENING));
    return slice_same(slice_split(&rest, '"'), slice_of(id));
}

bool live_script_of_figure(struct task *task, const char *id, struct buffer *script) {
    buffer_add(task, script, SCRIPT_OPENING);
    json_open_object(task, script, (const char *[][2]){{"id", id}, {"rle", NULL}}, 2);
    return buffer_add(task, script, ",\"live\":null});\n");
}
