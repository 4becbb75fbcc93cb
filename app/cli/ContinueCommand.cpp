#include "app/cli/Batch.h"
#include "app/cli/Commands.h"

namespace shiftlab::cli {
namespace {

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
        SessionFile file(m_session);
        Session session = file.load();
        Batch batch(session, file);
        const std::vector<SharedRun> runs = cancelledRuns(session);
        batch.finish(runs, workspaceFor(runs, session), {.threads = threads});
        return batch.conclude(session.runs, json);
    }

    std::string m_session;
};

} // namespace

std::unique_ptr<Command> continueCommand()
{
    return std::make_unique<ContinueCommand>();
}

} // namespace shiftlab::cli
