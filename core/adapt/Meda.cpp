// MEDA (Wang, Feng, Chen, Yu, Huang and Yu, 2018): kernel ridge regression on unit GFK features,
// penalised by the gaps between the domains' means (M) and by a neighbour graph (L). With the
// kernel K between all rows and some landmarks, and E marking the labelled rows:
//     (K'(E + lambda M + rho L) K + eta K_landmarks) B = K'E Y
// M has a low rank, so one factorisation serves every round.
#include "core/adapt/MeanGaps.h"
#include "core/adapt/Methods.h"
#include "core/adapt/Subspaces.h"
#include "core/base/Memory.h"
#include "core/linalg/Neighbours.h"
#include "core/linalg/Products.h"

#include <cmath>

namespace shiftlab {
namespace {

struct MedaOptions
{
    int dimensions = 0;
    double lambda = 10;
    double rho = 1;
    double eta = 0.1;
    int rounds = 10;
    int landmarks = 600;
};

/// L K, for the normalised Laplacian of the graph that joins each unit row to its ten nearest, by
/// their cosine.
Matrix laplacianTimes(const Matrix &rows, const Matrix &kernel, const std::stop_token &stop)
{
    const auto [indices, squaredDistances] = nearestNeighbours(rows, rows, 11, stop);
    std::vector<std::tuple<Index, Index, double>> edges;
    Vector degrees = Vector::Zero(rows.rows());
    for (Index i = 0; i < indices.rows(); ++i) {
        for (Index k = 0; k < indices.cols(); ++k) {
            const Index j = indices(i, k);
            const double weight = 1 - squaredDistances(i, k) / 2;
            const bool listedFromJ = j < i && (indices.row(j).array() == i).any();
            if (j == i || weight <= 0 || listedFromJ)
                continue;
            edges.emplace_back(i, j, weight);
            degrees[i] += weight;
            degrees[j] += weight;
        }
    }
    Matrix product = kernel;
    for (const auto &[i, j, weight] : edges) {
        const double normalised = weight / std::sqrt(degrees[i] * degrees[j]);
        product.row(i) -= normalised * kernel.row(j);
        product.row(j) -= normalised * kernel.row(i);
    }
    return product;
}

/// 2 (1 - 2 error) of a linear classifier that tells the first `firstCount` rows from the others.
double separability(Matrix rows, Index firstCount)
{
    Labels sides(rows.rows(), 1);
    std::fill_n(sides.begin(), firstCount, 0);
    const SharedMatrix both = share(std::move(rows));
    const Labels guessed =
        fitClassifier(both, sides, {ClassifierKind::Svm, 10}).predict(*both).labels;
    return std::max(0.0, 2 * (2 * agreement(guessed, sides) - 1));
}

/// How much the gaps within classes count: their mean separability, against the domains' own.
double classShare(const Matrix &rows, const Labels &known, const Labels &pseudo, int classCount,
                  double overall)
{
    std::vector<Indices> sourceRows = rowsByClass(known, classCount);
    const std::vector<Indices> targetRows = rowsByClass(pseudo, classCount);
    double within = 0;
    for (int c = 0; c < classCount; ++c) {
        Indices &members = sourceRows[c];
        const Index firstCount = std::ssize(members);
        for (const Index row : targetRows[c])
            members.push_back(std::ssize(known) + row);
        if (firstCount > 0 && !targetRows[c].empty())
            within +=
                separability(rows(members, Eigen::placeholders::all), firstCount) / classCount;
    }
    return within > 0 ? within / (within + overall) : 0;
}

Fitted fitMeda(const TrainingView &view, const MedaOptions &options, RunContext &context)
{
    const std::stop_token &stop = context.stop();
    auto [embedSource, embedTarget] = Subspaces(view, options.dimensions, context).flowEmbeddings();
    Fitted fitted = withClassifier(view, embedSource.then(StageKind::UnitLength),
                                   embedTarget.then(StageKind::UnitLength), {}, context);

    // The labelled rows, then the whole target.
    const auto [knownRows, known, byCosine] = std::get<NearestHead>(fitted.classifier.head);
    const Index knownCount = std::ssize(known);
    const Index targetSize = view.target->size();
    Matrix rows(knownCount + targetSize, fitted.classifier.width());
    rows << *knownRows, fitted.embedTarget(*view.target->rows, stop);
    const Index landmarkCount = std::min<Index>(options.landmarks, rows.rows());
    requireMemory(3 * 8 * double(rows.rows()) * double(landmarkCount), "MEDA's kernel");

    // exp(-|x - y|^2 / 2) = exp(x.y - 1) for unit rows.
    const Indices chosen = context.random().sample(rows.rows(), landmarkCount);
    const Matrix landmarks = rows(chosen, Eigen::placeholders::all).transpose();
    const Matrix kernel = ((rows * landmarks).array() - 1).exp();
    context.report(0.1, "neighbour graph");
    Matrix system =
        symmetrised(options.rho * kernel.transpose() * laplacianTimes(rows, kernel, stop));
    system += columnProducts(kernel.topRows(knownCount))
              + options.eta * kernel(chosen, Eigen::placeholders::all);
    system.diagonal().array() += 1e-10 * system.trace();
    const Cholesky factor(std::move(system));
    const ClassSums knownSums(kernel, known, view.classCount);
    const Matrix unadapted = factor.solve(knownSums.sums.transpose());

    const double overall = separability(rows, knownCount);
    Labels pseudo = fitted.classifier.predict(rows.bottomRows(targetSize), stop).labels;
    fitted.classifier = largestScoreClassifier(view.classCount);
    Matrix weights;
    for (int round = 1; round <= options.rounds; ++round) {
        const double share = classShare(rows, known, pseudo, view.classCount, overall);
        const Matrix gaps =
            std::sqrt(options.lambda)
            * meanGaps(knownSums, {kernel.bottomRows(targetSize), pseudo, view.classCount}, share);
        const Matrix solved = factor.solve(gaps.transpose()); // Woodbury's identity.
        const Cholesky small(Matrix::Identity(gaps.rows(), gaps.rows())
                             + symmetrised(gaps * solved));
        weights = unadapted - solved * small.solve(gaps * unadapted);
        const Labels previous = std::exchange(
            pseudo, fitted.classifier.predict(kernel.bottomRows(targetSize) * weights).labels);
        reportRound(round, options.rounds, previous, pseudo, context);
        if (pseudo == previous)
            break;
    }
    // The softmax is the kernel over its row sum, which changes no row's best class.
    const double usualSum = kernel.sum() / double(kernel.rows());
    const Transform scores =
        Transform().project(landmarks).then(StageKind::Softmax).project(5 * usualSum * weights);
    fitted.embedSource.then(scores);
    fitted.embedTarget.then(scores);
    return fitted;
}

Parameter weight(std::string key, std::string label, std::string help, double minimum)
{
    return {std::move(key), std::move(label), std::move(help), minimum, 1e6, true};
}

} // namespace

Method medaMethod()
{
    Method method = makeMethod(
        {.id = "meda",
         .name = "MEDA",
         .description = "A kernel classifier on GFK features that closes the gaps between means "
                        "and follows the data's neighbourhoods."},
        Schema<MedaOptions>()
            .add(&MedaOptions::dimensions, dimensionsParameter("Principal axes a domain."))
            .add(&MedaOptions::lambda,
                 weight("lambda", "Gap weight", "Of the gaps between the domains' means.", 0))
            .add(&MedaOptions::rho,
                 weight("rho", "Graph weight", "Of smoothness over nearest neighbours.", 0))
            .add(&MedaOptions::eta, weight("eta", "Ridge", "Of the classifier's norm.", 1e-6))
            .add(&MedaOptions::rounds, roundsParameter())
            .add(&MedaOptions::landmarks,
                 {.key = "landmarks",
                  .label = "Landmarks",
                  .help = "Rows that carry the kernel; with all of them it is exact.",
                  .minimum = 2,
                  .maximum = 20000,
                  .logScale = true,
                  .advanced = true}),
        fitMeda);
    method.controlParameters = {{"classifier", "cosine"}}; // It compares rows of length 1.
    return method;
}

} // namespace shiftlab
