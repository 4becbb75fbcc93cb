#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/session/HeldRows.h"
#include "core/session/Pack.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class PackCommand final : public Command
{
    std::string name() const override { return "pack"; }
    std::string description() const override
    {
        return "Save a session with its data, as one file to send";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--out", &m_output, "The session to write", true}};
    }

    ExitStatus run() override
    {
        SessionFile output(m_output);
        Session session = loadSession(m_session);
        requireSafeOutputs({.session = m_output}, session);
        const Strings problems = packData(session, {}, ProgressBar().context());
        if (!problems.empty())
            throw InputError("{}", problems.front());
        announce(m_output, heldRowsNotice(session));
        output.save(session);
        const auto bytes = file_size(output.path());
        if (json)
            printJson({{"file", m_output}, {"bytes", bytes}});
        else
            printMessage(fmt::format("wrote {}, {}", m_output, formatBytes(double(bytes))));
        return Success;
    }

    std::string m_session;
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> packCommand()
{
    return std::make_unique<PackCommand>();
}

} // namespace shiftlab::cli
