// ILS (Herath, Harandi and Porikli, 2017): docs/methods/ils.md gives the maths.
#include "core/adapt/Dimensions.h"
#include "core/adapt/Methods.h"
#include "core/adapt/ils/KernelFeatures.h"
#include "core/adapt/ils/SelfTraining.h"

namespace shiftlab {
namespace {

constexpr int usualDimensions = 30;

Fitted fitLinear(const TrainingView &view, const IlsOptions &options, RunContext &context)
{
    context.report(0, "principal axes");
    if (options.rounds > 0)
        return selfTrainIls(view, options, context);
    const auto start = options.startsSeparately() ? separateStart : sharedStart;
    const IlsDomains domains = start(view, options.dimensions, context.stop());
    noteCap(domains[0].start.cols(), options.dimensions, context);
    const auto [source, target] = IlsTrainer(options, context).train(domains, view.classCount);
    return withClassifier(view, source, target, options, context);
}

Fitted fitKernel(const TrainingView &view, const IlsOptions &options, RunContext &context)
{
    context.report(0, "kernel features");
    auto [source, target] = kernelFeatures(view, options, context);
    TrainingView features = view;
    features.source = domainOf(source(*view.source->rows, context.stop()));
    features.target = domainOf(target(*view.target->rows, context.stop()));
    Fitted fitted = fitLinear(features, options, context);
    fitted.embedSource = source.then(fitted.embedSource);
    fitted.embedTarget = target.then(fitted.embedTarget);
    return fitted;
}

Fitted fitIls(const TrainingView &view, const IlsOptions &asked, RunContext &context)
{
    IlsOptions options = asked;
    options.dimensions = dimensionsFor(view, asked.dimensions, usualDimensions);
    // Without pseudo-labels to fit them, further axes pay only from about 20 classes on.
    if (asked.dimensions == 0 && asked.rounds == 0)
        options.dimensions =
            std::clamp(3 * (view.classCount - 10), usualDimensions, options.dimensions);
    if (view.source->width() != view.target->width())
        options.start = IlsStartKind::Separate;
    if (options.startsSeparately())
        options.tie = 0; // Projections of unrelated features cannot be compared.
    return (options.kernel == IlsKernel::Linear ? fitLinear : fitKernel)(view, options, context);
}

void addCostParameters(Schema<IlsOptions> &schema)
{
    schema.add(&IlsOptions::dimensions, dimensionsParameter("The size p of the latent space."))
        .add(&IlsOptions::lambda,
             {.key = "lambda",
              .label = "Domain weight",
              .help = "The weight of the Stein divergence between the domains' covariances.",
              .maximum = 1e6,
              .logScale = true})
        .add(&IlsOptions::metricWeight,
             {.key = "metric",
              .label = "Metric weight",
              .help = "How strongly the learnt metric is held near the identity.",
              .maximum = 1e6,
              .logScale = true})
        .add(&IlsOptions::anchor,
             {.key = "anchor",
              .label = "Anchor weight",
              .help = "How strongly the projections are held near their start.",
              .maximum = 1e6,
              .logScale = true})
        .add(&IlsOptions::tie, {.key = "tie",
                                .label = "Tie weight",
                                .help = "How strongly the two projections are held together.",
                                .maximum = 1e6,
                                .logScale = true,
                                .advanced = true})
        .add(&IlsOptions::pairs, {.key = "pairs",
                                  .label = "Pairs",
                                  .help = "The most same-class pairs; as many others are drawn.",
                                  .minimum = 1,
                                  .maximum = 1e6,
                                  .logScale = true,
                                  .advanced = true})
        .add(&IlsOptions::spread,
             {.key = "spread",
              .label = "Spread",
              .help = "The pairs' mean squared distance at the start, against a margin of 1.",
              .minimum = 0.1,
              .maximum = 1000,
              .logScale = true,
              .advanced = true})
        .add(&IlsOptions::start,
             {.key = "start",
              .label = "Start",
              .help = "auto pools domains of one width; separate is for unrelated features, and "
                      "needs target labels.",
              .advanced = true});
}

void addSolverParameters(Schema<IlsOptions> &schema)
{
    schema
        .add(&IlsOptions::solver, {.key = "solver",
                                   .label = "Solver",
                                   .help = "The Riemannian descent method.",
                                   .advanced = true})
        .add(&IlsOptions::iterations,
             {.key = "iterations",
              .label = "Iterations",
              .help = "The most steps a round; 0 keeps the untrained start.",
              .maximum = 1e6,
              .advanced = true})
        .add(&IlsOptions::tolerance,
             {.key = "tolerance",
              .label = "Tolerance",
              .help = "Stop when a step lowers the cost by less than this share of it.",
              .maximum = 0.1,
              .logScale = true,
              .advanced = true});
}

void addExtensionParameters(Schema<IlsOptions> &schema)
{
    schema
        .add(&IlsOptions::rounds,
             {.key = "rounds",
              .label = "Self-training rounds",
              .help = "How often the target's pseudo-labels are renewed; 0 uses none.",
              .maximum = 1000,
              .advanced = true})
        .add(&IlsOptions::balance,
             {.key = "balance",
              .label = "Class balance",
              .help = "Whether self-training takes the target's class shares to be the source's. "
                      "auto decides from the data.",
              .advanced = true})
        .add(&IlsOptions::kernel,
             {.key = "kernel",
              .label = "Kernel",
              .help = "gaussian learns the projections in a kernel's space, through landmarks.",
              .advanced = true})
        .add(&IlsOptions::gamma,
             {.key = "gamma",
              .label = "Gamma",
              .help = "In exp(-gamma |x - y|^2 / m), where m is the rows' mean squared distance.",
              .minimum = 1e-3,
              .maximum = 1000,
              .logScale = true,
              .advanced = true})
        .add(&IlsOptions::landmarks, {.key = "landmarks",
                                      .label = "Landmarks",
                                      .help = "The most rows that carry the kernel.",
                                      .minimum = 2,
                                      .maximum = 20000,
                                      .logScale = true,
                                      .advanced = true});
}

} // namespace

Method ilsMethod()
{
    auto schema = classifierSchema<IlsOptions>();
    addCostParameters(schema);
    addSolverParameters(schema);
    addExtensionParameters(schema);
    schema.addPreset({"self-training",
                      "Rounds of pseudo-labels, for a target whose classes form clusters.",
                      {{"rounds", "10"}, {"iterations", "3"}, {"lambda", "3"}, {"tie", "10"}}});
    schema.addPreset({"kernel",
                      "A Gaussian kernel, for data that a linear map cannot align.",
                      {{"kernel", "gaussian"}}});
    schema.addPreset({"bare",
                      "The cost with no added regularisation; it tends to overfit.",
                      {{"lambda", "1"}, {"metric", "1"}, {"anchor", "0"}}});
    Method method =
        makeMethod({.id = "ils",
                    .name = "ILS",
                    .description = "Learns a projection for each domain and a shared metric, "
                                   "so that classes separate and covariances agree."},
                   schema, fitIls);
    method.allowsDifferentWidths = true;
    return method;
}

} // namespace shiftlab
