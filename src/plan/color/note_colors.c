#include "plan/color/note_colors.h"

#include "base/color.h"
#include "plan/color/accents.h"

/* In hundredths of the way from the ground to a given colour. Dark cells stand out on the first, and the
 * second is seen as cells. */
enum { HIGHLIGHT_STRENGTH = 30, GHOST_STRENGTH = 40 };

bool note_is_tint(const struct note_request *note) {
    return note->kind == NOTE_HIGHLIGHT || note->kind == NOTE_CELLS || note->is_filled;
}

/* What points at things or stands in the legend has a meaning of its own. Other notes are mere drawing, and
 * share a colour. */
static bool needs_own_color(const struct note_request *note) {
    bool has_meaning = note->label || (note->of.count && note->kind != NOTE_TEXT && note->kind != NOTE_BADGE);
    return !note->color && has_meaning && note->kind != NOTE_INSET;
}

enum color_family { FAMILY_TINT, FAMILY_GHOST, FAMILY_INK };

static enum color_family family_of(const struct note_request *note) {
    if (note->kind == NOTE_GHOST)
        return FAMILY_GHOST;
    return note_is_tint(note) ? FAMILY_TINT : FAMILY_INK;
}

static uint32_t own_color(const struct scheme *scheme, const struct note_request *notes, size_t index) {
    enum color_family family = family_of(&notes[index]);
    size_t earlier = 0;
    for (size_t i = 0; i < index; i++)
        earlier += needs_own_color(&notes[i]) && family_of(&notes[i]) == family;
    if (family == FAMILY_TINT)
        return accent_of_highlight(scheme, earlier);
    if (family == FAMILY_INK)
        return accent_of_pointer(scheme, earlier);
    return color_mix(scheme->fades_to, earlier ? accent_of_pointer(scheme, earlier - 1) : scheme->alive,
                     GHOST_STRENGTH, 100);
}

uint32_t note_color(const struct scheme *scheme, const struct note_request *notes, size_t index) {
    const struct note_request *note = &notes[index];
    if (note->has_strength)
        return color_mix(scheme->fades_to, note->color, note->strength, UINT8_MAX);
    if (note->color && (note->kind == NOTE_HIGHLIGHT || note->kind == NOTE_GHOST))
        return color_mix(scheme->fades_to, note->color,
                         note->kind == NOTE_GHOST ? GHOST_STRENGTH : HIGHLIGHT_STRENGTH, 100);
    if (note->color)
        return note->color;
    if (needs_own_color(note))
        return own_color(scheme, notes, index);
    if (note->kind == NOTE_TEXT || note->kind == NOTE_INSET)
        return 0;
    if (note->kind == NOTE_BADGE)
        return accent_of_pointer(scheme, 0);
    return note_is_tint(note) ? accent_of_tints(scheme) : accent_of_marks(scheme);
}
