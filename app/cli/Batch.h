#pragma once

#include "app/cli/Command.h"
#include "core/run/Execute.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {

/// Executes runs of a session, and saves it as they finish, so that `continue` can go on after a
/// kill. The first Ctrl-C, or a SIGTERM, cancels the runs; a second ends the program.
class Batch
{
public:
    /// A file with no path means that none was asked for.
    Batch(Session &session, SessionFile file);

    /// Adds runs to the session and executes them.
    std::vector<SharedRun> execute(const std::vector<RunSpec> &specs, const Workspace &workspace,
                                   const BatchOptions &options);

    /// Executes pending or cancelled runs, with a progress bar.
    std::vector<SharedRun> finish(const std::vector<SharedRun> &runs, const Workspace &workspace,
                                  BatchOptions options);

    /// Prints the runs and saves the session. Success if they are all done, and the session is
    /// where it was asked for.
    ExitStatus conclude(const std::vector<SharedRun> &runs, bool json);

private:
    void save(const Session &session, const std::stop_token &stop = {});

    /// Leaves the wanted file as it is, and saves under a free name beside it from now on.
    void moveAside(std::string_view reason);

    Session &m_session;
    SessionFile m_file;
    Path m_wantedPath;
    std::string m_notice; ///< What has been said of the rows that the file holds.
};

std::vector<SharedRun> cancelledRuns(const Session &session);

/// Loads the session's datasets that these runs use, with a progress bar.
Workspace workspaceFor(const std::vector<SharedRun> &runs, const Session &session);

} // namespace shiftlab::cli
