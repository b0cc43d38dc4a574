/* The config's keys, which are the rows of the table in config/options.c. They are named down here so that
 * any module can say which of them it went by. Their order is that of the help, and means nothing else. */
#ifndef LIFEGIF_BASE_KEY_H
#define LIFEGIF_BASE_KEY_H

enum key {
    KEY_PATTERN,
    KEY_RULE,
    KEY_RULES_DIR,
    KEY_GRID,
    KEY_TOPOLOGY,
    KEY_SEED,
    KEY_DENSITY,
    KEY_START,
    KEY_GENERATIONS,
    KEY_STEP,
    KEY_MAX_FRAMES,
    KEY_VIEW,
    KEY_KEYFRAMES,
    KEY_MARGIN,
    KEY_CELL_SIZE,
    KEY_SIZE,
    KEY_LAYOUT,
    KEY_THEME,
    KEY_COLORS,
    KEY_COLOR_BY,
    KEY_ENVELOPE,
    KEY_GRIDLINES,
    KEY_TRAIL,
    KEY_LABEL,
    KEY_FPS,
    KEY_PLAYS,
    KEY_HOLD,
    KEY_OUTPUT,
    KEY_FORMAT,
    KEY_EFFORT,
    KEY_MAX_BYTES,
    KEY_MAX_MEMORY,
    KEY_TIMEOUT,
    KEY_RENDERS,
    KEY_EACH,
    KEY_COUNT
};

#endif
