/* The `pattern` key: one or more parts, each with its source and its place. No file is touched here. */
#ifndef LIFEGIF_CONFIG_SCENE_H
#define LIFEGIF_CONFIG_SCENE_H

#include "config/value.h"
#include "pattern/pattern.h"

/* SOURCE_ANY is a bare string, which may be a file, a name, an apgcode or RLE. */
enum source {
    SOURCE_NAME,
    SOURCE_FILE,
    SOURCE_RLE,
    SOURCE_ROWS,
    SOURCE_CELLS,
    SOURCE_RANDOM,
    SOURCE_TEXT,
    SOURCE_IMAGE,
    SOURCE_ANY
};

struct part {
    struct setting setting;
    enum source source;
    const char *text;
    int64_t width, height; /* of a soup */
    struct cells cells;    /* of `rows` and `cells` */
    struct rect frame;     /* that `rows` span */
    bool placed, flip_x, flip_y;
    int quarter_turns;
    int64_t x, y, advance;
};

struct scene {
    struct part *items;
    size_t count, capacity;
};

/* Free the scene even after a failure. */
bool scene_read(struct setting setting, struct scene *scene);
void scene_free(struct scene *scene);

#endif
