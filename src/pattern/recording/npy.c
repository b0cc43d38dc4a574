/* NumPy's format, as numpy.lib.format specifies it. An array is a signature, a version, the length of a
 * header, the header, and then the numbers. The header is a Python dictionary, such as
 *
 *   {'descr': '<f8', 'fortran_order': False, 'shape': (300, 40, 40), }
 *
 * In C's order the frames follow each other, so one is in memory at a time. In Fortran's they are
 * interleaved, so the whole array is. */
#include "pattern/recording/npy_shape.h"
#include "pattern/recording/recording.h"

#include <inttypes.h>
#include <string.h>

static const char SIGNATURE[] = "\x93NUMPY";
enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, NEWEST_VERSION = 3 };
/* The dtype of a list of cells. */
static const char PLACES_TYPE[] = "[('x', '<i8'), ('y', '<i8')]";
/* NumPy itself refuses a longer header. */
enum { LONGEST_HEADER = 10000 };

struct array {
    struct npy_type type;
    bool has_fortran_order;
    bool has_places; /* it is one frame, as a list of its live cells */
    struct npy_axes axes;
    struct npy_shape shape;
};

struct reader {
    struct byte_stream *stream;
    struct recording *recording;
    int64_t offset;  /* of the next byte */
    bool keeps_file; /* the recording can read the stream's bytes again */
    struct buffer bytes, gathered;
};

bool npy_begins(struct slice bytes) {
    return slice_size(bytes) >= SIGNATURE_SIZE && memcmp(bytes.at, SIGNATURE, SIGNATURE_SIZE) == 0;
}

/* Replaces the reader's bytes. They grow as they come, so a header that promises too much costs nothing. */
static bool read_exactly(struct reader *reader, size_t size, int64_t promised, const char *what) {
    enum { PIECE_SIZE = 1 << 20 };
    struct task *task = reader->stream->task;
    struct buffer *bytes = &reader->bytes;
    int64_t end = reader->offset + promised;
    buffer_truncate(bytes, 0);
    while (bytes->size < size) {
        size_t piece = (size_t)min64((int64_t)(size - bytes->size), PIECE_SIZE);
        if (!buffer_reserve(task, bytes, piece))
            return false;
        size_t got = byte_stream_read(reader->stream, bytes->data + bytes->size, piece);
        buffer_truncate(bytes, bytes->size + got);
        reader->offset += (int64_t)got;
        if (got < piece)
            return task_reject(task,
                               "it ends after %" PRId64 " bytes, and %s should go on to byte %" PRId64
                               "; save it again, and let the program that writes it finish",
                               reader->offset, what, end);
    }
    return true;
}

/* What follows a key's colon; empty if the header lacks the key. */
static struct slice value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    struct slice rest = slice_of(found ? found + strlen(key) : "");
    bool is_key = (slice_take(&rest, "'") || slice_take(&rest, "\"")) && slice_take(&rest, ":");
    return is_key ? slice_trim(rest) : slice_of("");
}

static bool reject_header(struct task *task, const char *key) {
    return task_reject(task, "the array's header is damaged: expected its '%s'; save it again with np.save",
                       key);
}

static bool read_type(struct task *task, const char *header, struct npy_type *type) {
    struct slice value = value_of(header, "descr");
    if (slice_take(&value, "["))
        return task_reject(task, "the array has named fields; save one of them, as in array[\"state\"]");
    if (slice_empty(value) || (*value.at != '\'' && *value.at != '"'))
        return reject_header(task, "descr");
    char quote = *value.at++;
    return npy_find_type(task, slice_split(&value, quote), type);
}

static bool read_shape(struct task *task, const char *header, struct array *array) {
    struct slice value = value_of(header, "shape");
    if (!slice_take(&value, "("))
        return reject_header(task, "shape");
    int64_t length;
    struct npy_axes *axes = &array->axes;
    while (slice_take_integer(&value, &length) && length >= 0) {
        /* Python 2 put a letter after a long number. */
        slice_take(&value, "L");
        slice_take(&value, ",");
        if (axes->count < MOST_AXES)
            axes->lengths[axes->count] = length;
        axes->count++;
    }
    if (!slice_take(&value, ")") || (array->has_places && axes->count != 1))
        return reject_header(task, "shape");
    return array->has_places || npy_shape_of(task, *axes, &array->shape);
}

/* The signature has been read. */
static bool read_header(struct reader *reader, struct array *array) {
    struct task *task = reader->stream->task;
    if (!read_exactly(reader, 2, 2, "the header"))
        return false;
    int version = (uint8_t)reader->bytes.data[0];
    if (version < 1 || version > NEWEST_VERSION)
        return task_reject(task,
                           "expected version 1, 2 or 3 of NumPy's format, not %d; save it again with np.save",
                           version);
    int length_size = version == 1 ? 2 : 4;
    if (!read_exactly(reader, (size_t)length_size, length_size, "the header"))
        return false;
    int64_t length = 0;
    for (int i = length_size - 1; i >= 0; i--)
        length = length << 8 | (uint8_t)reader->bytes.data[i];
    if (length < 1 || length > LONGEST_HEADER)
        return task_reject(
            task, "expected a header of 1 to 10,000 bytes, not %" PRId64 "; save it again with np.save",
            length);
    if (!read_exactly(reader, (size_t)length, length, "the header"))
        return false;
    const char *header = reader->bytes.data;
    struct slice order = value_of(header, "fortran_order");
    array->has_fortran_order = slice_take(&order, "True");
    if (!array->has_fortran_order && !slice_take(&order, "False"))
        return reject_header(task, "fortran_order");
    struct slice description = value_of(header, "descr");
    array->has_places = slice_take(&description, PLACES_TYPE);
    return (array->has_places || read_type(task, header, &array->type)) && read_shape(task, header, array);
}

/* As the recording has it, with a column for each channel. */
static struct size stored_size(struct npy_shape shape) {
    int64_t width = min64(shape.size.width, NUMBER_LIMIT / MOST_AXES);
    return (struct size){width * max64(shape.channels, 1), shape.size.height};
}

/* Copies one frame out of a whole array in Fortran's order, where the first axis changes fastest. */
static void gather_frame(const struct array *array, const uint8_t *whole, int64_t frame, uint8_t *out) {
    struct npy_shape shape = array->shape;
    size_t size = number_size(array->type.number);
    for (int64_t y = 0; y < shape.size.height; y++) {
        for (int64_t x = 0; x < shape.size.width; x++) {
            for (int64_t channel = 0; channel < max64(shape.channels, 1); channel++, out += size) {
                int64_t index =
                    frame + shape.frames * (y + shape.size.height * (x + shape.size.width * channel));
                memcpy(out, whole + (size_t)index * size, size);
            }
        }
    }
}

/* Takes the frame from the bytes that were read last. */
static bool add_frame(struct reader *reader, const struct array *array, int64_t frame) {
    struct task *task = reader->stream->task;
    struct size size = stored_size(array->shape);
    enum number_type type = array->type.number;
    if (!array->has_fortran_order) {
        bool is_as_in_file = reader->keeps_file && !array->type.is_swapped && !array->type.is_complex;
        int64_t offset = is_as_in_file ? reader->offset - (int64_t)reader->bytes.size : NOT_IN_FILE;
        return recording_add(task, reader->recording, size, type, reader->bytes.data, offset);
    }
    if (!buffer_reserve(task, &reader->gathered, (size_t)(size.width * size.height) * number_size(type)))
        return false;
    gather_frame(array, (const uint8_t *)reader->bytes.data, frame, (uint8_t *)reader->gathered.data);
    return recording_add(task, reader->recording, size, type, reader->gathered.data, NOT_IN_FILE);
}

/* NumPy writes an array's header into a buffered pipe, and then fails. */
static bool check_numbers_follow(struct reader *reader) {
    struct byte_stream *stream = reader->stream;
    if (slice_empty(stream->ahead)) {
        size_t got = byte_stream_read(stream, stream->first_bytes, 1);
        stream->ahead = (struct slice){stream->first_bytes, stream->first_bytes + got};
    }
    return !slice_empty(stream->ahead) ||
           task_reject(stream->task, "expected the array's numbers after its header; if NumPy failed to "
                                     "write into a pipe, run `python -u`, or give Popen bufsize=0");
}

static bool read_frames(struct reader *reader, const struct array *array) {
    int64_t item_size = (int64_t)npy_item_size(array->type);
    struct size size = stored_size(array->shape);
    int64_t items = size.width * size.height;
    int64_t frames = array->shape.frames;
    int64_t frames_at_once = array->has_fortran_order ? frames : 1;
    for (int64_t frame = 0; frame < frames; frame += frames_at_once) {
        if (!read_exactly(reader, (size_t)(frames_at_once * items * item_size),
                          (frames - frame) * items * item_size, "the array's numbers"))
            return false;
        if (!npy_make_plain(array->type, (uint8_t *)reader->bytes.data, (size_t)(frames_at_once * items)))
            return task_reject(
                reader->stream->task,
                "the array has numbers with an imaginary part; save np.abs(array) or array.real");
        for (int64_t i = 0; i < frames_at_once; i++)
            if (!add_frame(reader, array, i))
                return false;
    }
    return true;
}

static bool take_shape(struct task *task, const struct array *array, struct recording *recording) {
    struct npy_shape shape = array->shape;
    bool is_first = !recording->frames;
    if (!is_first && shape.channels != recording->channels)
        return task_reject(task,
                           "frame %" PRId64
                           " has %d channels of colour, and those before have %d; make all frames alike",
                           recording->frames, shape.channels, recording->channels);
    recording->is_one_board = is_first && array->axes.count == 2;
    recording->channels = shape.channels;
    recording->may_be_narrow = shape.may_be_narrow && (is_first || recording->may_be_narrow);
    return recording_check_shape(task, recording, shape.frames, stored_size(shape));
}

static bool read_places(struct reader *reader, int64_t count) {
    /* So many take a gigabyte. */
    enum { MOST_PLACES = 1 << 26 };
    struct task *task = reader->stream->task;
    if (count > MOST_PLACES)
        return task_reject(task, "a frame is past the limit of 2^26 cells; save a part of it");
    int64_t size = 2 * count * (int64_t)sizeof(int64_t);
    return read_exactly(reader, (size_t)size, size, "the array's numbers") &&
           recording_add_places(task, reader->recording, reader->bytes.data, (size_t)count);
}

static bool read_array(struct reader *reader) {
    struct array array = {0};
    if (!read_header(reader, &array))
        return false;
    if (array.has_places)
        return read_places(reader, array.axes.lengths[0]);
    return take_shape(reader->stream->task, &array, reader->recording) && check_numbers_follow(reader) &&
           read_frames(reader, &array);
}

static bool read_arrays(struct reader *reader) {
    struct task *task = reader->stream->task;
    char signature[SIGNATURE_SIZE];
    size_t got;
    while ((got = byte_stream_read(reader->stream, signature, sizeof signature)) > 0) {
        if (!npy_begins((struct slice){signature, signature + got}))
            return task_reject(task,
                               "expected another array or the end after byte %" PRId64
                               "; write nothing but np.save's arrays, and print messages to sys.stderr",
                               reader->offset);
        reader->offset += SIGNATURE_SIZE;
        if (!read_array(reader))
            return false;
    }
    return task_ok(task);
}

bool recording_add_npy(struct byte_stream *stream, struct recording *recording) {
    struct reader reader = {
        .stream = stream, .recording = recording, .keeps_file = recording_keep_file(recording, stream)};
    bool ok = read_arrays(&reader);
    buffer_free(&reader.bytes);
    buffer_free(&reader.gathered);
    return ok;
}
