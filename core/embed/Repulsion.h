#pragma once

#include "core/embed/Layout.h"

namespace shiftlab {

/// t-SNE's repulsion, sum_j q_ij^2 (y_i - y_j) / sum_kl q_kl with q_ij = 1 / (1 + |y_i - y_j|^2),
/// by Barnes and Hut's method on a k-d tree. A leaf's points walk the tree together, one a lane.
class Repulsion
{
public:
    /// n x 3.
    Eigen::ArrayX3f operator()(const Eigen::ArrayX3f &points);

private:
    /// A node's first child follows it.
    struct Node
    {
        int first = 0; ///< Into m_order.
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
