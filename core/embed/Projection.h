#pragma once

#include "core/base/Matrix.h"
#include "core/base/Parameters.h"

#include <stop_token>

namespace shiftlab {

enum class ProjectionKind { Pca, Tsne, Umap };

constexpr auto choiceNames(ProjectionKind /*unused*/)
{
    return names("pca", "tsne", "umap");
}

/// "t-SNE".
std::string_view describe(ProjectionKind kind);

struct ProjectionOptions
{
    ProjectionKind kind = ProjectionKind::Pca;
    int dimensions = 2;
    int seed = 0;
    int perplexity = 30; ///< t-SNE
    int neighbours = 15; ///< UMAP; the point itself is one of them.

    bool operator==(const ProjectionOptions &) const = default;
};

const Schema<ProjectionOptions> &projectionSchema();

struct Projection
{
    Matrix coordinates;                  ///< n x dimensions
    std::optional<double> varianceShare; ///< 0 to 1, for principal components.
};

/// Takes the coordinates so far and the fraction done.
using FrameSink = std::function<void(const Matrix &, double)>;

/// Lays the rows out in 2 or 3 dimensions. The result depends on the seed, and not on the number of
/// threads. With under five rows, or only equal ones, t-SNE and UMAP fall back to PCA.
Projection project(const MatrixView &rows, const ProjectionOptions &options,
                   const std::stop_token &stop = {}, const FrameSink &sink = {});

} // namespace shiftlab
