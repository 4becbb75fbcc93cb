#pragma once

#include <string_view>

namespace shiftlab {

/// Throws an InputError if a MAT file of version 4 or 5 ends inside a variable. matio does not
/// notice that, and fills as much memory as the variable claims.
void requireWholeMatFile(std::string_view file);

} // namespace shiftlab
