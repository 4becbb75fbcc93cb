// Deep CORAL (Sun and Saenko, 2016) and Deep LogCORAL (Wang, Li, Dai and Van Gool, 2017):
// docs/methods/logcoral.md gives the maths.
#include "core/deep/DeepMethods.h"

#include "core/deep/DeepAdaptation.h"
#include "core/deep/NetworkParameter.h"

namespace shiftlab {
namespace {

struct CoralOptions : DeepOptions
{
    CoralOptions() { coral = 0.5; }
};

struct LogCoralOptions : DeepOptions
{
    LogCoralOptions()
    {
        logCoral = 8;
        mean = 15;
    }
};

Parameter lossWeight(std::string key, std::string label, const std::string &loss)
{
    return {.key = std::move(key),
            .label = std::move(label),
            .help = fmt::format("The weight of the {}; 0 switches it off.", loss),
            .maximum = 1e6,
            .logScale = true};
}

Parameter selfTrainingWeight(std::string key, std::string label, const std::string &loss)
{
    Parameter weight = lossWeight(std::move(key), std::move(label), loss);
    weight.advanced = true;
    return weight;
}

template <typename Options>
void addNetworkParameters(Schema<Options> &schema)
{
    schema
        .add(&Options::backbone,
             networkParameter("backbone",
                              {.help = "auto takes the dataset's own.", .advanced = false}))
        .add(&Options::depth,
             networkParameter("depth",
                              {.help = "Each level takes many times as long as the one before.",
                               .advanced = false}))
        .add(&Options::hidden, networkParameter("hidden", {.help = "0 leaves it out."}))
        .add(&Options::crops,
             {.key = "crops",
              .label = "Crops",
              .help = "Fixed crops of each picture, for which frozen layers are computed once; "
                      "0 draws new ones each epoch.",
              .maximum = 100,
              .advanced = true})
        .add(&Options::flip, networkParameter("flip", {.help = "Every other crop is mirrored."}));
}

template <typename Options>
void addScheduleParameters(Schema<Options> &schema)
{
    schema
        .add(&Options::steps, {.key = "steps",
                               .label = "Steps",
                               .help = "How long to train; the last step is the result.",
                               .minimum = 1,
                               .maximum = 1e6})
        .add(&Options::batch,
             networkParameter(
                 "batch",
                 {.help = "Each domain gives that many; 0 is 64 rows of features or 32 pictures."}))
        .add(&Options::rate,
             networkParameter(
                 "rate",
                 {.help = "It halves after each fifth of the steps. Pretrained layers get a tenth.",
                  .minimum = 1e-8}))
        .add(&Options::decay, networkParameter("decay", {}))
        .add(&Options::dropout, {.key = "dropout",
                                 .label = "Dropout",
                                 .help = "The share of hidden units left out at each step.",
                                 .maximum = 0.95,
                                 .advanced = true});
}

/// `schema` holds the weights of the method's losses, and `paper` their values as published.
template <typename Options>
Method deepMethod(MethodInfo info, Schema<Options> schema, Parameters paper = {})
{
    if (Options().adapts()) {
        paper["scale-free"] = "false";
        schema.add(&Options::scaleFree, {.key = "scale-free",
                                         .label = "Scale-free weights",
                                         .help = "Off, the weights multiply the losses as the "
                                                 "papers define them, from the first step.",
                                         .advanced = true});
    }
    addNetworkParameters(schema);
    addScheduleParameters(schema);
    paper.insert({{"steps", "2500"}, {"batch", "128"}, {"depth", "all"}, {"hidden", "0"}});
    schema.addPreset({"paper",
                      "The published losses and schedule, through every layer and with none added. "
                      "It is sized for a GPU.",
                      paper});
    Method method =
        makeMethod<Options>(std::move(info), schema,
                            [](const TrainingView &view, const Options &options,
                               RunContext &context) { return fitDeep(view, options, context); });
    method.control = "deep-source-only";
    return method;
}

} // namespace

Method deepSourceOnlyMethod()
{
    return deepMethod(
        {.id = "deep-source-only",
         .name = "Deep source only",
         .description =
             "The deep methods' control: their network and schedule with no adaptation."},
        Schema<DeepOptions>());
}

Method deepCoralMethod()
{
    return deepMethod(
        {.id = "deep-coral",
         .name = "Deep CORAL",
         .description = "Trains a network whose outputs have the same covariance in both domains."},
        Schema<CoralOptions>().add(
            &CoralOptions::coral,
            lossWeight("coral", "CORAL weight", "distance between the covariances")),
        {{"coral", "1"}});
}

Method deepLogCoralMethod()
{
    return deepMethod(
        {.id = "deep-logcoral",
         .name = "Deep LogCORAL",
         .description =
             "Trains a network to shorten the geodesic between the domains' covariances, "
             "and the gap between their means."},
        Schema<LogCoralOptions>()
            .add(&LogCoralOptions::logCoral,
                 lossWeight("logcoral", "LogCORAL weight",
                            "log-Euclidean distance between the covariances"))
            .add(&LogCoralOptions::mean,
                 lossWeight("mean", "Mean weight", "distance between the means"))
            .add(&LogCoralOptions::pseudoLabels,
                 selfTrainingWeight("pseudo-labels", "Pseudo-label weight",
                                    "cross-entropy on the target's sure predictions"))
            .add(&LogCoralOptions::information,
                 selfTrainingWeight(
                     "information", "Information weight",
                     "loss that asks for sure predictions in the source's class shares"))
            .add(&LogCoralOptions::ownScale, {.key = "own-scale",
                                              .label = "Own scale",
                                              .help = "Centres and scales the target's features by "
                                                      "themselves. Pictures are left as they are.",
                                              .advanced = true})
            .addPreset({"self-training",
                        "Also learns from its own predictions, for a target with the source's "
                        "class balance.",
                        {{"pseudo-labels", "0.5"},
                         {"information", "1"},
                         {"own-scale", "true"},
                         {"rate", "0.03"},
                         {"batch", "128"}}}),
        {{"logcoral", "30"}, {"mean", "3"}});
}

} // namespace shiftlab
