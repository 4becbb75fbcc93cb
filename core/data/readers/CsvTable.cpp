#include "core/base/Threads.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/OrangeHeader.h"
#include "core/data/readers/TableLayout.h"
#include "core/data/readers/TextFormats.h"

#include <cmath>
#include <mutex>
#include <ranges>

namespace shiftlab {
namespace {

constexpr Index cellsPerBlock = 100'000;

/// How the cells of each column are parsed.
struct ParsePlan
{
    /// How many columns of numbers follow one another from each column; 0 for a column of text.
    std::vector<std::size_t> runs;
    std::size_t shortestRow = 0;      ///< Later columns are left out, so a row may end before them.
    bool quotesMarkText = false;      ///< Whether "NA" in quotes is a word and not a gap.
    std::vector<bool> checksEncoding; ///< False for the columns whose text is never shown.
};

/// Text in a column that was taken to hold numbers.
struct StrayText
{
    Index row = 0;
    std::string text;
};

/// Parses consecutive rows. Their numbers go straight into the table.
class BlockParser
{
public:
    BlockParser(const TableLayout &layout, const ParsePlan &plan, Table &table)
        : m_layout(layout), m_plan(plan), m_table(table)
    {
    }

    void parse(Index first, Index size)
    {
        m_texts.resize(std::ranges::count(m_plan.runs, 0));
        for (TextColumn &texts : m_texts)
            texts.reserve(size);
        for (Index row = first; row < first + size; ++row)
            parseRow(row);
    }

    /// Appends the block's cells of one column of text, which is the `place`th of those.
    void moveTexts(Index place, TextColumn &column)
    {
        const TextColumn texts = std::move(m_texts[place]);
        column.append(texts.codes(), texts.distinct());
    }

    const std::map<Index, std::vector<StrayText>> &strays() const { return m_strays; }

private:
    void parseRow(Index row)
    {
        const TextLine &line = m_layout.rows[row];
        CellReader cells(line.text, m_layout.dialect);
        double *numbers = m_table.numbers.row(row).data();
        auto texts = m_texts.begin();
        for (std::size_t column = 0; column < m_plan.runs.size();) {
            if (cells.atEnd() && column < m_plan.shortestRow)
                refuseLength(line);
            const std::size_t run = m_plan.runs[column];
            if (const std::size_t count =
                    run > 0 ? cells.plainNumbers({numbers + column, run}) : 0) {
                column += count;
                continue;
            }
            const bool literal = m_plan.quotesMarkText && cells.atQuote();
            const std::string_view cell = cells.text();
            if (run > 0)
                numbers[column] = unusualNumber(cell, row, Index(column));
            else if (literal && marksNoClass(cell) ? texts++->add(guarded(cell))
                                                   : texts++->add(cell))
                checkEncoding(cell, row, column);
            ++column;
        }
        while (!cells.atEnd()) {
            if (!cells.text().empty())
                refuseLength(line);
        }
    }

    void checkEncoding(std::string_view cell, Index row, std::size_t column) const
    {
        if (m_plan.checksEncoding[column])
            requireUtf8(cell, m_layout.rows[row].number);
    }

    [[noreturn]] void refuseLength(const TextLine &line) const
    {
        throw InputError("line {} has {}, and the table has {}", line.number,
                         counted(std::ssize(cellsOf(line.text, m_layout.dialect)), "cell"),
                         counted(m_table.width(), "column"));
    }

    double unusualNumber(std::string_view cell, Index row, Index column)
    {
        if (cell.empty())
            return std::nan("");
        const auto number = numberOrGap(std::string(cell), m_layout.dialect.decimal);
        if (!number) {
            checkEncoding(cell, row, column);
            m_strays[column].emplace_back(row, std::string(cell));
        }
        return number.value_or(std::nan(""));
    }

    const TableLayout &m_layout;
    const ParsePlan &m_plan;
    Table &m_table;
    std::vector<TextColumn> m_texts;
    std::map<Index, std::vector<StrayText>> m_strays;
};

/// Turns a column of numbers into one of text, with the stray cells in their places.
void holdAsText(Table &table, Index column, const std::vector<StrayText> &strays)
{
    auto stray = strays.begin();
    for (Index row = 0; row < table.size(); ++row) {
        const double value = table.numbers(row, column);
        std::string text = std::isnan(value) ? "" : formatReal(value);
        std::ranges::replace(text, '.', table.decimal);
        table.columns[column].texts.add(stray != strays.end() && stray->row == row ? stray++->text
                                                                                   : text);
    }
}

/// Joins the blocks' texts into the table's columns.
void joinTexts(std::vector<BlockParser> &parsers, const ParsePlan &plan, Table &table)
{
    std::vector<TextColumn *> columns;
    for (Index column = 0; column < table.width(); ++column) {
        if (plan.runs[column] == 0)
            columns.push_back(&table.columns[column].texts);
    }
    parallelFor(std::ssize(columns), [&](Index place) {
        columns[place]->reserve(table.size());
        for (BlockParser &parser : parsers)
            parser.moveTexts(place, *columns[place]);
    });
    std::map<Index, std::vector<StrayText>> strays;
    for (const BlockParser &parser : parsers) {
        for (const auto &[column, cells] : parser.strays())
            strays[column].append_range(cells);
    }
    for (const auto &[column, cells] : strays)
        holdAsText(table, column, cells);
}

void parseRows(const TextFile &file, const TableLayout &layout, const ParsePlan &plan, Table &table,
               RunContext &context)
{
    const TextLines &rows = layout.rows;
    std::mutex mutex;
    Index done = 0;
    std::map<Index, std::string> failures; // By block, so that the first in the file is reported.
    const Index blockSize = cellsPerBlock / table.width() + 1;
    std::vector parsers((rows.size() + blockSize - 1) / blockSize,
                        BlockParser(layout, plan, table));
    const auto parseBlock = [&](Index first, Index size) {
        std::unique_lock lock(mutex);
        if (!failures.empty() && failures.begin()->first < first)
            return;
        context.report(double(done) / double(rows.size()), "reading the table");
        done += size;
        lock.unlock();
        try {
            parsers[first / blockSize].parse(first, size);
        } catch (const InputError &error) {
            lock.lock();
            failures[first] = error.what();
        }
        file.release({rows[first].text.begin(), rows[first + size - 1].text.end()});
    };
    forEachBlock(std::ssize(rows), blockSize, parseBlock, context.stop());
    if (!failures.empty())
        throw InputError("{}", failures.begin()->second);
    joinTexts(parsers, plan, table);
}

/// Whether a number alone would lose what the cell says: a word, TRUE, or the zeros of 007.
bool needsItsText(const std::string &cell, char decimal)
{
    if (cell.empty() || (cell.size() > 1 && cell[0] == '0' && cell[1] >= '0' && cell[1] <= '9'))
        return !cell.empty();
    const auto number = numberInCell(cell, decimal);
    if (!number)
        return !classInCell(cell, decimal).empty();
    const bool longId =
        std::abs(*number) >= 1e15 && cell.find_first_not_of("0123456789") == std::string::npos;
    const bool trueOrFalse = cell.back() == 'e' || cell.back() == 'E';
    return longId || trueOrFalse;
}

/// Many programs quote text and leave numbers bare. Returns, for each column, whether the first
/// rows quote all its cells; or nothing if they quote every number too.
std::vector<bool> quotedColumns(const TableLayout &layout)
{
    std::vector<bool> quoted(layout.width(), true);
    std::vector<bool> filled(layout.width());
    bool bareNumber = false;
    for (const TextLine &line : layout.rows | std::views::take(12)) {
        CellReader cells(line.text, layout.dialect);
        for (std::size_t column = 0; column < layout.width() && !cells.atEnd(); ++column) {
            const bool inQuotes = cells.atQuote();
            const std::string_view cell = cells.text();
            quoted[column] = quoted[column] && (inQuotes || isMissingCell(cell));
            filled[column] = filled[column] || !isMissingCell(cell);
            bareNumber = bareNumber || (!inQuotes && numberInCell(cell, layout.dialect.decimal));
        }
    }
    std::ranges::transform(quoted, filled, quoted.begin(), std::logical_and());
    const auto quotedNumbers = std::ranges::count_if(
        layout.sample.front(), [](const std::string &cell) { return parseReal(cell).has_value(); });
    return bareNumber || quotedNumbers == 0 ? quoted : std::vector<bool>();
}

/// Whether a column holds a few whole numbers, each several times.
bool holdsCodes(const TableLayout &layout, std::size_t column)
{
    TextColumn codes;
    for (const Strings &row : layout.sample) {
        if (isMissingCell(row[column]))
            continue;
        if (row[column].find_first_not_of("-0123456789") != std::string::npos)
            return false;
        codes.add(row[column]);
    }
    return !codes.empty() && 2 * std::ssize(codes.distinct()) <= codes.size();
}

ParsePlan planFor(const TableLayout &layout, const ReadOptions &options, Table &table)
{
    const ColumnUses uses = namedUses(table.columns, options);
    const std::vector<bool> quoted =
        options.hasOldRules() ? std::vector<bool>() : quotedColumns(layout);
    ParsePlan plan{.runs = std::vector<std::size_t>(layout.width() + 1),
                   .quotesMarkText = !quoted.empty(),
                   .checksEncoding = std::vector<bool>(layout.width())};
    for (std::size_t column = layout.width(); column-- > 0;) {
        TableColumn &own = table.columns[column];
        const auto needsText = [&](const Strings &row) {
            return needsItsText(row[column], table.decimal);
        };
        if (!quoted.empty() && quoted[column] && holdsCodes(layout, column))
            own.type = ColumnType::Category;
        const auto isGap = [&](const Strings &row) { return isMissingCell(row[column]); };
        const bool rowNames =
            column == 0
            && ((layout.hasHeader && own.name.empty())
                || (options.hasOldRules() && std::ranges::any_of(layout.sample, isGap)));
        const bool text = rowNames || own.type == ColumnType::Category
                          || needsSpelling(uses[column])
                          || std::ranges::any_of(layout.sample, needsText);
        plan.runs[column] = text ? 0 : plan.runs[column + 1] + 1;
        const auto isEmpty = [&](const Strings &row) { return row[column].empty(); };
        // Under the old rules nothing is checked, since version 0.2 has accepted the file.
        const bool unused = options.hasOldRules() || hintOf(own.name) == HeadingHint::Remark
                            || (uses[column].settled ? uses[column].role == FieldRole::Unknown
                                                     : !options.features.empty());
        const bool blank = own.name.empty() && std::ranges::all_of(layout.sample, isEmpty);
        if (blank && options.hasOldRules())
            own.unusable = "empty";
        if (!unused && !blank)
            plan.shortestRow = std::max(plan.shortestRow, column + 1);
        plan.checksEncoding[column] = !unused;
    }
    plan.runs.pop_back();
    return plan;
}

/// A line of empty cells is no sample, but pandas and spreadsheets count it as a row. An empty line
/// is no row to either. The result is empty if there is no such line.
Indices fileRowsOf(std::string_view text, const TextLines &rows)
{
    Indices fileRows;
    Index skipped = 0;
    for (Index row = 0; row < std::ssize(rows); ++row) {
        if (row == 0 || rows[row].number > rows[row - 1].number + 1) {
            std::string_view before = text.substr(0, rows[row].text.data() - text.data());
            before.remove_prefix(before.find_last_not_of(",;|\" \t\r\n") + 1);
            // Its first line is the end of the last one that has any text.
            for (const std::string_view line : split(before, '\n') | std::views::drop(1))
                skipped += trimmed(line).empty() ? 0 : 1;
        }
        if (skipped > 0 && fileRows.empty())
            fileRows = std::views::iota(Index(0), row) | std::ranges::to<Indices>();
        if (skipped > 0)
            fileRows.push_back(row + skipped);
    }
    return fileRows;
}

/// The layout of the lines, and the columns that its header describes.
std::pair<TableLayout, std::vector<TableColumn>> headed(TextLines lines, ReadOptions options)
{
    std::vector<TableColumn> columns;
    if (auto orange = options.hasOldRules() ? std::nullopt : takeOrangeHeader(lines)) {
        columns = std::move(orange->columns);
        options.separator = orange->separator;
        options.header = Header::Yes;
    }
    const std::uint32_t firstLine = lines.empty() ? 0 : lines.front().number;
    TableLayout layout = findTableLayout(std::move(lines), options);
    columns.resize(layout.width());
    for (std::size_t column = 0; column < layout.width(); ++column) {
        columns[column].name =
            options.hasOldRules() ? layout.header[column] : unguarded(layout.header[column]);
        if (options.hasOldRules())
            continue;
        requireUtf8(layout.header[column], firstLine);
        if (layout.dialect.separator == '\t')
            takeOrangePrefix(columns[column]);
    }
    return {std::move(layout), std::move(columns)};
}

} // namespace

Strings csvHeader(const TextFile &file, const ReadOptions &options)
{
    constexpr std::size_t linesForHeader = 200;
    return Table{headed(file.records({}, linesForHeader), options).second}.header();
}

Table readCsv(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    auto [layout, columns] = headed(file.records(context.stop()), options);
    Table table{.columns = std::move(columns),
                .numbers = allocateFeatures(std::ssize(layout.rows), Index(layout.width())),
                .hasHeader = layout.hasHeader,
                .decimal = layout.dialect.decimal,
                .sampledRows = layout.sampledRows,
                .notes = layout.notes,
                .reading = readingOf(layout),
                .fileRows = fileRowsOf(file.text(), layout.rows)};
    parseRows(file, layout, planFor(layout, options, table), table, context);
    table.lines.resize(layout.rows.size());
    std::ranges::transform(layout.rows, table.lines.begin(), &TextLine::number);
    return table;
}

} // namespace shiftlab
