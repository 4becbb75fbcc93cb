#pragma once

#include <cstddef>

namespace shiftlab {

/// Replaces each value with its exponential, in the widest vectors that the processor has.
void exponentiate(float *values, std::ptrdiff_t count);

} // namespace shiftlab
