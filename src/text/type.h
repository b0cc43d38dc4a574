/* A typeface at a size: how much room UTF-8 text takes in it, and where its lines break. */
#ifndef LIFEGIF_TEXT_TYPE_H
#define LIFEGIF_TEXT_TYPE_H

#include "base/number.h"
#include "text/typeface.h"

struct type {
    struct typeface *face; /* NULL for the pixel font */
    int size;              /* pixels to the em */
};

/* The pixel font's em, in its dots. */
enum { PIXEL_EM = 8 };

static inline int type_dot_size(struct type type) {
    return (int)max64((type.size + PIXEL_EM / 2) / PIXEL_EM, 1);
}

/* The same face, at so many hundredths of the size. */
struct type type_scaled(struct type type, int percent);
int64_t type_line_height(struct type type);
/* From a line's top. */
int64_t type_baseline(struct type type);
/* From a line's top to the middle of its digits and capitals. */
int64_t type_middle(struct type type);

/* Moves past a character of a line, and gives the pixel font's character for it. */
char type_next_pixel_character(struct slice *line);

double type_width(struct type type, struct slice line);
/* Takes the next line that is at most `width` wide, breaking between words where it can. */
struct slice type_take_line(struct type type, struct slice *text, int64_t width);
/* The type in which no word of the text is wider than `width`. Where that would take less than half the size,
 * the type stays, and the word breaks. */
struct type type_fit_words(struct type type, struct slice text, int64_t width);
/* Of a text that is fitted so, and wrapped at `width`. */
struct size type_measure(struct type type, struct slice text, int64_t width);

/* Names the first character that the face lacks, if there is one. */
void type_warn_of_missing(const struct task *task, struct type type, const char *text);

#endif
