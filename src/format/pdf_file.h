/* The numbered objects of a PDF, and its fonts. Nothing is deflated, so the bytes are the same everywhere. */
#ifndef LIFEGIF_FORMAT_PDF_FILE_H
#define LIFEGIF_FORMAT_PDF_FILE_H

#include "base/output.h"
#include "render/vector.h"

/* A character of a face. The n-th that a file uses is code n % 256 of its font n / 256. */
struct pdf_letter {
    struct typeface *face;
    uint32_t character;
};

enum { PDF_FONT_CODES = 256 };

/* It begins with its task and output, and all else zero. A failure stays in the task. */
struct pdf_file {
    struct task *task;
    struct output *output;
    ARRAY_OF(int64_t) offsets; /* of object 1 and on */
    ARRAY_OF(struct pdf_letter) letters;
};

/* Gives the number of an object that is written later. */
size_t pdf_reserve(struct pdf_file *file);
/* Writes an object from its dictionary's entries, and its stream unless that is NULL. */
void pdf_put(struct pdf_file *file, size_t number, const char *entries, const struct buffer *stream);
/* Writes the table of objects. */
void pdf_finish(struct pdf_file *file, size_t catalog);
void pdf_free(struct pdf_file *file);

/* pdf_fonts.c: the letter's number, which it is given if it is new. */
size_t pdf_letter(struct pdf_file *file, struct pdf_letter letter);
/* Writes the fonts, and as object `number` their dictionary, where they are /F0 and on. It uses the vector's
 * text. */
void pdf_put_fonts(struct pdf_file *file, size_t number, struct vector *vector);

#endif
