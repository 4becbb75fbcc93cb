#include "widgets/jobs/RunQueue.h"

#include "core/base/Threads.h"
#include "core/run/Execute.h"

#include <QTimer>

#include <ranges>

namespace shiftlab {
namespace {

constexpr std::chrono::milliseconds patience(150);

RunResult withNoProgress(const QueuedRun &run)
{
    return run.continued ? *run.continued
                         : RunResult{.spec = run.spec, .status = RunStatus::Cancelled};
}

} // namespace

void RunQueue::submit(const std::vector<RunSpec> &specs,
                      const std::shared_ptr<const Workspace> &workspace, int firstFreeId)
{
    m_nextId = std::max(m_nextId, firstFreeId);
    for (const RunSpec &spec : specs)
        enqueue({.id = m_nextId, .spec = spec, .workspace = workspace});
    startWaitingRuns();
}

int RunQueue::reserveId(int firstFreeId)
{
    m_nextId = std::max(m_nextId, firstFreeId);
    return m_nextId++;
}

void RunQueue::resume(const std::vector<SharedRun> &cancelled,
                      const std::shared_ptr<const Workspace> &workspace)
{
    for (const SharedRun &run : cancelled) {
        if (!std::ranges::contains(m_runs, run->id, &QueuedRun::id))
            enqueue({.id = run->id,
                     .spec = run->spec,
                     .curves = continuationOf(*run).curves,
                     .workspace = workspace,
                     .continued = run});
    }
    startWaitingRuns();
}

void RunQueue::cancel(int id)
{
    stop(id);
    Q_EMIT changed();
}

void RunQueue::cancelAll()
{
    const auto ids =
        m_runs | std::views::transform(&QueuedRun::id) | std::ranges::to<std::vector>();
    for (const int id : ids)
        stop(id);
    Q_EMIT changed();
}

void RunQueue::discard(const std::function<bool(const QueuedRun &)> &unwanted)
{
    for (const QueuedRun &run : m_runs) {
        if (unwanted(run))
            delete run.job;
    }
    std::erase_if(m_runs, unwanted);
    startWaitingRuns();
}

void RunQueue::clear()
{
    m_nextId = 1;
    m_finishedCount = 0;
    discard([](const QueuedRun &) { return true; });
}

double RunQueue::fractionDone() const
{
    double done = m_finishedCount;
    for (const QueuedRun &run : m_runs | std::views::take(coreCount()))
        done += run.progress.fraction;
    return isBusy() ? done / double(m_finishedCount + m_runs.size()) : 1;
}

std::optional<double> RunQueue::secondsLeft() const
{
    std::map<std::string, Pace> paces = m_paces;
    std::map<int, double> leftOf;
    for (const QueuedRun &run : m_runs | std::views::take(coreCount())) {
        if (const auto left = run.stopwatch.secondsLeft(run.progress.fraction); left && run.job) {
            Pace &pace = paces[run.spec.method.id];
            pace = {pace.seconds + run.stopwatch.seconds() + *left, pace.runs + 1};
            leftOf[run.id] = *left;
        }
    }
    Pace all;
    for (const Pace &pace : paces | std::views::values)
        all = {all.seconds + pace.seconds, all.runs + pace.runs};
    if (all.runs == 0)
        return std::nullopt;

    // Each run goes to the worker that is free first.
    std::vector<double> workers(coreCount());
    for (const QueuedRun &run : m_runs) {
        const auto known = paces.find(run.spec.method.id);
        const Pace &pace = known == paces.end() ? all : known->second;
        const double expected =
            std::max(0.0, pace.seconds / pace.runs - (run.job ? run.stopwatch.seconds() : 0));
        *std::ranges::min_element(workers) += leftOf.contains(run.id) ? leftOf[run.id] : expected;
    }
    return std::ranges::max(workers);
}

void RunQueue::enqueue(QueuedRun run)
{
    if (!isBusy()) {
        m_finishedCount = 0;
        m_paces.clear();
    }
    m_nextId = std::max(m_nextId, run.id + 1);
    m_runs.push_back(std::move(run));
}

void RunQueue::startWaitingRuns()
{
    for (QueuedRun &run : m_runs | std::views::take(coreCount())) {
        if (run.state == QueuedRun::State::Waiting)
            start(run, threadsPerRun(coreCount(), std::ssize(m_runs)));
    }
    Q_EMIT changed();
}

void RunQueue::start(QueuedRun &run, int threads)
{
    const int id = run.id;
    run.state = QueuedRun::State::Running;
    run.stopwatch = {};
    run.job = new Job(this);
    connect(run.job, &Job::progressed, this, [this, id](const Progress &progress) {
        QueuedRun &running = *std::ranges::find(m_runs, id, &QueuedRun::id);
        running.progress = progress;
        appendStep(running.curves, progress.terms);
        Q_EMIT progressed(id);
    });
    run.job->start(
        [spec = run.spec, workspace = run.workspace,
         continued = run.continued](JobContext &context) {
            if (continued)
                context.log() = continuationOf(*continued);
            return execute(spec, *workspace, context);
        },
        [this, id](RunResult result) {
            finish(id, std::move(result));
            startWaitingRuns();
        },
        threads);
}

void RunQueue::stop(int id)
{
    const auto run = std::ranges::find(m_runs, id, &QueuedRun::id);
    if (run == m_runs.end())
        return;
    if (run->job) {
        run->state = QueuedRun::State::Stopping;
        run->job->requestStop();
        QTimer::singleShot(patience, run->job, [this, job = run->job] { leaveBehind(job); });
    } else {
        finish(id, withNoProgress(*run));
    }
}

void RunQueue::leaveBehind(Job *job)
{
    const auto run = std::ranges::find(m_runs, job, &QueuedRun::job);
    if (run == m_runs.end() || !run->curves.empty())
        return;
    job->abandon();
    finish(run->id, withNoProgress(*run));
    startWaitingRuns();
}

void RunQueue::finish(int id, RunResult result)
{
    const auto run = std::ranges::find(m_runs, id, &QueuedRun::id);
    if (run->job)
        run->job->deleteLater();
    if (run->continued)
        result.name = run->continued->name;
    if (result.status == RunStatus::Done) {
        Pace &pace = m_paces[run->spec.method.id];
        pace = {pace.seconds + run->stopwatch.seconds(), pace.runs + 1};
    }
    m_runs.erase(run);
    ++m_finishedCount;
    result.id = id;
    Q_EMIT finished(std::make_shared<const RunResult>(std::move(result)));
}

} // namespace shiftlab
