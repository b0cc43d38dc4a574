/* Text is written as codes of two bytes. One map leads from a code to its glyph, and another to its
 * characters, so that the text can be searched and copied. A glyph has a code for each text that it stands
 * for.
 *
 * A typeface is embedded as a subset that holds only the glyphs in use. One that may not be is drawn as
 * outlines, and its unseen text is set in a subset of the built-in font. */
#include <inttypes.h>
#include <string.h>
#include <unistr.h>

#include "base/digest.h"
#include "output/pdf_file.h"

size_t pdf_use_glyph(struct task *task, struct pdf_font *font, const struct placed_glyph *placed) {
    struct pdf_glyph glyph = {.index = placed->index};
    if (!slice_empty(placed->text) && slice_size(placed->text) < sizeof glyph.text)
        memcpy(glyph.text, placed->text.at, slice_size(placed->text));
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (font->glyphs.items[i].index == glyph.index && strcmp(font->glyphs.items[i].text, glyph.text) == 0)
            return i + 1;
    if (font->glyphs.count == UINT16_MAX)
        task_record(task, FAILURE_INPUT,
                    "a PDF holds at most 65,535 different letters of a font; give less text");
    return ARRAY_PUSH(task, &font->glyphs, glyph) ? font->glyphs.count : 0;
}

struct pdf_font *pdf_use_font(struct pdf_file *file, struct typeface *face) {
    for (size_t i = 0; i < file->fonts.count; i++)
        if (file->fonts.items[i].face == face)
            return &file->fonts.items[i];
    struct pdf_font font = {.face = face, .is_embedded = typeface_may_be_embedded(face)};
    return ARRAY_PUSH(file->task, &file->fonts, font) ? &file->fonts.items[file->fonts.count - 1] : NULL;
}

/* In the font that is embedded. The built-in one lends its first glyph, which every font has. */
static uint32_t embedded_index(const struct pdf_font *font, size_t place) {
    return font->is_embedded ? font->glyphs.items[place].index : 0;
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
        buffer_printf(file->task, &map, "1 beginbfchar<%04zX><", i + 1);
        add_as_utf16(file->task, &map, font->glyphs.items[i].text);
        buffer_add(file->task, &map, ">endbfchar\n");
    }
    buffer_add(file->task, &map, "endcmap CMapName currentdict/CMap defineresource pop end end");
    return put_object(file, &(struct buffer){0}, &map);
}

/* A subset's name begins with six capitals, which differ between subsets of one font. */
static void name_font(struct task *task, const struct pdf_font *font, const struct typeface *embedded,
                      struct buffer *name) {
    enum { TAG_LENGTH = 6, LETTERS = 26 };
    struct digest digest = {0};
    digest_add(&digest, font->glyphs.items, font->glyphs.count * sizeof *font->glyphs.items);
    uint64_t tag = digest_number(digest);
    for (int i = 0; i < TAG_LENGTH; i++, tag /= LETTERS)
        buffer_printf(task, name, "%c", (int)('A' + tag % LETTERS));
    buffer_add(task, name, "+");
    for (const char *at = typeface_family(embedded); *at; at++)
        if (is_letter(*at) || is_digit(*at))
            buffer_append(task, name, at, 1);
    if (typeface_is_bold(embedded))
        buffer_add(task, name, "-Bold");
}

static size_t put_font_file(struct pdf_file *file, const struct pdf_font *font, struct typeface *embedded) {
    struct buffer entries = {0};
    struct buffer bytes = {0};
    uint32_t *indices = memory_alloc(file->task, font->glyphs.count, sizeof *indices);
    for (size_t i = 0; indices && i < font->glyphs.count; i++)
        indices[i] = embedded_index(font, i);
    if (indices && typeface_subset(embedded, indices, font->glyphs.count, &bytes))
        buffer_printf(file->task, &entries, "/Length1 %zu", bytes.size);
    memory_free(indices);
    return put_object(file, &entries, &bytes);
}

/* Readers need the measures only to stand in for a font that is not embedded, so typical ones serve. */
static size_t put_descriptor(struct pdf_file *file, size_t font_file, const char *name) {
    struct buffer entries = {0};
    buffer_printf(file->task, &entries,
                  "/Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[-1100 -500 2000 1300]/ItalicAngle 0"
                  "/Ascent 760/Descent -240/CapHeight 730/StemV 80/FontFile2 %zu 0 R",
                  name, font_file);
    return put_object(file, &entries, NULL);
}

/* Two bytes for each code from 0 on. */
static size_t put_glyph_map(struct pdf_file *file, const struct pdf_font *font) {
    struct buffer map = {0};
    for (size_t code = 0; code <= font->glyphs.count; code++) {
        uint32_t index = code ? embedded_index(font, code - 1) : 0;
        uint8_t bytes[] = {(uint8_t)(index >> 8), (uint8_t)index};
        buffer_append(file->task, &map, bytes, sizeof bytes);
    }
    return put_object(file, &(struct buffer){0}, &map);
}

static size_t put_glyph_font(struct pdf_file *file, const struct pdf_font *font, size_t descriptor,
                             const char *name) {
    size_t map = put_glyph_map(file, font);
    struct buffer entries = {0};
    buffer_printf(file->task, &entries,
                  "/Type/Font/Subtype/CIDFontType2/CIDToGIDMap %zu 0 R/BaseFont/%s/FontDescriptor %zu 0 R"
                  "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[1[",
                  map, name, descriptor);
    for (size_t i = 0; i < font->glyphs.count; i++)
        buffer_printf(file->task, &entries, "%.2f ",
                      1000 * typeface_advance(font->face, font->glyphs.items[i].index));
    buffer_add(file->task, &entries, "]]");
    return put_object(file, &entries, NULL);
}

static size_t put_font_with(struct pdf_file *file, const struct pdf_font *font, struct typeface *embedded) {
    struct buffer name = {0};
    name_font(file->task, font, embedded, &name);
    size_t descriptor = put_descriptor(file, put_font_file(file, font, embedded), buffer_text(&name));
    size_t glyph_font = put_glyph_font(file, font, descriptor, buffer_text(&name));
    size_t map = put_unicode_map(file, font);
    struct buffer entries = {0};
    buffer_printf(
        file->task, &entries,
        "/Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%zu 0 R]/ToUnicode %zu 0 R",
        buffer_text(&name), glyph_font, map);
    buffer_free(&name);
    return put_object(file, &entries, NULL);
}

static size_t put_font(struct pdf_file *file, const struct pdf_font *font) {
    if (font->is_embedded)
        return put_font_with(file, font, font->face);
    struct typeface *stand_in = typeface_open(file->task, typeface_builtin(FONT_SANS));
    size_t number = stand_in ? put_font_with(file, font, stand_in) : 0;
    typeface_close(stand_in);
    return number;
}

void pdf_put_fonts(struct pdf_file *file, size_t number) {
    struct buffer names = {0};
    for (size_t i = 0; i < file->fonts.count; i++)
        buffer_printf(file->task, &names, "/F%zu %zu 0 R", i, put_font(file, &file->fonts.items[i]));
    pdf_put(file, number, buffer_text(&names), NULL);
    buffer_free(&names);
}
