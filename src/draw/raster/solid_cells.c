/* Paints the cells of a zoomed-out board that have a colour of their own, and so take a whole pixel. */
#include "draw/raster/shader.h"

#include "base/memory.h"

#include <math.h>

/* Telling states apart visits each cell. */
enum { MOST_COLORED_CELLS = SMALL_WINDOW_CELLS };

static int64_t nearest_pixel(int64_t subpixel) {
    return floor_div(subpixel + SUBPIXELS / 2, SUBPIXELS);
}

/* The pixels whose centres lie between two edges, or else the one that they lie in. */
static void find_pixels(const int64_t edges[2], int64_t *first, int64_t *end) {
    *first = nearest_pixel(edges[0]);
    *end = nearest_pixel(edges[1]);
    if (*first < *end)
        return;
    *first = floor_div((edges[0] + edges[1]) / 2, SUBPIXELS);
    *end = *first + 1;
}

/* The pixels of one of a span's cells, counted from the board's corner. */
static struct rect pixels_of_cell(const struct shader *shader, const struct span *span, int bit) {
    int level = shader->blocks.level;
    int64_t column = (int64_t)(((int128)span->x + bit - shader->blocks.x) >> level);
    int64_t row = (int64_t)(((int128)span->y - shader->blocks.y) >> level);
    struct rect cell;
    find_pixels(shader->edges.across + column, &cell.left, &cell.right);
    find_pixels(shader->edges.down + row, &cell.top, &cell.bottom);
    return cell;
}

/* For cells that have a colour of their own, which cannot be shared out. */
static void paint_solid(void *context, const struct span *span) {
    const struct shader *shader = context;
    for (uint64_t mask = span->mask; mask; mask &= mask - 1) {
        struct rect cell = pixels_of_cell(shader, span, __builtin_ctzll(mask));
        struct rect pixels = rect_move(cell, shader->pixels.left, shader->pixels.top);
        picture_fill(shader->picture, rect_clip(pixels, shader->pixels), shader->inks[span->state]);
    }
}

/* Under a glide, a colouring is painted apart, and then laid on as strongly as its cells show. */
void shader_paint_overlays(struct shader shader, struct rect window, bool over, bool marks) {
    for (size_t i = 0; i < shader.board->overlay_count && task_continue(source_task(shader.board->source));
         i++) {
        const struct cell_overlay *overlay = &shader.board->overlays[i];
        shader.inks = overlay->inks;
        bool is_now = shader.board->glides ? overlay->is_mark == marks : marks;
        if (overlay->over == over && is_now)
            lattice_visit_cells(lattice_square(), overlay->cells, window, paint_solid, &shader);
    }
}

/* A cell's state, and its pixel on the board. */
struct claim {
    uint16_t x, y;
    uint8_t state;
};

/* Where states share a pixel, the rarest shows, so that signals are seen on their wires. Far out, a rare kind
 * of wire would be in every pixel and hide all others. Such states come last, and the commonest of them
 * first. */
struct ranking {
    const struct shader *shader;
    struct task *task;
    int64_t counts[RULE_MOST_STATES];
    struct rect bounds;
    uint16_t *columns, *rows; /* the pixel of each column and row of blocks; NO_PIXEL outside the board */
    /* A claim is a cell's wish for its pixel. Going through these costs far less than visiting the source
     * again. */
    ARRAY_OF(struct claim) claims;
};

enum { NO_PIXEL = UINT16_MAX };

static uint16_t *list_pixels(struct task *task, const int64_t *edges, int64_t blocks, int64_t pixels) {
    uint16_t *list = memory_alloc(task, (size_t)blocks, sizeof *list);
    for (int64_t block = 0; list && block < blocks; block++) {
        int64_t first;
        int64_t end;
        find_pixels(edges + block, &first, &end);
        list[block] = first >= 0 && first < pixels ? (uint16_t)first : NO_PIXEL;
    }
    return list;
}

static void claim_pixels(void *context, const struct span *span) {
    struct ranking *ranking = context;
    const struct blocks *blocks = &ranking->shader->blocks;
    ranking->counts[span->state] += count_bits(span->mask);
    ranking->bounds = rect_union(ranking->bounds, span_rect(*span));
    struct claim claim = {.x = NO_PIXEL,
                          .y = ranking->rows[((uint64_t)span->y - (uint64_t)blocks->y) >> blocks->level],
                          .state = span->state};
    for (uint64_t mask = span->mask; mask && claim.y != NO_PIXEL; mask &= mask - 1) {
        uint64_t across = (uint64_t)span->x + (uint64_t)__builtin_ctzll(mask) - (uint64_t)blocks->x;
        uint16_t x = ranking->columns[across >> blocks->level];
        if (x == claim.x || x == NO_PIXEL)
            continue;
        claim.x = x;
        if (!ARRAY_PUSH(ranking->task, &ranking->claims, claim))
            return;
    }
}

/* By ink; 0 for one that is no state's. The lowest wins. */
static void rank_inks(const struct ranking *ranking, double scale, int64_t ranks[PALETTE_SIZE]) {
    const uint8_t *inks = ranking->shader->inks;
    for (int state = 1; state < RULE_MOST_STATES; state++)
        if (inks[state] != inks[0])
            ranks[inks[state]] += ranking->counts[state];
    /* A cell to so many of the pixels that the pattern spans is enough to fill it. */
    enum { PIXELS_PER_FLOODING_CELL = 4, FEWEST_FLOODING_CELLS = 100 };
    double flood = rect_area(ranking->bounds) * scale * scale / PIXELS_PER_FLOODING_CELL;
    for (size_t ink = 0; ink < PALETTE_SIZE; ink++)
        if ((double)ranks[ink] > fmax(flood, FEWEST_FLOODING_CELLS))
            ranks[ink] = 2 * (int64_t)MOST_COLORED_CELLS - ranks[ink];
}

static void paint_rarest(const struct ranking *ranking, const int64_t ranks[PALETTE_SIZE]) {
    const struct shader *shader = ranking->shader;
    struct picture picture = *shader->picture;
    for (size_t i = 0; i < ranking->claims.count; i++) {
        struct claim claim = ranking->claims.items[i];
        int64_t x = shader->pixels.left + claim.x;
        int64_t y = shader->pixels.top + claim.y;
        uint8_t rival = picture_get(&picture, x, y);
        uint8_t ink = shader->inks[claim.state];
        if (!ranks[rival] || ranks[ink] < ranks[rival] || (ranks[ink] == ranks[rival] && ink < rival))
            picture_set(&picture, x, y, ink);
    }
}

void shader_paint_states(const struct shader *shader, struct rect window, double scale) {
    struct task *task = source_task(shader->board->source);
    struct ranking ranking = {
        .shader = shader,
        .task = task,
        .columns = list_pixels(task, shader->edges.across, shader->blocks.columns, shader->width),
        .rows = list_pixels(task, shader->edges.down, shader->blocks.rows, shader->height)};
    if (ranking.columns && ranking.rows) {
        int64_t ranks[PALETTE_SIZE] = {0};
        source_visit(shader->board->source, window, claim_pixels, &ranking);
        rank_inks(&ranking, scale, ranks);
        paint_rarest(&ranking, ranks);
    }
    memory_free(ranking.columns);
    memory_free(ranking.rows);
    memory_free(ranking.claims.items);
}

bool shader_can_tell_states(struct source *source, struct rect window) {
    return source_world(source)->rule->states > 2 &&
           (rect_area(window) <= SMALL_WINDOW_CELLS || source_population(source) <= MOST_COLORED_CELLS);
}
