/* The words that people use for lifegif's keys. A word may stand in several rows, and means the first whose
 * conversion takes its value: `alive` is a colour or a list of cells.
 *
 * Words are in lower case, without separators. A word that could mean two things with the same value has no
 * row, so that it gets an error. */
#include "config/spelling/translator.h"

const char FILLERS[] = "num number nb nr max maximum total initial init start starting default target "
                       "show display draw enable enabled use with visible of the "
                       "simulation sim game life animation anim gif output render rendering video image "
                       "value type name mode text length amount";

const char SECTIONS[] = "render rules color cell frame time file image video colours patterns";

#define WORLD "grid board world universe field map lattice arena matrix playfield "
#define PICTURE                                                                                              \
    "output out image img picture render rendering renderer window win screen display canvas gif video "     \
    "animation anim frame figure fig export style graphics visual visuals visualization appearance ui "      \
    "viewport resolution pixel pixels px "
#define CELL "cell cells tile tiles square block pixel"
#define COLOR "color colors colour colours theme palette scheme colorscheme fill rgb"
#define FILE_OF_OUTPUT "output out save export gif video image animation result"
#define PATTERN "pattern start initial seed"

const struct meaning MEANINGS[] = {
    /* These would otherwise count as the size or the colour of something else. */
    {KEY_COUNT, NULL, take_none, .is_bar = true,
     .subjects = "border line lines gridline gridlines stroke outline",
     .nouns = "width height size thickness"},
    {KEY_COUNT, NULL, take_none, .is_bar = true, .subjects = "border stroke outline",
     .nouns = "color colour"},
    {KEY_COUNT, NULL, take_moore, .words = "neighborhood neighbourhood"},

    /* A scale. */
    {KEY_CELL_SIZE, NULL, take_count,
     .words = "scale zoom scalefactor zoomlevel upscale magnification pixelspercell pxpercell ppc cellpx "
              "cellpixels",
     CELL, "size width height side scale"},
    {KEY_HAIRLINES, NULL, take_hairline, .words = "spacing", CELL,
     "gap spacing padding margin border borders"},
    {KEY_CELL_SHAPE, NULL, take_text, .subjects = CELL, "shape style"},

    /* A grid. */
    {KEY_GRID, NULL, take_size,
     .words = "dimensions dimension dims dim n side sizecells sizeincells shape " WORLD, WORLD,
     "size dimensions dimension dims dim shape n"},
    {KEY_GRID, "width", take_count,
     .words = "cols ncols ncolumns numcolumns columncount colcount nx cellsx xcells widthcells widthincells "
              "cellswide "
              "cellsperrow xsize sizex",
     WORLD, "width w x cols columns"},
    {KEY_GRID, "height", take_count,
     .words =
         "rows nrows rowcount ny cellsy ycells heightcells heightincells cellshigh cellstall ysize sizey",
     WORLD, "height h y rows"},
    {KEY_GRID, NULL, take_infinity, .words = "infinite isinfinite unbounded", WORLD,
     "infinite isinfinite unbounded"},
    {KEY_SIZE, NULL, take_size, .words = "resolution window screen canvas", PICTURE,
     "size dimensions resolution"},
    {KEY_SIZE, "width", take_count, .subjects = PICTURE, "width w"},
    {KEY_SIZE, "height", take_count, .subjects = PICTURE, "height h"},
    {KEY_GRID, "bare width", take_count, .words = "width w"},
    {KEY_GRID, "bare height", take_count, .words = "height h"},
    {KEY_SIZE, "width", take_pixels, .words = "width"},
    {KEY_SIZE, "height", take_pixels, .words = "height"},

    /* Its edges. */
    {KEY_TOPOLOGY, NULL, take_wrapping,
     .words = "wrap wraps wrapping wrapped wraparound toroidal istoroidal toroid torus periodic cyclic",
     "edge edges border borders "
     "boundary boundaries " WORLD,
     "wrap wrapping wraparound toroidal periodic", true},
    {KEY_TOPOLOGY, NULL, take_walls, .words = "bounded walls", "edge edges border borders boundary",
     "dead fixed", true},
    {KEY_TOPOLOGY, NULL, take_topology,
     .words = "boundary boundaries bounds edge edges border borders wrap bc " WORLD,
     "boundary edge edges border", "condition conditions behavior behaviour handling rule policy",
     .keys = "grid"},
    {KEY_GRID, NULL, take_infinite_word, .words = "boundary boundaries bounds edge edges",
     .keys = "topology"},

    /* A length. */
    {KEY_GENERATIONS, NULL, take_length,
     .words = "steps iterations iters iter gen gens ticks cycles epochs rounds turns timesteps updates "
              "evolutions until t "
              "ngenerations ngens ngen nsteps nstep numstep maxstep niterations niters niter nticks maxgen "
              "maxgeneration numgeneration numgen maxiteration",
     "generation generations gen step steps iteration tick", "count limit"},
    {KEY_GENERATIONS, "frames", take_count, .words = "frames nframes framecount"},
    {KEY_GENERATIONS, NULL, take_length, .words = "frames"},
    {KEY_START, NULL, take_count,
     .words =
         "startgeneration startgen firstgeneration initialgeneration fromgeneration startat startstep skip "
         "skipgenerations skipfirst warmup burnin"},
    {KEY_STEP, NULL, take_count, .words = "stride every stepsize", "steps generations gens iterations ticks",
     "perframe"},

    /* A saved board has the number of its own generation. */
    {KEY_GENERATIONS, NULL, take_none, .words = "generation"},

    /* A speed. */
    {KEY_HOLD, "first", take_pause, .subjects = "initial start first firstframe", "delay pause hold", true},
    {KEY_HOLD, "last", take_pause, .subjects = "end final last lastframe atend", "delay pause hold", true},
    {KEY_FPS, NULL, take_number, .words = "framerate tickrate updaterate refreshrate hz tps gps",
     "frames generations steps ticks updates", "persecond persec"},
    {KEY_FPS, NULL, take_speed, .words = "speed playbackspeed"},
    {KEY_FPS, NULL, take_delay,
     .words =
         "delay interval sleep wait timestep dt delaytime sleeptime waittime timeinterval delaybetweenframes "
         "msperframe mspergeneration msperstep",
     "frame tick step update generation refresh", "delay interval time duration"},
    {KEY_FPS, NULL, take_short_delay, .words = "speed frame tick duration", .keys = "duration step"},
    {KEY_DURATION, NULL, take_seconds, .keys = "duration"},
    {KEY_DURATION, NULL, take_number, .words = "seconds"},
    {KEY_HOLD, NULL, take_seconds, .keys = "hold"},
    {KEY_TIMEOUT, NULL, take_seconds, .keys = "timeout"},
    {KEY_PLAYS, NULL, take_repeats,
     .words =
         "loop loops looping looped repeat repeats loopcount repeatcount playcount loopforever infiniteloop"},

    /* A colour. */
    {KEY_COLORS, "alive", take_color, .words = "alive live living fg foreground color colour cell cells fill",
     "alive live living on active fg foreground fore cell cells alivecell livecell livingcell alivecells "
     "livecells cellalive",
     COLOR, true},
    {KEY_COLORS, "dead", take_color, .words = "dead bg background",
     "dead off empty inactive bg background back deadcell deadcells celldead", COLOR, true},
    {KEY_COLORS, "grid", take_color, .subjects = "grid gridline gridlines line lines", COLOR, true,
     .keys = "grid gridlines"},
    {KEY_COLORS, "trail", take_color, .subjects = "trail trails fade", COLOR, true, .keys = "trail"},
    {KEY_COLORS, "text", take_color, .subjects = "text font label title", COLOR, true},
    {KEY_COLORS, "born", take_color, .subjects = "born birth newborn new", COLOR, true},
    {KEY_COLORS, "dying", take_color, .subjects = "dying death died", COLOR, true},
    {KEY_COLORS, "states", take_colors, .words = "palette colorscheme colours statecolors cmap",
     .keys = "colors theme"},
    {KEY_COLORS, "dead", take_transparency, .words = "transparent transparency transparentbackground"},
    {KEY_COLORS, NULL, take_any, .words = "colours"},
    {KEY_THEME, NULL, take_light_map, .words = "cmap", .keys = "colormap"},
    {KEY_THEME, NULL, take_theme, .words = "cmap palette scheme colorscheme colourscheme colortheme",
     .keys = "colors"},
    {KEY_THEME, NULL, take_style_as_theme, .keys = "style"},
    {KEY_THEME, NULL, take_darkness, .words = "dark darktheme"},
    {KEY_COLORMAP, NULL, take_text, .words = "cmap colourmap"},
    {KEY_COLOR_BY, NULL, take_text, .words = "colourby colormode coloring colouring"},
    {KEY_COLOR_BY, NULL, take_age_switch,
     .words = "colorbyage colourbyage age cellage agecolors agecoloring aging"},

    /* Other looks. */
    {KEY_GRIDLINES, NULL, take_switch, .words = "lines", .keys = "grid"},
    {KEY_TRAIL, NULL, take_count, .words = "trails fade", "trail trails fade", "frames steps generations"},
    {KEY_TRAIL, NULL, take_trail_switch, .words = "trails fade", .keys = "trail", .yields = true},
    {KEY_NEIGHBORS, NULL, take_switch, .words = "neighbours neighborcount neighborcounts"},
    {KEY_LABEL, "generation", take_label_switch, .words = "generation gen counter iteration steps stats",
     "generation gen step frame", "counter count label", .keys = "generations step"},
    {KEY_LABEL, "population", take_label_switch, .words = "population populationcount"},
    {KEY_LABEL, NULL, take_any, .words = "caption"},
    {KEY_TITLE, NULL, take_text, .words = "heading"},
    {KEY_FONT_SIZE, NULL, take_count, .subjects = "font text label title", "size"},

    /* A rule. */
    {KEY_RULE, NULL, take_any, .words = "rules ruleset rulestring wolframrule rulefile"},
    {KEY_RULE, "birth", take_neighbor_counts, .words = "birth births born b", "birth born",
     "rule rules counts"},
    {KEY_RULE, "survival", take_neighbor_counts, .words = "survival survive survives stayalive s",
     "survival survive", "rule rules counts"},

    /* A file to write. */
    {KEY_OUTPUT, "folder", take_folder, .subjects = FILE_OF_OUTPUT, "dir directory folder"},
    {KEY_OUTPUT, NULL, take_text, .words = "out outfile saveas saveto destination dest", FILE_OF_OUTPUT,
     "file filename filepath path"},
    {KEY_OUTPUT, NULL, take_picture_path, .words = "file filename filepath path " FILE_OF_OUTPUT},
    {KEY_FORMAT, NULL, take_text, .words = "filetype fileformat outputtype"},

    /* A soup. */
    {KEY_SEED, NULL, take_count, .words = "rngseed randseed", "random rng", "seed state"},
    {KEY_DENSITY, NULL, take_share,
     .words = "probability prob p chance fill fillrate fillratio fillfactor coverage randomness",
     "alive live living life cell cells alivecell livecell fill random spawn population seed soup",
     "density probability prob p chance ratio rate fraction percent percentage fill", true,
     .keys = "density"},
    {KEY_PATTERN, NULL, take_soup_switch, .words = "random randomize randomise randomized soup", "random",
     "fill grid board state"},

    /* A pattern. */
    {KEY_PATTERN, "places", take_places,
     .words = "cells alive live living coordinates coords points positions",
     "alive live living active seed cell", "cells coordinates coords points positions"},
    {KEY_PATTERN, "places", take_named_places, .words = "state data " WORLD, .keys = "pattern seed grid"},
    {KEY_PATTERN, NULL, take_board, .words = "cells rows state data alive bitmap " WORLD, .keys = "grid"},
    {KEY_PATTERN, NULL, take_known_pattern, .keys = "seed start"},
    {KEY_PATTERN, "type", take_text, .subjects = PATTERN, "type kind mode method"},
    {KEY_PATTERN, NULL, take_pattern,
     .words =
         "patterns shape shapes preset template initial init initialization initialstate initstate "
         "startstate "
         "startingstate initialcondition initialconditions initialconfiguration initialconfig seedpattern "
         "objects structures placements"},
    {KEY_PATTERN, NULL, take_text, .words = "rle input source file filename filepath path load",
     "pattern input rle seed", "file filename filepath path rle data source"},

    /* Its place. */
    {KEY_PATTERN, "at", take_centering,
     .words = "center centre centered centred position pos offset placement", PATTERN,
     "at position pos offset center centered placement"},
    {KEY_PATTERN, "at", take_place, .words = "at position pos offset origin location topleft", PATTERN,
     "at position pos offset origin location"},
    {KEY_PATTERN, "x", take_count, .words = "x xoffset xpos", "offset position pos " PATTERN,
     "x col column left"},
    {KEY_PATTERN, "y", take_count, .words = "y yoffset ypos", "offset position pos " PATTERN, "y row top"},
    {KEY_PATTERN, "rotate", take_count, .words = "rotate rotation angle", PATTERN, "rotate rotation angle"},
    {KEY_PATTERN, "flip", take_text, .words = "flip mirror reflect", PATTERN, "flip mirror reflect"},
    {KEY_PATTERN, "flip x", take_flip_x, .subjects = "flip mirror", "x h horizontal horizontally", true},
    {KEY_PATTERN, "flip y", take_flip_y, .subjects = "flip mirror", "y v vertical vertically", true},
    {KEY_PATTERN, "heading", take_text, .subjects = "pattern", "direction facing"},
    {KEY_PATTERN, "advance", take_count, .subjects = "pattern", "phase"},
    {KEY_PATTERN, "color", take_color, .subjects = "pattern", "color colour"},
};

const size_t MEANING_COUNT = COUNT_OF(MEANINGS);
