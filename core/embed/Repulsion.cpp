#include "core/embed/Repulsion.h"

#include "core/base/Threads.h"
#include "core/platform/Processor.h"

#include <numeric>
#include <span>

namespace shiftlab {
namespace {

/// A node acts as one mass when its diagonal is under this share of its distance.
constexpr float openingAngle = 0.6F;

/// Points move little in a step, so the tree is rebuilt only after this many. In between, only its
/// nodes' centres and bounding boxes are updated.
constexpr int stepsPerTree = 8;

struct Field
{
    Lanes force;
    Lanes::Values kernelSum{};
};

SHIFTLAB_VECTORISED Field fieldAt(const Lanes &at, std::span<const Eigen::Array4f> sources)
{
    Lanes force{}; // Without the braces, Clang calls a constructor that it does not emit.
    Lanes::Values kernelSum{};
    for (const Eigen::Array4f &source : sources) {
        const float *s = source.data();
#pragma omp simd
        for (int i = 0; i < Lanes::count; ++i) {
            const float dx = at.x[i] - s[0];
            const float dy = at.y[i] - s[1];
            const float dz = at.z[i] - s[2];
            const float q = 1 / (1 + dx * dx + dy * dy + dz * dz);
            const float push = s[3] * q * q;
            kernelSum[i] += s[3] * q;
            force.x[i] += push * dx;
            force.y[i] += push * dy;
            force.z[i] += push * dz;
        }
    }
    return {force, kernelSum};
}

} // namespace

void Repulsion::split(const Eigen::ArrayX3f &points, int first, int size)
{
    const std::size_t index = m_nodes.size();
    m_nodes.push_back({.first = first, .size = size});
    if (m_nodes.back().isLeaf()) {
        m_leaves.push_back(int(index));
    } else {
        const std::span members(m_order.data() + first, size);
        const auto chosen = points(members, Eigen::placeholders::all);
        Index axis = 0;
        (chosen.colwise().maxCoeff() - chosen.colwise().minCoeff()).maxCoeff(&axis);
        const int half = (size + Lanes::count - 1) / Lanes::count / 2 * Lanes::count;
        std::ranges::nth_element(members, members.begin() + half, {},
                                 [&](int row) { return points(row, axis); });
        split(points, first, half);
        split(points, first + half, size - half);
    }
    m_nodes[index].next = int(m_nodes.size());
}

void Repulsion::refit(const Eigen::ArrayX3f &points)
{
    m_ordered.resize(m_order.size());
    for (std::size_t i = 0; i < m_order.size(); ++i)
        m_ordered[i] = {points(m_order[i], 0), points(m_order[i], 1), points(m_order[i], 2), 1};
    for (Index index = std::ssize(m_nodes) - 1; index >= 0; --index) {
        Node &node = m_nodes[index];
        if (node.isLeaf()) {
            const Eigen::Map<const Eigen::Array4Xf> own(m_ordered[node.first].data(), 4, node.size);
            node.centre = own.rowwise().mean().head<3>();
            node.low = own.rowwise().minCoeff().head<3>();
            node.high = own.rowwise().maxCoeff().head<3>();
        } else {
            const Node &a = m_nodes[index + 1];
            const Node &b = m_nodes[a.next];
            node.centre = (a.centre * float(a.size) + b.centre * float(b.size)) / float(node.size);
            node.low = a.low.min(b.low);
            node.high = a.high.max(b.high);
        }
        node.squaredWidth = (node.high - node.low).square().sum();
    }
}

void Repulsion::listSources(const Node &leaf, std::vector<Eigen::Array4f> &sources) const
{
    sources.clear();
    for (int index = 0; index < std::ssize(m_nodes);) {
        const Node &node = m_nodes[index];
        const float gap =
            (leaf.low - node.centre).max(node.centre - leaf.high).max(0).square().sum();
        const bool far = node.squaredWidth < openingAngle * openingAngle * gap;
        // The kernel is nearly flat across a node much smaller than 1, however close it is.
        if (far || node.squaredWidth < 0.01F) {
            sources.emplace_back(node.centre[0], node.centre[1], node.centre[2], float(node.size));
            index = node.next;
            continue;
        }
        if (node.isLeaf())
            sources.append_range(std::span(m_ordered).subspan(node.first, node.size));
        ++index;
    }
}

Eigen::ArrayX3f Repulsion::operator()(const Eigen::ArrayX3f &points)
{
    if (m_calls++ % stepsPerTree == 0) {
        m_order.resize(points.rows());
        std::ranges::iota(m_order, 0);
        m_nodes.clear();
        m_leaves.clear();
        split(points, 0, int(points.rows()));
    }
    refit(points);

    Eigen::ArrayX3f forces(points.rows(), 3);
    Vector kernelSums(points.rows());
    forEachBlock(std::ssize(m_leaves), 8, [&](Index first, Index size) {
        std::vector<Eigen::Array4f> sources;
        for (const int index : std::span(m_leaves).subspan(first, size)) {
            const Node &leaf = m_nodes[index];
            Lanes at;
            for (int i = 0; i < leaf.size; ++i)
                at.set(i, points, m_order[leaf.first + i]);
            listSources(leaf, sources);
            const Field field = fieldAt(at, sources);
            for (int i = 0; i < leaf.size; ++i) {
                forces.row(m_order[leaf.first + i]) = field.force.at(i);
                kernelSums[m_order[leaf.first + i]] = field.kernelSum[i] - 1; // Without q_ii.
            }
        }
    });
    return forces / float(std::max(kernelSums.sum(), 1e-6));
}

} // namespace shiftlab
