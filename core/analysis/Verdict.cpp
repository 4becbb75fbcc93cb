#include "core/analysis/Verdict.h"

#include "core/analysis/Estimate.h"
#include "core/analysis/Findings.h"
#include "core/data/NameIndex.h"

#include <ranges>

namespace shiftlab {

namespace {

/// Of a long sweep, only so many of the latest runs are judged.
constexpr Index mostRunsJudged = 200;
/// A shorter audit says less than the estimate does.
constexpr Index shortestAudit = 10;
/// With a range this narrow, more labels would tell little.
constexpr double settledWidth = 12;

const GivenLabels &labelsOf(const RunResult &run)
{
    return run.spec.as<Adaptation>().task.given;
}

void measureOnAudit(const RunResult &run, const GivenLabels &audit, RunEstimate &estimate)
{
    const Classified &outcome = *run.classified();
    const NameIndex classes(
        Strings(outcome.classNames.begin(),
                outcome.classNames.begin() + outcome.predictions.probabilities.cols()));
    Index count = 0;
    double right = 0;
    for (const auto &[row, name] : audit) {
        if (row >= outcome.predictions.size() || std::ranges::contains(outcome.heldOut.shots, row))
            continue;
        ++count;
        // To predict no class is right for a sample of none.
        right += classes.find(name).value_or(noLabel) == outcome.predictions.labels[row] ? 1 : 0;
    }
    if (count >= shortestAudit) {
        estimate.accuracy = proportionOf(100 * right / double(count), count);
        estimate.audited = count;
    }
}

NextStep nextStep(const Verdict &verdict, const std::vector<SharedRun> &runs, const RunResult &best,
                  const Labelling &labelling)
{
    if (labelling.forTraining() != labelsOf(best))
        return NextStep::Refit;
    if (!std::ranges::contains(runs, "auto",
                               [](const SharedRun &run) { return run->spec.method.id; }))
        return NextStep::RunAuto;
    const RunEstimate &estimate = verdict.best();
    const Index unlabelled = verdict.targetSize - std::ssize(labelling.labels);
    if (estimate.audited > 0 || estimate.accuracy.high - estimate.accuracy.low <= settledWidth
        || unlabelled < shortestAudit)
        return NextStep::Export;
    return estimate.labelCount < labellingBatch / 2 ? NextStep::Label : NextStep::Audit;
}

std::vector<RunEstimate> learningCurveOf(const RunResult &best, const std::vector<SharedRun> &runs,
                                         const std::vector<RunEstimate> &estimates)
{
    std::map<Index, RunEstimate> byLabels;
    for (const auto &[run, estimate] : std::views::zip(runs, estimates)) {
        if (run->spec.method == best.spec.method && run->spec.conditions == best.spec.conditions)
            byLabels[estimate.labelCount] = estimate;
    }
    return byLabels | std::views::values | std::ranges::to<std::vector>();
}

} // namespace

const RunEstimate &Verdict::best() const
{
    return *std::ranges::find(runs, recommended, &RunEstimate::id);
}

Task withoutLabels(Task task)
{
    if (auto *adaptation = std::get_if<AdaptationTask>(&task))
        adaptation->given.clear();
    return task;
}

std::vector<SharedRun> runsOnTask(const std::vector<SharedRun> &runs, const Task &task)
{
    const auto isOnTask = [sources = task.on(Side::Source),
                           target = task.target()](const SharedRun &run) {
        const auto *own = std::get_if<AdaptationTask>(&run->spec.task);
        return own && run->status == RunStatus::Done && own->sources == sources
               && own->target == target;
    };
    return runs | std::views::filter(isOnTask) | std::ranges::to<std::vector>();
}

SharedRun leadingRunOf(const std::vector<SharedRun> &runs)
{
    const auto lead = std::ranges::find_last_if(runs, [&](const SharedRun &run) {
        return run->spec.method.id == "auto" && labelsOf(*run) == labelsOf(*runs.back());
    });
    return lead.empty() ? runs.back() : lead.front();
}

Verdict judge(const std::vector<SharedRun> &all, const Labelling &labelling,
              const Workspace &workspace, RunContext &context)
{
    const std::vector<SharedRun> runs(all.end() - std::min(std::ssize(all), mostRunsJudged),
                                      all.end());
    const RunResult &latest = *runs.back();
    Verdict verdict{withoutLabels(latest.spec.task).title(),
                    workspace.dataset(latest.spec.task.target()).size()};

    // Runs with the latest labels compete by their estimates. The audit takes no part in the
    // choice, so it measures the chosen run without bias.
    const RunResult *best = nullptr;
    std::pair<double, bool> highest;
    for (const SharedRun &run : runs) {
        context.report(0.7 * double(verdict.runs.size()) / double(runs.size()),
                       "estimating accuracy");
        const Range estimate = estimateAccuracy(*run, runs, workspace, context.stop());
        const std::pair merit(estimate.value, run->spec.method.id == "auto");
        if (labelsOf(*run) == labelsOf(latest) && (!best || merit > highest)) {
            best = run.get();
            highest = merit;
        }
        measureOnAudit(*run, labelling.forAudit(),
                       verdict.runs.emplace_back(run->id, describe(*run),
                                                 std::ssize(labelsOf(*run)), estimate));
    }
    verdict.recommended = best->id;
    verdict.learningCurve = learningCurveOf(*best, runs, verdict.runs);

    context.report(0.7, "comparing the domains");
    addFindings(*best, runs, workspace, context.stop(), verdict);
    verdict.next = nextStep(verdict, runs, *best, labelling);
    return verdict;
}

} // namespace shiftlab
