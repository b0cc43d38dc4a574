/* Which values a recording has, gathered while its frames are read. */
#ifndef LIFEGIF_PATTERN_RECORDING_TALLY_H
#define LIFEGIF_PATTERN_RECORDING_TALLY_H

#include "pattern/recording/npy_numbers.h"

enum { BYTE_VALUES = UINT8_MAX + 1 };
/* More different whole numbers than this are shades, since their colours could not be told apart. */
enum { MOST_PLAIN_STATES = 16 };

struct tally {
    double least, most; /* of the finite values; the least is the greater while there is none */
    bool has_floats;    /* by their type, whatever their values */
    bool has_gaps;      /* NaN or an infinity */
    /* It has a gap, a fraction or too many `others`. The rest of the tally is then no longer kept. */
    bool needs_shades;
    bool has_byte[BYTE_VALUES];
    double others[MOST_PLAIN_STATES]; /* whole numbers that are no bytes */
    size_t other_count;
};

struct tally tally_begin(void);
/* Returns whether every number is a whole one from 0 to 255. If so, and their type is not NUMBER_BYTE, they
 * are now in `bytes`, which has room for them. */
bool tally_add(struct tally *tally, struct numbers numbers, uint8_t *bytes);
/* Stores the different values in rising order, and returns their number; 0 if it needs shades. */
size_t tally_list(const struct tally *tally, double values[BYTE_VALUES + MOST_PLAIN_STATES]);

#endif
