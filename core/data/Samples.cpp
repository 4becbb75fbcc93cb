#include "core/data/Samples.h"

#include "core/base/Memory.h"
#include "core/data/Levels.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace shiftlab {
namespace {

constexpr double longestSide = 50'000'000;
constexpr std::size_t mostDomains = 100;

Strings picked(const Strings &values, const Indices &rows)
{
    Strings result;
    for (std::size_t i = 0; !values.empty() && i < rows.size(); ++i)
        result.push_back(values[rows[i]]);
    return result;
}

} // namespace

Samples Samples::subset(const Indices &rows) const
{
    requireMemory(8 * double(features.size() + std::ssize(rows) * features.cols()), "the dataset");
    Indices queries;
    Indices rowsInFile;
    for (Index i = 0; i < std::ssize(rows); ++i) {
        rowsInFile.push_back(fileRows.empty() ? rows[i] : fileRows[rows[i]]);
        if (std::ranges::binary_search(queryRows, rows[i]))
            queries.push_back(i);
    }
    return {features(rows, Eigen::placeholders::all),
            classes.subset(rows),
            picked(names, rows),
            domains.subset(rows),
            queries,
            representation,
            notes,
            reading,
            columns,
            fileColumns,
            keys.subset(rows),
            std::ssize(rows) == features.rows() ? fileRows : rowsInFile};
}

Indices chosenDomains(const Strings &domains, const std::string &wanted)
{
    if (const auto found = std::ranges::find(domains, wanted); found != domains.end())
        return {found - domains.begin()};
    if (!wanted.empty()) {
        throw InputError("there is no domain '{}'; it holds {}", wanted,
                         domains.empty() ? "a single, unnamed one" : abridged(domains));
    }
    Indices all(domains.size());
    std::ranges::iota(all, 0);
    return all;
}

std::vector<Samples> splitByDomain(Samples samples, const std::string &wanted)
{
    const Strings &domains = samples.domains.distinct();
    std::vector<Indices> rows(domains.size());
    for (Index row = 0; row < samples.domains.size(); ++row) {
        const int domain = samples.domains.codes()[row];
        if (domains[domain].empty())
            throw InputError("sample {} has no domain; give it one, or add domains=none", row + 1);
        rows[domain].push_back(row);
    }
    const Indices chosen = chosenDomains(domains, wanted);
    if (chosen.size() > mostDomains) {
        throw InputError("it holds {} domains, and the limit is {}; choose one with domain=NAME",
                         domains.size(), mostDomains);
    }
    std::vector<Samples> parts;
    for (const Index i : chosen) {
        parts.push_back(samples.subset(rows[i]));
        parts.back().reading["domain"] = domains[i];
    }
    if (parts.empty())
        parts.push_back(std::move(samples));
    return parts;
}

void requireRoomFor(double rows, double columns, double copies)
{
    const std::string shape = fmt::format("a {:.0f} x {:.0f} matrix", rows, columns);
    requireMemory(8 * rows * columns * copies, shape);
    if (std::max(rows, columns) > longestSide)
        throw InputError("{} is past the limit of {:.0f} rows or columns", shape, longestSide);
}

Matrix allocateFeatures(Index rows, Index columns)
{
    requireRoomFor(double(rows), double(columns));
    return {rows, columns};
}

Indices constantColumnsOf(const Matrix &features)
{
    Indices columns(features.cols());
    std::ranges::iota(columns, 0);
    RowVector first = RowVector::Constant(features.cols(), std::nan(""));
    for (Index row = 0; row < features.rows() && !columns.empty(); ++row) {
        std::erase_if(columns, [&](Index column) {
            const double value = features(row, column);
            if (std::isnan(first[column]))
                first[column] = value;
            return value != first[column] && !std::isnan(value);
        });
    }
    return columns;
}

void makeNamesDistinct(std::vector<Column> &columns)
{
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::string &name = columns[i].name;
        name = name.empty() ? fmt::format("feature {}", i + 1) : name;
        if (const int count = ++uses[name]; count > 1)
            name += fmt::format(" ({})", count);
    }
}

Dataset datasetOf(Samples samples, const ReadOptions &options)
{
    Levels classes = levelsOf(samples.classes, samples.classes.distinct(), options);
    Dataset dataset{.features = std::move(samples.features),
                    .classNames = std::move(classes.names),
                    .sampleNames = std::move(samples.names),
                    .representation = std::move(samples.representation),
                    .notes = std::move(samples.notes),
                    .queryRows = std::move(samples.queryRows),
                    .reading = std::move(samples.reading),
                    .columns = std::move(samples.columns),
                    .fileRows = std::move(samples.fileRows)};
    if (dataset.hasLabels())
        dataset.labels = samples.classes.codes();
    for (int &label : dataset.labels)
        label = classes.ofSpelling[label];
    if (!classes.merged.empty()) {
        dataset.notes.push_back(fmt::format("among the classes, read {}; to keep them apart, add "
                                            "match-case=yes",
                                            abridged(classes.merged, 3)));
    }
    for (FileColumn &column : samples.fileColumns) {
        if (column.role == FieldRole::Unknown)
            dataset.leftOut.emplace_back(std::move(column.name), std::move(column.reason));
    }
    return dataset;
}

} // namespace shiftlab
