#include "text/typeface.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/number.h"

#include <errno.h>
#include <ft2build.h>
#include <hb-ft.h>
#include <hb-subset.h>
#include <raqm.h>
#include <string.h>
#include <unictype.h>
#include FT_ADVANCES_H
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

/* Enough for a figure's few sizes of its few dozen characters, in each phase. */
enum { KEPT_GLYPHS = 2048 };
/* A glyph or an advance of more ems than this comes from a damaged file. */
enum { MOST_EMS = 8 };

/* FreeType counts in these. */
enum { PARTS_OF_A_PIXEL = 64 };

struct kept_glyph {
    uint64_t key; /* 0 for none */
    struct glyph glyph;
};

/* The same few names and captions come in every frame. */
enum { KEPT_LINES = 1024 };
enum { LOAD_FLAGS = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP };

struct kept_line {
    struct buffer text;
    ARRAY_OF(struct placed_glyph) glyphs;
    double width;
};

struct typeface {
    struct task *task;
    FT_Library library;
    FT_Face font;
    hb_font_t *ascii_font; /* the same, once a line of ASCII has been shaped */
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
    hb_font_destroy(face->ascii_font);
    if (face->library)
        FT_Done_FreeType(face->library);
    memory_free(face);
}

bool typeface_has(struct typeface *face, uint32_t character) {
    return FT_Get_Char_Index(face->font, character) != 0;
}

static bool runs_leftward(uint32_t character) {
    return uc_bidi_class(character) == UC_BIDI_R || uc_bidi_class(character) == UC_BIDI_AL;
}

bool typeface_line_runs_leftward(struct slice line) {
    while (!slice_empty(line)) {
        uint32_t character = text_next_character(&line.at);
        if (runs_leftward(character) || uc_bidi_class(character) == UC_BIDI_L)
            return runs_leftward(character);
    }
    return false;
}

/* A line's characters, and where each begins in its text. One more start is the line's end. */
struct characters {
    uint32_t *codes;
    const char **starts;
    size_t count;
};

static bool decode(struct task *task, struct slice line, struct characters *characters) {
    characters->codes = memory_alloc(task, slice_size(line), sizeof *characters->codes);
    characters->starts = memory_alloc(task, slice_size(line) + 1, sizeof *characters->starts);
    if (!characters->codes || !characters->starts)
        return false;
    for (; line.at < line.end; characters->count++) {
        characters->starts[characters->count] = line.at;
        uint32_t code = text_next_character(&line.at);
        characters->codes[characters->count] = text_is_control(code) ? ' ' : code;
    }
    characters->starts[characters->count] = line.end;
    return true;
}

/* A cluster is the glyphs that some characters became. In their order, each glyph stands for one of those,
 * and the last for all that remain. */
static struct slice text_of_glyph(const struct characters *characters, const raqm_glyph_t *glyphs,
                                  size_t count, size_t index) {
    size_t first = glyphs[index].cluster;
    size_t end = characters->count;
    size_t before = 0;
    size_t after = 0;
    for (size_t i = 0; i < count; i++) {
        if (glyphs[i].cluster > first && glyphs[i].cluster < end)
            end = glyphs[i].cluster;
        before += glyphs[i].cluster == first && i < index;
        after += glyphs[i].cluster == first && i > index;
    }
    bool is_reversed = runs_leftward(characters->codes[first]);
    size_t own = first + (is_reversed ? after : before);
    bool is_last = (is_reversed ? before : after) == 0;
    if (own >= end)
        return (struct slice){0};
    return (struct slice){characters->starts[own], characters->starts[is_last ? end : own + 1]};
}

static void keep_glyphs(struct typeface *face, const struct characters *characters,
                        const raqm_glyph_t *glyphs, size_t count, struct kept_line *kept) {
    int64_t em = face->font->units_per_EM * (int64_t)PARTS_OF_A_PIXEL;
    int64_t most = MOST_EMS * em;
    for (size_t i = 0; glyphs && i < count; i++) {
        struct placed_glyph glyph = {.index = glyphs[i].index,
                                     .x = kept->width +
                                          (double)clamp64(glyphs[i].x_offset, -most, most) / (double)em,
                                     .y = (double)clamp64(glyphs[i].y_offset, -most, most) / (double)em,
                                     .advance = (double)clamp64(glyphs[i].x_advance, 0, most) / (double)em,
                                     .text = text_of_glyph(characters, glyphs, count, i)};
        if (!ARRAY_PUSH(face->task, &kept->glyphs, glyph))
            return;
        kept->width += glyph.advance;
    }
}

static bool shape_any_text(struct typeface *face, const struct characters *characters,
                           struct kept_line *kept) {
    raqm_t *layout = raqm_create();
    /* Without a language, HarfBuzz would take that of the locale. */
    bool ok = layout && raqm_set_text(layout, characters->codes, characters->count) &&
              raqm_set_language(layout, "und", 0, characters->count) &&
              raqm_set_freetype_face(layout, face->font) &&
              raqm_set_freetype_load_flags(layout, LOAD_FLAGS) && raqm_layout(layout);
    size_t count = 0;
    const raqm_glyph_t *glyphs = ok ? raqm_get_glyphs(layout, &count) : NULL;
    keep_glyphs(face, characters, glyphs, count, kept);
    raqm_destroy(layout);
    return ok;
}

/* libraqm reads the font's tables anew for each line, which takes longer than drawing a frame. A caption that
 * changes is mostly ASCII. That is one run in one direction, so HarfBuzz can take it as it is. */
static bool shape_ascii(struct typeface *face, const struct characters *characters, struct kept_line *kept) {
    if (!face->ascii_font) {
        face->ascii_font = hb_ft_font_create(face->font, NULL);
        hb_ft_font_set_load_flags(face->ascii_font, LOAD_FLAGS);
    }
    hb_buffer_t *run = hb_buffer_create();
    hb_buffer_add_codepoints(run, characters->codes, (int)characters->count, 0, -1);
    hb_buffer_set_language(run, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(run);
    hb_shape(face->ascii_font, run, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(run, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(run, NULL);
    raqm_glyph_t *glyphs = places ? memory_alloc(face->task, count, sizeof *glyphs) : NULL;
    for (unsigned i = 0; glyphs && i < count; i++)
        glyphs[i] = (raqm_glyph_t){.index = found[i].codepoint,
                                   .cluster = found[i].cluster,
                                   .x_advance = places[i].x_advance,
                                   .x_offset = places[i].x_offset,
                                   .y_offset = places[i].y_offset};
    keep_glyphs(face, characters, glyphs, count, kept);
    bool ok = hb_buffer_allocation_successful(run);
    memory_free(glyphs);
    hb_buffer_destroy(run);
    return ok;
}

/* The line is set at a pixel to each of the font's units, so that nothing is rounded. */
static bool lay_out(struct typeface *face, const struct characters *characters, struct kept_line *kept) {
    FT_Set_Transform(face->font, NULL, NULL);
    if (FT_Set_Pixel_Sizes(face->font, 0, face->font->units_per_EM) != 0)
        return false;
    bool is_ascii = true;
    for (size_t i = 0; i < characters->count; i++)
        is_ascii &= characters->codes[i] <= '~';
    return is_ascii ? shape_ascii(face, characters, kept) : shape_any_text(face, characters, kept);
}

static void shape(struct typeface *face, struct slice line, struct kept_line *kept) {
    buffer_truncate(&kept->text, 0);
    kept->glyphs.count = 0;
    kept->width = 0;
    if (slice_empty(line) || !buffer_append(face->task, &kept->text, line.at, slice_size(line)))
        return;
    /* The glyphs point into the text, so it is the copy that is shaped. */
    struct slice copy = {kept->text.data, kept->text.data + kept->text.size};
    struct characters characters = {0};
    /* HarfBuzz goes on without a table that it could not allocate, which would change the picture. */
    errno = 0;
    if (!decode(face->task, copy, &characters) || !lay_out(face, &characters, kept))
        refuse(face, FT_Err_Invalid_Table);
    if (errno == ENOMEM)
        refuse(face, FT_Err_Out_Of_Memory);
    memory_free(characters.codes);
    memory_free((void *)characters.starts);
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
    FT_Fixed advance = 0;
    FT_Get_Advance(face->font, index, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM, &advance);
    return (double)advance / face->font->units_per_EM;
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
    hb_face_t *whole = hb_ft_face_create(face->font, NULL);
    hb_face_t *subset = hb_subset_or_fail(whole, input);
    hb_face_destroy(whole);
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

bool typeface_may_be_embedded(const struct typeface *face) {
    FT_ULong outlines_size = 0;
    if (FT_Load_Sfnt_Table(face->font, TTAG_glyf, 0, NULL, &outlines_size) != 0 || outlines_size == 0)
        return false;
    FT_UShort licence = FT_Get_FSType_Flags(face->font);
    if (licence & (FT_FSTYPE_NO_SUBSETTING | FT_FSTYPE_BITMAP_EMBEDDING_ONLY))
        return false;
    /* Where a font states several permissions, the widest holds. */
    bool is_permitted = licence & (FT_FSTYPE_PREVIEW_AND_PRINT_EMBEDDING | FT_FSTYPE_EDITABLE_EMBEDDING);
    return is_permitted || !(licence & FT_FSTYPE_RESTRICTED_LICENSE_EMBEDDING);
}

static bool render(struct typeface *face, uint32_t index, int size, int phase, struct glyph *glyph) {
    FT_Vector shift = {.x = PARTS_OF_A_PIXEL * phase / GLYPH_PHASES};
    errno = 0;
    FT_Set_Transform(face->font, NULL, &shift);
    FT_Error error = FT_Set_Pixel_Sizes(face->font, 0, (FT_UInt)size);
    if (!error)
        error = FT_Load_Glyph(face->font, index, LOAD_FLAGS | FT_LOAD_RENDER);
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
