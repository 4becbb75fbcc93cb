// SPL (Wang and Breckon, 2020): a supervised locality-preserving projection, learnt from the
// labelled rows and from ever more of the target's, the surest of each class first.
#include "core/adapt/Dimensions.h"
#include "core/adapt/Methods.h"
#include "core/adapt/SurestLabels.h"
#include "core/adapt/UnitRows.h"
#include "core/base/Threads.h"
#include "core/linalg/Clusters.h"
#include "core/linalg/Products.h"

#include <cmath>

namespace shiftlab {
namespace {

struct SplOptions
{
    int dimensions = 0;
    int rounds = 10;
};

constexpr int usualSplDimensions = 128;
constexpr Index blockRows = 256;

/// Solves X'D X w = mu (X'(D - W) X + I) w, where W joins all rows of a class and D is its degree.
Matrix localityProjection(const Matrix &rows, const Labels &labels, int classCount,
                          const std::stop_token &stop)
{
    const Index width = rows.cols();
    Vector classSizes = Vector::Zero(classCount);
    for (const int label : labels) {
        if (label != noLabel)
            ++classSizes[label];
    }
    // X'D X, above each class's sum.
    const auto add = [&](Index first, Index size, Matrix &total) {
        Matrix weighted(size, width);
        Index used = 0;
        for (Index row = first; row < first + size; ++row) {
            if (labels[row] != noLabel) {
                weighted.row(used++) = std::sqrt(classSizes[labels[row]]) * rows.row(row);
                total.row(width + labels[row]) += rows.row(row);
            }
        }
        addColumnProducts(weighted.topRows(used), total);
    };
    const Matrix total =
        sumOverBlocks(rows.rows(), blockRows, Matrix::Zero(width + classCount, width), add, stop);
    const Matrix degree = total.topRows(width).selfadjointView<Eigen::Lower>();
    Matrix laplacian = degree - columnProducts(total.bottomRows(classCount));
    laplacian.diagonal().array() += 1;
    Matrix basis = generalisedEigen(degree, laplacian, width).vectors;
    normaliseColumns(basis);
    return basis;
}

/// The class whose prototype gives each unit row the best chance, and that chance: a softmax of
/// minus the distances, among the first half of the prototypes or among the second.
std::pair<Labels, Vector> likeliest(const MatrixView &rows, const Matrix &prototypes,
                                    const std::stop_token &stop)
{
    const Index classCount = prototypes.rows() / 2;
    Labels labels(rows.rows());
    Vector chances = Vector::Zero(rows.rows());
    const auto choose = [&](Index first, Index size) {
        const Matrix cosines = rows.middleRows(first, size) * prototypes.transpose();
        Eigen::ArrayXd distances;
        for (Index i = 0; i < size; ++i) {
            for (const Index half : {Index(0), classCount}) {
                distances =
                    (2 - 2 * cosines.row(i).segment(half, classCount).array()).max(0).sqrt();
                int label = 0;
                const double least = distances.minCoeff(&label);
                const double chance = 1 / (least - distances).exp().sum();
                if (chance > chances[first + i]) {
                    chances[first + i] = chance;
                    labels[first + i] = label;
                }
            }
        }
    };
    forEachBlock(rows.rows(), blockRows, choose, stop);
    return {std::move(labels), std::move(chances)};
}

Fitted fitSpl(const TrainingView &view, const SplOptions &options, RunContext &context)
{
    context.report(0, "principal axes");
    const std::stop_token &stop = context.stop();
    const int dimensions = dimensionsFor(view, options.dimensions, usualSplDimensions);
    const auto scatter = pooledScatter(view, dimensions, stop);
    const Matrix &axes = scatter->axes.vectors;
    noteCap(axes.cols(), dimensions, context);
    Transform embed = Transform()
                          .then(StageKind::UnitLength)
                          .projectAbout(scatter->mean, axes)
                          .then(StageKind::UnitLength);

    // The labelled rows, then the whole target. Classes are numbered among those that are present.
    Labels known = view.trainingLabels();
    const Labels classes = renumber(known);
    const int classCount = int(classes.size());
    const Index targetSize = view.target->size();
    Matrix rows(std::ssize(known) + targetSize, axes.cols());
    rows << embed(*view.source->rows, view.labelled.rows, stop),
        embed(*view.target->rows, view.shots.rows), embed(*view.target->rows, stop);
    const RowVector mean = columnMeans(rows);

    Labels pseudo(targetSize, noLabel);
    Labels admitted = pseudo;
    Transform project;
    Matrix prototypes(2 * classCount, axes.cols()); // The labelled means, then the clusters.
    for (int round = 0; round <= options.rounds; ++round) {
        Labels labels = known;
        labels.append_range(admitted);
        project = Transform()
                      .projectAbout(mean, localityProjection(rows, labels, classCount, stop))
                      .then(StageKind::UnitLength);
        const Matrix latent = project(rows, stop);
        const auto target = latent.bottomRows(targetSize);
        prototypes.topRows(classCount) = classMeans(latent, known, classCount);
        normaliseRows(prototypes.topRows(classCount));
        prototypes.bottomRows(classCount) =
            clusterCentres(target, prototypes.topRows(classCount), stop);
        normaliseRows(prototypes.bottomRows(classCount));

        const auto [renewed, sureness] = likeliest(target, prototypes, stop);
        const Labels previous = std::exchange(pseudo, renewed);
        admitted = surestLabels(pseudo, sureness, classCount, double(round + 1) / options.rounds);
        reportRound(round + 1, options.rounds + 1, previous, pseudo, context);
    }
    Labels prototypeLabels = classes;
    prototypeLabels.append_range(classes);
    embed.then(project);
    return {embed,
            embed,
            {NearestHead{share(std::move(prototypes)), std::move(prototypeLabels), true},
             view.classCount}};
}

} // namespace

Method splMethod()
{
    Method method =
        makeMethod({.id = "spl",
                    .name = "SPL",
                    .description = "Selective pseudo-labelling: clusters the target, and learns "
                                   "from its surest rows first."},
                   Schema<SplOptions>()
                       .add(&SplOptions::dimensions,
                            dimensionsParameter("Principal axes of the two domains together."))
                       .add(&SplOptions::rounds, roundsParameter()),
                   fitSpl);
    method.controlParameters = {{"classifier", "cosine"}}; // It compares rows of length 1.
    return method;
}

} // namespace shiftlab
