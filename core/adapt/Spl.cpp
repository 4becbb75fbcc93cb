// SPL (Wang and Breckon, 2020): a supervised locality-preserving projection, learnt from the
// labelled rows and from ever more of the target's, the surest of each class first.
#include "core/adapt/MeanGaps.h"
#include "core/adapt/Methods.h"

#include "core/adapt/UnitRows.h"
#include "core/linalg/Products.h"

#include <cmath>

namespace shiftlab {
namespace {

struct SplOptions
{
    int dimensions = 128;
    int rounds = 10;
};

/// Solves X'D X w = mu (X'(D - W) X + I) w, where W joins all rows of a class and D is its degree.
Matrix localityProjection(const Matrix &rows, const Labels &labels, int classCount)
{
    const std::vector<Indices> members = rowsByClass(labels, classCount);
    Matrix weighted(std::ssize(labels) - std::ranges::count(labels, noLabel), rows.cols());
    Matrix sums = Matrix::Zero(classCount, rows.cols());
    Index next = 0;
    for (int label = 0; label < classCount; ++label) {
        for (const Index row : members[label]) {
            weighted.row(next++) = std::sqrt(double(members[label].size())) * rows.row(row);
            sums.row(label) += rows.row(row);
        }
    }
    const Matrix degree = columnProducts(weighted);
    Matrix laplacian = degree - columnProducts(sums);
    laplacian.diagonal().array() += 1;
    return generalisedEigen(degree, laplacian, rows.cols()).vectors.colwise().normalized();
}

/// Lloyd's iterations from the given centres; one that loses all its rows stays where it is.
Matrix clusterCentres(const MatrixView &rows, Matrix centres, const std::stop_token &stop)
{
    constexpr int mostIterations = 30;
    Labels nearest(rows.rows(), noLabel);
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        throwIfCancelled(stop);
        Matrix closeness = rows * centres.transpose();
        closeness.rowwise() -= centres.rowwise().squaredNorm().transpose() / 2;
        const Labels previous = nearest;
        for (Index row = 0; row < rows.rows(); ++row)
            closeness.row(row).maxCoeff(&nearest[row]);
        if (nearest == previous)
            break;
        const ClassSums clusters(rows, nearest, int(centres.rows()));
        for (Index c = 0; c < centres.rows(); ++c) {
            if (clusters.counts[c] > 0)
                centres.row(c) = clusters.sums.row(c) / clusters.counts[c];
        }
    }
    return centres;
}

/// The softmax of minus the distances from unit rows to unit prototypes.
Matrix chancesOf(const MatrixView &rows, const Matrix &prototypes)
{
    const Matrix cosines = rows * prototypes.transpose();
    return Transform().then(StageKind::Softmax)(-(2 - 2 * cosines.array()).max(0).sqrt().matrix());
}

/// Keeps the surest `share` of each class's pseudo-labels, and takes the others away.
Labels surest(Labels pseudo, const Vector &sureness, int classCount, double share)
{
    for (Indices &members : rowsByClass(pseudo, classCount)) {
        std::ranges::stable_sort(members, std::greater(), [&](Index row) { return sureness[row]; });
        for (auto i = std::size_t(std::ceil(double(members.size()) * share)); i < members.size();
             ++i)
            pseudo[members[i]] = noLabel;
    }
    return pseudo;
}

Model fitSpl(const TrainingView &view, const SplOptions &options, RunContext &context)
{
    context.report(0, "principal axes");
    const PooledScatter scatter(view, context.stop());
    const Matrix axes = scatter.axes(options.dimensions)->vectors;
    noteCap(axes.cols(), options.dimensions, context);
    Transform embed = Transform()
                          .then(StageKind::UnitLength)
                          .shift(-scatter.mean())
                          .project(axes)
                          .then(StageKind::UnitLength);

    // The labelled rows, then the whole target. Classes are numbered among those that are present.
    Labels known = view.trainingLabels();
    const Labels classes = renumber(known);
    const int classCount = int(classes.size());
    const Index targetSize = view.target->size();
    Matrix rows(std::ssize(known) + targetSize, axes.cols());
    rows << embed(*view.source->rows, view.labelled.rows),
        embed(*view.target->rows, view.shots.rows), embed(*view.target->rows, context.stop());

    Labels pseudo(targetSize, noLabel);
    Labels admitted = pseudo;
    Transform project;
    Matrix prototypes(2 * classCount,
                      axes.cols()); // The labelled means, then the target's clusters.
    for (int round = 0; round <= options.rounds; ++round) {
        Labels labels = known;
        labels.append_range(admitted);
        project = Transform()
                      .shift(-columnMeans(rows))
                      .project(localityProjection(rows, labels, classCount))
                      .then(StageKind::UnitLength);
        const Matrix latent = project(rows, context.stop());
        const auto target = latent.bottomRows(targetSize);
        prototypes.topRows(classCount) = classMeans(latent, known, classCount);
        normaliseRows(prototypes.topRows(classCount));
        prototypes.bottomRows(classCount) =
            clusterCentres(target, prototypes.topRows(classCount), context.stop());
        normaliseRows(prototypes.bottomRows(classCount));

        const Matrix chances = chancesOf(target, prototypes.topRows(classCount))
                                   .cwiseMax(chancesOf(target, prototypes.bottomRows(classCount)));
        const Labels previous = pseudo;
        Vector sureness(targetSize);
        for (Index row = 0; row < targetSize; ++row)
            sureness[row] = chances.row(row).maxCoeff(&pseudo[row]);
        admitted = surest(pseudo, sureness, classCount, double(round + 1) / options.rounds);
        reportRound(round + 1, options.rounds + 1, previous, pseudo, context);
    }
    Labels prototypeLabels = classes;
    prototypeLabels.append_range(classes);
    embed.then(project);
    return {embed,
            embed,
            {ClassifierKind::Cosine, share(std::move(prototypes)), std::move(prototypeLabels)}};
}

} // namespace

Method splMethod()
{
    return makeMethod({.id = "spl",
                       .name = "SPL",
                       .description = "Selective pseudo-labelling: clusters the target, and learns "
                                      "from its surest rows first."},
                      Schema<SplOptions>()
                          .add(&SplOptions::dimensions,
                               dimensionsParameter("Principal axes of the two domains together."))
                          .add(&SplOptions::rounds, roundsParameter()),
                      fitSpl);
}

} // namespace shiftlab
