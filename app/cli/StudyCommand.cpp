#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "app/cli/Terminal.h"
#include "core/session/Import.h"
#include "core/session/Merge.h"
#include "core/session/PendingRuns.h"
#include "core/session/Report.h"
#include "core/session/Study.h"

#include <ranges>

namespace shiftlab::cli {
namespace {

/// The runs with ids K, K + N, K + 2N and so on, each still to do.
std::vector<SharedRun> shardOf(const std::vector<RunSpec> &specs, const std::string &shard)
{
    const std::vector<std::string_view> parts = split(shard, '/');
    const double first = parts.size() == 2 ? parseReal(parts[0]).value_or(0) : 0;
    const double step = parts.size() == 2 ? parseReal(parts[1]).value_or(0) : 0;
    if (!(first >= 1 && first <= step && step <= mostRuns) || first != int(first)
        || step != int(step))
        throw InputError("--shard takes K/N with K from 1 to N, not '{}'", shard);
    std::vector<SharedRun> runs;
    for (int id = int(first); id <= std::ssize(specs); id += int(step))
        runs.push_back(pendingRun(id, specs[id - 1]));
    return runs;
}

class StudyCommand final : public Command
{
    std::string name() const override { return "study"; }
    std::string description() const override { return "Run an experiment file, or go on with it"; }

    std::vector<Option> options() override
    {
        return {
            {"STUDY", &m_study, "A .toml file, or the name of a preset, such as surf", true},
            {"--save", &m_sessionFile, "The session to write; its finished runs are not repeated"},
            {"--report", &m_reportFile, "Write a .html report, or a .csv, .md or .tex table"},
            {"--shard", &m_shard, "K/N: only every Nth run, from the Kth"},
            {"--no-models", &m_noModels,
             "Keep only the results: far smaller, but no views or `predict`"}};
    }

    ExitStatus run() override
    {
        const Study study = readStudy(m_study);
        const std::vector<SharedDataset> datasets = [&] {
            ProgressBar bar;
            return importDatasets(study.origins(bar.context()), {}, bar.context());
        }();
        const Workspace workspace(datasets);
        const SessionFile file(m_sessionFile);
        Session session = sessionFor(study, datasets, workspace);
        Batch batch(session, file);
        printNotes(datasets);
        batch.finish(cancelledRuns(session), workspace,
                     {.threads = threads, .keepModels = !m_noModels && !m_sessionFile.empty()});
        const ExitStatus status = batch.conclude(session.runs, json);
        if (!m_reportFile.empty())
            writeFileAtomically(m_reportFile, {reportFor(session, m_reportFile)});
        return status;
    }

    /// What was saved before, and the runs still to do.
    Session sessionFor(const Study &study, const std::vector<SharedDataset> &datasets,
                       const Workspace &workspace) const
    {
        Session session{.plan = study.planFor(datasets | std::views::transform(&Dataset::name)
                                              | std::ranges::to<Strings>())};
        session.runs = shardOf(plannedRuns(session.plan, workspace), m_shard);
        for (const SharedDataset &dataset : datasets)
            session.datasets.push_back(recordOf(*dataset));
        requireSafeOutputs({.session = m_sessionFile, .exports = {m_reportFile}}, session,
                           {m_study});
        if (!m_reportFile.empty())
            reportFor({}, m_reportFile); // Refuses an unknown format now, not after the runs.
        if (!std::filesystem::exists(m_sessionFile))
            return session;

        Session earlier = loadSession(m_sessionFile);
        try {
            mergeInto(earlier, session);
        } catch (const InputError &error) {
            throw InputError("{}: {}; save to another file", m_sessionFile, error.what());
        }
        earlier.plan = session.plan;
        return earlier;
    }

    std::string m_study;
    std::string m_sessionFile;
    std::string m_reportFile;
    std::string m_shard = "1/1";
    bool m_noModels = false;
};

} // namespace

std::unique_ptr<Command> studyCommand()
{
    return std::make_unique<StudyCommand>();
}

} // namespace shiftlab::cli
