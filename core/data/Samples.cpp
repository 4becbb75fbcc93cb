#include "core/data/Samples.h"

#include "core/base/Memory.h"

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

void fillMissingValues(Matrix &features, MissingValues policy)
{
    RowVector sums = RowVector::Zero(features.cols());
    RowVector counts = sums;
    for (Index row = 0; policy == MissingValues::Mean && row < features.rows(); ++row) {
        const auto known = features.row(row).array().isFinite();
        sums += known.select(features.row(row), 0);
        counts += known.cast<double>().matrix();
    }
    const RowVector filling = sums.cwiseQuotient(counts.cwiseMax(1));
    for (auto row : features.rowwise())
        row = row.array().isFinite().select(row, filling);
}

} // namespace

Samples Samples::subset(const Indices &rows) const
{
    requireMemory(8 * double(features.size() + std::ssize(rows) * features.cols()), "the dataset");
    Indices queries;
    for (Index i = 0; i < std::ssize(rows); ++i) {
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
            reading};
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

InputError missingValueError(std::string_view place, std::string_view value)
{
    return InputError("{} is {}; correct it, or add missing=drop, missing=mean or missing=zero",
                      place, value);
}

Index handleMissingValues(Samples &samples, MissingValues policy)
{
    Matrix &features = samples.features;
    if (std::isfinite(features.sum()))
        return 0;
    Index missing = 0;
    Indices wholeRows;
    for (Index row = 0; row < features.rows(); ++row) {
        const Index before = missing;
        const bool suspect = !std::isfinite(features.row(row).sum());
        for (Index column = 0; suspect && column < features.cols(); ++column) {
            const double value = features(row, column);
            missing += std::isfinite(value) ? 0 : 1;
            if (missing > 0 && policy == MissingValues::Refuse) {
                throw missingValueError(fmt::format("row {}, column {}", row + 1, column + 1),
                                        std::isnan(value) ? "NaN" : "infinite");
            }
        }
        if (missing == before)
            wholeRows.push_back(row);
    }
    if (missing == 0)
        return 0;

    std::string outcome = policy == MissingValues::Mean ? "set to the column's mean" : "set to 0";
    if (policy == MissingValues::Drop) {
        if (wholeRows.empty())
            throw InputError("every row has a missing value; try missing=mean");
        outcome = counted(features.rows() - std::ssize(wholeRows), "row") + " dropped";
        samples = samples.subset(wholeRows);
    } else {
        fillMissingValues(features, policy);
    }
    samples.notes.push_back(fmt::format("{}: {}", counted(missing, "missing value"), outcome));
    return missing;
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
    for (Index row = 1; row < features.rows() && !columns.empty(); ++row)
        std::erase_if(columns,
                      [&](Index column) { return features(row, column) != features(0, column); });
    return columns;
}

Dataset datasetOf(Samples samples)
{
    Dataset dataset{.features = std::move(samples.features),
                    .sampleNames = std::move(samples.names),
                    .representation = std::move(samples.representation),
                    .notes = std::move(samples.notes),
                    .queryRows = std::move(samples.queryRows),
                    .reading = std::move(samples.reading)};
    dataset.setLabels(samples.classes.distinct());
    if (dataset.hasLabels()) {
        const Labels ofSpelling = std::exchange(dataset.labels, samples.classes.codes());
        for (int &label : dataset.labels)
            label = ofSpelling[label];
    }
    return dataset;
}

} // namespace shiftlab
