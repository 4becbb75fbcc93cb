#include "core/geometry/Spd.h"
#include "core/geometry/Manifolds.h"
#include "core/geometry/SpdGeodesic.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class SpdTest : public QObject
{
    Q_OBJECT

    static constexpr Index order = 6;

    static std::pair<Matrix, Matrix> randomPair(std::uint64_t seed)
    {
        Random random(seed);
        const auto draw = [&] {
            return Matrix(asMatrix(SpdManifold(order).randomPoint(random), order));
        };
        return {draw(), 3 * draw()};
    }

private Q_SLOTS:
    void diagonalMatricesGiveTheTextbookValues()
    {
        const SpdDistances distances = spdDistances(Matrix{{1, 0}, {0, 4}}, Matrix{{9, 0}, {0, 4}});
        VERIFY_NEAR(distances[SpdMetric::Euclidean], 8, 1e-12);
        VERIFY_NEAR(distances[SpdMetric::LogEuclidean], std::log(9), 1e-12);
        VERIFY_NEAR(distances[SpdMetric::AffineInvariant], std::log(9), 1e-12);
        VERIFY_NEAR(distances[SpdMetric::BuresWasserstein], 2, 1e-12);
        VERIFY_NEAR(distances[SpdMetric::Stein], std::log(5.0 / 3), 1e-12);
    }

    void distancesAreSymmetricAndZeroOnEqualInput()
    {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            const auto [a, b] = randomPair(seed);
            for (const SpdMetric metric : allValues<SpdMetric>()) {
                VERIFY_NEAR(spdDistances(a, b)[metric], spdDistances(b, a)[metric], 1e-10);
                VERIFY_NEAR(spdDistances(a, a)[metric], 0, 1e-6);
            }
            VERIFY_NEAR(steinDivergence(a, b)->value, spdDistances(a, b)[SpdMetric::Stein], 1e-10);
        }
    }

    void affineInvariantAndSteinIgnoreCongruence()
    {
        const auto [a, b] = randomPair(1);
        const Matrix g = Random(2).normal(order, order);
        const SpdDistances moved = spdDistances(g * a * g.transpose(), g * b * g.transpose());
        for (const SpdMetric metric : {SpdMetric::AffineInvariant, SpdMetric::Stein})
            VERIFY_NEAR(moved[metric], spdDistances(a, b)[metric], 1e-8);
    }

    void geodesicsHaveConstantSpeed()
    {
        const auto [a, b] = randomPair(3);
        for (const SpdMetric metric : geodesicMetrics) {
            const SpdGeodesic path(metric, a, b);
            QCOMPARE_LE(largestGap(path.pointAt(0), a), 1e-10);
            QCOMPARE_LE(largestGap(path.pointAt(1), b), 1e-10);
            for (const double t : {0.2, 0.5, 0.9})
                VERIFY_NEAR(spdDistances(a, path.pointAt(t))[metric],
                            t * spdDistances(a, b)[metric], 1e-9);
        }
    }

    void onlyTheEuclideanPathSwells()
    {
        const auto [a, b] = randomPair(4);
        const double line = 0.7 * Cholesky(a).logDeterminant() + 0.3 * Cholesky(b).logDeterminant();
        const auto logDeterminant = [&](SpdMetric metric) {
            return Cholesky(SpdGeodesic(metric, a, b).pointAt(0.3)).logDeterminant();
        };
        VERIFY_NEAR(logDeterminant(SpdMetric::LogEuclidean), line, 1e-10);
        VERIFY_NEAR(logDeterminant(SpdMetric::AffineInvariant), line, 1e-10);
        QCOMPARE_GT(logDeterminant(SpdMetric::Euclidean), line + 0.1);
    }

    void singularMatricesAreRefused()
    {
        const Matrix singular{{1, 1}, {1, 1}};
        const Matrix identity = Matrix::Identity(2, 2);
        QVERIFY_THROWS_EXCEPTION(NumericalError, spdDistances(singular, identity));
        QVERIFY_THROWS_EXCEPTION(NumericalError, spdDistances(identity, singular));
        QCOMPARE_GT(spdDistances(withRidge(singular, 0.01), identity)[SpdMetric::Stein], 0);
    }
};

SHIFTLAB_TEST(SpdTest)
#include "SpdTest.moc"
