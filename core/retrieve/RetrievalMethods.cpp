#include "core/retrieve/RetrievalMethods.h"

#include "core/linalg/Statistics.h"
#include "core/retrieve/Expansion.h"

namespace shiftlab {
namespace {

struct WhiteningOptions
{
    int dimensions = 0; ///< 0 keeps them all.
    double ridge = 1;
};

struct SvmOptions
{
    double lambda = 0;
    RowScaling scaling = RowScaling::Automatic;
};

double varianceOf(const Matrix &pool)
{
    return columnMoments(pool).scatter.sum() / double(pool.rows());
}

/// Gives the encoder its first stage, and takes the pool through it.
Encoder startEncoder(Matrix &pool, RowScaling scaling, bool unitsGiven,
                     StageKind kind = StageKind::UnitLength)
{
    Encoder encoder;
    if (scaling == RowScaling::Yes || (scaling == RowScaling::Automatic && !unitsGiven)) {
        encoder.transform.then(kind);
        pool = encoder.transform(pool);
    }
    const double meanSquare = pool.squaredNorm() / double(pool.rows());
    if (!std::isfinite(meanSquare))
        throw InputError("the pool's values are too large to square; scale the features down");
    if (varianceOf(pool) <= 1e-24 * meanSquare)
        throw InputError("the negatives are all alike; the pool needs at least two that differ");
    return encoder;
}

Encoder fitWhitening(Pool pool, const WhiteningOptions &options, const Phase &phase)
{
    Encoder encoder = startEncoder(pool.rows, RowScaling::Yes, false);
    const Index width = pool.rows.cols();
    const auto components = principalComponents(
        pool.rows, options.dimensions > 0 ? options.dimensions : width, phase.context.stop());
    const auto &[variances, axes] = components.axes;
    if (axes.cols() < options.dimensions)
        phase.context.note(fmt::format("the pool has only {}", counted(axes.cols(), "component")));
    const double ridge = options.ridge * variances.mean();
    const Vector factors = (variances.array() + ridge).rsqrt();

    encoder.transform.shift(-components.mean);
    if (options.dimensions == 0 && ridge > 0 && axes.cols() < width) {
        // Directions that the pool does not span are kept, with the ridge as their variance.
        const RowVector changes = (std::sqrt(ridge) * factors.array() - 1).transpose();
        encoder.transform.then(StageKind::LowRank, {share(axes), share(changes)});
    } else {
        encoder.transform.project(axes * factors.asDiagonal());
    }
    encoder.transform.then(StageKind::UnitLength);
    return encoder;
}

Encoder fitSvm(Pool pool, const SvmOptions &options, const Phase &phase)
{
    Encoder encoder = startEncoder(pool.rows, options.scaling, options.lambda > 0);
    double lambda = options.lambda;
    if (lambda == 0) {
        lambda =
            pool.lambdaFactor * varianceOf(pool.rows) / (2 * std::sqrt(double(pool.rows.rows())));
        phase.context.note(fmt::format("from the pool: lambda={:.3g}", lambda));
    }
    encoder.svm = {share(std::move(pool.rows)), lambda};
    return encoder;
}

/// Adds the round x -> M (x - mean), at length 1, where M = lambda (C + lambda I)^-1. For
/// C = U diag(s) U' that is I - U diag(s / (s + lambda)) U'. A lambda of 0 comes from the largest
/// s. Returns the lambda, and leaves the pool ready for the next round.
double addLinearRound(Encoder &encoder, Matrix &pool, const SlemOptions &options, bool isLast,
                      const std::stop_token &stop)
{
    const auto [mean, eigen, totalVariance] = principalComponents(pool, pool.cols(), stop);
    const Vector variances = eigen.values * (1 - 1 / double(pool.rows()));
    if (variances.size() == 0)
        throw InputError("the negatives' codes are all alike; use fewer rounds");
    const double lambda = options.lambda > 0 ? options.lambda : options.lambdaFactor * variances[0];
    const Eigen::ArrayXd removed = variances.array() / (variances.array() + lambda);
    const Index width = pool.cols();
    const auto identityLess = [&](const Vector &values) -> Matrix {
        return Matrix::Identity(width, width) - eigen.withValues(values);
    };

    Transform round = Transform().shift(-mean);
    if (4 * variances.size() < width) {
        round.then(StageKind::LowRank,
                   {share(eigen.vectors), share(-removed.matrix().transpose())});
    } else if (isLast && lambda > 1e-4 * variances[0]) {
        // With L L' = M^2, x L is M x rotated: the same cosines for half the work. Squaring a
        // worse conditioned M would cost digits.
        encoder.triangle = share(Cholesky(identityLess(removed * (2 - removed))).lower());
    } else {
        round.project(identityLess(removed));
    }
    if (!encoder.triangle)
        round.then(StageKind::UnitLength);
    encoder.transform.then(round);
    if (!isLast)
        pool = round(pool, stop);
    return lambda;
}

void noteChoices(const SlemOptions &options, const Kernel &kernel, double lambda, bool scaled,
                 RunContext &context)
{
    Strings chosen;
    if (options.lambda == 0)
        chosen.push_back(fmt::format("lambda={:.3g}", lambda));
    if (options.gamma == 0 && kernel.hasGamma())
        chosen.push_back(fmt::format("gamma={:.3g}", kernel.gamma));
    if (!chosen.empty())
        context.note("from the pool: " + joined(chosen) + (scaled ? ", with scale=yes" : ""));
}

void noteRank(const SlemOptions &options, Index rank, Index poolSize, RunContext &context)
{
    if (options.rank != SlemOptions().rank) {
        if (rank < options.rank)
            context.note(fmt::format("the pool has rank {}, not {}", rank, options.rank));
    } else if (rank == options.rank && rank < poolSize) {
        context.note(fmt::format("rank {} of a pool of {}; rank=0 is full", rank, poolSize));
    }
}

Encoder fitSlem(Pool negatives, const SlemOptions &asked, const Phase &phase)
{
    Matrix pool = std::move(negatives.rows);
    SlemOptions options = asked;
    options.lambdaFactor = negatives.lambdaFactor;
    options.requireUsable(pool.rows(), pool.cols());
    const Kernel kind{options.kernel};
    kind.requireValid(pool, "the pool");
    const bool unitsGiven = options.lambda > 0 || (options.gamma > 0 && kind.hasGamma());
    Encoder encoder =
        startEncoder(pool, options.scaling, unitsGiven,
                     kind.needsHistograms() ? StageKind::UnitSum : StageKind::UnitLength);
    const bool scaled = !encoder.transform.stages.empty();
    const bool closedForm = options.isClosedForm(pool.rows(), pool.cols());
    for (int round = 0; round < options.rounds; ++round) {
        const bool isLast = round + 1 == options.rounds;
        phase.report(double(round) / options.rounds);
        double lambda = 0;
        Kernel kernel = kind;
        if (closedForm) {
            lambda = addLinearRound(encoder, pool, options, isLast, phase.context.stop());
        } else {
            const auto at = [&](int i) {
                return std::lerp(phase.from, phase.to, 1.0 * i / options.rounds);
            };
            const KernelMachine &machine = encoder.machines.emplace_back(fitKernelMachine(
                pool, options, {phase.context, phase.activity, at(round), at(round + 1)}));
            lambda = machine.lambda;
            kernel = machine.kernel;
            if (round == 0)
                noteRank(options, machine.rank(), pool.rows(), phase.context);
            if (!isLast) {
                pool = machine.weights(machine.coordinates(pool));
                normaliseRows(pool);
            }
        }
        if (round == 0)
            noteChoices(options, kernel, lambda, scaled, phase.context);
    }
    return encoder;
}

Parameter lambdaParameter()
{
    return {
        .key = "lambda",
        .label = "Lambda",
        .help =
            "The weight of |w|^2. 0 takes it from the pool's spectrum, and raises it if the pool "
            "resembles the database.",
        .maximum = 1e100,
        .logScale = true};
}

Parameter scalingParameter()
{
    return {.key = "scale",
            .label = "Scale rows",
            .help = "Scales each row to length 1, or for a histogram kernel to sum 1. Auto does "
                    "so unless lambda or gamma is given, since those are in the features' units.",
            .advanced = true};
}

ParameterSchema withExpansion(ParameterSchema schema)
{
    schema.parameters.append_range(expansionSchema().parameters);
    schema.presets.append_range(expansionSchema().presets);
    return schema;
}

template <typename Options>
RetrievalMethod makeMethod(MethodInfo info, const Schema<Options> &schema,
                           Encoder (*fit)(Pool, const Options &, const Phase &))
{
    info.schema = withExpansion(schema);
    return {std::move(info), [=](Pool pool, const Parameters &values, const Phase &phase) {
                return fit(std::move(pool), schema.read(values), phase);
            }};
}

RetrievalMethod cosineMethod()
{
    return {{"cosine", "Cosine", "Ranks by the cosine of the features. It needs no pool.",
             withExpansion({})},
            [](const Pool &, const Parameters &, const Phase &) {
                return Encoder{Transform().then(StageKind::UnitLength)};
            },
            false};
}

RetrievalMethod whiteningMethod()
{
    const auto schema =
        Schema<WhiteningOptions>()
            .add(&WhiteningOptions::dimensions,
                 {.key = "dimensions",
                  .label = "Dimensions",
                  .help = "The most principal components to keep; 0 keeps all."})
            .add(&WhiteningOptions::ridge,
                 {.key = "ridge",
                  .label = "Ridge",
                  .help = "Added to each component's variance, as a multiple of their mean.",
                  .maximum = 1e6,
                  .logScale = true});
    return makeMethod({"whitening", "PCA whitening",
                       "Ranks by cosine after whitening with the pool's principal components."},
                      schema, fitWhitening);
}

RetrievalMethod svmMethod()
{
    const auto schema = Schema<SvmOptions>()
                            .add(&SvmOptions::lambda, lambdaParameter())
                            .add(&SvmOptions::scaling, scalingParameter());
    return makeMethod({"esvm", "Exemplar SVM",
                       "Trains a hinge-loss SVM for each image against the pool. It is slow."},
                      schema, fitSvm);
}

} // namespace

bool SlemOptions::isClosedForm(Index poolSize, Index width) const
{
    return kernel == KernelType::Linear && factorisation == Factorisation::Automatic
           && (rank == 0 || rank == SlemOptions().rank || rank >= std::min(poolSize, width));
}

void SlemOptions::requireUsable(Index poolSize, Index width) const
{
    if (rounds > 1 && Kernel{kernel}.needsHistograms()) {
        throw InputError("the {} kernel allows one round only, since codes are not histograms",
                         nameOf(kernel));
    }
    if (!isClosedForm(poolSize, width))
        requireFeasible(poolSize);
}

const Schema<SlemOptions> &slemSchema()
{
    static const auto schema =
        Schema<SlemOptions>()
            .add(&SlemOptions::kernel,
                 {.key = "kernel",
                  .label = "Kernel",
                  .help = "Intersection and chi-squared are for histograms: no negative values."})
            .add(&SlemOptions::lambda, lambdaParameter())
            .add(&SlemOptions::gamma,
                 {.key = "gamma",
                  .label = "Gamma",
                  .help = "In exp(-gamma |x - y|^2) and t + gamma t^2. 0 takes it from the pool.",
                  .maximum = 1e100,
                  .logScale = true})
            .add(&SlemOptions::rank,
                 {.key = "rank",
                  .label = "Rank",
                  .help = "The most columns in the factor of the pool's kernel matrix. 0 is full."})
            .add(&SlemOptions::factorisation,
                 {.key = "factorisation",
                  .label = "Factorisation",
                  .help = "Full or pivoted incomplete Cholesky, or kernel PCA. Auto is full where "
                          "the rank covers the pool, and otherwise incomplete.",
                  .advanced = true})
            .add(&SlemOptions::rounds,
                 {.key = "rounds",
                  .label = "Rounds",
                  .help = "Each further round encodes the codes again, against the pool's codes.",
                  .minimum = 1,
                  .maximum = 10,
                  .advanced = true})
            .add(&SlemOptions::scaling, scalingParameter());
    return schema;
}

const std::vector<RetrievalMethod> &retrievalMethods()
{
    static const std::vector<RetrievalMethod> methods{
        cosineMethod(), whiteningMethod(), svmMethod(),
        makeMethod({std::string(slemId), "SLEM",
                    "Encodes each image as the square-loss classifier that tells it from the pool. "
                    "A lambda or gamma of 0 comes from the pool."},
                   slemSchema(), fitSlem)};
    return methods;
}

const RetrievalMethod &retrievalMethod(std::string_view id)
{
    const auto found = std::ranges::find(retrievalMethods(), id, &RetrievalMethod::id);
    if (found == retrievalMethods().end())
        throw InputError("{} is not a retrieval method", id);
    return *found;
}

} // namespace shiftlab
