#include "units.h"

#include "analysis/clusters/apgcode.h"
#include "analysis/clusters/ships.h"
#include "analysis/periods/classification.h"
#include "analysis/periods/outflow.h"

static struct classification classification_of(struct task *task, const char *pattern, const char *rule,
                                               int64_t search) {
    struct specimen specimen = specimen_create(task, pattern, rule);
    struct classification classification;
    assert_true(universe_mark(specimen.universe));
    assert_true(classify(specimen.universe, search, &classification));
    classification_free(&classification);
    specimen_destroy(specimen);
    return classification;
}

TEST(what_repeats_gets_its_kind_and_motion) {
    static const struct {
        const char *pattern, *rule;
        enum kind kind;
        struct motion motion;
    } ROWS[] = {{"block", "Life", KIND_STILL_LIFE, {1, 0, 0}},
                {"pulsar", "Life", KIND_OSCILLATOR, {3, 0, 0}},
                {"glider", "Life", KIND_SPACESHIP, {4, 1, 1}},
                {"glider", "Life:T8,8", KIND_OSCILLATOR, {32, 0, 0}},
                {"glider", "Life:T0,8", KIND_SPACESHIP, {32, 8, 0}},
                {"2A$2B!", "/2/3", KIND_SPACESHIP, {1, 0, -1}},
                {"gosper-gun", "Life", KIND_GUN, {30, 0, 0}},
                {"space-rake", "Life", KIND_PUFFER, {20, 10, 0}},
                {"pufferfish", "Life", KIND_PUFFER, {12, 0, -6}}};
    FOR_EACH (row, ROWS) {
        struct classification classification =
            classification_of(TASK, row->pattern, row->rule, SEARCH_BY_WORK);
        assert_int_equal(classification.kind, row->kind);
        assert_memory_equal(&classification.motion, &row->motion, sizeof classification.motion);
    }
}

TEST(what_ends_gets_its_generation_and_population) {
    static const struct {
        const char *pattern;
        enum kind kind;
        int64_t generation, population;
    } ROWS[] = {{"o!", KIND_DIES, 1, 0},
                {"diehard", KIND_DIES, 130, 0},
                {"2o$o!", KIND_SETTLES, 1, 4},
                {"pi-heptomino", KIND_SETTLES, 173, 55},
                {"r-pentomino", KIND_SETTLES, 1103, 116}};
    FOR_EACH (row, ROWS) {
        struct classification classification = classification_of(TASK, row->pattern, "Life", SEARCH_BY_WORK);
        assert_int_equal(classification.kind, row->kind);
        assert_int_equal(classification.settles_at, row->generation);
        assert_int_equal(classification.final_population, row->population);
    }
}

TEST(a_search_that_is_too_short_claims_nothing) {
    static const char *const PATTERNS[] = {"r-pentomino", "gosper-gun", "queen-bee-shuttle"};
    FOR_EACH (pattern, PATTERNS) {
        assert_int_equal(classification_of(TASK, *pattern, "Life", 20).kind, KIND_UNKNOWN);
    }
}

TEST(a_speed_is_spelled_in_lowest_terms) {
    static const struct {
        struct motion motion;
        const char *text;
    } ROWS[] = {{{4, 1, -1}, "c/4 diagonal"}, {{4, -2, 0}, "c/2 orthogonal"},  {{7, 0, 2}, "2c/7 orthogonal"},
                {{1, 0, 1}, "c orthogonal"},  {{6, 1, 2}, "(2,1)c/6 oblique"}, {{3, 0, 0}, ""}};
    char text[SPEED_TEXT_SIZE];
    (void)state;
    FOR_EACH (row, ROWS) {
        assert_string_equal(motion_speed(row->motion, text), row->text);
    }
}

TEST(a_carried_rect_rounds_down) {
    struct motion glider = {4, 1, -1};
    (void)state;
    assert_rect_equal(motion_carry(glider, (struct rect){0, 0, 3, 3}, 8), {2, -2, 5, 1});
    assert_rect_equal(motion_carry(glider, (struct rect){0, 0, 3, 3}, 1), {0, -1, 3, 2});
}

TEST(cycles_never_meet_only_if_apart_and_not_closing) {
    static const struct {
        int64_t left;
        struct motion motion;
        bool apart;
    } ROWS[] = {{5, {1, 0, 0}, true},
                {4, {1, 0, 0}, false},
                {5, {4, 2, 0}, true},
                {500, {4, -2, 0}, false},
                {-500, {4, -2, 0}, true}};
    struct specimen life = specimen_create(TASK, "o!", "Life");
    struct cycle home = {.motion = {1, 0, 0}, .envelope = {0, 0, 3, 3}};
    FOR_EACH (row, ROWS) {
        struct cycle other = {.motion = row->motion, .envelope = {row->left, 0, row->left + 3, 3}};
        assert_int_equal(cycle_never_meets(universe_world(life.universe), &home, &other), row->apart);
    }
    specimen_destroy(life);
}

TEST(a_census_parts_the_ships_from_the_rest) {
    struct specimen ash = specimen_create(TASK, "r-pentomino", "Life");
    struct cells cells = {0};
    struct sorting sorting = {0};
    assert_true(universe_advance(ash.universe, 1200) &&
                universe_cells(ash.universe, RECT_EVERYTHING, &cells));
    assert_true(ships_pick_out_of_output(TASK, universe_world(ash.universe), &cells, 1200, USUAL_GAP, 4,
                                         &(struct work_meter){0, METER_UNLIMITED}, &sorting));
    assert_int_equal(sorting.ships.count, 6);
    assert_int_equal(cells_population(&sorting.rest), 116 - 6 * 5);
    sorting_free(&sorting);
    cells_free(&cells);
    specimen_destroy(ash);
}

static bool has_population(const void *population, const struct cells *cluster) {
    return cells_population(cluster) == *(const int64_t *)population;
}

/* Whether the sorting of many gliders and a block is refuted, when clusters of this many cells must be ships.
 */
static bool is_refuted_by(struct task *task, int64_t population) {
    struct specimen scene = specimen_create(task, "block", "Life");
    struct cells cells = {0};
    struct sorting sorting = {.demand = {has_population, &population}};
    assert_true(universe_cells(scene.universe, RECT_EVERYTHING, &cells));
    for (int64_t x = 10; x < 10 * CHEAPLY_SORTED_CELLS; x += 10)
        assert_true(cells_add_run(task, &cells, x + 1, 0, 1, 1) &&
                    cells_add_run(task, &cells, x + 2, 1, 1, 1) && cells_add_run(task, &cells, x, 2, 3, 1));
    assert_true(cells_normalize(task, &cells));
    assert_true(ships_pick_out_of_output(task, universe_world(scene.universe), &cells, 0, USUAL_GAP, 4,
                                         &(struct work_meter){0, METER_UNLIMITED}, &sorting));
    bool is_refuted = sorting.is_refuted;
    sorting_free(&sorting);
    cells_free(&cells);
    specimen_destroy(scene);
    return is_refuted;
}

TEST(a_census_is_refuted_only_where_a_demanded_ship_is_none) {
    assert_true(is_refuted_by(TASK, 4));
    assert_false(is_refuted_by(TASK, 5));
}

TEST(an_outflow_is_harmless_only_while_its_way_is_clear) {
    static const struct {
        struct rect obstacle; /* a block, or nothing */
        struct motion claimed;
        bool harmless;
    } ROWS[] = {{{0}, {30, 0, 0}, true},
                {{0}, {15, 0, 0}, false},
                {{0}, {30, 1, 1}, false},
                {{90014, 90000, 90016, 90002}, {30, 0, 0}, false},
                {{90114, 90000, 90116, 90002}, {30, 0, 0}, true}};
    enum { AGE = 300 };
    struct specimen gun = specimen_create(TASK, "gosper-gun", "Life");
    assert_true(universe_advance(gun.universe, AGE));
    FOR_EACH (row, ROWS) {
        struct cells cells = {0};
        assert_true(universe_cells(gun.universe, RECT_EVERYTHING, &cells));
        for (int64_t y = row->obstacle.top; y < row->obstacle.bottom; y++)
            cells_add_run(TASK, &cells, row->obstacle.left, y, rect_width(row->obstacle), 1);
        struct outflow_claim claim = {.world = universe_world(gun.universe),
                                      .cells = &cells,
                                      .generation = AGE,
                                      .age = AGE,
                                      .engine = row->claimed,
                                      .ship_gap = USUAL_GAP,
                                      .rest_period = 30};
        assert_int_equal(outflow_is_harmless(TASK, &claim, &(struct work_meter){0, METER_UNLIMITED}),
                         row->harmless);
        cells_free(&cells);
    }
    specimen_destroy(gun);
}

TEST(objects_get_catagolues_apgcodes) {
    static const struct {
        const char *pattern, *code;
    } ROWS[] = {{"block", "xs4_33"},
                {"eater", "xs7_178c"},
                {"beacon", "xp2_318c"},
                {"glider", "xq4_153"},
                {"hwss", "xq4_27deee6"},
                {"pentadecathlon", "xp15_4r4z4r4"},
                {"pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"},
                {"2o44b2o$2o44b2o!", "xs8_33yzy133"}};
    FOR_EACH (row, ROWS) {
        struct specimen specimen = specimen_create(TASK, row->pattern, "Life");
        const struct world *world = universe_world(specimen.universe);
        struct cycle cycle = {0};
        struct buffer code = {0};
        assert_true(universe_cells(specimen.universe, RECT_EVERYTHING, &cycle.cells));
        assert_true(cycle_find(TASK, world, &cycle, 20, &(struct work_meter){.limit = METER_UNLIMITED}));
        assert_true(apgcode_of(TASK, world, &cycle, &code));
        assert_string_equal(code.data, row->code);
        buffer_free(&code);
        cells_free(&cycle.cells);
        specimen_destroy(specimen);
    }
}
