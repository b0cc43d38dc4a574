#include "analysis/clusters/recognizer.h"

#include "analysis/clusters/separation.h"

/* A whole course has many more shapes than one generation. */
enum { SHAPES_OF_A_COURSE = 4096, SHAPES_OF_A_GENERATION = 512 };
/* In cells. A larger cluster is most likely a reaction, and costs too much to try. */
enum { LARGEST_OBJECT = 4000 };

struct known_cluster {
    uint64_t shape;
    int64_t searched; /* it does not repeat within so many generations, unless it has a motion */
    struct motion motion;
    /* These are for the cluster at generation 0, with its top left corner at the origin. */
    struct rect envelope;
    const struct track *tracks; /* NULL until they are asked for */
    size_t count;
};

static bool make_room(struct recognizer *recognizer, size_t count) {
    recognizer->known = memory_alloc(recognizer->task, count, sizeof *recognizer->known);
    recognizer->known_count = count;
    return recognizer->known != NULL;
}

bool recognizer_init(struct task *task, const struct rule *rule, struct arena *arena,
                     struct work_meter *meter, struct recognizer *recognizer) {
    *recognizer = (struct recognizer){.task = task, .world = {.rule = rule}, .arena = arena, .meter = meter};
    return make_room(recognizer, SHAPES_OF_A_COURSE);
}

bool recognizer_init_for_motions(struct task *task, const struct world *world, struct work_meter *meter,
                                 struct recognizer *recognizer) {
    *recognizer = (struct recognizer){.task = task, .world = *world, .meter = meter};
    return make_room(recognizer, SHAPES_OF_A_GENERATION);
}

void recognizer_free(struct recognizer *recognizer) {
    memory_free(recognizer->known);
    catalog_free(&recognizer->catalog);
}

static uint64_t shape_of(const struct recognizer *recognizer, const struct cells *cluster) {
    struct rect bounds = cells_bounds(cluster);
    bool is_turned_over = !rule_allows_step(recognizer->world.rule, bounds.left, bounds.top);
    return cells_shape(cluster) + is_turned_over;
}

/* An object is worth more to remember than what is none. */
static void remember(struct recognizer *recognizer, const struct known_cluster *known) {
    struct known_cluster *kept = &recognizer->known[known->shape % recognizer->known_count];
    if (known->motion.period || !kept->motion.period)
        *kept = *known;
}

bool recognizer_has_seen(struct recognizer *recognizer, const struct cells *cluster) {
    uint64_t shape = shape_of(recognizer, cluster);
    const struct known_cluster *kept = &recognizer->known[shape % recognizer->known_count];
    if (kept->shape == shape || kept->motion.period)
        return true;
    remember(recognizer, &(struct known_cluster){.shape = shape});
    return false;
}

/* What is known of the cycle's cells, once they have been run alone if need be. */
static struct known_cluster look_up(struct recognizer *recognizer, struct cycle cycle, int64_t longest) {
    if (cells_population(&cycle.cells) > LARGEST_OBJECT)
        return (struct known_cluster){0};
    uint64_t shape = shape_of(recognizer, &cycle.cells);
    struct known_cluster known = recognizer->known[shape % recognizer->known_count];
    if (known.shape != shape)
        known = (struct known_cluster){.shape = shape};
    if (known.motion.period || known.searched >= longest || meter_spent(recognizer->meter) ||
        !cycle_find(recognizer->task, &recognizer->world, &cycle, longest, recognizer->meter))
        return known;
    struct rect corner = cells_bounds(&cycle.cells);
    known.searched = longest;
    known.motion = cycle.motion;
    known.envelope = rect_move(cycle.envelope, -corner.left, -corner.top);
    remember(recognizer, &known);
    return known;
}

bool recognize_motion(struct recognizer *recognizer, struct cycle *cycle, int64_t longest) {
    struct known_cluster known = look_up(recognizer, *cycle, longest);
    struct rect corner = cells_bounds(&cycle->cells);
    cycle->motion = known.motion;
    cycle->envelope = rect_move(known.envelope, corner.left, corner.top);
    return task_ok(recognizer->task);
}

static const char *title_of(struct recognizer *recognizer, const struct cycle *cycle) {
    return catalog_title_of_cycle(recognizer->task, &recognizer->catalog, recognizer->world.rule, cycle);
}

static void make_tracks(struct recognizer *recognizer, const struct cycle *whole,
                        struct known_cluster *known) {
    struct task *task = recognizer->task;
    struct rect corner = cells_bounds(&whole->cells);
    const char *title = title_of(recognizer, whole);
    struct cycles pieces = {0};
    if (!title && !motion_moves(whole->motion))
        separate_pieces(task, &recognizer->world, whole, &pieces);
    size_t count = pieces.count ? pieces.count : 1;
    struct track *tracks = arena_alloc(task, recognizer->arena, count, sizeof *tracks);
    for (size_t i = 0; tracks && i < count; i++) {
        const struct cycle *cycle = pieces.count ? &pieces.items[i] : whole;
        struct form *form = form_of_cycle(task, recognizer->arena, &recognizer->world, cycle);
        if (!form || !form_add_rims(task, recognizer->arena, form))
            break;
        form->title = pieces.count ? title_of(recognizer, cycle) : title;
        tracks[i] = (struct track){.form = form, .x = -corner.left, .y = -corner.top, .until = LASTING};
    }
    cycles_free(&pieces);
    known->tracks = tracks;
    known->count = task_ok(task) ? count : 0;
}

bool recognize_tracks(struct recognizer *recognizer, const struct cells *cluster, int64_t generation,
                      int64_t longest, struct tracks *tracks) {
    assert(recognizer->arena);
    struct known_cluster known = look_up(recognizer, (struct cycle){.cells = *cluster}, longest);
    if (known.motion.period && !known.tracks) {
        make_tracks(recognizer, &(struct cycle){.cells = *cluster, .motion = known.motion}, &known);
        remember(recognizer, &known);
    }
    struct rect corner = cells_bounds(cluster);
    for (size_t i = 0; i < known.count; i++) {
        struct track track = known.tracks[i];
        track.x += corner.left;
        track.y += corner.top;
        track.origin = generation;
        track.from = generation;
        if (!ARRAY_PUSH(recognizer->task, tracks, track))
            return false;
    }
    return task_ok(recognizer->task);
}
