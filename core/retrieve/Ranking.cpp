#include "core/retrieve/Ranking.h"

#include "core/base/Hash.h"

#include <numeric>
#include <ranges>
#include <unordered_map>

namespace shiftlab {
namespace {

auto rankOrder(std::span<const double> scores)
{
    return [scores](Index a, Index b) {
        return scores[a] > scores[b] || (scores[a] == scores[b] && a < b);
    };
}

} // namespace

Relevancy relevancyOf(const Judgement &judgement, Index row)
{
    if (!judgement.relevant)
        return Relevancy::Unknown;
    if (std::ranges::binary_search(judgement.junk, row))
        return Relevancy::Junk;
    return std::ranges::binary_search(*judgement.relevant, row) ? Relevancy::Hit : Relevancy::Miss;
}

Indices topRows(std::span<const double> scores, Index count, Index leftOut)
{
    const Index size = std::ssize(scores);
    Indices rows(std::min(count + 1, size));
    std::ranges::partial_sort_copy(std::views::iota(Index(0), size), rows, rankOrder(scores));
    std::erase(rows, leftOut);
    rows.resize(std::min(count, std::ssize(rows)));
    return rows;
}

Indices hitPositions(std::span<const double> scores, const Judgement &judgement)
{
    if (!judgement.relevant)
        return {};
    const auto isDropped = [&](Index row) {
        return row == judgement.itself || std::ranges::binary_search(judgement.junk, row);
    };
    Indices hits = *judgement.relevant;
    std::erase_if(hits, isDropped);
    if (hits.empty())
        return {};

    // Only the hits are sorted. Each row is counted at the first hit that it comes before.
    const auto before = rankOrder(scores);
    std::ranges::sort(hits, before);
    Indices positions(hits.size());
    for (Index row = 0; row < std::ssize(scores); ++row) {
        if (before(row, hits.back()) && !isDropped(row))
            ++positions[std::ranges::upper_bound(hits, row, before) - hits.begin()];
    }
    std::partial_sum(positions.begin(), positions.end(), positions.begin());
    return positions;
}

double averagePrecision(const Indices &positions)
{
    double sum = 0;
    for (const auto [found, position] : std::views::enumerate(positions)) {
        const double before = position == 0 ? 1 : double(found) / double(position);
        const double after = double(found + 1) / double(position + 1);
        sum += (before + after) / 2;
    }
    return sum / double(positions.size());
}

Index hitsWithin(const Indices &positions, Index k)
{
    return std::ranges::lower_bound(positions, k) - positions.begin();
}

RowVector precisionByRecall(const Indices &positions, Index steps)
{
    RowVector precision = RowVector::Ones(steps + 1);
    for (Index step = 1; step <= steps; ++step) {
        const Index found = (step * std::ssize(positions) + steps - 1) / steps;
        precision[step] = double(found) / double(positions[found - 1] + 1);
    }
    return precision;
}

std::uint64_t hashOfRow(const Matrix &rows, Index row)
{
    return hashOf(bytesOf(std::span(rows.row(row).data(), rows.cols())));
}

std::vector<std::pair<Index, Index>> repeatedRows(const Matrix &rows)
{
    std::vector<std::pair<Index, Index>> pairs;
    std::unordered_map<std::uint64_t, Index> firstWithHash;
    for (Index row = 0; row < rows.rows(); ++row) {
        const auto [first, isNew] = firstWithHash.try_emplace(hashOfRow(rows, row), row);
        if (!isNew && rows.row(row) == rows.row(first->second))
            pairs.emplace_back(row, first->second);
    }
    return pairs;
}

} // namespace shiftlab
