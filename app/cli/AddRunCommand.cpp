#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Report.h"
#include "app/cli/Terminal.h"
#include "core/data/Example.h"
#include "core/data/Origin.h"
#include "core/session/AddedRun.h"
#include "core/session/Import.h"
#include "core/session/Refit.h"

namespace shiftlab::cli {

namespace {

class AddRunCommand final : public Command
{
    std::string name() const override { return "add-run"; }
    std::string description() const override
    {
        return "Add another program's predictions to a session, as a run";
    }

    std::vector<Option> options() override
    {
        return {{"SESSION", &m_session, "A .shiftlab file", true},
                {"--name", &m_name, "The method's name in tables and figures", true},
                {"--source", &m_sources, "A dataset's name in the session, or its file"},
                {"--target", &m_target, "The same; the latest task's by default"},
                {"--predictions", &m_predictions,
                 "A table with `predicted` or `p_CLASS`, and `row` or `name`", true},
                {"--embeddings", &m_embeddings, "Arrays `source` and `target`, in one space"},
                {"--like", &m_like, "A run whose task, protocol and trial the method had"},
                {"--open-set", &m_openSet, "An empty prediction means no known class"},
                backboneOption(m_backbone)};
    }

    ExitStatus run() override
    {
        if (m_sources.empty() != m_target.empty() || (m_like != 0 && !m_target.empty()))
            throw InputError("give --source and --target together, or --like");
        SessionFile file(m_session);
        Session session = m_target.empty() || exists(file.path()) ? file.load() : Session();

        const SharedRun like = m_target.empty() ? adaptationRunOf(session, m_like) : nullptr;
        const Task task = like ? like->spec.task : namedTask(session);
        const Workspace workspace(datasetsOf(task, session));
        RunSpec spec = m_like != 0 ? like->spec : usualSplitOf(task, session, workspace);
        spec.conditions.adaptation()->openSet |= m_openSet;

        RunResult added = readAddedRun({m_name, m_predictions, m_embeddings}, spec, session,
                                       workspace, ProgressBar().context());
        added.id = session.firstFreeRunId();
        session.putRun(std::make_shared<const RunResult>(std::move(added)));
        if (session.plan.tasks.empty() && session.plan.conditions.adaptation())
            session.plan.tasks = {task};
        return Batch(session, file).conclude({session.runs.back()}, json);
    }

    Task namedTask(Session &session)
    {
        AdaptationTask task;
        for (const std::string &source : m_sources)
            task.sources.push_back(datasetFor(source, session));
        task.target = datasetFor(m_target, session);
        return task;
    }

    /// The name of the session's dataset that the argument means. One that it lacks joins it.
    std::string datasetFor(const std::string &argument, Session &session)
    {
        if (session.findDataset(argument))
            return argument;
        const DatasetOrigin wanted = anchored(originOf(argument, m_backbone));
        std::vector<DatasetRecord> alike = session.datasets;
        std::erase_if(alike, [&](const DatasetRecord &record) {
            return record.origin.path != wanted.path
                   || !std::ranges::includes(record.origin.options, wanted.options);
        });
        if (alike.size() == 1)
            return alike.front().name;
        if (!isExample(wanted.path) && !exists(wanted.path) && !session.datasets.empty())
            throw InputError("'{}' is no file, and the session's datasets are {}", argument,
                             abridged(session.datasetNames()));

        const SharedDataset dataset =
            importDatasets({wanted}, session.datasets, ProgressBar().context(), true, m_loaded)
                .front();
        for (const DatasetRecord &record : session.datasets) {
            if (record.describes(*dataset))
                return record.name;
        }
        printNotes({dataset});
        session.datasets.push_back(recordOf(*m_loaded.emplace_back(dataset)));
        return dataset->name;
    }

    std::vector<SharedDataset> datasetsOf(const Task &task, const Session &session) const
    {
        std::vector<SharedDataset> datasets = m_loaded;
        for (const DatasetRecord &record : session.datasets) {
            if (task.uses(record.name)
                && !std::ranges::contains(m_loaded, record.name, &Dataset::name))
                datasets.push_back(reloadDataset(record, ProgressBar().context()));
        }
        return datasets;
    }

    std::string m_session;
    std::string m_name;
    Strings m_sources;
    std::string m_target;
    std::string m_predictions;
    std::string m_embeddings;
    int m_like = 0;
    bool m_openSet = false;
    std::string m_backbone;
    std::vector<SharedDataset> m_loaded; ///< Those that are new to the session.
};

} // namespace

std::unique_ptr<Command> addRunCommand()
{
    return std::make_unique<AddRunCommand>();
}

} // namespace shiftlab::cli
