// ILS (Herath, Harandi and Porikli, 2017): docs/methods/ils.md gives the maths.
#include "core/adapt/Methods.h"
#include "core/adapt/ils/IlsCost.h"
#include "core/adapt/ils/IlsStart.h"
#include "core/geometry/Solver.h"

namespace shiftlab {
namespace {

enum class StartKind { Automatic, Separate };

constexpr auto choiceNames(StartKind /*unused*/)
{
    return names("auto", "separate");
}

struct IlsOptions : ClassifierOptions, IlsWeights, SolverOptions
{
    IlsOptions() { classifier = ClassifierKind::Cosine; }

    int dimensions = 20;
    int pairs = 2000;
    double spread = 100;
    StartKind start = StartKind::Automatic;
};

IlsCost makeCost(const TrainingView &view, const UnitDomains &unit, const IlsOptions &options,
                 RunContext &context)
{
    const std::stop_token &stop = context.stop();
    const bool separate =
        options.start == StartKind::Separate || view.source->width() != view.target->width();
    const IlsStart start = (separate ? separateStart : sharedStart)(view, options.dimensions, stop);
    noteCap(start.source.cols(), options.dimensions, context);

    auto pairs =
        samplePairs(view.trainingLabels(), view.classCount, options.pairs, context.random());
    Indices sourceRows;
    Indices targetRows;
    for (const Index row : keepPairedRows(pairs)) {
        if (row < view.labelled.size())
            sourceRows.push_back(view.labelled.rows[row]);
        else
            targetRows.push_back(view.shots.rows[row - view.labelled.size()]);
    }
    const auto sideOf = [&](std::size_t side, const Indices &rows, const Matrix &basis,
                            double scale) {
        const Matrix paired = unit[side]->centre()(*view.domain(side).rows, rows, stop);
        return IlsSide{unit[side]->covariance, paired.cast<float>(), basis, scale};
    };
    return {{sideOf(0, sourceRows, start.source, 1),
             sideOf(1, targetRows, start.target, start.targetScale)},
            std::move(pairs),
            options,
            options.spread};
}

Fitted fitIls(const TrainingView &view, const IlsOptions &options, RunContext &context)
{
    context.report(0, "principal axes");
    const UnitDomains unit = unitDomains(view, context.stop());
    IlsCost cost = makeCost(view, unit, options, context);

    const auto observe = [&](const SolverStep &step) {
        std::vector<Term> terms{{"cost", step.cost}};
        terms.append_range(cost.terms());
        terms.push_back({"gradient norm", step.gradientNorm});
        context.report(step.fractionDone, fmt::format("iteration {}", step.iteration), terms);
        // Sparser as training slows, so that a long run's path stays small.
        if (step.iteration % (1 + step.iteration / 16) == 0)
            context.log().path.emplace_back(cost.latentCovariances()).step = step.iteration;
    };
    const SolverSummary summary =
        minimise(cost.manifold(), std::ref(cost), cost.start(), options, observe);
    if (summary.termination == Termination::IterationLimit && options.iterations > 0)
        context.note(
            fmt::format("stopped at the limit of {}", counted(options.iterations, "iteration")));

    const auto embedding = [&](std::size_t side) -> Transform {
        return unit[side]->centre().project(cost.embedding(summary.point, side));
    };
    return withClassifier(view, embedding(0), embedding(1), options, context);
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
        .add(&IlsOptions::iterations, {.key = "iterations",
                                       .label = "Iterations",
                                       .help = "The most steps; 0 keeps the untrained start.",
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

} // namespace

Method ilsMethod()
{
    auto schema = classifierSchema<IlsOptions>();
    addCostParameters(schema);
    addSolverParameters(schema);
    schema.addPreset({"bare",
                      "The cost with no added regularisation; it tends to overfit.",
                      {{"metric", "1"}, {"anchor", "0"}}});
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
