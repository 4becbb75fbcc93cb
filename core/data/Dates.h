#pragma once

#include "core/base/Text.h"

// A date is held as days since 1970-01-01, with the time of day as a fraction. A format is that of
// the day alone, in std::chrono's notation; an empty one stands for ISO 8601's 2024-12-31.
namespace shiftlab {

/// Reads a day in the format, and then any time such as 14:30, 2:30:15 PM or T14:30:00+01:00.
std::optional<double> parseDate(std::string_view text, const std::string &format);

/// The usual formats in which `text` is a date. 01/02/2024 has two.
Strings dateFormatsOf(std::string_view text);

/// Whether the format has the month's number before the day's, as in the United States.
bool isMonthFirst(std::string_view format);

/// The day in the format, and the time unless it is midnight.
std::string formatDate(double days, const std::string &format);

} // namespace shiftlab
