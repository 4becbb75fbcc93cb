#include "core/report/LatexTable.h"

#include "core/report/Tables.h"
#include "core/report/TaskTable.h"

#include <ranges>
#include <set>

namespace shiftlab {

namespace {

// What a page of two columns holds at \small.
constexpr std::size_t mostColumns = 13;
constexpr std::size_t mostColumnsWithSpreads = 7;
constexpr std::size_t mostRows = 25;

std::string latexText(std::string_view text)
{
    std::string latex = latexEscaped(text);
    constexpr std::string_view arrow = "→";
    for (auto at = latex.find(arrow); at != std::string::npos; at = latex.find(arrow))
        latex.replace(at, arrow.size(), "$\\rightarrow$");
    return latex;
}

std::string latexCell(const SummaryCell &cell)
{
    if (!cell.number)
        return cell.text.empty() ? "--" : latexText(cell.text);
    if (!cell.detail.empty() && cell.text.starts_with(cell.isLoss ? '-' : '+'))
        return fmt::format("${}{}$", cell.text, cell.isClear ? "\\rlap{$^*$}" : "");
    const std::string score = formatScore(cell.number);
    return (cell.isBest ? "\\textbf{" + score + '}' : score)
           + (cell.spread ? fmt::format("\\,{{\\scriptsize$\\pm${:.1f}}}", *cell.spread) : "");
}

std::string latexLine(const std::vector<SummaryColumn> &columns,
                      const std::function<std::string(const SummaryColumn &)> &cellOf)
{
    return joined(columns | std::views::transform(cellOf), " & ") + " \\\\\n";
}

/// The headings, a line for each method, and the number of samples behind each column.
std::string latexBlock(const std::vector<SummaryColumn> &columns)
{
    using Column = const SummaryColumn &;
    std::string text =
        latexLine(columns, [](Column column) { return latexText(column.heading); }) + "\\midrule\n";
    for (std::size_t row = 0; row < columns.front().cells.size(); ++row)
        text += latexLine(columns, [&](Column column) { return latexCell(column.cells[row]); });
    if (std::ranges::any_of(columns, [](Column column) { return column.samples > 0; })) {
        text += "\\addlinespace\n" + latexLine(columns, [&](Column column) {
                    return &column == &columns.front() ? "\\textit{Samples}"
                           : column.samples > 0 ? fmt::format("\\textit{{{}}}", column.samples)
                                                : "";
                });
    }
    return text;
}

/// A long sweep is told by its selected and its oracle row. Says whether it left any out.
bool dropSweptRows(std::vector<SummaryRow> &rows)
{
    std::set<std::pair<std::string, Conditions>> sweeps;
    for (const SummaryRow &row : rows) {
        if (row.variant == "selected")
            sweeps.emplace(row.method.id, row.conditions);
    }
    return rows.size() > mostRows && std::erase_if(rows, [&](const SummaryRow &row) {
                                         return row.variant.empty()
                                                && sweeps.contains({row.method.id, row.conditions});
                                     }) > 0;
}

std::string latexTable(std::vector<SummaryRow> rows)
{
    const bool isAbridged = dropSweptRows(rows);
    const TaskTable table = taskTable(rows, TaskNaming::Short);
    auto cells = table.scores | std::views::transform(&SummaryColumn::cells) | std::views::join;
    const bool hasSpreads =
        std::ranges::any_of(cells, [](const SummaryCell &cell) { return cell.spread.has_value(); });
    const std::size_t room = hasSpreads ? mostColumnsWithSpreads : mostColumns;
    const bool hasGains = !table.gains.empty() && table.scores.size() + 3 <= room;

    // Tasks that do not fit side by side go into blocks of equal width, one under another.
    const std::size_t blockCount = (table.scores.size() + room - 1) / room;
    const std::size_t width = (table.scores.size() + blockCount - 1) / blockCount;
    Strings blocks;
    for (const auto part : table.scores | std::views::chunk(width)) {
        std::vector<SummaryColumn> columns{table.methods};
        columns.append_range(part);
        if (hasGains)
            columns.append_range(table.gains);
        blocks.push_back(latexBlock(columns));
    }
    Strings notes{table.score + " in \\%"
                      + (hasSpreads ? ", $\\pm$ the standard deviation over trials." : "."),
                  latexText(table.note),
                  hasGains ? "$^*$The gain's 95\\,\\% interval excludes 0." : "",
                  isAbridged ? "A sweep's single settings are left out." : ""};
    std::erase(notes, "");
    return fmt::format(
        "\\begingroup\n\\smallskip\\centering\\small\\setlength{{\\tabcolsep}}{{3.5pt}}\n"
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n"
        "\\begin{{tabular}}{{@{{}}l{}{}@{{}}}}\n\\toprule\n{}\\bottomrule\n\\end{{tabular}}}}\n"
        "\\par\\smallskip\n{{\\footnotesize {}\\par}}\n\\endgroup\n",
        std::string(width, 'r'), hasGains ? "r@{\\quad}l" : "", joined(blocks, "\\midrule\n"),
        joined(notes, " "));
}

} // namespace

std::string latexTables(const std::vector<SummaryRow> &rows)
{
    const auto groups = scoredRowsByKind(rows);
    return "% Needs \\usepackage{booktabs,graphicx}. \\input it inside a table or a table*.\n"
           + (groups.empty() ? "No run has a score.\n"
                             : joined(groups | std::views::transform(latexTable), "\\bigskip\n"));
}

} // namespace shiftlab
