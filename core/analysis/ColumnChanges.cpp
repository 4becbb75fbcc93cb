#include "core/analysis/ColumnChanges.h"

#include "core/base/Random.h"
#include "core/data/CellText.h"

#include <cmath>
#include <ranges>

namespace shiftlab {

namespace {

constexpr Index mostRows = 2000;
constexpr Index numberBins = 12;
constexpr std::size_t mostCategoryBins = 7;

/// One dataset's cells in one column.
struct Cells
{
    explicit Cells(const Vector &all) : count(double(all.size()))
    {
        std::ranges::copy_if(all, std::back_inserter(known),
                             [](double cell) { return !std::isnan(cell); });
        std::ranges::sort(known);
    }

    double gapShare() const { return 1 - double(known.size()) / count; }
    double quantile(double share) const
    {
        return known[std::size_t(share * double(known.size() - 1))];
    }
    double countUpTo(double value) const
    {
        return double(std::ranges::upper_bound(known, value) - known.begin());
    }
    double shareOf(double value) const
    {
        return double(std::ranges::equal_range(known, value).size()) / count;
    }

    double count;
    std::vector<double> known; ///< Ascending.
};

Matrix sampledCells(const Dataset &dataset, const ColumnEncoder &encoder)
{
    const Indices rows = Random(0).sample(dataset.size(), std::min(mostRows, dataset.size()));
    Dataset sample{.name = dataset.name,
                   .features = dataset.features(rows, Eigen::placeholders::all)};
    sample.columns = dataset.columns;
    return encoder.aligned(sample);
}

double kolmogorovSmirnov(const Cells &a, const Cells &b)
{
    // Gaps count as a value above all others.
    double largest = 0;
    auto x = a.known.begin();
    auto y = b.known.begin();
    while (x != a.known.end() && y != b.known.end()) {
        const double value = std::min(*x, *y);
        const auto isAbove = [value](double cell) { return cell > value; };
        x = std::find_if(x, a.known.end(), isAbove);
        y = std::find_if(y, b.known.end(), isAbove);
        largest = std::max(largest, std::abs(double(x - a.known.begin()) / a.count
                                             - double(y - b.known.begin()) / b.count));
    }
    return std::max(largest, std::abs(a.gapShare() - b.gapShare()));
}

std::string valueText(const Column &column, double value)
{
    return column.type == ColumnType::Date ? cellText(column, std::floor(value))
                                           : formatReal(*parseReal(fmt::format("{:.3g}", value)));
}

void addBin(ColumnChange &change, std::string name, double source, double target)
{
    change.bins.push_back(std::move(name));
    change.source.push_back(source);
    change.target.push_back(target);
}

std::string changeOfShare(const std::string &name, double source, double target)
{
    return fmt::format("{} {:.0f} % → {:.0f} %", name, 100 * source, 100 * target);
}

/// Equal bins over nearly all values. The outer two take whatever lies beyond them. The first is
/// named by its lower end, and the others by their upper ends.
void describeNumbers(const Column &column, const Cells &a, const Cells &b, ColumnChange &change)
{
    const double gapChange = std::abs(a.gapShare() - b.gapShare());
    change.summary = changeOfShare("missing", a.gapShare(), b.gapShare());
    if (!a.known.empty() && !b.known.empty()) {
        const double low = std::min(a.quantile(0.02), b.quantile(0.02));
        const double step = (std::max(a.quantile(0.98), b.quantile(0.98)) - low) / numberBins;
        double below = -std::numeric_limits<double>::infinity();
        for (Index bin = 1; bin <= numberBins; ++bin) {
            const double upTo =
                bin < numberBins ? low + double(bin) * step : std::numeric_limits<double>::max();
            addBin(change, valueText(column, low + step * double(bin == 1 ? 0 : bin)),
                   (a.countUpTo(upTo) - a.countUpTo(below)) / a.count,
                   (b.countUpTo(upTo) - b.countUpTo(below)) / b.count);
            below = upTo;
        }
        // Where the medians are equal, the quartile that moved more says what changed.
        const auto moved = [&](double share) {
            return std::abs(a.quantile(share) - b.quantile(share));
        };
        const auto [name, share] = moved(0.5) > 0              ? std::pair("median", 0.5)
                                   : moved(0.25) > moved(0.75) ? std::pair("lower quartile", 0.25)
                                                               : std::pair("upper quartile", 0.75);
        if (gapChange < change.distance / 2)
            change.summary = fmt::format("{} {} → {}", name, valueText(column, a.quantile(share)),
                                         valueText(column, b.quantile(share)));
    }
    if (a.gapShare() + b.gapShare() > 0)
        addBin(change, "missing", a.gapShare(), b.gapShare());
}

/// The categories whose shares change most, in that order.
void describeCategories(const Column &column, const Cells &a, const Cells &b, ColumnChange &change)
{
    std::vector<std::tuple<std::string, double, double>> shares;
    for (const auto [code, name] : std::views::enumerate(column.categories))
        shares.emplace_back(name, a.shareOf(double(code)), b.shareOf(double(code)));
    if (a.gapShare() + b.gapShare() > 0)
        shares.emplace_back(column.type == ColumnType::YesNo ? "missing" : "missing or new",
                            a.gapShare(), b.gapShare());
    std::ranges::stable_sort(shares, std::greater(), [](const auto &each) {
        return std::abs(std::get<1>(each) - std::get<2>(each));
    });
    for (const auto &[name, source, target] : shares | std::views::take(mostCategoryBins))
        addBin(change, name, source, target);
    change.isCategory = true;
    change.distance = std::abs(change.source.front() - change.target.front());
    change.summary =
        changeOfShare(change.bins.front(), change.source.front(), change.target.front());
}

} // namespace

std::vector<ColumnChange> changedColumns(const Dataset &source, const ColumnEncoder &sourceColumns,
                                         const Dataset &target, const ColumnEncoder &targetColumns)
{
    const Matrix first = sampledCells(source, sourceColumns);
    const Matrix second = sampledCells(target, targetColumns);
    // The Kolmogorov-Smirnov bound, with the chance of a false alarm shared among the columns.
    const double falseAlarms = 0.01 / double(sourceColumns.outputWidth());
    const double threshold = std::sqrt(-std::log(falseAlarms / 2) / 2
                                       * (1 / double(first.rows()) + 1 / double(second.rows())));

    std::vector<ColumnChange> changes;
    for (const auto &[i, input] : std::views::enumerate(sourceColumns.inputs)) {
        const Cells a(first.col(i));
        const Cells b(second.col(i));
        const bool isCategory = !input.column.categories.empty();
        ColumnChange change{input.column.name.empty() ? fmt::format("column {}", input.position + 1)
                                                      : input.column.name};
        if (isCategory)
            describeCategories(input.column, a, b, change);
        else
            change.distance = kolmogorovSmirnov(a, b);
        if (change.distance <= threshold)
            continue;
        if (!isCategory)
            describeNumbers(input.column, a, b, change);
        changes.push_back(std::move(change));
    }
    std::ranges::stable_sort(changes, std::greater(), &ColumnChange::distance);
    return changes;
}

} // namespace shiftlab
