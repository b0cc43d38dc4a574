/* FriBidi finds the runs of each direction, and their order from left to right. HarfBuzz then shapes each
 * run. */
#include "text/shaping.h"
#include "base/number.h"

#include <fribidi.h>
#include <stdlib.h>

/* An advance of more ems than this comes from a damaged file. */
enum { MOST_EMS = 8 };

struct shaping {
    struct task *task;
    hb_font_t *font;
    hb_buffer_t *buffer;
    FriBidiStrIndex count;
    uint32_t *characters;
    const char **starts;    /* of each character in the line, and the line's end */
    FriBidiLevel *levels;   /* odd for a character that runs leftward */
    FriBidiStrIndex *order; /* the characters from left to right */
    placed_glyphs *glyphs;
    double width;
};

static bool decode(struct shaping *shaping, struct slice line) {
    size_t room = slice_size(line) + 1;
    shaping->characters = memory_alloc(shaping->task, room, sizeof *shaping->characters);
    shaping->starts = memory_alloc(shaping->task, room, sizeof *shaping->starts);
    shaping->levels = memory_alloc(shaping->task, room, sizeof *shaping->levels);
    shaping->order = memory_alloc(shaping->task, room, sizeof *shaping->order);
    if (!shaping->characters || !shaping->starts || !shaping->levels || !shaping->order)
        return false;
    for (; line.at < line.end; shaping->count++) {
        shaping->starts[shaping->count] = line.at;
        uint32_t character = text_next_character(&line.at);
        shaping->characters[shaping->count] = text_is_control(character) ? ' ' : character;
    }
    shaping->starts[shaping->count] = line.end;
    return true;
}

/* The text of the cluster that begins at `glyph`. It ends where the next cluster in reading order begins. */
static struct slice text_of_cluster(const struct shaping *shaping, const hb_glyph_info_t *infos,
                                    unsigned count, unsigned glyph, uint32_t run_end) {
    uint32_t first = infos[glyph].cluster;
    if (glyph > 0 && infos[glyph - 1].cluster == first)
        return (struct slice){0};
    unsigned next = glyph;
    while (next < count && infos[next].cluster == first)
        next++;
    uint32_t end = run_end;
    if (next < count && infos[next].cluster > first)
        end = infos[next].cluster;
    if (glyph > 0 && infos[glyph - 1].cluster > first)
        end = infos[glyph - 1].cluster;
    return (struct slice){shaping->starts[first], shaping->starts[end]};
}

static void shape_run(struct shaping *shaping, FriBidiStrIndex first, FriBidiStrIndex count) {
    hb_buffer_t *buffer = shaping->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, shaping->characters, shaping->count, (unsigned)first, count);
    hb_buffer_set_direction(buffer, shaping->levels[first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    /* Left to itself, HarfBuzz would take the language from the locale. */
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(shaping->font, buffer, NULL, 0);
    if (!hb_buffer_allocation_successful(buffer))
        task_record(shaping->task, FAILURE_MEMORY, "out of memory while setting text");

    unsigned glyph_count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &glyph_count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    int64_t em = hb_face_get_upem(hb_font_get_face(shaping->font));
    int64_t most = MOST_EMS * em;
    for (unsigned i = 0; i < glyph_count && task_ok(shaping->task); i++) {
        struct placed_glyph glyph = {
            .index = infos[i].codepoint,
            .x = shaping->width + (double)clamp64(positions[i].x_offset, -most, most) / (double)em,
            .y = (double)clamp64(positions[i].y_offset, -most, most) / (double)em,
            .advance = (double)clamp64(positions[i].x_advance, 0, most) / (double)em,
            .text = text_of_cluster(shaping, infos, glyph_count, i, (uint32_t)(first + count))};
        if (ARRAY_PUSH(shaping->task, shaping->glyphs, glyph))
            shaping->width += glyph.advance;
    }
}

static void shape_runs(struct shaping *shaping) {
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(shaping->characters, shaping->count, &direction, NULL, NULL, shaping->order,
                         shaping->levels)) {
        task_record(shaping->task, FAILURE_MEMORY, "out of memory while setting text");
        return;
    }
    for (FriBidiStrIndex left = 0; left < shaping->count;) {
        FriBidiLevel level = shaping->levels[shaping->order[left]];
        FriBidiStrIndex first = shaping->order[left];
        FriBidiStrIndex right = left;
        for (; right < shaping->count && shaping->levels[shaping->order[right]] == level; right++)
            first = (FriBidiStrIndex)min64(first, shaping->order[right]);
        shape_run(shaping, first, right - left);
        left = right;
    }
}

double shaping_place(struct task *task, hb_font_t *font, struct slice line, placed_glyphs *glyphs) {
    struct shaping shaping = {.task = task, .font = font, .buffer = hb_buffer_create(), .glyphs = glyphs};
    glyphs->count = 0;
    if (decode(&shaping, line) && shaping.count)
        shape_runs(&shaping);
    hb_buffer_destroy(shaping.buffer);
    memory_free(shaping.characters);
    memory_free((void *)shaping.starts);
    memory_free(shaping.levels);
    memory_free(shaping.order);
    return shaping.width;
}
