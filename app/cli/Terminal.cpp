#include "app/cli/Terminal.h"

#include "core/platform/Process.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

/// Names from files must not move the cursor or break a line.
std::string printable(std::string_view text)
{
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
    return shown;
}

std::size_t characterCount(std::string_view utf8)
{
    return std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xC0) != 0x80; });
}

} // namespace

void printJson(const Json &value)
{
    fmt::println("{}", value.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printMessage(std::string_view text)
{
    // fmt would throw if this failed too, and there is nowhere left to say so.
    std::fputs(fmt::format("shiftlab-cli: {}\n", printable(text)).c_str(), stderr);
}

void printTable(const std::vector<Strings> &rows)
{
    const std::size_t columns = rows.front().size();
    std::vector<std::size_t> widths(columns);
    std::vector<bool> numeric(columns, true);
    for (const Strings &row : rows) {
        for (std::size_t i = 0; i < columns; ++i) {
            widths[i] = std::max(widths[i], characterCount(row[i]));
            if (&row != &rows.front() && row[i] != "-" && !parseReal(row[i]))
                numeric[i] = false;
        }
    }
    for (const Strings &row : rows) {
        std::string line;
        for (std::size_t i = 0; i < columns; ++i) {
            const std::string padding(widths[i] - characterCount(row[i]), ' ');
            line += (numeric[i] ? padding + row[i] : row[i] + padding) + "  ";
        }
        fmt::println("{}", printable(line.substr(0, line.find_last_not_of(' ') + 1)));
    }
}

ProgressBar::ProgressBar() : m_context({}, sink()) {}

ProgressBar::~ProgressBar()
{
    if (m_lastDrawn >= 0)
        std::fputs("\r\033[K", stderr);
}

ProgressSink ProgressBar::sink()
{
    if (!isTerminal(stderr))
        return {};
    return [this](const Progress &progress) { draw(progress); };
}

void ProgressBar::draw(const Progress &progress)
{
    constexpr double secondsBetweenDraws = 0.08;
    if (m_stopwatch.seconds() < m_lastDrawn + secondsBetweenDraws)
        return;
    m_lastDrawn = m_stopwatch.seconds();
    constexpr int width = 20;
    const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
    const auto left = m_stopwatch.secondsLeft(fraction);
    // Wrapping is off meanwhile, so that a long line can still be redrawn.
    fmt::print(stderr, "\r\033[K\033[?7l[{:-<{}}] {:3.0f}%  {}{}\033[?7h",
               std::string(std::size_t(fraction * width), '#'), width, 100 * fraction,
               left ? formatDuration(*left) + " left  " : "", printable(progress.activity));
}

} // namespace shiftlab::cli
