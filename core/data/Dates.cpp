#include "core/data/Dates.h"

#include "core/base/Choice.h"

#include <chrono>
#include <cmath>
#include <format>
#include <spanstream>

namespace shiftlab {
namespace {

namespace chrono = std::chrono;

constexpr double millisecondsPerDay = 86'400'000;
constexpr auto dayFormats =
    names("", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y",
          "%d/%m/%y", "%m/%d/%y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y");

const char *chronoFormat(const std::string &format)
{
    return format.empty() ? "%Y-%m-%d" : format.c_str();
}

/// Reads the start of `text` in the format, and takes it off.
bool take(std::string_view &text, const char *format, auto &value)
{
    // A stream is slow to make, and the classic locale keeps the months in English.
    thread_local std::ispanstream stream = [] {
        std::ispanstream made{std::span<char>()};
        made.imbue(std::locale::classic());
        return made;
    }();
    stream.clear();
    stream.span(text);
    if (!chrono::from_stream(stream, format, value))
        return false;
    stream.clear();
    text.remove_prefix(std::size_t(stream.tellg()));
    return true;
}

/// Milliseconds after midnight in UTC.
std::optional<double> parseTime(std::string_view text)
{
    chrono::nanoseconds time{};
    if (!take(text, std::ranges::count(text.substr(0, 6), ':') > 1 ? "%H:%M:%S" : "%H:%M", time))
        return std::nullopt;
    text = trimmed(text);
    if (const std::string half = lowerCase(text); half == "am" || half == "pm") {
        time = time % chrono::hours(12) + chrono::hours(half == "pm" ? 12 : 0);
    } else if (text.starts_with('+') || text.starts_with('-')) {
        const bool ahead = text.front() == '+';
        text.remove_prefix(1);
        chrono::nanoseconds offset{};
        if (!take(text,
                  text.contains(':') ? "%H:%M"
                  : text.size() > 2  ? "%H%M"
                                     : "%H",
                  offset)
            || !text.empty())
            return std::nullopt;
        time += ahead ? -offset : offset;
    } else if (!text.empty() && text != "Z" && text != "UTC") {
        return std::nullopt;
    }
    return double(chrono::round<chrono::milliseconds>(time).count());
}

} // namespace

std::optional<double> parseDate(std::string_view text, const std::string &format)
{
    chrono::sys_days day;
    // %Y also takes the 24 of 1/2/24, or the 1 of the version 1.2.3.
    if (!take(text, chronoFormat(format), day)
        || chrono::year_month_day(day).year() < chrono::year(1000))
        return std::nullopt;
    const auto days = double(day.time_since_epoch().count());
    if (text.empty())
        return days;
    const auto time =
        text.find_first_of("T ") == 0 ? parseTime(trimmed(text.substr(1))) : std::nullopt;
    return time ? std::optional((days * millisecondsPerDay + *time) / millisecondsPerDay)
                : std::nullopt;
}

Strings dateFormatsOf(std::string_view text)
{
    Strings formats;
    if (text.size() < 6 || text.size() > 40 || text.find_first_of("0123456789") > 10)
        return formats;
    for (const std::string_view format : dayFormats) {
        if (parseDate(text, std::string(format)))
            formats.emplace_back(format);
    }
    return formats;
}

bool isMonthFirst(std::string_view format)
{
    return format.starts_with("%m");
}

std::string formatDate(double days, const std::string &format)
{
    constexpr double mostDays = 2'900'000; // About the year 9999.
    if (!(std::abs(days) < mostDays))
        return formatReal(days);
    const chrono::sys_time time(chrono::milliseconds(std::llround(days * millisecondsPerDay)));
    const auto day = chrono::floor<chrono::days>(time);
    // A format may come from a session's file, so only the known ones are used.
    const bool known = std::ranges::contains(dayFormats, format);
    std::string text = std::vformat(std::format("{{:{}}}", chronoFormat(known ? format : "")),
                                    std::make_format_args(day));
    if (time == day)
        return text;
    const std::string clock = std::format(" {:%T}", time);
    return text + clock.substr(0, clock.rfind(".000"));
}

} // namespace shiftlab
