/* Mirek Wojtowicz's MCell files, read as Golly reads them. */
#include "pattern/reader.h"

#include <inttypes.h>
#include <string.h>

static bool recognizes(struct slice text, struct slice first) {
    (void)first;
    return slice_take(&text, "#MCell");
}

/* Golly moves the cells by half the room that their extent leaves on the board, wherever they begin. */
static void place_on_board(struct pattern *pattern, int64_t width, int64_t height) {
    struct rect bounds = cells_bounds(&pattern->cells);
    if (rect_width(bounds) > width || rect_height(bounds) > height)
        return;
    cells_move(&pattern->cells, (width - rect_width(bounds) + 1) / 2 - width / 2,
               (height - rect_height(bounds) + 1) / 2 - height / 2);
    pattern->placement = PLACEMENT_ABSOLUTE;
}

/* MCell spells some rules of its "Rules table" game as lists of numbers. */
static const char HISTORICAL_LIFE[] = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
static const char COLORED_LIFE[] = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

struct mcell {
    struct pattern *pattern;
    int64_t width, height, wrap;
    struct slice game;
    bool has_known_rule; /* whatever its game */
    bool marked_history; /* HistoricalLife with Brice Due's further states */
};

static bool read_rule(struct task *task, struct mcell *mcell, struct slice line) {
    struct pattern *pattern = mcell->pattern;
    if (pattern->rule.size)
        return true;
    mcell->has_known_rule = true;
    if (slice_take(&line, HISTORICAL_LIFE)) {
        mcell->marked_history = slice_take(&line, ",");
        return reader_set(task, &pattern->rule, slice_of("LifeHistory"));
    }
    if (slice_is(line, COLORED_LIFE))
        return reader_set(task, &pattern->rule, slice_of("B3/S23"));
    mcell->has_known_rule = false;
    return reader_set_rule(task, pattern, line);
}

static bool read_golly_rule(struct task *task, struct mcell *mcell, struct slice line) {
    mcell->has_known_rule = true;
    return reader_set_rule(task, mcell->pattern, line);
}

/* The rules of MCell's other games have notations of their own, which could pass for those of these. */
static bool is_foreign_game(const struct mcell *mcell) {
    static const char *const GAMES[] = {"",        "Life", "Generations", "Larger than Life", "Special rules",
                                        "User DLL"};
    return !mcell->has_known_rule && !slice_is_among(mcell->game, GAMES, COUNT_OF(GAMES));
}

static bool read_board(struct task *task, struct mcell *mcell, struct slice line) {
    bool ok = slice_take_integer(&line, &mcell->width) && slice_take(&line, "x") &&
              slice_take_integer(&line, &mcell->height);
    return (ok && mcell->width >= 0 && mcell->height >= 0) ||
           task_reject(task, "#BOARD needs a size, as in #BOARD 200x200");
}

/* LifeHistory numbers the marked states otherwise. */
static void renumber_marks(struct cells *cells) {
    static const uint8_t STATES[] = {0, 1, 2, 5, 4, 3, 6, 7, 4};
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i].state < COUNT_OF(STATES))
            cells->items[i].state = STATES[cells->items[i].state];
}

static bool read_mcell(struct task *task, struct lines *lines, struct pattern *pattern) {
    struct run_decoder decoder = {.first_prefix = 'a'};
    struct mcell mcell = {.pattern = pattern, .game = slice_of("")};
    pattern->colored = true;
    while (task_ok(task) && lines_next(lines)) {
        struct slice *line = &lines->line;
        if (slice_take(line, "#GOLLY"))
            read_golly_rule(task, &mcell, *line);
        else if (slice_take(line, "#GAME"))
            mcell.game = *line;
        else if (slice_take(line, "#RULE"))
            read_rule(task, &mcell, *line);
        else if (slice_take(line, "#WRAP"))
            slice_take_integer(line, &mcell.wrap);
        else if (slice_take(line, "#BOARD"))
            read_board(task, &mcell, *line);
        else if (slice_is(*line, "#D"))
            reader_comment(task, pattern, slice_of(""));
        else if (slice_take(line, "#D "))
            reader_comment(task, pattern, *line);
        else if (slice_take(line, "#L") || (!slice_empty(*line) && *line->at != '#'))
            run_decoder_feed(task, &decoder, lines, &pattern->cells);
    }
    if (is_foreign_game(&mcell))
        reader_set(task, &pattern->foreign_family, mcell.game);
    if (mcell.marked_history)
        renumber_marks(&pattern->cells);
    bool has_grid = strchr(buffer_text(&pattern->rule), ':');
    if (!task_ok(task) || !mcell.width || !mcell.height || has_grid)
        return task_ok(task);
    place_on_board(pattern, mcell.width, mcell.height);
    return buffer_printf(task, &pattern->rule, "%s:%c%" PRId64 ",%" PRId64,
                         pattern->rule.size ? "" : "B3/S23", mcell.wrap ? 'T' : 'P', mcell.width,
                         mcell.height);
}

const struct reader mcell_reader = {.recognizes = recognizes, .read = read_mcell};
