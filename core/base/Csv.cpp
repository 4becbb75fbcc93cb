#include "core/base/Csv.h"

#include <ranges>

namespace shiftlab {
namespace {

std::string csvCell(const std::string &text)
{
    // A bare sign, the usual name of a class in two-class data, is no formula.
    const bool formula = text.size() > 1 && text.find_first_of("=+-@\t\r") == 0 && !parseReal(text);
    const bool comment = text.starts_with('#');
    if (!formula && !comment && text.find_first_of(",;\"\r\n") == std::string::npos
        && trimmed(text) == text)
        return text;
    std::string quoted = formula ? "\"'" : "\"";
    for (const char c : text)
        quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

} // namespace

std::string csvLine(const Strings &cells)
{
    return joined(cells | std::views::transform(csvCell), ",") + '\n';
}

} // namespace shiftlab
