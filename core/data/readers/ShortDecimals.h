#pragma once

#include <span>
#include <string_view>

namespace shiftlab {

/// Takes cells such as -12.345 off `line`, from `next`, until one is of another form or longer than
/// 15 bytes, or ends the line. Returns how many; `next` is left at the end of the last. They are
/// rounded correctly, and no branch depends on their lengths, which is where a general parser
/// loses its time.
std::size_t takeShortDecimals(std::string_view line, const char *&next, char separator, char mark,
                              std::span<double> values);

} // namespace shiftlab
