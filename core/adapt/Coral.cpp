// CORAL (Sun, Feng and Saenko, 2016) gives the source the target's mean and covariance:
//     x -> (x - ms) (Cs + rs I)^-1/2 (Ct + rt I)^1/2 + mt,    r = ridge trace(C) / d
#include "core/adapt/Methods.h"

#include <cmath>

namespace shiftlab {
namespace {

struct CoralOptions : ClassifierOptions
{
    double ridge = 1;
};

/// x -> x (C + r I)^p = r^p (x + x U diag((1 + s / r)^p - 1) U'), for C = U diag(s) U'.
Transform covariancePower(const PrincipalComponents &components, double ridge, double exponent)
{
    const auto &[variances, basis] = components.axes;
    const Index width = basis.rows();
    const double shift = ridge * components.totalVariance / double(width);
    const double outside = std::pow(shift, exponent);
    const Vector change = (1 + variances.array() / shift).pow(exponent) - 1;

    Transform transform;
    if (2 * basis.cols() < width) {
        return transform.then(StageKind::LowRank, {share(basis), share(change.transpose())})
            .scale(RowVector::Constant(width, outside));
    }
    Matrix dense = components.axes.withValues(change.cwiseAbs()) * std::copysign(outside, exponent);
    dense.diagonal().array() += outside;
    return transform.project(std::move(dense));
}

/// Whitening (exponent -1/2) starts by removing the mean; colouring (1/2) ends by adding it.
Transform halfOfCoral(const Domain &domain, double ridge, double exponent, RunContext &context)
{
    return *domain.memo.get(fmt::format("coral {} {}", ridge, exponent), [&] {
        const auto components = domain.components(domain.width(), context.stop());
        if (components->totalVariance == 0)
            throw InputError("CORAL needs at least two different rows in each domain");
        Transform power = covariancePower(*components, ridge, exponent);
        return exponent < 0 ? Transform().shift(-components->mean).then(power)
                            : power.shift(components->mean);
    });
}

Model fitCoral(const TrainingView &view, const CoralOptions &options, RunContext &context)
{
    context.report(0, "source covariance");
    Transform embedSource = halfOfCoral(*view.source, options.ridge, -0.5, context);
    context.report(0.4, "target covariance");
    embedSource.then(halfOfCoral(*view.target, options.ridge, 0.5, context));
    context.report(0.8, "classifier");
    return withClassifier(view, std::move(embedSource), {}, options, context);
}

} // namespace

Method coralMethod()
{
    const auto schema = classifierSchema<CoralOptions>().add(
        &CoralOptions::ridge,
        {.key = "ridge",
         .label = "Ridge",
         .help = "Added to each covariance's diagonal, as a multiple of its mean variance.",
         .minimum = 1e-6,
         .maximum = 1e6,
         .logScale = true});
    return makeMethod({.id = "coral",
                       .name = "CORAL",
                       .description = "Gives the source the target's mean and covariance."},
                      schema, fitCoral);
}

} // namespace shiftlab
