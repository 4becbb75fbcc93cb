#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/session/LabelFile.h"
#include "core/session/Refit.h"

namespace shiftlab::cli {

namespace {

class LabelsCommand final : public Command
{
    std::string name() const override { return "labels"; }
    std::string description() const override
    {
        return "Give a session labels for its target, refit with them, or export them";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--run", &m_runId, "A run on the task; the latest task by default"},
                {"--import", &m_imports, "A table with `label`, and `row` or `name`"},
                {"--refit", &m_refit, "Run the task's methods again with all the labels"},
                {"--export", &m_export, "Write all the labels as CSV"}};
    }

    ExitStatus run() override
    {
        SessionFile file(m_session);
        Session session = file.load();
        const SharedRun run = adaptationRunOf(session, m_runId);
        std::vector<Path> inputs(m_imports.begin(), m_imports.end());
        inputs.emplace_back(m_session);
        requireSafeOutputs({.exports = {m_export}}, session, inputs);
        const Workspace workspace = workspaceFor({run}, session);
        const Dataset &target = workspace.dataset(run->spec.task.target());

        Labelling &labelling = session.labels[target.name];
        for (const std::string &table : m_imports)
            addLabels(labelling, readLabelFile(table, target, ProgressBar().context()));
        if (!m_export.empty())
            writeFileAtomically(m_export, {labelsCsv(labelling, RowIds::of(target))});
        if (m_refit) {
            Batch batch(session, file);
            return batch.conclude(
                batch.execute(refitsOf(run->spec.task, session), workspace, {.threads = threads}),
                json);
        }
        if (!m_imports.empty())
            file.save(session);

        const Index training = std::ssize(labelling.forTraining());
        const Index audit = std::ssize(labelling.forAudit());
        if (json)
            printJson({{"dataset", target.name}, {"labels", training}, {"audited", audit}});
        else
            fmt::println("{} has {} to learn from, and {} for the audit", target.name,
                         counted(training, "label"), audit);
        return Success;
    }

    std::string m_session;
    int m_runId = 0;
    Strings m_imports;
    bool m_refit = false;
    std::string m_export;
};

} // namespace

std::unique_ptr<Command> labelsCommand()
{
    return std::make_unique<LabelsCommand>();
}

} // namespace shiftlab::cli
