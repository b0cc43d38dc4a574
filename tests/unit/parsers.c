#include "units.h"

#include "../fuzz/targets.h"
#include "config/value.h"
#include "os/file.h"

#include <stdio.h>

/* Inputs of every length, so that they end at every code width, and past a full table. */
TEST(lzw_round_trips_through_giflib) {
    uint64_t seed = 5;
    uint8_t recipe[601];
    (void)state;
    for (size_t size = 3; size <= sizeof recipe; size += 2) {
        for (size_t i = 0; i < size; i++)
            recipe[i] = (uint8_t)(i % 2 == 0 && i && next_random(&seed) % 3 == 0 ? 0 : next_random(&seed));
        assert_true(fuzz_run("lzw", recipe, size));
    }
}

TEST(fuzz_cases_replay) {
    struct names targets = {0};
    assert_true(folder_list(TASK, "tests/fuzz/cases", &targets) && targets.count);
    for (size_t i = 0; i < targets.count; i++) {
        struct names cases = {0};
        char path[512];
        snprintf(path, sizeof path, "tests/fuzz/cases/%s", targets.items[i]);
        assert_true(folder_list(TASK, path, &cases) && cases.count);
        for (size_t j = 0; j < cases.count; j++) {
            uint8_t data[1 << 16];
            snprintf(path, sizeof path, "tests/fuzz/cases/%s/%s", targets.items[i], cases.items[j]);
            FILE *file = fopen(path, "rb");
            assert_non_null(file);
            assert_true(fuzz_run(targets.items[i], data, fread(data, 1, sizeof data, file)));
            fclose(file);
        }
        names_free(&cases);
    }
    names_free(&targets);
}

static bool reads_as(const char *text, int64_t *number) {
    return value_is_integer(&(cJSON){.type = cJSON_String, .valuestring = (char *)text}, number);
}

TEST(counts_are_read_exactly) {
    static const struct {
        const char *text;
        int64_t value;
    } GOOD[] = {{"50.0", 50},
                {" 7 ", 7},
                {"-3", -3},
                {"1e9", 1000000000},
                {"1.5E3", 1500},
                {"2^62", (int64_t)1 << 62},
                {"1,000,000", 1000000},
                {"9007199254740993", 9007199254740993},
                {"2^63", INT64_MAX},
                {"1e400", INT64_MAX}};
    static const char *const BAD[] = {"", "1.5", "1,5", "1e-1", "2^-1", "0x10", "ten", "1 2"};
    int64_t number = 0;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(reads_as(GOOD[i].text, &number));
        assert_int_equal(number, GOOD[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(reads_as(BAD[i], &number));
}
