#include "core/data/readers/TableLayout.h"

#include "core/data/Dates.h"
#include "core/data/readers/Table.h"

#include <ranges>
#include <utility>

namespace shiftlab {
namespace {

using Rows = std::vector<Strings>;

/// In the order of the enum Separator, which is also the order in which they are tried.
constexpr std::string_view separators = "?\t;|, ";
constexpr std::size_t mostLinesAboveData = 50;

/// Evenly spread lines, about as many as make up `bytes`.
Indices linesToSample(const TextLines &lines, std::size_t bytes)
{
    const std::size_t length = lines[lines.size() / 2].text.size();
    return spreadRows(std::ssize(lines), Index(std::clamp(bytes / length, 12UZ, 1000UZ)));
}

Rows sampleOf(const TextLines &lines, const Dialect &dialect, std::size_t bytes)
{
    Rows rows;
    for (const Index line : linesToSample(lines, bytes))
        rows.push_back(cellsOf(lines[line].text, dialect));
    return rows;
}

bool isNumber(const std::string &cell)
{
    return numberInCell(cell, '.') || numberInCell(cell, ',');
}

bool isText(const std::string &cell)
{
    return !isMissingCell(cell) && !isNumber(cell);
}

std::size_t filledCells(const Strings &cells)
{
    return cells.size() - std::ranges::count(cells, "");
}

char findSeparator(const TextLines &lines)
{
    char withoutNumbers = 0;
    for (const char separator : separators.substr(1)) {
        const Rows rows = sampleOf(lines, {separator}, 20'000);
        const auto divided = std::ranges::count_if(rows, [](auto &row) { return row.size() > 1; });
        if (2 * divided < std::ssize(rows))
            continue;
        if (std::ranges::any_of(rows | std::views::join, isNumber))
            return separator == ' ' && withoutNumbers ? withoutNumbers : separator;
        if (!withoutNumbers && separator != ' ')
            withoutNumbers = separator;
    }
    return withoutNumbers ? withoutNumbers : ',';
}

char findDecimalMark(const Rows &rows, char separator)
{
    Index points = 0;
    Index commas = 0;
    std::string ambiguous; // A cell such as 1,234, which reads both ways.
    for (const std::string &cell : rows | std::views::join) {
        const auto withPoint = numberInCell(cell, '.');
        const auto withComma = numberInCell(cell, ',');
        points += withPoint && !withComma ? 1 : 0;
        commas += withComma && !withPoint ? 1 : 0;
        if (withPoint && withComma && cell.contains(','))
            ambiguous = cell;
    }
    if (points + commas > 0 || ambiguous.empty())
        return commas > points ? ',' : '.';
    if (separator == ';')
        return ',';
    throw InputError("the comma in {} could mark decimals or thousands; add decimal=comma or "
                     "decimal=point",
                     excerpt(ambiguous));
}

std::size_t usualWidth(const Rows &rows)
{
    std::map<std::size_t, Index> votes;
    for (const Strings &row : rows)
        votes[row.size()] += std::ranges::any_of(row, isNumber) ? 100 : 1;
    const auto key = [](const auto &entry) { return std::pair(entry.second, entry.first); };
    return std::ranges::max_element(votes, {}, key)->first;
}

/// The columns whose lower rows mostly hold numbers.
Indices numericColumns(const Rows &rows, std::size_t width)
{
    Indices balance(width);
    for (const Strings &row : rows | std::views::drop(rows.size() / 2)) {
        for (std::size_t column = 0; row.size() == width && column < width; ++column)
            balance[column] += isText(row[column]) ? -1 : int(isNumber(row[column]));
    }
    Indices columns;
    for (Index column = 0; column < std::ssize(balance); ++column) {
        if (balance[column] > 0)
            columns.push_back(column);
    }
    return columns;
}

/// Whether the row's numbers count up from 0 or 1, as in pandas' default header.
bool countsColumns(const Strings &cells)
{
    Strings numbers = cells;
    std::erase_if(numbers, std::not_fn(isNumber));
    if (numbers.size() < 2)
        return false;
    const Index first = numbers.front() == "1" ? 1 : 0;
    for (Index i = 0; i < std::ssize(numbers); ++i) {
        if (numbers[i] != std::to_string(first + i))
            return false;
    }
    return true;
}

/// Whether a row is data, judged by the numeric columns. Below a full header, a doubtful row counts
/// as data, so that a faulty one is reported and not skipped.
bool holdsData(const Strings &cells, const Indices &numeric, std::size_t width, bool underHeader)
{
    Index numbers = 0;
    Index texts = 0;
    for (const Index column : numeric) {
        numbers += column < std::ssize(cells) && isNumber(cells[column]) ? 1 : 0;
        texts += column < std::ssize(cells) && isText(cells[column]) ? 1 : 0;
    }
    if (underHeader && (numbers > 0 || texts == 0))
        return true;
    const bool shortTitle = 2 * filledCells(cells) <= width && std::ranges::any_of(cells, isText);
    if (numbers > texts)
        return !shortTitle;
    const bool mostlyText = 2 * numeric.size() < width;
    return texts == 0 && filledCells(cells) >= numeric.size() && !(shortTitle && mostlyText);
}

/// Whether a row such as 0,1,2 names the columns. In a narrow table of whole numbers, it is data.
bool isNumericHeader(const Strings &cells, const Strings &next, const Indices &numeric)
{
    if (!countsColumns(cells) || countsColumns(next))
        return false;
    const auto isFraction = [](const std::string &cell) {
        return cell.find_first_of(".,") != std::string::npos && isNumber(cell);
    };
    return numeric.size() >= 8 || cells.front().empty() || std::ranges::any_of(next, isFraction);
}

/// Where a table starts among the lines of its file.
struct TableStart
{
    std::optional<std::size_t> headerLine;
    std::size_t firstRow = 0;
};

Strings cellsAt(const TableLayout &layout, std::size_t line)
{
    return line < layout.rows.size() ? cellsOf(layout.rows[line].text, layout.dialect) : Strings();
}

/// Whether a line below a header gives units, such as cm, (kg) or a dash, and not better names.
bool holdsUnits(const Strings &cells, const Strings &header, const Indices &numeric)
{
    const auto isUnit = [](const std::string &cell) {
        return cell.size() <= 4 || cell.front() == '(' || cell.front() == '[';
    };
    const auto hasUnit = [&](Index i) {
        return i < std::ssize(cells) && (isText(cells[i]) || cells[i] == "-");
    };
    const bool couldBeData =
        std::ranges::any_of(cells, isNumber)
        || (std::ranges::contains(cells, "-") && std::ranges::count_if(cells, isText) == 1);
    return !couldBeData && std::ranges::all_of(cells, isUnit)
           && std::ranges::any_of(numeric, hasUnit)
           && TextColumn(header).distinct().size() == header.size();
}

/// Whether another row has the same cell in that column.
bool recurs(const Strings &cells, std::size_t column, const Rows &sample)
{
    return !cells[column].empty() && std::ranges::any_of(sample, [&](const Strings &row) {
        return column < row.size() && row[column] == cells[column] && row != cells;
    });
}

/// The data starts where the numeric columns hold numbers. The fullest line above is the header.
TableStart startByNumbers(const TableLayout &layout, const Rows &sample, const Indices &numeric,
                          std::size_t width, const ReadOptions &options)
{
    const Header wanted = options.header;
    TableStart start;
    std::size_t mostFilled = (width + 1) / 2;
    for (auto &line = start.firstRow; line < std::min(layout.rows.size(), mostLinesAboveData);
         ++line) {
        const Strings cells = cellsAt(layout, line);
        const bool underHeader = start.headerLine && mostFilled + 1 >= width && mostFilled > 1;
        // A row that has one of a column's categories is data, even if its numbers are faulty.
        const auto isCategory = [&](std::size_t i) {
            return isText(cells[i]) && recurs(cells, i, sample);
        };
        if (underHeader && !options.hasOldRules()
            && std::ranges::any_of(std::views::iota(0UZ, cells.size()), isCategory))
            break;
        if (underHeader && !options.hasOldRules() && mostFilled >= filledCells(cells)
            && holdsUnits(cells, cellsAt(layout, *start.headerLine), numeric))
            continue;
        const bool data = !layout.rows[line].text.starts_with("# ")
                          && holdsData(cells, numeric, width, underHeader);
        if (data
            && (wanted == Header::No
                || !isNumericHeader(cells, cellsAt(layout, line + 1), numeric)))
            break;
        if (filledCells(cells) >= mostFilled && cells.size() + 1 >= width) {
            start.headerLine = line;
            mostFilled = std::min(filledCells(cells), width);
        }
    }
    return start;
}

/// Without numbers to go by, the first full line is the header, unless its cells look like values.
TableStart startByWords(const TableLayout &layout, const Rows &sample, std::size_t width)
{
    for (std::size_t line = 0; line < std::min(layout.rows.size(), mostLinesAboveData); ++line) {
        const Strings cells = cellsAt(layout, line);
        if (layout.rows[line].text.starts_with("# ") || cells.size() + 1 < width
            || (2 * filledCells(cells) <= width
                && filledCells(cellsAt(layout, line + 1)) > filledCells(cells))
            || (cells.size() == 1 && width > 1))
            continue;
        std::size_t values = 0;
        for (std::size_t column = 0; column < cells.size(); ++column)
            values += recurs(cells, column, sample) || !dateFormatsOf(cells[column]).empty();
        return 3 * values > width ? TableStart{{}, line} : TableStart{line, line + 1};
    }
    return {};
}

void takeHeader(TableLayout &layout, const Rows &sample, const ReadOptions &options)
{
    const Header wanted = options.header;
    const std::size_t width = usualWidth(sample);
    const Indices numeric = numericColumns(sample, width);
    auto [headerLine, start] = numeric.empty() && !options.hasOldRules()
                                   ? startByWords(layout, sample, width)
                                   : startByNumbers(layout, sample, numeric, width, options);
    if (wanted == Header::Yes && !headerLine) {
        start = start < layout.rows.size() ? start : 0; // No line may have looked like data.
        headerLine = start++;
    }
    if (wanted == Header::No && headerLine)
        start = *std::exchange(headerLine, std::nullopt);

    layout.hasHeader = headerLine.has_value();
    if (headerLine) {
        std::string_view text = layout.rows[*headerLine].text;
        text.remove_prefix(text.starts_with("# ") ? 2 : 0); // NumPy writes it as a comment.
        layout.header = cellsOf(text, layout.dialect);
        // A header may be one cell short because R gives its row names no heading. That is not
        // the cause if the rows merely end in a separator.
        if (layout.header.size() + 1 == width && !cellsAt(layout, start).empty()
            && !cellsAt(layout, start).back().empty())
            layout.header.insert(layout.header.begin(), "");
    }
    layout.header.resize(std::max(width, filledCells(layout.header)));
    start = std::min(start, layout.rows.size());
    if (const auto skipped = Index(start) - Index(layout.hasHeader); skipped > 0)
        layout.notes.push_back(counted(skipped, "line") + " above the data skipped");
    layout.rows.erase(layout.rows.begin(), layout.rows.begin() + Index(start));
}

/// Whether a last row is a remark that stands alone, or a row of totals.
bool isFooter(const Strings &cells, std::size_t width)
{
    const bool totals =
        std::ranges::contains(names("total", "totals", "grand total"), lowerCase(cells.front()));
    const auto texts = std::size_t(std::ranges::count_if(cells, isText));
    const bool remark = cells.size() < width || cells.front().ends_with(':')
                        || (texts == 1 && isText(cells.front()));
    return totals || (remark && texts == filledCells(cells));
}

/// Removes comments, repeated headers and footers.
void dropAsides(TableLayout &layout, const Rows &sample, const ReadOptions &options)
{
    const auto cells = [&](const TextLine &line) { return cellsOf(line.text, layout.dialect); };
    const std::string &firstName = layout.header.front();
    const char headerInitial = firstName.empty() ? layout.dialect.separator : firstName.front();
    std::erase_if(layout.rows, [&](const TextLine &line) {
        if (line.initial == '#')
            return line.text.starts_with("# ") || cells(line).size() < layout.width();
        // Files that were joined end to end repeat their header.
        return layout.hasHeader
               && (line.initial == headerInitial || line.initial == '"' || line.initial <= ' ')
               && CellReader(line.text, layout.dialect).text() == firstName
               && cells(line) == layout.header;
    });
    const auto endsInFooter = [&] {
        const Strings first = cells(layout.rows.front());
        const Strings last = cells(layout.rows.back());
        const bool hasNumbers = std::ranges::any_of(first, isNumber);
        if (options.hasOldRules())
            return hasNumbers && isFooter(last, layout.width());
        // A full row that starts as the others do, with a word or with one of their categories, is
        // data even if the rest is empty.
        const bool word = isText(first.front())
                          && last.front().find_first_of(" :") == std::string::npos
                          && !lowerCase(last.front()).starts_with("total");
        const bool data = last.size() >= layout.width() && (word || recurs(last, 0, sample));
        return (hasNumbers || layout.width() > 2) && isFooter(last, layout.width()) && !data;
    };
    while (layout.rows.size() > 1 && endsInFooter()) {
        layout.notes.push_back(
            fmt::format("line {} skipped as a footer", layout.rows.back().number));
        layout.rows.pop_back();
    }
}

} // namespace

TableLayout findTableLayout(TextLines lines, const ReadOptions &options)
{
    if (lines.empty())
        throw InputError("the file is empty");
    TableLayout layout{.rows = std::move(lines)};
    Dialect &dialect = layout.dialect;
    dialect.separator = options.separator == Separator::Automatic
                            ? findSeparator(layout.rows)
                            : separators[std::size_t(options.separator)];
    const Rows glance = sampleOf(layout.rows, dialect, 50'000);
    takeHeader(layout, glance, options);
    dropAsides(layout, glance, options);
    if (layout.rows.empty())
        throw InputError("there are no rows of data");
    constexpr std::size_t bytesToSample = 300'000;
    layout.sampledRows = linesToSample(layout.rows, bytesToSample);
    layout.sample = sampleOf(layout.rows, dialect, bytesToSample);
    for (Strings &row : layout.sample)
        row.resize(layout.width());
    if (options.decimal == DecimalMark::Automatic)
        dialect.decimal = findDecimalMark(layout.sample, dialect.separator);
    else
        dialect.decimal = options.decimal == DecimalMark::Comma ? ',' : '.';
    return layout;
}

Parameters readingOf(const TableLayout &layout)
{
    return {{"separator", nameOf(Separator(separators.find(layout.dialect.separator)))},
            {"decimal",
             nameOf(layout.dialect.decimal == ',' ? DecimalMark::Comma : DecimalMark::Point)}};
}

} // namespace shiftlab
