#pragma once

#include "core/base/Text.h"

namespace shiftlab {

/// One CSV line (RFC 4180) with its line break. A cell that a spreadsheet would run as a formula
/// gets a leading apostrophe, so that it stays text.
std::string csvLine(const Strings &cells);

} // namespace shiftlab
