#include "rule/lanes/lanes.h"

/* SSE2 or NEON where the compiler has them. */
#define LANES_NAME portable_lanes
#define LANES 16
#define LANES_TARGET
#include "rule/lanes/vector_template.h"

const struct lane_steppers *lane_steppers_choose(bool simd, int64_t width) {
#ifdef __x86_64__
    if (simd && width >= avx2_lanes.width && __builtin_cpu_supports("avx2"))
        return &avx2_lanes;
#else
    (void)simd;
#endif
    return width >= portable_lanes.width ? &portable_lanes : NULL;
}
