#include "app/cli/Batch.h"
#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/ExperimentCommand.h"
#include "app/cli/Outputs.h"
#include "core/deep/mucale/Hierarchy.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/model/Predictions.h"

namespace shiftlab::cli {
namespace {

/// Networks that read the pictures use no features, so images get the cheapest.
constexpr std::string_view cheapBackbone = "colour-histogram";

/// Nothing reads the cheap features, so their constant columns are no news.
void printRelevantNotes(const std::vector<SharedDataset> &datasets)
{
    std::vector<SharedDataset> noted;
    for (const SharedDataset &dataset : datasets) {
        Dataset notes{.name = dataset->name, .notes = dataset->notes};
        if (dataset->representation == cheapBackbone)
            std::erase_if(notes.notes,
                          [](const std::string &note) { return note.contains("constant column"); });
        noted.push_back(std::make_shared<const Dataset>(std::move(notes)));
    }
    printNotes(noted);
}

class TransferCommand final : public Command
{
    std::string name() const override { return "transfer"; }
    std::string description() const override
    {
        return "Learn features at several category levels, and test them on a new task";
    }

    std::vector<Option> options() override
    {
        return {{"--source", &m_source, "The labelled dataset that the networks learn from", true},
                {"--hierarchy", &m_hierarchy, "A table or nested folders; learnt if there is none"},
                {"--train", &m_train, "The new task's labelled part", true},
                {"--test", &m_test, "The new task's part to classify", true},
                {"--multi-label", &m_multiLabel,
                 "What separates a sample's classes: semicolon, bar, comma or space"},
                {"--method", &m_method, "mucale"},
                {"--set", &m_settings, "METHOD.KEY=VALUE or a sweep, [A,B,C]; see `methods`"},
                {"--backbone", &m_backbone, "A pretrained network to start from; none by default"},
                {"--trials", &m_plan.trials, "Repeats, each with its own seeds"},
                {"--seed", &m_plan.seed, "Decides every random choice"},
                {"--model", &m_modelFile, "Write the first run's model, for use as a --backbone"},
                {"--groups", &m_groupsFile, "Write the hierarchy that the first run used, as CSV"},
                {"--predictions", &m_predictionsFile, "Write the first run's predictions as CSV"},
                probabilitiesOption(m_probabilities),
                {"--save", &m_sessionFile, "Write a session that the window opens"}};
    }

    /// Adds the datasets to the session, and gives its plan their task.
    std::vector<SharedDataset> loadInto(Session &session) const
    {
        Strings arguments{m_source};
        for (const std::string &argument : {m_train, m_test}) {
            if (!std::ranges::contains(arguments, argument))
                arguments.push_back(argument);
        }
        std::vector<SharedDataset> datasets =
            loadDatasets(arguments, m_backbone.empty() ? std::string(cheapBackbone) : m_backbone);
        for (const SharedDataset &dataset : datasets)
            session.datasets.push_back(recordOf(*dataset));
        const auto nameOf = [&](const std::string &argument) {
            return datasets[std::ranges::find(arguments, argument) - arguments.begin()]->name;
        };
        session.plan.tasks = {TransferTask{nameOf(m_source), nameOf(m_train), nameOf(m_test)}};
        return datasets;
    }

    void checkOutputs(const Session &session) const
    {
        requireSafeOutputs(
            {.session = m_sessionFile, .exports = {m_modelFile, m_groupsFile, m_predictionsFile}},
            session, {m_hierarchy});
        if (!m_modelFile.empty() && !lowerCase(m_modelFile).ends_with(".safetensors"))
            throw InputError("--model needs a name that ends in .safetensors");
    }

    void writeOutputs(const Session &session) const
    {
        const RunResult &run = *session.runs.front();
        if (!m_modelFile.empty())
            writeFileAtomically(m_modelFile, {networkFileOf(run)});
        if (!m_groupsFile.empty())
            writeFileAtomically(m_groupsFile, {run.outcomeAs<Transferred>()->hierarchy});
        if (!m_predictionsFile.empty())
            writeFileAtomically(m_predictionsFile,
                                {session.predictionsCsv(run, probabilitiesOf(m_probabilities))});
    }

    ExitStatus run() override
    {
        Session session{.plan = m_plan};
        Batch batch(session, SessionFile(m_sessionFile));
        session.plan.methods = chosenMethods({m_method}, m_settings);
        session.plan.conditions.settings =
            TransferSettings{m_hierarchy.empty() ? "" : readHierarchyTable(m_hierarchy),
                             parseChoice<LabelSeparator>(m_multiLabel, "--multi-label")};
        const std::vector<SharedDataset> datasets = loadInto(session);
        const Workspace workspace(datasets);
        const std::vector<RunSpec> specs = plannedRuns(session.plan, workspace);
        checkOutputs(session);
        printRelevantNotes(datasets);

        const bool keepModels = !m_sessionFile.empty() || !m_modelFile.empty();
        batch.execute(specs, workspace, {.threads = threads, .keepModels = keepModels});
        const ExitStatus status = batch.conclude(session.runs, json);
        if (session.runs.front()->status == RunStatus::Done)
            writeOutputs(session);
        return status;
    }

    std::string m_source;
    std::string m_hierarchy;
    std::string m_train;
    std::string m_test;
    std::string m_multiLabel = nameOf(LabelSeparator::None);
    std::string m_method = "mucale";
    Strings m_settings;
    std::string m_backbone;
    Plan m_plan{.conditions = startingConditionsOf(Transfer::info())};
    std::string m_modelFile;
    std::string m_groupsFile;
    std::string m_predictionsFile;
    bool m_probabilities = false;
    std::string m_sessionFile;
};

} // namespace

std::unique_ptr<Command> transferCommand()
{
    return std::make_unique<TransferCommand>();
}

} // namespace shiftlab::cli
