/* The readers of the options whose values have a shape of their own. Each fills the job's field for its key.
 */
#ifndef LIFEGIF_CONFIG_READERS_SPECIAL_H
#define LIFEGIF_CONFIG_READERS_SPECIAL_H

#include "config/value.h"

/* In the order of enum color_use, enum length_kind and enum framing. They end in NULL. */
extern const char *const COLOR_MEMBERS[];
extern const char *const LENGTH_WORDS[];
extern const char *const FRAMING_WORDS[];

const char *theme_word(size_t index);
const char *format_word(size_t index);

bool read_pattern(struct setting setting, void *field);
bool read_recording(struct setting setting, void *field);
bool read_rule(struct setting setting, void *field);
bool read_grid(struct setting setting, void *field);
bool read_generations(struct setting setting, void *field);
bool read_view(struct setting setting, void *field);
bool read_keyframes(struct setting setting, void *field);
bool read_size(struct setting setting, void *field);
bool read_theme(struct setting setting, void *field);
bool read_colors(struct setting setting, void *field);
bool read_state_names(struct setting setting, void *field);
bool read_label(struct setting setting, void *field);
bool read_print_width(struct setting setting, void *field);
bool read_hold(struct setting setting, void *field);
bool read_format(struct setting setting, void *field);
bool read_renders(struct setting setting, void *field);

/* A higher layer changes only the colours that it names. */
void merge_colors(void *field, const void *higher);

#endif
