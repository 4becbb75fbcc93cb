#include "core/embed/Umap.h"

#include "core/base/Threads.h"
#include "core/embed/NeighbourGraph.h"
#include "core/platform/Processor.h"

#include <bit>

namespace shiftlab {
namespace {

// Two points at distance d have the similarity 1 / (1 + a d^2b). These constants fit it, by least
// squares, to a curve that is 1 up to d = 0.1 and exp(0.1 - d) beyond.
constexpr float a = 1.577F;
constexpr float b = 0.895F;
constexpr int epochs = 500;
constexpr int pushesPerEdge = 5;

/// Each row's edge weights exp(-(d - nearest) / width), where `nearest` is the distance to its
/// nearest distinct neighbour. The width makes its weights sum to log2 k, for k neighbours.
FloatMatrix memberships(const Matrix &squaredDistances)
{
    const float total = std::log2(float(squaredDistances.cols() + 1));
    FloatMatrix result(squaredDistances.rows(), squaredDistances.cols());
    parallelFor(result.rows(), [&](Index row) {
        const Eigen::ArrayXd distances = squaredDistances.row(row).cwiseSqrt();
        const double nearest = (distances > 0).select(distances, distances.maxCoeff()).minCoeff();
        const Eigen::ArrayXf excess =
            ((distances - nearest).max(0) / std::max(distances.mean(), 1e-300)).cast<float>();
        const auto sumAt = [&](float rate) { return (-rate * excess).max(-60).exp().sum(); };
        result.row(row) = (-std::min(solveDecreasing(sumAt, total), 1e3F) * excess).exp();
    });
    return result;
}

/// x^b for x > 0, to within 0.5 %, as 2^(b log2 x). A float's bits, read as an integer, are nearly
/// linear in its logarithm, and a parabola in the mantissa corrects the rest.
[[gnu::always_inline]] inline float toPowerB(float x)
{
    constexpr float unit = 1 << 23;
    constexpr int mantissa = (1 << 23) - 1;
    const auto bend = [](int bits) {
        const float fraction = float(bits & mantissa) / unit;
        return 0.344F * fraction * (1 - fraction);
    };
    const int bits = std::bit_cast<int>(x);
    const float logarithm = float(bits) / unit - 127 + bend(bits);
    const int scaled = int((b * logarithm + 127) * unit);
    return std::bit_cast<float>(scaled - int(bend(scaled) * unit));
}

/// One gradient step of each lane toward, or away from, its other point, scaled by its rate.
template <bool attract>
[[gnu::always_inline]] inline void step(Lanes &own, const float *x, const float *y, const float *z,
                                        const Lanes::Values &rates)
{
#pragma omp simd
    for (int i = 0; i < Lanes::count; ++i) {
        const float dx = own.x[i] - x[i];
        const float dy = own.y[i] - y[i];
        const float dz = own.z[i] - z[i];
        const float squared = dx * dx + dy * dy + dz * dz + 1e-12F;
        const float curve = a * toPowerB(squared);
        const float slope = attract ? -2 * b * curve / (squared * (1 + curve))
                                    : 2 * b / ((0.001F + squared) * (1 + curve));
        // Each move is clipped to 4 either way: (|v + 4| - |v - 4|) / 2 does so with no branch.
        const auto clipped = [](float v) { return (std::abs(v + 4) - std::abs(v - 4)) / 2; };
        own.x[i] += rates[i] * clipped(slope * dx);
        own.y[i] += rates[i] * clipped(slope * dy);
        own.z[i] += rates[i] * clipped(slope * dz);
    }
}

struct Epoch
{
    int number = 0;
    float rate = 1;
    std::uint64_t seed = 0;
    Eigen::ArrayX3f points;

    /// The points in random order, with the first Lanes::count repeated at the end. The rows from
    /// any start are then a random sample, which serves as the negative samples of all lanes.
    Eigen::ArrayX3f shuffled;
};

/// Follows one edge for each lane: the point is pulled toward its neighbour, and pushed from some
/// random points. It is pulled twice, since the graph's edge stands for both directions.
SHIFTLAB_VECTORISED void followEdge(Lanes &own, const Lanes &other, const Lanes::Values &rates,
                                    const Epoch &epoch, std::uint64_t &state)
{
    step<true>(own, other.x.data(), other.y.data(), other.z.data(), rates);
    for (int push = 0; push < pushesPerEdge; ++push) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const auto first = Index((state >> 32) * std::uint64_t(epoch.points.rows()) >> 32);
        const Eigen::ArrayX3f &from = epoch.shuffled;
        step<false>(own, &from(first, 0), &from(first, 1), &from(first, 2), rates);
    }
    step<true>(own, other.x.data(), other.y.data(), other.z.data(), rates);
}

void moveLanes(const Graph &graph, const Epoch &epoch, Index first, int size, Layout &layout)
{
    // An edge of weight w is followed in a share w of the epochs, the same ones at both ends.
    const auto isDue = [&](const Edge &edge) {
        return int(float(epoch.number + 1) * edge.weight) > int(float(epoch.number) * edge.weight);
    };
    thread_local std::array<std::vector<int>, Lanes::count> due;
    std::array<int, Lanes::count> dueCount{};
    Lanes own;
    for (int i = 0; i < size; ++i) {
        own.set(i, epoch.points, first + i);
        const std::vector<Edge> &edges = graph[first + i];
        due[i].resize(std::max(due[i].size(), edges.size()));
        int count = 0;
        for (const Edge &edge : edges) {
            due[i][count] = edge.to;
            count += int(isDue(edge));
        }
        dueCount[i] = count;
    }
    std::uint64_t state = epoch.seed + std::uint64_t(first) * 0x9E3779B97F4A7C15U;
    const int rounds = std::ranges::max(dueCount);
    Lanes other;
    for (int round = 0; round < rounds; ++round) {
        Lanes::Values rates{};
        for (int i = 0; i < size; ++i) {
            if (round < dueCount[i]) {
                other.set(i, epoch.points, due[i][(round + epoch.number) % dueCount[i]]);
                rates[i] = epoch.rate;
            }
        }
        followEdge(own, other, rates, epoch, state);
    }
    for (int i = 0; i < size; ++i)
        layout.points.row(first + i) = own.at(i);
}

} // namespace

Layout umap(const Neighbours &neighbours, const Matrix &start, Random &random,
            const StepObserver &observe)
{
    const Graph graph = symmetricGraph(neighbours, memberships(neighbours.squaredDistances),
                                       [](float p, float q) { return p + q - p * q; });
    const Index n = start.rows();
    Indices order = random.permutation(n);
    for (Index i = 0; i < Lanes::count; ++i)
        order.push_back(order[i % n]);

    Layout layout(start * 10);
    for (int number = 0; number < epochs; ++number) {
        observe(layout, number, epochs);
        // Both ends of an edge move at once, which shakes the layout more than the paper's
        // sequential updates do. So the learning rate falls quadratically, not linearly.
        const float left = 1 - float(number) / float(epochs);
        const Epoch epoch{number, left * left, random.nextSeed(), layout.points,
                          layout.points(order, Eigen::placeholders::all)};
        forEachBlock(n, Lanes::count, [&](Index first, Index size) {
            moveLanes(graph, epoch, first, int(size), layout);
        });
    }
    return layout;
}

} // namespace shiftlab
