/* The colours that explain. Each is the user's if given, and else one that suits the ground. Those that
 * appear together differ in lightness as well as in hue, so that they hold for colour-blind readers. */
#ifndef LIFEGIF_PLAN_COLOR_ACCENTS_H
#define LIFEGIF_PLAN_COLOR_ACCENTS_H

#include "model/plan.h"
#include "plan/color/scheme.h"

/* For the envelope, born, dying, input and output. */
uint32_t accent_color(const struct look *look, const struct scheme *scheme, enum color_use use);

/* Those of a note that has no colour of its own: of its lines, and of its tint. */
uint32_t accent_of_marks(const struct scheme *scheme);
uint32_t accent_of_tints(const struct scheme *scheme);
/* Of what changes in a zoomed-out picture. */
uint32_t accent_of_change(const struct scheme *scheme);
/* Of a plot's curve. */
uint32_t accent_of_curve(uint32_t page);

/* Ages are told apart by their doublings: 1, 2, 3 to 4, and so on up to those from OLDEST_AGE on. */
uint32_t accent_of_age(const struct look *look, const struct scheme *scheme, int age);

/* Colours that differ from those before them, and repeat after eight and after six. The first are pastels for
 * behind cells, and the second are strong. */
uint32_t accent_of_highlight(const struct scheme *scheme, size_t index);
uint32_t accent_of_pointer(const struct scheme *scheme, size_t index);

#endif
