#pragma once

/// Marks a function whose loops gain from wide vectors. The compiler makes one version for each
/// generation of processor, and the program picks among them when it starts. Clang refuses this
/// for a function that the unit has already called, so it gets the plain version.
#if defined(__x86_64__) && !defined(__clang__)
#define SHIFTLAB_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define SHIFTLAB_VECTORISED
#endif

namespace shiftlab {

/// Whether the processor has instructions that multiply bfloat16 numbers.
inline bool hasBFloat16()
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512bf16") != 0;
#else
    return false;
#endif
}

} // namespace shiftlab
