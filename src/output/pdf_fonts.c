/* Each typeface is embedded as a subset that holds only the glyphs in use. Text is written as glyph indices
 * of two bytes, and a map from those to Unicode lets it be searched and copied. */
#include <inttypes.h>
#include <string.h>
#include <unistr.h>

#include "base/digest.h"
#include "output/pdf_file.h"

static void use_glyph(struct task *task, struct pdf_font *font, const struct placed_glyph *placed) {
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (font->glyphs.items[i].index == placed->index)
            return;
    struct pdf_glyph glyph = {.index = placed->index};
    if (!slice_empty(placed->text) && slice_size(placed->text) < sizeof glyph.text)
        memcpy(glyph.text, placed->text.at, slice_size(placed->text));
    (void)ARRAY_PUSH(task, &font->glyphs, glyph);
}

size_t pdf_use_glyphs(struct pdf_file *file, struct typeface *face, struct shaped_line line) {
    size_t number = 0;
    while (number < file->fonts.count && file->fonts.items[number].face != face)
        number++;
    if (number == file->fonts.count && !ARRAY_PUSH(file->task, &file->fonts, (struct pdf_font){.face = face}))
        return 0;
    for (size_t i = 0; i < line.count; i++)
        use_glyph(file->task, &file->fonts.items[number], &line.glyphs[i]);
    return number;
}

/* Writes a new object, frees its entries and its stream, and returns its number. */
static size_t put_object(struct pdf_file *file, struct buffer *entries, struct buffer *stream) {
    size_t number = pdf_reserve(file);
    pdf_put(file, number, buffer_text(entries), stream);
    buffer_free(entries);
    if (stream)
        buffer_free(stream);
    return number;
}

static void add_as_utf16(struct task *task, struct buffer *map, const char *text) {
    while (*text) {
        uint32_t character = text_next_character(&text);
        uint16_t units[2];
        int count = u16_uctomb(units, text_is_control(character) ? ' ' : character, COUNT_OF(units));
        for (int i = 0; i < count; i++)
            buffer_printf(task, map, "%04X", units[i]);
    }
}

static size_t put_unicode_map(struct pdf_file *file, const struct pdf_font *font) {
    struct buffer map = {0};
    buffer_add(
        file->task, &map,
        "/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n/CMapName/lifegif def/CMapType 2 def\n"
        "1 begincodespacerange<0000><FFFF>endcodespacerange\n");
    for (size_t i = 0; i < font->glyphs.count; i++) {
        buffer_printf(file->task, &map, "1 beginbfchar<%04" PRIX32 "><", font->glyphs.items[i].index);
        add_as_utf16(file->task, &map, font->glyphs.items[i].text);
        buffer_add(file->task, &map, ">endbfchar\n");
    }
    buffer_add(file->task, &map, "endcmap CMapName currentdict/CMap defineresource pop end end");
    return put_object(file, &(struct buffer){0}, &map);
}

/* A subset's name begins with six capitals, which differ between subsets of one font. */
static void name_font(struct task *task, const struct pdf_font *font, struct buffer *name) {
    enum { TAG_LENGTH = 6, LETTERS = 26 };
    struct digest digest = {0};
    digest_add(&digest, font->glyphs.items, font->glyphs.count * sizeof *font->glyphs.items);
    uint64_t tag = digest_number(digest);
    for (int i = 0; i < TAG_LENGTH; i++, tag /= LETTERS)
        buffer_printf(task, name, "%c", (int)('A' + tag % LETTERS));
    buffer_add(task, name, "+");
    for (const char *at = typeface_family(font->face); *at; at++)
        if (is_letter(*at) || is_digit(*at))
            buffer_append(task, name, at, 1);
    if (typeface_is_bold(font->face))
        buffer_add(task, name, "-Bold");
}

static size_t put_font_file(struct pdf_file *file, const struct pdf_font *font) {
    struct buffer entries = {0};
    struct buffer bytes = {0};
    uint32_t *indices = memory_alloc(file->task, font->glyphs.count, sizeof *indices);
    for (size_t i = 0; indices && i < font->glyphs.count; i++)
        indices[i] = font->glyphs.items[i].index;
    if (indices && typeface_subset(font->face, indices, font->glyphs.count, &bytes)) {
        if (typeface_is_truetype(font->face))
            buffer_printf(file->task, &entries, "/Length1 %zu", bytes.size);
        else
            buffer_add(file->task, &entries, "/Subtype/OpenType");
    }
    memory_free(indices);
    return put_object(file, &entries, &bytes);
}

/* Readers need the measures only to stand in for a font that is not embedded, so typical ones serve. */
static size_t put_descriptor(struct pdf_file *file, const struct pdf_font *font, const char *name) {
    size_t font_file = put_font_file(file, font);
    struct buffer entries = {0};
    buffer_printf(file->task, &entries,
                  "/Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[-1100 -500 2000 1300]/ItalicAngle 0"
                  "/Ascent 760/Descent -240/CapHeight 730/StemV 80/FontFile%d %zu 0 R",
                  name, typeface_is_truetype(font->face) ? 2 : 3, font_file);
    return put_object(file, &entries, NULL);
}

static size_t put_glyph_font(struct pdf_file *file, const struct pdf_font *font, const char *name) {
    size_t descriptor = put_descriptor(file, font, name);
    struct buffer entries = {0};
    buffer_printf(file->task, &entries,
                  "/Type/Font/Subtype/%s/BaseFont/%s/FontDescriptor %zu 0 R"
                  "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[",
                  typeface_is_truetype(font->face) ? "CIDFontType2/CIDToGIDMap/Identity" : "CIDFontType0",
                  name, descriptor);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        uint32_t index = font->glyphs.items[i].index;
        buffer_printf(file->task, &entries, "%" PRIu32 "[%.2f]", index,
                      1000 * typeface_advance(font->face, index));
    }
    buffer_add(file->task, &entries, "]");
    return put_object(file, &entries, NULL);
}

static size_t put_font(struct pdf_file *file, const struct pdf_font *font) {
    struct buffer name = {0};
    name_font(file->task, font, &name);
    size_t glyph_font = put_glyph_font(file, font, buffer_text(&name));
    size_t map = put_unicode_map(file, font);
    struct buffer entries = {0};
    buffer_printf(
        file->task, &entries,
        "/Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%zu 0 R]/ToUnicode %zu 0 R",
        buffer_text(&name), glyph_font, map);
    buffer_free(&name);
    return put_object(file, &entries, NULL);
}

void pdf_put_fonts(struct pdf_file *file, size_t number) {
    struct buffer names = {0};
    for (size_t i = 0; i < file->fonts.count; i++)
        buffer_printf(file->task, &names, "/F%zu %zu 0 R", i, put_font(file, &file->fonts.items[i]));
    pdf_put(file, number, buffer_text(&names), NULL);
    buffer_free(&names);
}
