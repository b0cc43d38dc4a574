/* The numbered objects of a PDF, and its fonts. Nothing is deflated, so the bytes are the same everywhere. */
#ifndef LIFEGIF_OUTPUT_PDF_FILE_H
#define LIFEGIF_OUTPUT_PDF_FILE_H

#include "draw/vector.h"
#include "os/output.h"

/* A glyph that the file uses, with the text that it stands for there. Its code is its place in the list,
 * from 1. */
struct pdf_glyph {
    uint32_t index;
    char text[16];
};

struct pdf_font {
    struct typeface *face;
    bool is_embedded; /* else its glyphs are drawn as outlines, under unseen text that can be copied */
    ARRAY_OF(struct pdf_glyph) glyphs;
};

/* It begins with its task and output, and all else zero. A failure stays in the task. */
struct pdf_file {
    struct task *task;
    struct output *output;
    ARRAY_OF(int64_t) offsets; /* of object 1 and on */
    ARRAY_OF(struct pdf_font) fonts;
};

/* Gives the number of an object that is written later. */
size_t pdf_reserve(struct pdf_file *file);
/* Writes an object from its dictionary's entries, and its stream unless that is NULL. */
void pdf_put(struct pdf_file *file, size_t number, const char *entries, const struct buffer *stream);
/* Writes the table of objects. */
void pdf_finish(struct pdf_file *file, size_t catalog);
void pdf_free(struct pdf_file *file);

/* pdf_fonts.c: the face's font, which lasts until the next call; NULL on a failure. */
struct pdf_font *pdf_use_font(struct pdf_file *file, struct typeface *face);
/* The code by which a text names the glyph. */
size_t pdf_use_glyph(struct task *task, struct pdf_font *font, const struct placed_glyph *placed);
/* Writes the fonts, and as object `number` their dictionary, where they are /F0 and on. */
void pdf_put_fonts(struct pdf_file *file, size_t number);

#endif
