/* MP4 and WebM. ffmpeg reads the frames as y4m from a pipe, and writes a file in the folder of temporary
 * files, since both formats go back to their start at the end. Only a finished file is delivered, so ffmpeg
 * never sees the user's path and its failure cannot harm an old video. */
#include "output/writers.h"

#include "os/child.h"
#include "os/file.h"
#include "os/temporary.h"
#include "output/video_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EFFORTS = EFFORT_MAX + 1, MOST_CODEC_WORDS = 12 };

struct codec {
    const char *name;
    const char *quality_options[2]; /* each takes the quality as its value; the second may be NULL */
    int usual_qualities[EFFORTS], worst_quality; /* a quicker search needs a finer one for the same picture */
    const char *options[EFFORTS][MOST_CODEC_WORDS];
    const char *container;
    const char *container_flags[2];
    bool (*is_whole)(int descriptor, int64_t size);
};

/* At the usual qualities the edges of cells show no ringing. An MP4's index goes first, so that it plays
 * while it loads. */
static const struct codec X264 = {.name = "libx264",
                                  .quality_options = {"-crf"},
                                  .usual_qualities = {13, 13, 14},
                                  .worst_quality = 51,
                                  .options = {[EFFORT_FAST] = {"-preset", "superfast", "-tune", "animation"},
                                              [EFFORT_NORMAL] = {"-preset", "veryfast", "-tune", "animation"},
                                              [EFFORT_MAX] = {"-preset", "medium"}},
                                  .container = "mp4",
                                  .container_flags = {"-movflags", "+faststart"},
                                  .is_whole = mp4_is_whole};
static const struct codec OPEN_H264 = {.name = "libopenh264",
                                       .quality_options = {"-qmin", "-qmax"},
                                       .usual_qualities = {14, 14, 14},
                                       .worst_quality = 51,
                                       .container = "mp4",
                                       .container_flags = {"-movflags", "+faststart"},
                                       .is_whole = mp4_is_whole};
/* From speed 4 on, VP9 takes over twice the bytes for the same picture. */
static const struct codec VP9 = {.name = "libvpx-vp9",
                                 .quality_options = {"-crf"},
                                 .usual_qualities = {8, 15, 18},
                                 .worst_quality = 63,
                                 .options = {[EFFORT_FAST] = {"-b:v", "0", "-deadline", "realtime",
                                                              "-cpu-used", "7", "-tune-content", "screen"},
                                             [EFFORT_NORMAL] = {"-b:v", "0", "-deadline", "realtime",
                                                                "-cpu-used", "3", "-tune-content", "screen"},
                                             [EFFORT_MAX] = {"-b:v", "0"}},
                                 .container = "webm",
                                 .container_flags = {"-live", "0"},
                                 .is_whole = webm_is_whole};

static const char NO_FFMPEG[] =
    "video needs it on the PATH, so install the package ffmpeg, or write a WebP or a GIF";

/* Untagged, a video of 720 lines is taken for BT.709, which shifts its colours. From version 7.1 on ffmpeg
 * takes the tags from the frames alone, so a filter sets them. */
#define COLOR_TAGS "setparams=colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

struct video {
    struct task *task;
    const struct codec *codec;
    struct playback playback;
    struct temporary file;
    struct child ffmpeg;
};

static bool fail_temporary(const struct video *video) {
    return task_fail(video->task, FAILURE_RUN,
                     "cannot use a temporary file in %s: %s; set TMPDIR to another folder",
                     folder_of_temporaries(), strerror(errno));
}

static bool make_temporary(struct video *video) {
    const char *folder = folder_of_temporaries();
    temporary_clear_leftovers(folder, folder);
    return temporary_create(video->task, folder, S_IRUSR | S_IWUSR, &video->file) || fail_temporary(video);
}

static struct output *start_ffmpeg(void *context, int64_t frame) {
    (void)frame;
    struct video *video = context;
    const struct codec *codec = video->codec;
    int usual = codec->usual_qualities[video->playback.effort];
    char quality[DECIMAL_SIZE];
    snprintf(quality, sizeof quality, "%d",
             usual + (codec->worst_quality - usual) * video->playback.coarsening / MOST_COARSENING);
    const char *const start[] = {"ffmpeg", "-v", "error", "-xerror",  "-f",   "yuv4mpegpipe",
                                 "-i",     "-",  "-vf",   COLOR_TAGS, "-c:v", codec->name};
    /* With a fixed number of threads, the bytes depend on ffmpeg's version alone, and not on the cores. */
    const char *const end[] = {"-threads",
                               "4",
                               "-fflags",
                               "+bitexact",
                               codec->container_flags[0],
                               codec->container_flags[1],
                               "-f",
                               codec->container,
                               "-y",
                               video->file.path,
                               NULL};
    const char
        *words[COUNT_OF(start) + 2 * COUNT_OF(codec->quality_options) + MOST_CODEC_WORDS + COUNT_OF(end)];
    memcpy(words, start, sizeof start);
    size_t count = COUNT_OF(start);
    for (size_t i = 0; i < COUNT_OF(codec->quality_options) && codec->quality_options[i]; i++) {
        words[count++] = codec->quality_options[i];
        words[count++] = quality;
    }
    for (const char *const *option = codec->options[video->playback.effort]; *option; option++)
        words[count++] = *option;
    memcpy(words + count, end, sizeof end);
    return child_start(video->task, words, NO_FFMPEG, &video->ffmpeg);
}

static bool end_input(void *context, struct output *output) {
    (void)context;
    bool ok = output_close(output);
    output_destroy(output);
    return ok;
}

static bool copy_file(const struct video *video, struct output *output) {
    struct stat status;
    if (fstat(video->file.descriptor, &status) != 0)
        return fail_temporary(video);
    if (status.st_size == 0)
        return task_fail(video->task, FAILURE_RUN, "ffmpeg wrote nothing; check which ffmpeg is on the PATH");
    if (!video->codec->is_whole(video->file.descriptor, status.st_size))
        return task_fail(
            video->task, FAILURE_RUN,
            "ffmpeg left the video unfinished in %s; free some space there, or set TMPDIR to another folder",
            video->file.path);
    char chunk[1 << 14];
    ssize_t got;
    while ((got = read(video->file.descriptor, chunk, sizeof chunk)) > 0)
        if (!output_write(output, chunk, (size_t)got))
            return false;
    return got == 0 || fail_temporary(video);
}

static bool shoot(struct video *video, struct write_context context) {
    context.destination = &(struct destination){.open = start_ffmpeg, .close = end_input, .context = video};
    bool shot = movie_write(&context, &y4m_420_sink, context.plan->tiling);
    return video->ffmpeg.process && child_await(video->task, &video->ffmpeg) && shot;
}

static bool write_video(const struct codec *codec, const struct write_context *context,
                        struct summary *summary) {
    const struct destination *destination = context->destination;
    struct video video = {.task = context->task, .codec = codec, .playback = context->plan->playback};
    struct output *output = destination->open(destination->context, 0);
    bool ok = output && make_temporary(&video) && shoot(&video, *context) && copy_file(&video, output);
    child_free(&video.ffmpeg);
    temporary_remove(&video.file);
    summary->width += summary->width % 2;
    summary->height += summary->height % 2;
    if (ok)
        return destination->close(destination->context, output);
    output_destroy(output);
    return false;
}

/* Builds of ffmpeg differ in their H.264 encoders, since libx264 is under the GPL. NULL on an error. */
static const struct codec *find_h264(struct task *task) {
    static const char *const WORDS[] = {"ffmpeg", "-v", "error", "-encoders", NULL};
    struct child ffmpeg = {0};
    struct output *input = child_start(task, WORDS, NO_FFMPEG, &ffmpeg);
    const struct codec *codec = NULL;
    output_destroy(input);
    if (input && child_await(task, &ffmpeg)) {
        if (child_printed(&ffmpeg, " libx264 "))
            codec = &X264;
        else if (child_printed(&ffmpeg, " libopenh264 "))
            codec = &OPEN_H264;
        else
            task_record(task, FAILURE_RUN,
                        "this ffmpeg has neither libx264 nor libopenh264, so it cannot write an MP4; write a "
                        "WebM, or install another build");
    }
    child_free(&ffmpeg);
    return codec;
}

bool mp4_write(const struct write_context *context, struct summary *summary) {
    const struct codec *codec = find_h264(context->task);
    return codec && write_video(codec, context, summary);
}

bool webm_write(const struct write_context *context, struct summary *summary) {
    return write_video(&VP9, context, summary);
}
