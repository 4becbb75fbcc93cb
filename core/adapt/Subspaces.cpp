#include "core/adapt/Subspaces.h"

#include "core/adapt/Dimensions.h"
#include "core/base/Threads.h"
#include "core/geometry/Spd.h"
#include "core/linalg/CovarianceOperator.h"

#include <cmath>

namespace shiftlab {

BothComponents componentsOf(const TrainingView &view, Index count, double ridge,
                            const std::stop_token &stop)
{
    BothComponents components;
    bothInParallel([&](std::size_t side) {
        const Domain &domain = view.domain(side);
        components[side] = domain.memo.get(fmt::format("{} {}", count, ridge), [&] {
            return quickComponents(*domain.rows, count, ridge, stop);
        });
    });
    return components;
}

Subspaces::Subspaces(const TrainingView &view, int asked, RunContext &context)
{
    constexpr int usualDimensions = 20;
    const int dimensions = dimensionsFor(view, asked, usualDimensions);
    context.report(0, "principal axes");
    const auto [sourceAxes, targetAxes] = componentsOf(view, dimensions, 0, context.stop());
    const Index p = std::min(sourceAxes->axes.values.size(), targetAxes->axes.values.size());
    if (p == 0)
        throw InputError("a subspace needs at least two different rows in each domain");
    noteCap(p, dimensions, context);
    sourceMean = sourceAxes->mean;
    targetMean = targetAxes->mean;
    source = sourceAxes->axes.vectors.leftCols(p);
    target = targetAxes->axes.vectors.leftCols(p);
}

Matrix Subspaces::geodesicFlow() const
{
    // Each pair of principal vectors spans a plane in which the flow turns by their angle t. There
    // the kernel is [1 + s, c; c, 1 - s], with s = sin(2t) / 2t and c = (1 - cos 2t) / 2t.
    const auto [left, cosines, right] = singularValues(source.transpose() * target);
    const Matrix starts = source * left;
    const Matrix ends = target * right;
    Matrix basis(source.rows(), 2 * source.cols());
    for (Index k = 0; k < cosines.size(); ++k) {
        const Vector away = ends.col(k) - cosines[k] * starts.col(k);
        const double angle = std::max(std::atan2(away.norm(), cosines[k]), 1e-12);
        const double s = std::sin(2 * angle) / (2 * angle);
        const double c = std::pow(std::sin(angle), 2) / angle;
        Matrix plane(source.rows(), 2);
        plane << starts.col(k), away / std::sin(angle);
        basis.middleCols(2 * k, 2) = plane * spdPower(Matrix{{1 + s, c}, {c, 1 - s}}, 0.5);
    }
    return basis;
}

std::pair<Transform, Transform> Subspaces::flowEmbeddings() const
{
    const Matrix flow = geodesicFlow();
    return {Transform().projectAbout(sourceMean, flow), Transform().projectAbout(targetMean, flow)};
}

} // namespace shiftlab
