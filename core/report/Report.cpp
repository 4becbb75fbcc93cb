#include "core/report/Report.h"

#include "core/base/Version.h"
#include "core/report/LatexTable.h"
#include "core/report/ReportFigures.h"
#include "core/report/TaskTable.h"
#include "core/run/Registry.h"

#include <ranges>
#include <set>

namespace shiftlab {

namespace {

constexpr std::string_view pageStyle = R"(
:root { color-scheme: light dark; --source: #0072b2; --target: #c77700; --quiet: #667080; --rule: #80889833; }
@media (prefers-color-scheme: dark) { :root { --source: #56b4e9; --target: #e69f00; --quiet: #9aa4b2; } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 76em; margin: 2.5em auto; padding: 0 1.2em; }
h1 { margin-bottom: .3em; } h2 { font-size: 1.25em; margin: 2em 0 .5em; } h3 { font-size: 1em; margin: 1.6em 0 .3em; }
p { max-width: 52em; margin: .5em 0; } small, footer { color: var(--quiet); } footer { margin-top: 3em; }
section { overflow-x: auto; margin: .8em 0; }
table { border-collapse: collapse; font-size: 14px; }
th, td { padding: 4px 14px 4px 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { border-bottom: 1px solid var(--quiet); font-weight: 600; vertical-align: bottom; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.tasks td { white-space: nowrap; } .tasks small { font-weight: normal; }
svg { font-size: 13px; fill: currentColor; max-width: 100%; margin: .8em 2em .4em 0; }
)";

std::string taskTableHtml(const TaskTable &table)
{
    const std::vector<SummaryColumn> columns = table.columns();
    const auto line = [&](std::string_view tag,
                          const std::function<std::string(const SummaryColumn &)> &cellOf) {
        std::string text = "<tr>";
        for (const SummaryColumn &column : columns)
            text += fmt::format("<{0}{1}>{2}</{0}>", tag,
                                &column == &columns.front()
                                        || (!table.gains.empty() && &column == &columns.back())
                                    ? ""
                                    : " class=\"number\"",
                                cellOf(column));
        return text + "</tr>\n";
    };
    std::string lines = line("th", [](const SummaryColumn &column) {
        return htmlEscaped(column.heading)
               + (column.samples > 0 ? fmt::format("<br><small>{}</small>", column.samples) : "");
    });
    for (std::size_t row = 0; row < table.methods.cells.size(); ++row) {
        lines += line("td", [row](const SummaryColumn &column) {
            const SummaryCell &cell = column.cells[row];
            const std::string text = htmlEscaped(cell.text);
            return (cell.isBest ? "<b>" + text + "</b>" : text)
                   + (cell.spread ? fmt::format("<small> ±{:.1f}</small>", *cell.spread) : "");
        });
    }
    return fmt::format("<h2>{}, %</h2>\n<section><table "
                       "class=\"tasks\">\n{}</table></section>\n<p><small>{}</small></p>\n",
                       htmlEscaped(table.score), lines,
                       htmlEscaped(table.note
                                   + (table.scores.front().samples > 0
                                          ? " Under each task is its number of scored samples."
                                          : "")));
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
    CellRows table{{"Runs", "Method", "Note"}};
    for (const auto &[method, text, ids] : remarksOn(contents.runs))
        table.push_back({abridged(ids), method, text});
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
    std::string page;
    for (const std::string_view line : split(trimmed(contents.notes), '\n'))
        page += fmt::format("<p>{}</p>\n", htmlEscaped(line));
    for (const std::vector<SummaryRow> &group : scoredRowsByKind(rows)) {
        page += taskTableHtml(taskTable(group, TaskNaming::ByRoom));
        std::vector<SummaryColumn> means = summaryColumns(group);
        std::erase_if(means,
                      [](const SummaryColumn &column) { return column.task || column.isEmpty(); });
        page += fmt::format(
            "<details><summary>Means and gains in full</summary><section>{}</section></details>\n",
            htmlOf(resultsTable(means)));
    }
    if (const std::string gains = gainFigure(rows); !gains.empty())
        page += "<h2>Gains in points, with 95 % intervals</h2>\n" + gains;
    if (const std::vector<SweepCurve> curves = sweepCurves(contents.runs); !curves.empty())
        page += "<h2>Sweeps</h2><p>Selected rows use no target labels. Oracle rows pick by target "
                "accuracy, which a user with an unlabelled target cannot do.</p>"
                + joined(curves | std::views::transform(sweepFigure), "");
    page += contents.verdict + section("Datasets", contents.datasets)
            + section("Settings", settingsTable(contents)) + section("Notes", notesTable(contents));
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta "
                       "name=\"viewport\" content=\"width=device-width\">"
                       "<title>{0}</title><style>{1}</style>\n<h1>{0}</h1>\n{2}<footer>Shiftlab "
                       "{3}</footer></html>\n",
                       htmlEscaped(title), pageStyle, page, version());
}

} // namespace

std::string reportOf(const ReportContents &contents, const Path &file)
{
    const std::string extension = lowerCase(file.extension().string());
    const std::vector<SummaryRow> rows = summarise(contents.runs);
    if (extension == ".html")
        return htmlReport(contents, rows, file.stem());
    if (extension == ".csv")
        return csvOf(resultsTable(summaryColumns(rows)));
    if (extension == ".md") {
        std::vector<SummaryColumn> columns = summaryColumns(rows);
        std::erase_if(columns, [&](const SummaryColumn &column) {
            return !rows.empty() && column.isEmpty();
        });
        return markdownOf(resultsTable(columns));
    }
    if (extension == ".tex")
        return latexTables(rows);
    throw InputError("{}: a report is a .html, .csv, .md or .tex file", file.string());
}

} // namespace shiftlab
