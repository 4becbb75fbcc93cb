// TCA (Pan, Tsang, Kwok and Yang, 2011) keeps the most variance for the least gap between the
// domains' means. JDA (Long, Wang, Ding, Sun and Yu, 2013) repeats it with the gaps within each
// class, by pseudo-labels. On unit rows, both take the leading solutions of
//     S w = mu (G'G + lambda I) w          S: the pooled scatter, G: the gaps
#include "core/adapt/Dimensions.h"
#include "core/adapt/MeanGaps.h"
#include "core/adapt/Methods.h"
#include "core/adapt/UnitRows.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowKernels.h"

#include <ranges>

namespace shiftlab {
namespace {

constexpr int usualJdaDimensions = 30;

/// Pseudo-labels come from at most this many labelled rows, so a round is linear in the data.
constexpr Index mostNeighbours = 5000;

/// The rounds end when this share of the labels stays: in a large target, some row always wavers.
constexpr double settledShare = 4999.0 / 5000;

struct TcaOptions : ClassifierOptions
{
    TcaOptions() { classifier = ClassifierKind::Cosine; }

    int dimensions = 0;
    double lambda = 1;
};

struct JdaOptions : TcaOptions
{
    int rounds = 10;
};

/// Orthonormal columns for what `block` adds to the orthonormal `basis`.
Matrix newDirections(Matrix block, const Matrix &basis)
{
    const double size = block.squaredNorm();
    for (int pass = 0; pass < 2; ++pass)
        block -= basis * (basis.transpose() * block);
    const SymmetricEigen gram = symmetricEigen(columnProducts(block));
    const Index rank = (gram.values.array() > 1e-9 * size).count();
    return block * gram.vectors.leftCols(rank)
           * gram.values.head(rank).cwiseSqrt().cwiseInverse().asDiagonal();
}

Matrix joinedColumns(const Matrix &left, const Matrix &right)
{
    return (Matrix(left.rows(), left.cols() + right.cols()) << left, right).finished();
}

/// A solution is (S - mu lambda I)^-1 G'c, which lies almost wholly in the span of S's leading axes
/// and of G', S G' and S^2 G'. Returns an orthonormal basis B of that span, and S B.
std::pair<Matrix, Matrix> searchSpace(const PooledScatter &scatter, const Matrix &gaps)
{
    constexpr int powers = 3;
    if (powers * gaps.rows() > gaps.cols()) {
        const Matrix everything = Matrix::Identity(gaps.cols(), gaps.cols());
        return {everything, scatter.matrix.times(everything)};
    }
    Matrix span = scatter.axes.vectors;
    Matrix scattered = span * scatter.axes.values.asDiagonal();
    Matrix block = gaps.transpose();
    for (int power = 0; power < powers; ++power) {
        const Matrix directions = newDirections(block, span);
        if (directions.cols() == 0)
            break;
        block = scatter.matrix.times(directions);
        span = joinedColumns(span, directions);
        scattered = joinedColumns(scattered, block);
    }
    return {std::move(span), std::move(scattered)};
}

/// Solving in the search space replaces a d x d problem by a small one.
Matrix leadingSolutions(const PooledScatter &scatter, const Matrix &gaps, const TcaOptions &options)
{
    const auto [span, scattered] = searchSpace(scatter, gaps);
    Matrix penalty = columnProducts(gaps * span);
    penalty.diagonal().array() += options.lambda;
    const SymmetricEigen solutions =
        generalisedEigen(symmetrised(span.transpose() * scattered), penalty, options.dimensions);
    Matrix basis = span * solutions.vectors.leftCols(numericalRank(solutions.values, 1e-6));
    normaliseColumns(basis);
    return basis;
}

/// Renews the target's pseudo-labels and the basis in turn, from TCA's.
Matrix refined(Matrix basis, const TrainingView &view, const PooledScatter &scatter,
               const ClassSums &sourceSums, const JdaOptions &options, RunContext &context)
{
    const std::stop_token &stop = context.stop();
    const Transform unit = Transform().then(StageKind::UnitLength);
    const auto target = view.target->memo.get(
        "unit", [&] { return unit.inSinglePrecision(*view.target->rows, stop); });

    TrainingView few = view;
    few.labelled.rows.resize(std::min(view.labelled.size(), mostNeighbours));
    few.labelled.labels.resize(few.labelled.rows.size());
    FloatMatrix neighbours(few.labelled.size() + few.shots.size(), view.source->width());
    neighbours << unit(*view.source->rows, few.labelled.rows).cast<float>(),
        unit(*view.target->rows, few.shots.rows).cast<float>();

    Labels pseudo(view.target->size());
    for (int round = 1; round < options.rounds; ++round) {
        const FloatMatrix single = basis.cast<float>();
        const Classifier nearest = fitClassifier(share(widened(neighbours * single)),
                                                 few.trainingLabels(), {ClassifierKind::Cosine});
        const Labels previous =
            std::exchange(pseudo, nearest.predict(widened(*target * single), stop).labels);
        reportRound(round, options.rounds, previous, pseudo, context);
        if (round > 1 && agreement(previous, pseudo) >= settledShare)
            break;
        basis = leadingSolutions(
            scatter, meanGaps(sourceSums, {*target, pseudo, view.classCount}, 0.5), options);
    }
    return basis;
}

Fitted fitJda(const TrainingView &view, const JdaOptions &asked, RunContext &context)
{
    JdaOptions options = asked;
    options.dimensions = dimensionsFor(view, asked.dimensions, usualJdaDimensions);
    context.report(0, "scatter");
    const auto [source, target] = unitDomains(view, context.stop());
    const auto scatter = pooledScatter(view, Index(2) * options.dimensions, context.stop());
    ClassSums sourceSums(view.classCount, view.source->width());
    for (const auto &[row, label] : std::views::zip(view.labelled.rows, view.labelled.labels))
        sourceSums.add(label, source->factors[row] * view.source->rows->row(row));
    ClassSums targetSums(view.classCount, view.target->width()); // With no classes yet.
    targetSums.counts[0] = double(view.target->size());
    targetSums.sums.row(0) = targetSums.counts[0] * target->mean;

    Matrix basis = leadingSolutions(*scatter, meanGaps(sourceSums, targetSums, 0), options);
    if (options.rounds > 1)
        basis = refined(std::move(basis), view, *scatter, sourceSums, options, context);
    noteCap(basis.cols(), options.dimensions, context);
    const Transform embed = Transform().then(StageKind::UnitLength).project(std::move(basis));
    return withClassifier(view, embed, embed, options, context);
}

template <typename Options>
Schema<Options> sharedSchema()
{
    return classifierSchema<Options>()
        .add(&Options::dimensions, dimensionsParameter("The size of the latent space."))
        .add(&Options::lambda, {.key = "lambda",
                                .label = "Lambda",
                                .help = "Larger values keep more variance and close the gaps less.",
                                .minimum = 1e-6,
                                .maximum = 1e6,
                                .logScale = true});
}

} // namespace

Method tcaMethod()
{
    return makeMethod<TcaOptions>(
        {.id = "tca",
         .name = "TCA",
         .description =
             "Transfer components: the most variance for the least gap between the means."},
        sharedSchema<TcaOptions>(),
        [](const TrainingView &view, const TcaOptions &options, RunContext &context) {
            return fitJda(view, {options, 1}, context);
        });
}

Method jdaMethod()
{
    return makeMethod<JdaOptions>(
        {.id = "jda",
         .name = "JDA",
         .description = "Joint distribution adaptation: TCA that also closes each class's gap."},
        sharedSchema<JdaOptions>().add(&JdaOptions::rounds, roundsParameter()), fitJda);
}

} // namespace shiftlab
