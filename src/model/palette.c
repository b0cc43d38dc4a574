#include "model/palette.h"

uint8_t palette_nearest_of(const struct palette *palette, int count, uint32_t color) {
    int nearest = 1;
    int first_solid = palette->transparent ? 1 : 0;
    for (int i = first_solid; i < count; i++)
        if (color_distance(palette->colors[i], color) < color_distance(palette->colors[nearest], color))
            nearest = i;
    return (uint8_t)nearest;
}
