/* A single frame may not show how it is written: a dead one has only one sign. So the survey gathers a sample
 * of the frames that each bring a new character, which is small however many there are. If the sample reads
 * as one board, all boards are read in its format and with its signs.
 *
 * Frames in other formats, and boards of which no sample can be made, are each read as any pattern is. What
 * is no pattern is read as rows of numbers. */
#include "pattern/recording/text_frames.h"

#include <inttypes.h>
#include <string.h>
#include <unistr.h>

static bool decode(struct task *task, struct buffer *bytes, struct lines *text) {
    if (!text_decode(task, bytes))
        return false;
    text_plain_spaces(bytes);
    *text = (struct lines){.rest = slice_of(buffer_text(bytes))};
    return true;
}

/* With any spaces at its ends. */
static struct slice whole_line(const struct lines *lines) {
    struct slice rest = {lines->start, lines->rest.end};
    return slice_split(&rest, '\n');
}

/* Where spaces are dead cells, a line of them is a row. */
static bool has_dead_spaces(struct lines text) {
    struct board_format format = board_find_format(text);
    return format.spaces_are_cells && memchr(text.rest.at, ' ', slice_size(text.rest));
}

/* The frames of one text, one by one. */
struct frame_finder {
    struct lines rest;
    bool is_one_frame, has_dead_spaces;
    bool has_ended;
};

static struct frame_finder find_frames(const struct text_frames *frames, struct lines text) {
    return (struct frame_finder){.rest = text,
                                 .is_one_frame = !frames->share_a_text,
                                 .has_dead_spaces = frames->share_a_text && has_dead_spaces(text)};
}

static bool parts_frames(const struct frame_finder *finder, const struct lines *lines) {
    return slice_empty(finder->has_dead_spaces ? whole_line(lines) : lines->line);
}

static bool has_only_remarks(struct lines frame) {
    struct board_format format = board_find_format(frame);
    while (lines_next(&frame)) {
        bool is_marked =
            slice_take(&(struct slice){frame.line.at, frame.line.end}, "#") || *frame.line.at == '!';
        if (!is_marked || board_line_is_row(&format, &frame))
            return false;
    }
    return true;
}

static bool next_frame(struct frame_finder *finder, struct lines *frame) {
    while (!finder->has_ended) {
        *frame = finder->rest;
        finder->has_ended = true;
        if (finder->is_one_frame)
            return true;
        while (finder->has_ended && lines_next(&finder->rest)) {
            if (parts_frames(finder, &finder->rest)) {
                frame->rest.end = finder->rest.start;
                finder->has_ended = false;
            }
        }
        char first = *slice_trim(frame->rest).at;
        bool may_be_remarks = first == '#' || first == '!';
        if (!slice_empty(frame->rest) && !(may_be_remarks && has_only_remarks(*frame)))
            return true;
    }
    return false;
}

/* Two columns of numbers would be a list of cells anywhere but in a recording. */
static bool is_board(struct lines frame) {
    const struct reader *reader = reader_for(frame.rest);
    if (reader == &coordinates_reader)
        return board_has_two_signs(frame.rest);
    return !reader || reader == &board_reader;
}

static bool measure_rows(struct lines rows, const struct board_format *format, struct text_frames *frames) {
    size_t count = 0;
    bool has_spaces = false;
    while (lines_next(&rows)) {
        if (!slice_empty(rows.line) && !board_line_is_row(format, &rows))
            continue;
        struct slice row = whole_line(&rows);
        size_t length = 0;
        for (struct slice rest = row; !slice_empty(rest); length++)
            board_take_character(&rest);
        size_t spaces = slice_count(row, ' ');
        has_spaces |= spaces > 0;
        frames->longest_row_with_spaces =
            (size_t)max64((int64_t)frames->longest_row_with_spaces, (int64_t)length);
        frames->longest_row = (size_t)max64((int64_t)frames->longest_row, (int64_t)(length - spaces));
        count++;
    }
    frames->most_rows = (size_t)max64((int64_t)frames->most_rows, (int64_t)count);
    return has_spaces;
}

static void survey_frame(struct task *task, struct lines frame, struct text_frames *frames) {
    struct stated_size size;
    if (!is_board(frame) || !board_find_size(task, &frame, &size))
        return;
    struct board_format format = board_find_format(frame);
    bool has_spaces = measure_rows(frame, &format, frames);
    size_t known = frames->characters.count;
    for (struct lines rows = frame; lines_next(&rows);)
        if (board_line_is_row(&format, &rows))
            alphabet_add(&frames->characters, rows.line);
    if (frames->characters.count == known && (frames->has_spaces || !has_spaces))
        return;
    frames->has_spaces |= has_spaces;
    while (lines_next(&frame))
        if (!slice_empty(frame.line) && board_line_is_row(&format, &frame))
            buffer_printf(task, &frames->sample_text, "%.*s\n", (int)(frame.line.end - frame.start),
                          frame.start);
}

bool text_frames_are_surveyed(const struct text_frames *frames) {
    return frames->characters.count > ALPHABET_SIZE;
}

bool text_frames_survey(struct task *task, struct buffer *bytes, struct text_frames *frames) {
    struct lines text;
    if (text_frames_is_array(bytes))
        return true;
    if (!decode(task, bytes, &text))
        return false;
    struct frame_finder finder = find_frames(frames, text);
    struct lines frame;
    while (!text_frames_are_surveyed(frames) && task_continue(task) && next_frame(&finder, &frame))
        survey_frame(task, frame, frames);
    return task_ok(task);
}

static bool end_survey(struct task *task, struct text_frames *frames) {
    bool is_to_be_read = !frames->has_ended_survey && frames->sample_text.size;
    frames->has_ended_survey = true;
    if (!is_to_be_read || text_frames_are_surveyed(frames))
        return true;
    struct task trial = task_fork(task);
    frames->has_sample =
        board_read_sample(&trial, slice_of(frames->sample_text.data), frames->live_chars, &frames->sample);
    return trial.failure == FAILURE_INPUT || task_join(task, &trial);
}

/* A format that states no size has that of the frames before, or else of its cells. */
static bool add_pattern(struct task *task, const struct pattern *pattern, struct recording *recording) {
    struct rect frame = pattern->frame;
    struct rect bounds = cells_bounds(&pattern->cells);
    if (rect_empty(frame) && recording->frames)
        frame = (struct rect){0, 0, recording->size.width, recording->size.height};
    frame = rect_union(frame, bounds);
    frame.left = rect_empty(pattern->frame) ? min64(frame.left, 0) : frame.left;
    frame.top = rect_empty(pattern->frame) ? min64(frame.top, 0) : frame.top;
    struct size size = {rect_width(frame), rect_height(frame)};
    if (!recording_check_shape(task, recording, 1, size))
        return false;
    uint8_t *states = memory_alloc(task, (size_t)size.width, (size_t)size.height);
    for (size_t i = 0; states && i < pattern->cells.count; i++) {
        struct span span = pattern->cells.items[i];
        for (; span.mask; span.mask &= span.mask - 1)
            states[(span.y - frame.top) * size.width + span.x + __builtin_ctzll(span.mask) - frame.left] =
                span.state;
    }
    bool ok = states && recording_add(task, recording, size, NUMBER_BYTE, states, NOT_IN_FILE);
    memory_free(states);
    return ok;
}

/* Without its spaces at the ends, a frame's empty rows cannot be told from the lines between frames. */
static bool check_padding(struct task *task, struct lines frame, const struct text_frames *frames) {
    while (frames->share_a_text && frames->has_spaces && lines_next(&frame)) {
        bool is_row = slice_empty(frame.line) || board_line_is_row(&frames->sample.format, &frame);
        struct slice row = whole_line(&frame);
        if (is_row && u8_mbsnlen((const uint8_t *)row.at, slice_size(row)) < frames->longest_row_with_spaces)
            return task_reject(task,
                               "line %" PRId64
                               ": spaces are the dead cells, and this row is shorter than the "
                               "longest, so the frames' edges are lost; write each dead cell as \".\"",
                               frame.number);
    }
    return true;
}

static bool add_like_sample(struct task *task, struct lines frame, const struct text_frames *frames,
                            struct recording *recording) {
    const struct board_format *format = &frames->sample.format;
    if (format->spaces_are_cells && !check_padding(task, frame, frames))
        return false;
    struct pattern pattern = {.live_chars = frames->live_chars};
    struct lines rows = frame;
    if (!board_read_like(task, &rows, &frames->sample, &pattern))
        task_prefix(task, "line %" PRId64, rows.number);
    if (format->empty_lines_count) {
        size_t width = format->spaces_are_cells ? frames->longest_row_with_spaces : frames->longest_row;
        size_t edge_marks = (format->opening != '\0') + (size_t)(format->closing != '\0');
        pattern.frame = (struct rect){0, 0, (int64_t)(width - edge_marks), (int64_t)frames->most_rows};
    }
    if (task_ok(task) && !add_pattern(task, &pattern, recording))
        task_prefix(task, "line %" PRId64, frame.number + 1);
    pattern_free(&pattern);
    return task_ok(task);
}

/* Where it is neither a pattern nor numbers, the error is that of the pattern. */
static bool add_by_itself(struct task *task, struct lines lines, const char *live_chars,
                          struct recording *recording) {
    struct task trial = task_fork(task);
    struct buffer copy = {0};
    struct pattern pattern = {.live_chars = live_chars, .is_frame = true};
    if (buffer_append(&trial, &copy, lines.rest.at, slice_size(lines.rest)) &&
        pattern_read(&trial, &copy, lines.number, &pattern) && pattern_flatten(&trial, &pattern)) {
        if (pattern.others)
            task_record(task, FAILURE_INPUT,
                        "it holds several patterns; give one file for each frame, or part the frames of a "
                        "single file by empty lines");
        if (!task_ok(task) || !add_pattern(task, &pattern, recording))
            task_prefix(task, "line %" PRId64, lines.number + 1);
    } else if (trial.failure != FAILURE_INPUT || !number_frames_add_rows(task, lines, recording)) {
        if (task->failure == FAILURE_INPUT)
            task_recover(task);
        task_join(task, &trial);
    }
    pattern_free(&pattern);
    buffer_free(&copy);
    return task_ok(task);
}

bool text_frames_add(struct task *task, struct buffer *bytes, struct text_frames *frames,
                     struct recording *recording) {
    bool is_array = text_frames_is_array(bytes);
    struct lines text;
    if (!decode(task, bytes, &text) || !end_survey(task, frames))
        return false;
    if (is_array)
        return number_frames_add_array(task, text.rest, recording);
    struct frame_finder finder = find_frames(frames, text);
    for (struct lines frame; task_continue(task) && next_frame(&finder, &frame);) {
        if (frames->has_sample && is_board(frame))
            add_like_sample(task, frame, frames, recording);
        else
            add_by_itself(task, frame, frames->live_chars, recording);
    }
    return task_ok(task) &&
           recording_check_shape(task, recording, min64(recording->frames, 1), recording->size);
}

void text_frames_free(struct text_frames *frames) {
    table_free(&frames->sample);
    buffer_free(&frames->sample_text);
}
