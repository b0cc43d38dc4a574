#include "scene/part_files.h"

#include "pattern/recording/text_frames.h"

#include <string.h>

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

static bool take_as_pattern(struct task *task, struct loaded_part *loaded) {
    struct buffer room = {0};
    bool ok =
        recording_read(task, loaded->recording, 0, (struct shade_scale){0}, &room, &loaded->pattern.cells);
    loaded->pattern.frame =
        (struct rect){0, 0, loaded->recording->size.width, loaded->recording->size.height};
    buffer_free(&room);
    recording_release(loaded->recording);
    loaded->recording = NULL;
    return ok;
}

bool part_files_load_one(struct task *task, struct loaded_part *loaded, const struct piped_input *piped,
                         struct inputs *inputs) {
    struct file_load load = {.task = task, .loaded = loaded, .inputs = inputs};
    if (!(loaded->piped ? read_piped(load, piped) : read_file(&load, loaded->path)))
        return false;
    const struct recording *recording = loaded->recording;
    if (!recording)
        return true;
    digest_add(&inputs->digest, &recording->digest, sizeof recording->digest);
    return !recording->is_one_board || recording->has_shades || take_as_pattern(task, loaded);
}

const cJSON *part_files_first(const struct part *part) {
    if (part->source != PART_RECORDING)
        return NULL;
    const cJSON *value = part->setting.value;
    const cJSON *first = cJSON_IsArray(value) ? value->child : value;
    return cJSON_IsString(first) ? first : NULL;
}

const cJSON *part_files_next(const struct part *part, const cJSON *file) {
    return file == part->setting.value ? NULL : file->next;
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
    for (const cJSON *file = part_files_first(part); file && task_ok(task);
         file = part_files_next(part, file)) {
        char *path = path_join(task, part->setting.layer->folder, file->valuestring);
        if (path)
            names_add(task, &paths, path);
        memory_free(path);
    }
    struct text_frames frames = {.live_chars = loaded->pattern.live_chars, .share_a_text = paths.count <= 1};
    struct file_load load = {.task = task, .loaded = loaded, .inputs = inputs, .frames = &frames};
    struct buffer text = {0};
    if (!paths.count && json_print(task, &text, part->setting.value))
        read_bytes(&load, &text);
    buffer_free(&text);
    for (size_t i = 0; !frames.share_a_text && i < paths.count && task_continue(task); i++)
        if (!text_frames_are_surveyed(&frames))
            survey_file(task, paths.items[i], &frames);
    for (size_t i = 0; i < paths.count && task_ok(task); i++)
        read_file(&load, paths.items[i]);
    text_frames_free(&frames);
    names_free(&paths);
    if (!task_ok(task))
        return false;
    digest_add(&inputs->digest, &loaded->recording->digest, sizeof loaded->recording->digest);
    return true;
}
