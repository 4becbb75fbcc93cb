#include "core/embed/Projection.h"

#include "core/base/Random.h"
#include "core/embed/NeighbourGraph.h"
#include "core/embed/Tsne.h"
#include "core/embed/Umap.h"
#include "core/linalg/Lanczos.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {
namespace {

constexpr Index fewestRows = 5;

/// For a large matrix this uses Lanczos iteration, which forms no covariance. It is quicker than a
/// full decomposition, and can be cancelled at any step.
PrincipalComponents leadingComponents(const MatrixView &rows, Index count,
                                      const std::stop_token &stop)
{
    if (std::min(rows.rows(), rows.cols()) <= 1024)
        return principalComponents(rows, count, stop);
    const auto degrees = double(rows.rows() - 1);
    const Moments moments = columnMoments(rows);
    PrincipalComponents components{.mean = moments.mean, .totalVariance = moments.totalVariance()};
    const auto times = [&](const Vector &v) -> Vector {
        RowVector sum = RowVector::Zero(rows.cols());
        for (const auto &row : rows.rowwise())
            sum += (row - components.mean).dot(v) * (row - components.mean);
        return sum / degrees;
    };
    components.axes = lanczos(times, rows.cols(), count, 1e-6, stop);
    return components;
}

Projection principalProjection(const MatrixView &rows, int dimensions, const std::stop_token &stop)
{
    Projection result{Matrix::Zero(rows.rows(), dimensions)};
    if (rows.size() == 0)
        return result;
    const PrincipalComponents components =
        leadingComponents(rows, std::min({Index(dimensions), rows.rows(), rows.cols()}), stop);
    if (!std::isfinite(components.totalVariance))
        throw NumericalError("the values are too large to project");
    if (components.totalVariance > 0) {
        result.coordinates.leftCols(components.axes.values.size()) = components.project(rows);
        result.varianceShare = components.axes.values.sum() / components.totalVariance;
    }
    return result;
}

} // namespace

std::string_view describe(ProjectionKind kind)
{
    return names("PCA", "t-SNE", "UMAP").at(std::size_t(kind));
}

const Schema<ProjectionOptions> &projectionSchema()
{
    using Options = ProjectionOptions;
    static const auto schema =
        Schema<Options>()
            .add(&Options::kind, {"projection", "Projection", "PCA, t-SNE or UMAP."})
            .add(&Options::dimensions, {"dimensions", "Dimensions", "A plane or a space.", 2, 3})
            .add(&Options::seed, {"seed", "Seed", "The same seed gives the same picture."})
            .add(&Options::perplexity,
                 {"perplexity", "Perplexity", "How many neighbours t-SNE keeps close.", 2, 200})
            .add(&Options::neighbours,
                 {"neighbours", "Neighbours", "How many neighbours UMAP keeps close.", 3, 200});
    return schema;
}

Projection project(const MatrixView &rows, const ProjectionOptions &options,
                   const std::stop_token &stop, const FrameSink &sink)
{
    Projection principal = principalProjection(rows, options.dimensions, stop);
    if (options.kind == ProjectionKind::Pca || rows.rows() < fewestRows || !principal.varianceShare)
        return principal;
    if (sink)
        sink(principal.coordinates, 0);

    // A little noise separates equal rows, and lets data of low rank spread into every dimension.
    Random random(options.seed);
    Matrix start = principal.coordinates / principal.coordinates.cwiseAbs().maxCoeff();
    start += 1e-3 * random.normal(start.rows(), start.cols());
    const StepObserver observe = [&](const Layout &layout, int step, int steps) {
        throwIfCancelled(stop);
        if (sink && step % 10 == 0)
            sink(layout.coordinates(options.dimensions), double(step) / steps);
    };
    const Layout layout =
        options.kind == ProjectionKind::Tsne
            ? tsne(otherNeighbours(rows, 3 * Index(options.perplexity), stop), start, observe)
            : umap(otherNeighbours(rows, options.neighbours - 1, stop), start, random, observe);
    return {layout.coordinates(options.dimensions)};
}

} // namespace shiftlab
