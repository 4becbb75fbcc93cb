#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {
namespace {

Workspace workspaceForCancelled(const Session &session)
{
    ProgressBar bar;
    std::vector<SharedDataset> datasets;
    for (const DatasetRecord &record : session.datasets) {
        const auto needsIt = [&](const SharedRun &run) {
            return run->status == RunStatus::Cancelled && run->spec.task.uses(record.name);
        };
        if (std::ranges::any_of(session.runs, needsIt))
            datasets.push_back(reloadDataset(record, bar.context()));
    }
    return Workspace(std::move(datasets));
}

class ContinueCommand final : public Command
{
    std::string name() const override { return "continue"; }
    std::string description() const override
    {
        return "Finish a session's cancelled runs, and save it again";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true}};
    }

    ExitStatus run() override
    {
        Session session = loadSession(m_session);
        requireWritableFile(m_session);
        finishRuns(session, workspaceForCancelled(session), m_session, {.threads = threads});
        printRuns(session.runs, json);
        return statusOf(session.runs);
    }

    std::string m_session;
};

} // namespace

std::unique_ptr<Command> continueCommand()
{
    return std::make_unique<ContinueCommand>();
}

} // namespace shiftlab::cli
