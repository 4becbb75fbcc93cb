#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/session/Report.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class ReportCommand final : public Command
{
    std::string name() const override { return "report"; }
    std::string description() const override
    {
        return "Write a session's results as a report or a table";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--out", &m_file, "A .html, .csv, .md or .tex file", true}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        requireSafeOutputs({.exports = {m_file}}, session, {m_session});
        writeFileAtomically(m_file, {reportFor(session, m_file)});
        if (json)
            printJson({{"file", m_file}});
        return Success;
    }

    std::string m_session;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> reportCommand()
{
    return std::make_unique<ReportCommand>();
}

} // namespace shiftlab::cli
