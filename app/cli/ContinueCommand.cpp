#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {
namespace {

Workspace workspaceFor(const std::vector<RunSpec> &specs, const Session &session)
{
    ProgressBar bar;
    std::vector<SharedDataset> datasets;
    for (const DatasetRecord &record : session.datasets) {
        if (std::ranges::any_of(specs,
                                [&](const RunSpec &spec) { return spec.task.uses(record.name); }))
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
        BatchOptions options{.threads = threads};
        std::vector<RunSpec> specs;
        for (const SharedRun &run : session.runs) {
            if (run->status == RunStatus::Cancelled) {
                options.continued.push_back(run);
                specs.push_back(run->spec);
            }
        }
        if (!specs.empty()) {
            requireWritableFile(m_session);
            for (const SharedRun &run : executeBatch(specs, workspaceFor(specs, session), options))
                session.putRun(run);
            saveSession(session, m_session);
        }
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
