#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/analysis/Suggestions.h"
#include "core/analysis/Verdict.h"
#include "core/session/LabelFile.h"
#include "core/session/Refit.h"

namespace shiftlab::cli {

namespace {

class SuggestCommand final : public Command
{
    std::string name() const override { return "suggest"; }
    std::string description() const override
    {
        return "List the target samples most worth labelling";
    }

    std::vector<Option> options() override
    {
        return {
            {"SESSION", &m_session, "A .shiftlab file", true},
            {"--run", &m_runId, "The run to improve; the latest task's by default"},
            {"--count", &m_count, "How many"},
            {"--audit", &m_audit, "Draw them at random, to measure accuracy and not to learn from"},
            {"--out", &m_file, "Write the CSV here, not to standard output"}};
    }

    /// A filled-in list of questions is the user's work.
    void requireNoAnswersIn(const Dataset &target, const Labelling &known) const
    {
        Labelling answers;
        try {
            answers = readLabelFile(m_file, target, ProgressBar().context());
        } catch (const InputError &) {
            return;
        }
        if (!std::ranges::includes(known.labels, answers.labels))
            throw InputError(
                "{}: it holds labels that the session lacks; import them, or choose another name",
                m_file);
    }

    ExitStatus run() override
    {
        if (m_count < 1 || m_count > mostSuggestions)
            throw InputError("--count must be from 1 to {}, not {}", mostSuggestions, m_count);
        const Session session = loadSession(m_session);
        const SharedRun run = adaptationRunOf(session, m_runId);
        requireSafeOutputs({.exports = {m_file}}, session, {m_session});
        const Workspace workspace = workspaceFor({run}, session);
        const Dataset &target = workspace.dataset(run->spec.task.target());
        Labelling labelling = session.labelling(target.name);
        requireNoAnswersIn(target, labelling);

        const Indices rows = m_audit ? labelling.extendAudit(target.size(), m_count)
                                     : suggestRows(*run, labelling, m_count, workspace);
        const std::string csv = questionsCsv(rows, *run->classified(), RowIds::of(target), m_audit);
        if (!m_file.empty())
            writeFileAtomically(m_file, {csv});
        if (json) {
            Json result{{"rows", Json::array()}};
            for (const Index row : rows)
                result["rows"].push_back(target.fileRow(row));
            printJson(result);
        } else if (m_file.empty()) {
            fmt::print("{}", csv);
        }
        return Success;
    }

    std::string m_session;
    int m_runId = 0;
    int m_count = labellingBatch;
    bool m_audit = false;
    std::string m_file;
};

} // namespace

std::unique_ptr<Command> suggestCommand()
{
    return std::make_unique<SuggestCommand>();
}

} // namespace shiftlab::cli
