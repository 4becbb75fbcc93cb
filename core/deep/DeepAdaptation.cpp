#include "core/deep/DeepAdaptation.h"

#include "core/base/Threads.h"
#include "core/deep/Architectures.h"
#include "core/deep/Backbones.h"
#include "core/deep/mucale/FusedModel.h"

#include <numeric>

namespace shiftlab {
namespace {

/// Enough pictures to tell the scale of a trunk's features.
constexpr Index scaleSampleSize = 128;

TrainingJob jobFor(const TrainingView &view, const Inputs &source, const Inputs &target,
                   const DeepOptions &options, Index batch, Index features, std::uint64_t seed)
{
    Indices targetRows(view.target->size());
    std::ranges::iota(targetRows, 0);
    TrainingJob job{.labelled = {{&source, view.labelled.rows, view.labelled.labels, batch}},
                    .target = Stream{&target, std::move(targetRows), {}, batch},
                    .domainWeights = options,
                    .selfTraining = options,
                    .schedule = options,
                    .hiddenWidth = options.hidden > 0 ? options.hidden : features,
                    .seed = seed};
    if (view.shots.size() > 0)
        job.labelled.push_back(
            {&target, view.shots.rows, view.shots.labels, std::max<Index>(batch / 4, 1)});
    return job;
}

/// What a run starts from: its seeds, and the checkpoint if it is being continued.
struct Start
{
    explicit Start(RunContext &context)
        : trainingSeed(context.random().nextSeed()),
          random(context.random().nextSeed()),
          resumed(context.log().checkpoint.empty() ? Weights()
                                                   : decodeSafetensors(context.log().checkpoint))
    {
    }

    std::uint64_t trainingSeed;
    Random random;
    Weights resumed;
};

Fitted fitToFeatures(const TrainingView &view, const DeepOptions &options, RunContext &context)
{
    // As a rule the source's mean and scale serve both domains: aligning them is the losses' work.
    const Matrix &rows = *view.source->rows;
    Transform embedSource = standardisation(rows);
    Transform embedTarget = options.ownScale ? standardisation(*view.target->rows) : embedSource;

    Start start(context);
    const auto network = makeNetwork(
        start.resumed.empty() ? newHead(rows.cols(), options.hidden, view.classCount, start.random)
                              : start.resumed,
        Depth::Head);
    noteGpu(network->hardware(), context);
    const FeatureInputs source(rows, embedSource);
    const FeatureInputs target(*view.target->rows, embedTarget);
    const Index batch = options.batch > 0 ? options.batch : 64;
    // A step this small is over before a second thread has earned its synchronisation.
    const bool smallSteps = batch * rows.cols() * std::max(options.hidden, 1) < 20'000'000;
    const ThreadBudget budget(smallSteps ? 1 : ThreadBudget::current());
    train(*network, jobFor(view, source, target, options, batch, rows.cols(), start.trainingSeed),
          start.resumed, context);

    Weights weights = network->weights(false);
    setStandardisation(weights, embedTarget);

    const Transform head = headTransform(weights);
    return {embedSource.then(head), embedTarget.then(head), largestScoreClassifier(view.classCount),
            std::make_shared<TrainedNetwork>(NetworkRole::Folded, encodeSafetensors(weights))};
}

Fitted fitToPictures(const TrainingView &view, const std::string &backbone, DeepOptions options,
                     RunContext &context)
{
    if (backbone == smallBackbone) {
        context.note("a small network was trained from scratch on the pictures");
        options.depth = Depth::All;
        options.trunkShare = 1;
    }
    if (options.depth == Depth::All)
        options.crops = 0;

    context.report(0, "loading " + Path(backbone).filename().string());
    Start start(context);
    Weights weights = start.resumed.empty()
                          ? startingNetwork(backbone, *view.source->images, options.hidden,
                                            view.classCount, start.random, context)
                          : start.resumed;
    const Index features = weights.at("head.shift").matrix().cols();
    const auto network = makeNetwork(std::move(weights), options.depth);
    noteGpu(network->hardware(), context);
    const auto inputsOf = [&](const Domain &domain) {
        return PictureInputs(*domain.images, *network, options, domain.memo,
                             backbone + nameOf(options.depth) + network->hardware().describe(),
                             context.stop());
    };
    const std::array inputs{inputsOf(*view.source), inputsOf(*view.target)};
    TrainingJob job = jobFor(view, inputs[0], inputs[1], options,
                             options.batch > 0 ? options.batch : 32, features, start.trainingSeed);
    job.progressTo = 0.94;
    train(*network, job, start.resumed, context);

    const auto logitsFrom = [&](const PictureInputs &domain, double from) {
        const auto progress = [&](const Progress &done) {
            context.report(from + 0.03 * done.fraction, "embedding");
        };
        return share(domain.outputs(everyRow, progress).logits.cast<double>());
    };
    return {.classifier = largestScoreClassifier(view.classCount),
            .network = std::make_shared<TrainedNetwork>(NetworkRole::Pictures,
                                                        encodeSafetensors(network->weights(false))),
            .networkOutputs = Embeddings{logitsFrom(inputs[0], job.progressTo),
                                         logitsFrom(inputs[1], job.progressTo + 0.03)}};
}

} // namespace

std::string chosenBackbone(const std::string &wanted, const std::string &own, bool pictures)
{
    if (wanted == automaticBackbone) {
        return std::string(!pictures || own.empty() || isFusedModelFile(own) ? noBackbone
                           : isTrainable(own)                                ? own
                                                                             : smallBackbone);
    }
    if (wanted != noBackbone && !pictures)
        throw InputError("the backbone {} needs pictures in every dataset", wanted);
    if (isFusedModelFile(wanted))
        throw InputError("{} is a MuCaLe model, which stays frozen: make it the datasets' "
                         "backbone, not the method's",
                         wanted);
    return wanted;
}

Weights startingNetwork(const std::string &backbone, const ImageSet &images, int hiddenUnits,
                        int classCount, Random &random, RunContext &context)
{
    Weights weights =
        backbone == smallBackbone ? smallTrunk(random) : trunkIn(weightsFile(backbone, context));
    const auto trunk = makeNetwork(weights, Depth::Head);
    const Memo unshared;
    const Matrix features = PictureInputs(images, *trunk, {}, unshared, {}, context.stop())
                                .outputs(scaleSampleSize)
                                .hidden.cast<double>();
    weights.merge(newHead(features.cols(), hiddenUnits, classCount, random));
    if (backbone != smallBackbone) // Batch normalisation gives the small one its scale.
        setStandardisation(weights, standardisation(features));
    return weights;
}

Fitted fitDeep(const TrainingView &view, const DeepOptions &options, RunContext &context)
{
    if (view.target->size() < 2)
        throw InputError("the target has one row, which has no covariance");
    if (options.batch == 1)
        throw InputError("a batch of one row has no covariance; use at least 2");
    const std::string backbone = chosenBackbone(options.backbone, view.source->backbone,
                                                view.source->images && view.target->images);
    return backbone == noBackbone ? fitToFeatures(view, options, context)
                                  : fitToPictures(view, backbone, options, context);
}

Matrix logitsOf(std::string_view checkpoint, const ImageSet &images, RunContext &context)
{
    const auto network = makeNetwork(decodeSafetensors(checkpoint), Depth::Head);
    const Memo unshared;
    const auto progress = [&](const Progress &done) {
        context.report(done.fraction, "classifying");
    };
    return PictureInputs(images, *network, {}, unshared, {}, context.stop())
        .outputs(everyRow, progress)
        .logits.cast<double>();
}

} // namespace shiftlab
