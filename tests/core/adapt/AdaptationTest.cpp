#include "core/adapt/ils/IlsCost.h"
#include "core/geometry/GradientCheck.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Neighbours.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

#include <set>

using namespace shiftlab;
using namespace shiftlab::testing;

/// An independent numerical check of each method.
class AdaptationTest : public QObject
{
    Q_OBJECT

    static IlsSide randomSide(Index rows, Index width, Random &random)
    {
        const Matrix x = random.normal(rows, width);
        return {std::make_shared<CovarianceOperator>(x, columnMoments(x)), x.cast<float>(),
                polarFactor(random.normal(width, 3))};
    }

private Q_SLOTS:
    void coralEqualsItsFormula()
    {
        for (const Index width : {8, 200}) { // The dense form, and the low-rank one.
            const Dataset source = Blobs{.width = width}.make();
            const Dataset target = Blobs{.name = "t", .width = width, .shift = 2, .seed = 2}.make();
            const RunResult run =
                runMethod({"coral", {{"ridge", "0.5"}}}, {shared(source), shared(target)});
            Matrix expected = source.features.rowwise() - columnMeans(source.features);
            expected *= spdPower(withRidge(covariance(source.features), 0.5), -0.5);
            expected *= spdPower(withRidge(covariance(target.features), 0.5), 0.5);
            expected.rowwise() += columnMeans(target.features);
            QCOMPARE_LE(
                largestGap(run.classified()->sourceMapping.embed(source.features), expected), 1e-9);
        }
    }

    void coralInSinglePrecisionPredictsAsItsFormula()
    {
        for (const int perClass : {120, 400}) { // Two products, and one.
            const Dataset source = Blobs{"source", 3, perClass, 300}.make();
            const Dataset target = Blobs{"target", 3, 400, 300, 2, 2}.make();
            const RunResult run = runMethod({"coral"}, {shared(source), shared(target)});
            Matrix expected = source.features.rowwise() - columnMeans(source.features);
            expected *= spdPower(withRidge(covariance(source.features), 1), -0.5);
            expected *= spdPower(withRidge(covariance(target.features), 1), 0.5);
            expected.rowwise() += columnMeans(target.features);
            QVERIFY(
                run.classified()->sourceMapping.embed(source.features).isApprox(expected, 1e-4));
            const auto [rows, squaredDistances] = nearestNeighbours(
                *std::get<NearestHead>(run.model()->classifier.head).rows, expected, 1);
            QCOMPARE_LE(std::sqrt(squaredDistances.sum()), 1e-4 * expected.norm());
        }
    }

    void pairsAreDistinctAndRightlySigned()
    {
        const Labels labels{0, 1, 2, 0, 1, 0, 0, 3};
        Random random(1);
        const std::vector<Pair> pairs = samplePairs(labels, 4, 100, random);
        std::set<std::pair<Index, Index>> distinct;
        for (const auto &[first, second, sign] : pairs) {
            QCOMPARE_NE(first, second);
            QCOMPARE(sign, labels[first] == labels[second] ? 1.0 : -1.0);
            distinct.insert(std::minmax(first, second));
        }
        QCOMPARE(pairs.size(), 14U); // All 6 + 1 same-class pairs, and as many others.
        QCOMPARE(distinct.size(), pairs.size());
    }

    void theIlsCostHasTheRightGradient()
    {
        // Each term alone beside the pairs, so that a large one cannot hide a small one.
        for (const IlsWeights &weights :
             {IlsWeights{0, 0, 0}, {30, 0, 0}, {0, 30, 0}, {0, 0, 30}, {0, 0, 0, 30}}) {
            Random random(2);
            Labels labels(26);
            std::ranges::generate(labels, [&] { return int(random.below(3)); });
            IlsCost cost(
                {randomSide(20, 7, random), randomSide(6, weights.tie > 0 ? 7 : 15, random)},
                samplePairs(labels, 3, 20, random), weights, 4);
            const Manifold &manifold = cost.manifold();
            const Vector point = manifold.retract(
                cost.start(), 6 * manifold.randomUnitTangent(cost.start(), random));
            QCOMPARE_LE(checkGradient(manifold, std::ref(cost), point, random).relativeError, 1e-3);
        }
    }

    void ilsLowersItsCostWithEverySolver()
    {
        for (const std::string &solver : allNames<SolverKind>()) {
            const RunResult run = runMethod({"ils", {{"solver", solver}}}, blobDomains());
            const std::vector<double> &costs = run.log.curves.front().values;
            QVERIFY(std::ranges::is_sorted(costs, std::greater()));
            QCOMPARE_LT(costs.back(), 0.99 * costs.front());
            QCOMPARE_GE(run.accuracy().value(), 95);
        }
    }

    void ilsBridgesDifferentWidthsGivenTargetLabels()
    {
        Dataset target = Blobs{.name = "target", .classes = 5, .width = 40, .seed = 2}.make();
        const std::vector datasets{shared(Blobs{.classes = 5, .width = 25}.make()), shared(target)};
        QCOMPARE_GE(runMethod({"ils"}, datasets, {.settings = AdaptationSettings{Protocol::Semi}})
                        .accuracy()
                        .value(),
                    90);
        VERIFY_CONTAINS(runMethod({"ils"}, datasets).message, "use the semi protocol");
        QCOMPARE(runMethod({"coral"}, datasets, {.settings = AdaptationSettings{Protocol::Semi}})
                     .message,
                 "source has 25 features and target has 40; CORAL needs the same features in both");
    }

    void ilsCapsItsDimensionsWithANote()
    {
        const RunResult run = runMethod({"ils"}, blobDomains());
        QCOMPARE(run.model()->classifier.width(), 12);
        VERIFY_CONTAINS(joined(run.log.notes), "capped at 12");
    }
};

SHIFTLAB_TEST(AdaptationTest)
#include "AdaptationTest.moc"
