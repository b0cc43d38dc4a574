#include "plan/palette.h"

uint8_t palette_nearest(const struct palette *palette, uint32_t color) {
    int nearest = 1;
    int first_solid = palette->transparent ? 1 : 0;
    for (int i = first_solid; i < palette->count; i++)
        if (color_distance(palette->colors[i], color) < color_distance(palette->colors[nearest], color))
            nearest = i;
    return (uint8_t)nearest;
}

uint8_t palette_ink(struct palette *palette, uint32_t color) {
    color &= COLOR_CHANNELS;
    uint8_t nearest = palette_nearest(palette, color);
    if (palette->colors[nearest] == color || palette->count == (int)COUNT_OF(palette->colors))
        return nearest;
    palette->colors[palette->count] = color;
    return (uint8_t)palette->count++;
}

void palette_add_blends(struct palette *palette, uint8_t ink, uint8_t ground) {
    for (int step = 1; step < BLEND_STEPS; step++)
        palette_ink(palette, color_mix(palette->colors[ground], palette->colors[ink], step, BLEND_STEPS));
}
