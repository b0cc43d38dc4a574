#include "config/readers/colormap.h"

#include "base/color.h"

/* Every eighth colour of the maps by Nathaniel Smith, Stefan van der Walt and Eric Firing, who put them in
 * the public domain. */
static const uint32_t VIRIDIS[] = {0x440154, 0x470d60, 0x48186a, 0x482374, 0x472d7b, 0x453681, 0x424086,
                                   0x3f4989, 0x3b528b, 0x375a8d, 0x33638d, 0x2f6a8e, 0x2c728e, 0x297a8e,
                                   0x26818e, 0x23898e, 0x21908c, 0x1f988b, 0x1f9f88, 0x21a685, 0x28ae80,
                                   0x31b57b, 0x3ebc74, 0x4cc26c, 0x5dc963, 0x6ece58, 0x82d34c, 0x96d83f,
                                   0xabdc32, 0xc0df24, 0xd5e21a, 0xeae51a, 0xfde725};
static const uint32_t MAGMA[] = {0x000004, 0x030311, 0x0a0822, 0x130d33, 0x1d1146, 0x28115a, 0x36106a,
                                 0x430f76, 0x50127c, 0x5d177f, 0x691c81, 0x762181, 0x822681, 0x8f2a81,
                                 0x9c2e7f, 0xa9327d, 0xb63779, 0xc33b75, 0xcf4170, 0xdb486a, 0xe65163,
                                 0xee5c5e, 0xf5695c, 0xf9785d, 0xfb8761, 0xfd9668, 0xfea571, 0xfeb47b,
                                 0xfec387, 0xfed194, 0xfde0a2, 0xfceeb0, 0xfcfdbf};
static const uint32_t GRAY[] = {0x000000, 0xffffff};

const char *const COLORMAP_WORDS[] = {"gray", "viridis", "magma", NULL};
static const struct colormap NAMED[] = {
    {GRAY, COUNT_OF(GRAY)}, {VIRIDIS, COUNT_OF(VIRIDIS)}, {MAGMA, COUNT_OF(MAGMA)}};

bool read_colormap(struct setting setting, void *field) {
    enum { MOST_COLORS = 256 };
    struct colormap *colormap = field;
    if (!cJSON_IsArray(setting.value)) {
        int index;
        if (!value_choice(setting, COLORMAP_WORDS, "a list of colours like [\"navy\", \"gold\"]", &index))
            return false;
        *colormap = NAMED[index];
        return true;
    }
    int count = cJSON_GetArraySize(setting.value);
    if (count < 2 || count > MOST_COLORS)
        return setting_reject(setting, "a list of 2 to 256 colours", "");
    uint32_t *colors = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *colors);
    *colormap = (struct colormap){colors, (size_t)count};
    for (const cJSON *entry = setting.value->child; colors && entry; entry = entry->next)
        if (!value_color(setting_with(setting, entry), false, colors++))
            return false;
    return colors != NULL;
}

bool read_range(struct setting setting, void *field) {
    /* The difference of any two such numbers is still a number. */
    const double farthest = 1e300;
    struct shade_range *range = field;
    if (!value_two_reals(setting, farthest, "the lowest and the highest value, as in [0, 1]", &range->low,
                         &range->high))
        return false;
    return range->low < range->high ||
           setting_reject(setting, "a lowest value that is less than the highest", "");
}

uint32_t colormap_color(struct colormap colormap, int part, int whole) {
    if (!colormap.count)
        colormap = NAMED[0];
    int gaps = (int)colormap.count - 1;
    int gap = (int)min64(part * gaps / whole, gaps - 1);
    return COLOR_OPAQUE |
           color_mix(colormap.colors[gap], colormap.colors[gap + 1], part * gaps - gap * whole, whole);
}
