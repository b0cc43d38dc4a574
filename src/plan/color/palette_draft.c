/* A fitted palette has the ground, the first state and every given colour. Each further place goes to the
 * wanted colour that is farthest from all so far. So colour maps, trails and blends get steps of about one
 * size. */
#include "plan/color/palette_draft.h"

#include "base/number.h"

#include <stdlib.h>

/* The ground and the first state keep the first inks. */
enum { FIXED_INKS = 2 };

uint8_t palette_ink(struct palette_draft *draft, uint32_t color) {
    struct palette *palette = &draft->palette;
    color &= COLOR_CHANNELS;
    uint8_t nearest = palette_nearest(palette, color);
    if (palette->colors[nearest] == color)
        return nearest;
    if (palette->count == PALETTE_SIZE) {
        (void)ARRAY_PUSH(draft->task, &draft->left_out, color);
        return nearest;
    }
    palette->colors[palette->count] = color;
    return (uint8_t)palette->count++;
}

uint8_t palette_spare_ink(struct palette_draft *draft, uint32_t color) {
    /* A GIF keeps one index for the pixels that stay as they were. */
    if (draft->palette.count >= PALETTE_SIZE - 1)
        return palette_nearest(&draft->palette, color);
    return palette_ink(draft, color);
}

void palette_add_blends(struct palette_draft *draft, uint8_t ink, uint8_t ground) {
    const uint32_t *colors = draft->palette.colors;
    for (int step = 1; step < BLEND_STEPS; step++)
        palette_ink(draft, color_mix(colors[ground], colors[ink], step, BLEND_STEPS));
}

void palette_note_given(struct palette_draft *draft, uint32_t color) {
    if (color)
        (void)ARRAY_PUSH(draft->task, &draft->given, color & COLOR_CHANNELS);
}

static int compare_colors(const void *first, const void *second) {
    return compare64(*(const uint32_t *)first, *(const uint32_t *)second);
}

static bool is_given(const struct palette_draft *draft, uint32_t color) {
    const struct color_list *given = &draft->given;
    return given->count && bsearch(&color, given->items, given->count, sizeof color, compare_colors);
}

static int distance_from(const struct palette *palette, uint32_t color) {
    return color_distance(palette->colors[palette_nearest(palette, color)], color);
}

static bool add_given(struct palette_draft *draft, const struct color_list *wanted) {
    struct palette *palette = &draft->palette;
    for (size_t i = 0; i < wanted->count; i++) {
        uint32_t color = wanted->items[i];
        if (!is_given(draft, color) || distance_from(palette, color) == 0)
            continue;
        if (palette->count == PALETTE_SIZE)
            return task_reject(draft->task, "the picture is given more than the 256 colours that its palette "
                                            "holds; give fewer, or make several pictures");
        palette->colors[palette->count++] = color;
    }
    return true;
}

static bool add_farthest(struct palette_draft *draft, const struct color_list *wanted) {
    struct palette *palette = &draft->palette;
    int *distances = memory_alloc(draft->task, wanted->count, sizeof *distances);
    if (!distances)
        return false;
    for (size_t i = 0; i < wanted->count; i++)
        distances[i] = distance_from(palette, wanted->items[i]);
    while (palette->count < PALETTE_SIZE) {
        size_t farthest = 0;
        for (size_t i = 1; i < wanted->count; i++)
            if (distances[i] > distances[farthest])
                farthest = i;
        uint32_t color = wanted->items[farthest];
        palette->colors[palette->count++] = color;
        for (size_t i = 0; i < wanted->count; i++)
            distances[i] = (int)min64(distances[i], color_distance(color, wanted->items[i]));
    }
    memory_free(distances);
    return true;
}

bool palette_draft_fit(struct palette_draft *draft) {
    if (!draft->left_out.count)
        return true;
    struct color_list *wanted = &draft->left_out;
    for (int ink = FIXED_INKS; ink < draft->palette.count; ink++)
        if (!ARRAY_PUSH(draft->task, wanted, draft->palette.colors[ink]))
            return false;
    draft->palette.count = FIXED_INKS;
    memory_sort(draft->given.items, draft->given.count, sizeof *draft->given.items, compare_colors);
    return add_given(draft, wanted) && add_farthest(draft, wanted);
}

void palette_draft_free(struct palette_draft *draft) {
    memory_free(draft->left_out.items);
    memory_free(draft->given.items);
}
