/* MP4 and WebM. ffmpeg reads the frames as y4m from a pipe, and writes a file in the folder of temporary
 * files, since both formats go back to their start at the end. Only a finished file is delivered, so ffmpeg
 * never sees the user's path and its failure cannot harm an old video. */
#include "output/writers.h"

#include "os/child.h"
#include "os/file.h"
#include "os/temporary.h"
#include "output/video_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct codec {
    const char *name;
    const char *quality[4]; /* two options with their values */
    const char *container;
    const char *container_flags[2];
    bool (*is_whole)(int descriptor, int64_t size);
};

/* At these qualities the edges of cells show no ringing. An MP4's index goes first, so that it plays while it
 * loads. */
static const struct codec X264 = {
    "libx264", {"-crf", "14", "-b:v", "0"}, "mp4", {"-movflags", "+faststart"}, mp4_is_whole};
static const struct codec OPEN_H264 = {
    "libopenh264", {"-qmin", "12", "-qmax", "16"}, "mp4", {"-movflags", "+faststart"}, mp4_is_whole};
static const struct codec VP9 = {
    "libvpx-vp9", {"-crf", "18", "-b:v", "0"}, "webm", {"-live", "0"}, webm_is_whole};

static const char NO_FFMPEG[] =
    "video needs it on the PATH, so install the package ffmpeg, or write a WebP or a GIF";

/* Untagged, a video of 720 lines is taken for BT.709, which shifts its colours. From version 7.1 on ffmpeg
 * takes the tags from the frames alone, so a filter sets them. */
#define COLOR_TAGS "setparams=colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

struct video {
    struct task *task;
    const struct codec *codec;
    const struct summary *summary;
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
    char filters[256];
    snprintf(filters, sizeof filters,
             "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x%06" PRIx32 ",format=yuv420p," COLOR_TAGS,
             video->summary->background);
    /* clang-format off */
    const char *words[] = {
        "ffmpeg", "-v", "error", "-xerror", "-f", "yuv4mpegpipe", "-i", "-", "-vf", filters,
        "-c:v", codec->name, codec->quality[0], codec->quality[1], codec->quality[2], codec->quality[3],
        /* The bytes then depend on ffmpeg's version alone, and not on the cores or on chance. */
        "-threads", "4", "-fflags", "+bitexact",
        codec->container_flags[0], codec->container_flags[1], "-f", codec->container, "-y", video->file.path, NULL};
    /* clang-format on */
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
    bool shot = movie_write(&context, &y4m_sink, context.plan->tiling);
    return video->ffmpeg.process && child_await(video->task, &video->ffmpeg) && shot;
}

static bool write_video(const struct codec *codec, const struct write_context *context,
                        struct summary *summary) {
    const struct destination *destination = context->destination;
    struct video video = {.task = context->task, .codec = codec, .summary = summary};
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
