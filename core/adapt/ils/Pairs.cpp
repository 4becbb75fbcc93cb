#include "core/adapt/ils/Pairs.h"

#include "core/linalg/Statistics.h"

#include <algorithm>

namespace shiftlab {
namespace {

/// With the rows sorted by class, the later partners of a row are one run of positions. Counting
/// the runs numbers all pairs of a kind.
struct PartnerRuns
{
    Indices firstPartner;
    Indices pairsBefore{0};

    Index pairCount() const { return pairsBefore.back(); }

    void add(Index first, Index end)
    {
        firstPartner.push_back(first);
        pairsBefore.push_back(pairCount() + end - first);
    }

    std::pair<Index, Index> positionsOf(Index pair) const
    {
        const Index position =
            std::ranges::upper_bound(pairsBefore, pair) - pairsBefore.begin() - 1;
        return {position, firstPartner[position] + pair - pairsBefore[position]};
    }
};

} // namespace

std::vector<Pair> samplePairs(const Labels &labels, int classCount, Index most, Random &random)
{
    Indices sorted;
    PartnerRuns same;
    PartnerRuns different;
    for (const Indices &members : rowsByClass(labels, classCount)) {
        const Index classEnd = std::ssize(sorted) + std::ssize(members);
        for (const Index row : members) {
            sorted.push_back(row);
            same.add(std::ssize(sorted), classEnd);
            different.add(classEnd, std::ssize(labels));
        }
    }

    const Index count = same.pairCount() > 0 ? std::min(most, same.pairCount()) : most;
    std::vector<Pair> pairs;
    const auto draw = [&](const PartnerRuns &runs, double sign) {
        for (const Index pair : random.sample(runs.pairCount(), count)) {
            const auto [first, second] = runs.positionsOf(pair);
            pairs.push_back({sorted[first], sorted[second], sign});
        }
    };
    draw(same, 1);
    draw(different, -1);
    return pairs;
}

Indices keepPairedRows(std::vector<Pair> &pairs)
{
    Indices rows;
    for (const Pair &pair : pairs)
        rows.insert(rows.end(), {pair.first, pair.second});
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    for (Pair &pair : pairs) {
        pair.first = std::ranges::lower_bound(rows, pair.first) - rows.begin();
        pair.second = std::ranges::lower_bound(rows, pair.second) - rows.begin();
    }
    return rows;
}

Matrix pairDifferences(const Matrix &rows, const std::vector<Pair> &pairs)
{
    Matrix differences(pairs.size(), rows.cols());
    for (Index k = 0; k < differences.rows(); ++k)
        differences.row(k) = rows.row(pairs[k].first) - rows.row(pairs[k].second);
    return differences;
}

} // namespace shiftlab
