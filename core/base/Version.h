#pragma once

#include <string_view>

namespace shiftlab {

/// As in "0.3.0".
std::string_view version();

} // namespace shiftlab
