/* Both containers are a row of parts that each begin with their length, which ffmpeg fills in last. In a
 * whole file the parts end exactly where the file does. */
#include "output/video_file.h"

#include <string.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/number.h"

/* A box has a length of 4 bytes and a name of 4. If that length is 1, one of 8 bytes follows. */
bool mp4_is_whole(int descriptor, int64_t size) {
    enum { HEADER_SIZE = 8, HAS_LONG_LENGTH = 1 };
    bool has_index = false;
    int64_t offset = 0;
    while (offset < size) {
        uint8_t header[2 * HEADER_SIZE] = {0};
        if (pread(descriptor, header, sizeof header, offset) < HEADER_SIZE)
            return false;
        uint64_t length = load_big(header) >> 32;
        if (length == HAS_LONG_LENGTH)
            length = load_big(header + HEADER_SIZE);
        if (length < HEADER_SIZE || length > (uint64_t)(size - offset))
            return false;
        has_index |= memcmp(header + 4, "moov", 4) == 0;
        offset += (int64_t)length;
    }
    return has_index;
}

/* There are two elements, the header and the segment. Each has a name of 4 bytes and then its length, whose
 * leading zeros tell how many further bytes it takes. */
bool webm_is_whole(int descriptor, int64_t size) {
    enum { NAME_SIZE = 4, LONGEST_LENGTH = 8, ELEMENTS = 2 };
    int64_t offset = 0;
    for (int element = 0; element < ELEMENTS; element++) {
        uint8_t header[NAME_SIZE + LONGEST_LENGTH];
        if (pread(descriptor, header, sizeof header, offset) != sizeof header || header[NAME_SIZE] == 0)
            return false;
        uint64_t coded = load_big(header + NAME_SIZE);
        int bytes = __builtin_clzll(coded) + 1;
        uint64_t length = coded >> (64 - 8 * bytes) & low_bits(7 * bytes);
        offset += NAME_SIZE + bytes + (int64_t)length;
    }
    return offset == size;
}
