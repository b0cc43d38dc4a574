/* MP4 and WebM. ffmpeg reads the frames as y4m from a pipe, and writes a file in the folder of temporary
 * files, since both formats go back to their start at the end. Only a finished file is delivered, so ffmpeg
 * never sees the user's path and its failure cannot harm an old video. */
#include "format/writers.h"

#include "base/child.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The codec, its quality, the container, and the option that puts the index first, for playing while it
 * loads. */
struct codec {
    const char *name, *quality, *container, *index_option, *index_value;
};

/* At these qualities the edges of cells show no ringing. */
static const struct codec H264 = {"libx264", "14", "mp4", "-movflags", "+faststart"};
static const struct codec VP9 = {"libvpx-vp9", "18", "webm", "-cues_to_front", "1"};

struct video {
    struct task *task;
    const struct codec *codec;
    const struct summary *summary;
    char *path;
    int descriptor;
    struct child ffmpeg;
};

static bool fail_temporary(const struct video *video) {
    return task_fail(video->task, FAILURE_RUN,
                     "cannot use the temporary file %s: %s; set TMPDIR to another folder", video->path,
                     strerror(errno));
}

static bool make_temporary(struct video *video) {
    const char *folder = getenv("TMPDIR");
    video->path = string_printf(video->task, "%s/lifegif-XXXXXX", folder && *folder == '/' ? folder : "/tmp");
    if (!video->path)
        return false;
    video->descriptor = mkstemp(video->path);
    return video->descriptor >= 0 || fail_temporary(video);
}

static struct output *start_ffmpeg(void *context, int64_t frame) {
    (void)frame;
    struct video *video = context;
    const struct codec *codec = video->codec;
    char padding[64];
    snprintf(padding, sizeof padding, "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x%06" PRIx32,
             video->summary->background);
    /* clang-format off */
    const char *words[] = {
        "ffmpeg", "-v", "error", "-f", "yuv4mpegpipe", "-i", "-", "-vf", padding, "-pix_fmt", "yuv420p",
        "-c:v", codec->name, "-crf", codec->quality, "-b:v", "0",
        /* Untagged, a video of 720 lines is taken for BT.709, which shifts its colours. */
        "-colorspace", "smpte170m", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv",
        /* The bytes then hang on ffmpeg's version alone, and not on the cores or on chance. */
        "-threads", "4", "-fflags", "+bitexact",
        codec->index_option, codec->index_value, "-f", codec->container, "-y", video->path, NULL};
    /* clang-format on */
    return child_start(video->task, words,
                       "video needs it on the PATH, so install the package ffmpeg, or write a WebP or a GIF",
                       &video->ffmpeg);
}

static bool end_input(void *context, struct output *output) {
    (void)context;
    bool ok = output_close(output);
    output_destroy(output);
    return ok;
}

static bool copy_file(const struct video *video, struct output *output) {
    char chunk[1 << 14];
    ssize_t got;
    while ((got = read(video->descriptor, chunk, sizeof chunk)) > 0)
        if (!output_write(output, chunk, (size_t)got))
            return false;
    if (got < 0)
        return fail_temporary(video);
    return output_size(output) > 0 ||
           task_fail(video->task, FAILURE_RUN, "ffmpeg wrote nothing; check which ffmpeg is on the PATH");
}

static bool shoot(struct video *video, const struct format *format, struct take take,
                  struct summary *summary) {
    take.destination = &(struct destination){.open = start_ffmpeg, .close = end_input, .context = video};
    bool shot = movie_write(format, &take, summary);
    return video->ffmpeg.process && child_await(video->task, &video->ffmpeg) && shot;
}

static bool write_video(const struct codec *codec, const struct format *format, const struct take *take,
                        struct summary *summary) {
    const struct destination *destination = take->destination;
    struct video video = {.task = take->task, .codec = codec, .summary = summary, .descriptor = -1};
    struct output *output = destination->open(destination->context, 0);
    bool ok = output && make_temporary(&video) && shoot(&video, format, *take, summary) &&
              copy_file(&video, output);
    child_free(&video.ffmpeg);
    if (video.descriptor >= 0) {
        close(video.descriptor);
        unlink(video.path);
    }
    memory_free(video.path);
    summary->width += summary->width % 2;
    summary->height += summary->height % 2;
    if (ok)
        return destination->close(destination->context, output);
    output_destroy(output);
    return false;
}

bool mp4_write(const struct format *format, const struct take *take, struct summary *summary) {
    return write_video(&H264, format, take, summary);
}

bool webm_write(const struct format *format, const struct take *take, struct summary *summary) {
    return write_video(&VP9, format, take, summary);
}
