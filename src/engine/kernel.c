#include "engine/kernel.h"

#include <string.h>

/* Two words a vector: SSE2 or NEON where the compiler has them, and plain words where it has not. */
#define KERNEL_NAME portable_kernels
#define KERNEL_WORDS 2
#define KERNEL_TARGET
#define KERNEL_COUNT_BITS count_bits
#include "engine/kernel_template.h"

const struct kernels *kernels_choose(bool simd) {
#ifdef __x86_64__
    if (simd && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vpopcntdq"))
        return &avx512_kernels;
    if (simd && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return &avx2_kernels;
#else
    (void)simd;
#endif
    return &portable_kernels;
}
