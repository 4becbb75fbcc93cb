#include "core/data/DataCheck.h"

#include "core/base/Hash.h"
#include "core/linalg/Statistics.h"

#include <ranges>
#include <set>
#include <unordered_map>

namespace shiftlab {
namespace {

/// The first row with each content, by its hash. Rows of zeros are no sign of a copy.
using RowIndex = std::unordered_map<std::uint64_t, Index>;

Index rankOf(Matrix rows, const std::stop_token &stop)
{
    // Columns in very different units would hide each other.
    rows.rowwise() -= RowVector(rows.row(0));
    const RowVector mean = columnMeans(rows);
    const RowVector spread = columnScatter(rows, mean).cwiseSqrt();
    rows =
        (rows.rowwise() - mean).array().rowwise() / (spread.array() > 0).select(spread.array(), 1);
    throwIfCancelled(stop);
    return numericalRank(eigenvalues(rows.rows() > rows.cols() ? covariance(rows, stop)
                                                               : Matrix(rows * rows.transpose())));
}

std::optional<Index> rankOf(const Matrix &features, Index constantColumns,
                            const std::stop_token &stop)
{
    if (std::min(features.rows(), features.cols()) > widestForRank)
        return std::nullopt;
    const Index most = features.cols() - constantColumns;
    if (most == 0)
        return 0;
    // Some of the rows usually show that the rank is full.
    if (const Index step = features.rows() / (3 * features.cols()); step > 1) {
        const auto some = Eigen::seq(0, features.rows() - 1, step);
        if (rankOf(features(some, Eigen::placeholders::all), stop) == most)
            return most;
    }
    return rankOf(features, stop);
}

DatasetCheck checkDataset(const Dataset &dataset, RowIndex &index, const std::stop_token &stop)
{
    const Matrix &features = dataset.features;
    DatasetCheck check{.name = dataset.name,
                       .missingValues = dataset.missingValues,
                       .fullRank = std::min(dataset.size() - 1, dataset.width())};
    check.constantColumns =
        std::views::iota(Index(0), dataset.width()) | std::ranges::to<Indices>();
    for (Index row = 0; row < dataset.size(); ++row) {
        throwIfCancelled(stop);
        std::erase_if(check.constantColumns,
                      [&](Index column) { return features(row, column) != features(0, column); });
        const std::span values(features.row(row).data(), dataset.width());
        if (std::ranges::all_of(values, [](double value) { return value == 0; }))
            ++check.zeroRows;
        else if (!index.try_emplace(hashOf(bytesOf(values)), row).second)
            ++check.repeatedRows;
    }
    check.rank = rankOf(features, std::ssize(check.constantColumns), stop);
    return check;
}

PairCheck checkPair(const Dataset &first, const Dataset &second, const RowIndex &firstRows,
                    const RowIndex &secondRows)
{
    PairCheck check{first.name, second.name, first.width() == second.width(),
                    classesOnlyIn(first, second), classesOnlyIn(second, first)};
    for (const auto &[hash, row] : firstRows) {
        if (const auto copy = secondRows.find(hash); copy != secondRows.end())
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
