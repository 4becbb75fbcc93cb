#pragma once

#include <string_view>

namespace shiftlab {

/// Refuses work that cannot fit before it allocates: "<what> needs 80.0 GB of memory, ...".
void requireMemory(double bytes, std::string_view what);

/// Has the allocator keep freed blocks for reuse. Programs call it once, at the start: numerical
/// code frees and allocates megabytes in a loop, and fresh pages cost more than the arithmetic.
void keepFreedMemory();

} // namespace shiftlab
