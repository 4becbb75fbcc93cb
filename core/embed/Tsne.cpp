#include "core/embed/Tsne.h"

#include "core/base/Threads.h"
#include "core/embed/NeighbourGraph.h"
#include "core/embed/Repulsion.h"
#include "core/platform/Processor.h"

#include <span>

namespace shiftlab {
namespace {

constexpr int exaggeratedSteps = 250;
constexpr int steps = 750;
constexpr float earlyExaggeration = 12;
constexpr float momentum = 0.8F;
constexpr float longestMove = 5;

/// The conditional probabilities p_j|i. Each row's come from a Gaussian, whose width is chosen so
/// that their perplexity is a third of the number of neighbours.
FloatMatrix affinities(const Matrix &squaredDistances)
{
    const float entropy = std::log(std::max(float(squaredDistances.cols()) / 3, 1.5F));
    FloatMatrix result(squaredDistances.rows(), squaredDistances.cols());
    parallelFor(result.rows(), [&](Index row) {
        const Eigen::ArrayXd excess = squaredDistances.row(row).array() - squaredDistances(row, 0);
        const Eigen::ArrayXf d = (excess / std::max(excess.mean(), 1e-300)).cast<float>();
        Eigen::ArrayXf p;
        const auto entropyAt = [&](float precision) {
            p = (-precision * d).max(-60).exp();
            return std::log(p.sum()) + precision * (d * p).sum() / p.sum();
        };
        entropyAt(solveDecreasing(entropyAt, entropy));
        result.row(row) = p / p.sum();
    });
    return result;
}

/// The attraction on one point, sum_j p_ij q_ij (y_i - y_j). Each point is stored as four floats:
/// x, y, z and padding.
SHIFTLAB_VECTORISED std::array<float, 3> pullOn(const float *own, const float *points,
                                                std::span<const Edge> edges)
{
    float x = 0;
    float y = 0;
    float z = 0;
#pragma omp simd reduction(+ : x, y, z)
    for (const Edge *edge = edges.data(); edge < edges.data() + edges.size(); ++edge) {
        const int at = 4 * edge->to;
        const float dx = own[0] - points[at];
        const float dy = own[1] - points[at + 1];
        const float dz = own[2] - points[at + 2];
        const float pull = edge->weight / (1 + dx * dx + dy * dy + dz * dz);
        x += pull * dx;
        y += pull * dy;
        z += pull * dz;
    }
    return {x, y, z};
}

Eigen::ArrayX3f attraction(const Graph &graph, const Eigen::ArrayX3f &points)
{
    Eigen::Array4Xf packed(4, points.rows());
    packed.topRows<3>() = points.transpose();
    Eigen::ArrayX3f forces(points.rows(), 3);
    forEachBlock(points.rows(), 256, [&](Index first, Index size) {
        for (Index row = first; row < first + size; ++row) {
            const auto [x, y, z] = pullOn(&packed(0, row), packed.data(), graph[row]);
            forces.row(row) << x, y, z;
        }
    });
    return forces / float(points.rows());
}

} // namespace

Layout tsne(const Neighbours &neighbours, const Matrix &start, const StepObserver &observe)
{
    Layout layout(start * 3e-4);
    const FloatMatrix conditional = affinities(neighbours.squaredDistances);
    observe(layout, 0, steps);
    const Graph graph =
        symmetricGraph(neighbours, conditional, [](float a, float b) { return (a + b) / 2; });

    const Index n = start.rows();
    Repulsion repulsion;
    Eigen::ArrayX3f move = Eigen::ArrayX3f::Zero(n, 3);
    Eigen::ArrayX3f gains = Eigen::ArrayX3f::Ones(n, 3);
    for (int step = 0; step < steps; ++step) {
        observe(layout, step, steps);
        // A handful of points have no clusters to form, and exaggeration would collapse them.
        const float exaggeration = step < exaggeratedSteps && n > 100 ? earlyExaggeration : 1;
        const Eigen::ArrayX3f gradient =
            exaggeration * attraction(graph, layout.points) - repulsion(layout.points);
        gains = (gradient * move < 0).select(gains + 0.2F, gains * 0.8F + 0.01F);
        move = momentum * move - float(n) / exaggeration * gains * gradient;
        const Eigen::ArrayXf shortening =
            (longestMove / move.square().rowwise().sum().sqrt()).min(1);
        move.colwise() *= shortening;
        layout.points += move;
        layout.points.rowwise() -= layout.points.colwise().mean().eval();
    }
    return layout;
}

} // namespace shiftlab
