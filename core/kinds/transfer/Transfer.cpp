#include "core/kinds/transfer/Transfer.h"

#include "core/deep/mucale/MuCaLe.h"
#include "core/kinds/Workspace.h"
#include "core/kinds/transfer/TransferScores.h"

#include <ranges>

namespace shiftlab {

namespace {

/// The share of a run's progress that training the networks takes.
constexpr double trainingShare = 0.95;
/// Units are compared on so many source rows.
constexpr Index probeSize = 1024;
constexpr std::size_t mostLevels = 8;

const Dataset &datasetFor(const std::string &name, std::string_view role,
                          const Workspace &workspace)
{
    if (name.empty())
        throw InputError("choose a dataset as the {}", role);
    return workspace.dataset(name);
}

/// All that can be settled before training. Making it throws an InputError if a run cannot work.
struct Setup
{
    Setup(const Request<Transfer> &request, const Workspace &workspace)
        : source(datasetFor(request.task.source, "source", workspace)),
          train(datasetFor(request.task.train, "training set", workspace)),
          test(datasetFor(request.task.test, "test set", workspace)),
          options(mucaleSchema().read(
              mucaleSchema().resolve(request.method.parameters, request.method.id))),
          classes(specificClassesOf(source, request.settings.hierarchy)),
          task(train, test, request.settings.multiLabel)
    {
        const Index classCount = std::ssize(classes.hierarchy.classes);
        if (classCount < 2)
            throw InputError("{} needs labels of two classes or more to learn from", source.name);
        if (!request.settings.hierarchy.empty() || classes.hierarchy.depth() > 0)
            levels = classes.hierarchy.usableLevels();
        const std::size_t count =
            1 + levels.size() + options.learntSizes(classCount, !levels.empty()).size();
        if (count > mostLevels)
            throw InputError("that makes {} levels, and the limit is {}", count, mostLevels);
        chooseBackbone();
    }

    void chooseBackbone()
    {
        const auto given = source.origin.options.find("backbone");
        const bool isGiven = given != source.origin.options.end() && !given->second.empty();
        options.backbone =
            chosenBackbone(options.backbone, isGiven ? given->second : source.representation,
                           source.images && train.images && test.images);
        if (readsPictures())
            return;
        if (const std::string problem = matchColumns(datasets()).problem; !problem.empty())
            throw InputError("{}; networks on features need the same in both", problem);
    }

    bool readsPictures() const { return options.backbone != noBackbone; }
    Datasets datasets() const { return {&source, &train, &test}; }

    const Dataset &source;
    const Dataset &train;
    const Dataset &test;
    MuCaLeOptions options;
    SpecificClasses classes;
    NewTask task;
    std::vector<Level> levels;
};

Strings notesOn(const Setup &setup)
{
    Strings notes = setup.classes.hierarchy.notes;
    if (setup.levels.empty())
        notes.emplace_back("there is no hierarchy, so k-means grouped the classes");
    else if (setup.levels.front().names.size() == setup.classes.hierarchy.classes.size())
        notes.emplace_back("each generic class holds one specific class, so the levels are alike");
    if (setup.test.contentHash == setup.train.contentHash
        || setup.test.contentHash == setup.source.contentHash)
        notes.emplace_back("the test set is also trained on, so the scores are too high");
    notes.append_range(setup.task.notes());
    return notes;
}

MuCaLeTask taskOf(const Setup &setup, const PreparedDomain &source)
{
    MuCaLeTask task{source.domain, {}, int(setup.classes.hierarchy.classes.size()), setup.levels};
    for (const auto [row, datasetRow] : std::views::enumerate(source.order)) {
        if (const int label = setup.classes.labels[datasetRow]; label != noLabel) {
            task.labelled.rows.push_back(row);
            task.labelled.labels.push_back(label);
        }
    }
    return task;
}

void describeUnits(const MuCaLeNetworks &trained, const NetworkInput &source, Indices rows,
                   const std::stop_token &stop, Transferred &outcome)
{
    rows.resize(std::min(std::ssize(rows), probeSize));
    const auto &networks = trained.networks;
    outcome.units = compareUnits({networks[0].network.get(), networks[1].network.get(),
                                  networks[trained.levels.size() + 1].network.get()},
                                 source, rows, stop);
    for (const std::size_t level : {0, 1})
        outcome.filters.at(level) = firstFilters(weightsUnder(trained.model, levelPrefix(level)));
}

TransferPart partOf(const Dataset &dataset, const NetworkInput &input,
                    const MuCaLeNetworks &trained, RunContext &context)
{
    context.report(trainingShare + 0.01, "features of " + dataset.name);
    const auto rows = std::views::iota(Index(0), dataset.size()) | std::ranges::to<Indices>();
    std::vector<Matrix> features = levelFeatures(trained.networks, input, rows, context.stop());
    TransferPart part;
    if (trained.networks.back().isUntouched) {
        part.untouched = std::move(features.back());
        features.pop_back();
    }
    const auto furtherSeeds = features.begin() + 1 + std::ssize(trained.levels);
    part.seeds = {features.front()};
    std::move(furtherSeeds, features.end(), std::back_inserter(part.seeds));
    features.erase(furtherSeeds, features.end());
    part.levels = std::move(features);
    return part;
}

} // namespace

void Transfer::check(const Request<Transfer> &request, const Workspace &workspace)
{
    [[maybe_unused]] const Setup setup(request, workspace);
}

Measured<Transferred> Transfer::run(const Request<Transfer> &request, const Workspace &workspace,
                                    RunContext &context)
{
    const Setup setup(request, workspace);
    const Datasets datasets = setup.datasets();
    const Preparation preparation{Preprocessing::None, request.preparation.asInVersion02};
    const Encoding encoding =
        setup.readsPictures() ? plainEncoding(datasets)
                              : workspace.encoding(datasets, ColumnOrder::AsInFirst, preparation);
    context.log().notes = notesOn(setup);
    context.log().notes.append_range(encoding.notes);
    const auto inputOf = [&](std::size_t i) {
        return setup.readsPictures() ? NetworkInput{.images = datasets[i]->images.get()}
                                     : NetworkInput{(*encoding.encoders[i])(*datasets[i])};
    };

    const SharedPrepared source = workspace.prepared({setup.source.name}, encoding, 0, preparation);
    MuCaLeTask task = taskOf(setup, *source);
    task.asInVersion02 = preparation.asInVersion02;
    task.mixedUnits = !task.asInVersion02 && !encoding.commonScale.stages.empty();
    const MuCaLeNetworks trained = trainMuCaLe(task, setup.options, trainingShare, context);

    context.report(trainingShare, "comparing units");
    Transferred outcome;
    describeUnits(trained, inputOf(0), source->order, context.stop(), outcome);
    const Hierarchy &given = setup.classes.hierarchy;
    outcome.hierarchy =
        (setup.levels.empty() ? hierarchyOf(given.classes, trained.levels.front()) : given).csv();

    const TransferPart train = partOf(setup.train, inputOf(1), trained, context);
    const TransferPart test = partOf(setup.test, inputOf(2), trained, context);
    scoreTransfer(setup.task, train, test, request.settings.hierarchy, trainingShare + 0.02,
                  context, outcome);
    Model &model = *outcome.classified.model;
    model.backbone = Backbone::of(setup.test);
    model.input.columns = encoding.encoders.back();
    model.network =
        std::make_shared<TrainedNetwork>(NetworkRole::Fused, encodeSafetensors(trained.model));
    return {outcome.fused.scores, std::move(outcome)};
}

} // namespace shiftlab
