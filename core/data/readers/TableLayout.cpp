#include "core/data/readers/TableLayout.h"

#include "core/base/Matrix.h"

#include <ranges>
#include <utility>

namespace shiftlab {
namespace {

using Rows = std::vector<Strings>;

/// In the order of the enum Separator, which is also the order in which they are tried.
constexpr std::string_view separators = "?\t;|, ";
constexpr std::size_t mostLinesAboveData = 50;

/// Evenly spread lines, as many as can be split into cells in a moment.
Rows sampleOf(const TextLines &lines, const Dialect &dialect, std::size_t bytes = 300'000)
{
    const std::size_t length = lines[lines.size() / 2].text.size();
    const std::size_t count = std::min(lines.size(), std::clamp(bytes / length, 12UZ, 1000UZ));
    Rows rows;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t line = i * (lines.size() - 1) / std::max<std::size_t>(count - 1, 1);
        rows.push_back(cellsOf(lines[line].text, dialect));
    }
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
    std::string ambiguous; // 1,234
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

/// Whether a row holds values where the table does, and not names. Under a full header, a row gets
/// the benefit of the doubt, so that a faulty one is reported and not skipped.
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
    return numbers > texts ? !shortTitle : texts == 0 && filledCells(cells) >= numeric.size();
}

/// Whether a row of numbers names the columns. A short count could also be a sample.
bool isNumericHeader(const Strings &cells, const Strings &next, const Indices &numeric)
{
    if (!countsColumns(cells) || countsColumns(next))
        return false;
    const auto isFraction = [](const std::string &cell) {
        return cell.find_first_of(".,") != std::string::npos && isNumber(cell);
    };
    return numeric.size() >= 8 || cells.front().empty() || std::ranges::any_of(next, isFraction);
}

void takeHeader(TableLayout &layout, const Rows &sample, Header wanted)
{
    const std::size_t width = usualWidth(sample);
    const Indices numeric = numericColumns(sample, width);
    const auto cellsAt = [&](std::size_t i) {
        return i < layout.rows.size() ? cellsOf(layout.rows[i].text, layout.dialect) : Strings();
    };
    std::size_t start = 0;
    std::optional<std::size_t> headerLine;
    std::size_t mostFilled = (width + 1) / 2;
    for (; start < std::min(layout.rows.size(), mostLinesAboveData); ++start) {
        const Strings cells = cellsAt(start);
        const bool underHeader = headerLine && mostFilled + 1 >= width && mostFilled > 1;
        const bool data = !layout.rows[start].text.starts_with("# ")
                          && holdsData(cells, numeric, width, underHeader);
        if (data && (wanted == Header::No || !isNumericHeader(cells, cellsAt(start + 1), numeric)))
            break;
        if (filledCells(cells) >= mostFilled && cells.size() + 1 >= width) {
            headerLine = start;
            mostFilled = std::min(filledCells(cells), width);
        }
    }
    if (wanted == Header::Yes && !headerLine)
        headerLine = start++;
    if (wanted == Header::No && headerLine)
        start = *std::exchange(headerLine, std::nullopt);

    layout.hasHeader = headerLine.has_value();
    if (headerLine) {
        std::string_view text = layout.rows[*headerLine].text;
        text.remove_prefix(text.starts_with("# ") ? 2 : 0); // As NumPy writes it.
        layout.header = cellsOf(text, layout.dialect);
        // R gives its row names no heading; other programs end each row with a separator.
        if (layout.header.size() + 1 == width && !cellsAt(start).empty()
            && !cellsAt(start).back().empty())
            layout.header.insert(layout.header.begin(), "");
    }
    layout.header.resize(std::max(width, filledCells(layout.header)));
    start = std::min(start, layout.rows.size());
    if (const auto skipped = Index(start) - Index(layout.hasHeader); skipped > 0)
        layout.notes.push_back(counted(skipped, "line") + " above the data skipped");
    layout.rows.erase(layout.rows.begin(), layout.rows.begin() + Index(start));
}

/// A lone remark, or a row of totals.
bool isFooter(const Strings &cells, std::size_t width)
{
    const bool totals =
        std::ranges::contains(names("total", "totals", "grand total"), lowerCase(cells.front()));
    const auto texts = std::size_t(std::ranges::count_if(cells, isText));
    const bool remark = cells.size() < width || cells.front().ends_with(':')
                        || (texts == 1 && isText(cells.front()));
    return totals || (remark && texts == filledCells(cells));
}

void dropAsides(TableLayout &layout)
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
    const auto hasNumbers = [&] {
        return std::ranges::any_of(cells(layout.rows.front()), isNumber);
    };
    while (layout.rows.size() > 1 && hasNumbers()
           && isFooter(cells(layout.rows.back()), layout.width())) {
        layout.notes.push_back(
            fmt::format("line {} skipped as a footer", layout.rows.back().number));
        layout.rows.pop_back();
    }
}

} // namespace

std::string TableLayout::describeColumn(std::size_t column) const
{
    return header[column].empty() ? fmt::format("column {}", column + 1)
                                  : fmt::format("column {} ({})", column + 1, header[column]);
}

TableLayout findTableLayout(TextLines lines, const ReadOptions &options)
{
    if (lines.empty())
        throw InputError("the file is empty");
    TableLayout layout{.rows = std::move(lines)};
    Dialect &dialect = layout.dialect;
    dialect.separator = options.separator == Separator::Automatic
                            ? findSeparator(layout.rows)
                            : separators[std::size_t(options.separator)];
    takeHeader(layout, sampleOf(layout.rows, dialect, 50'000), options.header);
    dropAsides(layout);
    if (!layout.rows.empty())
        layout.sample = sampleOf(layout.rows, dialect);
    if (std::ranges::none_of(layout.sample | std::views::join, isNumber))
        throw InputError("there are no rows of numbers");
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
             nameOf(layout.dialect.decimal == ',' ? DecimalMark::Comma : DecimalMark::Point)},
            {"header", nameOf(layout.hasHeader ? Header::Yes : Header::No)}};
}

} // namespace shiftlab
