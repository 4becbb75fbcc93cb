// Entropic optimal transport (Courty, Flamary, Tuia and Rakotomamonjy, 2017) moves each source row
// to the mean of the target rows that it is sent to. With the target's potential g, that is
//     x -> sum_j softmax_j((g_j - |x - y_j|^2) / epsilon) y_j
// which also maps rows that were not in the plan.
#include "core/adapt/Methods.h"
#include "core/base/Memory.h"

#include <cmath>

namespace shiftlab {
namespace {

struct SinkhornOptions : ClassifierOptions
{
    double epsilon = 0.05;
    int landmarks = 3000;
};

/// log(sum(exp(row + offsets))) for each row.
Vector logSums(const Matrix &logKernel, const Vector &offsets)
{
    Vector sums(logKernel.rows());
    RowVector row;
    for (Index i = 0; i < logKernel.rows(); ++i) {
        row = logKernel.row(i) + offsets.transpose();
        const double top = row.maxCoeff();
        sums[i] = top + std::log((row.array() - top).cast<float>().max(-60).exp().sum());
    }
    return sums;
}

/// g / epsilon for uniform marginals. The potentials stay in the log domain, where nothing
/// overflows; between their updates, cheap scaling steps run for as long as they are safe.
Vector targetPotential(const Matrix &logKernel, RunContext &context)
{
    constexpr int mostUpdates = 50;
    constexpr int stepsEach = 50;
    constexpr float tolerance = 1e-3F;
    const auto columnMass = float(logKernel.rows()) / float(logKernel.cols());
    Vector potential = -logSums(logKernel.transpose(), -logKernel.rowwise().maxCoeff());
    for (int update = 0; update < mostUpdates; ++update) {
        const Vector rowSums = logSums(logKernel, potential);
        const FloatMatrix plan = ((logKernel.rowwise() + potential.transpose()).colwise() - rowSums)
                                     .cast<float>()
                                     .array()
                                     .max(-60)
                                     .exp();
        Eigen::VectorXf scaling = Eigen::VectorXf::Ones(plan.cols());
        float error = 1;
        for (int step = 0;
             step < stepsEach && error > tolerance && scaling.array().log().abs().maxCoeff() < 15;
             ++step) {
            const Eigen::VectorXf received = plan.transpose() * (plan * scaling).cwiseInverse();
            error = (received.array() * scaling.array() / columnMass - 1).abs().mean();
            scaling = columnMass * received.cwiseInverse();
        }
        potential.array() += scaling.array().log().cast<double>();
        context.report(double(update + 1) / mostUpdates, "transport", {{"marginal error", error}});
        if (error <= tolerance)
            return potential;
    }
    context.note("the transport plan has not converged; a larger epsilon would");
    return potential;
}

Model fitSinkhorn(const TrainingView &view, const SinkhornOptions &options, RunContext &context)
{
    // The rows are shuffled, so the first are a fair sample. Moving a whole domain changes no plan.
    const auto sampleOf = [&](const Domain &domain) {
        return domain.rows->topRows(std::min<Index>(options.landmarks, domain.size()));
    };
    const auto source = sampleOf(*view.source);
    const auto target = sampleOf(*view.target);
    if (source.rows() < view.source->size() || target.rows() < view.target->size())
        context.note(
            fmt::format("the plan is between at most {} rows of each domain", options.landmarks));
    requireMemory(3 * 8 * double(source.rows()) * double(target.rows()), "the transport plan");

    const Moments from = columnMoments(source);
    const Moments to = columnMoments(target);
    const Matrix centred = target.rowwise() - to.mean;
    const double meanCost = from.spread().squaredNorm() + to.spread().squaredNorm();
    const double sharpness = meanCost > 0 ? 2 / (options.epsilon * meanCost) : 0;

    // The terms |x|^2 and |y|^2 of the cost go into the potentials.
    Transform toLogKernel = Transform().shift(-from.mean).project(sharpness * centred.transpose());
    const Matrix logKernel = toLogKernel(source, context.stop());
    Transform toTarget = Transform().shift(targetPotential(logKernel, context).transpose());
    toTarget.then(StageKind::Softmax).project(target);
    if (view.labelled.rows.back() >= source.rows() || view.shots.size() > 0)
        return withClassifier(view, toLogKernel.then(toTarget), {}, options, context);

    // Every labelled row is in the plan, where half of its way is known.
    SharedMatrix moved = share(toTarget(logKernel, view.labelled.rows, context.stop()));
    return {toLogKernel.then(toTarget),
            {},
            fitClassifier(std::move(moved), view.labelled.labels, options, context.stop())};
}

} // namespace

Method sinkhornMethod()
{
    return makeMethod(
        {.id = "sinkhorn",
         .name = "Sinkhorn",
         .description = "Optimal transport: moves each source row to the target rows that it is "
                        "matched with."},
        classifierSchema<SinkhornOptions>()
            .add(&SinkhornOptions::epsilon, {.key = "epsilon",
                                             .label = "Epsilon",
                                             .help = "The entropy's weight, as a share of the mean "
                                                     "squared distance; smaller is sharper.",
                                             .minimum = 1e-4,
                                             .maximum = 10,
                                             .logScale = true})
            .add(&SinkhornOptions::landmarks, {.key = "landmarks",
                                               .label = "Landmarks",
                                               .help = "The most rows of each domain in the plan.",
                                               .minimum = 2,
                                               .maximum = 1e6,
                                               .logScale = true,
                                               .advanced = true}),
        fitSinkhorn);
}

} // namespace shiftlab
