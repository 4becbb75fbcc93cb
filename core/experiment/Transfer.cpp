#include "core/experiment/Transfer.h"

#include "core/deep/mucale/MuCaLe.h"
#include "core/deep/mucale/Units.h"
#include "core/experiment/TransferScores.h"
#include "core/experiment/Workspace.h"

#include <numeric>
#include <ranges>

namespace shiftlab {
namespace {

constexpr double trainingShare = 0.95;
constexpr Index probeSize = 1024;
constexpr std::size_t mostLevels = 8;

/// All that can be settled before training, or an InputError.
struct Setup
{
    Setup(const RunSpec &spec, const Workspace &workspace)
        : source(named(spec.task.source, "source", workspace)),
          train(named(spec.task.auxiliary, "training set", workspace)),
          test(named(spec.task.target, "test set", workspace)),
          options(
              mucaleSchema().read(mucaleSchema().resolve(spec.method.parameters, spec.method.id)))
    {
        const std::string table = hierarchyTableIn(spec.conditions);
        classes = specificClassesOf(source, table);
        const Index classCount = std::ssize(classes.hierarchy.classes);
        for (const auto &[dataset, count] :
             {std::pair{&source, classCount}, {&train, train.classCount()}}) {
            if (count < 2)
                throw InputError("{} needs labels of two classes or more to learn from",
                                 dataset->name);
        }
        if (!table.empty() || classes.hierarchy.depth() > 0)
            levels = classes.hierarchy.usableLevels();
        const std::size_t count =
            1 + levels.size() + options.learntSizes(classCount, !levels.empty()).size();
        if (count > mostLevels)
            throw InputError("that makes {} levels, and the limit is {}", count, mostLevels);
        chooseBackbone();
    }

    static const Dataset &named(const std::string &name, std::string_view role,
                                const Workspace &workspace)
    {
        if (name.empty())
            throw InputError("choose a dataset as the {}", role);
        return workspace.dataset(name);
    }

    void chooseBackbone()
    {
        const auto given = source.origin.options.find("backbone");
        const bool isGiven = given != source.origin.options.end() && !given->second.empty();
        options.backbone =
            chosenBackbone(options.backbone, isGiven ? given->second : source.representation,
                           source.images && train.images && test.images);
        for (const Dataset *part : {&train, &test}) {
            if (options.backbone == noBackbone && part->width() != source.width()) {
                throw InputError(
                    "{} has {} and {} has {}; networks on features need the same in both",
                    source.name, counted(source.width(), "feature"), part->name, part->width());
            }
        }
    }

    NetworkInput inputOf(const Dataset &dataset) const
    {
        return {&dataset.features, options.backbone == noBackbone ? nullptr : dataset.images.get()};
    }

    const Dataset &source;
    const Dataset &train;
    const Dataset &test;
    MuCaLeOptions options;
    SpecificClasses classes;
    std::vector<Level> levels;
};

Strings notesOn(const Setup &setup, const Conditions &conditions)
{
    Strings notes = setup.classes.hierarchy.notes;
    if (setup.levels.empty())
        notes.emplace_back("there is no hierarchy, so k-means grouped the classes");
    else if (setup.levels.front().names.size() == setup.classes.hierarchy.classes.size())
        notes.emplace_back("each generic class holds one specific class, so the levels are alike");
    if (setup.test.contentHash == setup.train.contentHash
        || setup.test.contentHash == setup.source.contentHash)
        notes.emplace_back("the test set is also trained on, so the scores are too high");
    if (conditions.preprocessing != Preprocessing::None)
        notes.emplace_back("the preprocessing is not used: each network scales its own input");
    return notes;
}

MuCaLeTask taskOf(const Setup &setup, const PreparedDomain &source)
{
    MuCaLeTask task{source.domain, {}, int(setup.classes.hierarchy.classes.size()), setup.levels};
    for (const auto [row, fileRow] : std::views::enumerate(source.fileRows)) {
        if (const int label = setup.classes.labels[fileRow]; label != noLabel) {
            task.labelled.rows.push_back(row);
            task.labelled.labels.push_back(label);
        }
    }
    return task;
}

void keepUnits(const MuCaLeNetworks &trained, const NetworkInput &source, Indices rows,
               RunContext &context, RunResult &result)
{
    rows.resize(std::min(std::ssize(rows), probeSize));
    const auto &networks = trained.networks;
    const UnitReport report =
        compareUnits({networks[0].get(), networks[1].get(), networks.back().get()}, source, rows,
                     context.stop());
    result.arrays[matchesArray] = share(report.matches);
    for (const std::size_t level : {0, 1}) {
        result.arrays[peculiarArray + levelName(level)] = share(report.peculiar.at(level));
        result.arrays[filtersArray + levelName(level)] =
            share(firstFilters(weightsUnder(trained.model, levelPrefix(level))));
    }
}

void runTransfer(const Workspace &workspace, RunContext &context, RunResult &result)
{
    const Setup setup(result.spec, workspace);
    context.log().notes = notesOn(setup, result.spec.conditions);
    const auto source = workspace.prepared(setup.source.name, Preprocessing::None);
    const MuCaLeNetworks trained =
        trainMuCaLe(taskOf(setup, *source), setup.options, trainingShare, context);

    context.report(trainingShare, "comparing units");
    RunResult done = result; // A run that is cancelled from here on shows no scores.
    keepUnits(trained, setup.inputOf(setup.source), source->fileRows, context, done);
    const Hierarchy &given = setup.classes.hierarchy;
    done.texts.emplace(
        hierarchyKey,
        (setup.levels.empty() ? hierarchyOf(given.classes, trained.levels.front()) : given).csv());

    std::vector<const Network *> networks;
    networks.reserve(trained.networks.size());
    for (const auto &network : trained.networks)
        networks.push_back(network.get());
    const auto partOf = [&](const Dataset &dataset) {
        context.report(trainingShare + 0.01, "features of " + dataset.name);
        Indices rows(dataset.size());
        std::ranges::iota(rows, 0);
        return TransferPart{dataset,
                            levelFeatures(networks, setup.inputOf(dataset), rows, context.stop())};
    };
    scoreTransfer(partOf(setup.train), partOf(setup.test), trainingShare + 0.02, context, done);
    context.log().checkpoint = encodeSafetensors(trained.model);
    result = std::move(done);
}

void checkTransfer(const RunSpec &spec, const Workspace &workspace)
{
    [[maybe_unused]] const Setup setup(spec, workspace);
}

} // namespace

ExperimentKind transferKind()
{
    return {.id = std::string(transferKindId),
            .name = "Transfer",
            .roles = {{&Task::source, "S", "source"},
                      {&Task::auxiliary, "L", "train"},
                      {&Task::target, "T", "test"}},
            .methods = {{"mucale", "MuCaLe-Net",
                         "Trains a network for each level of a hierarchy of classes, and fuses "
                         "their features for a new task.",
                         mucaleSchema()}},
            .startingMethods = {{"mucale"}},
            .scores = {{std::string(accuracyScore), "Accuracy"},
                       {std::string(balancedAccuracyScore), "Balanced"}},
            .check = checkTransfer,
            .run = runTransfer};
}

bool isTransfer(const RunSpec &spec)
{
    return kindOfMethod(spec.method.id).id == transferKindId;
}

std::string hierarchyTableIn(const Conditions &conditions)
{
    const auto found = conditions.details.find(hierarchyKey);
    return found == conditions.details.end() ? "" : found->second;
}

RunResult representationOf(const RunResult &run, std::size_t variant)
{
    RunResult shown{.id = run.id,
                    .spec = run.spec,
                    .status = run.status,
                    .scores = run.variants.at(variant).scores,
                    .classNames = run.classNames,
                    .truth = run.truth,
                    .model = run.model};
    shown.spec.task = {run.spec.task.auxiliary, run.spec.task.target};
    const auto labels = run.arrays.at(predictionsArray)->row(Index(variant));
    const auto confidence = run.arrays.at(confidenceArray)->row(Index(variant));
    shown.predictions = {{labels.begin(), labels.end()}, {confidence.begin(), confidence.end()}};
    const std::size_t levels = run.variants.size() - 2;
    if (shown.model && variant < levels) {
        const Index width = shown.model->pictureOutputs.front()->cols() / Index(levels);
        Matrix columns = Matrix::Zero(Index(levels) * width, width);
        columns.middleRows(Index(variant) * width, width).setIdentity();
        shown.model->embedSource = shown.model->embedTarget =
            Transform().project(std::move(columns));
    }
    return shown;
}

} // namespace shiftlab
