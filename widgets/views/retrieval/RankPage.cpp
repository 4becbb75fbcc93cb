#include "core/kinds/retrieval/Retrieval.h"
#include "core/retrieve/RetrievalMethods.h"
#include "core/run/EarlierRuns.h"
#include "core/run/Execute.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/retrieval/RetrievalView.h"

namespace shiftlab {

namespace {

/// Kernel PCA takes the same time at any rank, and past this pool that is long.
constexpr Index largestPoolForPca = 3000;

RankSweep::Point measureRank(const RunSpec &spec, int rank, const Workspace &workspace,
                             const std::vector<SharedRun> &runs, RunContext &context)
{
    lendEarlierRun(spec, runs, workspace);
    const RunResult result = execute(spec, workspace, context);
    throwIfCancelled(context.stop());
    if (result.status != RunStatus::Done)
        throw InputError("{}", result.message);
    const double milliseconds =
        *scoreOf(result.scores, offlineScore) + *scoreOf(result.scores, encodingScore);
    return {rank, scoreOf(result.scores, mapScore), milliseconds / 1000};
}

/// Powers of two, and then the largest.
std::vector<int> ranksUpTo(Index largest)
{
    std::vector<int> ranks;
    for (int rank = largest > 16 ? 8 : 1; rank < largest; rank *= 2)
        ranks.push_back(rank);
    ranks.push_back(int(largest));
    return ranks;
}

} // namespace

Content RetrievalView::rankPage()
{
    std::vector<RankedRun> machines;
    std::vector<RankedRun> others;
    for (const RankedRun &each : m_runs)
        (each.run->spec.method.id == slemId ? machines : others).push_back(each);
    controls().setShown("run", !machines.empty());
    if (machines.empty())
        return Content::saying(tr("Run SLEM to see how its rank trades quality for time."));
    const RankedRun &chosen = chosenAmong(machines, "run", 0);
    const SharedDataset pool = document().dataset(task().negatives);
    if (!pool)
        return Content::saying(tr("The pool of negatives is not loaded."));

    RankSweep sweep;
    std::string problem;
    const auto measure = [&](const QString &name, Factorisation factorisation) {
        for (const int rank : ranksUpTo(std::min<Index>(pool->size(), SlemOptions().rank))) {
            RunSpec spec = chosen.run->spec;
            spec.method.parameters["factorisation"] = nameOf(factorisation);
            spec.method.parameters["rank"] = std::to_string(rank);
            const Cached<RankSweep::Point> point = cache().get<RankSweep::Point>(
                fmt::format("{} {} {}", chosen.key, nameOf(factorisation), rank),
                [=, workspace = document().workspace(),
                 runs = document().session().runs](JobContext &context) {
                    return measureRank(spec, rank, *workspace, runs, context);
                });
            if (point.value)
                sweep.lines[name].push_back(*point.value);
            else if (problem.empty())
                problem = point.problem;
        }
    };
    measure(tr("Incomplete Cholesky"), Factorisation::Incomplete);
    if (pool->size() <= largestPoolForPca)
        measure(tr("Kernel PCA"), Factorisation::Pca);
    if (sweep.lines.empty())
        return Content::saying(problem.empty() ? tr("Computing…") : qs(problem));
    return rankContent(
        sweep, others,
        tr("%1 with %2. %3").arg(chosen.title, qs(counted(pool->size(), "negative")), caption()));
}

} // namespace shiftlab
