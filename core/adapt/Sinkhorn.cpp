// Entropic optimal transport (Courty, Flamary, Tuia and Rakotomamonjy, 2017) moves each source row
// to the mean of the target rows that it is sent to. With the target's potential g, that is
//     x -> sum_j softmax_j((g_j - |x - y_j|^2) / epsilon) y_j
// which also maps rows that were not in the plan.
#include "core/adapt/Methods.h"
#include "core/adapt/MovedSource.h"
#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/linalg/Products.h"
#include "core/linalg/RoughMap.h"
#include "core/linalg/RowKernels.h"

#include <cmath>

namespace shiftlab {
namespace {

struct SinkhornOptions : ClassifierOptions
{
    double epsilon = 0.05;
    int landmarks = 10000;
};

/// About a megabyte of the plan, which stays in the cache for a step's second product.
Index rowsPerBlock(const FloatMatrix &plan)
{
    return std::max<Index>(16, (1 << 18) / plan.cols());
}

/// Sets `plan` to exp(logKernel + potential), with each row divided by its largest value.
void setPlan(const Matrix &logKernel, const Vector &potential, FloatMatrix &plan,
             const std::stop_token &stop)
{
    const auto setBlock = [&](Index first, Index size) {
        RowVector row;
        for (Index i = first; i < first + size; ++i) {
            row = logKernel.row(i) + potential.transpose();
            setRoughExponentials(row, plan.row(i));
        }
    };
    forEachBlock(plan.rows(), rowsPerBlock(plan), setBlock, stop);
}

/// P' (1 / (P v)): what each column receives, before its own scaling v, when each row sends 1.
Eigen::VectorXf receivedMass(const FloatMatrix &plan, const Eigen::VectorXf &scaling,
                             const std::stop_token &stop)
{
    const auto addBlock = [&](Index first, Index size, Matrix &sum) {
        const auto rows = plan.middleRows(first, size);
        const Eigen::VectorXf mass = rows.transpose() * (rows * scaling).cwiseInverse();
        sum += mass.transpose().cast<double>();
    };
    const Matrix zero = Matrix::Zero(1, plan.cols());
    const Matrix total = sumOverBlocks(plan.rows(), rowsPerBlock(plan), zero, addBlock, stop);
    return total.transpose().cast<float>();
}

/// The potential under which each column, like each row, has a 1 in that plan.
Vector firstPotential(const Matrix &logKernel)
{
    RowVector top = RowVector::Constant(logKernel.cols(), std::numeric_limits<double>::lowest());
    for (const auto row : logKernel.rowwise())
        top = top.array().max(row.array() - row.maxCoeff());
    return -top.transpose();
}

/// g / epsilon for uniform marginals. The potentials stay in the log domain, where nothing
/// overflows; between their updates, cheap scaling steps run for as long as they are safe.
Vector targetPotential(const Matrix &logKernel, RunContext &context)
{
    constexpr int mostUpdates = 50;
    constexpr int stepsEach = 50;
    constexpr float tolerance = 1e-3F;
    const auto columnMass = float(logKernel.rows()) / float(logKernel.cols());
    Vector potential = firstPotential(logKernel);
    FloatMatrix plan(logKernel.rows(), logKernel.cols());
    for (int update = 0; update < mostUpdates; ++update) {
        setPlan(logKernel, potential, plan, context.stop());
        Eigen::VectorXf scaling = Eigen::VectorXf::Ones(plan.cols());
        float error = 1;
        for (int step = 0;
             step < stepsEach && error > tolerance && scaling.array().log().abs().maxCoeff() < 15;
             ++step) {
            const Eigen::VectorXf received = receivedMass(plan, scaling, context.stop());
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

Fitted fitSinkhorn(const TrainingView &view, const SinkhornOptions &options, RunContext &context)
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
    requireMemory((8 + 4) * double(source.rows()) * double(target.rows()), "the transport plan");

    const Moments from = columnMoments(source);
    const Moments to = columnMoments(target);
    Matrix centred = target.rowwise() - to.mean;
    const double meanCost = from.spread().squaredNorm() + to.spread().squaredNorm();
    const double sharpness = meanCost > 0 ? 2 / (options.epsilon * meanCost) : 0;

    // The terms |x|^2 and |y|^2 of the cost go into the potentials.
    const Transform toLogKernel =
        Transform().shift(-from.mean).project(scaledTranspose(sharpness, centred));
    const Matrix logKernel = roughly(toLogKernel, source, context.stop());
    Transform toTarget = Transform().shift(targetPotential(logKernel, context).transpose());
    toTarget.then(StageKind::Softmax).project(std::move(centred)).shift(to.mean);
    Transform move = Transform(toLogKernel).then(toTarget);

    // For rows in the plan, half of the way is known.
    const Indices &labelled = view.labelled.rows;
    Matrix moved = labelled.back() < source.rows()
                       ? roughly(toTarget, logKernel, labelled, context.stop())
                       : roughly(move, *view.source->rows, labelled, context.stop());
    return withMovedSource(view, std::move(move), std::move(moved), options, context);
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
