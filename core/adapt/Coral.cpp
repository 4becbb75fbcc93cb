// CORAL (Sun, Feng and Saenko, 2016) gives the source the target's mean and covariance:
//     x -> (x - ms) (Cs + rs I)^-1/2 (Ct + rt I)^1/2 + mt,    r = ridge trace(C) / d
#include "core/adapt/Methods.h"
#include "core/adapt/MovedSource.h"
#include "core/adapt/Subspaces.h"
#include "core/base/Threads.h"
#include "core/linalg/RoughMap.h"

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

Fitted fitCoral(const TrainingView &view, const CoralOptions &options, RunContext &context)
{
    context.report(0, "covariances");
    const std::stop_token &stop = context.stop();
    const BothComponents both = componentsOf(view, view.source->width(), options.ridge, stop);
    if (both[0]->totalVariance == 0 || both[1]->totalVariance == 0)
        throw InputError("CORAL needs at least two different rows in each domain");

    context.report(0.5, "whitening and colouring");
    std::array<Transform, 2> powers;
    bothInParallel([&](std::size_t side) {
        const double exponent = side == 0 ? -0.5 : 0.5;
        powers[side] =
            *view.domain(side).memo.get(fmt::format("coral {} {}", options.ridge, exponent), [&] {
                return covariancePower(*both[side], options.ridge, exponent);
            });
    });
    const auto &[whiten, colour] = powers;
    Transform move = Transform().shift(-both[0]->mean);
    const bool manyRows = view.labelled.size() > 3 * view.source->width();
    if (manyRows && whiten.stages[0].kind == StageKind::Project) // One product, not two.
        move.project(colour(*whiten.stages[0].arrays[0], stop));
    else
        move.then(whiten).then(colour);
    move.shift(both[1]->mean);

    // Whitening magnifies rounding by up to sqrt(d / ridge).
    Matrix moved = options.ridge >= 0.01
                       ? roughly(move, *view.source->rows, view.labelled.rows, stop)
                       : move(*view.source->rows, view.labelled.rows, stop);
    return withMovedSource(view, std::move(move), std::move(moved), options, context);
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
