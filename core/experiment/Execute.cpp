#include "core/experiment/Execute.h"

#include "core/base/Threads.h"
#include "core/experiment/Registry.h"
#include "core/experiment/Split.h"

#include <atomic>
#include <thread>
#include <utility>

namespace shiftlab {
namespace {

void checkWidths(const RunSpec &spec, const Dataset &source, const Dataset &target)
{
    if (source.width() == target.width())
        return;
    const Method &method = methodNamed(spec.method.id);
    if (method.allowsDifferentWidths && spec.conditions.protocol == Protocol::Semi)
        return;
    throw InputError("{} has {} and {} has {}; {} {}", source.name,
                     counted(source.width(), "feature"), target.name, target.width(), method.name,
                     method.allowsDifferentWidths
                         ? "needs target labels to bridge them: use the semi protocol"
                         : "needs the same features in both");
}

Predictions inFileOrder(const Predictions &shuffled, const Indices &fileRows)
{
    Predictions ordered = shuffled;
    for (std::size_t row = 0; row < fileRows.size(); ++row) {
        ordered.labels[fileRows[row]] = shuffled.labels[row];
        ordered.confidence[fileRows[row]] = shuffled.confidence[row];
    }
    return ordered;
}

SharedMatrix inFileOrder(const Matrix &shuffled, const Indices &fileRows)
{
    Matrix ordered(shuffled.rows(), shuffled.cols());
    ordered(fileRows, Eigen::placeholders::all) = shuffled;
    return share(std::move(ordered));
}

void fitAndScore(const Workspace &workspace, RunContext &context, RunResult &result)
{
    const RunSpec &spec = result.spec;
    context.report(0, "preparing");
    checkRun(spec, workspace);
    const Method &method = methodNamed(spec.method.id);
    Split split = splitTask(spec, workspace);
    context.log().notes =
        classMismatches(workspace.dataset(spec.task.source), workspace.dataset(spec.task.target));
    context.random() = Random(spec.seed, 2 * std::uint64_t(spec.trial) + 1);

    Model model =
        method.fit(split.view, method.schema.resolve(spec.method.parameters, method.id), context);
    context.report(1, "classifying");
    const auto source = workspace.prepared(spec.task.source, spec.conditions.preprocessing);
    const auto target = workspace.prepared(spec.task.target, spec.conditions.preprocessing);
    if (model.readsPictures()) {
        model.pictureOutputs = {inFileOrder(*model.pictureOutputs[0], source->fileRows),
                                inFileOrder(*model.pictureOutputs[1], target->fileRows)};
        result.predictions = model.classify(*model.pictureOutputs[1]);
    } else {
        result.predictions =
            inFileOrder(model.classify(*target->domain->rows, context.stop()), target->fileRows);
        model.embedSource = Transform(source->preprocessing).then(model.embedSource);
        model.embedTarget = Transform(target->preprocessing).then(model.embedTarget);
    }
    result.model = std::move(model);
    result.scores = split.heldOut.score(result.predictions.labels);
    result.classNames = std::move(split.classNames);
    result.truth = std::move(split.heldOut.truth);
    result.shots = std::move(split.heldOut.shots);
}

/// Turns the progress of runs on several threads into that of their batch.
class BatchProgress
{
public:
    BatchProgress(std::size_t runs, ProgressSink sink) : m_fractions(runs), m_sink(std::move(sink))
    {
    }

    void update(std::size_t run, const RunSpec &spec, double fraction)
    {
        if (!m_sink)
            return;
        const std::scoped_lock lock(m_mutex);
        m_sum += fraction - std::exchange(m_fractions[run], fraction);
        m_sink({m_sum / double(m_fractions.size()),
                fmt::format("{}, {} to {}", spec.method.id, spec.task.source, spec.task.target)});
    }

private:
    std::mutex m_mutex;
    std::vector<double> m_fractions;
    double m_sum = 0;
    ProgressSink m_sink;
};

} // namespace

void checkRun(const RunSpec &spec, const Workspace &workspace)
{
    const Dataset &source = workspace.dataset(spec.task.source);
    const Dataset &target = workspace.dataset(spec.task.target);
    if (!source.hasLabels())
        throw InputError("the source {} has no labels to learn from", source.name);
    if (source.classCount() == 1) {
        throw InputError("the source {} has only the class '{}', so there is nothing to tell apart",
                         source.name, source.classNames.front());
    }
    if (spec.conditions.protocol == Protocol::Semi && !target.hasLabels())
        throw InputError("the semi protocol needs target labels, and {} has none", target.name);
    checkWidths(spec, source, target);
}

RunResult execute(const RunSpec &spec, const Workspace &workspace, RunContext &context)
{
    const Stopwatch stopwatch;
    RunResult result{.spec = spec};
    try {
        fitAndScore(workspace, context, result);
        result.status = RunStatus::Done;
    } catch (const Cancelled &) {
        result.status = RunStatus::Cancelled;
    } catch (const std::exception &error) {
        result.message = messageOf(error);
    }
    result.log = std::move(context.log());
    result.seconds = stopwatch.seconds();
    return result;
}

RunLog continuationOf(const RunResult &cancelled)
{
    return cancelled.log.checkpoint.empty() ? RunLog() : cancelled.log;
}

int threadsPerRun(int threads, Index runs)
{
    return int(std::max<Index>(1, threads / std::max<Index>(runs, 1)));
}

std::vector<SharedRun> executeAll(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                  const BatchOptions &options)
{
    std::vector<SharedRun> results(specs.size());
    BatchProgress progress(specs.size(), options.progress);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        const ThreadBudget budget(threadsPerRun(options.threads, std::ssize(specs)));
        for (std::size_t i = next++; i < specs.size(); i = next++) {
            RunContext context(options.stop, [&](const Progress &step) {
                progress.update(i, specs[i], step.fraction);
            });
            const SharedRun earlier = options.continued.empty() ? nullptr : options.continued[i];
            if (earlier)
                context.log() = continuationOf(*earlier);
            RunResult result = execute(specs[i], workspace, context);
            result.id = earlier ? earlier->id : int(i) + 1;
            if (!options.keepModels) {
                result.model.reset();
                result.log.path = {};
                std::string().swap(result.log.checkpoint);
            }
            results[i] = std::make_shared<const RunResult>(std::move(result));
            progress.update(i, specs[i], 1);
        }
    };
    std::vector<std::jthread> helpers;
    for (Index i = 1; i < std::min<Index>(options.threads, std::ssize(specs)); ++i)
        helpers.emplace_back(work);
    work();
    helpers.clear();
    return results;
}

} // namespace shiftlab
