/* PDF, a page for each frame and a point for each pixel. A page turns its y axis downward, as a surface's is.
 */
#include "output/writers.h"

#include "output/pdf_file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct pdf {
    struct vector vector;
    struct pdf_file file;
    struct buffer images; /* the names of this page's */
};

static void add(struct vector *vector, const char *text) {
    buffer_add(vector->task, &vector->text, text);
}

/* The operator is rg for filling, and RG for lines. */
static void set_color(struct vector *vector, uint8_t ink, const char *operator) {
    uint32_t color = vector->palette->colors[ink];
    buffer_printf(vector->task, &vector->text, "%.4f %.4f %.4f %s\n", (color >> 16 & 255) / 255.0,
                  (color >> 8 & 255) / 255.0, (color & 255) / 255.0, operator);
}

static void add_rect(struct vector *vector, struct rect rect) {
    buffer_printf(vector->task, &vector->text, "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " re\n",
                  rect.left, rect.top, rect_width(rect), rect_height(rect));
}

static void clip(struct vector *vector, const struct rect *rect) {
    if (!rect) {
        add(vector, "Q\n");
        return;
    }
    add(vector, "q ");
    add_rect(vector, *rect);
    add(vector, "W n\n");
}

/* A disc is a line of no length with round ends. */
static void paint(struct vector *vector, const struct rect *rects, size_t count, bool discs, uint8_t ink) {
    set_color(vector, ink, discs ? "RG" : "rg");
    if (discs)
        VECTOR_PRINT(vector, "# w\n", DISC_DIAMETER * (double)rect_width(rects[0]));
    for (size_t i = 0; i < count; i++) {
        double x = (double)(rects[i].left + rects[i].right) / 2;
        double y = (double)(rects[i].top + rects[i].bottom) / 2;
        if (discs)
            VECTOR_PRINT(vector, "# # m # # l\n", x, y, x, y);
        else
            add_rect(vector, rects[i]);
    }
    add(vector, discs ? "S\n" : "f\n");
}

/* RunLengthDecode takes 257 - n for a byte that comes n times, 0 for one that comes once, and 128 for the
 * end. */
static void pack_runs(struct task *task, const struct picture *picture, struct buffer *packed) {
    enum { LONGEST_RUN = 128 };
    for (int64_t y = 0; y < picture->height; y++) {
        const uint8_t *row = picture_row(picture, y);
        for (int64_t x = 0, end = 0; x < picture->width; x = end) {
            while (end < picture->width && end - x < LONGEST_RUN && row[end] == row[x])
                end++;
            uint8_t run[] = {(uint8_t)(257 - (end - x)), row[x]};
            buffer_append(task, packed, run, sizeof run);
        }
    }
    buffer_add(task, packed, "\x80");
}

static void image(struct vector *vector, const struct picture *picture, struct rect where) {
    struct pdf *pdf = (struct pdf *)vector;
    const struct palette *palette = vector->palette;
    struct buffer entries = {0};
    struct buffer packed = {0};
    buffer_printf(
        vector->task, &entries,
        "/Subtype/Image/Width %" PRId64 "/Height %" PRId64 "/BitsPerComponent 8/Filter/RunLengthDecode%s"
        "/ColorSpace[/Indexed/DeviceRGB %d<",
        picture->width, picture->height, palette->transparent ? "/Mask[0 0]" : "", palette->count - 1);
    for (int i = 0; i < palette->count; i++)
        buffer_printf(vector->task, &entries, "%06" PRIx32, palette->colors[i]);
    buffer_add(vector->task, &entries, ">]");
    pack_runs(vector->task, picture, &packed);
    size_t number = pdf_reserve(&pdf->file);
    pdf_put(&pdf->file, number, buffer_text(&entries), &packed);
    buffer_printf(vector->task, &pdf->images, "/I%zu %zu 0 R", number, number);
    VECTOR_PRINT(vector, "q # 0 0 -# # # cm/I# Do Q\n", (double)rect_width(where), (double)rect_height(where),
                 (double)where.left, (double)where.bottom, (double)number);
    buffer_free(&entries);
    buffer_free(&packed);
}

static void shape(struct vector *vector, const struct shape *shape, size_t piece) {
    set_color(vector, shape->ink, shape->width > 0 ? "RG" : "rg");
    if (shape->width > 0)
        VECTOR_PRINT(vector, "# w\n", shape->width);
    for (size_t i = 0; i < shape->count; i++)
        VECTOR_PRINT(vector, i % piece ? "# # l\n" : "# # m\n", shape->points[i].x, shape->points[i].y);
    add(vector, shape->width > 0 ? "S\n" : "f\n");
}

/* Where a letter's outline goes. */
struct tracer {
    struct vector *vector;
    struct point origin;
    double scale;
};

static void trace_piece(void *context, const double (*points)[2], int count) {
    const struct tracer *tracer = context;
    for (int i = count > 1 ? 1 : 0; i < count; i++)
        VECTOR_PRINT(tracer->vector, "# # ", tracer->origin.x + points[i][0] * tracer->scale,
                     tracer->origin.y - points[i][1] * tracer->scale);
    static const char *const OPERATORS[] = {[1] = "m\n", [2] = "l\n", [4] = "c\n"};
    add(tracer->vector, OPERATORS[count]);
}

/* The operator is S to draw the letters' outlines as lines, and f to fill them. */
static void trace_letters(struct vector *vector, struct type type, struct shaped_line shaped,
                          struct point origin, const char *operator) {
    size_t before = vector->text.size;
    for (size_t i = 0; i < shaped.count; i++) {
        const struct placed_glyph *glyph = &shaped.glyphs[i];
        struct tracer tracer = {.vector = vector,
                                .origin = {origin.x + glyph->x * type.size, origin.y - glyph->y * type.size},
                                .scale = type.size / 1000.0};
        if (!typeface_outline(type.face, glyph->index, trace_piece, &tracer))
            return;
    }
    if (vector->text.size > before)
        buffer_printf(vector->task, &vector->text, "%s\n", operator);
}

/* Glyphs are written as their codes in hexadecimal, so no text can end a string. */
static void text(struct vector *vector, const struct text_line *line) {
    enum { FILLED = 0, UNSEEN = 3 };
    struct pdf_file *file = &((struct pdf *)vector)->file;
    struct type type = line->type;
    struct point origin = {line->x, (double)(line->y + type_baseline(type))};
    struct shaped_line shaped = typeface_shape(type.face, line->text);
    struct pdf_font *font = pdf_use_font(file, type.face);
    if (!font)
        return;
    /* A halo is lines, so that the text is in the file only once. */
    if (line->has_halo) {
        set_color(vector, line->halo, "RG");
        VECTOR_PRINT(vector, "# w\n", 2 * halo_width(type));
        trace_letters(vector, type, shaped, origin, "S");
    }
    set_color(vector, line->ink, "rg");
    if (!font->is_embedded)
        trace_letters(vector, type, shaped, origin, "f");
    VECTOR_PRINT(vector, "BT 1 0 0 -1 # # Tm/F# # Tf # Tr 0 Ts[", origin.x, origin.y,
                 (double)(font - file->fonts.items), type.size, font->is_embedded ? FILLED : UNSEEN);

    /* Where a reader would put the next glyph, in ems. */
    struct point pen = {0, 0};
    for (size_t i = 0; i < shaped.count; i++) {
        const struct placed_glyph *glyph = &shaped.glyphs[i];
        if (glyph->y != pen.y)
            VECTOR_PRINT(vector, "]TJ # Ts[", glyph->y * type.size);
        double thousandths_back = 1000 * (pen.x - glyph->x);
        if (fabs(thousandths_back) > 0.5)
            VECTOR_PRINT(vector, "#", thousandths_back);
        buffer_printf(vector->task, &vector->text, "<%04zX>", pdf_use_glyph(vector->task, font, glyph));
        pen = (struct point){glyph->x + typeface_advance(type.face, glyph->index), glyph->y};
    }
    add(vector, "]TJ ET\n");
}

static const struct vector_type PDF = {
    .clip = clip, .paint = paint, .image = image, .shape = shape, .text = text};

enum { CATALOG = 1, PAGES, FONTS };

/* In points. Acrobat shows no larger page, and pdfLaTeX stops a little above it. */
enum { LARGEST_PAGE = 14400 };

/* Points to a pixel. Where the page must shrink, that is in whole thousandths so that it is written exactly.
 */
static double page_scale(const struct plan *plan) {
    if (plan->points_per_pixel > 0)
        return plan->points_per_pixel;
    int64_t side = max64(plan->width, plan->height);
    return side <= LARGEST_PAGE ? 1 : floor(1000.0 * LARGEST_PAGE / (double)side) / 1000;
}

/* Adds the page to `kids`. */
static bool write_page(struct pdf *pdf, const struct plan *plan, struct drawing *drawing, int64_t frame,
                       struct buffer *kids) {
    struct vector *vector = &pdf->vector;
    buffer_truncate(&vector->text, 0);
    buffer_truncate(&pdf->images, 0);
    double scale = page_scale(plan);
    double width = scale * (double)plan->width;
    double height = scale * (double)plan->height;
    buffer_printf(vector->task, &vector->text, "%g 0 0 -%g 0 %.8g cm 1 J 1 j\n", scale, scale, height);
    if (!drawing_draw_frame(drawing, frame, 0, 0, &vector->surface))
        return false;
    size_t content = pdf_reserve(&pdf->file);
    size_t page = pdf_reserve(&pdf->file);
    pdf_put(&pdf->file, content, "", &vector->text);
    struct buffer entries = {0};
    buffer_printf(vector->task, &entries,
                  "/Type/Page/Parent %d 0 R/MediaBox[0 0 %.8g %.8g]/Contents %zu 0 R"
                  "/Resources<</Font %d 0 R/XObject<<%s>>>>",
                  PAGES, width, height, content, FONTS, buffer_text(&pdf->images));
    pdf_put(&pdf->file, page, buffer_text(&entries), NULL);
    buffer_free(&entries);
    return buffer_printf(vector->task, kids, " %zu 0 R", page) && task_ok(vector->task);
}

static bool write_pages(const struct write_context *context, struct drawing *drawing, struct vector *vector,
                        struct output *output) {
    struct pdf *pdf = (struct pdf *)vector;
    pdf->file = (struct pdf_file){.task = context->task, .output = output};
    for (int number = CATALOG; number <= FONTS; number++)
        pdf_reserve(&pdf->file);
    pdf_put(&pdf->file, CATALOG, "/Type/Catalog/Pages 2 0 R", NULL);
    struct buffer pages = {0};
    buffer_printf(context->task, &pages, "/Type/Pages/Count %" PRId64 "/Kids[", context->plan->frames);
    for (int64_t frame = 0; frame < context->plan->frames; frame++)
        if (!write_page(pdf, context->plan, drawing, frame, &pages))
            break;
    buffer_add(context->task, &pages, "]");
    pdf_put(&pdf->file, PAGES, buffer_text(&pages), NULL);
    pdf_put_fonts(&pdf->file, FONTS);
    pdf_finish(&pdf->file, CATALOG);
    buffer_free(&pages);
    buffer_free(&pdf->images);
    pdf_free(&pdf->file);
    return task_ok(context->task);
}

bool pdf_write(const struct write_context *context, struct summary *summary) {
    (void)summary;
    struct pdf pdf = {0};
    if (context->plan->points_per_pixel == 0 && page_scale(context->plan) < 1)
        task_warn(context->task,
                  "a PDF's page has at most 14,400 points a side, so the picture is scaled to %.1f%%",
                  100 * page_scale(context->plan));
    return vector_file_write(context, &PDF, &pdf.vector, write_pages);
}
