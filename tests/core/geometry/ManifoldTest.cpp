#include "core/geometry/GradientCheck.h"
#include "core/geometry/Manifolds.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Products.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class ManifoldTest : public QObject
{
    Q_OBJECT

    static ProductManifold::Factors everyManifold()
    {
        ProductManifold::Factors all{std::make_shared<EuclideanManifold>(4),
                                     std::make_shared<StiefelManifold>(6, 3),
                                     std::make_shared<SpdManifold>(3)};
        all.push_back(std::make_shared<ProductManifold>(all));
        return all;
    }

    static CostFunction steinDistanceTo(const Matrix &goal)
    {
        return [goal](const Vector &point, Vector &gradient) {
            const auto stein = steinDivergence(asMatrix(point, goal.cols()), goal);
            gradient = flattened(stein->firstGradient);
            return 1 + stein->value;
        };
    }

private Q_SLOTS:
    void everyManifoldKeepsTheLaws()
    {
        for (const auto &manifold : everyManifold()) {
            for (std::uint64_t seed = 0; seed < 5; ++seed) {
                Random random(seed);
                const Vector x = manifold->randomPoint(random);
                const Vector v = manifold->randomUnitTangent(x, random);
                const Vector g = random.normal(x.size(), 1);
                const Vector velocity =
                    (manifold->retract(x, 1e-5 * v) - manifold->retract(x, -1e-5 * v)) / 2e-5;
                QCOMPARE_LE(largestGap(manifold->retract(x, 0 * v), x), 1e-12);
                QCOMPARE_LE(largestGap(velocity, v), 1e-8);
                QCOMPARE_LE(largestGap(manifold->project(x, v), v), 1e-12);
                VERIFY_NEAR(manifold->inner(x, manifold->gradient(x, g), v), g.dot(v), 1e-10);

                const Vector far = manifold->retract(x, 30 * v);
                QCOMPARE_LE(largestGap(manifold->retract(far, 0 * v), far), 1e-10);
            }
        }
    }

    void everySolverFindsTheLeadingSubspace()
    {
        Random random(1);
        const Matrix a = columnProducts(random.normal(40, 10));
        const StiefelManifold manifold(10, 3);
        const CostFunction lostVariance = [&](const Vector &point, Vector &gradient) {
            const Matrix product = a * asMatrix(point, 3);
            gradient = -2 * flattened(product);
            return a.trace() - point.dot(flattened(product));
        };
        for (const SolverKind kind : allValues<SolverKind>()) {
            std::vector<double> costs;
            const SolverSummary summary =
                minimise(manifold, lostVariance, manifold.randomPoint(random), {kind, 2000, 1e-13},
                         [&](const SolverStep &step) { costs.push_back(step.cost); });
            VERIFY_NEAR(summary.cost, eigenvalues(a).tail(7).sum(), 1e-7);
            QVERIFY(summary.termination != Termination::IterationLimit);
            QVERIFY(std::ranges::is_sorted(costs, std::greater()));
        }
    }

    void stepsFromANearlySingularMatrixAreShortened()
    {
        const SpdManifold manifold(2);
        const Vector start = flattened(Matrix{{1, 0}, {0, 1e-14}});
        QVERIFY(!manifold.retract(start, flattened(Matrix{{0, 1e200}, {1e200, 0}})).allFinite());
        const Matrix goal{{2, 1}, {1, 3}};
        const SolverSummary summary = minimise(manifold, steinDistanceTo(goal), start,
                                               {.iterations = 500, .tolerance = 1e-14});
        QCOMPARE_LE(largestGap(asMatrix(summary.point, 2), goal), 1e-4);
    }

    void theGradientCheckTellsRightFromWrong()
    {
        Random random(2);
        const SpdManifold manifold(4);
        const CostFunction right = steinDistanceTo(asMatrix(manifold.randomPoint(random), 4));
        const CostFunction wrong = [&](const Vector &point, Vector &gradient) {
            const double cost = right(point, gradient);
            gradient[5] *= 1.01;
            return cost;
        };
        const Vector point = manifold.randomPoint(random);
        QVERIFY(checkGradient(manifold, right, point, random).correct);
        QVERIFY(!checkGradient(manifold, wrong, point, random).correct);
    }
};

SHIFTLAB_TEST(ManifoldTest)
#include "ManifoldTest.moc"
