#include "core/adapt/auto/Readings.h"

#include "core/adapt/Methods.h"
#include "core/adapt/auto/SelfTraining.h"
#include "core/base/Threads.h"
#include "core/linalg/Neighbours.h"
#include "core/model/ClassScores.h"

#include <cmath>
#include <numeric>
#include <ranges>

namespace shiftlab {
namespace {

/// A candidate's weight falls by a factor e for each such gap to the best score, which is up to 2.
constexpr double scorePerFold = 0.05;

Matrix unitRows(Matrix rows)
{
    normaliseRows(rows);
    return rows;
}

/// The five nearest source rows vote, each by a steep function of its distance.
Matrix neighbourVotes(const JointSpace &space, const SourceModel &source,
                      const std::stop_token &stop)
{
    const auto [indices, squaredDistances] = nearestNeighbours(
        neighbourDirections(space.source), neighbourDirections(space.target), 5, stop);
    const Matrix padded = squaredDistances.array() + 1e-9;
    Matrix votes = Matrix::Constant(indices.rows(), source.classCount, 1e-3);
    for (Index row = 0; row < votes.rows(); ++row) {
        for (Index k = 0; k < indices.cols(); ++k)
            votes(row, source.sample.labels[indices(row, k)]) +=
                std::pow(padded(row, 0) / padded(row, k), 4);
    }
    return unitSumRows(std::move(votes));
}

/// A method's labels for the target, with its default parameters. Empty if it cannot run here.
Matrix votesOf(const Method &method, const JointSpace &space, const SourceModel &source,
               const std::stop_token &stop)
{
    TrainingView view{domainOf(space.source),
                      domainOf(space.target),
                      {Indices(source.sample.size()), source.sample.labels},
                      {},
                      source.classCount};
    std::ranges::iota(view.labelled.rows, 0);
    RunContext quiet(stop, {});
    try {
        const Fitted fitted = method.fit(view, method.schema.resolve({}, method.id), quiet);
        return oneHotRows(fitted.classifyTarget(view, stop).labels, source.classCount);
    } catch (const Cancelled &) {
        throw;
    } catch (const Error &) {
        return {};
    }
}

struct Candidate
{
    std::string name;
    std::function<Matrix()> run;
    Matrix probabilities;
    double weight = 0;
};

Indices sizesFor(const JointSpace &space)
{
    const Index most = space.target.cols() - 1;
    Indices sizes{32, 48, 72};
    std::erase_if(sizes, [&](Index size) { return size >= most; });
    sizes.push_back(most);
    return sizes;
}

std::vector<Candidate> candidatesFor(const SourceModel &source, const Starts &starts, bool curved,
                                     const std::stop_token &stop)
{
    std::vector<Candidate> candidates;
    const auto add = [&](const char *name, std::function<Matrix()> run) {
        candidates.push_back({name, std::move(run)});
    };
    add("ILS", [&] { return votesOf(ilsMethod(), starts.aligned.space, source, stop); });
    if (starts.counts)
        add("MEDA", [&] { return votesOf(medaMethod(), starts.counts->space, source, stop); });
    for (const Start *start : {&starts.unadapted, &starts.aligned, starts.counts}) {
        if (!start)
            continue;
        add("smoothing over neighbours",
            [start] { return start->space.graph.smooth(start->probabilities); });
        // One run of self-training is noisy, so it runs in each size that the data allows.
        for (const Index dimensions : curved ? Indices() : sizesFor(start->space)) {
            add("self-training", [&, start, dimensions] {
                return selfTrainBalanced(start->space, source.sample.labels, start->probabilities,
                                         source.shares, dimensions, stop);
            });
        }
    }
    return candidates;
}

/// The kinds of candidate with at least a tenth of the weight, the heaviest first.
std::string leadersOf(const std::vector<Candidate> &candidates, double totalWeight)
{
    std::map<std::string, double> weights;
    for (const Candidate &each : candidates)
        weights[each.name] += each.weight / totalWeight;
    Strings names = weights | std::views::keys | std::ranges::to<Strings>();
    std::erase_if(names, [&](const std::string &name) { return weights[name] < 0.1; });
    std::ranges::stable_sort(names, std::greater(),
                             [&](const std::string &name) { return weights[name]; });
    return joined(names);
}

} // namespace

Start::Start(const SourceModel &source, const Matrix &embedded, const std::stop_token &stop)
    : space(source.sampleRows, embedded, source.classCount, stop),
      probabilities(source.probabilities(embedded, stop))
{
}

Start::Start(const SourceModel &source, const Matrix &embedded, const JointSpace &other,
             const std::stop_token &stop)
    : space(other.map, other.source, embedded, source.classCount, stop),
      probabilities(source.probabilities(embedded, stop))
{
}

Start::Start(const SourceModel &source, const Matrix &sourceCounts, const Matrix &targetCounts,
             const std::stop_token &stop)
    : space(unitRows(sourceCounts), unitRows(targetCounts), source.classCount, stop),
      probabilities(neighbourVotes(space, source, stop))
{
}

BalancedReading readBalanced(const SourceModel &source, const Starts &starts, bool curved,
                             const std::stop_token &stop)
{
    std::vector<Candidate> candidates = candidatesFor(source, starts, curved, stop);
    const auto run = [&](Index i) { candidates[i].probabilities = candidates[i].run(); };
    parallelFor(std::ssize(candidates), run, stop);
    std::erase_if(candidates, [](const Candidate &each) { return each.probabilities.size() == 0; });

    // Two spaces judge, so that no candidate is scored only where it was trained.
    const std::array judges{&starts.aligned.space,
                            &(starts.counts ? *starts.counts : starts.unadapted).space};
    const std::array nearest{judges[0]->nearestTargetRows(stop),
                             judges[1]->nearestTargetRows(stop)};
    const auto returned = [&](const Labels &labels, std::size_t judge) {
        return agreement(labelsAt(labels, nearest[judge]), source.sample.labels);
    };
    const auto scoreOf = [&](const Matrix &probabilities) {
        const Labels labels = bestClasses(probabilities);
        double score = 0;
        for (const auto [judge, space] : std::views::enumerate(judges))
            score += (space->graph.coherence(labels) + returned(labels, judge)) / 2;
        return score;
    };
    const auto scoreOfStart = [&](const Start &start) {
        return scoreOf(start.space.graph.smooth(start.probabilities));
    };
    Vector scores(std::ssize(candidates));
    for (const auto [i, candidate] : std::views::enumerate(candidates))
        scores[i] = scoreOf(candidate.probabilities);

    Matrix votes = Matrix::Zero(starts.aligned.probabilities.rows(), source.classCount);
    double totalWeight = 0;
    for (auto [i, candidate] : std::views::enumerate(candidates)) {
        candidate.weight = std::exp((scores[i] - scores.maxCoeff()) / scorePerFold);
        votes += candidate.weight * candidate.probabilities;
        totalWeight += candidate.weight;
    }
    return {votes / totalWeight, returned(bestClasses(votes), 0),
            leadersOf(candidates, totalWeight),
            starts.counts && scoreOfStart(*starts.counts) > scoreOfStart(starts.unadapted)};
}

Matrix readFreely(const SourceModel &source, const Start &start, bool curved,
                  const std::stop_token &stop)
{
    if (curved)
        return start.space.graph.smooth(start.probabilities);
    constexpr std::array trainings{FreeTraining{.sourcePull = 0.7},
                                   FreeTraining{.sourcePull = 0.5, .smooths = false}};
    std::array<Matrix, 2> results;
    bothInParallel([&](std::size_t i) {
        results[i] = selfTrainFreely(start.space, source.sample.labels, start.probabilities,
                                     trainings[i], stop);
    });
    return (results[0] + results[1]) / 2;
}

} // namespace shiftlab
