#include "gallery/live.h"

#include "config/json.h"
#include "output/write.h"
#include "plan/color/scheme.h"
#include "source/simulation.h"

#include <inttypes.h>
#include <string.h>

/* The page steps so many cells some ten times a second, and its keys hold twice that reach. */
enum { MOST_LIVE_CELLS = 50000, LIVE_REACH = 1 << 24 };
/* The RLE of more is several megabytes, which nobody pastes. */
enum { MOST_RLE_CELLS = 1000000 };

/* The byte order mark says UTF-8, whatever a server claims. */
#define SCRIPT_OPENING "\xef\xbb\xbflifegifCells("

/* NULL if the page can draw its cells. */
static const char *why_not_drawn(struct source *source) {
    struct rect reach = {-LIVE_REACH, -LIVE_REACH, LIVE_REACH, LIVE_REACH};
    if (source_population(source) > MOST_RLE_CELLS)
        return "It has more than a million cells, which are too many to draw here, or to give as RLE.";
    if (!rect_holds(reach, source_bounds(source)))
        return "Its cells lie too far out to draw here.";
    return NULL;
}

/* NULL if the page can run it. */
static const char *why_not_run(struct source *source) {
    const struct world *world = source_world(source);
    if (why_not_drawn(source))
        return why_not_drawn(source);
    if (!rule_follows_table(world->rule) || !rule_is_quiet(world->rule))
        return "This page cannot run its rule, so the board stays at generation 0.";
    if (!grid_is_plain(&world->grid))
        return "This page cannot join the edges of its grid, so the board stays at generation 0.";
    if (source_population(source) > MOST_LIVE_CELLS)
        return "It has more than 50,000 cells, which are too many to run here.";
    return NULL;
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

/* Opens an object with what the board needs to draw cells. */
static void add_look(struct task *task, const struct scene *scene, struct buffer *script) {
    bool is_hexagonal = scene->rule->neighborhood == NEIGHBORHOOD_HEXAGONAL;
    buffer_printf(task, script, "{\"hexagonal\":%s", is_hexagonal ? "true" : "false");
    add_colors(task, scene, script);
}

static void add_live(const struct scene *scene, struct source *source, struct buffer *script) {
    struct task *task = source_task(source);
    const struct rule *rule = scene->rule;
    const struct grid *grid = &scene->world.grid;
    add_look(task, scene, script);
    buffer_printf(task, script, ",\"states\":%d,\"width\":%" PRId64 ",\"height\":%" PRId64 ",\"wraps\":%s,",
                  rule->states, grid->width, grid->height,
                  grid->topology == TOPOLOGY_TORUS ? "true" : "false");
    add_tables(task, rule, script);
    struct cells cells = {0};
    if (source_cells(source, RECT_EVERYTHING, &cells))
        add_cells(task, &cells, script);
    cells_free(&cells);
    buffer_add(task, script, "}");
}

bool live_script(struct task *task, const struct scene *scene, const char *id, bool *shows_cells,
                 struct buffer *script) {
    struct source *source = simulation_create(scene_create_universe(task, scene));
    if (!source)
        return false;
    struct buffer rle = {0};
    if (source_population(source) > MOST_RLE_CELLS || write_rle_text(&scene->pattern, source, &rle)) {
        const char *reason = why_not_run(source);
        const char *texts[][2] = {{"id", id}, {"rle", rle.data}, {"reason", reason}};
        buffer_add(task, script, SCRIPT_OPENING);
        json_open_object(task, script, texts, COUNT_OF(texts));
        *shows_cells = !why_not_drawn(source);
        buffer_add(task, script, reason ? ",\"live\":null" : ",\"live\":");
        if (!reason) {
            add_live(scene, source, script);
        } else if (*shows_cells) {
            buffer_add(task, script, ",\"look\":");
            add_look(task, scene, script);
            buffer_add(task, script, "}");
        }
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
    const char *texts[][2] = {
        {"id", id},
        {"rle", NULL},
        {"reason", "This is a figure, a film or a recording, so it is shown as its picture."}};
    json_open_object(task, script, texts, COUNT_OF(texts));
    return buffer_add(task, script, ",\"live\":null});\n");
}
