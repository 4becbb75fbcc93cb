#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"
#include "app/cli/Outputs.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "core/kinds/retrieval/SearchIndex.h"
#include "core/run/EarlierRuns.h"
#include "core/session/SessionFile.h"

namespace shiftlab::cli {
namespace {

/// The dataset under the name that the session has for it, or under a new one.
SharedDataset adopt(Session &session, const SharedDataset &dataset)
{
    const auto known = std::ranges::find_if(
        session.datasets, [&](const DatasetRecord &record) { return record.describes(*dataset); });
    const bool isNew = known == session.datasets.end();
    const std::string name = isNew ? unusedName(*dataset, session.datasets) : known->name;
    SharedDataset adopted = dataset;
    if (name != dataset->name) {
        const auto renamed = std::make_shared<Dataset>(*dataset);
        renamed->name = name;
        adopted = renamed;
    }
    if (isNew)
        session.datasets.push_back(recordOf(*adopted));
    return adopted;
}

class RetrieveCommand final : public Command
{
    std::string name() const override { return "retrieve"; }
    std::string description() const override { return "Rank a database's images for each query"; }

    std::vector<Option> options() override
    {
        return {
            {"--database", &m_database, "The images to search", true},
            {"--negatives", &m_negatives, "The pool of other images; cosine needs none"},
            {"--queries", &m_queries, "The database's own by default"},
            {"--method", &m_methods, "A method's id; repeat it to compare several", true},
            {"--set", &m_settings, "METHOD.KEY=VALUE or a sweep, [A,B,C]; see `methods`"},
            preprocessOption(m_preprocessing),
            backboneOption(m_backbone),
            {"--relevance", &m_relevance, joined(allNames<RelevanceSource>())},
            {"--ground-truth", &m_retrieval.groundTruth,
             "A MAT file with ok (or easy and hard) and junk lists"},
            {"--k", &m_retrieval.k, "Precision and recall are of the first k results"},
            {"--adaptation", &m_adaptationFile, "A session with an adaptation run to embed by"},
            {"--run", &m_retrieval.adaptationRun, "That run's id, as `show` lists it"},
            {"--trials", &m_plan.trials, "Repeats; only their times differ"},
            {"--seed", &m_plan.seed, "No retrieval method depends on it"},
            {"--rankings", &m_rankingsFile, "Write each query's first 100 results, or k, as CSV"},
            {"--save", &m_sessionFile, "Write a session that the window and `search` open"}};
    }

    Conditions conditions() const
    {
        if (m_adaptationFile.empty() != (m_retrieval.adaptationRun == 0))
            throw InputError("--adaptation SESSION and --run ID go together");
        RetrievalSettings settings = m_retrieval;
        if (!settings.groundTruth.empty())
            settings.groundTruth = absolute(Path(settings.groundTruth)).lexically_normal();
        settings.relevance = parseChoice<RelevanceSource>(m_relevance, "--relevance");
        settings.read(settings.values()); // This checks their ranges.
        return {parseChoice<Preprocessing>(m_preprocessing, "--preprocess"), settings};
    }

    /// Adds the datasets to the session, and gives its plan their task.
    std::vector<SharedDataset> loadInto(Session &session) const
    {
        Strings arguments{m_database};
        for (const std::string &argument : {m_queries, m_negatives}) {
            if (!argument.empty() && !std::ranges::contains(arguments, argument))
                arguments.push_back(argument);
        }
        std::vector<SharedDataset> datasets = loadDatasets(arguments, m_backbone);
        for (SharedDataset &dataset : datasets)
            dataset = adopt(session, dataset);
        const auto nameOf = [&](const std::string &argument) {
            return datasets[std::ranges::find(arguments, argument) - arguments.begin()]->name;
        };
        session.plan.tasks = {RetrievalTask{nameOf(m_database),
                                            nameOf(m_queries.empty() ? m_database : m_queries),
                                            m_negatives.empty() ? "" : nameOf(m_negatives)}};
        return datasets;
    }

    void checkOutputs(const Session &session, const std::vector<SharedDataset> &datasets) const
    {
        // The session may know the same data from another place.
        requireSafeOutputs({.session = m_sessionFile, .exports = {m_rankingsFile}}, session,
                           inputsOfAll(datasets));
        requireSeparateOutput(m_rankingsFile, {m_adaptationFile}); // Only --save may replace that.
    }

    void writeRankings(const std::vector<SharedRun> &runs, const Workspace &workspace) const
    {
        RankingsTable table;
        for (const SharedRun &run : runs) {
            const auto &[database, queries, pool] = std::get<RetrievalTask>(run->spec.task);
            if (run->status == RunStatus::Done && run->spec.trial == 0)
                table.add(describe(run->spec.method), run->outcomeAs<Retrieved>()->rankings,
                          workspace.dataset(queries).sampleNames,
                          workspace.dataset(database).sampleNames);
        }
        if (table.rows.size() > 1)
            writeFileAtomically(m_rankingsFile, {table.csv()});
    }

    ExitStatus run() override
    {
        m_plan.methods = chosenMethods(m_methods, m_settings);
        m_plan.conditions = conditions();
        const SessionFile file(m_sessionFile);
        Session session = m_adaptationFile.empty() ? Session() : loadSession(m_adaptationFile);
        session.plan = m_plan;
        Batch batch(session, file);
        const std::vector<SharedDataset> datasets = loadInto(session);
        const Workspace workspace(datasets);
        const std::vector<RunSpec> specs = plannedRuns(session.plan, workspace);
        lendEarlierRun(specs.front(), session.runs, workspace);
        // Bad ground truth is bad input, not a failed run.
        const Request first = specs.front().as<Retrieval>();
        relevanceFor(first.task, first.settings, workspace);
        checkOutputs(session, datasets);
        printNotes(datasets);

        const std::vector<SharedRun> runs = batch.execute(specs, workspace, {.threads = threads});
        const ExitStatus status = batch.conclude(runs, json);
        if (!m_rankingsFile.empty())
            writeRankings(runs, workspace);
        return status;
    }

    std::string m_database;
    std::string m_negatives;
    std::string m_queries;
    Strings m_methods;
    Strings m_settings;
    std::string m_preprocessing = nameOf(Preprocessing::None);
    std::string m_backbone;
    std::string m_relevance = nameOf(RelevanceSource::Automatic);
    RetrievalSettings m_retrieval;
    Plan m_plan;
    std::string m_adaptationFile;
    std::string m_rankingsFile;
    std::string m_sessionFile;
};

} // namespace

std::unique_ptr<Command> retrieveCommand()
{
    return std::make_unique<RetrieveCommand>();
}

} // namespace shiftlab::cli
