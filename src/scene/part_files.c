#include "scene/part_files.h"

#include "cells/byte_cells.h"
#include "pattern/recording/text_frames.h"
#include "scene/recorded.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

struct file_load {
    struct task *task;
    struct loaded_part *loaded;
    struct inputs *inputs;
    struct text_frames *frames; /* of a `recording`; NULL where a text is a pattern */
    int64_t lines_before;
};

static struct slice slice_of_buffer(const struct buffer *bytes) {
    return (struct slice){buffer_text(bytes), buffer_text(bytes) + bytes->size};
}

static bool begin_recording(const struct file_load *load) {
    if (!load->loaded->recording)
        load->loaded->recording = recording_create(load->task);
    return load->loaded->recording != NULL;
}

static bool read_pattern(const struct file_load *load, struct buffer *bytes) {
    struct pattern *pattern = &load->loaded->pattern;
    if (!pattern_read(load->task, bytes, load->lines_before, pattern))
        return false;
    if (pattern->others)
        task_warn(load->task,
                  "the file holds %zu more pattern%s; --split renders each, and --recording FILE plays them "
                  "as frames",
                  pattern->others, pattern->others == 1 ? "" : "s");
    return true;
}

static bool read_bytes(const struct file_load *load, struct buffer *bytes) {
    struct task *task = load->task;
    struct loaded_part *loaded = load->loaded;
    digest_add_number(&load->inputs->digest, (int64_t)bytes->size);
    digest_add(&load->inputs->digest, bytes->data, bytes->size);
    if (loaded->source == PART_IMAGE)
        return pattern_from_image(task, bytes, loaded->part->image, &loaded->pattern);
    if (npy_begins(slice_of_buffer(bytes)))
        return begin_recording(load) &&
               recording_add_npy(&(struct byte_stream){.task = task, .ahead = slice_of_buffer(bytes)},
                                 loaded->recording);
    if (strncmp(buffer_text(bytes), "PK\3\4", 4) == 0)
        return task_reject(
            task,
            "this is a zip archive, such as np.savez writes; unpack it, or save one array with np.save");
    if (!load->frames && !text_frames_is_array(bytes))
        return read_pattern(load, bytes);
    struct text_frames lone_array = {0};
    struct text_frames *frames = load->frames ? load->frames : &lone_array;
    if (frames->share_a_text && !text_frames_survey(task, bytes, frames))
        return false;
    return begin_recording(load) && text_frames_add(task, bytes, frames, loaded->recording);
}

/* NumPy's arrays are read as they come, and all else is read whole. */
static bool read_stream(const struct file_load *load, struct byte_stream *stream) {
    if (npy_begins(stream->ahead) && load->loaded->source != PART_IMAGE)
        return begin_recording(load) && recording_add_npy(stream, load->loaded->recording);
    struct buffer bytes = {0};
    bool ok = file_read_stream(stream, &bytes) && read_bytes(load, &bytes);
    buffer_free(&bytes);
    return ok;
}

static bool read_file(const struct file_load *load, const char *path) {
    struct byte_stream stream;
    bool ok = byte_stream_open(load->task, path, &stream) && read_stream(load, &stream);
    byte_stream_close(&stream);
    return ok ? names_add(load->task, &load->inputs->paths, path)
              : task_blame(load->task, "%s", byte_stream_name(path));
}

static bool read_piped(struct file_load load, const struct piped_input *piped) {
    if (piped->recording) {
        load.loaded->recording = recording_share(piped->recording);
        return true;
    }
    load.lines_before = piped->lines_before;
    struct byte_stream stream = {.task = load.task, .ahead = slice_of_buffer(&piped->bytes)};
    return read_stream(&load, &stream) || task_blame(load.task, "%s", byte_stream_name(piped->path));
}

/* A lone board of more than two values is shown as it is, unless something says that it is to run. */
static bool is_pattern(const struct job *job, const struct loaded_part *loaded, size_t value_count) {
    const struct recording *recording = loaded->recording;
    if (!recording->is_one_board || !value_count || recorded_wishes(job).wants_shades)
        return false;
    bool is_to_run = job->rule || (job->pattern && job->pattern->count > 1);
    return value_count <= 2 || (is_to_run && !recording->tally.other_count);
}

static bool take_as_pattern(struct task *task, struct loaded_part *loaded, size_t value_count,
                            struct inputs *inputs) {
    const struct recording *recording = loaded->recording;
    struct pattern *pattern = &loaded->pattern;
    struct size size = recording->size;
    uint8_t *states = memory_alloc(task, (size_t)(size.width * size.height) + BYTE_CELLS_SLACK, 1);
    struct meaning meaning;
    struct buffer room = {0};
    struct numbers numbers;
    /* Bytes keep their numbers until the rule is known. */
    if (states &&
        meaning_decide(task, recording, (struct meaning_wishes){.listed_colors = BYTE_VALUES}, &meaning) &&
        recording_read(task, recording, 0, &room, &numbers) &&
        recording_digest(task, recording, &inputs->digest)) {
        meaning_find_states(recording, &meaning, numbers, states);
        pattern->frame = (struct rect){0, 0, size.width, size.height};
        if (byte_cells_list(task, (struct byte_cells){states, size}, pattern->frame, &pattern->cells) &&
            value_count <= 2)
            pattern->higher_of_two = meaning.states - 1;
    }
    memory_free(states);
    buffer_free(&room);
    recording_release(loaded->recording);
    loaded->recording = NULL;
    return task_ok(task);
}

/* Such a board may also be a picture, as that of a rule of one dimension over time is. */
static void note_that_it_runs(struct task *task, const struct job *job, const struct loaded_part *loaded) {
    bool is_told = job_has(job, KEY_RULE) || job_has(job, KEY_GENERATIONS) || job_has(job, KEY_GRID) ||
                   job_has(job, KEY_START);
    if (loaded->part->source == PART_ANY && !loaded->piped && !is_told)
        task_note(task,
                  "the array is one board, so it runs as a pattern; --recording FILE shows it as it is");
}

bool part_files_load_one(struct task *task, const struct job *job, struct loaded_part *loaded,
                         const struct piped_input *piped, struct inputs *inputs) {
    struct file_load load = {.task = task, .loaded = loaded, .inputs = inputs};
    if (!(loaded->piped ? read_piped(load, piped) : read_file(&load, loaded->path)))
        return false;
    if (!loaded->recording)
        return true;
    double values[BYTE_VALUES + MOST_PLAIN_STATES];
    size_t value_count = tally_list(&loaded->recording->tally, values);
    if (!is_pattern(job, loaded, value_count))
        return true;
    note_that_it_runs(task, job, loaded);
    return take_as_pattern(task, loaded, value_count, inputs);
}

/* Numbers in the names count by their values, so that step2 comes before step10. */
static int compare_by_numbers(const void *first, const void *second) {
    const char *a = *(char *const *)first;
    const char *b = *(char *const *)second;
    while (*a && *b) {
        size_t a_digits = 0;
        size_t b_digits = 0;
        if (is_digit(*a) && is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            a_digits = strspn(a, DIGITS);
            b_digits = strspn(b, DIGITS);
        }
        if (a_digits != b_digits)
            return a_digits < b_digits ? -1 : 1;
        size_t length = a_digits ? a_digits : 1;
        int order = strncmp(a, b, length);
        if (order || !*a)
            return order;
        a += length;
        b += length;
    }
    return strcmp(a, b);
}

/* A file without a number, such as a README, is no frame. */
static void add_folder(struct task *task, const char *folder, struct names *paths) {
    struct names names = {0};
    size_t before = paths->count;
    if (folder_list(task, folder, &names))
        memory_sort(names.items, names.count, sizeof *names.items, compare_by_numbers);
    for (size_t i = 0; i < names.count && task_ok(task); i++) {
        struct slice stem = path_stem(names.items[i]);
        if (names.items[i][0] == '.' || strcspn(stem.at, DIGITS) >= slice_size(stem))
            continue;
        char *path = path_join(task, folder, names.items[i]);
        if (path && file_exists(path))
            names_add(task, paths, path);
        memory_free(path);
    }
    names_free(&names);
    if (task_ok(task) && paths->count == before)
        task_record(task, FAILURE_INPUT,
                    "the folder %s has no file with a number in its name, such as step1.csv; list the files "
                    "in \"recording\"",
                    folder);
}

bool part_files_list_recording(struct task *task, const struct part *part, struct names *paths) {
    if (part->source != PART_RECORDING)
        return true;
    const cJSON *value = part->setting.value;
    bool is_list = cJSON_IsArray(value);
    for (const cJSON *file = is_list ? value->child : value; file && cJSON_IsString(file) && task_ok(task);
         file = is_list ? file->next : NULL) {
        char *path = path_join(task, part->setting.layer->folder, file->valuestring);
        if (path && folder_exists(path))
            add_folder(task, path, paths);
        else if (path)
            names_add(task, paths, path);
        memory_free(path);
    }
    return task_ok(task);
}

/* A file that is at fault gets its error when its frame is read. A pipe can be read only once. */
static void survey_file(struct task *task, const char *path, struct text_frames *frames) {
    char start[sizeof "\x93NUMPY"];
    size_t size = file_is_special(path) ? 0 : file_peek(path, start, sizeof start);
    if (!size || npy_begins((struct slice){start, start + size}))
        return;
    struct task trial = task_fork(task);
    struct buffer bytes = {0};
    bool is_surveyed = file_read(&trial, path, &bytes) && text_frames_survey(&trial, &bytes, frames);
    if (!is_surveyed && trial.failure != FAILURE_INPUT)
        task_join(task, &trial);
    buffer_free(&bytes);
}

bool part_files_load_recording(struct task *task, struct loaded_part *loaded, struct inputs *inputs) {
    const struct part *part = loaded->part;
    struct names paths = {0};
    bool is_listed = part_files_list_recording(task, part, &paths);
    struct text_frames frames = {.live_chars = loaded->pattern.live_chars, .share_a_text = paths.count <= 1};
    struct file_load load = {.task = task, .loaded = loaded, .inputs = inputs, .frames = &frames};
    struct buffer text = {0};
    if (is_listed && !paths.count && json_print(task, &text, part->setting.value))
        read_bytes(&load, &text);
    buffer_free(&text);
    for (size_t i = 0; !frames.share_a_text && i < paths.count && task_continue(task); i++)
        if (!text_frames_are_surveyed(&frames))
            survey_file(task, paths.items[i], &frames);
    for (size_t i = 0; i < paths.count && task_ok(task); i++)
        read_file(&load, paths.items[i]);
    text_frames_free(&frames);
    names_free(&paths);
    return task_ok(task);
}
