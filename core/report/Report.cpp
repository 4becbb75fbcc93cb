#include "core/report/Report.h"

#include "core/analysis/Sweeps.h"
#include "core/base/Version.h"

#include <cmath>
#include <set>

namespace shiftlab {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; color-scheme: light dark; }
section { overflow-x: auto; }
table { border-collapse: collapse; }
th, td { padding: 3px 10px; border-bottom: 1px solid #8885; text-align: left; vertical-align: top; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
svg { font-size: 12px; fill: currentColor; margin-right: 2em; }
)";
constexpr std::string_view blue = "#0072b2";
constexpr std::string_view orange = "#d55e00";

std::string svgText(double x, double y, std::string_view anchor, std::string_view text,
                    std::string_view colour = "currentColor")
{
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", x, y,
                       anchor, colour, htmlEscaped(text));
}

std::string svgLine(double x1, double y1, double x2, double y2, std::string_view colour)
{
    return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="1.5"/>)",
                       x1, y1, x2, y2, colour);
}

std::string svgDot(double x, double y, std::string_view colour)
{
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"/>)", x, y, colour);
}

/// Each method's gain with its interval, about a line at 0.
std::string gainFigure(std::vector<SummaryRow> rows)
{
    std::erase_if(rows, [](const SummaryRow &row) { return !row.gain; });
    double low = -1;
    double high = 1;
    for (const SummaryRow &row : rows) {
        low = std::min(low, row.gain->low);
        high = std::max(high, row.gain->high);
    }
    const auto xOf = [&](double points) { return 370 + 340 * (points - low) / (high - low); };
    const double height = 22 * double(rows.size());
    std::string marks = svgLine(xOf(0), 0, xOf(0), height + 4, "#888")
                        + svgText(xOf(0), height + 18, "middle", "control");
    double y = 11;
    for (const SummaryRow &row : rows) {
        const std::string_view colour = row.gain->mean < 0 ? orange : blue;
        marks +=
            svgText(360, y + 4, "end", row.title())
            + svgLine(xOf(row.gain->low), y, xOf(row.gain->high), y, colour)
            + svgDot(xOf(row.gain->mean), y, colour)
            + svgText(720, y + 4, "start", formatGain(*row.gain) + " over " + row.gain->control);
        y += 22;
    }
    return rows.empty()
               ? ""
               : fmt::format(
                     R"(<h2>Gain over the matched control, in points</h2><svg width="1020" height="{}">{}</svg>)",
                     height + 24, marks);
}

/// The swept values are evenly spaced, and each point carries its number.
std::string sweepFigure(const SweepCurve &curve)
{
    const auto xOf = [&](std::size_t i) {
        return 420 * (double(i) + 0.5) / double(curve.values.size());
    };
    const auto yOf = [](double percent) { return 260 - 2 * percent; };
    std::string marks = svgText(0, 12, "start", curve.title)
                        + svgLine(0, yOf(0), 420, yOf(0), "#888")
                        + svgText(210, 296, "middle", curve.parameter.key)
                        + svgText(0, 30, "start", curve.validation + " score, %", blue)
                        + svgText(420, 30, "end", "target accuracy (oracle), %", orange);
    for (std::size_t i = 0; i < curve.values.size(); ++i) {
        marks += svgText(xOf(i), 276, "middle", curve.values[i]);
        for (const auto &[values, colour, offset] :
             {std::tuple{&curve.scores, blue, -8}, {&curve.accuracies, orange, 18}}) {
            const double y = yOf((*values)[i]);
            if (std::isnan(y))
                continue;
            marks += svgDot(xOf(i), y, colour)
                     + svgText(xOf(i), y + offset, "middle", formatScore((*values)[i]), colour);
            if (i > 0 && !std::isnan((*values)[i - 1]))
                marks += svgLine(xOf(i - 1), yOf((*values)[i - 1]), xOf(i), y, colour);
        }
    }
    return fmt::format(R"(<svg width="420" height="310">{}</svg>)", marks);
}

CellRows settingsTable(const ReportContents &contents)
{
    std::set<Strings> rows;
    for (const SharedRun &run : contents.runs) {
        const RunSpec &spec = run->spec;
        rows.insert({spec.method.id, describe(spec.conditions), std::to_string(spec.seed),
                     formatParameters(spec.method.parameters)});
    }
    CellRows table{{"Method", "Conditions", "Seed", "Parameters"}};
    table.append_range(rows);
    return table;
}

CellRows notesTable(const ReportContents &contents)
{
    CellRows table{{"Run", "Method", "Source", "Target", "Status", "Notes"}};
    for (const SharedRun &run : contents.runs) {
        if (run->status != RunStatus::Done || !run->log.notes.empty()) {
            table.push_back({std::to_string(run->id), describe(*run), run->spec.task.source(),
                             run->spec.task.target(), nameOf(run->status),
                             run->message.empty() ? joined(run->log.notes, "; ") : run->message});
        }
    }
    return table;
}

std::string htmlReport(const ReportContents &contents, const std::vector<SummaryRow> &rows,
                       const std::string &title)
{
    const auto section = [](std::string_view heading, const CellRows &table) {
        return table.size() < 2
                   ? ""
                   : fmt::format("<h2>{}</h2>\n<section>{}</section>\n", heading, htmlOf(table));
    };
    std::string sweeps;
    for (const SweepCurve &curve : sweepCurves(contents.runs))
        sweeps += sweepFigure(curve);
    if (!sweeps.empty())
        sweeps = "<h2>Sweeps</h2><p>Selected rows use no target labels. Oracle rows pick by target "
                 "accuracy, which a user with an unlabelled target cannot do.</p>"
                 + sweeps;
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><meta "
                       "charset=\"utf-8\"><title>{0}</title><style>{1}</style>\n"
                       "<h1>{0}</h1><p>{2}</p>\n{3}{4}{5}{6}{7}{8}<p>Shiftlab {9}</p></html>\n",
                       htmlEscaped(title), style, htmlEscaped(contents.notes),
                       contents.verdict + section("Results, %", resultsTable(rows)),
                       gainFigure(rows), sweeps, section("Datasets", contents.datasets),
                       section("Settings", settingsTable(contents)),
                       section("Notes", notesTable(contents)), version());
}

} // namespace

std::string reportOf(const ReportContents &contents, const Path &file)
{
    const std::string extension = lowerCase(file.extension().string());
    const std::vector<SummaryRow> rows = summarise(contents.runs);
    if (extension == ".html")
        return htmlReport(contents, rows, file.stem());
    if (extension == ".csv")
        return csvOf(resultsTable(rows));
    if (extension == ".md")
        return markdownOf(resultsTable(rows));
    if (extension == ".tex")
        return latexOf(resultsTable(rows));
    throw InputError("{}: a report is a .html, .csv, .md or .tex file", file.string());
}

} // namespace shiftlab
