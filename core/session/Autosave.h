#pragma once

#include "core/platform/FileLock.h"
#include "core/session/SessionFile.h"

#include <mutex>

namespace shiftlab {

/// Keeps what a session has and its file has not, in a folder that outlives a kill. Each step
/// there is a session file with the set-up and the runs that are new since the step before, so a
/// run is written once. Any thread may use it.
class Autosave
{
public:
    /// `saved` are the runs that `file` holds. Nothing is written before keep().
    Autosave(SessionFile file, const std::vector<SharedRun> &saved);

    void keep(const Session &session, const std::stop_token &stop = {});

    /// Removes the folder; from then on keep() does nothing.
    void discard();

private:
    struct Kept
    {
        std::weak_ptr<const RunResult> run;
        int step = 0; ///< 0 for the session's own file.
    };

    void removeUnusedSteps();

    std::mutex m_mutex;
    SessionFile m_file;
    Path m_folder;
    std::optional<FileLock> m_lock;
    std::map<int, Kept> m_kept; ///< By run id.
    std::vector<int> m_steps;   ///< Those on the disk.
    bool m_discarded = false;
};

/// What the autosave of a program that was killed has left. No other program is offered it while
/// this object lives.
class Recovery
{
public:
    /// The newest, or null.
    static std::shared_ptr<Recovery> find();

    explicit Recovery(Path folder);

    /// "3 runs of office, from 5 min ago".
    std::string description() const;

    struct Work
    {
        Session session;
        SessionFile file;             ///< Empty if there was none, or it has changed since.
        std::vector<SharedRun> saved; ///< The runs that are in that file.
        Strings problems;
    };
    Work load() const;
    void discard() const;

private:
    Path m_folder;
    FileLock m_lock;
    Parameters m_contents;
};

} // namespace shiftlab
