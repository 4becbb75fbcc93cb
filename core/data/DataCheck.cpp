#include "core/data/DataCheck.h"

#include "core/base/Hash.h"
#include "core/base/Threads.h"
#include "core/data/Samples.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

/// The hash of each distinct row, ascending, with the first row that has it.
using RowIndex = std::vector<std::pair<std::uint64_t, Index>>;

/// Of a positive semi-definite matrix.
Index rankOfProducts(Matrix products)
{
    // Cholesky proves the usual case, full rank, in a tenth of the time that eigenvalues take.
    Matrix lowered = products;
    lowered.diagonal().array() -= 1e-11 * products.trace();
    if (Cholesky::attempt(std::move(lowered)))
        return products.rows();
    return numericalRank(eigenvalues(std::move(products)));
}

/// The rank after centring. Columns are scaled alike, since units far apart would hide each other.
Index rankOfRows(const Matrix &rows, const Indices &columns, const std::stop_token &stop)
{
    constexpr double leastSpread = 1e-200;
    if (rows.rows() > rows.cols()) {
        const Matrix products = covariance(rows, stop)(columns, columns);
        const Vector scale = products.diagonal().array().max(leastSpread).rsqrt();
        return rankOfProducts(scale.asDiagonal() * products * scale.asDiagonal());
    }
    // Differences from the first row span what the centred rows do.
    Matrix differences = rows.bottomRows(rows.rows() - 1).rowwise() - rows.row(0);
    const RowVector spread = differences.cwiseAbs2().colwise().sum();
    const RowVector scale = spread.array().max(leastSpread).rsqrt();
    differences.array().rowwise() *= scale.array();
    throwIfCancelled(stop);
    return rankOfProducts(rowProducts(differences));
}

std::optional<Index> rankOf(const Matrix &features, const Indices &varying,
                            const std::stop_token &stop)
{
    if (std::min(features.rows(), features.cols()) > widestForRank)
        return std::nullopt;
    if (varying.empty())
        return 0;
    // Some of the rows usually show that the rank is full.
    if (const Index step = features.rows() / (3 * features.cols()); step > 1) {
        const Matrix some =
            features(Eigen::seq(0, features.rows() - 1, step), Eigen::placeholders::all);
        if (rankOfRows(some, varying, stop) == std::ssize(varying))
            return std::ssize(varying);
    }
    return rankOfRows(features, varying, stop);
}

/// Rows of zeros are counted apart: they are no sign of a copy.
RowIndex indexRows(const Matrix &features, DatasetCheck &check, const std::stop_token &stop)
{
    RowIndex index(features.rows());
    forEachBlock(
        features.rows(), 1024,
        [&](Index first, Index size) {
            for (Index row = first; row < first + size; ++row) {
                const std::span values(features.row(row).data(), features.cols());
                const bool zero =
                    std::ranges::all_of(values, [](double value) { return value == 0; });
                index[row] = {hashOf(bytesOf(values)), zero ? -1 : row};
            }
        },
        stop);
    check.zeroRows =
        Index(std::erase_if(index, [](const auto &entry) { return entry.second < 0; }));
    const auto halves = index.begin() + std::ssize(index) / 2;
    parallelFor(
        2,
        [&](Index half) {
            half == 0 ? std::sort(index.begin(), halves) : std::sort(halves, index.end());
        },
        stop);
    std::inplace_merge(index.begin(), halves, index.end());
    const auto repeats = std::ranges::unique(index, {}, &RowIndex::value_type::first);
    check.repeatedRows = std::ssize(repeats);
    index.erase(repeats.begin(), repeats.end());
    return index;
}

DatasetCheck checkDataset(const Dataset &dataset, RowIndex &index, const std::stop_token &stop)
{
    DatasetCheck check{.name = dataset.name,
                       .constantColumns = constantColumnsOf(dataset.features),
                       .missingValues = dataset.missingValues,
                       .fullRank = std::min(dataset.size() - 1, dataset.width())};
    Indices varying;
    std::ranges::set_difference(std::views::iota(Index(0), dataset.width()), check.constantColumns,
                                std::back_inserter(varying));
    index = indexRows(dataset.features, check, stop);
    check.rank = rankOf(dataset.features, varying, stop);
    return check;
}

PairCheck checkPair(const Dataset &first, const Dataset &second, const RowIndex &firstRows,
                    const RowIndex &secondRows)
{
    PairCheck check{first.name, second.name, first.width() == second.width(),
                    classesOnlyIn(first, second), classesOnlyIn(second, first)};
    for (const auto &[hash, row] : firstRows) {
        const auto copy =
            std::ranges::lower_bound(secondRows, hash, {}, &RowIndex::value_type::first);
        if (copy != secondRows.end() && copy->first == hash)
            check.sharedRows.emplace_back(row, copy->second);
    }
    std::ranges::sort(check.sharedRows);
    return check;
}

/// "none", or "3: a, b, c".
Finding listing(std::string subject, std::string check, const Strings &items)
{
    return {std::move(subject), std::move(check),
            items.empty() ? "none" : fmt::format("{} ({})", items.size(), abridged(items)),
            !items.empty()};
}

void addFindings(const DatasetCheck &check, std::vector<Finding> &findings)
{
    const auto addCount = [&](const char *what, Index count) {
        findings.push_back(
            {check.name, what, count == 0 ? "none" : std::to_string(count), count > 0});
    };
    Strings columns;
    for (const Index column : check.constantColumns)
        columns.push_back(std::to_string(column + 1));
    findings.push_back(listing(check.name, "constant columns", columns));
    findings.push_back({check.name, "rank",
                        check.rank ? fmt::format("{} of a possible {}", *check.rank, check.fullRank)
                                   : fmt::format("not computed past {0} x {0}", widestForRank),
                        check.rank.value_or(check.fullRank) < check.fullRank});
    addCount("missing values", check.missingValues);
    addCount("all-zero rows", check.zeroRows);
    addCount("repeated rows", check.repeatedRows);
}

void addFindings(const PairCheck &check, std::vector<Finding> &findings)
{
    const std::string subject = check.first + " and " + check.second;
    findings.push_back({subject, "number of features", check.sameWidth ? "the same" : "different",
                        !check.sameWidth});
    findings.push_back(
        listing(subject, "classes only in " + check.first, check.classesOnlyInFirst));
    findings.push_back(
        listing(subject, "classes only in " + check.second, check.classesOnlyInSecond));
    Strings rows;
    for (const auto &[row, copy] : check.sharedRows)
        rows.push_back(fmt::format("{} = {}", row + 1, copy + 1));
    findings.push_back(listing(subject, "rows in both", rows));
}

} // namespace

DataCheck checkData(const std::vector<SharedDataset> &datasets, RunContext &context)
{
    DataCheck check;
    std::vector<RowIndex> rows(datasets.size());
    for (std::size_t i = 0; i < datasets.size(); ++i) {
        context.report(double(i) / double(datasets.size()), "checking " + datasets[i]->name);
        check.datasets.push_back(checkDataset(*datasets[i], rows[i], context.stop()));
        for (std::size_t earlier = 0; earlier < i; ++earlier)
            check.pairs.push_back(
                checkPair(*datasets[earlier], *datasets[i], rows[earlier], rows[i]));
    }
    return check;
}

std::vector<Finding> findingsOf(const DataCheck &check)
{
    std::vector<Finding> findings;
    for (const DatasetCheck &dataset : check.datasets)
        addFindings(dataset, findings);
    for (const PairCheck &pair : check.pairs)
        addFindings(pair, findings);
    return findings;
}

Strings classesOnlyIn(const Dataset &dataset, const Dataset &other)
{
    const std::set<std::string_view> present(other.classNames.begin(), other.classNames.end());
    Strings only = dataset.classNames;
    std::erase_if(
        only, [&](const std::string &name) { return present.empty() || present.contains(name); });
    return only;
}

} // namespace shiftlab
