#include "analysis/objects/recognition.h"

#include "analysis/census.h"
#include "analysis/separation.h"

enum { KNOWN_CLUSTERS = 4096 };
/* In cells. A larger cluster is most likely a reaction, and costs too much to try. */
enum { LARGEST_OBJECT = 4000 };

struct known_cluster {
    uint64_t shape;
    int64_t searched; /* it does not repeat within so many generations, unless it has tracks */
    /* For the cluster at generation 0, with its top left corner at the origin. */
    const struct track *tracks;
    size_t count;
};

bool recognizer_init(struct task *task, const struct rule *rule, struct arena *arena,
                     struct work_meter *meter, struct recognizer *recognizer) {
    *recognizer = (struct recognizer){.task = task, .world = {.rule = rule}, .arena = arena, .meter = meter};
    recognizer->known = memory_alloc(task, KNOWN_CLUSTERS, sizeof *recognizer->known);
    if (catalog_suits(rule))
        recognizer->catalog = catalog_create(task, rule);
    return task_ok(task);
}

void recognizer_free(struct recognizer *recognizer) {
    memory_free(recognizer->known);
    catalog_destroy(recognizer->catalog);
}

static uint64_t shape_of(const struct recognizer *recognizer, const struct cells *cluster) {
    struct rect bounds = cells_bounds(cluster);
    bool is_turned_over = !rule_allows_step(recognizer->world.rule, bounds.left, bounds.top);
    return cells_shape(cluster) + is_turned_over;
}

bool recognizer_has_seen(struct recognizer *recognizer, const struct cells *cluster) {
    uint64_t shape = shape_of(recognizer, cluster);
    struct known_cluster *known = &recognizer->known[shape % KNOWN_CLUSTERS];
    if (known->shape == shape)
        return true;
    if (!known->count)
        *known = (struct known_cluster){.shape = shape};
    return known->count > 0;
}

static const char *title_of(const struct recognizer *recognizer, const struct cycle *cycle) {
    return recognizer->catalog ? catalog_find(recognizer->catalog, &cycle->cells) : NULL;
}

static bool find_pieces(const struct recognizer *recognizer, const struct cycle *whole,
                        struct cycles *pieces) {
    if (motion_moves(whole->motion) || title_of(recognizer, whole))
        return task_ok(recognizer->task);
    struct universe *universe = universe_create(recognizer->task, &recognizer->world, &whole->cells, 0);
    struct cells places = {0};
    bool ok = universe && census_gather_lived(universe, whole->motion.period, &places) &&
              separate_pieces(recognizer->task, &recognizer->world, whole, &places, pieces);
    cells_free(&places);
    universe_destroy(universe);
    return ok;
}

static void learn(const struct recognizer *recognizer, const struct cycle *whole,
                  struct known_cluster *known) {
    struct task *task = recognizer->task;
    struct rect corner = cells_bounds(&whole->cells);
    struct cycles pieces = {0};
    size_t count = find_pieces(recognizer, whole, &pieces) && pieces.count ? pieces.count : 1;
    struct track *tracks = arena_alloc(task, recognizer->arena, count, sizeof *tracks);
    for (size_t i = 0; tracks && i < count; i++) {
        const struct cycle *cycle = pieces.count ? &pieces.items[i] : whole;
        struct form *form = form_of_cycle(task, recognizer->arena, &recognizer->world, cycle);
        if (!form || !form_add_rims(task, recognizer->arena, form))
            break;
        form->title = title_of(recognizer, cycle);
        tracks[i] = (struct track){.form = form, .x = -corner.left, .y = -corner.top, .until = LASTING};
    }
    cycles_free(&pieces);
    known->tracks = tracks;
    known->count = task_ok(task) ? count : 0;
}

bool recognize(struct recognizer *recognizer, const struct cells *cluster, int64_t generation,
               int64_t longest, struct tracks *tracks) {
    if (cells_population(cluster) > LARGEST_OBJECT)
        return false;
    uint64_t shape = shape_of(recognizer, cluster);
    struct known_cluster *kept = &recognizer->known[shape % KNOWN_CLUSTERS];
    struct known_cluster known = kept->shape == shape ? *kept : (struct known_cluster){.shape = shape};
    if (!known.count && known.searched < longest && !meter_spent(recognizer->meter)) {
        struct cycle cycle = {.cells = *cluster};
        known.searched = longest;
        if (cycle_find(recognizer->task, &recognizer->world, &cycle, longest, recognizer->meter) &&
            cycle.motion.period)
            learn(recognizer, &cycle, &known);
        /* An object is worth more to remember than what is none. */
        if (known.count || !kept->count)
            *kept = known;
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
    return known.count > 0;
}
