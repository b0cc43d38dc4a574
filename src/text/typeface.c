#include "text/typeface.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/shaping.h"

#include <errno.h>
#include <ft2build.h>
#include <hb-ft.h>
#include <hb-subset.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

/* Enough for a figure's few sizes of its few dozen characters, in each phase. */
enum { KEPT_GLYPHS = 2048 };
/* A glyph of more ems than this comes from a damaged file. */
enum { MOST_EMS = 8 };

struct kept_glyph {
    uint64_t key; /* 0 for none */
    struct glyph glyph;
};

/* The same few names and captions come in every frame. */
enum { KEPT_LINES = 64 };

struct kept_line {
    struct buffer text;
    placed_glyphs glyphs;
    double width;
};

struct typeface {
    struct task *task;
    FT_Library library;
    FT_Face font;
    hb_font_t *shaper;
    struct kept_line lines[KEPT_LINES];
    struct kept_glyph kept[KEPT_GLYPHS];
};

extern const char font_sans[], font_sans_end[], font_bold[], font_bold_end[], font_mono[], font_mono_end[];

struct slice typeface_builtin(enum builtin_font font) {
    static const struct slice FILES[] = {[FONT_SANS] = {font_sans, font_sans_end},
                                         [FONT_SANS_BOLD] = {font_bold, font_bold_end},
                                         [FONT_MONO] = {font_mono, font_mono_end}};
    return FILES[font];
}

static bool refuse(struct typeface *face, FT_Error error) {
    /* Some of FreeType's parts report a failed allocation as another error. */
    if (error == FT_Err_Out_Of_Memory || errno == ENOMEM)
        return task_fail(face->task, FAILURE_MEMORY, "out of memory while reading the font");
    return task_reject(face->task, "the font is damaged, or is no TrueType or OpenType file with outlines; "
                                   "choose another, or \"sans\"");
}

static bool read_font(struct typeface *face, struct slice file) {
    errno = 0;
    FT_Error error = FT_Init_FreeType(&face->library);
    if (!error)
        error = FT_New_Memory_Face(face->library, (const FT_Byte *)file.at, (FT_Long)slice_size(file), 0,
                                   &face->font);
    if (error || !FT_IS_SCALABLE(face->font) || !FT_IS_SFNT(face->font) || !face->font->units_per_EM ||
        !face->font->charmap)
        return refuse(face, error);
    hb_face_t *tables = hb_ft_face_create(face->font, NULL);
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    return errno != ENOMEM || refuse(face, FT_Err_Out_Of_Memory);
}

struct typeface *typeface_open(struct task *task, struct slice file) {
    struct typeface *face = memory_alloc(task, 1, sizeof *face);
    if (!face)
        return NULL;
    face->task = task;
    if (read_font(face, file))
        return face;
    typeface_close(face);
    return NULL;
}

void typeface_close(struct typeface *face) {
    if (!face)
        return;
    for (size_t i = 0; i < KEPT_GLYPHS; i++)
        memory_free(face->kept[i].glyph.coverage);
    for (size_t i = 0; i < KEPT_LINES; i++) {
        buffer_free(&face->lines[i].text);
        memory_free(face->lines[i].glyphs.items);
    }
    hb_font_destroy(face->shaper);
    if (face->library)
        FT_Done_FreeType(face->library);
    memory_free(face);
}

bool typeface_has(struct typeface *face, uint32_t character) {
    return FT_Get_Char_Index(face->font, character) != 0;
}

static void shape(struct typeface *face, struct slice line, struct kept_line *kept) {
    buffer_truncate(&kept->text, 0);
    kept->glyphs.count = 0;
    kept->width = 0;
    if (slice_empty(line) || !buffer_append(face->task, &kept->text, line.at, slice_size(line)))
        return;
    /* The glyphs point into the text, so it is the copy that is shaped. */
    struct slice copy = {kept->text.data, kept->text.data + kept->text.size};
    /* HarfBuzz goes on without a table that it could not allocate, which would change the picture. */
    errno = 0;
    kept->width = shaping_place(face->task, face->shaper, copy, &kept->glyphs);
    if (errno == ENOMEM)
        refuse(face, FT_Err_Out_Of_Memory);
    if (!task_ok(face->task))
        buffer_truncate(&kept->text, 0);
}

struct shaped_line typeface_shape(struct typeface *face, struct slice line) {
    size_t size = slice_size(line);
    struct digest digest = {0};
    digest_add(&digest, line.at, size);
    struct kept_line *kept = &face->lines[digest_number(digest) % KEPT_LINES];
    if (!size || kept->text.size != size || memcmp(kept->text.data, line.at, size) != 0)
        shape(face, line, kept);
    return (struct shaped_line){
        .glyphs = kept->glyphs.items, .count = kept->glyphs.count, .width = kept->width};
}

double typeface_advance(const struct typeface *face, uint32_t index) {
    return (double)hb_font_get_glyph_h_advance(face->shaper, index) / face->font->units_per_EM;
}

bool typeface_subset(struct typeface *face, const uint32_t *indices, size_t count, struct buffer *file) {
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    if (!input)
        return refuse(face, FT_Err_Out_Of_Memory);
    for (size_t i = 0; i < count; i++)
        hb_set_add(hb_subset_input_glyph_set(input), indices[i]);
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_RETAIN_GIDS | HB_SUBSET_FLAGS_NO_HINTING |
                                         HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    /* The text is shaped already, so the tables for that go. */
    static const char *const SHAPING_TABLES[] = {"GSUB", "GPOS", "GDEF", "MATH"};
    for (size_t i = 0; i < COUNT_OF(SHAPING_TABLES); i++)
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG),
                   hb_tag_from_string(SHAPING_TABLES[i], -1));
    hb_face_t *subset = hb_subset_or_fail(hb_font_get_face(face->shaper), input);
    hb_subset_input_destroy(input);
    if (!subset)
        return refuse(face, FT_Err_Invalid_Table);

    hb_blob_t *blob = hb_face_reference_blob(subset);
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(blob, &size);
    bool ok = size ? buffer_append(face->task, file, bytes, size) : refuse(face, FT_Err_Invalid_Table);
    hb_blob_destroy(blob);
    hb_face_destroy(subset);
    return ok;
}

bool typeface_is_truetype(const struct typeface *face) {
    hb_blob_t *outlines = hb_face_reference_table(hb_font_get_face(face->shaper), HB_TAG('g', 'l', 'y', 'f'));
    bool has_them = hb_blob_get_length(outlines) > 0;
    hb_blob_destroy(outlines);
    return has_them;
}

static bool render(struct typeface *face, uint32_t index, int size, int phase, struct glyph *glyph) {
    /* FreeType counts in 64ths of a pixel. */
    FT_Vector shift = {.x = 64 * phase / GLYPH_PHASES};
    errno = 0;
    FT_Set_Transform(face->font, NULL, &shift);
    FT_Error error = FT_Set_Pixel_Sizes(face->font, 0, (FT_UInt)size);
    if (!error)
        error = FT_Load_Glyph(face->font, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER);
    const FT_Bitmap *bitmap = &face->font->glyph->bitmap;
    if (error || max64(bitmap->width, bitmap->rows) > MOST_EMS * size || bitmap->pitch < (int)bitmap->width ||
        errno == ENOMEM)
        return refuse(face, error);
    *glyph = (struct glyph){.left = face->font->glyph->bitmap_left,
                            .top = -face->font->glyph->bitmap_top,
                            .width = (int)bitmap->width,
                            .height = (int)bitmap->rows,
                            .coverage = memory_alloc(face->task, bitmap->rows, bitmap->width)};
    for (int y = 0; glyph->coverage && glyph->width && y < glyph->height; y++)
        memcpy(glyph->coverage + y * glyph->width, bitmap->buffer + y * bitmap->pitch, bitmap->width);
    return glyph->coverage != NULL;
}

const struct glyph *typeface_glyph(struct typeface *face, uint32_t index, int size, int phase) {
    assert(size > 0 && phase >= 0 && phase < GLYPH_PHASES);
    uint64_t key = ((uint64_t)size << 32 | index) * GLYPH_PHASES + (uint64_t)phase;
    struct kept_glyph *kept = &face->kept[(key * GOLDEN_MULTIPLIER >> 32) % KEPT_GLYPHS];
    if (kept->key == key)
        return &kept->glyph;
    memory_free(kept->glyph.coverage);
    *kept = (struct kept_glyph){0};
    if (!render(face, index, size, phase, &kept->glyph))
        return NULL;
    kept->key = key;
    return &kept->glyph;
}

const char *typeface_family(const struct typeface *face) {
    return face->font->family_name ? face->font->family_name : "";
}

bool typeface_is_italic(const struct typeface *face) {
    return face->font->style_flags & FT_STYLE_FLAG_ITALIC;
}

bool typeface_is_bold(const struct typeface *face) {
    return face->font->style_flags & FT_STYLE_FLAG_BOLD;
}

struct outliner {
    outline_visitor *visitor;
    void *context;
    double scale;
    double points[4][2]; /* the first is where the pen is */
};

static void set_point(struct outliner *outliner, int index, const FT_Vector *point) {
    outliner->points[index][0] = (double)point->x * outliner->scale;
    outliner->points[index][1] = (double)point->y * outliner->scale;
}

static int pass_on(struct outliner *outliner, int count) {
    outliner->visitor(outliner->context, (const double(*)[2])outliner->points, count);
    memmove(outliner->points[0], outliner->points[count - 1], sizeof outliner->points[0]);
    return 0;
}

static int move_to(const FT_Vector *to, void *outliner) {
    set_point(outliner, 0, to);
    return pass_on(outliner, 1);
}

static int line_to(const FT_Vector *to, void *outliner) {
    set_point(outliner, 1, to);
    return pass_on(outliner, 2);
}

/* The same curve as a cubic has its controls two thirds of the way from each end to this one. */
static int conic_to(const FT_Vector *control, const FT_Vector *to, void *context) {
    struct outliner *outliner = context;
    set_point(outliner, 1, control);
    set_point(outliner, 3, to);
    for (int axis = 0; axis < 2; axis++) {
        double middle = outliner->points[1][axis];
        outliner->points[1][axis] = (outliner->points[0][axis] + 2 * middle) / 3;
        outliner->points[2][axis] = (outliner->points[3][axis] + 2 * middle) / 3;
    }
    return pass_on(outliner, 4);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *outliner) {
    set_point(outliner, 1, first);
    set_point(outliner, 2, second);
    set_point(outliner, 3, to);
    return pass_on(outliner, 4);
}

bool typeface_outline(struct typeface *face, uint32_t index, outline_visitor *visitor, void *context) {
    static const FT_Outline_Funcs PIECES = {
        .move_to = move_to, .line_to = line_to, .conic_to = conic_to, .cubic_to = cubic_to};
    struct outliner outliner = {
        .visitor = visitor, .context = context, .scale = 1000.0 / face->font->units_per_EM};
    FT_Error error = FT_Load_Glyph(face->font, index, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM);
    if (!error)
        error = FT_Outline_Decompose(&face->font->glyph->outline, &PIECES, &outliner);
    return !error || refuse(face, error);
}
