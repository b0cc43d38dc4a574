/* libwebp's functions, found at run time. */
#ifndef LIFEGIF_ENCODE_WEBP_LIBRARY_H
#define LIFEGIF_ENCODE_WEBP_LIBRARY_H

#include "base/task.h"

#include <webp/demux.h>
#include <webp/encode.h>

#define WEBP_FUNCTIONS(each)                                                                                 \
    each(WebPConfigInitInternal) each(WebPPictureInitInternal) each(WebPEncode) each(WebPPictureFree)        \
        each(WebPAnimDecoderNewInternal) each(WebPAnimDecoderGetInfo) each(WebPAnimDecoderGetNext)           \
            each(WebPAnimDecoderDelete) each(WebPGetInfo)

struct webp_library {
#define DECLARE(name) __typeof__(name) *(name);
    WEBP_FUNCTIONS(DECLARE)
#undef DECLARE
};

MUST_CHECK bool webp_library_load(struct task *task, struct webp_library *library);

#endif
