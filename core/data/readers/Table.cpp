#include "core/base/Threads.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TextFormats.h"

#include <mutex>
#include <ranges>

namespace shiftlab {
namespace {

constexpr Index cellsPerBlock = 100'000;

/// Parses rows straight into their places, so that threads may share it.
class RowParser
{
public:
    RowParser(const TableLayout &layout, const ColumnRoles &roles, MissingValues missing,
              Samples &samples)
        : m_layout(layout), m_roles(roles), m_missing(missing), m_samples(samples)
    {
        const auto sizeFor = [&](FieldRole role) {
            return std::ranges::contains(roles, role) ? layout.rows.size() : 0;
        };
        samples.classes.resize(sizeFor(FieldRole::Labels));
        samples.names.resize(sizeFor(FieldRole::Names));
        samples.domains.resize(sizeFor(FieldRole::Domains));
        m_isQuery.resize(sizeFor(FieldRole::Queries));
    }

    void parse(Index row)
    {
        const TextLine &line = m_layout.rows[row];
        CellReader cells(line.text, m_layout.dialect);
        double *feature = m_samples.features.row(row).data();
        for (std::size_t column = 0; column < m_roles.size(); ++column) {
            if (cells.atEnd() && m_roles[column] != FieldRole::Unknown)
                refuseLength(line);
            if (m_roles[column] != FieldRole::Features) {
                keepText(cells.text(), row, column);
                continue;
            }
            if (!cells.plainNumber(*feature))
                *feature = unusualNumber(cells.text(), row, column);
            ++feature;
        }
        while (!cells.atEnd()) {
            if (!cells.text().empty())
                refuseLength(line);
        }
    }

    Indices queryRows() const
    {
        Indices rows;
        for (Index row = 0; row < std::ssize(m_isQuery); ++row) {
            if (m_isQuery[row] != 0)
                rows.push_back(row);
        }
        return rows;
    }

private:
    [[noreturn]] void refuseLength(const TextLine &line) const
    {
        throw InputError("line {} has {}, and the table has {}", line.number,
                         counted(std::ssize(cellsOf(line.text, m_layout.dialect)), "cell"),
                         counted(std::ssize(m_roles), "column"));
    }

    double unusualNumber(const std::string &cell, Index row, std::size_t column) const
    {
        const auto number = numberInCell(cell, m_layout.dialect.decimal);
        if (number && std::isfinite(*number))
            return *number;
        const bool missing = number || isMissingCell(cell);
        if (missing && m_missing != MissingValues::Refuse)
            return std::numeric_limits<double>::quiet_NaN();
        const std::string place =
            fmt::format("row {} (line {}), {}", row + 1, m_layout.rows[row].number,
                        m_layout.describeColumn(column));
        if (missing)
            throw missingValueError(place, cell.empty() ? "empty" : excerpt(cell));
        throw InputError("{} is {}, not a number", place, excerpt(cell));
    }

    void keepText(std::string cell, Index row, std::size_t column)
    {
        const FieldRole role = m_roles[column];
        if (role != FieldRole::Unknown)
            requireUtf8(cell, m_layout.rows[row].number);
        if (role == FieldRole::Labels)
            m_samples.classes[row] = classInCell(cell, m_layout.dialect.decimal);
        else if (role == FieldRole::Names)
            m_samples.names[row] = std::move(cell);
        else if (role == FieldRole::Domains)
            m_samples.domains[row] = std::move(cell);
        else if (role == FieldRole::Queries)
            m_isQuery[row] = numberInCell(cell, m_layout.dialect.decimal).value_or(0);
    }

    const TableLayout &m_layout;
    const ColumnRoles &m_roles;
    MissingValues m_missing;
    Samples &m_samples;
    std::vector<double> m_isQuery;
};

void parseRows(const TextFile &file, const TextLines &rows, Index width, RowParser &parser,
               RunContext &context)
{
    std::mutex mutex;
    Index done = 0;
    std::map<Index, std::string> failures; // By block, so that the first in the file is reported.
    const auto parseBlock = [&](Index first, Index size) {
        std::unique_lock lock(mutex);
        if (!failures.empty() && failures.begin()->first < first)
            return;
        context.report(double(done) / double(rows.size()), "reading the table");
        done += size;
        lock.unlock();
        try {
            for (Index row = first; row < first + size; ++row)
                parser.parse(row);
        } catch (const InputError &error) {
            lock.lock();
            failures[first] = error.what();
        }
        file.release({rows[first].text.begin(), rows[first + size - 1].text.end()});
    };
    forEachBlock(std::ssize(rows), cellsPerBlock / width + 1, parseBlock, context.stop());
    if (!failures.empty())
        throw InputError("{}", failures.begin()->second);
}

/// Puts the features in the order of another table's header, if it names them all.
void reorder(Matrix &features, TableLayout &layout, const ColumnRoles &roles,
             const std::string &order)
{
    const std::string list = '+' + order + '+';
    std::map<std::size_t, Index> byPlace;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        if (roles[column] == FieldRole::Features)
            byPlace.emplace(list.find('+' + layout.header[column] + '+'), byPlace.size());
    }
    const auto columns = std::views::values(byPlace) | std::ranges::to<Indices>();
    if (byPlace.contains(std::string::npos) || std::ssize(columns) != features.cols()
        || std::ranges::is_sorted(columns))
        return;
    for (auto row : features.rowwise())
        row = RowVector(row(columns));
    layout.notes.emplace_back("the columns are matched by name with those of the first table");
}

/// For a table with a sample in each column: the header then names the samples.
void transpose(Samples &samples, const TableLayout &layout, const ColumnRoles &roles)
{
    requireRoomFor(double(samples.features.rows()), double(samples.features.cols()), 2);
    samples = {.features = samples.features.transpose()};
    for (std::size_t column = 0; layout.hasHeader && column < roles.size(); ++column) {
        if (roles[column] == FieldRole::Features)
            samples.names.push_back(layout.header[column]);
    }
}

} // namespace

std::string classInCell(const std::string &cell, char decimal)
{
    // "-" and "none" may well be classes.
    if (std::ranges::contains(names("?", "NA", "N/A", "#N/A", "<NA>", "NULL"), cell))
        return {};
    if (const auto number = cell.contains(',') ? numberInCell(cell, decimal) : std::nullopt)
        return formatReal(*number);
    // The apostrophe with which csvLine() keeps a formula from running.
    return cell.starts_with('\'') && cell.find_first_of("=+-@") == 1 ? cell.substr(1) : cell;
}

Samples readTable(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    TableLayout layout = findTableLayout(file.lines(true, context.stop()), options);
    ReadOptions columnOptions = options;
    if (options.samples == Orientation::Columns)
        columnOptions.labels = noneOption;
    const ColumnRoles roles = findColumnRoles(layout, columnOptions);
    const Index width = std::ranges::count(roles, FieldRole::Features);
    if (width == 0)
        throw InputError("no column holds numbers to use as features");

    Samples samples{.features = allocateFeatures(std::ssize(layout.rows), width)};
    RowParser parser(layout, roles, options.missing, samples);
    parseRows(file, layout.rows, width, parser, context);
    samples.queryRows = parser.queryRows();
    samples.reading = readingOf(roles, layout.header);
    if (options.samples == Orientation::Columns)
        transpose(samples, layout, roles);
    else if (!options.order.empty())
        reorder(samples.features, layout, roles, options.order);
    samples.reading.merge(readingOf(layout));
    samples.notes = std::move(layout.notes);
    return samples;
}

} // namespace shiftlab
