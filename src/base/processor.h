#pragma once

// Marks a function that is compiled for wider vector instructions than every processor of its kind
// has: AVX2, on x86-64. Call it only if `has_wide_vectors`.
#ifdef __x86_64__
#define SANDGLASS_WIDE_VECTORS [[gnu::target("avx2")]]
#else
#define SANDGLASS_WIDE_VECTORS
#endif

namespace sandglass {

bool has_wide_vectors();

}  // namespace sandglass
