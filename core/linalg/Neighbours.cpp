// Exact search in two stages. For a query q, the score |r|^2 - 2 q.r orders the references r as
// their distances do. Screening computes every score in single precision, with bounds on its
// rounding error, and drops each reference whose lower bound exceeds the k-th smallest upper bound.
// The few candidates that remain are then measured in double precision.
#include "core/linalg/Neighbours.h"

#include "core/base/Error.h"
#include "core/base/Threads.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowCells.h"
#include "core/linalg/RowKernels.h"
#include "core/linalg/Statistics.h"
#include "core/platform/Processor.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>
#include <span>

namespace shiftlab {
namespace {

constexpr Index referenceBlock = 1024;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Keeps 32 bits, so that the order of a sum does not decide between equal distances.
double withoutNoise(double distance)
{
    constexpr std::uint64_t unit = 1U << 21U;
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(distance) + unit / 2) / unit * unit);
}

/// For each query, the `count` smallest values offered, in order.
template <typename Value>
class Smallest
{
public:
    Smallest(Index queries, Index count, Value none)
        : m_values(queries * count, none), m_count(count)
    {
    }

    std::span<Value> of(Index query) { return {&m_values[query * m_count], std::size_t(m_count)}; }

    void offer(Index query, const Value &value)
    {
        const std::span<Value> values = of(query);
        if (!(value < values.back()))
            return;
        Index place = m_count - 1;
        for (; place > 0 && value < values[place - 1]; --place)
            values[place] = values[place - 1];
        values[place] = value;
    }

private:
    std::vector<Value> m_values;
    Index m_count;
};

/// The scores weight |r|^2 - 2 q.r of one query against a block of references. A weight just under
/// 1 gives lower bounds, and one just over 1 gives upper bounds.
struct Scores
{
    const float *products;
    const float *norms;
    Index size;
    float weight;

    float operator[](Index j) const { return norms[j] * weight + products[j]; }
};

/// Deals the scores into `lanes` groups, and sets least[i] to the smallest in group i. That group
/// holds the scores i, i + lanes, i + 2 lanes and so on.
SHIFTLAB_VECTORISED void foldLeast(Scores scores, Index lanes, float *__restrict least)
{
    std::fill_n(least, lanes, infinity);
    for (Index first = 0; first < scores.size; first += lanes) {
        const Index size = std::min(lanes, scores.size - first);
        for (Index i = 0; i < size; ++i)
            least[i] = scores[first + i] < least[i] ? scores[first + i] : least[i];
    }
}

SHIFTLAB_VECTORISED bool anyWithin(const float *values, Index size, float limit)
{
    int count = 0;
    for (Index i = 0; i < size; ++i)
        count += int(!(values[i] > limit));
    return count > 0;
}

/// Rows in single precision. They are first centred on the references' mean and scaled by their
/// spread, so that rounding loses as little as possible.
struct Screened
{
    FloatMatrix rows;
    Eigen::VectorXf squaredNorms;
};

struct References
{
    /// With an `order`, the screened rows are in that order.
    References(const MatrixView &all, const Moments &moments, std::span<const Index> sequence = {})
        : rows(all),
          order(sequence),
          centre(moments.mean),
          scale(moments.totalVariance() > 0 ? 1 / std::sqrt(moments.totalVariance()) : 1),
          slack(float(std::sqrt(double(all.cols())) + 8) * 0x1p-22F),
          screened(screen(all, order))
    {
    }

    Screened screen(const MatrixView &exact, std::span<const Index> sequence = {}) const
    {
        Screened result{FloatMatrix(exact.rows(), exact.cols()), Eigen::VectorXf(exact.rows())};
        forEachBlock(exact.rows(), 512, [&](Index first, Index size) {
            for (Index i = first; i < first + size; ++i) {
                roundOffsets(exact.row(sequence.empty() ? i : sequence[i]), 1, centre, scale,
                             result.rows.row(i));
                result.squaredNorms[i] = result.rows.row(i).squaredNorm();
            }
        });
        return result;
    }

    MatrixView rows;
    std::span<const Index> order;
    RowVector centre;
    double scale;
    float slack; ///< |q - r|^2 - |q|^2 lies within slack (|q|^2 + |r|^2) of |r|^2 - 2 q.r.
    Screened screened;
};

/// The search for one block of queries.
class Search
{
public:
    Search(const References &references, const MatrixView &queries, Index count)
        : m_references(references),
          m_queries(queries),
          m_screened(references.screen(queries)),
          m_lanes(
              std::clamp<Index>(Index(std::bit_ceil(4 * std::size_t(count))), 32, referenceBlock)),
          m_upperBounds(queries.rows(), count, infinity),
          m_nearest(queries.rows(), count, {double(infinity), 0, double(infinity)})
    {
    }

    /// Screens the references from `first` to `end` for the chosen queries, or for all of them.
    void compare(Index first, Index end, const Indices &chosen, const std::stop_token &stop)
    {
        if (!chosen.empty())
            m_chosen = m_screened.rows(chosen, Eigen::placeholders::all);
        const FloatMatrix &queries = chosen.empty() ? m_screened.rows : m_chosen;
        const std::size_t mostCandidates = std::max<std::size_t>(1 << 16, 32 * m_queries.rows());
        for (; first < end; first += referenceBlock) {
            throwIfCancelled(stop);
            const Index size = std::min(referenceBlock, end - first);
            setRowProducts(-2, queries, m_references.screened.rows.middleRows(first, size),
                           m_products);
            for (Index i = 0; i < queries.rows(); ++i)
                scan(chosen.empty() ? i : chosen[i], first, m_products.row(i).data(), size);
            if (m_candidates.size() > mostCandidates)
                measureCandidates();
        }
    }

    /// Writes the rows of `result` from `first` on.
    void finish(Neighbours &result, Index first)
    {
        measureCandidates();
        for (Index query = 0; query < m_queries.rows(); ++query) {
            for (const auto [k, found] : std::views::enumerate(m_nearest.of(query)))
                std::tie(std::ignore, result.indices(first + query, k),
                         result.squaredDistances(first + query, k)) = found;
        }
    }

private:
    struct Candidate
    {
        Index query;
        Index reference;
        float lowerBound;
    };

    /// No reference whose lower bound is past this is among the nearest.
    float limitFor(Index query)
    {
        return m_upperBounds.of(query).back()
               + 2 * m_references.slack * m_screened.squaredNorms[query];
    }

    /// Screens one block of references for one query. A lane whose smallest lower bound is past the
    /// limit holds no candidate, so most lanes are skipped whole.
    void scan(Index query, Index first, const float *products, Index size)
    {
        const float *norms = m_references.screened.squaredNorms.data() + first;
        const Scores lower{products, norms, size, 1 - m_references.slack};
        std::array<float, referenceBlock> least; // NOLINT: written before it is read
        foldLeast(lower, m_lanes, least.data());
        if (!anyWithin(least.data(), m_lanes, limitFor(query)))
            return;

        std::array<float, referenceBlock> upper; // NOLINT: written before it is read
        foldLeast({products, norms, size, 1 + m_references.slack}, m_lanes, upper.data());
        for (Index lane = 0; lane < m_lanes; ++lane)
            m_upperBounds.offer(query, upper[lane]);

        const float limit = limitFor(query);
        for (Index lane = 0; lane < m_lanes; ++lane) {
            for (Index j = lane; !(least[lane] > limit) && j < size; j += m_lanes) {
                if (!(lower[j] > limit))
                    m_candidates.push_back({query, first + j, lower[j]});
            }
        }
    }

    /// Measures the candidates exactly. It is called as late as possible, since the limits only get
    /// tighter and will by then have ruled out most of them.
    void measureCandidates()
    {
        for (const auto &[query, place, lowerBound] : m_candidates) {
            if (!(lowerBound > limitFor(query))) {
                const Index reference =
                    m_references.order.empty() ? place : m_references.order[place];
                const double distance =
                    squaredDistance(m_references.rows.row(reference), m_queries.row(query));
                m_nearest.offer(query, {withoutNoise(distance), reference, distance});
            }
        }
        m_candidates.clear();
    }

    const References &m_references;
    MatrixView m_queries;
    Screened m_screened;
    Index m_lanes;
    Smallest<float> m_upperBounds;
    Smallest<std::tuple<double, Index, double>> m_nearest; ///< Rank, index and distance.
    std::vector<Candidate> m_candidates;
    FloatMatrix m_chosen;
    FloatMatrix m_products;
};

/// Narrow rows take small blocks, whose products stay in cache. Wide rows take large blocks, so
/// that the references are read less often. The number of blocks is a multiple of the threads.
Index queriesPerBlock(const MatrixView &queries)
{
    const Index most = std::clamp<Index>(queries.cols(), 64, 512);
    const Index threads = ThreadBudget::current();
    return queries.rows() / (threads * (queries.rows() / (threads * most) + 1)) + 1;
}

} // namespace

Neighbours nearestNeighbours(const MatrixView &references, const MatrixView &queries, Index count,
                             const std::stop_token &stop)
{
    count = std::min(count, references.rows());
    Neighbours result{MatrixOf<Index>(queries.rows(), count), Matrix(queries.rows(), count)};
    if (count == 0)
        return result;
    const References prepared(references, columnMoments(references));
    const auto searchBlock = [&](Index first, Index size) {
        Search search(prepared, queries.middleRows(first, size), count);
        search.compare(0, references.rows(), {}, stop);
        search.finish(result, first);
    };
    forEachBlock(queries.rows(), queriesPerBlock(queries), searchBlock, stop);
    return result;
}

Neighbours neighboursInCells(const MatrixView &references, const MatrixView &queries, Index count,
                             const std::stop_token &stop)
{
    constexpr Index probes = 24;
    count = std::min(count, references.rows());
    const RowCells cells = rowCellsOf(references, stop);
    const Index cellCount = cells.centres.rows();
    const References prepared(references, columnMoments(references), cells.rows);
    Neighbours result{MatrixOf<Index>(queries.rows(), count), Matrix(queries.rows(), count)};

    const auto searchBlock = [&](Index first, Index size) {
        const MatrixView block = queries.middleRows(first, size);
        const MatrixOf<Index> probed =
            nearestNeighbours(cells.centres, block, probes, stop).indices;
        Search search(prepared, block, count);
        // Each query's nearest cell comes first, which rules out most rows of the others at once.
        for (const auto &[from, to] : {std::pair<Index, Index>{0, 1}, {1, probed.cols()}}) {
            std::vector<Indices> visitors(cellCount);
            for (Index query = 0; query < size; ++query) {
                for (Index k = from; k < to; ++k)
                    visitors[probed(query, k)].push_back(query);
            }
            for (const auto [cell, own] : std::views::enumerate(visitors)) {
                if (!own.empty())
                    search.compare(cells.starts[cell], cells.starts[cell + 1], own, stop);
            }
        }
        search.finish(result, first);

        for (Index query = first; query < first + size; ++query) {
            if (std::isinf(result.squaredDistances(query, count - 1))) { // Its cells are too small.
                const Neighbours exact = nearestNeighbours(references, queries.row(query), count);
                result.indices.row(query) = exact.indices;
                result.squaredDistances.row(query) = exact.squaredDistances;
            }
        }
    };
    // Enough queries that each cell gets some hundreds, for which products run at full speed.
    forEachBlock(queries.rows(), std::min<Index>(8 * cellCount, 16'384), searchBlock, stop);
    return result;
}

Neighbours likelyNeighbours(const MatrixView &references, const MatrixView &queries, Index count,
                            const std::stop_token &stop)
{
    const bool few =
        references.rows() <= 20'000 || double(references.rows()) * double(queries.rows()) <= 2.5e9;
    return (few ? nearestNeighbours : neighboursInCells)(references, queries, count, stop);
}

} // namespace shiftlab
