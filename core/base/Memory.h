#pragma once

#include <string_view>

namespace shiftlab {

/// Refuses work that cannot fit before it allocates: "<what> needs 80.0 GB of memory, ...".
void requireMemory(double bytes, std::string_view what);

} // namespace shiftlab
