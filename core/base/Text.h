#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shiftlab {

using Strings = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

template <typename Range>
std::string joined(const Range &parts, std::string_view separator = ", ")
{
    std::string text;
    std::string_view gap;
    for (const auto &part : parts) {
        text.append(gap).append(part);
        gap = separator;
    }
    return text;
}

/// "a, b, c and 4 more", for lists inside a message.
std::string abridged(const Strings &parts, std::size_t most = 6);

/// "1 row", "2 rows", "2 classes".
std::string counted(std::int64_t count, std::string_view noun);

/// The number that the whole text spells, whatever the locale.
std::optional<double> parseReal(std::string_view text);

/// The shortest text that reads back as the same number; whole numbers have no exponent.
std::string formatReal(double value);

std::string formatBytes(double bytes);

/// "8 s", "3 min 20 s", "1 h 5 min".
std::string formatDuration(double seconds);

/// Orders "class 2" before "class 10".
bool naturalLess(const std::string &a, const std::string &b);

} // namespace shiftlab
