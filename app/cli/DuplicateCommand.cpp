#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"
#include "core/run/Registry.h"
#include "core/session/PendingRuns.h"

namespace shiftlab::cli {
namespace {

class DuplicateCommand final : public Command
{
    std::string name() const override { return "duplicate"; }
    std::string description() const override
    {
        return "Add a run to a session that is like another, with changes";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--run", &m_runId, "The run's id, as `show` lists it", true},
                {"--set", &m_settings, "METHOD.KEY=VALUE"},
                preprocessOption(m_preprocessing),
                {"--protocol", &m_protocol, joined(allNames<Protocol>())},
                {"--seed", &m_seed, "Decides every random choice"},
                {"--name", &m_name, "The new run's name"}};
    }

    ExitStatus run() override
    {
        SessionFile file(m_session);
        Session session = file.load();
        Batch batch(session, file);
        const std::vector runs{duplicateRun(
            session.firstFreeRunId(), changed(session.requireRun(m_runId)->spec), m_name, session)};
        const Workspace workspace = workspaceFor(runs, session);
        prepareRuns(runs, session, workspace);
        session.putRun(runs.front());
        return batch.conclude(batch.finish(runs, workspace, {.threads = threads}), json);
    }

    RunSpec changed(RunSpec spec) const
    {
        const std::string &id = spec.method.id;
        std::vector<MethodChoice> methods{
            {id, methodNamed(id).schema.changed(spec.method.parameters)}};
        for (const std::string &setting : m_settings)
            applySetting(setting, methods);
        spec.method = methods.front();
        if (!m_preprocessing.empty())
            spec.conditions.preprocessing =
                parseChoice<Preprocessing>(m_preprocessing, "--preprocess");
        if (!m_protocol.empty() && !spec.conditions.adaptation())
            throw InputError("--protocol is for adaptation, not for {}", spec.kind().id);
        if (!m_protocol.empty())
            spec.conditions.adaptation()->protocol =
                parseChoice<Protocol>(m_protocol, "--protocol");
        spec.seed = m_seed.value_or(spec.seed);
        return spec;
    }

    std::string m_session;
    int m_runId = 0;
    Strings m_settings;
    std::string m_preprocessing;
    std::string m_protocol;
    std::optional<std::uint64_t> m_seed;
    std::string m_name;
};

} // namespace

std::unique_ptr<Command> duplicateCommand()
{
    return std::make_unique<DuplicateCommand>();
}

} // namespace shiftlab::cli
