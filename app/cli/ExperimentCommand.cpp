#include "app/cli/ExperimentCommand.h"

#include "app/cli/Batch.h"
#include "app/cli/Datasets.h"
#include "app/cli/Outputs.h"
#include "core/adapt/Validation.h"
#include "core/model/Predictions.h"
#include "core/run/Registry.h"
#include "core/session/Refit.h"

namespace shiftlab::cli {

void applySetting(std::string_view setting, std::vector<MethodChoice> &methods)
{
    const auto dot = setting.find('.');
    const auto equals = setting.find('=');
    if (equals == std::string_view::npos || dot > equals)
        throw InputError("--set takes METHOD.KEY=VALUE, not '{}'", setting);
    const std::string &id = methodNamed(setting.substr(0, dot)).id;
    const auto method = std::ranges::find(methods, id, &MethodChoice::id);
    if (method == methods.end())
        throw InputError("--set {} has no effect without --method {}", setting, id);
    const std::string key(setting.substr(dot + 1, equals - dot - 1));
    method->parameters[key] = setting.substr(equals + 1);
}

std::vector<MethodChoice> chosenMethods(const Strings &ids, const Strings &settings)
{
    std::vector<MethodChoice> methods;
    for (const std::string &id : ids) {
        if (!std::ranges::contains(methods, id, &MethodChoice::id))
            methods.push_back({id});
    }
    for (const std::string &setting : settings)
        applySetting(setting, methods);
    resolvedMethods(methods); // A wrong parameter is refused before any data is read.
    return methods;
}

std::vector<Option> ExperimentCommand::options()
{
    std::vector<Option> all = datasetOptions();
    all.insert(all.end(),
               {{"--method", &m_methods, "A method's id; repeat it to compare several", true},
                {"--set", &m_settings, "METHOD.KEY=VALUE or a sweep, [A,B,C]; see `methods`"},
                preprocessOption(m_preprocessing),
                backboneOption(m_backbone),
                {"--protocol", &m_protocol, joined(allNames<Protocol>()) + "; full by default"},
                {"--splits", &m_splits, "A published split file, or their folder; implies semi"},
                {"--select", &m_selection, "How sweeps choose: " + joined(allNames<Validation>())},
                {"--open-set", &m_openSet, "Predict no class for a sample of no known class"},
                {"--controls", &m_controls, "Also run each method's matched control"},
                {"--trials", &m_trials, "Repeats, each with its own random choices"},
                {"--seed", &m_seed, "Decides every random choice"},
                {"--predictions", &m_predictionsFile, "Write a single run's predictions as CSV"},
                probabilitiesOption(m_probabilities),
                {"--save", &m_sessionFile, "Write a session that the window opens"}});
    return all;
}

Conditions ExperimentCommand::conditions() const
{
    AdaptationSettings settings;
    if (!m_splits.empty())
        settings = {Protocol::Semi, absolute(Path(m_splits)).lexically_normal()};
    settings.openSet = m_openSet;
    if (!m_selection.empty())
        settings.selection = parseChoice<Validation>(m_selection, "--select");
    if (!m_protocol.empty())
        settings.protocol = parseChoice<Protocol>(m_protocol, "--protocol");
    if (!m_splits.empty() && settings.protocol == Protocol::Full)
        throw InputError("--splits needs --protocol semi or sampled, since full uses every label");
    return {m_preprocessing.empty() ? usualPreprocessing()
                                    : parseChoice<Preprocessing>(m_preprocessing, "--preprocess"),
            settings};
}

Plan ExperimentCommand::planWithoutTasks() const
{
    return {.methods = chosenMethods(m_methods, m_settings),
            .conditions = conditions(),
            .trials = m_trials,
            .seed = m_seed,
            .controls = m_controls};
}

ExitStatus ExperimentCommand::run()
{
    Session session{.plan = planWithoutTasks()};
    Batch batch(session, SessionFile(m_sessionFile));
    const std::vector<SharedDataset> datasets = loadInputs(m_backbone);
    Strings datasetNames;
    for (const SharedDataset &dataset : datasets) {
        session.datasets.push_back(recordOf(*dataset));
        datasetNames.push_back(dataset->name);
    }
    session.plan.tasks = tasks(datasetNames);
    const Workspace workspace(datasets);
    const std::vector<Path> labelFiles = addLabelsTo(session, workspace);
    const std::vector<RunSpec> specs = plannedRuns(withLabels(session.plan, session), workspace);
    if (!m_predictionsFile.empty() && specs.size() > 1) {
        throw InputError(
            "--predictions holds one run, and this makes {}; use --save, then `predict`",
            specs.size());
    }
    requireSafeOutputs({.session = m_sessionFile, .exports = {m_predictionsFile}}, session,
                       labelFiles);
    printNotes(datasets);

    batch.execute(specs, workspace, {.threads = threads, .keepModels = !m_sessionFile.empty()});
    const ExitStatus status = batch.conclude(session.runs, json);
    if (session.runs.front()->status == RunStatus::Done && !m_predictionsFile.empty()) {

        writeFileAtomically(
            m_predictionsFile,
            {session.predictionsCsv(*session.runs.front(), probabilitiesOf(m_probabilities))});
    }
    return status;
}

} // namespace shiftlab::cli
