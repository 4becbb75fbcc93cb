#include "core/base/Threads.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/TextFormats.h"

#include <mutex>
#include <ranges>

namespace shiftlab {
namespace {

constexpr Index cellsPerBlock = 100'000;

/// Parses consecutive rows. Their features and names go straight to their places in the samples.
class BlockParser
{
public:
    BlockParser(const TableLayout &layout, const ColumnRoles &roles, MissingValues missing,
                Samples &samples)
        : m_layout(layout), m_roles(roles), m_missing(missing), m_samples(samples)
    {
    }

    void parse(Index first, Index size)
    {
        // The number of features that follow one another from each column.
        std::vector<std::size_t> runs(m_roles.size() + 1);
        for (std::size_t column = m_roles.size(); column-- > 0;)
            runs[column] = m_roles[column] == FieldRole::Features ? runs[column + 1] + 1 : 0;
        m_labels.reserve(size);
        for (Index row = first; row < first + size; ++row)
            parseRow(row, runs);
    }

    /// Adds the rest, once the earlier blocks have.
    void finish() const
    {
        Strings classes;
        for (const std::string &cell : m_labels.distinct())
            classes.push_back(classInCell(cell, m_layout.dialect.decimal));
        m_samples.classes.append(m_labels, classes);
        m_samples.domains.append(m_domains, m_domains.distinct());
        m_samples.queryRows.append_range(m_queryRows);
    }

private:
    void parseRow(Index row, const std::vector<std::size_t> &runs)
    {
        const TextLine &line = m_layout.rows[row];
        CellReader cells(line.text, m_layout.dialect);
        double *feature = m_samples.features.row(row).data();
        for (std::size_t column = 0; column < m_roles.size();) {
            if (cells.atEnd() && m_roles[column] != FieldRole::Unknown)
                refuseLength(line);
            if (runs[column] == 0) {
                keepText(cells.text(), row, column++);
            } else if (const std::size_t count = cells.plainNumbers({feature, runs[column]})) {
                feature += count;
                column += count;
            } else {
                *feature++ = unusualNumber(cells.text(), row, column++);
            }
        }
        while (!cells.atEnd()) {
            if (!cells.text().empty())
                refuseLength(line);
        }
    }

    [[noreturn]] void refuseLength(const TextLine &line) const
    {
        throw InputError("line {} has {}, and the table has {}", line.number,
                         counted(std::ssize(cellsOf(line.text, m_layout.dialect)), "cell"),
                         counted(std::ssize(m_roles), "column"));
    }

    double unusualNumber(std::string_view cell, Index row, std::size_t column) const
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

    void keepText(std::string_view cell, Index row, std::size_t column)
    {
        const FieldRole role = m_roles[column];
        bool isNew = role == FieldRole::Names;
        if (role == FieldRole::Labels)
            isNew = m_labels.add(cell);
        else if (role == FieldRole::Names)
            m_samples.names[row] = unguarded(std::string(cell));
        else if (role == FieldRole::Domains)
            isNew = m_domains.add(cell);
        else if (role == FieldRole::Queries
                 && numberInCell(cell, m_layout.dialect.decimal).value_or(0) != 0)
            m_queryRows.push_back(row);
        if (isNew)
            requireUtf8(cell, m_layout.rows[row].number);
    }

    const TableLayout &m_layout;
    const ColumnRoles &m_roles;
    MissingValues m_missing;
    Samples &m_samples;
    TextColumn m_labels;
    TextColumn m_domains;
    Indices m_queryRows;
};

void parseRows(const TextFile &file, const TextLines &rows, Index width, const BlockParser &fresh,
               RunContext &context)
{
    std::mutex mutex;
    Index done = 0;
    std::map<Index, std::string> failures; // By block, so that the first in the file is reported.
    const Index blockSize = cellsPerBlock / width + 1;
    std::vector parsers(rows.size() / blockSize + 1, fresh);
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
    std::ranges::for_each(parsers, &BlockParser::finish);
}

/// Puts the features in the order of another table's header, if it names them all.
void reorder(Matrix &features, TableLayout &layout, const ColumnRoles &roles,
             const std::string &order)
{
    const std::string list = '+' + order + '+';
    std::map<std::size_t, Index> byPlace;
    Strings unmatched;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        if (roles[column] != FieldRole::Features)
            continue;
        const std::size_t place = list.find('+' + layout.header[column] + '+');
        if (place == std::string::npos || !byPlace.emplace(place, byPlace.size()).second)
            unmatched.push_back(layout.header[column]);
    }
    const auto columns = std::views::values(byPlace) | std::ranges::to<Indices>();
    if (std::ranges::is_sorted(columns))
        return;
    if (!unmatched.empty()) {
        layout.notes.push_back("the columns are in another order than the first table's, and stay "
                               "so, since it has no match for "
                               + abridged(unmatched, 3));
        return;
    }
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

Samples readTable(const TextFile &file, const ReadOptions &options, RunContext &context)
{
    TableLayout layout = findTableLayout(file.records(context.stop()), options);
    ReadOptions columnOptions = options;
    if (options.samples == Orientation::Columns)
        columnOptions.labels = noneOption;
    const ColumnRoles roles = findColumnRoles(layout, columnOptions);
    const Index width = std::ranges::count(roles, FieldRole::Features);
    if (width == 0)
        throw InputError("no column holds numbers to use as features");

    Samples samples{.features = allocateFeatures(std::ssize(layout.rows), width)};
    samples.names.resize(std::ranges::contains(roles, FieldRole::Names) ? layout.rows.size() : 0);
    samples.classes.reserve(samples.features.rows());
    parseRows(file, layout.rows, width, {layout, roles, options.missing, samples}, context);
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
