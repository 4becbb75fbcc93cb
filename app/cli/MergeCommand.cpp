#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Report.h"
#include "core/session/HeldRows.h"
#include "core/session/Merge.h"
#include "core/session/SessionFile.h"

#include <ranges>

namespace shiftlab::cli {
namespace {

class MergeCommand final : public Command
{
    std::string name() const override { return "merge"; }
    std::string description() const override { return "Join sessions, such as a study's shards"; }

    std::vector<Option> options() override
    {
        return {{"SESSIONS", &m_sessions, "The .shiftlab files", true},
                {"--save", &m_file, "The session to write", true}};
    }

    ExitStatus run() override
    {
        SessionFile output(m_file);
        Session session = loadSession(m_sessions.front());
        for (const std::string &file : m_sessions | std::views::drop(1)) {
            const Session other = loadSession(file);
            try {
                mergeInto(session, other);
            } catch (const InputError &error) {
                throw InputError("{}: {}", file, error.what());
            }
        }
        requireSafeOutputs({.session = m_file}, session);
        if (wouldLoseFinishedRuns(m_file, session))
            throw InputError("{}: it holds finished runs, and these sessions hold none", m_file);
        announce(m_file, heldRowsNotice(session));
        output.save(session);
        printRuns(session.runs, json);
        return Success;
    }

    Strings m_sessions;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> mergeCommand()
{
    return std::make_unique<MergeCommand>();
}

} // namespace shiftlab::cli
