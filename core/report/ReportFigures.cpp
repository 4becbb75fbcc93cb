#include "core/report/ReportFigures.h"

#include "core/report/Tables.h"
#include "core/run/Registry.h"

#include <cmath>
#include <ranges>

namespace shiftlab {

namespace {

constexpr std::string_view svgBlue = "var(--source)";
constexpr std::string_view svgOrange = "var(--target)";
constexpr std::string_view svgGrey = "var(--quiet)";

std::string svgText(double x, double y, std::string_view anchor, std::string_view text,
                    std::string_view colour = "currentColor")
{
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", x, y,
                       anchor, colour, htmlEscaped(text));
}

std::string svgLine(double x1, double y1, double x2, double y2, std::string_view colour,
                    double width = 2)
{
    return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)",
                       x1, y1, x2, y2, colour, width);
}

std::string svgDot(double x, double y, std::string_view colour)
{
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"/>)", x, y, colour);
}

std::string svgOf(double width, double height, const std::string &marks)
{
    return fmt::format(R"(<svg width="{0}" viewBox="0 0 {0} {1}">{2}</svg>)", width, height, marks);
}

} // namespace

std::string gainFigure(std::vector<SummaryRow> rows)
{
    double low = -1;
    double high = 1;
    std::size_t longestTitle = 0;
    for (SummaryRow &row : rows) {
        row.gain = row.gain ? row.gain : row.gainOverBaseline;
        low = std::min(low, row.gain.value_or(Gain()).low);
        high = std::max(high, row.gain.value_or(Gain()).high);
        longestTitle = std::max(longestTitle, row.title().size());
    }
    std::erase_if(rows, [](const SummaryRow &row) { return !row.gain; });
    const double left = 20 + 7.2 * double(longestTitle);
    const auto xOf = [&](double points) { return left + 380 * (points - low) / (high - low); };
    const double height = 24 * double(rows.size());
    std::string marks = svgLine(xOf(0), 0, xOf(0), height + 4, svgGrey, 1)
                        + svgText(xOf(0), height + 18, "middle", "no gain", svgGrey);
    double y = 12;
    for (const SummaryRow &row : rows) {
        const Gain &gain = *row.gain;
        const std::string_view colour = gain.high < 0  ? svgOrange
                                        : gain.low > 0 ? svgBlue
                                                       : svgGrey;
        marks += svgText(0, y + 4, "start", row.title())
                 + svgLine(xOf(gain.low), y, xOf(gain.high), y, colour)
                 + svgDot(xOf(gain.mean), y, colour)
                 + svgText(left + 400, y + 4, "start",
                           fmt::format("{} over {}: {}", formatGain(gain),
                                       methodNamed(gain.control).name, gain.verdict()));
        y += 24;
    }
    return rows.empty() ? "" : svgOf(left + 820, height + 24, marks);
}

std::string sweepFigure(const SweepCurve &curve)
{
    // The swept values are evenly spaced, and up to seven of them carry their numbers.
    constexpr double width = 440;
    const std::size_t count = curve.values.size();
    const std::size_t every = (count + 6) / 7;
    const auto xOf = [&](std::size_t i) {
        return 24 + (width - 48) * (double(i) + 0.5) / double(count);
    };
    const auto yOf = [](double percent) { return 260 - 2 * percent; };
    std::string marks = svgText(0, 12, "start", curve.title)
                        + svgLine(0, yOf(0), width, yOf(0), svgGrey, 1)
                        + svgText(width / 2, 296, "middle", curve.parameter.key)
                        + svgText(0, 30, "start", curve.validation + " score, %", svgBlue)
                        + svgText(width, 30, "end", "target accuracy (oracle), %", svgOrange);
    for (std::size_t i = 0; i < count; ++i) {
        const std::optional<double> number = parseReal(curve.values[i]);
        if (i % every == 0)
            marks += svgText(xOf(i), 276, "middle",
                             number ? fmt::format("{:.4g}", *number) : curve.values[i]);
        const bool scoreIsAbove = !(curve.scores[i] < curve.accuracies[i]);
        for (const auto &[values, colour, isAbove] :
             {std::tuple{&curve.scores, svgBlue, scoreIsAbove},
              {&curve.accuracies, svgOrange, !scoreIsAbove}}) {
            const double y = yOf((*values)[i]);
            if (std::isnan(y))
                continue;
            if (i % every == 0)
                marks += svgDot(xOf(i), y, colour)
                         + svgText(xOf(i), y + (isAbove ? -8 : 18), "middle",
                                   formatScore((*values)[i]), colour);
            if (i > 0 && !std::isnan((*values)[i - 1]))
                marks += svgLine(xOf(i - 1), yOf((*values)[i - 1]), xOf(i), y, colour);
        }
    }
    return svgOf(width, 310, marks);
}

} // namespace shiftlab
