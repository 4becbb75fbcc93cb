#include "core/base/Text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>

namespace shiftlab {

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char &c : lower)
        c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(text, separator))
        parts.emplace_back(part);
    return parts;
}

std::string abridged(const Strings &parts, std::size_t most)
{
    if (parts.size() <= most)
        return joined(parts);
    return fmt::format("{} and {} more", joined(parts | std::views::take(most)),
                       parts.size() - most);
}

std::string counted(std::int64_t count, std::string_view noun)
{
    const std::string_view ending = noun.ends_with('s') ? "es" : "s";
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : ending);
}

std::optional<double> parseReal(std::string_view text)
{
    constexpr auto format =
        fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
    double value = 0;
    const char *end = text.data() + text.size();
    const auto result = fast_float::from_chars(std::to_address(text.begin()), end, value, format);
    if (result.ec == std::errc::invalid_argument || result.ptr != end)
        return std::nullopt;
    return value;
}

std::string formatReal(double value)
{
    if (value == std::round(value) && std::abs(value) < 1e15)
        return std::to_string(std::int64_t(value));
    return fmt::format("{}", value);
}

std::string formatBytes(double bytes)
{
    return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6))
                       : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string formatDuration(double seconds)
{
    const auto whole = std::int64_t(std::ceil(seconds));
    if (whole < 60)
        return fmt::format("{} s", whole);
    if (whole < 3600)
        return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

bool naturalLess(const std::string &a, const std::string &b)
{
    return strverscmp(a.c_str(), b.c_str()) < 0;
}

} // namespace shiftlab
