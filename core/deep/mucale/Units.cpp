#include "core/deep/mucale/Units.h"

#include "core/base/Threads.h"

#include <mutex>
#include <numeric>

namespace shiftlab {
namespace {

constexpr Index peculiarUnits = 5;
constexpr Index examplesEach = 8;

/// Centred columns of length 1, or 0.
FloatMatrix standardColumns(const FloatMatrix &rows)
{
    const Eigen::RowVectorXf mean = rows.cast<double>().colwise().mean().cast<float>();
    const FloatMatrix centred = rows.rowwise() - mean;
    const Eigen::RowVectorXf lengths = centred.colwise().norm();
    return centred * lengths.unaryExpr([](float x) { return x > 0 ? 1 / x : 0; }).asDiagonal();
}

double meanOfNumbers(const Vector &values)
{
    const auto numbers = values.array().isFinite();
    return numbers.select(values, 0).sum() / double(std::max<Index>(numbers.count(), 1));
}

Matrix peculiarOf(const FloatMatrix &units, const FloatMatrix &others, const Indices &rows)
{
    const Vector best = bestCorrelations(units, others);
    const Index examples = std::min(examplesEach, units.rows());
    Indices order;
    for (Index unit = 0; unit < units.cols(); ++unit) {
        // One that hardly ever fires matches nothing, and shows nothing.
        if (std::isfinite(best[unit]) && (units.col(unit).array() != 0).count() >= examples)
            order.push_back(unit);
    }
    std::ranges::stable_sort(order, {}, [&](Index unit) { return best[unit]; });
    Matrix table(std::min(peculiarUnits, std::ssize(order)), 2 + examples);
    for (Index i = 0; i < table.rows(); ++i) {
        table.row(i).head(2) << double(order[i]), best[order[i]];
        Indices strongest(units.rows());
        std::ranges::iota(strongest, 0);
        std::ranges::stable_sort(strongest, {}, [&](Index row) { return -units(row, order[i]); });
        for (Index k = 0; k < examples; ++k)
            table(i, 2 + k) = double(rows[strongest[k]]);
    }
    return table;
}

} // namespace

Vector bestCorrelations(const FloatMatrix &units, const FloatMatrix &others,
                        const std::stop_token &stop)
{
    const FloatMatrix a = standardColumns(units);
    const FloatMatrix b = standardColumns(others);
    Vector best(a.cols());
    const auto match = [&](Index first, Index size) {
        const FloatMatrix correlations = a.middleCols(first, size).transpose() * b;
        for (Index i = 0; i < size; ++i)
            best[first + i] =
                a.col(first + i).isZero(0) ? std::nan("") : correlations.row(i).maxCoeff();
    };
    forEachBlock(a.cols(), 128, match, stop);
    return best;
}

UnitReport compareUnits(const std::array<const Network *, 3> &networks, const NetworkInput &input,
                        const Indices &rows, const std::stop_token &stop)
{
    std::array<std::vector<FloatMatrix>, 3> layers;
    std::mutex mutex;
    const auto record = [&](Index first, const Batch &batch) {
        for (std::size_t i = 0; i < networks.size(); ++i) {
            const std::vector<FloatMatrix> parts = networks.at(i)->activations(batch);
            const std::scoped_lock lock(mutex);
            layers.at(i).resize(parts.size());
            for (std::size_t layer = 0; layer < parts.size(); ++layer) {
                const Index places = parts[layer].rows() / parts.back().rows();
                FloatMatrix &all = layers.at(i)[layer];
                all.resize(places * std::ssize(rows), parts[layer].cols());
                all.middleRows(places * first, parts[layer].rows()) = parts[layer];
            }
        }
    };
    forEachBatch(*networks.front(), input, rows, record, stop);

    const auto &[specific, generic, control] = layers;
    UnitReport report{Matrix(specific.size(), 2),
                      {peculiarOf(specific.back(), generic.back(), rows),
                       peculiarOf(generic.back(), specific.back(), rows)}};
    for (Index layer = 0; layer < report.matches.rows(); ++layer) {
        report.matches.row(layer) << meanOfNumbers(
            bestCorrelations(specific[layer], generic[layer], stop)),
            meanOfNumbers(bestCorrelations(specific[layer], control[layer], stop));
    }
    return report;
}

Matrix firstFilters(const Weights &network)
{
    for (const std::string_view name : names("small.conv1.weight", "conv1.weight",
                                             "embeddings.patch_embeddings.projection.weight")) {
        if (const auto found = network.find(name); found != network.end()) {
            const Array &array = found->second;
            const Index count = array.shape.front();
            return Eigen::Map<const FloatMatrix>(array.values.data(), std::min<Index>(count, 64),
                                                 std::ssize(array.values) / count)
                .cast<double>();
        }
    }
    return {};
}

} // namespace shiftlab
