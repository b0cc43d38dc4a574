/* Whether a video's file is whole. Some versions of ffmpeg report success after they failed to finish one. */
#ifndef LIFEGIF_OUTPUT_VIDEO_FILE_H
#define LIFEGIF_OUTPUT_VIDEO_FILE_H

#include <stdbool.h>
#include <stdint.h>

bool mp4_is_whole(int descriptor, int64_t size);
bool webm_is_whole(int descriptor, int64_t size);

#endif
