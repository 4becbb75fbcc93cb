#include "app/cli/Commands.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {
namespace {

class ShowCommand final : public Command
{
    std::string name() const override { return "show"; }
    std::string description() const override { return "Print a saved session's results"; }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        for (const std::string_view line : split(session.notes, '\n')) {
            if (!line.empty())
                printMessage(fmt::format("note: {}", line));
        }
        printRuns(session.runs, json);
        return Success;
    }

    std::string m_session;
};

} // namespace

std::unique_ptr<Command> showCommand()
{
    return std::make_unique<ShowCommand>();
}

} // namespace shiftlab::cli
