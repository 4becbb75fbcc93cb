#include "core/experiment/Tables.h"

#include "core/base/Csv.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

/// Line breaks become spaces.
std::string escaped(std::string_view text, const std::function<std::string(char)> &escape)
{
    std::string result;
    for (const char c : text)
        result += c == '\n' || c == '\r' ? " " : escape(c);
    return result;
}

std::string markdownEscaped(std::string_view text)
{
    return escaped(text, [](char c) {
        return std::string(std::string_view("\\`*_[]<>|&~$").contains(c) ? "\\" : "") + c;
    });
}

std::string latexEscaped(std::string_view text)
{
    static const std::map<char, std::string> named{{'\\', "\\textbackslash{}"},
                                                   {'~', "\\textasciitilde{}"},
                                                   {'^', "\\textasciicircum{}"},
                                                   {'<', "\\textless{}"},
                                                   {'>', "\\textgreater{}"},
                                                   {'|', "\\textbar{}"},
                                                   {'[', "{[}"},
                                                   {'*', "{*}"}};
    return escaped(text, [](char c) {
        return named.contains(c)
                   ? named.at(c)
                   : std::string(std::string_view("&%$#_{}").contains(c) ? "\\" : "") + c;
    });
}

/// For each column, `right` if it holds only numbers and blanks, or else `left`.
Strings alignments(const CellRows &table, const char *left, const char *right)
{
    Strings columns;
    for (std::size_t i = 0; i < table.front().size(); ++i) {
        const auto isNumber = [&](const Strings &row) {
            return row[i].empty() || parseReal(row[i]);
        };
        columns.emplace_back(std::ranges::all_of(table | std::views::drop(1), isNumber) ? right
                                                                                        : left);
    }
    return columns;
}

std::string scoreCell(std::optional<double> score)
{
    return score ? formatScore(score) : "";
}

} // namespace

CellRows resultsTable(const std::vector<SummaryRow> &rows)
{
    std::set<Task> tasks;
    for (const SummaryRow &row : rows)
        tasks.insert_range(std::views::keys(row.byTask));
    CellRows table{{"Method", "Conditions", "Runs", "Mean", "Spread", "Balanced",
                    "Gain over control (95% interval)", "Verdict"}};
    for (const Task &task : tasks)
        table[0].push_back(task.target.empty() ? task.source : task.source + " to " + task.target);
    for (const SummaryRow &row : rows) {
        table.push_back({row.title(), describe(row.conditions, row.method),
                         std::to_string(row.runCount),
                         scoreCell(mainScore(row.method.id, row.scores)), scoreCell(row.spread),
                         scoreCell(scoreOf(row.scores, balancedAccuracyScore)),
                         row.gain ? formatGain(*row.gain) : "",
                         std::string(row.gain ? row.gain->verdict() : "")});
        for (const Task &task : tasks)
            table.back().push_back(scoreCell(row.scoreOn(task)));
    }
    return table;
}

std::string csvOf(const CellRows &table)
{
    return joined(table | std::views::transform(csvLine), "");
}

std::string markdownOf(const CellRows &table)
{
    std::string text;
    for (const Strings &row : table) {
        text += "| " + joined(row | std::views::transform(markdownEscaped), " | ") + " |\n";
        if (&row == &table.front())
            text += "|" + joined(alignments(table, "---", "---:"), "|") + "|\n";
    }
    return text;
}

std::string latexOf(const CellRows &table)
{
    std::string text =
        "\\begin{tabular}{" + joined(alignments(table, "l", "r"), "") + "}\n\\hline\n";
    for (const Strings &row : table) {
        text += joined(row | std::views::transform(latexEscaped), " & ") + " \\\\\n";
        if (&row == &table.front())
            text += "\\hline\n";
    }
    return text + "\\hline\n\\end{tabular}\n";
}

std::string htmlOf(const CellRows &table)
{
    const Strings classes = alignments(table, "", " class=\"number\"");
    std::string text = "<table>\n";
    for (const Strings &row : table) {
        text += "<tr>";
        for (std::size_t i = 0; i < row.size(); ++i)
            text += fmt::format("<{0}{1}>{2}</{0}>", &row == &table.front() ? "th" : "td",
                                classes[i], htmlEscaped(row[i]));
        text += "</tr>\n";
    }
    return text + "</table>\n";
}

std::string htmlEscaped(std::string_view text)
{
    return escaped(text, [](char c) {
        return std::string_view("&<>\"'").contains(c) ? fmt::format("&#{};", int(c))
                                                      : std::string(1, c);
    });
}

} // namespace shiftlab
