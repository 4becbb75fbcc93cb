#include "core/linalg/Decompositions.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

#include <Eigen/LU>

using namespace shiftlab;
using namespace shiftlab::testing;

// JDA, SPL and MEDA written out from their formulas, with every n x n matrix that the methods
// avoid. In each matrix of rows, the source's come first and the target's follow.
namespace {

constexpr int classCount = 4;
constexpr Index domainSize = 80;
constexpr Index width = 12;
constexpr Index allRows = 2 * domainSize;

/// Classes that overlap, so that the pseudo-labels change from round to round.
SharedDataset overlappingClasses(const char *name, double shift, std::uint64_t seed)
{
    Random random(seed);
    const Matrix centres = Random(0).normal(classCount, width).array() + 1;
    const Matrix moved = centres + shift * random.normal(classCount, width);
    Dataset dataset{.name = name, .features = 1.1 * random.normal(domainSize, width)};
    Strings classes;
    for (Index row = 0; row < domainSize; ++row) {
        const Index label = row < classCount ? row : random.below(classCount);
        dataset.features.row(row) += moved.row(label);
        classes.push_back(std::to_string(label));
    }
    dataset.setLabels(classes);
    return shared(sealed(std::move(dataset)));
}

Matrix stacked(const Matrix &source, const Matrix &target)
{
    return (Matrix(allRows, source.cols()) << source, target).finished();
}

Matrix unit(const Matrix &rows)
{
    return rows.rowwise().normalized();
}

Matrix centred(const Matrix &rows)
{
    return rows.rowwise() - rows.colwise().mean();
}

Matrix identity(Index size)
{
    return Matrix::Identity(size, size);
}

/// All inner products, which the order and the signs of the columns do not change.
Matrix gram(const Matrix &rows)
{
    return rows * rows.transpose();
}

Matrix distances(const Matrix &a, const Matrix &b)
{
    return Matrix::NullaryExpr(a.rows(), b.rows(),
                               [&](Index i, Index j) { return (a.row(i) - b.row(j)).norm(); });
}

Labels bestColumns(const Matrix &scores)
{
    Labels best(scores.rows());
    for (Index row = 0; row < scores.rows(); ++row)
        scores.row(row).maxCoeff(&best[row]);
    return best;
}

/// A row without a label is all zeros.
Matrix oneHot(const Labels &labels)
{
    return Matrix::NullaryExpr(std::ssize(labels), classCount,
                               [&](Index row, Index c) { return labels[row] == c ? 1.0 : 0.0; });
}

/// For each target row, the class of the nearest source row.
Labels nearestClasses(const Matrix &rows, const Labels &known)
{
    Labels classes = bestColumns(-distances(rows.bottomRows(domainSize), rows.topRows(domainSize)));
    for (int &nearest : classes)
        nearest = known[nearest];
    return classes;
}

/// M = (1 - mu) C M_0 + mu (M_1 + ... + M_C), scaled to norm 1. Each term is e e', where e'X is the
/// difference between the domains' means: over all rows for M_0, and within class c for M_c.
Matrix discrepancy(const Labels &known, const Labels &pseudo, double mu)
{
    const auto term = [](const Vector &inSource, const Vector &inTarget) {
        return gram(stacked(inSource / inSource.sum(), -inTarget / inTarget.sum()));
    };
    Matrix m = (1 - mu) * classCount * term(Vector::Ones(domainSize), Vector::Ones(domainSize));
    for (int c = 0; c < classCount; ++c) {
        if (std::ranges::contains(pseudo, c))
            m += mu * term(oneHot(known).col(c), oneHot(pseudo).col(c));
    }
    return m / m.norm();
}

/// The leading solutions w of A w = mu B w, each of length 1.
Matrix leadingSolutions(const Matrix &a, const Matrix &b, Index count)
{
    return generalisedEigen(a, b, count).vectors.colwise().normalized();
}

/// Each round solves X'H X w = mu (X'M X + lambda I) w, where H centres the rows.
Matrix jdaEmbedding(const Matrix &rows, const Labels &known, Index dimensions, double lambda,
                    int rounds)
{
    const Matrix x = unit(rows);
    Labels pseudo(domainSize, noLabel);
    Matrix z;
    for (int round = 0; round < rounds; ++round) {
        const Matrix gaps = x.transpose() * discrepancy(known, pseudo, 0.5) * x;
        z = x
            * leadingSolutions(gram(centred(x).transpose()), gaps + lambda * identity(width),
                               dimensions);
        pseudo = nearestClasses(unit(z), known);
    }
    return z;
}

Matrix lloydCentres(const Matrix &rows, Matrix centres)
{
    for (int iteration = 0; iteration < 100; ++iteration) {
        const Matrix members = oneHot(bestColumns(-distances(rows, centres)));
        centres = (members.transpose() * rows).array().colwise()
                  / members.colwise().sum().transpose().array();
    }
    return centres;
}

/// The softmax of minus the distances to the prototypes.
Matrix chances(const Matrix &rows, const Matrix &prototypes)
{
    const Matrix weights = (-distances(rows, prototypes)).array().exp();
    return weights.array().colwise() / weights.rowwise().sum().array();
}

/// A row keeps its pseudo-label if it is among the most probable `share` of its class.
Labels selected(const Matrix &probabilities, double share)
{
    const Labels pseudo = bestColumns(probabilities);
    Labels kept = pseudo;
    for (Index row = 0; row < domainSize; ++row) {
        const Vector inClass = oneHot(pseudo).col(pseudo[row]);
        const Vector rivals = inClass.cwiseProduct(probabilities.col(pseudo[row]));
        if (double((rivals.array() > rivals[row]).count()) >= std::ceil(inClass.sum() * share))
            kept[row] = noLabel;
    }
    return kept;
}

/// Each round solves X'D X w = mu (X'(D - W) X + I) w, where W joins the labelled rows of a class
/// and D holds its row sums. Returns the embedded target and its last pseudo-labels.
std::pair<Matrix, Labels> splEmbedding(const Matrix &rows, const Labels &known, Index dimensions,
                                       int rounds)
{
    const Matrix pooled = centred(unit(rows));
    const Matrix x =
        unit(pooled * leadingSolutions(gram(pooled.transpose()), identity(width), dimensions));
    Labels admitted(domainSize, noLabel);
    Matrix target;
    Matrix probabilities;
    for (int round = 0; round <= rounds; ++round) {
        const Matrix w = gram(stacked(oneHot(known), oneHot(admitted)));
        const Matrix d = w.rowwise().sum().asDiagonal();
        const Matrix basis = leadingSolutions(
            x.transpose() * d * x, x.transpose() * (d - w) * x + identity(dimensions), dimensions);
        const Matrix z = unit(centred(x * basis));
        target = z.bottomRows(domainSize);
        const Matrix means = unit(oneHot(known).transpose() * z.topRows(domainSize));
        probabilities =
            chances(target, means).cwiseMax(chances(target, unit(lloydCentres(target, means))));
        admitted = selected(probabilities, double(round + 1) / rounds);
    }
    return {target, bestColumns(probabilities)};
}

/// I - D^(-1/2) W D^(-1/2), where W holds the cosines between each unit row and its ten nearest.
Matrix neighbourLaplacian(const Matrix &x)
{
    const Matrix cosines = gram(x) - identity(allRows);
    const Matrix nearest = Matrix::NullaryExpr(allRows, allRows, [&](Index i, Index j) {
        const bool isNear = (cosines.row(i).array() > cosines(i, j)).count() < 10;
        return isNear ? std::max(cosines(i, j), 0.0) : 0.0;
    });
    const Matrix w = nearest.cwiseMax(nearest.transpose());
    const Vector scale = w.rowwise().sum().cwiseSqrt().cwiseInverse();
    return identity(allRows) - scale.asDiagonal() * w * scale.asDiagonal();
}

/// The proxy A-distance 2 (1 - 2 error) of an SVM that tells the domains apart, among the rows
/// where `chosen` is 1. It minimises |w|^2 / 2 + sum c_i max(0, 1 - y_i (w.x_i + b))^2 on rows of
/// total variance 1, with costs c that balance the domains.
double domainDistance(const Matrix &x, const Vector &chosen)
{
    const double count = chosen.sum();
    const Matrix offsets = x.rowwise() - chosen.transpose() * x / count;
    const double spread = std::sqrt(chosen.dot(offsets.rowwise().squaredNorm()) / count);
    const Matrix a =
        (Matrix(allRows, x.cols() + 1) << offsets / spread, Vector::Ones(allRows)).finished();
    const Vector y = stacked(Vector::Ones(domainSize), -Vector::Ones(domainSize));
    const Vector inSource = chosen.head(domainSize);
    const Vector inTarget = chosen.tail(domainSize);
    const Vector costs = count / 2 * stacked(inSource / inSource.sum(), inTarget / inTarget.sum());
    Matrix ridge = identity(a.cols()) / 2;
    ridge(x.cols(), x.cols()) = 0;

    // Newton's method: least squares on the rows that lie within the margin.
    Eigen::ArrayXd margins = Eigen::ArrayXd::Zero(allRows);
    for (int step = 0; step < 20; ++step) {
        const Vector active = (margins < 1).select(costs, 0);
        const Matrix weighted = a.transpose() * active.asDiagonal();
        const Vector w = Matrix(weighted * a + ridge).lu().solve(weighted * y);
        margins = (a * w).cwiseProduct(y);
    }
    return 2 * (1 - 2 * (margins < 0).select(chosen, 0).sum() / count);
}

/// MEDA's mu: the mean distance between the domains within a class, against their distance overall.
double classBalance(const Matrix &x, const Labels &known, const Labels &pseudo)
{
    const Matrix members = stacked(oneHot(known), oneHot(pseudo));
    double within = 0;
    for (int c = 0; c < classCount; ++c)
        within += domainDistance(x, members.col(c)) / classCount;
    return within / (within + domainDistance(x, Vector::Ones(allRows)));
}

} // namespace

class PseudoLabellingTest : public QObject
{
    Q_OBJECT

    RunResult run(const MethodChoice &method) const
    {
        return runMethod(method, {m_source, m_target}, {Preprocessing::None});
    }

    static Labels predicted(const RunResult &run)
    {
        Labels classes;
        for (const int label : run.classified()->predictions.labels)
            classes.push_back(std::stoi(run.classified()->classNames[label]));
        return classes;
    }

    const SharedDataset m_source = overlappingClasses("source", 0, 1);
    const SharedDataset m_target = overlappingClasses("target", 0.8, 2);
    const Matrix m_rows = stacked(m_source->features, m_target->features);
    const Labels m_known = m_source->labels;

private Q_SLOTS:
    void everyRoundOfJdaFollowsItsFormula()
    {
        constexpr double tolerance = 1e-4;
        Matrix previous;
        for (const int rounds : {1, 2, 3, 10}) {
            const Matrix z = jdaEmbedding(m_rows, m_known, 5, 0.1, rounds);
            const Matrix expected = gram(z.bottomRows(domainSize));
            const RunResult result =
                run({"jda",
                     {{"dimensions", "5"}, {"lambda", "0.1"}, {"rounds", std::to_string(rounds)}}});
            const Matrix actual = gram(result.model()->input.embed(m_target->features));
            QCOMPARE_LE(largestGap(actual, expected), tolerance);
            QCOMPARE(predicted(result), nearestClasses(unit(z), m_known));
            QCOMPARE_GT(largestGap(std::exchange(previous, expected), expected), 10 * tolerance);
        }
    }

    void splFollowsItsFormula()
    {
        constexpr double tolerance = 1e-3;
        Matrix previous;
        for (const int rounds : {1, 3, 8}) {
            const auto [z, labels] = splEmbedding(m_rows, m_known, 8, rounds);
            const RunResult result =
                run({"spl", {{"dimensions", "8"}, {"rounds", std::to_string(rounds)}}});
            const Matrix actual = gram(result.model()->input.embed(m_target->features));
            QCOMPARE_LE(largestGap(actual, gram(z)), tolerance);
            QCOMPARE(predicted(result), labels);
            QCOMPARE_GT(largestGap(std::exchange(previous, gram(z)), gram(z)), 10 * tolerance);
        }
    }

    /// The scores are K B, where ((E + lambda M + rho L) K + eta I) B = E Y, and E marks the
    /// source. BaselinesTest checks the GFK features that it starts from.
    void everyRoundOfMedaFollowsItsFormula()
    {
        constexpr double tolerance = 1e-3;
        const Classified gfk = *run({"gfk", {{"dimensions", "4"}}}).classified();
        const Matrix x = unit(stacked(gfk.sourceMapping.embed(m_source->features),
                                      gfk.model->input.embed(m_target->features)));
        const Matrix k = (-distances(x, x).array().square() / 2).exp();
        const Matrix l = neighbourLaplacian(x);
        const Matrix y = stacked(oneHot(m_known), Matrix::Zero(domainSize, classCount));
        const Matrix e = y.rowwise().sum().asDiagonal();

        Labels pseudo = nearestClasses(x, m_known);
        Matrix previous;
        for (const char *rounds : {"1", "2"}) {
            const Matrix m = discrepancy(m_known, pseudo, classBalance(x, m_known, pseudo));
            const Matrix system = (e + 7 * m + 0.5 * l) * k + 0.2 * identity(allRows);
            const Matrix scores = k.bottomRows(domainSize) * system.lu().solve(y);
            const RunResult result = run({"meda",
                                          {{"dimensions", "4"},
                                           {"lambda", "7"},
                                           {"rho", "0.5"},
                                           {"eta", "0.2"},
                                           {"rounds", rounds}}});
            // The model scales each row of scores by a factor of its own.
            const Matrix actual = gram(unit(result.model()->input.embed(m_target->features)));
            QCOMPARE_LE(largestGap(actual, gram(unit(scores))), tolerance);
            pseudo = bestColumns(scores);
            QCOMPARE(predicted(result), pseudo);
            QCOMPARE_GT(largestGap(std::exchange(previous, actual), actual), 10 * tolerance);
        }
    }
};

SHIFTLAB_TEST(PseudoLabellingTest)
#include "PseudoLabellingTest.moc"
