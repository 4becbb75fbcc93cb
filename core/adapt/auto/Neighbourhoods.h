#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// The graph that joins each row to its nearest others: seven, or fewer if classes are small.
class Neighbourhoods
{
public:
    Neighbourhoods(const Matrix &rows, int classCount, const std::stop_token &stop);

    /// Label propagation: `steps` times, each row takes the share `reach` from its neighbours and
    /// the rest from `values`. Rows that choose each other count five times as much.
    Matrix smooth(const Matrix &values, double reach = 0.8, int steps = 8) const;

    /// The share of neighbours that have the same label.
    double purity(const Labels &labels) const;
    /// Cohen's kappa between neighbours' labels: 1 if they always agree, and 0 by chance.
    double coherence(const Labels &labels) const;

private:
    struct Link
    {
        Index to;
        double weight;
    };

    MatrixOf<Index> m_nearest;
    std::vector<std::vector<Link>> m_links; ///< Each row's weights sum to 1.
};

} // namespace shiftlab
