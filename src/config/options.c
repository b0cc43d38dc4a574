#include "config/options.h"

#include "config/readers/notes.h"
#include "config/readers/panels.h"
#include "config/readers/special.h"
#include "config/style.h"

#define FIELD(member) .offset = offsetof(struct job, member), .size = sizeof((struct job *)NULL)->member
#define WORDS(...)                                                                                           \
    .choices = (const char *const[]) {                                                                       \
        __VA_ARGS__, NULL                                                                                    \
    }
#define INTEGER(low, high) .type = OPTION_INTEGER, .least = (low), .most = (high)
#define REAL(low, high) .type = OPTION_REAL, .least = (low), .most = (high)
#define SPECIAL(name) .type = OPTION_SPECIAL, .read = read_##name
#define DEFINED(name) .schema = "\"$ref\": \"#/definitions/" #name "\""

static bool read_each(struct setting setting, void *field);

/* A row begins with its key, its flag's placeholder, its heading, its help, its default and what it affects.
 * The words of a choice stand in the order of the enum that they fill. */
const struct option OPTIONS[KEY_COUNT] = {
    [KEY_PATTERN] =
        {"pattern", "PATTERN", "What lives",
         "a name, file, apgcode, inline RLE, rows of 0 and 1, \"random\", or an object or array of them",
         "random", AFFECTS_CELLS, FIELD(pattern), SPECIAL(pattern), DEFINED(pattern), .takes_path = true},
    [KEY_PATTERNS_DIR] = {"patterns_dir", "DIR", NULL,
                          "a folder in which names are looked up before the built-in ones", NULL, AFFECTS_RUN,
                          OPTION_TEXT, FIELD(patterns_dir), .takes_path = true},
    [KEY_LIVE_CHARS] = {"live_chars", "TEXT", NULL, "the characters that are live cells in a grid of text",
                        "what the file shows", AFFECTS_CELLS, OPTION_TEXT, FIELD(live_chars)},
    [KEY_SCRIPT] = {"script", "", NULL, "honour the LifeViewer script in the pattern's comments", NULL,
                    AFFECTS_CELLS, OPTION_BOOLEAN, FIELD(honors_script), .bare = true},
    [KEY_EACH_OBJECT] = {"each_object", "", NULL, "make an item of each well-separated group of objects",
                         NULL, AFFECTS_CELLS, OPTION_BOOLEAN, FIELD(each_object), .bare = true},
    [KEY_RULE] = {"rule", "RULE", NULL, "a rule string, a name, or a .rule file",
                  "the pattern's, else B3/S23", AFFECTS_CELLS, FIELD(rule), SPECIAL(rule),
                  .schema = "\"type\": \"string\", \"minLength\": 1", .takes_path = true},
    [KEY_RULES_DIR] = {"rules_dir", "DIR", NULL, "a folder of .rule files",
                       "beside the pattern, then Golly's", AFFECTS_RUN, OPTION_TEXT, FIELD(rules_dir),
                       .takes_path = true},
    [KEY_GRID] = {"grid", "WxH", NULL, "the grid's size, or \"infinite\"",
                  "the rule's; 40x40 for random; else infinite", AFFECTS_CELLS, FIELD(grid), SPECIAL(grid),
                  WORDS("infinite"),
                  .schema = "\"anyOf\": [{\"$ref\": \"#/definitions/size\"}, {\"const\": \"infinite\"}]"},
    [KEY_TOPOLOGY] = {"topology", "NAME", NULL, "how a grid's edges are joined", "torus", AFFECTS_CELLS,
                      OPTION_CHOICE, FIELD(topology),
                      WORDS("torus", "plane", "klein", "cross-surface", "sphere")},
    [KEY_SEED] = {"seed", "N", NULL, "the seed of a random soup, as in NumPy", "0", AFFECTS_CELLS,
                  FIELD(seed), INTEGER(0, UINT32_MAX)},
    [KEY_DENSITY] = {"density", "P", NULL, "the share of a soup that is alive", "0.5", AFFECTS_CELLS,
                     FIELD(density), REAL(0, 1)},

    [KEY_RECORDING] = {"recording", "FILES", "Frames from another program",
                       "in place of a pattern: an .npy file, a text file of grids, or an array of files",
                       NULL, AFFECTS_CELLS, FIELD(pattern), SPECIAL(recording),
                       .schema = "\"type\": [\"string\", \"array\"]", .takes_path = true},
    [KEY_COLORMAP] = {"colormap", "NAME", NULL,
                      "the colours of shades: gray, viridis, magma and others, or an array", "gray",
                      AFFECTS_PICTURE, FIELD(colormap), SPECIAL(colormap), .choices = COLORMAP_WORDS,
                      DEFINED(colormap)},
    [KEY_RANGE] = {"range", "LOW,HIGH", NULL, "the values at the ends of the colour map",
                   "the least and the greatest", AFFECTS_CELLS, FIELD(range), SPECIAL(range), DEFINED(place)},

    [KEY_START] = {"start", "N", "When and where", "the first generation shown; 1e9 and 2^30 work", "0",
                   AFFECTS_CELLS, FIELD(frames.start), INTEGER(0, NUMBER_LIMIT)},
    [KEY_GENERATIONS] = {"generations", "N", NULL, "a count, \"loop\", \"stable\" or \"auto\"",
                         "50 for random, else auto", AFFECTS_CELLS, FIELD(frames.length),
                         SPECIAL(generations), .choices = LENGTH_WORDS,
                         .schema = "\"anyOf\": [{\"$ref\": \"#/definitions/count\", \"not\": {\"const\": "
                                   "0}}, {\"enum\": [\"auto\", \"loop\", \"stable\"]}]"},
    [KEY_STEP] = {"step", "N", NULL, "generations per frame", "1, or what max_frames needs", AFFECTS_CELLS,
                  FIELD(frames.step), INTEGER(1, NUMBER_LIMIT)},
    [KEY_MAX_FRAMES] = {"max_frames", "N", NULL, "the most frames, where lifegif picks the length", "1200",
                        AFFECTS_CELLS, FIELD(frames.max_frames), INTEGER(1, FRAME_LIMIT)},
    [KEY_PERIOD] = {"period", "N", NULL, "that of a gun, puffer or oscillator which lifegif does not find",
                    NULL, AFFECTS_CELLS, FIELD(frames.period), INTEGER(1, LONGEST_GIVEN_PERIOD)},
    [KEY_VIEW] =
        {"view", "VIEW", NULL,
         "\"auto\", \"all\", \"follow\", \"tour\", {\"of\": WHAT} or {\"x\", \"y\", \"width\", \"height\"}",
         "a bounded grid, else auto", AFFECTS_PICTURE, FIELD(frames.view), SPECIAL(view),
         .choices = FRAMING_WORDS, DEFINED(view)},
    [KEY_KEYFRAMES] = {"keyframes", "JSON", NULL,
                       "a camera path: [{\"frame\", \"generation\", \"view\"}, ...]", NULL, AFFECTS_CELLS,
                       FIELD(frames.keyframes), SPECIAL(keyframes), DEFINED(keyframes)},
    [KEY_MARGIN] = {"margin", "N", NULL, "cells around a fitted view", "2", AFFECTS_PICTURE,
                    FIELD(frames.margin), INTEGER(0, 1e9)},

    [KEY_STYLE] = {"style", "NAME", "Looks",
                   "defaults for a whole look: see `lifegif list styles`, or give a config's path", NULL,
                   AFFECTS_PICTURE, FIELD(style), SPECIAL(style), .choice = style_word,
                   .schema = "\"type\": \"string\", \"minLength\": 1", .takes_path = true},
    [KEY_CELL_SIZE] = {"cell_size", "N", NULL, "pixels per cell", "the most, up to 24, that fit 640x480",
                       AFFECTS_PICTURE, FIELD(cell_size), INTEGER(1, CANVAS_LIMIT)},
    [KEY_SIZE] = {"size", "WxH", NULL, "the exact canvas; the view is centred in it", "from cell_size",
                  AFFECTS_PICTURE, FIELD(size), SPECIAL(size), DEFINED(size)},
    [KEY_LAYOUT] = {"layout", "NAME", NULL, "just the cells, or matplotlib's default figure", "tight",
                    AFFECTS_PICTURE, OPTION_CHOICE, FIELD(layout), WORDS("tight", "matplotlib")},
    [KEY_THEME] = {"theme", "NAME", NULL, "a set of colours; see `lifegif list themes`", "gray",
                   AFFECTS_PICTURE, FIELD(look.theme), SPECIAL(theme), .choice = theme_word},
    [KEY_COLORS] = {"colors", "JSON", NULL,
                    "{\"alive\", \"dead\", \"grid\", \"trail\", \"text\", \"envelope\", \"born\", \"dying\", "
                    "\"input\", \"output\", \"states\": [...]}; dead may be \"transparent\"",
                    "the theme's", AFFECTS_PICTURE, FIELD(look.colors), SPECIAL(colors),
                    .merge = merge_colors, DEFINED(colors)},
    [KEY_COLOR_BY] = {"color_by", "NAME", NULL, "what a cell's colour tells",
                      "part if a part has a colour, else state", AFFECTS_PICTURE, OPTION_CHOICE,
                      FIELD(look.color_by), WORDS("state", "age", "change", "part", "role")},
    [KEY_ENVELOPE] = {"envelope", "", NULL, "tint every cell that has lived", NULL, AFFECTS_PICTURE,
                      OPTION_BOOLEAN, FIELD(look.envelope), .bare = true},
    [KEY_NEIGHBORS] = {"neighbors", "", NULL, "print each cell's count of live neighbours", NULL,
                       AFFECTS_PICTURE, OPTION_BOOLEAN, FIELD(look.neighbors), .bare = true},
    [KEY_CELL_SHAPE] = {"cell_shape", "NAME", NULL,
                        "how a cell is drawn; a polygon is the rule's true square, hexagon or triangle",
                        "polygon", AFFECTS_PICTURE, OPTION_CHOICE, FIELD(look.cell_shape),
                        WORDS("square", "round", "polygon")},
    [KEY_GRIDLINES] = {"gridlines", "", NULL, "draw lines between cells", NULL, AFFECTS_PICTURE,
                       OPTION_BOOLEAN, FIELD(look.gridlines), .bare = true},
    [KEY_HAIRLINES] = {"hairlines", "", NULL, "without grid lines, keep a pixel of the ground between cells",
                       NULL, AFFECTS_PICTURE, OPTION_BOOLEAN, FIELD(look.hairlines), .bare = true},
    [KEY_TRAIL] = {"trail", "N", NULL, "generations over which a dead cell fades", "0", AFFECTS_PICTURE,
                   FIELD(look.trail), INTEGER(0, LONGEST_TRAIL)},
    [KEY_LABEL] = {"label", "[TEXT]", NULL,
                   "a caption, which may hold {generation}, {population}, {name} and more; or [{\"text\", "
                   "\"during\"}, ...]",
                   NULL, AFFECTS_PICTURE, FIELD(label), SPECIAL(label), .takes_text = true, DEFINED(label),
                   .bare = true},

    [KEY_PANELS] = {"panels", "[JSON]", "Figures",
                    "an array of configs, a panel each; alone, it makes panels of the run's items", NULL,
                    AFFECTS_CELLS, FIELD(panels), SPECIAL(panels),
                    .schema = "\"anyOf\": [{\"type\": \"boolean\"}, {\"type\": \"array\", \"minItems\": 1, "
                              "\"maxItems\": 256, \"items\": {\"$ref\": \"#/$defs/panel\"}}]",
                    .bare = true},
    [KEY_STRIP] = {"strip", "[LIST]", NULL,
                   "a still panel for each generation, as in 0,1,end; alone, for telling ones", NULL,
                   AFFECTS_PICTURE, FIELD(frames.strip), SPECIAL(strip), DEFINED(strip), .bare = true},
    [KEY_COLUMNS] = {"columns", "N", NULL, "panels in a row", "as many as fit 1280 pixels", AFFECTS_PICTURE,
                     FIELD(columns), INTEGER(1, PANEL_LIMIT)},
    [KEY_GAP] = {"gap", "N", NULL, "pixels between panels, and between a sheet's frames",
                 "by cell size; 0 on a sheet", AFFECTS_PICTURE, FIELD(gap), INTEGER(0, 1000)},
    [KEY_PADDING] = {"padding", "N", NULL, "pixels around the picture", "by cell size; 0 for a lone board",
                     AFFECTS_PICTURE, FIELD(padding), INTEGER(0, 1000)},
    [KEY_ARROW] = {"arrow", "[TEXT]", NULL, "an arrow from the panel before, with any text", NULL,
                   AFFECTS_PICTURE, FIELD(arrow), SPECIAL(arrow), .takes_text = true,
                   .schema = "\"type\": [\"boolean\", \"string\"]", .bare = true},
    [KEY_TITLE] = {"title", "TEXT", NULL, "a text above the picture, or above a panel", NULL, AFFECTS_PICTURE,
                   FIELD(title), SPECIAL(title), .takes_text = true, .schema = "\"type\": \"string\""},
    [KEY_NOTES] = {"notes", "JSON", NULL,
                   "marks on the board, each a text, arrow, line, box, circle, cells, highlight, paint, "
                   "ghost, inset or badge",
                   NULL, AFFECTS_PICTURE, FIELD(notes), SPECIAL(notes), DEFINED(notes)},
    [KEY_RULERS] = {"rulers", "", NULL, "number the board's edges", NULL, AFFECTS_PICTURE, OPTION_BOOLEAN,
                    FIELD(rulers), .bare = true},
    [KEY_NAMES] = {"names", "", NULL, "label each object that the library knows", NULL, AFFECTS_PICTURE,
                   OPTION_BOOLEAN, FIELD(names), .bare = true},
    [KEY_IDS] = {"ids", "", NULL, "outline and number the objects", NULL, AFFECTS_PICTURE, OPTION_BOOLEAN,
                 FIELD(ids), .bare = true},
    [KEY_LEGEND] = {"legend", "", NULL, "a swatch and a word for each colour that means something", NULL,
                    AFFECTS_PICTURE, OPTION_BOOLEAN, FIELD(legend), .bare = true},
    [KEY_STATE_NAMES] = {"state_names", "JSON", NULL, "the legend's word for each state, from state 0 on",
                         NULL, AFFECTS_PICTURE, FIELD(state_names), SPECIAL(state_names),
                         DEFINED(state_names)},
    [KEY_SUMMARY] = {"summary", "", NULL,
                     "a whole reaction in one still: its start, envelope, inputs and outputs", NULL,
                     AFFECTS_PICTURE, OPTION_BOOLEAN, FIELD(summary), .bare = true},
    [KEY_PLOT] = {"plot", "[JSON]", NULL,
                  "the population under the board; may be {\"log\": true, \"height\": 80}", NULL,
                  AFFECTS_PICTURE, FIELD(plot), SPECIAL(plot), DEFINED(plot), .bare = true},
    [KEY_FONT] = {"font", "FONT", NULL, "sans, mono, pixel or a font file", "sans", AFFECTS_PICTURE,
                  OPTION_TEXT, FIELD(font), .takes_path = true},
    [KEY_FONT_SIZE] = {"font_size", "N", NULL, "in pixels, or in points with print_width",
                       "15, or more on a tall canvas; 9 points", AFFECTS_PICTURE, FIELD(font_size),
                       INTEGER(6, 400)},
    [KEY_PRINT_WIDTH] = {"print_width", "LENGTH", NULL,
                         "the width on paper of a PDF, SVG or PNG, as in 12cm, 3.4in or 240pt", NULL,
                         AFFECTS_PICTURE, FIELD(print_width), SPECIAL(print_width), DEFINED(paper_length)},
    [KEY_DPI] = {"dpi", "N", NULL, "a PNG's pixels to an inch of print_width", "300", AFFECTS_PICTURE,
                 FIELD(dpi), INTEGER(36, 2400)},

    [KEY_SHOTS] = {"shots", "JSON", "Films", "an array of configs, played one after another on one canvas",
                   NULL, AFFECTS_CELLS, FIELD(shots), SPECIAL(shots),
                   .schema = "\"type\": \"array\", \"minItems\": 1, \"maxItems\": 256, \"items\": {\"$ref\": "
                             "\"#/$defs/shot\"}"},
    [KEY_BLEND] = {"blend", "", NULL, "add frames in which cells fade from one generation to the next", NULL,
                   AFFECTS_PICTURE, OPTION_BOOLEAN, FIELD(blend), .bare = true},
    [KEY_DURATION] = {"duration", "SECONDS", NULL,
                      "how long a picture or a shot lasts; a loop repeats, and the rest is fitted", NULL,
                      AFFECTS_PICTURE, FIELD(playback.duration), REAL(0, 3600)},
    [KEY_TRANSITION] = {"transition", "NAME", NULL, "how a shot begins", "cut", AFFECTS_PICTURE,
                        OPTION_CHOICE, FIELD(transition), WORDS("cut", "fade")},
    [KEY_DIRECTION] = {"direction", "NAME", NULL, "the way that the frames play", "forward", AFFECTS_PICTURE,
                       OPTION_CHOICE, FIELD(direction), WORDS("forward", "reverse", "bounce")},

    [KEY_FPS] = {"fps", "N", "Output", "frames per second", "the number of frames, kept from 4 to 30",
                 AFFECTS_PICTURE, FIELD(playback.fps), REAL(0.01, 1000)},
    [KEY_PLAYS] = {"plays", "N", NULL, "how often it plays; 0 is forever", "0", AFFECTS_PICTURE,
                   FIELD(playback.plays), INTEGER(0, 65536)},
    [KEY_HOLD] = {"hold", "SECONDS", NULL, "extra time on the last frame, or [first, last]",
                  "1 for a reaction, else 0", AFFECTS_PICTURE, FIELD(playback.hold), SPECIAL(hold),
                  DEFINED(hold)},

    [KEY_OUTPUT] = {"output", "PATH", NULL,
                    "a file whose ending tells the format, frames/%04d.png, a folder/, or -", "NAME.gif",
                    AFFECTS_RUN, OPTION_TEXT, FIELD(output), .takes_path = true},
    [KEY_FORMAT] = {"format", "NAME", NULL, "what to write", "from output", AFFECTS_FILE, OPTION_CHOICE,
                    FIELD(format), .read = read_format, .choice = format_word},
    [KEY_EFFORT] = {"effort", "NAME", NULL, "time against file size", "normal", AFFECTS_PICTURE,
                    OPTION_CHOICE, FIELD(playback.effort), WORDS("fast", "normal", "max")},
    [KEY_MAX_BYTES] = {"max_bytes", "SIZE", NULL,
                       "a limit such as 1MB, met by effort or a video's quality, then cell size, then step",
                       NULL, AFFECTS_FILE, OPTION_BYTES, FIELD(max_bytes), .least = 1},

    [KEY_MAX_MEMORY] = {"max_memory", "SIZE", "Limits and batches", "the most memory to use",
                        "2GiB, or less in a container", AFFECTS_RUN, OPTION_BYTES, FIELD(max_memory),
                        .least = 1e6},
    [KEY_TIMEOUT] = {"timeout", "SECONDS", NULL, "give up on a render after this long", NULL, AFFECTS_RUN,
                     FIELD(timeout), REAL(0, 1e9)},
    [KEY_RENDERS] = {"renders", "JSON", NULL, "an array of configs, each inheriting the top level", NULL,
                     AFFECTS_BATCH, SPECIAL(renders),
                     .schema = "\"type\": \"array\", \"minItems\": 1, \"items\": {\"allOf\": [{\"$ref\": "
                               "\"#\"}, {\"not\": {\"required\": [\"renders\"]}}]}"},
    [KEY_EACH] = {"each", "JSON", NULL,
                  "a sweep: {\"seed\": \"1..2\", \"rule\": [\"life\", \"highlife\"]} is four renders", NULL,
                  AFFECTS_BATCH, SPECIAL(each)},
};

enum key option_named(const char *typed) {
    enum key key = 0;
    while (key < KEY_COUNT && !text_same_name(typed, OPTIONS[key].key))
        key++;
    return key;
}

enum key option_find(const char *typed, struct speller *speller) {
    *speller = (struct speller){.typed = typed};
    enum key found = option_named(typed);
    for (enum key key = 0; found == KEY_COUNT && key < KEY_COUNT; key++)
        speller_offer(speller, OPTIONS[key].key);
    return found;
}

const char *option_choice(const struct option *option, size_t index) {
    if (option->choice)
        return option->choice(index);
    return option->choices ? option->choices[index] : NULL;
}

/* The swept values are read later, as layers of the items that they make. */
static bool read_each(struct setting setting, void *field) {
    (void)field;
    if (!cJSON_IsObject(setting.value))
        return setting_reject(setting, "an object like {\"seed\": [1, 2]}", "");
    bool seen[KEY_COUNT] = {false};
    for (const cJSON *member = setting.value->child; member; member = member->next) {
        struct setting axis = setting_with(setting, member);
        struct speller speller;
        enum key key = option_find(member->string, &speller);
        if (key == KEY_COUNT)
            return setting_refuse(axis, "unknown key%s", speller_hint(&speller, ""));
        if (!option_is_per_item(key))
            return setting_refuse(axis, "this key cannot be swept");
        if (seen[key])
            return setting_refuse(axis, "this key is repeated; keep one");
        struct whole_range range;
        if (!value_is_range(member, &range) && (!cJSON_IsArray(member) || !member->child))
            return setting_reject(axis, "an array of one or more values, or a range like \"0..199\"", "");
        seen[key] = true;
    }
    return true;
}
