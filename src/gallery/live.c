#include "gallery/live.h"

#include "config/json.h"
#include "output/write.h"
#include "plan/scheme.h"
#include "source/simulation.h"

#include <inttypes.h>
#include <string.h>

/* The page steps so many cells some ten times a second, and its keys hold twice that reach. */
enum { MOST_LIVE_CELLS = 50000, LIVE_REACH = 1 << 24 };
/* The RLE of more is several megabytes, which nobody pastes. */
enum { MOST_RLE_CELLS = 1000000 };

/* The byte order mark says UTF-8, whatever a server claims. */
#define SCRIPT_OPENING "\xef\xbb\xbflifegifCells("

static bool can_run(struct source *source) {
    const struct world *world = source_world(source);
    const struct rule *rule = world->rule;
    struct rect reach = {-LIVE_REACH, -LIVE_REACH, LIVE_REACH, LIVE_REACH};
    return rule_follows_table(rule) && rule_is_quiet(rule) && grid_is_plain(&world->grid) &&
           source_population(source) <= MOST_LIVE_CELLS && rect_holds(reach, source_bounds(source));
}

static void add_tables(struct task *task, const struct rule *rule, struct buffer *script) {
    for (int parity = 0; parity < 2; parity++) {
        buffer_add(task, script, parity ? "\",\"" : "\"tables\":[\"");
        for (int block = 0; block < RULE_TABLE_SIZE; block++)
            buffer_add(task, script, rule->table[parity][block] ? "1" : "0");
    }
    buffer_add(task, script, "\"]");
}

static void add_colors(struct task *task, const struct scene *scene, struct buffer *script) {
    const struct look *look = &scene->job.look;
    uint32_t dead = scheme_of(look, scene->rule).dead;
    for (int state = 0; state < scene->rule->states; state++) {
        uint32_t color = state ? scheme_state_color(look, scene->rule, state, dead) : dead;
        buffer_printf(task, script, "%s\"#%06" PRIx32 "\"", state ? "," : ",\"colors\":[",
                      color & COLOR_CHANNELS);
    }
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

static void add_live(const struct scene *scene, struct source *source, struct buffer *script) {
    struct task *task = source_task(source);
    const struct rule *rule = scene->rule;
    const struct grid *grid = &scene->world.grid;
    buffer_printf(
        task, script,
        "{\"states\":%d,\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"wraps\":%s,\"hexagonal\":%s,",
        rule->states, grid->width, grid->height, grid->topology == TOPOLOGY_TORUS ? "true" : "false",
        rule->neighborhood == NEIGHBORHOOD_HEXAGONAL ? "true" : "false");
    add_tables(task, rule, script);
    add_colors(task, scene, script);
    struct cells cells = {0};
    if (source_cells(source, RECT_EVERYTHING, &cells))
        add_cells(task, &cells, script);
    cells_free(&cells);
    buffer_add(task, script, "}");
}

bool live_script(struct task *task, const struct scene *scene, const char *id, bool *runs,
                 struct buffer *script) {
    struct source *source = simulation_create(scene_create_universe(task, scene));
    if (!source)
        return false;
    struct buffer rle = {0};
    if (source_population(source) > MOST_RLE_CELLS || write_rle_text(&scene->pattern, source, &rle)) {
        const char *texts[][2] = {{"id", id}, {"rle", rle.data}};
        buffer_add(task, script, SCRIPT_OPENING);
        json_open_object(task, script, texts, COUNT_OF(texts));
        *runs = can_run(source);
        buffer_add(task, script, *runs ? ",\"live\":" : ",\"live\":null");
        if (*runs)
            add_live(scene, source, script);
        buffer_add(task, script, "});\n");
    }
    buffer_free(&rle);
    source_destroy(source);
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
