#pragma once

#include "core/embed/Layout.h"

namespace shiftlab {

/// t-SNE's repulsion, sum_j q_ij^2 (y_i - y_j) / sum_kl q_kl with q_ij = 1 / (1 + |y_i - y_j|^2).
/// The Barnes-Hut approximation treats a distant node of a k-d tree as one mass at its centre. All
/// the points of a leaf share one walk of the tree, and their forces are summed as Lanes.
class Repulsion
{
public:
    /// The force on each of the n x 3 points.
    Eigen::ArrayX3f operator()(const Eigen::ArrayX3f &points);

private:
    /// Nodes are stored depth first, so the first child of a node comes right after it.
    struct Node
    {
        int first = 0; ///< Its points are `size` entries of m_order from here.
        int size = 0;
        int next = 0; ///< The node after this one's descendants.
        Eigen::Array3f centre = Eigen::Array3f::Zero();
        Eigen::Array3f low = Eigen::Array3f::Zero();
        Eigen::Array3f high = Eigen::Array3f::Zero();
        float squaredWidth = 0;

        bool isLeaf() const { return size <= Lanes::count; }
    };

    void split(const Eigen::ArrayX3f &points, int first, int size);
    void refit(const Eigen::ArrayX3f &points);
    void listSources(const Node &leaf, std::vector<Eigen::Array4f> &sources) const;

    std::vector<Node> m_nodes;
    std::vector<int> m_leaves;
    std::vector<int> m_order;
    std::vector<Eigen::Array4f> m_ordered; ///< x, y, z and a mass of 1.
    int m_calls = 0;
};

} // namespace shiftlab
