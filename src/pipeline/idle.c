#include "pipeline/production.h"

#include "config/options.h"

/* Why a key cannot take effect, or NULL if it can. */
static const char *why_idle(const struct production *production, enum key key) {
    const struct direction *direction = &production->direction;
    const struct stage *stage = &production->plan.stage;
    const struct grid *grid = &production->subject->world.grid;
    const struct look *look = &production->job->look;
    enum format format = production->order->format;
    enum framing framing = direction->view.framing;
    bool keyed = direction->keyframes.count,
         still = format == FORMAT_SHEET || delivery_is_sequence(production->order->output);
    if (direction->blind && (key == KEY_VIEW || (key >= KEY_MARGIN && key <= KEY_HOLD) || key == KEY_EFFORT))
        return "RLE is cells, not a picture";
    switch (key) {
    case KEY_SEED:
    case KEY_DENSITY:
        return production->subject->has_soup ? NULL : "the pattern is not random";
    case KEY_TOPOLOGY:
        return grid_is_infinite(grid) ? "the grid is infinite; give it a size" : NULL;
    case KEY_START:
    case KEY_GENERATIONS:
    case KEY_STEP:
    case KEY_VIEW:

        return keyed ? "keyframes take its place" : NULL;
    case KEY_MAX_FRAMES:
        return !production->order->poster && (keyed || direction->length.kind == LENGTH_COUNT)
                   ? "the length is given; raise step for fewer frames"
                   : NULL;
    case KEY_MARGIN:
        return !keyed && (framing == FRAMING_RECT || (framing == FRAMING_DEFAULT && grid_is_bounded(grid)))
                   ? "the view is not a fitted one"
                   : NULL;
    case KEY_CELL_SIZE:
        return keyed                                          ? "keyframes set the zoom; use size"
               : direction->stage.layout == LAYOUT_MATPLOTLIB ? "the matplotlib layout sets it"
                                                              : NULL;
    case KEY_LAYOUT:
        return keyed && direction->stage.layout == LAYOUT_MATPLOTLIB ? "keyframes fill the canvas" : NULL;
    case KEY_GRIDLINES:
        if (look->gridlines && keyed)
            return "keyframes zoom through cells of any size, and lines need whole pixels";
        return look->gridlines && (stage->shaded || stage->x.pixels < SMALLEST_RULED_CELL * stage->x.cells)
                   ? "lines need cells of 3 or more whole pixels"
                   : NULL;
    case KEY_TRAIL:
        if (look->trail && keyed)
            return "keyframes zoom through cells of any size, and trails need whole pixels";
        return look->trail && stage->shaded ? "trails need cells of whole pixels" : NULL;
    case KEY_FPS:
    case KEY_HOLD:
    case KEY_PLAYS:
        return still || (key == KEY_PLAYS && format == FORMAT_Y4M) ? "this format does not keep it" : NULL;
    default:
        return NULL;
    }
}

void production_warn_idle(const struct production *production) {
    const struct look *look = &production->job->look;
    for (int key = 0; key < KEY_COUNT; key++) {
        const char *reason =
            job_has(production->job, (enum key)key) ? why_idle(production, (enum key)key) : NULL;
        if (reason)
            task_warn(production->task, "%s has no effect: %s", OPTIONS[key].key, reason);
    }
    if (production->direction.blind)
        return;
    const struct direction *direction = &production->direction;
    if (direction->view.framing == FRAMING_FOLLOW && !direction->keyframes.count &&
        grid_is_bounded(&production->subject->world.grid))
        task_warn(production->task, "the camera does not follow on a bounded grid, so the view is \"all\"");
    if (look->colors.of[COLOR_GRID] && !look->gridlines)
        task_warn(production->task, "colors.grid has no effect without gridlines");
    if (look->colors.of[COLOR_TRAIL] && !look->trail)
        task_warn(production->task, "colors.trail has no effect without a trail");
    if (look->colors.of[COLOR_TEXT] && !look->label)
        task_warn(production->task, "colors.text has no effect without a label");
    if (look->colors.state_count > production->subject->rule->states)
        task_warn(production->task, "colors.states has more colours than the rule's %d states",
                  production->subject->rule->states);
}
