/* The steppers of lanes.h in AVX2. */
#include "rule/lanes/lanes.h"

#ifdef __x86_64__
#define LANES_NAME avx2_lanes
#define LANES 32
#define LANES_TARGET __attribute__((target("avx2")))
#include "rule/lanes/vector_template.h"
#endif
