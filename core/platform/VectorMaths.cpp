#include "core/platform/VectorMaths.h"

#include "core/platform/Processor.h"

#include <cmath>

// glibc has vector versions of expf(), but declares them only under -ffast-math.
#if defined(__x86_64__) && !defined(__clang__)
extern "C" [[gnu::simd("notinbranch")]] float expf(float) noexcept;
#endif

namespace shiftlab {

SHIFTLAB_VECTORISED void exponentiate(float *values, std::ptrdiff_t count)
{
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < count; ++i)
        values[i] = expf(values[i]);
}

} // namespace shiftlab
