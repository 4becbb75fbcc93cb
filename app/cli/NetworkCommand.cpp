#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/model/Predictions.h"
#include "core/session/SessionFile.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class NetworkCommand final : public Command
{
    std::string name() const override { return "network"; }
    std::string description() const override
    {
        return "Write a saved run's network as safetensors";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--run", &m_runId, "The run's id, as `show` lists it", true},
                {"--out", &m_file, "The .safetensors file to write", true}};
    }

    ExitStatus run() override
    {
        const Session session = loadSession(m_session);
        const SharedRun run = session.requireRun(m_runId);
        requireSafeOutputs({.exports = {m_file}}, session, {m_session});
        writeFileAtomically(m_file, {networkFileOf(*run)});
        if (json)
            printJson({{"file", m_file}});
        return Success;
    }

    std::string m_session;
    int m_runId = 0;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> networkCommand()
{
    return std::make_unique<NetworkCommand>();
}

} // namespace shiftlab::cli
