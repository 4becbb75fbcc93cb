#include "app/cli/Batch.h"

#include "app/cli/Outputs.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/base/Threads.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "core/run/EarlierRuns.h"
#include "core/session/HeldRows.h"
#include "core/session/Import.h"
#include "core/session/PendingRuns.h"

#include <condition_variable>
#include <csignal>
#include <ranges>
#include <thread>

namespace shiftlab::cli {
namespace {

/// Nothing registers a callback with it, so stopping it is one atomic write, which a signal allows.
std::stop_source interruption;

void handleSignals(void (*handler)(int))
{
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

void interrupt(int /*signal*/)
{
    handleSignals(SIG_DFL);
    interruption.request_stop();
}

/// Saves on a thread of its own, so that a finished run does not wait for the next to be kept.
class BackgroundSaver
{
public:
    using Save = std::function<void(const Session &, const std::stop_token &)>;

    BackgroundSaver(Session &session, const Save &save) : m_session(session)
    {
        if (save)
            m_thread =
                std::jthread([this, save](const std::stop_token &stop) { loop(save, stop); });
    }

    void put(const SharedRun &run)
    {
        const std::scoped_lock lock(m_mutex);
        m_session.putRun(run);
        m_unsaved = true;
    }

private:
    void loop(const Save &save, const std::stop_token &stop)
    {
        const ThreadBudget budget(1);
        std::condition_variable_any sleeper;
        std::chrono::duration<double> pause(1);
        std::unique_lock lock(m_mutex);
        while (!sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
            pause = std::chrono::seconds(1);
            if (!std::exchange(m_unsaved, false))
                continue;
            const Session snapshot = m_session;
            lock.unlock();
            const Stopwatch stopwatch;
            try {
                save(snapshot, stop);
            } catch (const std::exception &error) {
                if (!stop.stop_requested()) // The runs go on; the last save may still work.
                    printMessage(messageOf(error));
            }
            pause *= std::max(1.0, 10 * stopwatch.seconds()); // A tenth of the time at most.
            lock.lock();
        }
    }

    Session &m_session;
    std::mutex m_mutex;
    bool m_unsaved = false;
    std::jthread m_thread;
};

/// a-2.shiftlab for a.shiftlab, or the first such name that is free.
Path freeNameBeside(const Path &file)
{
    Path name = file;
    for (int number = 2; exists(name); ++number)
        name.replace_filename(
            fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string()));
    return name;
}

} // namespace

Batch::Batch(Session &session, SessionFile file)
    : m_session(session), m_file(std::move(file)), m_wantedPath(m_file.path())
{
    m_notice = heldRowsNotice(session);
    if (m_wantedPath.empty())
        return;
    requireWritableFile(m_wantedPath);
    if (is_other(m_wantedPath))
        throw InputError("{}: cannot write: it is not a file", m_wantedPath.string());
}

std::vector<SharedRun> Batch::execute(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                      const BatchOptions &options)
{
    std::vector<SharedRun> runs;
    for (const RunSpec &spec : specs)
        m_session.putRun(runs.emplace_back(pendingRun(m_session.firstFreeRunId(), spec)));
    return finish(runs, workspace, options);
}

std::vector<SharedRun> Batch::finish(const std::vector<SharedRun> &runs, const Workspace &workspace,
                                     BatchOptions options)
{
    for (const SharedRun &run : runs)
        lendEarlierRun(run->spec, m_session.runs, workspace);
    {
        const BackgroundSaver::Save keep = [this](const Session &session, const auto &stop) {
            if (!wouldLoseFinishedRuns(m_file.path(), session))
                save(session, stop);
        };
        BackgroundSaver saver(m_session, m_wantedPath.empty() ? nullptr : keep);
        ProgressBar bar;
        options.progress = bar.sink();
        options.stop = interruption.get_token();
        options.continued = runs;
        options.finished = [&](const SharedRun &run) { saver.put(run); };
        handleSignals(interrupt);
        executeAll(runs | std::views::transform(&RunResult::spec) | std::ranges::to<std::vector>(),
                   workspace, options);
        handleSignals(SIG_DFL);
    }
    const auto resultOf = [&](const SharedRun &run) { return m_session.findRun(run->id); };
    return runs | std::views::transform(resultOf) | std::ranges::to<std::vector>();
}

ExitStatus Batch::conclude(const std::vector<SharedRun> &runs, bool json)
{
    // The session comes first, since output to a closed pipe ends the program.
    try {
        if (wouldLoseFinishedRuns(m_file.path(), m_session))
            moveAside(fmt::format("{}: it holds finished runs and none finished here",
                                  m_wantedPath.string()));
        if (!m_wantedPath.empty())
            save(m_session);
    } catch (const InputError &) {
        printRuns(runs, json);
        throw;
    }
    printRuns(runs, json);
    const auto isDone = [](const SharedRun &run) { return run->status == RunStatus::Done; };
    return std::ranges::all_of(runs, isDone) && m_file.path() == m_wantedPath ? Success : RunFailed;
}

void Batch::save(const Session &session, const std::stop_token &stop)
{
    if (const std::string notice = heldRowsNotice(session);
        std::exchange(m_notice, notice) != notice)
        announce(m_file.path(), notice);
    try {
        m_file.save(session, stop);
    } catch (const SessionConflict &conflict) {
        moveAside(conflict.what());
        m_file.save(session, stop);
    }
}

void Batch::moveAside(std::string_view reason)
{
    m_file = SessionFile(freeNameBeside(m_wantedPath));
    printMessage(fmt::format("{}, so these runs go to {}; `merge` joins the two", reason,
                             m_file.path().string()));
}

std::vector<SharedRun> cancelledRuns(const Session &session)
{
    std::vector<SharedRun> runs = session.runs;
    std::erase_if(runs, [](const SharedRun &run) { return run->status != RunStatus::Cancelled; });
    return runs;
}

Workspace workspaceFor(const std::vector<SharedRun> &runs, const Session &session)
{
    ProgressBar bar;
    return Workspace(reloadDatasetsOf(runs, session, bar.context()));
}

} // namespace shiftlab::cli
