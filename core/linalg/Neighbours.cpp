#include "core/linalg/Neighbours.h"

#include "core/base/Error.h"
#include "core/base/Threads.h"
#include "core/linalg/Statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace shiftlab {
namespace {

constexpr Index queryBlock = 256;
constexpr Index referenceBlock = 1024;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The `count` smallest values offered, in order.
template <typename Value>
class Smallest
{
public:
    Smallest(Index count, Value none) : m_values(count, none) {}

    const std::vector<Value> &values() const { return m_values; }
    const Value &last() const { return m_values.back(); }

    void offer(const Value &value)
    {
        if (value < m_values.back()) {
            const auto place = std::ranges::upper_bound(m_values, value);
            std::shift_right(place, m_values.end(), 1);
            *place = value;
        }
    }

private:
    std::vector<Value> m_values;
};

/// Rows about the references' mean and at their scale, where single precision loses least.
struct Screened
{
    FloatMatrix rows;
    Eigen::VectorXf squaredNorms;
};

/// Lists the j with norms[j] * weight + products[j] <= limit, skipping runs that have none.
[[gnu::target_clones("avx512f", "avx2", "default")]]
Index listWithin(const float *products, const float *norms, Index size, float weight, float limit,
                 int *found)
{
    constexpr int run = 32;
    const auto within = [&](Index j) { return !(norms[j] * weight + products[j] > limit); };
    Index count = 0;
    for (Index first = 0; first < size; first += run) {
        int hits = first + run > size ? 1 : 0;
        if (hits == 0) {
            for (int j = 0; j < run; ++j)
                hits += int(within(first + j));
        }
        for (Index j = first; hits > 0 && j < std::min(first + run, size); ++j) {
            found[count] = int(j);
            count += int(within(j));
        }
    }
    return count;
}

class Search
{
public:
    Search(const MatrixView &references, Index count)
        : m_references(references),
          m_count(count),
          m_centre(columnMeans(references)),
          m_slack(float(std::sqrt(double(references.cols())) + 8) * 0x1p-22F)
    {
        const double spread = columnScatter(references, m_centre).sum() / double(references.rows());
        m_scale = spread > 0 ? 1 / std::sqrt(spread) : 1;
        m_screened = screened(references);
    }

    void run(const MatrixView &queries, Index firstRow, Neighbours &result,
             const std::stop_token &stop) const
    {
        const Screened screenedQueries = screened(queries);
        const Candidates none{{m_count, infinity}, {m_count, {double(infinity), 0}}};
        std::vector<Candidates> candidates(queries.rows(), none);
        FloatMatrix products;
        for (Index first = 0; first < m_references.rows(); first += referenceBlock) {
            throwIfCancelled(stop);
            const Index size = std::min(referenceBlock, m_references.rows() - first);
            products.noalias() =
                -2 * screenedQueries.rows * m_screened.rows.middleRows(first, size).transpose();
            for (Index q = 0; q < queries.rows(); ++q) {
                scan(queries.row(q), screenedQueries.squaredNorms[q], first,
                     {products.row(q).data(), std::size_t(size)}, candidates[q]);
            }
        }
        for (Index q = 0; q < queries.rows(); ++q) {
            for (Index k = 0; k < m_count; ++k) {
                std::tie(result.squaredDistances(firstRow + q, k),
                         result.indices(firstRow + q, k)) = candidates[q].nearest.values()[k];
            }
        }
    }

private:
    struct Candidates
    {
        Smallest<float> upperBounds;
        Smallest<std::pair<double, Index>> nearest;
    };

    Screened screened(const MatrixView &rows) const
    {
        Screened result{.rows = ((rows.rowwise() - m_centre) * m_scale).cast<float>()};
        result.squaredNorms = result.rows.rowwise().squaredNorm();
        return result;
    }

    /// |q - r|^2 - |q|^2 lies within slack (|q|^2 + |r|^2) of |r|^2 - 2 q.r.
    void scan(const Eigen::Ref<const RowVector> &query, float queryNorm, Index first,
              std::span<const float> products, Candidates &candidates) const
    {
        const float *norms = m_screened.squaredNorms.data() + first;
        std::array<int, referenceBlock + 1> found; // NOLINT: written before it is read
        const auto within = [&](float weight, float limit) {
            const Index count = listWithin(products.data(), norms, std::ssize(products), weight,
                                           limit, found.data());
            return std::span(found.data(), count);
        };
        for (const int j : within(1 + m_slack, candidates.upperBounds.last()))
            candidates.upperBounds.offer(norms[j] * (1 + m_slack) + products[j]);
        const float limit = candidates.upperBounds.last() + 2 * m_slack * queryNorm;
        for (const int j : within(1 - m_slack, limit))
            candidates.nearest.offer(
                {(m_references.row(first + j) - query).squaredNorm(), first + j});
    }

    MatrixView m_references;
    Index m_count;
    RowVector m_centre;
    float m_slack;
    double m_scale = 1;
    Screened m_screened;
};

} // namespace

Neighbours nearestNeighbours(const MatrixView &references, const MatrixView &queries, Index count,
                             const std::stop_token &stop)
{
    count = std::min(count, references.rows());
    Neighbours result{MatrixOf<Index>(queries.rows(), count), Matrix(queries.rows(), count)};
    if (count == 0)
        return result;
    const Search search(references, count);
    const auto searchBlock = [&](Index first, Index size) {
        search.run(queries.middleRows(first, size), first, result, stop);
    };
    forEachBlock(queries.rows(), queryBlock, searchBlock, stop);
    return result;
}

} // namespace shiftlab
