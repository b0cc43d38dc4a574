#include "units.h"

#include "text/label.h"

TEST(a_label_is_filled_in_with_its_facts) {
    static const struct {
        const char *template, *text;
    } ROWS[] = {{"{generation}: {population}", "1,000: 5"},
                {"{name} in {rule}", "Zo\xc3\xab in B3/S23"},
                {"{} \xe6\x97\xa5\n{", "{} \xe6\x97\xa5\n{"}};
    struct label_facts facts = {
        .name = "Zo\xc3\xab", .rule = "B3/S23", .generation = 1000, .population.count = 5};
    struct buffer text = {0};
    FOR_EACH (row, ROWS) {
        assert_true(label_fill_in(TASK, row->template, &facts, &text));
        assert_string_equal(text.data, row->text);
    }
    buffer_free(&text);
}
