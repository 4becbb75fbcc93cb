#include "core/kinds/retrieval/SearchIndex.h"

#include "core/base/Csv.h"
#include "core/base/Memory.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr Index recallSteps = 100;

/// Rankings while they are filled in, by several threads.
class Tally
{
public:
    Tally(Index queries, Index kept, Index k)
        : m_k(k),
          m_rows(Matrix::Constant(queries, kept, -1)),
          m_scores(Matrix::Zero(queries, kept)),
          m_relevancies(Matrix::Zero(queries, kept)),
          m_measures(Matrix::Constant(queries, Rankings::MeasureCount, -1)),
          m_curves(Matrix::Zero(queries, recallSteps + 1)),
          m_graded(Matrix::Constant(queries, 2, -1))
    {
    }

    void add(Index query, std::span<const double> scores, const Judgement &judgement)
    {
        const Indices top = topRows(scores, m_rows.cols(), judgement.itself);
        for (const auto [place, row] : std::views::enumerate(top)) {
            m_rows(query, place) = double(row);
            m_scores(query, place) = std::clamp(scores[row], -1.0, 1.0);
            m_relevancies(query, place) = double(relevancyOf(judgement, row));
        }
        const Indices positions = hitPositions(scores, judgement);
        if (positions.empty())
            return;
        const auto hits = double(hitsWithin(positions, m_k));
        m_measures.row(query) << averagePrecision(positions), hits / double(m_k),
            hits / double(positions.size());
        m_curves.row(query) = precisionByRecall(positions, recallSteps);
    }

    void addGraded(Index query, std::span<const double> scores, const GradedJudgement &graded)
    {
        const auto precisionUnder = [&](const Judgement &judgement) {
            const Indices positions = hitPositions(scores, judgement);
            return positions.empty() ? -1 : averagePrecision(positions);
        };
        m_graded.row(query) << precisionUnder(graded.easy), precisionUnder(graded.hard);
    }

    Rankings finish(const Indices &queries) &&
    {
        const Eigen::Map<const MatrixOf<Index>> column(queries.data(), std::ssize(queries), 1);
        const double scored = std::max(m_curves.col(0).sum(), 1.0); // Each curve starts at 1.
        return {share(column.cast<double>()),    share(std::move(m_rows)),
                share(std::move(m_scores)),      share(std::move(m_relevancies)),
                share(std::move(m_measures)),    share(m_curves.colwise().sum() / scored),
                meanOverScored(m_graded.col(0)), meanOverScored(m_graded.col(1))};
    }

private:
    Index m_k;
    Matrix m_rows;
    Matrix m_scores;
    Matrix m_relevancies;
    Matrix m_measures;
    Matrix m_curves;
    Matrix m_graded; ///< The average precisions under the Easy and the Hard protocol.
};

bool hasShape(const SharedMatrix &array, Index rows, Index columns)
{
    return array && array->rows() == rows && array->cols() == columns;
}

bool isWholeMachine(const KernelMachine &machine)
{
    if (!machine.mean || !machine.landmarks)
        return false;
    const Index rank = machine.rank();
    const Index landmarks = machine.landmarks->rows();
    return hasShape(machine.mean, 1, rank) && hasShape(machine.inverse, rank, rank)
           && hasShape(machine.basis, landmarks, rank) && (!machine.hasPivots || landmarks == rank);
}

bool isWholeEncoder(const Encoder &encoder)
{
    const KernelMachine *previous = nullptr;
    for (const KernelMachine &machine : encoder.machines) {
        if (!isWholeMachine(machine) || (previous && previous->rank() != machine.landmarks->cols()))
            return false;
        previous = &machine;
    }
    return isWhole(encoder.transform) && (!encoder.svm || encoder.svm->pool)
           && (!encoder.triangle || encoder.triangle->rows() == encoder.triangle->cols());
}

std::string nameOfRow(const Strings &names, Index row)
{
    return row < std::ssize(names) ? names[row] : "";
}

} // namespace

std::optional<double> meanOverScored(const Vector &measures)
{
    const auto scored = double((measures.array() >= 0).count());
    return scored > 0 ? std::optional(measures.cwiseMax(0).sum() / scored) : std::nullopt;
}

std::vector<Rankings::Result> Rankings::resultsOf(Index query) const
{
    std::vector<Result> results;
    for (Index place = 0; place < rows->cols() && (*rows)(query, place) >= 0; ++place) {
        results.push_back({Index((*rows)(query, place)), (*scores)(query, place),
                           Relevancy(int((*relevancies)(query, place)))});
    }
    return results;
}

std::optional<double> Rankings::averagePrecisionOf(Index query) const
{
    const double value = (*measures)(query, AveragePrecision);
    return value >= 0 ? std::optional(value) : std::nullopt;
}

bool Rankings::isWhole() const
{
    if (!queries || !rows || size() == 0)
        return false;
    const Index kept = rows->cols();
    return hasShape(queries, size(), 1) && queries->minCoeff() >= 0 && hasShape(rows, size(), kept)
           && hasShape(scores, size(), kept) && hasShape(relevancies, size(), kept)
           && hasShape(measures, size(), MeasureCount) && precisionByRecall;
}

bool SearchIndex::isWhole() const
{
    if (!isWholeEncoder(encoder) || !database.rows || database.size() == 0 || !queryInput.columns
        || !queryInput.columns->isWhole() || !shiftlab::isWhole(queryInput.embed))
        return false;
    const auto isRepeat = [&](const std::pair<Index, Index> &pair) {
        const auto [copy, original] = pair;
        return original >= 0 && original < copy && copy < database.size();
    };
    const KernelMachine *last = encoder.lastMachine();
    return std::ranges::all_of(repeats, isRepeat) && expansion.isWhole(database.size())
           && (!last
               || (hasShape(database.coordinates, database.size(), last->rank())
                   && hasShape(database.lengths, 2, database.size())));
}

Rankings SearchIndex::rank(const Codes &codes, const Indices &chosen, const Relevance &relevance,
                           Index kept, Index k, const Phase &phase) const
{
    const Index count = std::ssize(relevance.queries);
    kept = std::min(kept, database.size());
    requireMemory(8 * double(count) * double(3 * kept + recallSteps), "keeping the rankings");
    Tally tally(count, kept, k);
    // A block's scores take about 64 MB, and every thread has a block.
    const Index perBlock = std::clamp<Index>(
        std::min((8 << 20) / database.size(), count / ThreadBudget::current() + 1), 16, 256);
    phase.forEachBlock(count, perBlock, [&](Index first, Index size) {
        Indices rows;
        Indices ownRows;
        for (Index query = first; query < first + size; ++query) {
            rows.push_back(chosen.empty() ? query : chosen[query]);
            ownRows.push_back(relevance.judgements[query].itself);
        }
        Matrix scores =
            expansion.scores(encoder, codes.subset(rows), ownRows, database, phase.context.stop());
        if (!scores.allFinite())
            throw NumericalError("the similarities overflow; use a larger lambda");
        for (Index i = 0; i < size; ++i) {
            throwIfCancelled(phase.context.stop());
            for (const auto &[copy, original] : repeats)
                scores(i, copy) = scores(i, original);
            const std::span own(scores.row(i).data(), scores.cols());
            tally.add(first + i, own, relevance.judgements[first + i]);
            if (!relevance.graded.empty())
                tally.addGraded(first + i, own, relevance.graded[first + i]);
        }
    });
    return std::move(tally).finish(relevance.queries);
}

Rankings SearchIndex::search(const MatrixView &rows, Index kept, RunContext &context) const
{
    const Relevance unknown{std::views::iota(Index(0), rows.rows()) | std::ranges::to<Indices>(),
                            std::vector<Judgement>(rows.rows())};
    const Codes codes = encode(encoder, queryInput.embed, rows, {context, "encoding", 0, 0.5});
    return rank(codes, {}, unknown, kept, 1, {context, "searching", 0.5, 1});
}

void RankingsTable::add(const std::string &method, const Rankings &rankings,
                        const Strings &queryNames, const Strings &databaseNames)
{
    constexpr auto relevancyWords = names("", "no", "yes", "junk");
    for (Index query = 0; query < rankings.size(); ++query) {
        const Index queryRow = rankings.queryRow(query);
        int rank = 0;
        for (const auto &[row, score, relevancy] : rankings.resultsOf(query)) {
            rows.push_back({method, std::to_string(queryRow), nameOfRow(queryNames, queryRow),
                            std::to_string(++rank), std::to_string(row),
                            nameOfRow(databaseNames, row), formatReal(score),
                            std::string(relevancyWords.at(std::size_t(relevancy)))});
        }
    }
}

std::string RankingsTable::csv() const
{
    return joined(rows | std::views::transform(csvLine), "");
}

} // namespace shiftlab
