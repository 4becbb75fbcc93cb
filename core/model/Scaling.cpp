#include "core/model/Scaling.h"

#include "core/model/ColumnMatch.h"

#include <ranges>

namespace shiftlab {

namespace {

bool seemsToMixUnits(const Dataset &dataset, const ColumnSummary &summary,
                     const ColumnEncoder &encoder)
{
    if (!dataset.representation.empty())
        return false;
    std::vector<double> spreads;
    for (const InputColumn &input : encoder.inputs) {
        if (input.column.type != ColumnType::Number)
            return true;
        if (const double spread = summary.spreads[input.position]; spread > 0)
            spreads.push_back(spread);
    }
    if (spreads.size() < 2)
        return false;
    std::ranges::sort(spreads);
    const double widest = spreads.back();

    // Sparse counts differ widely in spread by nature. They are mixed with something else only if
    // one or two columns hold nearly all the variance.
    if (summary.zeroShare > 0.5 && summary.lowest.minCoeff() >= 0 && spreads.size() > 20) {
        const Eigen::ArrayXd variances =
            (Eigen::Map<Eigen::ArrayXd>(spreads.data(), std::ssize(spreads)) / widest).square();
        const double effectiveColumns =
            variances.sum() * variances.sum() / variances.square().sum();
        return effectiveColumns < 3;
    }
    if (!isOneSeries(encoder.columns()))
        return widest > 4 * spreads.front();
    return widest > 10 * spreads[(spreads.size() - 1) / 2];
}

} // namespace

Transform commonScaleOf(const Dataset &dataset, const ColumnSummary &summary,
                        const ColumnEncoder &encoder)
{
    if (!seemsToMixUnits(dataset, summary, encoder))
        return {};
    RowVector means = RowVector::Zero(encoder.outputWidth());
    RowVector factors = RowVector::Ones(means.size());
    for (Index output = 0; const InputColumn &input : encoder.inputs) {
        const ColumnType type = input.column.type;
        if (type == ColumnType::Category) {
            const auto codes = dataset.features.col(input.position).array();
            const Strings &declared = dataset.columns[input.position].categories;
            for (const auto [i, name] : std::views::enumerate(input.column.categories)) {
                const auto code = double(std::ranges::find(declared, name) - declared.begin());
                means[output + i] = double((codes == code).count()) / double(dataset.size());
            }
        } else {
            means[output] = summary.means[input.position];
            const double spread = summary.spreads[input.position];
            if (type != ColumnType::YesNo)
                factors[output] = spread > 0 ? 1 / spread : 0;
        }
        output += input.outputWidth();
    }
    return Transform().shift(-means).scale(factors);
}

} // namespace shiftlab
