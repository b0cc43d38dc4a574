/* The writer of each format. Each takes a summary of the plan, and corrects what differs in its file. */
#ifndef LIFEGIF_OUTPUT_WRITERS_H
#define LIFEGIF_OUTPUT_WRITERS_H

#include "draw/drawing.h"
#include "draw/vector.h"
#include "output/encode/sink.h"
#include "output/write.h"

typedef bool format_writer(const struct write_context *context, struct summary *summary);

format_writer mp4_write, webm_write, svg_write, pdf_write, csv_write, rle_write;

/* movie.c: draws the frames in pixels, as the tiling lays them out, into an encoder. */
MUST_CHECK bool movie_write(const struct write_context *context, const struct sink_type *sink,
                            struct tiling tiling);
extern const struct sink_type gif_sink, apng_sink, stills_sink, webp_sink, y4m_sink, y4m_420_sink;

/* vector_file.c: opens the drawing, the surface and the file around `write`. */
typedef bool vector_writer(const struct write_context *context, struct drawing *drawing,
                           struct vector *vector, struct output *output);
MUST_CHECK bool vector_file_write(const struct write_context *context, const struct vector_type *type,
                                  struct vector *vector, vector_writer *write);

#endif
