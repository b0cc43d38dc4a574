#include "config/readers/colormap.h"

#include "base/color.h"

/* Even samples of matplotlib's maps, close enough that mixing them gives the colours between. The first four
 * are by Nathaniel Smith, Stefan van der Walt and Eric Firing, who put them in the public domain. cividis is
 * by Jamie Nunez, Christopher Anderton and Ryan Renslow, and coolwarm by Kenneth Moreland. */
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
static const uint32_t INFERNO[] = {
    0x000004, 0x02020c, 0x050417, 0x0a0722, 0x10092d, 0x160b39, 0x1e0c45, 0x260c51, 0x2f0a5b,
    0x380962, 0x400a67, 0x490b6a, 0x510e6c, 0x59106e, 0x61136e, 0x69166e, 0x71196e, 0x781c6d,
    0x801f6c, 0x88226a, 0x902568, 0x982766, 0xa02a63, 0xa82e5f, 0xb0315b, 0xb73557, 0xbf3952,
    0xc63d4d, 0xcc4248, 0xd34743, 0xd94d3d, 0xdf5337, 0xe45a31, 0xe9612b, 0xed6925, 0xf1711f,
    0xf47918, 0xf78212, 0xf98b0b, 0xfa9407, 0xfb9d07, 0xfca60c, 0xfcb014, 0xfbba1f, 0xfac42a,
    0xf8cd37, 0xf6d746, 0xf4e156, 0xf2ea69, 0xf2f27d, 0xf5f992, 0xfcffa4};
static const uint32_t PLASMA[] = {
    0x0d0887, 0x16078a, 0x1d068e, 0x240691, 0x2a0593, 0x2f0596, 0x350498, 0x3a049a, 0x3f049c, 0x44039e,
    0x4903a0, 0x4e02a2, 0x5302a3, 0x5801a4, 0x5c01a6, 0x6100a7, 0x6600a7, 0x6a00a8, 0x6f00a8, 0x7401a8,
    0x7801a8, 0x7d03a8, 0x8104a7, 0x8606a6, 0x8a09a5, 0x8e0ca4, 0x920fa3, 0x9613a1, 0x9a169f, 0x9e199d,
    0xa21d9a, 0xa62098, 0xaa2395, 0xad2793, 0xb12a90, 0xb42e8d, 0xb7318a, 0xbb3488, 0xbe3885, 0xc13b82,
    0xc43e7f, 0xc7427c, 0xca457a, 0xcc4977, 0xcf4c74, 0xd24f71, 0xd5536f, 0xd7566c, 0xda5a6a, 0xdc5d67,
    0xde6164, 0xe16462, 0xe3685f, 0xe56b5d, 0xe76f5a, 0xe97257, 0xeb7655, 0xed7a52, 0xef7e50, 0xf1814d,
    0xf3854b, 0xf48948, 0xf68d45, 0xf79143, 0xf89540, 0xf99a3e, 0xfa9e3b, 0xfba238, 0xfca636, 0xfdab33,
    0xfdaf31, 0xfdb42f, 0xfeb82c, 0xfebd2a, 0xfdc229, 0xfdc627, 0xfdcb26, 0xfcd025, 0xfbd524, 0xfada24,
    0xf8df25, 0xf7e425, 0xf5e926, 0xf3ee27, 0xf1f426, 0xf0f921};
static const uint32_t CIVIDIS[] = {
    0x00224e, 0x002553, 0x002758, 0x00295d, 0x002b62, 0x002d68, 0x002f6d, 0x003170, 0x053371, 0x0f3570,
    0x163770, 0x1c396f, 0x213b6e, 0x263d6e, 0x2a3f6d, 0x2e416d, 0x32436d, 0x35456c, 0x39486c, 0x3c4a6c,
    0x3f4c6c, 0x424e6c, 0x45506c, 0x48526c, 0x4b546c, 0x4e566c, 0x51586d, 0x545a6d, 0x565c6d, 0x595e6e,
    0x5c616e, 0x5e636f, 0x61656f, 0x646770, 0x666970, 0x696b71, 0x6c6d72, 0x6e6f73, 0x717274, 0x737475,
    0x767676, 0x787877, 0x7b7a78, 0x7e7c78, 0x807f78, 0x838179, 0x868379, 0x898578, 0x8c8878, 0x8f8a78,
    0x928c78, 0x948e77, 0x979177, 0x9a9376, 0x9d9576, 0xa09875, 0xa39a74, 0xa69c74, 0xa99f73, 0xaca172,
    0xafa471, 0xb3a670, 0xb6a96f, 0xb9ab6d, 0xbcae6c, 0xbfb06b, 0xc2b369, 0xc5b568, 0xc8b866, 0xccba64,
    0xcfbd62, 0xd2c060, 0xd5c25e, 0xd9c55c, 0xdcc859, 0xdfca57, 0xe2cd54, 0xe6d051, 0xe9d34e, 0xedd54a,
    0xf0d846, 0xf3db42, 0xf7de3e, 0xfbe138, 0xfee434, 0xfee838};
static const uint32_t HOT[] = {
    0x0b0000, 0x150000, 0x200000, 0x2a0000, 0x350000, 0x400000, 0x4a0000, 0x550000, 0x600000, 0x6a0000,
    0x750000, 0x7f0000, 0x8a0000, 0x950000, 0x9f0000, 0xaa0000, 0xb50000, 0xbf0000, 0xca0000, 0xd40000,
    0xdf0000, 0xea0000, 0xf40000, 0xff0000, 0xff0b00, 0xff1500, 0xff2000, 0xff2b00, 0xff3500, 0xff4000,
    0xff4a00, 0xff5500, 0xff6000, 0xff6a00, 0xff7500, 0xff8000, 0xff8a00, 0xff9500, 0xff9f00, 0xffaa00,
    0xffb500, 0xffbf00, 0xffca00, 0xffd400, 0xffdf00, 0xffea00, 0xfff400, 0xffff01, 0xffff10, 0xffff20,
    0xffff30, 0xffff40, 0xffff50, 0xffff60, 0xffff70, 0xffff7f, 0xffff8f, 0xffff9f, 0xffffaf, 0xffffbf,
    0xffffcf, 0xffffdf, 0xffffef, 0xffffff};
static const uint32_t COOLWARM[] = {0x3b4cc0, 0x445acc, 0x4d68d7, 0x5775e1, 0x6282ea, 0x6c8ef1, 0x779af7,
                                    0x82a5fb, 0x8db0fe, 0x98b9ff, 0xa3c2fe, 0xaec9fc, 0xb8d0f9, 0xc2d5f4,
                                    0xccd9ee, 0xd5dbe6, 0xdddddd, 0xe5d8d1, 0xecd3c5, 0xf1ccb9, 0xf4c4ad,
                                    0xf7bba0, 0xf7b194, 0xf7a687, 0xf49a7b, 0xf18d6f, 0xec7f63, 0xe57058,
                                    0xde604d, 0xd55042, 0xcb3e38, 0xc0282f, 0xb40426};
static const uint32_t GRAY[] = {0x000000, 0xffffff};

#define SAMPLES(array)                                                                                       \
    { .colors = (array), .count = COUNT_OF(array) }
static const struct colormap NAMED[] = {SAMPLES(GRAY),   SAMPLES(VIRIDIS), SAMPLES(MAGMA), SAMPLES(INFERNO),
                                        SAMPLES(PLASMA), SAMPLES(CIVIDIS), SAMPLES(HOT),   SAMPLES(COOLWARM)};
/* The names of those, and then of the same backward. */
const char *const COLORMAP_WORDS[] = {"gray",     "viridis",   "magma",  "inferno",    "plasma",  "cividis",
                                      "hot",      "coolwarm",  "gray_r", "viridis_r",  "magma_r", "inferno_r",
                                      "plasma_r", "cividis_r", "hot_r",  "coolwarm_r", NULL};

bool read_colormap(struct setting setting, void *field) {
    enum { MOST_COLORS = 256 };
    struct colormap *colormap = field;
    if (!cJSON_IsArray(setting.value)) {
        int index;
        if (!value_choice(setting, COLORMAP_WORDS, "a list of colours like [\"navy\", \"gold\"]", &index))
            return false;
        *colormap = NAMED[(size_t)index % COUNT_OF(NAMED)];
        colormap->is_reversed = (size_t)index >= COUNT_OF(NAMED);
        return true;
    }
    int count = cJSON_GetArraySize(setting.value);
    if (count < 2 || count > MOST_COLORS)
        return setting_reject(setting, "a list of 2 to 256 colours", "");
    uint32_t *colors = arena_alloc(setting.task, setting.layer->arena, (size_t)count, sizeof *colors);
    *colormap = (struct colormap){.colors = colors, .count = (size_t)count};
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
    if (colormap.is_reversed)
        part = whole - part;
    int gaps = (int)colormap.count - 1;
    int gap = (int)min64(part * gaps / whole, gaps - 1);
    return COLOR_OPAQUE |
           color_mix(colormap.colors[gap], colormap.colors[gap + 1], part * gaps - gap * whole, whole);
}
