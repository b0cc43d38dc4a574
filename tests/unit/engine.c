#include "units.h"

#include "engine/forecast.h"
#include "engine/hashlife/store.h"
#include "engine/universe.h"

#include <stdio.h>
#include <string.h>

enum { WIDEST = 320, TALLEST = 100 };

struct board {
    int width, height;
    uint8_t cells[TALLEST][WIDEST];
};

struct counts {
    unsigned birth, survive;
    int states;
};

static int count_neighbors(const struct board *board, int x, int y, bool wraps) {
    int neighbors = 0;
    for (int v = y - 1; v <= y + 1; v++) {
        for (int u = x - 1; u <= x + 1; u++) {
            bool inside = u >= 0 && v >= 0 && u < board->width && v < board->height;
            if ((u == x && v == y) || (!wraps && !inside))
                continue;
            if (board->cells[(v + board->height) % board->height][(u + board->width) % board->width] == 1)
                neighbors++;
        }
    }
    return neighbors;
}

static int next_state(struct counts rule, int own, int neighbors) {
    if (own == 0)
        return rule.birth >> neighbors & 1 ? 1 : 0;
    if (own == 1 && rule.survive >> neighbors & 1)
        return 1;
    return (own + 1) % rule.states;
}

/* The slow and obviously right stepper. It shares nothing with the program. */
static void plain_step(struct board *board, struct counts rule, bool wraps) {
    struct board old = *board;
    for (int y = 0; y < old.height; y++)
        for (int x = 0; x < old.width; x++)
            board->cells[y][x] =
                (uint8_t)next_state(rule, old.cells[y][x], count_neighbors(&old, x, y, wraps));
}

static struct rule *make_rule(struct task *task, struct counts counts) {
    char text[40];
    char *at = text;
    for (int i = 0; i < 18; i++) {
        if ((i < 9 ? counts.survive : counts.birth) >> i % 9 & 1)
            *at++ = (char)('0' + i % 9);
        if (i % 9 == 8)
            *at++ = '/';
    }
    snprintf(at, 8, "%d", counts.states);
    struct rule *rule = rule_create(task, text, &(struct rule_search){0});
    assert_non_null(rule);
    return rule;
}

/* Every third rule is Life, which has kernels of its own. */
static struct counts random_counts(uint64_t *seed, int states) {
    uint64_t bits = next_random(seed);
    return bits % 3 ? (struct counts){bits >> 8 & 0x1fe, bits >> 20 & 0x1ff, states}
                    : (struct counts){1 << 3, 1 << 2 | 1 << 3, states};
}

static void sow(struct board *board, struct rect where, uint64_t *seed) {
    for (int64_t y = where.top; y < where.bottom; y++)
        for (int64_t x = where.left; x < where.right; x++)
            board->cells[y][x] = next_random(seed) & 1;
}

static void to_cells(struct task *task, const struct board *board, int64_t shift, struct cells *cells) {
    cells->count = 0;
    for (int y = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++)
            cells_add_run(task, cells, x + shift, y + shift, 1, board->cells[y][x]);
    assert_true(cells_normalize(task, cells));
}

/* Runs 1 + 2 + 3 + 4 generations in each engine, with and without SIMD. */
static void compare(struct task *task, const struct board *first, struct counts counts, struct grid grid,
                    int64_t shift, const char *const *engines) {
    struct rule *rule = make_rule(task, counts);
    struct cells wanted[5] = {{0}};
    struct cells found = {0};
    struct board board = *first;
    for (int viewport = 0; viewport < 5; viewport++) {
        for (int i = 0; i < viewport; i++)
            plain_step(&board, counts, grid.width && grid.topology == TOPOLOGY_TORUS);
        to_cells(task, &board, shift, &wanted[viewport]);
    }
    for (int run = 0; engines[run / 2]; run++) {
        task->simd = run % 2;
        struct universe *universe =
            universe_create(task, &(struct world){rule, grid, engines[run / 2]}, &wanted[0], 0);
        assert_non_null(universe);
        for (int viewport = 1; viewport < 5; viewport++) {
            assert_true(universe_advance(universe, viewport) &&
                        universe_cells(universe, RECT_EVERYTHING, &found));
            if (!cells_equal(&found, &wanted[viewport]))
                fail_msg("%s differs in %s on %dx%d", engines[run / 2], rule->name, board.width,
                         board.height);
            struct rect bounds = universe_bounds(universe);
            struct rect expected = cells_bounds(&found);
            assert_memory_equal(&bounds, &expected, sizeof bounds);
            assert_int_equal((int64_t)universe_population(universe), cells_population(&found));
        }
        universe_destroy(universe);
    }
    for (int viewport = 0; viewport < 5; viewport++)
        cells_free(&wanted[viewport]);
    cells_free(&found);
    rule_destroy(rule);
}

TEST(bounded_engines_match_the_plain_stepper) {
    static const int WIDTHS[] = {1, 2, 3, 61, 62, 63, 64, 65, 126, 127, 128, 257, 319};
    static const int HEIGHTS[] = {1, 2, 3, 25, 50};
    uint64_t seed = 1;
    for (size_t i = 0; i < 4 * COUNT_OF(WIDTHS) * COUNT_OF(HEIGHTS); i++) {
        struct board board = {WIDTHS[i % COUNT_OF(WIDTHS)], HEIGHTS[i % COUNT_OF(HEIGHTS)], {{0}}};
        sow(&board, (struct rect){0, 0, board.width, board.height}, &seed);
        compare(TASK, &board, random_counts(&seed, 2),
                (struct grid){.width = board.width,
                              .height = board.height,
                              .topology = i % 2 ? TOPOLOGY_TORUS : TOPOLOGY_PLANE},
                0, (const char *const[]){"bits", "bytes", NULL});
    }
}

TEST(infinite_engines_match_the_plain_stepper) {
    static const int WIDTHS[] = {1, 2, 63, 64, 65, 257};
    uint64_t seed = 2;
    for (size_t i = 0; i < 60; i++) {
        struct board board = {WIDTHS[i % COUNT_OF(WIDTHS)] + 24, 25 + (int)(next_random(&seed) % 70), {{0}}};
        sow(&board, (struct rect){12, 12, board.width - 12, board.height - 12}, &seed);
        int64_t shift = (int64_t)(next_random(&seed) % 300) - 200 + (i % 7 ? 0 : NUMBER_LIMIT / -2);
        compare(TASK, &board, random_counts(&seed, 2), (struct grid){0}, shift,
                (const char *const[]){"tiles", "bytes", "hashlife", NULL});
    }
}

TEST(byte_fast_paths_match_the_rule) {
    uint64_t seed = 3;
    for (int width = 1; width < 50; width++) {
        struct board board = {width + 24, 30, {{0}}};
        sow(&board, (struct rect){12, 12, 12 + width, 18}, &seed);
        compare(TASK, &board, random_counts(&seed, 3 + width % 5), (struct grid){0}, -20,
                (const char *const[]){"bytes", "hashlife", NULL});
    }
}

static struct universe *soup_in(struct task *task, const struct rule *rule, const char *engine) {
    struct pattern soup = {0};
    assert_true(pattern_from_soup(task, 70, 50, 5, 0.5, &soup));
    struct universe *universe = universe_create(task, &(struct world){rule, {0}, engine}, &soup.cells, 0);
    assert_non_null(universe);
    pattern_free(&soup);
    return universe;
}

/* The universe is also sent to odd generations in between, as a classifier's is. */
TEST(a_forecast_gives_the_populations_that_stepping_does) {
    static const char *const RULES[] = {"Life", "B36/S23", "B2/S34H"};
    for (size_t i = 0; i < 2 * COUNT_OF(RULES); i++) {
        TASK->simd = i % 2;
        struct rule *rule = rule_create(TASK, RULES[i / 2], &(struct rule_search){0});
        struct universe *jumping = soup_in(TASK, rule, "hashlife");
        struct universe *stepping = soup_in(TASK, rule, "tiles");
        for (int64_t first = 0; first < 1000; first += FORECAST_LENGTH) {
            uint32_t populations[FORECAST_LENGTH];
            assert_true(universe_forecast(jumping, first, populations));
            assert_true(universe_advance(jumping, first % 7));
            for (int age = 0; age < FORECAST_LENGTH; age++) {
                assert_true(universe_advance(stepping, 1));
                assert_int_equal(populations[age], (int64_t)universe_population(stepping));
            }
        }
        universe_destroy(jumping);
        universe_destroy(stepping);
        rule_destroy(rule);
    }
}

/* Ten times as many squares pass through the store as it has room for. */
TEST(a_collection_frees_garbage_and_keeps_what_is_held) {
    TASK->budget->limit = 1 << 20;
    struct store store = {.task = TASK, .held_count = 1};
    const union square kept = {.words = {1, 2, 3, 4}};
    assert_true(store_room(&store, true));
    uint32_t leaf = store_leaf(&store, &kept);
    store.held[0] = store_join(&store, leaf, 0, 0, leaf);
    for (uint64_t made = 1; made < 10 * TASK->budget->limit / sizeof kept; made++) {
        assert_true(store_room(&store, true));
        store_leaf(&store, &(union square){.words = {made}});
    }
    assert_int_equal(store_leaf(&store, &kept), leaf);
    assert_int_equal(store_join(&store, leaf, 0, 0, leaf), store.held[0]);
    store_release(&store);
}

/* HashLife has the least memory that a job can have. The second rule alternates. */
TEST(hashlife_matches_tiles_over_uneven_jumps) {
    uint64_t seed = 4;
    for (int i = 0; i < 2; i++) {
        struct budget small = {.limit = 1 << 20};
        struct task cramped = {.budget = &small, .simd = true};
        struct rule *rule = rule_create(TASK, i ? "B013568/S01" : "Life", &(struct rule_search){0});
        struct universe *universes[] = {soup_in(TASK, rule, "tiles"), soup_in(&cramped, rule, "hashlife"),
                                        soup_in(TASK, rule, NULL)};
        struct cells cells[3] = {{0}};
        for (int jump = 0; jump < 40; jump++) {
            int64_t count = (int64_t)(next_random(&seed) % (2U << jump % (i ? 5 : 11)));
            for (int u = 0; u < 3; u++)
                assert_true(universe_advance(universes[u], count) &&
                            universe_cells(universes[u], RECT_EVERYTHING, &cells[u]) &&
                            cells_equal(&cells[0], &cells[u]));
        }
        for (int u = 0; u < 3; u++) {
            cells_free(&cells[u]);
            universe_destroy(universes[u]);
        }
        rule_destroy(rule);
    }
}

static void add_density(void *context, int64_t column, int64_t row, double count) {
    ((double(*)[64])context)[row][column] += count;
}

TEST(density_is_the_same_from_every_engine) {
    struct rule *rule = rule_create(TASK, "Life", &(struct rule_search){0});
    for (int level = 0; level < 9; level++) {
        double counts[2][64][64] = {{{0}}};
        double sum = 0;
        for (int i = 0; i < 2; i++) {
            struct universe *universe = soup_in(TASK, rule, i ? "tiles" : "hashlife");
            assert_true(universe_advance(universe, 30));
            universe_density(universe, universe_align(universe, (struct rect){-9, -3, 45, 50}, level), level,
                             add_density, counts[i]);
            universe_destroy(universe);
        }
        for (int i = 0; i < 64 * 64; i++)
            sum += counts[0][i / 64][i % 64];
        assert_true(sum > 100);
        assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
    }
    rule_destroy(rule);
}
