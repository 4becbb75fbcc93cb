#include "core/retrieve/Expansion.h"

#include "core/retrieve/Ranking.h"

#include <cmath>
#include <numeric>
#include <ranges>

namespace shiftlab {
namespace {

constexpr double mostNeighbours = 100;

/// Database rows and their weights in a sum of codes.
using WeightedRows = std::vector<std::pair<Index, double>>;

WeightedRows neighboursOf(const Matrix &scores, Index query, Index ownRow, Index count,
                          double power)
{
    WeightedRows neighbours;
    for (const Index row : topRows({scores.row(query).data(), std::size_t(scores.cols())},
                                   std::min(count, scores.cols() - 1), ownRow)) {
        const double score = std::min(scores(query, row), 1.0);
        neighbours.emplace_back(row, score > 0 ? std::pow(score, power) : 0);
    }
    return neighbours;
}

/// The codes that make up a row's expanded code.
WeightedRows partsOf(const Expansion &expansion, Index row)
{
    if (!expansion.members)
        return {{row, 1}};
    WeightedRows parts;
    for (Index j = 0; j < expansion.members->cols(); ++j)
        parts.emplace_back(Index((*expansion.members)(row, j)), (*expansion.weights)(row, j));
    return parts;
}

/// Turns products with the database's codes into products with its expanded codes.
Matrix againstExpanded(const Expansion &expansion, Matrix scores)
{
    if (!expansion.members)
        return scores;
    const MatrixOf<Index> members = expansion.members->cast<Index>();
    for (auto row : scores.rowwise()) {
        const RowVector plain = row;
        for (Index i = 0; i < row.size(); ++i)
            row[i] = plain(members.row(i)).dot(expansion.weights->row(i));
    }
    return scores;
}

} // namespace

const Schema<ExpansionOptions> &expansionSchema()
{
    static const auto schema =
        Schema<ExpansionOptions>()
            .add(&ExpansionOptions::queryNeighbours,
                 {.key = "expand-query",
                  .label = "Query expansion",
                  .help = "How many of its best results are added to a query, which then searches "
                          "again.",
                  .maximum = mostNeighbours,
                  .advanced = true})
            .add(&ExpansionOptions::databaseNeighbours,
                 {.key = "expand-database",
                  .label = "Database expansion",
                  .help = "How many of its nearest images are added to each image of the database.",
                  .maximum = mostNeighbours,
                  .advanced = true})
            .add(&ExpansionOptions::power,
                 {.key = "expansion-power",
                  .label = "Expansion power",
                  .help = "An added image is weighted by this power of its similarity.",
                  .maximum = 100,
                  .advanced = true})
            .addPreset({"expanded",
                        "Adds their two nearest images to each query and each database image.",
                        {{"expand-query", "2"}, {"expand-database", "2"}}});
    return schema;
}

bool Expansion::isWhole(Index databaseSize) const
{
    if (options.queryNeighbours < 0 || options.queryNeighbours > mostNeighbours)
        return false;
    return !members
           || (weights && members->rows() == databaseSize && members->cols() > 0
               && weights->rows() == databaseSize && weights->cols() == members->cols()
               && (members->array() >= 0 && members->array() < double(databaseSize)).all());
}

Matrix Expansion::scores(const Encoder &encoder, const Codes &queries, const Indices &ownRows,
                         const Codes &database, const std::stop_token &stop) const
{
    Matrix plain = similarities(encoder, queries, database, stop);
    if (options.queryNeighbours == 0)
        return againstExpanded(*this, std::move(plain));

    const Matrix first = againstExpanded(*this, plain);
    std::vector<WeightedRows> added(queries.size());
    Vector totalWeights = Vector::Ones(queries.size());
    for (Index query = 0; query < queries.size(); ++query) {
        for (const auto &[neighbour, weight] :
             neighboursOf(first, query, ownRows[query], options.queryNeighbours, options.power)) {
            totalWeights[query] += weight;
            for (const auto &[row, share] : partsOf(*this, neighbour))
                added[query].emplace_back(row, weight * share);
        }
    }
    // Every query has as many terms, so each term is one search for the whole block.
    for (std::size_t term = 0; term < added.front().size(); ++term) {
        Indices rows(queries.size());
        Vector factors(queries.size());
        for (Index query = 0; query < queries.size(); ++query)
            std::tie(rows[query], factors[query]) = added[query][term];
        plain +=
            factors.asDiagonal() * similarities(encoder, database.subset(rows), database, stop);
    }
    return againstExpanded(*this, totalWeights.cwiseInverse().asDiagonal() * plain);
}

Expansion fitExpansion(const ExpansionOptions &options, const Encoder &encoder,
                       const Codes &database, const Phase &phase)
{
    const Index count = 1 + std::min<Index>(options.databaseNeighbours, database.size() - 1);
    if (count == 1)
        return {options};
    Matrix members(database.size(), count);
    Matrix weights(database.size(), count);
    const auto expand = [&](Index first, Index size) {
        Indices own(size);
        std::ranges::iota(own, first);
        const Matrix scores =
            similarities(encoder, database.subset(own), database, phase.context.stop());
        Indices used;
        for (Index i = 0; i < size; ++i) {
            WeightedRows parts{{own[i], 1}};
            parts.append_range(neighboursOf(scores, i, own[i], count - 1, options.power));
            for (const auto [j, part] : std::views::enumerate(parts)) {
                used.push_back(part.first);
                members(own[i], j) = double(part.first);
                weights(own[i], j) = part.second;
            }
        }
        // A sum of codes with the weights w has the squared length w S w', for their products S.
        const Codes codes = database.subset(used);
        const Matrix products = similarities(encoder, codes, codes, phase.context.stop());
        for (Index i = 0; i < size; ++i) {
            auto w = weights.row(own[i]);
            const double squared = w.dot(w * products.block(i * count, i * count, count, count));
            w *= squared > 0 ? 1 / std::sqrt(squared) : 0;
        }
    };
    phase.forEachBlock(database.size(), std::clamp<Index>(256 / count, 4, 64), expand);
    return {options, share(std::move(members)), share(std::move(weights))};
}

} // namespace shiftlab
