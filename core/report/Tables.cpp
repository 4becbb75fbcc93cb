#include "core/report/Tables.h"

#include "core/base/Csv.h"

#include <ranges>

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

} // namespace

CellRows resultsTable(const std::vector<SummaryColumn> &columns)
{
    CellRows table(1 + columns.front().cells.size());
    for (const SummaryColumn &column : columns) {
        table[0].push_back(column.heading);
        for (std::size_t i = 0; i < column.cells.size(); ++i)
            table[i + 1].push_back(column.cells[i].text);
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
