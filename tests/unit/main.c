/* usage: units [NAME]    from the top of the tree */
#include "units.h"

#include <stdlib.h>

struct fixture {
    struct task task;
    struct budget budget;
};

static int set_up(void **state) {
    struct fixture *fixture = calloc(1, sizeof *fixture);
    if (!fixture)
        return -1;
    fixture->budget.limit = 256 << 20;
    fixture->task = (struct task){.budget = &fixture->budget, .simd = true};
    *state = fixture;
    return 0;
}

static int tear_down(void **state) {
    struct fixture *fixture = *state;
    bool clean = fixture->budget.used == 0 && task_ok(&fixture->task);
    if (!clean)
        print_error("%zu bytes still in use; %s\n", (size_t)fixture->budget.used, fixture->task.message);
    free(fixture);
    return clean ? 0 : -1;
}

enum { MOST_TESTS = 256 };

static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;

void units_register(const char *name, CMUnitTestFunction test) {
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] = (struct CMUnitTest){
        .name = name, .test_func = test, .setup_func = set_up, .teardown_func = tear_down};
}

int main(int count, char **words) {
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    return _cmocka_run_group_tests("units", tests, test_count, NULL, NULL);
}
