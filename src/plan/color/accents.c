#include "plan/color/accents.h"

/* A tint is so many hundredths of the way from the ground to its colour. */
static const struct accent {
    uint32_t on_light, on_dark;
    int strength_on_light, strength_on_dark;
} ACCENTS[COLOR_USES] = {
    [COLOR_ENVELOPE] = {0xff2f81f7, 0xff4493f8, 17, 22}, [COLOR_BORN] = {0xff2fc25b, 0xff3fd08a, 35, 40},
    [COLOR_DYING] = {0xffcf222e, 0xffff7b5a, 100, 100},  [COLOR_INPUT] = {0xff00785a, 0xff2fbf9a, 100, 100},
    [COLOR_OUTPUT] = {0xffe07400, 0xffffb03a, 100, 100},
};

static uint32_t on_ground(const struct accent *accent, const struct scheme *scheme) {
    if (color_is_light(scheme->fades_to))
        return color_mix(scheme->fades_to, accent->on_light, accent->strength_on_light, 100);
    return color_mix(scheme->fades_to, accent->on_dark, accent->strength_on_dark, 100);
}

uint32_t accent_color(const struct look *look, const struct scheme *scheme, enum color_use use) {
    assert(ACCENTS[use].on_light);
    return look->colors.of[use] ? look->colors.of[use] : on_ground(&ACCENTS[use], scheme);
}

uint32_t accent_of_marks(const struct scheme *scheme) {
    return on_ground(&(struct accent){0xffcf222e, 0xffff7b72, 100, 100}, scheme);
}

uint32_t accent_of_tints(const struct scheme *scheme) {
    return on_ground(&(struct accent){0xffffcc22, 0xffd4a72c, 22, 25}, scheme);
}

uint32_t accent_of_change(const struct scheme *scheme) {
    return on_ground(&ACCENTS[COLOR_OUTPUT], scheme);
}

uint32_t accent_of_curve(uint32_t page) {
    return color_is_light(page) ? 0xff0969da : 0xff58a6ff;
}

/* From the newborn to the old, each step darker than the one before. */
static const uint32_t AGES_ON_LIGHT[] = {0xfff5a000, 0xfff0702a, 0xffd9434e, 0xffae2c70,
                                         0xff7a2a8a, 0xff432c8a, 0xff1a2458};
static const uint32_t AGES_ON_DARK[] = {0xfffff3a8, 0xffffc857, 0xffff9456, 0xfff2687f,
                                        0xffc261c4, 0xff8268e0, 0xff4668d8};

uint32_t accent_of_age(const struct look *look, const struct scheme *scheme, int age) {
    assert(age >= 1 && age <= OLDEST_AGE);
    int doublings = 0;
    while (1 << doublings < age)
        doublings++;
    if (look->colors.of[COLOR_ALIVE]) {
        /* A given colour is that of the newborn. The oldest lie two thirds of the way to black or white,
         * whichever is further from the ground. */
        enum { RAMP_STEPS = 9 };
        uint32_t far_end = color_is_light(scheme->fades_to) ? COLOR_OPAQUE : COLOR_OPAQUE | COLOR_CHANNELS;
        /* From a colour that is near that end already, the ramp leads toward the ground. */
        if (color_distance(look->colors.of[COLOR_ALIVE], far_end) <
            color_distance(scheme->fades_to, far_end) / 3)
            far_end = scheme->fades_to;
        return color_mix(look->colors.of[COLOR_ALIVE], far_end, doublings, RAMP_STEPS);
    }
    return color_is_light(scheme->fades_to) ? AGES_ON_LIGHT[doublings] : AGES_ON_DARK[doublings];
}

/* Hues that look alike to a colour-blind reader differ in lightness. */
uint32_t accent_of_highlight(const struct scheme *scheme, size_t index) {
    static const struct accent TINTS[] = {{0xff00c2c8, 0xff00c2c8, 30, 44}, {0xffff9a14, 0xffff9a14, 31, 53},
                                          {0xff7a5cff, 0xff8a70ff, 46, 61}, {0xfff5f000, 0xfff5f000, 37, 52},
                                          {0xff1f9e38, 0xff30b050, 60, 24}, {0xfff0508c, 0xfff0508c, 62, 44},
                                          {0xff0a64dc, 0xff2a7cf0, 62, 42}, {0xff707070, 0xffb0b0b0, 33, 62}};
    return on_ground(&TINTS[index % COUNT_OF(TINTS)], scheme);
}

/* None is the green or the orange of the roles. */
uint32_t accent_of_pointer(const struct scheme *scheme, size_t index) {
    static const struct accent INKS[] = {
        {0xff0969da, 0xff58a6ff, 100, 100}, {0xffcf222e, 0xffff7b72, 100, 100},
        {0xffc05cd8, 0xffe0b0ff, 100, 100}, {0xffb8a000, 0xfff0e442, 100, 100},
        {0xff20b0c0, 0xff00d8a0, 100, 100}, {0xff6e7781, 0xff8b949e, 100, 100}};
    return on_ground(&INKS[index % COUNT_OF(INKS)], scheme);
}
