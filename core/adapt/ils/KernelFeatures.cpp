#include "core/adapt/ils/KernelFeatures.h"

#include "core/base/Memory.h"
#include "core/linalg/Products.h"

#include <cmath>

namespace shiftlab {
namespace {

Transform toUnitVariance(const Matrix &rows)
{
    const Moments moments = columnMoments(rows);
    const double variance = moments.totalVariance();
    if (!(variance > 1e-28 * moments.mean.squaredNorm()))
        throw InputError("a kernel needs at least two different rows in each domain");
    return Transform()
        .shift(-moments.mean)
        .scale(RowVector::Constant(rows.cols(), 1 / std::sqrt(variance)));
}

Transform nystromMap(const Matrix &landmarks, double gamma)
{
    // -|x - l|^2 / 2 = x.l - |l|^2 / 2 - |x|^2 / 2. The last term is the same for every landmark,
    // so the softmax of the other two is the kernel, divided by its sum.
    const RowVector halfSquares = landmarks.rowwise().squaredNorm().transpose() / 2;
    Matrix exponents = rowProducts(landmarks).rowwise() - halfSquares;
    exponents.colwise() -= halfSquares.transpose();
    const SymmetricEigen kernel = symmetricEigen((gamma * exponents).array().max(-200).exp());
    const auto [values, vectors] = kernel.leading(numericalRank(kernel.values, 1e-6));
    return Transform()
        .project(gamma * landmarks.transpose())
        .shift(-gamma * halfSquares)
        .then(StageKind::Softmax)
        .project(vectors * values.cwiseSqrt().cwiseInverse().asDiagonal());
}

} // namespace

DomainMaps kernelFeatures(const TrainingView &view, const IlsOptions &options, RunContext &context)
{
    const Index rowCount = view.source->size() + view.target->size();
    const auto landmarkCount = double(std::min<Index>(options.landmarks, rowCount));
    requireMemory(8 * landmarkCount * (double(rowCount) + 4 * landmarkCount), "ILS's kernel");

    DomainMaps maps;
    std::array<Matrix, 2> landmarks;
    const Index eachDomain = options.landmarks / (options.startsSeparately() ? 1 : 2);
    for (const std::size_t side : {0, 1}) {
        const Matrix &rows = *view.domain(side).rows;
        maps[side] = toUnitVariance(rows);
        const Indices chosen =
            context.random().sample(rows.rows(), std::min(eachDomain, rows.rows()));
        landmarks[side] = maps[side](rows, chosen, context.stop());
    }
    if (options.startsSeparately()) {
        return {maps[0].then(nystromMap(landmarks[0], options.gamma)),
                maps[1].then(nystromMap(landmarks[1], options.gamma))};
    }
    Matrix both(landmarks[0].rows() + landmarks[1].rows(), landmarks[0].cols());
    both << landmarks[0], landmarks[1];
    const Transform features = nystromMap(both, options.gamma);
    return {maps[0].then(features), maps[1].then(features)};
}

} // namespace shiftlab
