/* SVG. Each frame is a group that CSS shows for its time, so it plays inside an <img>. A program that knows
 * no animation shows the first. */
#include "output/writers.h"

#include "draw/vector.h"
#include "output/encode/sink.h"

#include <inttypes.h>
#include <string.h>

struct svg {
    struct vector vector;
    struct rect clip; /* the last that was defined */
    int64_t clips;
};

static void add(struct vector *vector, const char *text) {
    buffer_add(vector->task, &vector->text, text);
}

static void add_color(struct vector *vector, const char *attribute, uint8_t ink) {
    buffer_printf(vector->task, &vector->text, " %s=\"#%06" PRIx32 "\"", attribute,
                  vector->palette->colors[ink]);
}

static void add_escaped(struct vector *vector, struct slice text) {
    while (text.at < text.end) {
        uint32_t code = text_next_character(&text.at);
        if (code == '<' || code == '>' || code == '&' || code == '"')
            buffer_printf(vector->task, &vector->text, "&#%" PRIu32 ";", code);
        else if (text_is_control(code) || code == 0xfffe || code == 0xffff)
            add(vector, " ");
        else
            text_add_character(vector->task, &vector->text, code);
    }
}

static void clip(struct vector *vector, const struct rect *rect) {
    struct svg *svg = (struct svg *)vector;
    if (!rect) {
        add(vector, "</g>\n");
        return;
    }
    if (memcmp(rect, &svg->clip, sizeof *rect) != 0) {
        svg->clip = *rect;
        svg->clips++;
        VECTOR_PRINT(vector, "<clipPath id=\"c#\"><path d=\"M# #H#V#H#z\"/></clipPath>", (double)svg->clips,
                     (double)rect->left, (double)rect->top, (double)rect->right, (double)rect->bottom,
                     (double)rect->left);
    }
    buffer_printf(vector->task, &vector->text, "<g clip-path=\"url(#c%" PRId64 ")\">", svg->clips);
}

/* Each rect is placed from the one before, so that what repeats compresses. A disc is a line of no length
 * with round ends. */
static void paint(struct vector *vector, const struct rect *rects, size_t count, bool discs, uint8_t ink) {
    add(vector, "<path");
    add_color(vector, discs ? "stroke" : "fill", ink);
    if (discs)
        VECTOR_PRINT(vector, " stroke-width=\"#\" d=\"M# #", DISC_DIAMETER * (double)rect_width(rects[0]),
                     (double)rect_width(rects[0]) / 2, (double)rect_height(rects[0]) / 2);
    else
        add(vector, " shape-rendering=\"crispEdges\" d=\"M0 0");
    struct rect last = {0};
    for (size_t i = 0; i < count; i++) {
        struct rect rect = rects[i];
        buffer_printf(vector->task, &vector->text, "m%" PRId64 " %" PRId64, rect.left - last.left,
                      rect.top - last.top);
        if (discs)
            add(vector, "h0");
        else
            buffer_printf(vector->task, &vector->text, "h%" PRId64 "v%" PRId64 "h-%" PRId64 "z",
                          rect_width(rect), rect_height(rect), rect_width(rect));
        last = rect;
    }
    add(vector, "\"/>\n");
}

static void add_base64(struct vector *vector, const struct buffer *bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->size; at += 3) {
        size_t count = bytes->size - at < 3 ? bytes->size - at : 3;
        uint8_t three[3] = {0};
        memcpy(three, bytes->data + at, count);
        uint32_t bits = (uint32_t)(three[0] << 16 | three[1] << 8 | three[2]);
        char four[] = "====";
        for (size_t i = 0; i <= count; i++)
            four[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        add(vector, four);
    }
}

static void image(struct vector *vector, const struct picture *picture, struct rect where) {
    struct buffer png = {0};
    if (png_encode(vector->task, picture, vector->palette, &png)) {
        VECTOR_PRINT(vector,
                     "<image x=\"#\" y=\"#\" width=\"#\" height=\"#\" image-rendering=\"pixelated\" "
                     "xlink:href=\"data:image/png;base64,",
                     (double)where.left, (double)where.top, (double)rect_width(where),
                     (double)rect_height(where));
        add_base64(vector, &png);
        add(vector, "\"/>\n");
    }
    buffer_free(&png);
}

static void shape(struct vector *vector, const struct shape *shape, size_t piece) {
    add(vector, "<path");
    add_color(vector, shape->width > 0 ? "stroke" : "fill", shape->ink);
    if (shape->width > 0)
        VECTOR_PRINT(vector, " fill=\"none\" stroke-width=\"#\"", shape->width);
    add(vector, " d=\"");
    for (size_t i = 0; i < shape->count; i++)
        VECTOR_PRINT(vector, i % piece ? "L# #" : "M# #", shape->points[i].x, shape->points[i].y);
    add(vector, "\"/>\n");
}

/* A family's name is quoted within the attribute, so only harmless characters of it are kept. */
static void add_family(struct vector *vector, const struct typeface *face) {
    const char *family = typeface_family(face);
    add(vector, " font-family=\"'");
    for (const char *at = family; *at; at++)
        if (is_letter(*at) || is_digit(*at) || *at == ' ' || *at == '-')
            buffer_append(vector->task, &vector->text, at, 1);
    add(vector, strstr(family, "Mono") ? "',monospace\"" : "',Verdana,sans-serif\"");
    if (typeface_is_italic(face))
        add(vector, " font-style=\"italic\"");
    if (typeface_is_bold(face))
        add(vector, " font-weight=\"bold\"");
}

/* Its length is given, so that it keeps to its room where the reader has another font. */
static void text(struct vector *vector, const struct text_line *line) {
    struct type type = line->type;
    VECTOR_PRINT(vector, "<text x=\"#\" y=\"#\" font-size=\"#\" textLength=\"#\"", line->x,
                 (double)(line->y + type_baseline(type)), type.size, type_width(type, line->text));
    add_family(vector, type.face);
    add_color(vector, "fill", line->ink);
    if (line->has_halo) {
        add_color(vector, "stroke", line->halo);
        VECTOR_PRINT(vector, " stroke-width=\"#\" paint-order=\"stroke\"", 2 * halo_width(type));
    }
    if (typeface_line_runs_leftward(line->text))
        add(vector, " direction=\"rtl\" unicode-bidi=\"embed\" text-anchor=\"end\"");
    add(vector, " xml:space=\"preserve\">");
    add_escaped(vector, line->text);
    add(vector, "</text>\n");
}

static const struct vector_type SVG = {
    .clip = clip, .paint = paint, .image = image, .shape = shape, .text = text};

/* In seconds. */
struct timing {
    double frame, first, last, whole;
};

static struct timing timing_of(const struct write_context *context) {
    struct timing timing = {.frame = 1 / context->plan->playback.fps};
    timing.first = timing.frame + context->plan->playback.hold.first;
    timing.last = timing.frame + context->plan->playback.hold.last;
    timing.whole = timing.first + timing.last + (double)(context->plan->frames - 2) * timing.frame;
    return timing;
}

/* The frames between the first and the last share one animation, each with its own delay. */
static void add_style(struct vector *vector, const struct write_context *context, struct timing timing) {
    char plays[DECIMAL_SIZE] = "infinite";
    if (context->plan->playback.plays)
        number_format((uint128)context->plan->playback.plays, false, plays);
    double percent = 100 / timing.whole;
    buffer_printf(
        vector->task, &vector->text,
        "<style>\n.f{animation:f %.6fs step-end %s forwards}\n.a{animation-name:a}\n.z{animation-name:z}\n"
        "@keyframes a{0%%{visibility:visible}%.6f%%,100%%{visibility:hidden}}\n"
        "@keyframes f{0%%{visibility:visible}%.6f%%,100%%{visibility:hidden}}\n"
        "@keyframes z{0%%{visibility:hidden}%.6f%%,100%%{visibility:visible}}\n</style>\n",
        timing.whole, plays, timing.first * percent, timing.frame * percent, 100 - timing.last * percent);
}

static void open_frame(struct vector *vector, int64_t frame, int64_t frames, struct timing timing) {
    if (frame == 0)
        add(vector, frames > 1 ? "<g class=\"f a\">\n" : "<g>\n");
    else if (frame == frames - 1)
        add(vector, "<g class=\"f z\" visibility=\"hidden\">\n");
    else
        buffer_printf(vector->task, &vector->text,
                      "<g class=\"f\" visibility=\"hidden\" style=\"animation-delay:%.6fs\">\n",
                      timing.first + (double)(frame - 1) * timing.frame);
}

static bool write_frames(const struct write_context *context, struct drawing *drawing, struct vector *vector,
                         struct output *output) {
    const struct plan *plan = context->plan;
    struct timing timing = timing_of(context);
    bool is_for_paper = plan->points_per_pixel > 0;
    double scale = is_for_paper ? plan->points_per_pixel : 1;
    buffer_add(vector->task, &vector->text, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    VECTOR_PRINT(vector, is_for_paper ? " width=\"#pt\" height=\"#pt\"" : " width=\"#\" height=\"#\"",
                 scale * (double)plan->width, scale * (double)plan->height);
    VECTOR_PRINT(vector,
                 " viewBox=\"0 0 # #\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" stroke-linecap=\"round\" "
                 "stroke-linejoin=\"round\">\n",
                 (double)plan->width, (double)plan->height);
    if (plan->frames > 1)
        add_style(vector, context, timing);
    for (int64_t frame = 0; frame < plan->frames; frame++) {
        open_frame(vector, frame, plan->frames, timing);
        /* A clip that lies in a hidden frame is hidden too. */
        ((struct svg *)vector)->clip = (struct rect){0};
        if (!drawing_draw_frame(drawing, frame, 0, 0, &vector->surface))
            return false;
        add(vector, frame + 1 < plan->frames ? "</g>\n" : "</g>\n</svg>\n");
        if (!output_write(output, vector->text.data, vector->text.size))
            return false;
        buffer_truncate(&vector->text, 0);
    }
    return true;
}

bool svg_write(const struct write_context *context, struct summary *summary) {
    (void)summary;
    struct svg svg = {0};
    return vector_file_write(context, &SVG, &svg.vector, write_frames);
}
