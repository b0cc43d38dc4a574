#include "units.h"

#include "draw/picture.h"

enum { WIDTH = 150, HEIGHT = 9, TRIES = 300 };

static struct rect some_rect(uint64_t *seed) {
    int64_t left = (int64_t)(next_random(seed) % WIDTH);
    int64_t top = (int64_t)(next_random(seed) % HEIGHT);
    return (struct rect){left, top, left + 1 + (int64_t)(next_random(seed) % (uint64_t)(WIDTH - left)),
                         top + 1 + (int64_t)(next_random(seed) % (uint64_t)(HEIGHT - top))};
}

TEST(a_fill_sets_just_its_rect_and_is_found_as_the_change) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIES; trial++) {
        struct picture picture;
        assert_true(picture_init(TASK, &picture, WIDTH, HEIGHT, trial % 2 ? 1 : 8));
        struct rect rect = some_rect(&seed);
        picture_fill(&picture, rect, 1);
        for (int64_t y = 0; y < HEIGHT; y++)
            for (int64_t x = 0; x < WIDTH; x++)
                assert_int_equal(picture_get(&picture, x, y),
                                 rect_holds(rect, (struct rect){x, y, x + 1, y + 1}));
        assert_rects(picture_changes(&picture, NULL), rect, __LINE__);
        for (int64_t y = 1; y < HEIGHT; y++)
            assert_int_equal(picture_row_repeats(&picture, y), y != rect.top && y != rect.bottom);
        picture_free(&picture);
    }
}

TEST(indices_are_packed_from_the_highest_bit) {
    static const struct {
        int bits;
        uint8_t first, second;
    } ROWS[] = {{1, 0xb0, 0x80}, {2, 0x45, 0x00}, {4, 0x10, 0x11}, {8, 1, 0}};
    static const uint8_t INDICES[16 + PACKING_SLACK] = {1, 0, 1, 1, 0, 0, 0, 0, 1};
    (void)state;
    FOR_EACH (row, ROWS) {
        uint8_t packed[16 + PACKING_SLACK];
        picture_pack_bytes(INDICES, 16, row->bits, packed);
        assert_int_equal(packed[0], row->first);
        assert_int_equal(packed[1], row->second);
    }
}
