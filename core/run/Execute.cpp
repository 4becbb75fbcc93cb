#include "core/run/Execute.h"

#include "core/base/Threads.h"
#include "core/run/Registry.h"

#include <atomic>
#include <ranges>
#include <thread>
#include <utility>

namespace shiftlab {
namespace {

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
                fmt::format("{}, {}", spec.method.id, spec.task.title(" to "))});
    }

private:
    std::mutex m_mutex;
    std::vector<double> m_fractions;
    double m_sum = 0;
    ProgressSink m_sink;
};

/// The sources take turns. Runs on one source would all wait for the same statistics at first.
std::vector<std::size_t> startingOrder(const std::vector<RunSpec> &specs)
{
    std::map<std::string, int> runsOfSource;
    std::vector<int> turns;
    turns.reserve(specs.size());
    for (const RunSpec &spec : specs)
        turns.push_back(runsOfSource[spec.task.source()]++);
    auto order = std::views::iota(0UZ, specs.size()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return turns[i]; });
    return order;
}

} // namespace

void checkRun(const RunSpec &spec, const Workspace &workspace)
{
    const KindInfo &kind = kindOfMethod(methodNamed(spec.method.id).id);
    if (&kind != &spec.kind() || &kind != &spec.conditions.kind())
        throw InputError("{} is a method for {}, and this run is set up otherwise", spec.method.id,
                         kind.id);
    const auto check = [&]<typename Kind>(Kind) { Kind::check(spec.as<Kind>(), workspace); };
    std::visit(check, AllKinds::all.at(spec.task.index()));
}

RunResult execute(const RunSpec &spec, const Workspace &workspace, RunContext &context,
                  bool keepModel)
{
    const Stopwatch stopwatch;
    RunResult result{.spec = spec};
    try {
        context.report(0, "preparing");
        checkRun(spec, workspace);
        context.random() = Random(spec.seed, 2 * std::uint64_t(spec.trial) + 1);
        const auto run = [&]<typename Kind>(Kind) {
            auto [scores, outcome] = Kind::run(spec.as<Kind>(), workspace, context);
            if (!keepModel)
                outcome.dropModel();
            result.scores = std::move(scores);
            result.outcome = std::make_shared<Outcome>(std::move(outcome));
        };
        std::visit(run, AllKinds::all.at(spec.task.index()));
        result.status = RunStatus::Done;
    } catch (const Cancelled &) {
        result.status = RunStatus::Cancelled;
    } catch (const std::exception &error) {
        result.message = messageOf(error);
    }
    result.log = std::move(context.log());
    if (result.status == RunStatus::Done || !keepModel)
        std::string().swap(result.log.checkpoint); // A finished network is in the model.
    if (!keepModel)
        result.log.path = {};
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
    std::mutex finishing;
    const std::vector<std::size_t> order = startingOrder(specs);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        const ThreadBudget budget(threadsPerRun(options.threads, std::ssize(specs)));
        for (std::size_t turn = next++; turn < specs.size(); turn = next++) {
            const std::size_t i = order[turn];
            RunContext context(options.stop, [&](const Progress &step) {
                progress.update(i, specs[i], step.fraction);
            });
            const SharedRun earlier = options.continued.empty() ? nullptr : options.continued[i];
            if (earlier)
                context.log() = continuationOf(*earlier);
            RunResult result = execute(specs[i], workspace, context, options.keepModels);
            result.id = earlier ? earlier->id : int(i) + 1;
            results[i] = std::make_shared<const RunResult>(std::move(result));
            progress.update(i, specs[i], 1);
            if (options.finished) {
                const std::scoped_lock lock(finishing);
                options.finished(results[i]);
            }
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
