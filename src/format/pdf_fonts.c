/* The letters that a file uses become Type 3 fonts of outlines. That is small, and works for any font that
 * FreeType reads. A map to Unicode lets the text be searched and copied. */
#include "format/pdf_file.h"

#include <inttypes.h>

size_t pdf_letter(struct pdf_file *file, struct pdf_letter letter) {
    for (size_t i = 0; i < file->letters.count; i++)
        if (file->letters.items[i].face == letter.face &&
            file->letters.items[i].character == letter.character)
            return i;
    return ARRAY_PUSH(file->task, &file->letters, letter) ? file->letters.count - 1 : 0;
}

static void add_piece(void *vector, const double (*points)[2], int count) {
    if (count == 4)
        VECTOR_PRINT(vector, "# # # # # # c\n", points[1][0], points[1][1], points[2][0], points[2][1],
                     points[3][0], points[3][1]);
    else
        VECTOR_PRINT(vector, count == 1 ? "# # m\n" : "# # l\n", points[count - 1][0], points[count - 1][1]);
}

static double width_of(struct pdf_letter letter) {
    return 1000 * typeface_advance(letter.face, letter.character, 0);
}

/* Its box is a generous one, and d1 lets it take the colour of the text. */
static size_t put_glyph(struct pdf_file *file, struct pdf_letter letter, struct vector *vector) {
    buffer_truncate(&vector->text, 0);
    VECTOR_PRINT(vector, "# 0 -1100 -500 # 1300 d1\n", width_of(letter), width_of(letter) + 500);
    size_t empty = vector->text.size;
    if (typeface_outline(letter.face, letter.character, add_piece, vector) && vector->text.size > empty)
        buffer_add(file->task, &vector->text, "f");
    size_t number = pdf_reserve(file);
    pdf_put(file, number, "", &vector->text);
    return number;
}

static void add_utf16(struct task *task, struct buffer *text, uint32_t character) {
    if (character < 0x10000)
        buffer_printf(task, text, "%04" PRIX32, character);
    else
        buffer_printf(task, text, "%04" PRIX32 "%04" PRIX32, 0xd800 + ((character - 0x10000) >> 10),
                      0xdc00 + (character & 0x3ff));
}

static size_t put_unicode_map(struct pdf_file *file, const struct pdf_letter *letters, size_t count) {
    struct buffer map = {0};
    buffer_add(
        file->task, &map,
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n/CMapName/lifegif def/CMapType 2 def\n"
        "1 begincodespacerange<00><FF>endcodespacerange\n");
    for (size_t code = 0; code < count; code++) {
        buffer_printf(file->task, &map, "1 beginbfchar<%02zX><", code);
        add_utf16(file->task, &map, letters[code].character);
        buffer_add(file->task, &map, ">endbfchar\n");
    }
    buffer_add(file->task, &map, "endcmap CMapName currentdict/CMap defineresource pop end end");
    size_t number = pdf_reserve(file);
    pdf_put(file, number, "", &map);
    buffer_free(&map);
    return number;
}

static size_t put_font(struct pdf_file *file, const struct pdf_letter *letters, size_t count,
                       struct vector *vector) {
    struct task *task = file->task;
    struct buffer font = {0};
    buffer_add(
        task, &font,
        "/Type/Font/Subtype/Type3/FontBBox[-1100 -500 2000 1300]/FontMatrix[.001 0 0 .001 0 0]/CharProcs<<");
    for (size_t code = 0; code < count; code++)
        buffer_printf(task, &font, "/g%zu %zu 0 R", code, put_glyph(file, letters[code], vector));
    buffer_add(task, &font, ">>/Encoding<</Differences[0");
    for (size_t code = 0; code < count; code++)
        buffer_printf(task, &font, "/g%zu", code);
    buffer_printf(task, &font, "]>>/FirstChar 0/LastChar %zu/Widths[", count - 1);
    for (size_t code = 0; code < count; code++)
        buffer_printf(task, &font, " %.2f", width_of(letters[code]));
    buffer_printf(task, &font, "]/ToUnicode %zu 0 R", put_unicode_map(file, letters, count));
    size_t number = pdf_reserve(file);
    pdf_put(file, number, buffer_text(&font), NULL);
    buffer_free(&font);
    return number;
}

void pdf_put_fonts(struct pdf_file *file, size_t number, struct vector *vector) {
    struct buffer names = {0};
    for (size_t first = 0; first < file->letters.count; first += PDF_FONT_CODES) {
        size_t count = (size_t)min64((int64_t)(file->letters.count - first), PDF_FONT_CODES);
        size_t font = put_font(file, file->letters.items + first, count, vector);
        buffer_printf(file->task, &names, "/F%zu %zu 0 R", first / PDF_FONT_CODES, font);
    }
    pdf_put(file, number, buffer_text(&names), NULL);
    buffer_free(&names);
}
