#include "core/data/DataCheck.h"

#include "core/data/CellText.h"
#include "core/data/Gaps.h"
#include "core/data/NameIndex.h"
#include "core/data/Samples.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"

#include <ranges>

namespace shiftlab {
namespace {

/// The rank of a positive semi-definite matrix.
Index rankOfProducts(Matrix products)
{
    // If the Cholesky factorisation succeeds, the rank is full. That is the usual case, and it
    // takes a tenth of the time that eigenvalues do.
    Matrix lowered = products;
    lowered.diagonal().array() -= 1e-11 * products.trace();
    if (Cholesky::attempt(std::move(lowered)))
        return products.rows();
    return numericalRank(eigenvalues(std::move(products)));
}

/// The rank after centring. Columns are standardised, or one in small units would count as zero.
Index rankOfRows(const Matrix &rows, const Indices &columns, const std::stop_token &stop)
{
    constexpr double leastSpread = 1e-200;
    if (rows.rows() > rows.cols()) {
        const Matrix products = covariance(rows, stop)(columns, columns);
        const Vector scale = products.diagonal().array().max(leastSpread).rsqrt();
        return rankOfProducts(scale.asDiagonal() * products * scale.asDiagonal());
    }
    // The differences from the first row span the same space as the centred rows.
    Matrix differences = rows.bottomRows(rows.rows() - 1).rowwise() - rows.row(0);
    const RowVector spread = differences.cwiseAbs2().colwise().sum();
    const RowVector scale = spread.array().max(leastSpread).rsqrt();
    differences.array().rowwise() *= scale.array();
    throwIfCancelled(stop);
    return rankOfProducts(rowProducts(differences));
}

Index rankOf(const Matrix &features, const Indices &varying, const std::stop_token &stop)
{
    if (varying.empty())
        return 0;
    // A sample of the rows is usually enough to show that the rank is full.
    if (const Index step = features.rows() / (3 * features.cols()); step > 1) {
        const Matrix some =
            features(Eigen::seq(0, features.rows() - 1, step), Eigen::placeholders::all);
        if (rankOfRows(some, varying, stop) == std::ssize(varying))
            return std::ssize(varying);
    }
    return rankOfRows(features, varying, stop);
}

/// The chosen columns, with each one's mean in its gaps.
Matrix withoutGaps(const Matrix &features, const Indices &columns)
{
    Samples samples{.features = features(Eigen::placeholders::all, columns)};
    handleMissingValues(samples, MissingValues::Mean);
    return std::move(samples.features);
}

/// Categories have no order, so their indices take no part in the rank.
void checkRank(const Dataset &dataset, DatasetCheck &check, const std::stop_token &stop)
{
    Indices measured;
    Indices varying; // Positions within `measured`.
    for (Index column = 0; column < dataset.width(); ++column) {
        if (columnOf(dataset, column).type == ColumnType::Category)
            continue;
        if (!std::ranges::binary_search(check.constantColumns, column))
            varying.push_back(std::ssize(measured));
        measured.push_back(column);
    }
    check.fullRank = std::min(dataset.size() - 1, std::ssize(measured));
    if (std::min(dataset.size(), std::ssize(measured)) > widestForRank)
        return;
    if (std::ssize(measured) == dataset.width() && !std::isnan(dataset.features.sum()))
        check.rank = rankOf(dataset.features, varying, stop);
    else
        check.rank = rankOf(withoutGaps(dataset.features, measured), varying, stop);
}

DatasetCheck checkDataset(const Dataset &dataset, const std::stop_token &stop)
{
    DatasetCheck check{.name = dataset.name,
                       .constantColumns = constantColumnsOf(dataset.features),
                       .repeatedRows = countRepeatedRows(dataset, stop),
                       .missingValues = dataset.missingValues};
    for (const Index column : check.constantColumns)
        check.constantTitles.push_back(columnTitle(dataset, column));
    if (holdsOnlyNumbers(dataset.columns)) {
        for (const auto row : dataset.features.rowwise())
            check.zeroRows += (row.array() == 0).all() ? 1 : 0;
    }
    checkRank(dataset, check, stop);
    return check;
}

/// Empty unless both lists have names.
Strings namesOnlyIn(const Strings &own, const Strings &others)
{
    const auto matches = matchNames(own, others);
    Strings only;
    for (std::size_t i = 0; !others.empty() && i < own.size(); ++i) {
        if (!matches[i])
            only.push_back(own[i]);
    }
    return only;
}

PairCheck checkPair(const Dataset &first, const Dataset &second, const std::stop_token &stop)
{
    const Strings firstColumns = columnNames(first.columns);
    const Strings secondColumns = columnNames(second.columns);
    PairCheck check{.first = first.name,
                    .second = second.name,
                    .sameWidth = first.width() == second.width(),
                    .bothNamed = !firstColumns.empty() && !secondColumns.empty(),
                    .columnsOnlyInFirst = namesOnlyIn(firstColumns, secondColumns),
                    .columnsOnlyInSecond = namesOnlyIn(secondColumns, firstColumns),
                    .bothLabelled = first.hasLabels() && second.hasLabels(),
                    .classesOnlyInFirst = classesOnlyIn(first, second),
                    .classesOnlyInSecond = classesOnlyIn(second, first)};
    for (const auto &[row, copy] : rowsInBoth(first, second, stop))
        check.sharedRows.emplace_back(first.fileRow(row), second.fileRow(copy));
    return check;
}

/// A finding whose result is "none", or a count with examples such as "3 (a, b, c)".
Finding listing(std::string subject, std::string check, const Strings &items,
                Evidence evidence = Evidence::None, std::string dataset = {},
                std::string other = {})
{
    return {std::move(subject),
            std::move(check),
            items.empty() ? "none" : fmt::format("{} ({})", items.size(), abridged(items)),
            !items.empty(),
            evidence,
            std::move(dataset),
            std::move(other)};
}

void addFindings(const DatasetCheck &check, std::vector<Finding> &findings)
{
    const auto addCount = [&](const char *what, Index count, Evidence evidence) {
        findings.push_back({check.name, what, count == 0 ? "none" : std::to_string(count),
                            count > 0, evidence, check.name});
    };
    findings.push_back(listing(check.name, "constant columns", check.constantTitles));
    findings.push_back({check.name, "rank",
                        check.rank ? fmt::format("{} of a possible {}", *check.rank, check.fullRank)
                                   : fmt::format("not computed past {0} x {0}", widestForRank),
                        check.rank.value_or(check.fullRank) < check.fullRank});
    addCount("missing values", check.missingValues, Evidence::Gaps);
    addCount("all-zero rows", check.zeroRows, Evidence::ZeroRows);
    addCount("repeated rows", check.repeatedRows, Evidence::RepeatedRows);
}

void addFindings(const PairCheck &check, std::vector<Finding> &findings)
{
    const std::string subject = check.first + " and " + check.second;
    const auto addOnlyIn = [&](const std::string &what, const Strings &first, const Strings &second,
                               Evidence evidence) {
        findings.push_back(listing(subject, what + " only in " + check.first, first, evidence,
                                   check.first, check.second));
        findings.push_back(listing(subject, what + " only in " + check.second, second, evidence,
                                   check.second, check.first));
    };
    if (check.bothNamed)
        addOnlyIn("columns", check.columnsOnlyInFirst, check.columnsOnlyInSecond, Evidence::None);
    else
        findings.push_back({subject, "number of features",
                            check.sameWidth ? "the same" : "different", !check.sameWidth});
    if (check.bothLabelled)
        addOnlyIn("classes", check.classesOnlyInFirst, check.classesOnlyInSecond,
                  Evidence::LoneClasses);
    Strings rows;
    for (const auto &[row, copy] : check.sharedRows)
        rows.push_back(fmt::format("{} = {}", row + 1, copy + 1));
    findings.push_back(
        listing(subject, "rows in both", rows, Evidence::SharedRows, check.first, check.second));
}

} // namespace

DataCheck checkData(const std::vector<SharedDataset> &datasets, RunContext &context)
{
    DataCheck check;
    for (std::size_t i = 0; i < datasets.size(); ++i) {
        context.report(double(i) / double(datasets.size()), "checking " + datasets[i]->name);
        check.datasets.push_back(checkDataset(*datasets[i], context.stop()));
        for (std::size_t earlier = 0; earlier < i; ++earlier)
            check.pairs.push_back(checkPair(*datasets[earlier], *datasets[i], context.stop()));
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
    return namesOnlyIn(dataset.classNames, other.classNames);
}

} // namespace shiftlab
