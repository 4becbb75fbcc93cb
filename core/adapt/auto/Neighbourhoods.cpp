#include "core/adapt/auto/Neighbourhoods.h"

#include "core/linalg/Neighbours.h"
#include "core/model/ClassScores.h"

namespace shiftlab {

Neighbourhoods::Neighbourhoods(const Matrix &rows, int classCount, const std::stop_token &stop)
    : m_links(rows.rows())
{
    const Index size = rows.rows();
    const Index count = std::min(std::clamp<Index>(size / classCount / 3, 2, 7), size - 1);
    const MatrixOf<Index> found = nearestNeighbours(rows, rows, count + 1, stop).indices;
    m_nearest.resize(size, count);
    for (Index i = 0; i < size; ++i) {
        // Among equal rows, a row need not be its own nearest.
        for (Index k = 0, used = 0; used < count; ++k) {
            if (found(i, k) != i)
                m_nearest(i, used++) = found(i, k);
        }
    }

    constexpr double oneSided = 0.2;
    for (Index i = 0; i < size; ++i) {
        for (const Index j : m_nearest.row(i)) {
            const bool mutual = (m_nearest.row(j).array() == i).any();
            m_links[i].push_back({j, mutual ? 1 : oneSided});
            if (!mutual)
                m_links[j].push_back({i, oneSided});
        }
    }
    for (std::vector<Link> &links : m_links) {
        double total = 0;
        for (const Link &link : links)
            total += link.weight;
        for (Link &link : links)
            link.weight /= total;
    }
}

Matrix Neighbourhoods::smooth(const Matrix &values, double reach, int steps) const
{
    Matrix current = values;
    Matrix next;
    for (int step = 0; step < steps && m_nearest.size() > 0; ++step) {
        next = (1 - reach) * values;
        for (Index i = 0; i < values.rows(); ++i) {
            for (const auto &[j, weight] : m_links[i])
                next.row(i) += reach * weight * current.row(j);
        }
        current.swap(next);
    }
    return current;
}

double Neighbourhoods::purity(const Labels &labels) const
{
    double equal = 0;
    for (Index i = 0; i < m_nearest.rows(); ++i) {
        for (const Index j : m_nearest.row(i))
            equal += double(labels[i] == labels[j]);
    }
    return equal / double(std::max<Index>(m_nearest.size(), 1));
}

double Neighbourhoods::coherence(const Labels &labels) const
{
    const double chance = labelShares(labels, std::ranges::max(labels) + 1).squaredNorm();
    return chance < 1 ? (purity(labels) - chance) / (1 - chance) : 0;
}

} // namespace shiftlab
