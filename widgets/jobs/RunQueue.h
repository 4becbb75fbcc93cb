#pragma once

#include "core/kinds/Workspace.h"
#include "core/run/Run.h"
#include "widgets/jobs/Job.h"

#include <deque>

namespace shiftlab {

/// A run that has no result yet.
struct QueuedRun
{
    enum class State { Waiting, Running, Stopping };

    int id = 0;
    RunSpec spec;
    State state = State::Waiting;
    Progress progress;
    std::vector<Curve> curves; ///< So far.
    Stopwatch stopwatch;       ///< Since it started.

    std::shared_ptr<const Workspace> workspace;
    SharedRun continued; ///< The cancelled run that this one goes on from, if any.
    Job *job = nullptr;
};

/// Executes runs in order on worker threads, as many at once as there are cores. Every run
/// submitted ends in one finished(), whether it is done, failed or cancelled.
class RunQueue : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// The runs take consecutive ids, from `firstFreeId` or past any given out before.
    void submit(const std::vector<RunSpec> &specs,
                const std::shared_ptr<const Workspace> &workspace, int firstFreeId);

    /// An id that no run gets from submit().
    int reserveId(int firstFreeId);

    /// Goes on with cancelled or pending runs, under their own ids; one that is in the queue
    /// already is skipped.
    void resume(const std::vector<SharedRun> &cancelled,
                const std::shared_ptr<const Workspace> &workspace);
    void cancel(int id);
    void cancelAll();

    /// Stops the runs that `unwanted` picks, and reports nothing more of them.
    void discard(const std::function<bool(const QueuedRun &)> &unwanted);

    /// Forgets every run and starts the ids afresh.
    void clear();

    /// Those under way come first.
    const std::deque<QueuedRun> &runs() const { return m_runs; }
    bool isBusy() const { return !m_runs.empty(); }

    // These describe all that was submitted since the queue was last empty.
    int finishedCount() const { return m_finishedCount; }
    double fractionDone() const;
    /// Never less than any one run's. A run that waits is expected to take as long as its method's
    /// others.
    std::optional<double> secondsLeft() const;

Q_SIGNALS:
    /// A run joined, started, was asked to stop, or left.
    void changed();
    void progressed(int id);
    void finished(const shiftlab::SharedRun &run);

private:
    void enqueue(QueuedRun run);
    void startWaitingRuns();
    void start(QueuedRun &run, int threads);
    void stop(int id);

    /// Nothing interrupts a LAPACK call, so a run that is slow to stop is not waited for, unless
    /// it has training steps to hand over.
    void leaveBehind(Job *job);
    void finish(int id, RunResult result);

    std::deque<QueuedRun> m_runs;
    int m_nextId = 1;
    int m_finishedCount = 0;

    struct Pace
    {
        double seconds = 0;
        double runs = 0;
    };
    std::map<std::string, Pace> m_paces; ///< Of the finished runs, by method.
};

} // namespace shiftlab
